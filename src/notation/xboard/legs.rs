//! Moves in several legs, as a lion's: `d4d5,d5e6`. XBoard empties each square where a leg ends
//! and another begins.

use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::game::{Extra, Game, Move, Roll};

/// The squares where a move captures without staying, each next to the one before if it can be.
pub fn captures_on_the_way(game: &Game, mv: Move) -> Vec<Square> {
    let Some(Extra::Side(effect)) = game.extra(mv) else { return Vec::new() };
    let mut squares: Vec<Square> = effect.victims.squares().collect();
    let mut last = mv.from();
    for done in 0..squares.len() {
        squares[done..].sort_by_key(|&square| game.rules().geometry.distance(last, square));
        last = squares[done];
    }
    squares
}

/// Whether a move puts the piece that it lands on somewhere else.
pub fn unloads(game: &Game, mv: Move) -> bool {
    matches!(game.extra(mv), Some(Extra::Side(effect)) if effect.unloads_on.is_some())
}

/// Whether a move leaves the board as it was, as a lion's step out and back does.
pub fn is_idle(game: &Game, mv: Move) -> bool {
    let takes_nothing =
        |extra| matches!(extra, Extra::<U256>::Side(effect) if effect.victims.none());
    mv.is_pass()
        || mv.from() == mv.to()
            && mv.promotion().is_none()
            && game.extra(mv).is_some_and(takes_nothing)
}

/// What a text says of a move in legs. Its ranks count from 1.
pub struct LeggedMove<'a> {
    /// The piece's letter and its square, or as much of them as is given.
    mover: &'a str,
    stops: Vec<Square>,
    to: Square,
    suffix: &'a str,
}

impl<'a> LeggedMove<'a> {
    /// `d4d5,d5e6`
    pub fn from_protocol(game: &Game, text: &'a str) -> Option<Self> {
        let geometry = &game.rules().geometry;
        let read_leg = |leg: &'a str| {
            let (from, rest) = geometry.split_square(leg, 1)?;
            let (to, suffix) = geometry.split_square(rest, 1)?;
            Some((from, to, suffix))
        };
        let legs: Vec<_> = text.split(',').map(read_leg).collect::<Option<_>>()?;
        let (_, to, suffix) = match legs[..] {
            // XBoard passes on Black's way through an empty square as if it were a castling.
            [first, (stop, ..)] if first.1 != stop && game.placement()[stop].is_none() => first,
            _ if legs.windows(2).all(|pair| pair[0].1 == pair[1].0 && pair[0].2.is_empty()) => {
                *legs.last()?
            }
            _ => return None,
        };
        let mover = &text[..geometry.name(legs[0].0).len()];
        Some(LeggedMove { mover, stops: legs[1..].iter().map(|leg| leg.0).collect(), to, suffix })
    }

    /// `Ld4xd5-e6` or `Lxd5xe6`
    pub fn from_saved_game(game: &Game, text: &'a str) -> Option<Self> {
        let geometry = &game.rules().geometry;
        let parts: Vec<&str> = text.trim_end_matches('#').split(['x', '-']).collect();
        let [mover, ref stops @ .., last] = parts[..] else { return None };
        let stops: Vec<_> =
            stops.iter().map(|stop| geometry.parse_square(stop)).collect::<Option<_>>()?;
        let (to, suffix) = geometry.split_square(last, 1).filter(|_| !stops.is_empty())?;
        Some(LeggedMove { mover, stops, to, suffix })
    }

    /// A stop on an empty square does nothing, so it need not be one that the rules allow.
    pub fn find(&self, game: &Game, roll: Option<Roll>) -> Option<Move> {
        let rules = game.rules();
        let symbol = |kind| rules.symbol(Piece::new(Color::White, kind));
        let fits = |&mv: &Move| {
            let mut victims = captures_on_the_way(game, mv);
            let mut named = self.stops.clone();
            named.retain(|&s| game.placement()[s].is_some() && ![mv.from(), mv.to()].contains(&s));
            victims.sort();
            named.sort();
            let place = self.mover.strip_prefix(&symbol(game.moved_piece(mv).kind()));
            let (place, origin) = (place.unwrap_or(self.mover), rules.geometry.name(mv.from()));
            victims == named && [&origin, &origin[..1], &origin[1..], ""].contains(&place)
        };
        let mut moves = game.legal_moves(roll);
        moves.retain(|&mv| {
            let is_by_legs = !mv.is_pass() && !mv.is_castling() && mv.dropped().is_none();
            is_by_legs && mv.to() == self.to && !unloads(game, mv) && fits(&mv)
        });
        let suffix = self.suffix.trim_start_matches('=');
        let is_meant = |mv: &&Move| match mv.promotion() {
            Some(_) if super::turns(game, **mv) => suffix == "+",
            Some(kind) => symbol(kind).eq_ignore_ascii_case(suffix),
            None => suffix.is_empty(),
        };
        let only = moves.first().filter(|_| moves.len() == 1 && ["", "+"].contains(&suffix));
        moves.iter().find(is_meant).or(only).copied()
    }
}
