//! Moves and positions as USI, the protocol of shogi interfaces, spells them.
//!
//! Files are numbered from the first player's right, and ranks lettered from the far side.

use crate::board::{Color, Geometry, Piece};
use crate::game::{Game, SetupWarning};
use crate::notation::FenError;
use crate::rules::{Definition, Extinction, Findings, Rules, Wdl};
use crate::text::excerpt;

/// The customary order of a hand. Other pieces follow these.
const HAND_ORDER: [&str; 7] = ["R", "B", "G", "S", "N", "L", "P"];

#[derive(Debug, thiserror::Error)]
pub enum SfenError {
    #[error("bad SFEN: it takes the board, b or w, the hands and a move count, not '{0}'")]
    Fields(String),
    #[error("bad SFEN: the hands are '-' or letters with counts up to 255, as S2Pb, not '{0}'")]
    Hands(String),
    #[error("bad SFEN: {}", .0.0)]
    Position(FenError),
}

/// A move in coordinates, or a message, with USI's squares and sign for a drop.
pub fn from_coordinates(geometry: &Geometry, text: &str) -> String {
    respelled(&text.replace('@', "*"), |text| {
        let (square, rest) = geometry.split_square(text, 1)?;
        let file = i32::from(geometry.files) - geometry.file(square);
        let rank = char::from(b'a' + geometry.ranks - 1 - geometry.rank(square) as u8);
        Some((format!("{file}{rank}"), rest))
    })
}

pub fn to_coordinates(geometry: &Geometry, text: &str) -> String {
    respelled(&text.replace('*', "@"), |text| {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let file: u8 = text[..digits].parse().ok()?;
        let rank = text.as_bytes().get(digits).copied().filter(u8::is_ascii_lowercase)? - b'a';
        let file = i32::from(geometry.files) - i32::from(file);
        let square = geometry.at(file, i32::from(geometry.ranks) - 1 - i32::from(rank))?;
        Some((geometry.name(square), &text[digits + 1..]))
    })
}

/// `square` turns a square at the front of a text into its other spelling, and gives the rest.
fn respelled(mut text: &str, square: impl Fn(&str) -> Option<(String, &str)>) -> String {
    let mut result = String::new();
    while let Some(first) = text.chars().next() {
        // Part of a number is no file.
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (kept, rest) = text.split_at(digits.max(first.len_utf8()));
        let (part, rest) = square(text).unwrap_or((kept.into(), rest));
        result += &part;
        text = rest;
    }
    result
}

impl Game {
    /// SFEN has no rights and no halfmove clock. Its `b` is the first player, and it counts plies.
    /// The side to move may have no king, as in a mating problem.
    pub fn with_sfen(&self, sfen: &str) -> Result<(Game, Vec<SetupWarning>), SfenError> {
        let bad_fields = || SfenError::Fields(excerpt(sfen));
        let (board, side, hands, ply) = match sfen.split_whitespace().collect::<Vec<_>>()[..] {
            [board, side, hands] => (board, side, hands, "1"),
            [board, side, hands, ply] => (board, side, hands, ply),
            _ => return Err(bad_fields()),
        };
        let (mover, side) = match side {
            "b" => (Color::White, 'w'),
            "w" => (Color::Black, 'b'),
            _ => return Err(bad_fields()),
        };
        let number = ply.parse::<u32>().map_err(|_| bad_fields())?.div_ceil(2);
        let hands = read_hands(hands).ok_or_else(|| SfenError::Hands(excerpt(hands)))?;
        let hands = if hands.is_empty() { hands } else { format!("[{hands}]") };
        let fen = format!("{board}{hands} {side} - - 0 {number}");
        self.with_fen(&fen).or_else(|error| {
            let problem = self.without_king(mover).and_then(|game| game.with_fen(&fen).ok());
            problem.ok_or(SfenError::Position(error))
        })
    }

    fn without_king(&self, color: Color) -> Option<Game> {
        let mut definition = Definition::clone(self.rules());
        let king = Piece::new(color, definition.royal?);
        for square in self.rules().start.board.squares_of(king) {
            definition.start.board[square] = None;
        }
        // The rules want some way for a side without a king to lose.
        let groups = vec![definition.kinds().collect()];
        let all_taken = Extinction {
            groups,
            result: Wdl::Loss,
            at_most: 0,
            opponent_needs: 0,
            allows_reply: false,
        };
        definition.extinction.get_or_insert(all_taken);
        Game::new(Rules::new(definition, Findings::default()).ok()?).ok()
    }

    pub fn sfen(&self) -> String {
        let (rules, fen) = (self.rules(), self.fen());
        let board = fen.split(['[', ' ']).next().unwrap_or_default();
        let mut held = self.setup().hands.filter(|_| rules.drops.is_some()).unwrap_or_default();
        held.sort_by_key(|piece| {
            let symbol = rules.symbol(Piece::new(Color::White, piece.kind()));
            let place = HAND_ORDER.iter().position(|&usual| usual == symbol);
            (piece.color().index(), place.unwrap_or(HAND_ORDER.len()), symbol)
        });
        let counted = |run: &[Piece]| match run.len() {
            1 => rules.symbol(run[0]),
            count => format!("{count}{}", rules.symbol(run[0])),
        };
        let hands: String = held.chunk_by(Piece::eq).map(counted).collect();
        let hands = if hands.is_empty() { "-" } else { &hands };
        let (side, plies_left) = [('b', 1), ('w', 0)][self.side_to_move().index()];
        format!("{board} {side} {hands} {}", 2 * self.move_number() - plies_left)
    }
}

/// Each piece as often as its count says.
fn read_hands(mut field: &str) -> Option<String> {
    // No set has so many pieces, and each count multiplies the text.
    const LONGEST: usize = 1024;
    let mut pieces = String::new();
    while !["", "-"].contains(&field) {
        let (count, rest) = field.split_at(field.bytes().take_while(u8::is_ascii_digit).count());
        let count: u8 = if count.is_empty() { 1 } else { count.parse().ok()? };
        rest.chars().next().filter(|c| c.is_ascii_alphabetic() && pieces.len() < LONGEST)?;
        let marks = rest[1..].bytes().take_while(u8::is_ascii_punctuation).count();
        let piece;
        (piece, field) = rest.split_at(1 + marks);
        pieces += &piece.repeat(count.into());
    }
    Some(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_count_from_the_first_players_far_right_corner() {
        for (files, ranks, ours, theirs) in [
            (9, 9, "c3c4", "7g7f"),
            (9, 9, "b2h8+", "8h2b+"),
            (9, 9, "P@e5", "P*5e"),
            (5, 5, "+P@a1", "+P*5e"),
            (10, 10, "a10j1", "10a1j"),
            (8, 8, "e7e8q", "4b4aq"),
            (8, 8, "0000", "0000"),
        ] {
            let geometry = Geometry::new(files, ranks);
            assert_eq!(from_coordinates(&geometry, ours), theirs);
            assert_eq!(to_coordinates(&geometry, theirs), ours);
        }
        assert_eq!(to_coordinates(&Geometry::new(9, 9), "17gé"), "17gé");
    }
}
