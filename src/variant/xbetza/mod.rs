//! XBetza, the notation for how a piece moves.
//!
//! A move string is parsed into terms, and the terms are expanded into
//! [`Route`]s: one for each choice of direction and mode on every leg.

mod atom;
mod direction;
mod expand;
mod modifiers;
mod pattern;
mod route;
mod syntax;
#[cfg(test)]
mod tests;

pub use route::{CastlingStep, Ends, Leg, Movement, Needs, Range, Route};

/// The most routes that one piece's move string may expand to.
const MAX_ROUTES: usize = 4096;

/// Why a move string cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BetzaError {
    /// The place in the string, in characters from 0.
    pub offset: usize,
    pub message: String,
    /// The notation is valid, but asks for something that Caravan lacks.
    pub unsupported: bool,
}

impl BetzaError {
    fn syntax(offset: usize, message: impl Into<String>) -> Self {
        BetzaError { offset, message: message.into(), unsupported: false }
    }

    fn unsupported(offset: usize, message: impl Into<String>) -> Self {
        BetzaError { offset, message: message.into(), unsupported: true }
    }
}

/// Reads a move string for a board of the given size. Routes that cannot fit
/// on it are left out. The error lists every term that cannot be played.
pub fn parse(text: &str, files: u8, ranks: u8) -> Result<Movement, Vec<BetzaError>> {
    let terms = syntax::terms(text).map_err(|error| vec![error])?;
    let mut expander = expand::Expander::new(files, ranks);
    let mut errors: Vec<BetzaError> = Vec::new();
    for term in &terms {
        let mut faults: Vec<BetzaError> = term.letters().filter_map(modifiers::fault).collect();
        // Without its refused letters a term may mean nothing, or something else.
        if faults.is_empty() {
            faults.extend(expander.add(term).err());
        }
        for fault in faults {
            if !errors.iter().any(|seen| seen.message == fault.message) {
                errors.push(fault);
            }
        }
    }
    if errors.is_empty() { Ok(expander.finish()) } else { Err(errors) }
}
