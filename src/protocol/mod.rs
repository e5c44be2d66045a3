//! Talks to a host program, over XBoard's protocol or UCI and its dialects.

mod uci;
mod variant_path;
pub mod xboard;

use std::io::{self, Write};
use std::sync::Arc;

use crate::endgame::TableFolder;
use crate::eval::EvalFile;
use crate::game::Game;
use crate::input::{Input, InputLines};
use crate::search::Settings;
use crate::variant::Catalog;

/// What the command line has set up.
pub struct Startup {
    pub catalog: Catalog,
    pub game: Game,
    pub settings: Settings,
    pub eval_file: Option<Arc<EvalFile>>,
    pub tables: Option<TableFolder>,
}

/// Serves the host on standard output until it says `quit` or goes away.
pub fn serve(startup: Startup, flags: xboard::Flags, lines: &InputLines) -> io::Result<()> {
    for input in lines.iter() {
        let first = match &input {
            // UCI has an engine pass over unknown words.
            Input::Line(line) if line.ends_with(" uci") => "uci",
            Input::Line(line) => line.split_whitespace().next().unwrap_or_default(),
            Input::TooLong => "a line over 1 MiB",
        };
        match first {
            "" => {}
            "quit" => break,
            "xboard" | "protover" => return xboard::serve(startup, flags, input, lines),
            // People who try an engine by hand often skip the greeting.
            "uci" | "usi" | "ucci" | "debug" | "isready" | "setoption" | "ucinewgame"
            | "position" | "go" | "d" => {
                return uci::serve(startup, input, lines);
            }
            other => {
                let other = crate::text::excerpt(other);
                writeln!(
                    io::stdout(),
                    "Error (say xboard or uci first, or run caravan --help): {other}"
                )?;
            }
        }
    }
    Ok(())
}
