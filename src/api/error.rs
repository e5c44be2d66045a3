//! Why a call has failed.

use std::fmt::Display;

/// A refusal. Its message names the cause and, for a text, the place.
///
/// ```
/// let error = caravan::Variant::named("camelopart").unwrap_err();
/// assert!(error.to_string().contains("did you mean 'camelopard'?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
///
/// ```
/// use caravan::{Board, ErrorKind, Variant};
/// let error = Board::from_fen(&Variant::named("chess")?, "8/8 w").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Fen);
/// # Ok::<(), caravan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No game has the name, or its definition cannot be read or played.
    Variant,
    /// The text is no legal position of the game.
    Fen,
    /// The text is no game.
    Pgn,
    /// The move cannot be read, or is not legal here.
    Move,
    /// A square, a roll or a setting is out of range.
    Argument,
    /// The network is damaged, or was made for other rules.
    Network,
    /// Tables cannot hold the ending, or it does not fit in memory.
    Ending,
    /// A [`Canceller`](crate::Canceller) ended the work before it had a result.
    Cancelled,
}

impl Error {
    /// For a program to act on.
    ///
    /// ```
    /// let error = caravan::Variant::from_text("files=99").unwrap_err();
    /// assert_eq!(error.kind(), caravan::ErrorKind::Variant);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error { kind: self, message: cause.to_string() }
    }
}
