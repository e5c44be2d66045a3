//! One operation and its operands.

use std::ops::RangeInclusive;

use super::error::EpdError;
use crate::game::{Game, Move, Roll};
use crate::notation::moves::castling::{is_short_castling_queenside, other_castling};
use crate::rules::Rules;
use crate::text::excerpt;

pub struct EpdOperation<'a> {
    /// In lower case.
    pub code: String,
    pub operands: &'a str,
}

impl<'a> EpdOperation<'a> {
    /// Other programs' spellings become ours: `perft 2 400` is `D2 400`, and `bm #3` is `dm 3`.
    pub(super) fn read(text: &'a str) -> Self {
        let split = |text: &'a str| {
            let parts = text.split_once([' ', '=', ':']);
            parts.map_or((text, ""), |(code, rest)| (code, rest.trim_start_matches([' ', '='])))
        };
        let (code, operands) = split(text);
        let (code, operands) = match (code.to_ascii_lowercase(), operands.strip_prefix('#')) {
            (code, _) if code == "perft" => (format!("d{}", split(operands).0), split(operands).1),
            (code, Some(moves)) if code == "bm" || code == "dm" => {
                ("dm".into(), moves.trim_start())
            }
            (code, _) => (code, operands),
        };
        EpdOperation { code, operands }
    }

    /// The operands, less move numbers and the marks that stand apart from their moves.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.words_between(&[' ', ',', '"'])
    }

    fn words_between(&self, gaps: &'static [char]) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.operands.split(gaps).map(|word| {
            let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
        });
        let is_mark =
            |word: &str| word.trim_matches(['+', '#', '!', '?', '=', '-', '/']).is_empty();
        words.filter(move |&word| word == "--" || !is_mark(word) && word != "e.p.")
    }

    pub fn text(&self) -> &'a str {
        self.operands.trim_matches('"')
    }

    pub fn number<T: std::str::FromStr>(&self) -> Result<T, EpdError> {
        let refuse = |_| EpdError::NotANumber { code: self.name(), text: excerpt(self.operands) };
        self.text().parse().map_err(refuse)
    }

    pub fn number_in(&self, range: RangeInclusive<i64>) -> Result<i64, EpdError> {
        self.number().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            EpdError::OutOfRange { code: self.name(), least, most, text: excerpt(self.operands) }
        })
    }

    /// Whether it has an `O-O` or `O-O-O` by which programs mean different moves.
    pub fn has_ambiguous_castling(&self, rules: &Rules) -> bool {
        is_short_castling_queenside(rules)
            && self.words().any(|word| other_castling(word).is_some())
    }

    /// Like [`EpdOperation::words`], but a comma may be inside a move, as in `e4,e5` with the duck.
    pub fn move_words(&self, game: &Game) -> Vec<&'a str> {
        let words = self.words_between(&[' ', '"']).flat_map(|word| {
            let word = word.trim_matches(',');
            let is_one = game.rules().has_duck || game.parse_move(word, None).is_ok();
            let parts = EpdOperation { code: String::new(), operands: word };
            parts.words_between(if is_one { &[] } else { &[','] })
        });
        words.collect()
    }

    /// An ambiguous castling is the other one if only that is legal.
    pub fn moves(&self, game: &Game, roll: Option<Roll>) -> Result<Vec<Move>, EpdError> {
        if self.words().next().is_none() {
            return Err(EpdError::NoMoves(self.name()));
        }
        let read = self.move_words(game).into_iter().map(|text| {
            let other = other_castling(text).filter(|_| is_short_castling_queenside(game.rules()));
            let read_other = || game.parse_move(other?, roll).ok();
            game.parse_move(text, roll).or_else(|error| read_other().ok_or(error))
        });
        read.collect::<Result<_, _>>().map_err(|error| EpdError::Move { code: self.name(), error })
    }

    fn name(&self) -> String {
        if is_numbered(&self.code, 'd') {
            excerpt(&self.code.to_uppercase())
        } else {
            self.code.clone()
        }
    }
}

/// Whether the word is this letter and then a number.
pub fn is_numbered(word: &str, letter: char) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_prefix(letter).is_some_and(is_number)
}
