//! One number for each kind of piece, for exchanges and for people to read.

use std::array::from_fn;

use super::families::{Families, SPARE_ROYAL, starting_army};
use crate::board::{Bitboard, Color, Kind, Piece};
use crate::game::Tables;
use crate::rules::Rules;

/// A king outweighs any exchange.
pub const KING_VALUE: i32 = 30_000;
const LEAST: i32 = 20;
const MOST: i32 = 5000;

/// In centipawns, by kind.
pub struct PieceValues {
    /// Negative where a side does well to lose it, and 0 for a king.
    pub on_board: [i32; Kind::SLOTS],
    /// What its capture changes, which includes what the captor's hand gains.
    pub in_exchange: [i32; Kind::SLOTS],
}

impl PieceValues {
    pub fn new<B: Bitboard>(
        tables: &Tables<B>,
        families: &Families,
        mut worths: [i32; Kind::SLOTS],
        in_hand: impl Fn(Kind) -> i32,
    ) -> PieceValues {
        // The other royals' weights hold only what they have more than the stand-in.
        for kind in families.other_royals {
            worths[kind.index()] += worths[families.king.index()];
        }
        let least = if families.sheds { -MOST } else { LEAST };
        let mut on_board = worths.map(|worth| worth.clamp(least, MOST));
        let mut in_exchange = from_fn(|slot| {
            let gain = tables.piece(Piece::new(Color::White, Kind(slot as u8))).to_hand[0];
            let gain = gain.filter(|_| tables.rules.captures_to_hand());
            on_board[slot] + gain.map_or(0, |gain| in_hand(gain.kind()))
        });
        in_exchange[tables.royal.index()] = KING_VALUE;
        for kind in tables.rules.several_royals.iter().flat_map(|rule| rule.kinds) {
            in_exchange[kind.index()] += SPARE_ROYAL as i32;
            on_board[kind.index()] = 0;
        }
        on_board[families.king.index()] = 0;
        if let Some(wall) = tables.rules.wall {
            (on_board[wall.index()], in_exchange[wall.index()]) = (0, 0);
        }
        PieceValues { on_board, in_exchange }
    }

    /// The size of a game's scores as a percentage of those in chess, by the geometric mean of the
    /// worths in its starting armies.
    pub fn score_scale(&self, rules: &Rules) -> i32 {
        const IN_CHESS: f32 = 210.0;
        let worths = starting_army(rules).map(|kind| self.on_board[kind.index()].abs());
        let logs: Vec<f32> = worths.filter(|&worth| worth > 0).map(|w| (w as f32).ln()).collect();
        let mean = (logs.iter().sum::<f32>() / logs.len() as f32).exp();
        if logs.is_empty() { 100 } else { ((100.0 * mean / IN_CHESS) as i32).clamp(50, 200) }
    }
}
