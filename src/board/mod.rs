//! Geometry, squares, pieces as board contents, and sets of squares.

mod bitboard;
pub mod cpu;
mod geometry;
mod letter;
mod piece;
mod wide;

pub use bitboard::Bitboard;
pub use geometry::{Geometry, MAX_SIDE, Square};
pub use letter::Letter;
pub use piece::{Color, Kind, KindSet, MAX_KINDS, Piece};
pub use wide::U256;
