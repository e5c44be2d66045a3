//! How a command fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::engine::OptionError;
use crate::eval::EvalFileError;
use crate::game::RollError;
use crate::notation::pgn::PgnError;
use crate::notation::{FenError, MoveError};
use crate::rules::DefinitionError;
use crate::variant::LoadError;

pub type Finished = Result<(), Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The user's input cannot be used: exit 2.
    BadInput(String),
    /// A suite or check ran and failed: exit 1.
    Failed(String),
    /// Standard output could not be written. Report other files' errors with their paths.
    Output(io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Failure::Output(error) => (1, format!("cannot write the output: {error}")),
            Failure::Failed(message) => (1, message),
            Failure::BadInput(message) => (2, message),
        };
        tell("error", message);
        ExitCode::from(code)
    }
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

fn tell(level: &str, message: impl Display) {
    // There is nowhere left to report a closed stderr.
    let _ = writeln!(io::stderr(), "{level}: {message}");
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

macro_rules! bad_input {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Failure {
                Failure::BadInput(error.to_string())
            }
        }
    )*};
}
bad_input!(
    crate::api::Error,
    DefinitionError,
    EvalFileError,
    FenError,
    LoadError,
    MoveError,
    OptionError,
    PgnError,
    RollError
);
