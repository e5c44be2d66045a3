//! Why a request has no result.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::rules::Problem;
use crate::variant::{DefinitionFile, LoadError};

/// An object with a `message`.
pub struct ServiceRefusal(pub Value);

/// The page lists no more.
const MOST_PROBLEMS: usize = 50;

impl<Cause: Display> From<Cause> for ServiceRefusal {
    fn from(cause: Cause) -> ServiceRefusal {
        ServiceRefusal(json!({ "message": cause.to_string() }))
    }
}

impl ServiceRefusal {
    /// With the place of each problem, and the sections that there are to choose from.
    pub fn of_definition(why: &LoadError, file: &DefinitionFile) -> ServiceRefusal {
        let mut refusal = ServiceRefusal::from(why);
        if let LoadError::Definition(error) = why {
            let place = |problem: &Problem| {
                let column = problem.pointer.as_ref().map(|pointer| pointer.column);
                json!({ "line": problem.line, "column": column, "message": problem.message })
            };
            refusal.0["problems"] = error.problems.iter().take(MOST_PROBLEMS).map(place).collect();
        }
        if let Ok(Some(ini)) = file.sections() {
            refusal.0["sections"] = ini.names().collect();
        }
        refusal
    }
}
