//! Reads the Interactive Diagram format, with Caravan's own keys.
//!
//! The text goes through [`tags`], [`markup`], [`words`] and [`items`] to become parameters
//! and piece lines, of which [`page`] keeps those of one diagram. [`parameters`]
//! and [`pieces`] read them, and [`assemble`] makes a game of them. [`families`] reads the keys
//! for the rules that the format lacks.

mod assemble;
mod capture_limits;
mod changes;
mod citations;
mod defaults;
mod families;
mod fields;
mod holdings;
mod ids;
mod items;
mod keys;
mod kinds;
mod lacking;
mod markup;
mod matrix;
mod morph;
mod overlay;
mod page;
mod parameters;
mod parents;
mod pieces;
mod promotion;
mod royal;
mod rules;
mod start;
mod tags;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "cli")]
pub use parents::ParentGame;
pub use parents::ParentOpener;

use crate::rules::{Definition, Findings};

/// The game as it is written, if there is enough to make one. Its parent must be built in.
pub fn read(
    text: &str,
    default_name: &str,
    source: &str,
    findings: &mut Findings,
) -> Option<Definition> {
    read_with_parents(text, default_name, source, &|_, _| None, findings)
}

/// The same for the file at `source`, whose parents may be files too.
pub fn read_with_parents(
    text: &str,
    default_name: &str,
    source: &str,
    open: ParentOpener<'_>,
    findings: &mut Findings,
) -> Option<Definition> {
    let lineage = parents::lineage(text, &[source], open, findings);
    let generations = &lineage.generations;
    if lineage.lacks_parent && !generations.iter().flatten().any(|item| item.is_piece) {
        return None;
    }
    match lineage.base {
        Some(base) => overlay::definition(base, generations, default_name, source, findings),
        None => assemble::definition(generations, default_name, source, findings),
    }
}
