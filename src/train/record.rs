//! One self-play game, and its bytes. docs/training.md has the format.

use crate::board::Color;
use crate::engine::Game;
use crate::game::Move;
use crate::variant::Variant;

const PLY_BYTES: usize = 5;
const CASTLING: u8 = 1;
const EN_PASSANT: u8 = 2;
const PASS: u8 = 3;

pub struct Record {
    pub start: Game,
    /// Each move, with the search's score for White in centipawns.
    pub plies: Vec<(Move, i16)>,
    pub winner: Option<Color>,
}

impl Record {
    /// White's result, from 0 to 1.
    pub fn result(&self) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == Color::White))
    }

    /// The number of plies in an encoded game, or a few more.
    pub fn plies_in(bytes: u32) -> usize {
        bytes as usize / PLY_BYTES
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![(2.0 * self.result()) as u8];
        bytes.extend(self.start.fen().bytes().chain([b'\n']));
        for &(chosen, score) in &self.plies {
            bytes.extend(
                spelling(self.start.variant(), chosen).into_iter().chain(score.to_le_bytes()),
            );
        }
        bytes
    }

    pub fn decode(bytes: &[u8], rules: &Game) -> Option<Record> {
        let (&result, rest) = bytes.split_first()?;
        let (fen, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
        let (start, _) = rules.with_fen(str::from_utf8(fen).ok()?).ok()?;
        let (mut game, mut plies) = (start.clone(), Vec::new());
        for &[from, to, tag, low, high] in rest[1..].as_chunks::<PLY_BYTES>().0 {
            let is_meant = |&chosen: &Move| spelling(rules.variant(), chosen) == [from, to, tag];
            let chosen = game.legal_moves(None).into_iter().find(is_meant)?;
            game.play(chosen);
            plies.push((chosen, i16::from_le_bytes([low, high])));
        }
        let &winner = [Some(Color::Black), None, Some(Color::White)].get(usize::from(result))?;
        Some(Record { start, plies, winner })
    }
}

/// A form of a move that does not depend on the order of the definition's lines.
fn spelling(variant: &Variant, chosen: Move) -> [u8; 3] {
    let tag = match chosen.promotion() {
        Some(kind) if chosen.is_en_passant() => {
            variant.piece(kind).letter.to_ascii_lowercase() as u8
        }
        Some(kind) => variant.piece(kind).letter as u8,
        None if chosen.is_pass() => PASS,
        None if chosen.is_en_passant() => EN_PASSANT,
        None => CASTLING * u8::from(chosen.castling_index().is_some()),
    };
    [chosen.from().0, chosen.to().0, tag]
}
