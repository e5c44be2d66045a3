//! Has XBoard open a game as it starts.

use std::io::{self, Write};

use crate::cli::{Failure, Finished};
use crate::files;
use crate::game::Game;
use crate::notation::GameRecord;
use crate::notation::pgn::MoveForm;
use crate::notation::xboard::setup::XBoardSetup;

/// Writes the game in XBoard's form to a temporary file, and gives the flags that load it.
pub fn flags(record: &GameRecord) -> Result<Vec<String>, Failure> {
    let text = record.to_pgn(MoveForm::XBoard, files::today());
    // XBoard outlives this process, so the file stays. Opening a game again makes no second one.
    let name = format!("caravan-{:08x}.pgn", crc32fast::hash(text.as_bytes()));
    let path = std::env::temp_dir().join(name);
    let shown = path.display().to_string();
    files::replace(&path, text.as_bytes())
        .map_err(|error| Failure::Failed(format!("cannot write {shown}: {error}")))?;
    // With no delay between moves, the last position is shown.
    let rest = "-loadGameIndex 1 -timeDelay 0 -autoDisplayTags false -mode EditGame";
    Ok(["-loadGameFile", &shown].into_iter().chain(rest.split(' ')).map(String::from).collect())
}

/// XBoard loads the file before it hears the answer to `variant`, so it would read the moves on
/// an orthodox board. It also takes the game's description as the engine's first words.
pub fn describe_early(game: &Game) -> Finished {
    let lines = XBoardSetup::new(game.rules()).lines(game, true);
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}
