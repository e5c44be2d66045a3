//! The squares on which a piece may land, promote, be dropped, or have further moves.

use super::xbetza::Movement;
use crate::board::U256;

/// Each set is given by colour. Squares off the board do no harm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceRegions {
    /// Where its moves may end, and so what it attacks. A slide may cross other squares.
    pub mobility: [U256; 2],
    /// Where its captures en passant may end.
    pub en_passant: [U256; 2],
    /// Its own promotion zone, in place of the game's last ranks.
    pub promotion: Option<[U256; 2]>,
    /// Where it may be dropped, in a game with drops. `mobility` holds too.
    pub drop: [U256; 2],
    pub zone_moves: Vec<ZoneMove>,
}

/// Moves that a piece has while it stands in a region, however it came there: a pawn's double
/// step, or a soldier's sideways step beyond the river.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZoneMove {
    pub from: [U256; 2],
    /// Where they may end, as on the lines of janggi's palace.
    pub to: [U256; 2],
    /// XBetza, without `i`.
    pub betza: String,
    pub movement: Movement,
}

impl Default for PieceRegions {
    fn default() -> Self {
        PieceRegions {
            mobility: [U256::ALL; 2],
            en_passant: [U256::ALL; 2],
            promotion: None,
            drop: [U256::ALL; 2],
            zone_moves: Vec::new(),
        }
    }
}

impl PieceRegions {
    /// Whether they change where the piece can move.
    pub fn shape_moves(&self) -> bool {
        !self.zone_moves.is_empty() || [self.mobility, self.en_passant] != [[U256::ALL; 2]; 2]
    }
}
