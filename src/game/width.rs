//! Hides which bitboard a game runs on from code that is not generic.

use super::Position;
use crate::board::U256;

/// One of three like things: for up to 64 squares, 128 or 256.
#[derive(Clone)]
pub enum Width<Narrow, Medium, Wide> {
    Narrow(Narrow),
    Medium(Medium),
    Wide(Wide),
}

#[cfg(not(small_download))]
pub use std::primitive::u64 as NarrowBitboard;
// The web board does without the narrowest copy of the engine, which is an eighth of its size.
#[cfg(small_download)]
pub use std::primitive::u128 as NarrowBitboard;

pub type AnyPosition =
    Width<Box<Position<NarrowBitboard>>, Box<Position<u128>>, Box<Position<U256>>>;

/// Evaluates an expression with what a [`Width`] holds.
macro_rules! each_width {
    ($width:expr, $held:pat => $body:expr) => {
        match $width {
            $crate::game::Width::Narrow($held) => $body,
            $crate::game::Width::Medium($held) => $body,
            $crate::game::Width::Wide($held) => $body,
        }
    };
}

/// The same, and keeps the result in the same width.
macro_rules! map_width {
    ($width:expr, $held:pat => $body:expr) => {
        match $width {
            $crate::game::Width::Narrow($held) => $crate::game::Width::Narrow($body),
            $crate::game::Width::Medium($held) => $crate::game::Width::Medium($body),
            $crate::game::Width::Wide($held) => $crate::game::Width::Wide($body),
        }
    };
}

/// Evaluates an expression with what two hold that were made for one game.
macro_rules! both_widths {
    ($one:expr, $other:expr, $a:pat, $b:pat => $body:expr) => {
        match ($one, $other) {
            ($crate::game::Width::Narrow($a), $crate::game::Width::Narrow($b)) => $body,
            ($crate::game::Width::Medium($a), $crate::game::Width::Medium($b)) => $body,
            ($crate::game::Width::Wide($a), $crate::game::Width::Wide($b)) => $body,
            _ => unreachable!("one game has one width"),
        }
    };
}

pub(crate) use {both_widths, each_width, map_width};
