//! The sides, and how a game has ended.

use std::fmt;

use crate::board::Color;
use crate::game::Outcome;

/// White is the side with the capital letters in FEN, whatever the game calls it.
///
/// ```
/// let board = caravan::Board::new(&caravan::Variant::named("xiangqi")?);
/// assert_eq!(board.turn(), caravan::Side::White);
/// # Ok::<(), caravan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side at the bottom.
    White,
    /// The side at the top.
    Black,
}

impl Side {
    pub(super) fn of(color: Color) -> Side {
        if color == Color::White { Side::White } else { Side::Black }
    }

    pub(super) fn color(self) -> Color {
        if self == Side::White { Color::White } else { Color::Black }
    }
}

/// How the rules have ended a game. It displays as the reason in words.
///
/// ```
/// let board = caravan::Board::from_pgn("1. f3 e5 2. g4 Qh4", None)?;
/// assert_eq!(board.outcome().unwrap().to_string(), "Black mates");
/// # Ok::<(), caravan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameOver(pub(super) Outcome);

impl GameOver {
    /// `None` for a draw.
    ///
    /// ```
    /// let board = caravan::Board::from_pgn("1. f3 e5 2. g4 Qh4", None)?;
    /// assert_eq!(board.outcome().unwrap().winner(), Some(caravan::Side::Black));
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn winner(&self) -> Option<Side> {
        self.0.winner.map(Side::of)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    ///
    /// ```
    /// let board = caravan::Board::from_pgn("1. f3 e5 2. g4 Qh4", None)?;
    /// assert_eq!(board.outcome().unwrap().result(), "0-1");
    /// # Ok::<(), caravan::Error>(())
    /// ```
    pub fn result(&self) -> &'static str {
        self.0.result()
    }
}

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
