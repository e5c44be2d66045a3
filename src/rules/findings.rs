//! What a reader and the validation have found wrong with a definition so far.

use std::collections::HashMap;
use std::fmt::Display;

use super::problem::{self, DefinitionError, Pointer, Problem};

/// A part of a definition that the validation may have something to say about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Start,
    Royal,
    Promoters,
    StrandedPawn,
    Shuffle,
    Dice,
    Blast,
    DrawMoves,
    Repetitions,
}

/// Where a topic was written, and under which of the format's keys.
#[derive(Clone, Debug)]
pub struct Citation {
    pub key: String,
    pub line: usize,
    pub pointer: Option<Pointer>,
}

/// Reading goes on after an error, so that one message can list them all.
#[derive(Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// A message about a topic that is not cited has no line.
    pub citations: HashMap<Topic, Citation>,
    /// How the format says such a thing, for the end of a message.
    pub hints: HashMap<Topic, &'static str>,
}

impl Findings {
    pub fn error(&mut self, line: usize, message: impl Into<String>) {
        self.errors.push(Problem::new(line, message));
    }

    pub fn warn(&mut self, line: usize, message: impl Into<String>) {
        self.warnings.push(Problem::new(line, message));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Every error, in the order of the text.
    pub fn refusal(mut self, source: &str) -> DefinitionError {
        self.errors.sort_by_key(|error| (error.line, error.pointer.as_ref().map(|at| at.column)));
        DefinitionError { source: source.into(), problems: self.errors }
    }

    pub(super) fn into_warnings(mut self) -> Vec<String> {
        self.warnings.sort_by_key(|warning| warning.line);
        problem::shown(&self.warnings)
    }

    pub(super) fn reject(&mut self, topic: Topic, why: impl Display) {
        self.errors.push(self.about(topic, why));
    }

    pub(super) fn warn_about(&mut self, topic: Topic, what: impl Display) {
        self.warnings.push(Problem { pointer: None, ..self.about(topic, what) });
    }

    pub(super) fn with_hint(&self, topic: Topic, message: &str) -> String {
        self.hints.get(&topic).map_or(message.into(), |hint| format!("{message} ({hint})"))
    }

    fn about(&self, topic: Topic, what: impl Display) -> Problem {
        match self.citations.get(&topic).cloned() {
            Some(Citation { key, line, pointer }) => {
                Problem { line, message: format!("{key}: {what}"), pointer }
            }
            None => Problem::new(0, what.to_string()),
        }
    }
}
