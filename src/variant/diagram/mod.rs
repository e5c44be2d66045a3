//! Reads the Interactive Diagram format, with Caravan's own keys.
//!
//! The text goes through [`markup`], [`words`] and [`items`] to become parameters
//! and piece lines, of which [`page`] keeps those of one diagram. [`parameters`]
//! and [`pieces`] read them, and [`assemble`] makes a game of them.

mod assemble;
mod defaults;
mod fields;
mod ids;
mod items;
mod keys;
mod kinds;
mod lacking;
mod markup;
mod page;
mod parameters;
mod pieces;
mod promotion;
mod royal;
mod rules;
#[cfg(test)]
mod tests;
mod words;

use super::{DefinitionError, Problem, Variant, builtin, problem};
use crate::text::excerpt;
use items::Item;

/// Everything found wrong so far. Reading goes on after an error, so that one
/// message can list them all.
#[derive(Default)]
struct Findings {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Findings {
    fn error(&mut self, line: usize, message: impl Into<String>) {
        self.errors.push(Problem::new(line, message));
    }

    fn warn(&mut self, line: usize, message: impl Into<String>) {
        self.warnings.push(Problem::new(line, message));
    }
}

pub fn read(text: &str, default_name: &str, source: &str) -> Result<Variant, DefinitionError> {
    let mut findings = Findings::default();
    let generations = generations(text, &mut findings);
    let variant = assemble::variant(&generations, default_name, source, &mut findings);
    findings
        .errors
        .sort_by_key(|problem| (problem.line, problem.pointer.as_ref().map(|p| p.column)));
    findings.warnings.sort_by_key(|problem| problem.line);
    match variant.filter(|_| findings.errors.is_empty()) {
        Some(variant) => Ok(Variant { warnings: problem::shown(&findings.warnings), ..variant }),
        None => Err(DefinitionError { source: source.into(), problems: findings.errors }),
    }
}

/// The definition's items, after those of its parent game and of that one's parents.
fn generations(text: &str, findings: &mut Findings) -> Vec<Vec<Item>> {
    let own = page::first_diagram(text, findings);
    let mut all = Vec::new();
    if let Some((item, name)) =
        own.iter().rev().find_map(|item| Some((item, item.value_of("parent")?)))
    {
        match builtin::find(name) {
            Some(parent) => all = generations(parent.text, findings),
            None => findings.error(
                item.line,
                format!("parent: no built-in game is called '{}'", excerpt(name)),
            ),
        }
        // What goes wrong in an inherited line is the doing of the line that inherits it.
        for inherited in all.iter_mut().flatten() {
            (inherited.line, inherited.is_inherited) = (item.line, true);
        }
    }
    all.push(own);
    all
}
