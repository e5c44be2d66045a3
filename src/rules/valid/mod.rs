//! The checks that a definition must pass, whichever format it was read from.

mod limits;
mod mixtures;
mod royal;
mod shuffle;
mod start;
mod stranded;
#[cfg(test)]
mod tests;
mod turns;

use std::ops::Deref;
use std::path::Path;

pub use limits::{MAX_DRAW_MOVES, MAX_REPETITIONS, check_kind_count};

use super::{Castling, Definition, DefinitionError, Findings, castling};

/// A definition that has been validated, with what follows from it.
#[derive(Clone, Debug)]
pub struct Rules {
    definition: Definition,
    /// Those of the start position. With a [`super::CastlingRule`], other positions have others.
    pub castlings: Vec<Castling>,
    /// What was passed over or assumed, for the user to see.
    pub warnings: Vec<String>,
}

impl Rules {
    /// `findings` are the reader's. A reader that has found errors should still pass on what it
    /// could read, so that one message lists every problem.
    pub fn new(
        mut definition: Definition,
        mut findings: Findings,
    ) -> Result<Rules, DefinitionError> {
        // Sets of kinds have no room for more, so nothing else can be checked.
        if !check_kind_count(definition.pieces.len(), &mut findings) {
            return Err(findings.refusal(&definition.source));
        }
        let castlings = castling::find(&definition);
        let from_reader = std::mem::take(&mut findings.errors);
        royal::check(&definition, &mut findings);
        // Within one line, which may be the whole text, the royal's problems come first.
        findings.errors.extend(from_reader);
        start::check(&definition, &mut findings);
        turns::check(&definition, &mut findings);
        mixtures::check(&definition, &castlings, &mut findings);
        limits::check(&definition, &castlings, &mut findings);
        if findings.has_errors() {
            limits::check_paths(&definition, &mut findings);
            return Err(findings.refusal(&definition.source));
        }
        royal::forbid_promotion_to(&mut definition);
        shuffle::settle(&mut definition, &castlings, &mut findings);
        stranded::warn(&definition, &mut findings);
        Ok(Rules { definition, castlings, warnings: findings.into_warnings() })
    }

    /// Takes the path of the game's network from the folder of its file. A text from elsewhere has
    /// no folder, and must not make us open files.
    pub fn with_eval_file_in(mut self, folder: Option<&Path>) -> Rules {
        let Some(written) = self.definition.eval_file.take() else { return self };
        match folder.map(|folder| folder.join(&written)) {
            Some(path) if path.is_file() => self.definition.eval_file = Some(path),
            // The game must load, or its network could never be trained.
            Some(path) => self.warnings.push(format!(
                "evalFile: there is no file {}, so the game is played without it",
                path.display()
            )),
            None => self.warnings.push("evalFile: it is ignored in a pasted definition".into()),
        }
        self
    }

    /// These rules with the other side to move at the start, and a warning that gives the reason.
    pub fn with_other_side_first(mut self, reason: impl std::fmt::Display) -> Rules {
        let start = &mut self.definition.start;
        start.side = !start.side;
        start.ep_squares.clear();
        self.warnings.push(format!(
            "in the start position {reason}, so {} moves first; set-up positions are not affected",
            start.side
        ));
        self
    }
}

impl Deref for Rules {
    type Target = Definition;

    #[inline(always)]
    fn deref(&self) -> &Definition {
        &self.definition
    }
}
