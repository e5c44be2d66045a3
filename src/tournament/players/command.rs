//! The command that starts an engine.

use std::fs::File;
use std::io;
use std::path::{self, Path};
use std::process::{Command, Stdio};

use crate::tournament::plan::EngineSpec;

/// `cmd` is a file in the engine's folder, or a program on the PATH. Arguments may follow it.
pub fn command(spec: &EngineSpec) -> io::Result<Command> {
    let folder = spec.directory.as_deref().unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let find = |name: &str| {
        let places = [folder.join(name), name.into()];
        places.into_iter().find(|path| path.is_file()).and_then(|path| path::absolute(path).ok())
    };
    let words = match find(&spec.command) {
        Some(_) => vec![spec.command.clone()],
        None => split_words(&spec.command),
    };
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
    let mut command = Command::new(find(program).unwrap_or_else(|| program.into()));
    command.args(arguments).args(&spec.arguments).current_dir(folder);
    Ok(command)
}

/// Splits at blanks outside double quotes, and drops the quotes.
pub fn split_words(text: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = text.split(|character| {
        is_quoted ^= character == '"';
        character == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}

/// Standard error is piped, to be searched for errors, unless the user reads it.
pub fn stderr_destination(spec: &EngineSpec, debug: bool) -> io::Result<Stdio> {
    let Some(path) = &spec.stderr else {
        return Ok(if debug { Stdio::inherit() } else { Stdio::piped() });
    };
    let file = File::options().create(true).append(true).open(path);
    let refusal = |error| io::Error::other(format!("cannot write {}: {error}", path.display()));
    file.map(Stdio::from).map_err(refusal)
}
