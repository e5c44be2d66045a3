//! How a game has ended.

use std::fmt;

use crate::board::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Color>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Checkmate,
    Stalemate,
    KingCaptured,
    /// One king is bare, or in a draw both.
    Baring,
    Repetition,
    /// The halfmove clock has run out: the fifty-move rule, or its like.
    MoveCount,
    DeadPosition,
    /// The side that is mated wins.
    Selfmate,
    Extinction,
    Flag,
    /// A side has given as many checks as win.
    Checks,
    PerpetualCheck,
    /// Both sides have passed in turn.
    Passes,
    PerpetualChase,
    /// The kings have faced each other, and neither side has parted them.
    Bikjang,
    Shuttling,
    /// A count has passed its limit.
    Counting,
    Castling,
    /// A side can no longer make the castling that would win.
    CastlingRights,
    /// A mate by a piece that may not give it.
    ForbiddenMate,
    MateWithoutShak,
    /// A side has given up the last of its royals.
    LastRoyal,
}

impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match (self.ending, self.winner) {
            (Ending::Checkmate, Some(winner)) => return write!(f, "{winner} mates"),
            (Ending::Checkmate, None) => "checkmate",
            (Ending::Stalemate, _) => "stalemate",
            (Ending::KingCaptured, _) => "capturing the king",
            (Ending::Baring, Some(_)) => "baring the king",
            (Ending::Baring, None) => "baring both kings",
            (Ending::Repetition, _) => "repetition",
            (Ending::MoveCount, _) => "the move-count rule",
            (Ending::Selfmate, _) => "being mated",
            (Ending::Extinction, _) => "extinction",
            (Ending::Flag, _) => "reaching the goal",
            (Ending::Checks, _) => "the count of checks",
            (Ending::PerpetualCheck, _) => "the ban on perpetual check",
            (Ending::Passes, _) => "two passes",
            (Ending::PerpetualChase, _) => "the ban on perpetual chase",
            (Ending::Bikjang, _) => "bikjang",
            (Ending::Shuttling, _) => "the ban on shuttling",
            (Ending::Counting, _) => "counting",
            (Ending::Castling, _) => "castling",
            (Ending::CastlingRights, _) => "the opponent's loss of castling rights",
            (Ending::ForbiddenMate, _) => "a forbidden mate",
            (Ending::MateWithoutShak, _) => "mate without shak",
            (Ending::LastRoyal, _) => "the loss of the last royal",
            (Ending::DeadPosition, _) => "insufficient mating material",
        };
        match self.winner {
            Some(winner) => write!(f, "{winner} wins by {cause}"),
            None => write!(f, "Draw by {cause}"),
        }
    }
}
