//! The ways in which programs mean different moves by one text.

use super::games::{PgnGame, PgnMove};
use crate::game::{Game, Move, Roll};
use crate::notation::moves::MoveError;
use crate::notation::moves::castling::{
    castles_from_the_left, is_short_castling_queenside, other_castling,
};
use crate::notation::xboard::{XBoardSpelling, saved_game, turns};
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PgnDialect {
    pub spelling: XBoardSpelling,
    /// `O-O` goes towards the a-file, and `O-O-O` towards the last.
    pub swaps_castling: bool,
    /// A last `+` turns the piece over, as in shogi, and checks have no sign.
    pub plus_promotes: bool,
}

impl PgnDialect {
    pub const OURS: PgnDialect = PgnDialect {
        spelling: XBoardSpelling { first_rank: 1 },
        swaps_castling: false,
        plus_promotes: false,
    };

    /// Those that a game may be written in, the likeliest first.
    pub fn candidates(written: &PgnGame, rules: &Rules) -> Vec<PgnDialect> {
        let mut spellings = vec![PgnDialect::OURS.spelling, saved_game::spelling(rules)];
        spellings.dedup();
        if spellings.len() > 1 && (written.is_from_xboard() || written.is_for_xboard()) {
            spellings.reverse();
        }
        let may_swap = written.castling_line().is_some()
            && (is_short_castling_queenside(rules) || castles_from_the_left(rules));
        let swaps = if may_swap { &[false, true][..] } else { &[false] };
        let with_swaps = |spelling| {
            swaps.iter().map(move |&swaps_castling| PgnDialect {
                spelling,
                swaps_castling,
                ..PgnDialect::OURS
            })
        };
        let is_xboards = written.is_from_xboard() || written.is_for_xboard();
        let all = spellings.into_iter().flat_map(with_swaps);
        all.flat_map(|dialect| dialect.readings_of_plus(rules, is_xboards)).collect()
    }

    /// This dialect with each meaning that `+` can have in a game.
    pub fn readings_of_plus(self, rules: &Rules, likely_promotes: bool) -> Vec<PgnDialect> {
        if rules.pieces.iter().all(|piece| piece.turned_from.is_none()) {
            return vec![self];
        }
        [likely_promotes, !likely_promotes]
            .map(|plus_promotes| PgnDialect { plus_promotes, ..self })
            .into()
    }

    pub fn read_move(
        self,
        game: &Game,
        written: &PgnMove,
        roll: Option<Roll>,
    ) -> Result<Move, MoveError> {
        let text = &*written.text;
        let meant = match other_castling(text).filter(|_| self.swaps_castling) {
            Some(other) => other,
            None if is_null_move(text) => "--",
            None => text,
        };
        let read = self.spelling.read_move(game, meant, roll);
        let mv = read.map_err(|error| MoveError { text: crate::text::excerpt(text), ..error })?;
        let is_coordinates = || self.spelling.write_move(game, mv) == text;
        if !written.has_plus || mv.promotion().is_some() || !self.plus_promotes && !is_coordinates()
        {
            return Ok(mv);
        }
        let is_twin = |&other: &Move| {
            (other.from(), other.to(), other.extra_byte()) == (mv.from(), mv.to(), mv.extra_byte())
                && turns(game, other)
        };
        Ok(game.legal_moves(roll).into_iter().find(is_twin).unwrap_or(mv))
    }
}

impl PgnGame<'_> {
    pub(super) fn is_from_xboard(&self) -> bool {
        let is_diagram =
            |comment: &&str| comment.starts_with("--------------") && comment.contains(" to play");
        // Caravan puts these two tags the other way round.
        let has_tag_order = self
            .tags
            .windows(2)
            .any(|pair| [pair[0].name, pair[1].name] == ["Variant", "VariantMen"]);
        self.opening_comments.iter().any(is_diagram) || has_tag_order
    }

    /// Whether Caravan wrote it for XBoard, with every move's piece and both its squares.
    fn is_for_xboard(&self) -> bool {
        let is_long = |text: &str| {
            let mut squares = text.split(['-', 'x']);
            text.trim_start_matches('+').starts_with(char::is_uppercase)
                && squares.clone().count() > 1
                && squares.all(|part| part.contains(|c: char| c.is_ascii_digit()))
        };
        self.tag("Variant").is_some()
            && self
                .moves
                .iter()
                .all(|mv| mv.text == "--" || mv.text.contains('@') || is_long(&mv.text))
    }

    /// That of the first `O-O` or `O-O-O`.
    pub(super) fn castling_line(&self) -> Option<usize> {
        self.moves.iter().find(|mv| other_castling(&mv.text).is_some()).map(|mv| mv.line)
    }
}

pub fn is_null_move(text: &str) -> bool {
    ["--", "Z0", "0000", "@@@@", "pass", "null"].contains(&text)
}
