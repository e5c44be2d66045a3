//! XBetza, the notation for how a piece moves.
//!
//! A move string is parsed into terms, and the terms are expanded into
//! [`Route`]s: one for each choice of direction and mode on every leg.

mod atom;
mod direction;
mod error;
mod expand;
mod modifiers;
mod pattern;
mod route;
mod side_routes;
mod special_atoms;
mod syntax;
#[cfg(test)]
mod tests;

pub use error::BetzaError;
pub use route::{
    CastlingStep, DropTerm, Ends, Imitation, Leg, Movement, Needs, Range, Route, Takes,
};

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
