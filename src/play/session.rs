//! Takes turns with the player, and carries out commands.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::command::{self, Command, Seat};
use super::console::Console;
use super::pgn_file::PgnFile;
use super::record::Record;
use super::view;
use crate::board::Color;
use crate::engine::{Engine, Game};
use crate::game::Move;
use crate::input::Input;
use crate::render::{terminal, words};
use crate::search::{Limits, Line, Settings};

pub struct Options {
    pub seat: Seat,
    pub level: u32,
    /// The engine's, for one move.
    pub time: Duration,
    /// Each game gets its own array, if the rules shuffle it.
    pub may_shuffle: bool,
    pub seed: u64,
}

pub struct Session {
    console: Console,
    options: Options,
    engine: Engine,
    rng: StdRng,
    start: Game,
    record: Record,
    file: Option<PgnFile>,
    /// The side at the bottom of the board.
    viewer: Color,
}

/// Why a command or a turn did not run to its end.
enum Halt {
    /// Nothing has changed, and the player is told why.
    Refused(String),
    Left,
    Output(io::Error),
}

impl From<String> for Halt {
    fn from(why: String) -> Halt {
        Halt::Refused(why)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        Halt::Output(error)
    }
}

impl Session {
    pub fn new(console: Console, start: Game, options: Options) -> Session {
        let mut session = Session {
            console,
            engine: Engine::default(),
            rng: StdRng::seed_from_u64(options.seed),
            record: Record::new(start.clone()),
            start,
            file: None,
            viewer: Color::White,
            options,
        };
        session.begin_game();
        session
    }

    /// Saves the game, now and after every move. A failure leaves the earlier file in use.
    pub fn keep_in(&mut self, path: PathBuf) -> Result<(), String> {
        if self.file.as_ref().is_some_and(|file| file.is_at(&path)) {
            return self.save();
        }
        let mut file = PgnFile::new(path);
        file.save(&self.text_to_save())?;
        self.file = Some(file);
        Ok(())
    }

    pub fn run(mut self) -> io::Result<()> {
        let variant = self.start.variant();
        let greeting = format!("{}. {} Type a move, or help.", words::title(variant), self.terms());
        self.console.say(terminal::paragraph("", &greeting))?;
        self.console.say(view::piece(&self.start, "").unwrap_or_default())?;
        let mut step = self.advance();
        loop {
            match step {
                Ok(()) => {}
                Err(Halt::Refused(why)) => {
                    self.console.say(format!("Error: {}", words::printable(&why)))?
                }
                Err(Halt::Left) => return self.put_away(),
                Err(Halt::Output(error)) => return self.put_away().and(Err(error)),
            }
            step = self.obey_next_line();
        }
    }

    fn obey_next_line(&mut self) -> Result<(), Halt> {
        match self.console.ask(&view::prompt(&self.record))?.ok_or(Halt::Left)? {
            Input::Line(line) if line.is_empty() => Ok(()),
            Input::Line(line) => self.obey(Command::parse(&line)?),
            Input::TooLong => Err(Halt::Refused("the line is over 1 MiB long".into())),
        }
    }

    /// A command either has an answer, or changes the game and lets it go on.
    fn obey(&mut self, command: Command<'_>) -> Result<(), Halt> {
        let (game, side) = (self.record.game(), self.record.game().side_to_move());
        let needs_game =
            matches!(command, Command::Move(_) | Command::Hint | Command::Go | Command::Resign);
        if let Some((_, reason)) = self.record.ending().filter(|_| needs_game) {
            return Err(format!("the game is over: {reason}").into());
        }
        match command {
            Command::Move(text) => match game.parse_move(text, self.record.roll()) {
                Ok(chosen) => self.record.play(chosen),
                // A square that holds one of the player's pieces asks for its moves.
                Err(error) => {
                    let moves = view::moves(&self.record, text, self.viewer);
                    return self.answer(moves.map_err(|_| error.to_string())?);
                }
            },
            Command::Undo => {
                let seat = self.options.seat;
                if !self.record.undo(|color| seat.plays(color)) {
                    return Err(Halt::Refused("you have no move to take back".into()));
                }
            }
            Command::Go => self.options.seat = Seat::One(!side),
            Command::Side(seat) => self.take_seat(seat),
            Command::Resign => self.record.resign(side),
            Command::New => {
                self.put_away()?;
                self.begin_game();
            }
            Command::Flip => self.viewer = !self.viewer,
            Command::Board => {}
            Command::Level(level) => {
                self.options.level = level;
                return self.answer(self.terms());
            }
            Command::Time(time) => {
                self.options.time = time;
                return self.answer(self.terms());
            }
            Command::Hint => {
                let line = self.think(Settings::FULL_SKILL)?;
                return self.answer(view::hint(self.record.game(), &line));
            }
            Command::Moves(which) => {
                return self.answer(view::moves(&self.record, which, self.viewer)?);
            }
            Command::Piece(which) => return self.answer(view::piece(game, which)?),
            Command::Rules => return self.answer(terminal::rules(&words::rules(game))),
            Command::Fen => return self.answer(game.fen()),
            Command::Pgn => return self.answer(self.pgn()),
            Command::Help => return self.answer(command::help()),
            Command::Save(path) => {
                let path = path.or_else(|| Some(self.file.as_ref()?.path.clone()));
                let path = path.ok_or("save needs a file, as in: save game.pgn".to_owned())?;
                let done =
                    format!("The game is in {}, and is kept up to date there.", path.display());
                self.keep_in(path)?;
                return self.answer(done);
            }
            Command::Quit => return Err(Halt::Left),
        }
        self.advance()
    }

    fn answer(&self, text: String) -> Result<(), Halt> {
        Ok(self.console.say(text)?)
    }

    /// Plays on until the player has a choice or the game is over, and shows how things stand.
    fn advance(&mut self) -> Result<(), Halt> {
        let mut news = Vec::new();
        while self.record.ending().is_none() {
            self.record.begin_turn(&mut self.rng);
            let is_players = self.options.seat.plays(self.record.game().side_to_move());
            let chosen = if self.record.turn_is_lost() {
                Move::PASS
            } else if is_players {
                break;
            } else {
                self.think(self.options.level)?.moves[0]
            };
            news.push(view::announcement(&self.record, chosen));
            self.record.play(chosen);
        }
        news.extend(view::situation(&self.record));
        news.extend(self.save().err().map(|why| format!("Error: {why}")));
        // The news comes after the board, where a tall one cannot push it out of view.
        self.console.say(view::board(&self.record, self.viewer))?;
        Ok(news.iter().try_for_each(|line| self.console.say(line))?)
    }

    fn think(&mut self, level: u32) -> Result<Line, Halt> {
        self.console.say("Thinking...")?;
        self.engine.settings.skill = level;
        let (move_time, roll) = (Some(self.options.time), self.record.roll());
        let limits = Limits { move_time, roll, ..Limits::default() };
        let report = self.console.wait_for(self.engine.start(self.record.game(), limits));
        report.and_then(|report| report.lines.into_iter().next()).ok_or(Halt::Left)
    }

    fn begin_game(&mut self) {
        let shuffles = self.options.may_shuffle && self.start.variant().shuffle.is_some();
        let game = if shuffles { self.start.shuffled(&mut self.rng) } else { self.start.clone() };
        self.record = Record::new(game);
        self.engine.new_game();
        self.file.iter_mut().for_each(PgnFile::begin_game);
        self.take_seat(self.options.seat);
    }

    fn take_seat(&mut self, seat: Seat) {
        self.options.seat = seat;
        if let Seat::One(color) = seat {
            self.viewer = color;
        }
    }

    fn terms(&self) -> String {
        let Options { seat, level, time, .. } = self.options;
        let side =
            if let Seat::One(color) = seat { color.to_string() } else { "both sides".into() };
        format!(
            "You play {side}; the engine is at level {level}, with {} s a move.",
            time.as_secs_f64()
        )
    }

    fn pgn(&self) -> String {
        let Options { seat, level, .. } = self.options;
        let name = |color| {
            if seat.plays(color) { "Human".into() } else { format!("Caravan, level {level}") }
        };
        self.record.pgn(Color::BOTH.map(name))
    }

    fn text_to_save(&self) -> String {
        if self.record.has_begun() { self.pgn() } else { String::new() }
    }

    fn save(&mut self) -> Result<(), String> {
        let text = self.text_to_save();
        self.file.as_mut().map_or(Ok(()), |file| file.save(&text))
    }

    /// Leaves a game that has begun in its file, or else on the screen.
    fn put_away(&mut self) -> io::Result<()> {
        if !self.record.has_begun() {
            return Ok(());
        }
        let notice = match (self.save(), &self.file) {
            (Ok(()), Some(file)) => {
                return self.console.say(format!("The game is in {}.", file.path.display()));
            }
            (Ok(()), None) => String::new(),
            (Err(why), _) => format!("Error: {why}\n"),
        };
        self.console.say(format!("{notice}The game is not saved, so here it is:\n\n{}", self.pgn()))
    }
}
