//! Reads the moves that have a second part: the duck's square, a gated piece, or a side move's way.

use super::description::without_annotation;
use super::error::MoveFault;
use super::way::{Way, two_squares};
use crate::board::{Bitboard, Letter, Square};
use crate::game::{Extra, Move, Position, SideEffect};
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    pub(super) fn find_whole_move(&self, text: &str, legal: &[Move]) -> Result<Move, MoveFault> {
        let rules = self.rules();
        if rules.has_duck {
            self.find_duck_move(text, legal)
        } else if rules.kinds().any(|kind| rules.has_side_moves(kind)) {
            let (base, way) = Way::split(text, &rules.geometry, self.occupied().resized())?;
            self.find_as_typed(&base, &way, legal)
        } else if rules.gating {
            // The letter of `b7b8h` is a promotion's, so that reading comes first.
            self.find_base(text, legal, |_| true).or_else(|why| self.find_gating(text, legal, why))
        } else {
            self.find_as_typed(text, &Way::default(), legal)
        }
    }

    /// What a legal move does on its way, which for most is nothing.
    pub(super) fn side_effect(&self, mv: Move) -> SideEffect<B> {
        match self.extra(mv) {
            Some(Extra::Side(effect)) => effect,
            _ => SideEffect { victims: B::EMPTY, unloads_on: None },
        }
    }

    pub(super) fn goes_by(&self, way: &Way, mv: Move) -> bool {
        let effect = self.side_effect(mv);
        way.victims.is_none_or(|victims| victims == effect.victims.resized())
            && way.unloads_on.is_none_or(|square| effect.unloads_on == Some(square))
    }

    /// Looks among the bases of the moves that pass `test`.
    fn find_base(
        &self,
        text: &str,
        legal: &[Move],
        test: impl Fn(Move) -> bool,
    ) -> Result<Move, MoveFault> {
        let mut bases: Vec<Move> = legal.iter().filter(|&&m| test(m)).map(|m| m.base()).collect();
        bases.sort_by_key(|&mv| Move::pack(Some(mv)));
        bases.dedup();
        self.find_as_typed(text, &Way::default(), &bases)
    }

    /// The second part may be all that tells two pieces apart. `why_not` hears of a base that is
    /// legal without it.
    fn find_with_extra(
        &self,
        text: &str,
        legal: &[Move],
        has_extra: impl Fn(Move) -> bool,
        why_not: impl FnOnce(Move) -> MoveFault,
    ) -> Result<Move, MoveFault> {
        let base = (self.find_base(text, legal, |_| true))
            .or_else(|why| self.find_base(text, legal, &has_extra).map_err(|_| why))?;
        let found = legal.iter().copied().find(|&mv| mv.base() == base && has_extra(mv));
        found.ok_or_else(|| why_not(base))
    }

    /// `e4,e5`, or `e2e4,e4e5`, whose third square says nothing.
    fn find_duck_move(&self, text: &str, legal: &[Move]) -> Result<Move, MoveFault> {
        let geometry = &self.rules().geometry;
        let Some((base, second)) = text.split_once([',', '@']) else {
            let example = |base| {
                let whole = legal.iter().copied().find(|mv| mv.base() == base).unwrap_or(base);
                MoveFault::NoDuck(self.san_without_check(whole))
            };
            return self.find_with_extra(text, legal, |mv| !mv.is_extended(), example);
        };
        let second = second.trim_end_matches(['+', '#', '!', '?']).trim().to_ascii_lowercase();
        let last = two_squares(&second, geometry).filter(|leg| leg.2.is_empty()).map(|leg| leg.1);
        let Some(duck) = last.or(geometry.parse_square(&second)) else {
            return Err(MoveFault::DuckSquare(excerpt(&second)));
        };
        let has_duck = |mv| self.extra(mv) == Some(Extra::Duck(duck));
        self.find_with_extra(base.trim_end(), legal, has_duck, |_| match geometry.name(duck) {
            name if self.walls().has(duck) => MoveFault::DuckStays(name),
            name if geometry.is_hole(duck) => MoveFault::Hole(name),
            name => MoveFault::DuckOnPiece(name),
        })
    }

    /// `Nc3/H`, `O-O/Hh1`, `b1c3h` or `h1e1h`. Any other text is refused with `why`.
    fn find_gating(&self, text: &str, legal: &[Move], why: MoveFault) -> Result<Move, MoveFault> {
        let (rules, mover) = (self.rules(), self.side_to_move());
        let geometry = &rules.geometry;
        let text = without_annotation(text, rules).trim_end_matches(['+', '#']);
        let end = text.rfind(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| at + 1);
        let (base, entering) = text.split_once('/').unwrap_or(text.split_at(end));
        let Some((letter, square)) = Letter::split(entering.trim_start_matches('=')) else {
            return Err(why);
        };
        let mut gate = geometry.parse_square(square);
        if !letter.character().is_ascii_alphabetic() || gate.is_none() && !square.is_empty() {
            return Err(why);
        }
        let kind = rules.kind_of(letter).ok_or(MoveFault::UnknownLetter(letter))?;
        let mut base = base.to_string();
        if let Some((partner, king, "")) = two_squares(&base.to_ascii_lowercase(), geometry)
            && let Some(castling) = self.castling_of(king, partner, legal)
        {
            (base, gate) = (self.coordinates(castling), Some(partner));
        }
        let gate_of = |mv: Move| gate.unwrap_or(mv.from());
        let enters = |mv| self.extra(mv) == Some(Extra::Gate { kind, square: gate_of(mv) });
        self.find_with_extra(&base, legal, enters, |base| {
            let (piece, square) = (rules.piece(kind).name.clone(), gate_of(base));
            if !base.is_plain() && !base.is_castling() {
                why
            } else if !self.in_hand(mover).has(kind) {
                MoveFault::NotInHand { mover, piece }
            } else if !self.gates(mover).has(square) {
                MoveFault::NoGate(geometry.name(square))
            } else {
                MoveFault::GateClosed { piece, square: geometry.name(square) }
            }
        })
    }

    fn castling_of(&self, king: Square, partner: Square, legal: &[Move]) -> Option<Move> {
        legal.iter().map(|mv| mv.base()).find(|mv| {
            let castling = mv.castling(self.side_to_move());
            castling.is_some_and(|c| (c.king_from, c.partner_from) == (king, partner))
        })
    }
}
