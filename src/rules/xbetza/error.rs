//! Why a move string cannot be played.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", if *.unsupported { "not supported: " } else { "" })]
pub struct BetzaError {
    /// The place in the string, in characters from 0.
    pub offset: usize,
    pub message: String,
    /// The notation is valid, but asks for something that Caravan lacks.
    pub unsupported: bool,
}

impl BetzaError {
    pub(super) fn syntax(offset: usize, message: impl Into<String>) -> Self {
        BetzaError { offset, message: message.into(), unsupported: false }
    }

    pub(super) fn unsupported(offset: usize, message: impl Into<String>) -> Self {
        BetzaError { offset, message: message.into(), unsupported: true }
    }
}
