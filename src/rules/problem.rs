//! What is wrong with a definition, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// Messages past this many are counted but not shown.
const MOST_SHOWN: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From 1; 0 if the problem is with the definition as a whole.
    pub line: usize,
    pub message: String,
    pub pointer: Option<Pointer>,
}

/// The character at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// Its column in the line, from 1.
    pub column: usize,
    /// The text around it, and its place in that text.
    pub context: String,
    pub offset: usize,
}

impl Pointer {
    /// The context, with a caret under the character.
    fn snippet(&self) -> String {
        let mut places = self.context.char_indices().map(|(at, _)| at).skip(self.offset);
        let [start, end] = [(); 2].map(|()| places.next().unwrap_or(self.context.len()));
        let snippet = Snippet::source(&self.context)
            .line_numbering(false)
            .annotation(AnnotationKind::Primary.span(start..end));
        Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)])
    }
}

impl Problem {
    pub fn new(line: usize, message: impl Into<String>) -> Problem {
        Problem { line, message: message.into(), pointer: None }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { line, message, pointer } = self;
        match pointer {
            Some(pointer) => {
                let snippet = textwrap::indent(&pointer.snippet(), "    ");
                write!(f, "line {line}, column {}: {message}\n{snippet}", pointer.column)
            }
            None if *line == 0 => write!(f, "{message}"),
            None => write!(f, "line {line}: {message}"),
        }
    }
}

/// A definition that cannot be played, with every reason found.
#[derive(Clone, Debug)]
pub struct DefinitionError {
    pub source: String,
    pub problems: Vec<Problem>,
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot be played:", self.source)?;
        shown(&self.problems).iter().try_for_each(|message| write!(f, "\n  {message}"))
    }
}

impl std::error::Error for DefinitionError {}

/// The problems as messages, cut short if there are very many.
pub fn shown(problems: &[Problem]) -> Vec<String> {
    let mut messages: Vec<_> = problems.iter().take(MOST_SHOWN).map(Problem::to_string).collect();
    if problems.len() > MOST_SHOWN {
        messages.push(format!("and {} more", problems.len() - MOST_SHOWN));
    }
    messages
}
