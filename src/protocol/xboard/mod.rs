//! The XBoard (CECP 2) front end. docs/xboard.md describes it.

mod clock;
mod commands;
mod dice;
mod edit;
mod features;
mod holdings;
mod host;
mod mouse;
mod notation;
mod output;
mod position;
mod results;
mod thinking;
mod variants;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{after, never, select};

use super::{Input, InputLines, Startup};
use crate::board::Color;
use crate::engine::Engine;
use crate::game::{Game, Move};
use crate::notation::xboard::setup::XBoardSetup;
use crate::search::Score;
use crate::variant::Catalog;
use clock::XBoardClock;
use dice::Dice;
use edit::Editor;
use host::Host;
use mouse::Mouse;
use notation::HostNotation;
use thinking::BackgroundSearch;

/// XBoard sends its commands in bursts. After a silence this long, it waits for a person.
const END_OF_BURST: Duration = Duration::from_millis(250);

/// Command-line flags for what XBoard does not tell an engine.
#[derive(clap::Args, Default)]
pub struct Flags {
    /// The value of XBoard's own -rankOffset, which boards of 16 ranks need to be 1
    #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = 0..=1)]
    rank_offset: i64,
    /// XBoard's own rule checks are off, as `caravan gui` has them, so Caravan judges the game
    #[arg(long)]
    referee: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Playing(Color),
    Analysing,
}

struct XBoardSession {
    host: Host,
    catalog: Catalog,
    /// The game that the command line named.
    first_game: Game,
    game: Game,
    setup: XBoardSetup,
    /// A shuffled array in which no move has been made yet, and when it was announced.
    last_deal: Option<(Instant, Game)>,
    /// XBoard shows a position that was refused, so no move would mean the same to both.
    is_adrift: bool,
    mode: Mode,
    time: XBoardClock,
    dice: Dice,
    mouse: Mouse,
    editor: Editor,
    engine: Engine,
    job: Option<BackgroundSearch>,
    /// Commands that wait for the engine's move.
    waiting: VecDeque<String>,
    posts: bool,
    ponders: bool,
    /// Left out of the analysis of this position.
    excluded: Vec<Move>,
    /// What the engine thought of its last move.
    score: Option<Score>,
}

/// `first` is the line that chose the protocol.
pub fn serve(startup: Startup, flags: Flags, first: Input, lines: &InputLines) -> io::Result<()> {
    let mut session = XBoardSession::new(startup, flags);
    session.read(first)?;
    loop {
        let events = session.job.as_ref().map_or_else(never, |job| job.search.events.clone());
        let silence = if session.owes_a_roll() { after(END_OF_BURST) } else { never() };
        select! {
            recv(lines) -> input => match input {
                Ok(Input::Line(line)) if line == "quit" => return Ok(()),
                Ok(input) => session.read(input)?,
                Err(_) => return session.move_now(),
            },
            recv(events) -> event => session.on_search_event(event.ok())?,
            recv(silence) -> _ => session.show_roll()?,
        }
        session.catch_up()?;
    }
}

impl XBoardSession {
    fn new(
        Startup { catalog, game, settings, eval_file, tables }: Startup,
        flags: Flags,
    ) -> XBoardSession {
        let mut engine = Engine::default();
        engine.settings = settings;
        engine.use_eval_file(eval_file);
        engine.use_table_folder(tables);
        XBoardSession {
            host: Host::new(flags),
            catalog,
            setup: XBoardSetup::new(game.rules()),
            first_game: game.clone(),
            game,
            last_deal: None,
            is_adrift: false,
            mode: Mode::Playing(Color::Black),
            time: XBoardClock::default(),
            dice: Dice::default(),
            mouse: Mouse::default(),
            editor: Editor::default(),
            engine,
            job: None,
            waiting: VecDeque::new(),
            posts: false,
            ponders: false,
            excluded: Vec::new(),
            score: None,
        }
    }

    fn notation(&self) -> HostNotation<'_> {
        HostNotation::new(&self.host, &self.setup, self.game.rules())
    }
}
