//! Who wins when a game ends, and when a player may pass.

use crate::board::{Color, KindSet};

/// A result for the side that a rule names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    Win,
    Draw,
    Loss,
}

impl Wdl {
    #[inline(always)]
    pub fn winner(self, named: Color) -> Option<Color> {
        match self {
            Wdl::Win => Some(named),
            Wdl::Draw => None,
            Wdl::Loss => Some(!named),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Results {
    /// For the side that is mated.
    pub checkmate: Wdl,
    /// For the side that is stalemated.
    pub stalemate: Wdl,
    /// It is for the side with fewer pieces instead, and equal numbers draw.
    pub stalemate_by_count: bool,
    /// For the side to move in the repeated position.
    pub repetition: Wdl,
    /// It is for White instead.
    pub repetition_for_white: bool,
    /// A side that checked with every move of the repetition loses.
    pub perpetual_check_loses: bool,
    /// Two passes in a row draw.
    pub two_passes_end: bool,
    /// Decides what would be a draw by the clock, repetition, stalemate, two passes or bikjang.
    pub tie_break: Option<TieBreak>,
    /// Shuttling a piece so that it lands on one square three times in five turns loses.
    pub shuttling_loses: bool,
    pub shatar_mate: Option<ShatarMate>,
}

/// Mate wins only after a shak, a check by one of some kinds, in the unbroken run of checks that
/// ends with it. Any other mate draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShatarMate {
    pub shak: KindSet,
    /// Mate by these alone loses.
    pub forbidden: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    DrawOdds(Color),
    MorePieces,
    /// By the pieces' [points](super::PieceType::points), with so many half points more for Black.
    Points {
        komi: u8,
    },
}

impl Default for Results {
    fn default() -> Self {
        Results {
            checkmate: Wdl::Loss,
            stalemate: Wdl::Draw,
            stalemate_by_count: false,
            repetition: Wdl::Draw,
            repetition_for_white: false,
            perpetual_check_loses: false,
            two_passes_end: false,
            tie_break: None,
            shuttling_loses: false,
            shatar_mate: None,
        }
    }
}

/// Nobody may pass in check, or where a capture is forced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Never,
    AtWill,
    /// Only with no other legal move.
    WhenStuck,
}
