//! Reads a file of cases, and sets its bad lines aside.

use super::case::{Case, CaseError, CaseWarning};
use crate::game::Game;
use crate::notation::epd;

/// Each warning and error comes with its line.
#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    /// The first of each kind.
    pub warnings: Vec<(usize, CaseWarning)>,
    /// Those of the first bad lines.
    pub errors: Vec<(usize, CaseError)>,
    pub bad_lines: usize,
}

impl Suite {
    /// Keeps at most so many errors, and as many warnings.
    pub fn read(text: &str, game: &Game, most_kept: usize) -> Suite {
        let mut suite = Suite::default();
        for entry in epd::entries(text) {
            let line = entry.line;
            match Case::read(&text[entry.range], game) {
                Ok((case, warnings)) => {
                    suite.cases.push(Case { line, ..case });
                    for warning in warnings {
                        let is_new = !suite.warnings.iter().any(|kept| kept.1.is_like(&warning));
                        if is_new && suite.warnings.len() < most_kept {
                            suite.warnings.push((line, warning));
                        }
                    }
                }
                Err(error) => {
                    suite.bad_lines += 1;
                    suite.errors.extend((suite.bad_lines <= most_kept).then_some((line, error)));
                }
            }
        }
        suite
    }
}
