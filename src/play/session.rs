//! Takes turns with the player, and carries out commands.

mod files;

use std::io;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::command::{self, PlayCommand};
use super::console::Console;
use super::opponent::Opponent;
use super::players::{Players, Seat};
use super::record::PlayedGame;
use super::saving::Saver;
use super::view;
use crate::board::Color;
use crate::game::{Game, Move};
use crate::input::Input;
use crate::notation::pgn::MoveForm;
use crate::render::{terminal, words};
use crate::search::{Limits, PvLine, Settings};

pub struct Options {
    pub players: Players,
    /// The engine's, for one move.
    pub time: Duration,
    /// Each game gets its own array, if the rules shuffle it.
    pub may_shuffle: bool,
    /// A loaded game must be of the first game's rules, whatever its `Variant` tag says.
    pub keeps_variant: bool,
    pub form: Option<MoveForm>,
    pub seed: u64,
}

pub struct PlaySession {
    console: Console,
    options: Options,
    opponent: Opponent,
    rng: StdRng,
    start: Game,
    record: PlayedGame,
    saver: Saver,
    /// The side at the bottom of the board.
    viewer: Color,
    /// What the endgame tables say of the player's last move, until it has been shown.
    remark: Option<String>,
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

impl PlaySession {
    pub fn new(console: Console, opponent: Opponent, start: Game, options: Options) -> PlaySession {
        let mut session = PlaySession {
            console,
            opponent,
            rng: StdRng::seed_from_u64(options.seed),
            record: PlayedGame::new(start.clone()),
            start,
            saver: Saver::new(options.form),
            viewer: Color::White,
            remark: None,
            options,
        };
        session.begin_game();
        session
    }

    /// Changes what is given.
    pub fn choose_players(&mut self, seat: Option<Seat>, level: Option<u32>) {
        let players = &mut self.options.players;
        players.seat = seat.unwrap_or(players.seat);
        players.level = level.unwrap_or(players.level);
        if let Some(Seat::One(color)) = seat {
            self.viewer = color;
        }
    }

    pub fn run(mut self) -> io::Result<()> {
        self.console.say(view::greeting(&self.start, &self.terms()))?;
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
            Input::Line(line) => self.obey(PlayCommand::parse(&line)?),
            Input::TooLong => Err(Halt::Refused("the line is over 1 MiB long".into())),
        }
    }

    /// A command either has an answer, or changes the game and lets it go on.
    fn obey(&mut self, command: PlayCommand<'_>) -> Result<(), Halt> {
        let (game, side) = (self.record.game(), self.record.game().side_to_move());
        let needs_game = matches!(
            command,
            PlayCommand::Move(_) | PlayCommand::Hint | PlayCommand::Go | PlayCommand::Resign
        );
        if let Some((_, reason)) = self.record.ending().filter(|_| needs_game) {
            return Err(format!("the game is over: {reason}").into());
        }
        match command {
            PlayCommand::Move(text) => match game.parse_move(text, self.record.roll()) {
                Ok(mv) => {
                    self.remark = self.opponent.judge(game, mv);
                    self.record.play(mv);
                }
                // A square that holds one of the player's pieces asks for its moves.
                Err(error) => {
                    let moves = view::moves(&self.record, text, self.viewer);
                    return self.answer(moves.map_err(|_| error.to_string())?);
                }
            },
            PlayCommand::Undo => {
                let seat = self.options.players.seat;
                if !self.record.undo(|color| seat.plays(color)) {
                    return Err(Halt::Refused("you have no move to take back".into()));
                }
            }
            PlayCommand::Go => self.options.players.seat = Seat::One(!side),
            PlayCommand::Side(seat) => self.choose_players(Some(seat), None),
            PlayCommand::Resign => self.record.resign(side),
            PlayCommand::New => {
                self.put_away()?;
                self.begin_game();
            }
            PlayCommand::Flip => self.viewer = !self.viewer,
            PlayCommand::Board => {}
            PlayCommand::Level(level) => {
                self.choose_players(None, Some(level));
                return self.answer(self.terms());
            }
            PlayCommand::Time(time) => {
                self.options.time = time;
                return self.answer(self.terms());
            }
            PlayCommand::Hint => {
                let line = self.think(Settings::FULL_SKILL)?;
                return self.answer(view::hint(self.record.game(), &line));
            }
            PlayCommand::Moves(which) => {
                return self.answer(view::moves(&self.record, which, self.viewer)?);
            }
            PlayCommand::Piece(which) => {
                let card = view::piece(game, self.opponent.engine.evaluator(game), which)?;
                return self.answer(card);
            }
            PlayCommand::Rules => return self.answer(terminal::rules(&words::rules(game))),
            PlayCommand::Fen => return self.answer(game.fen()),
            PlayCommand::Pgn(form) => return self.answer(self.saver.pgn(&self.to_record(), form)),
            PlayCommand::Help => return self.answer(command::help(game.rules())),
            PlayCommand::Save(path, form) => return self.obey_save(path, form),
            PlayCommand::Load(path, number) => self.obey_load(path, number)?,
            PlayCommand::Quit => return Err(Halt::Left),
        }
        self.advance()
    }

    fn answer(&self, text: String) -> Result<(), Halt> {
        Ok(self.console.say(text)?)
    }

    /// Plays on until the player has a choice or the game is over, and shows how things stand.
    fn advance(&mut self) -> Result<(), Halt> {
        let mut news = Vec::from_iter(self.remark.take());
        while self.record.ending().is_none() {
            self.record.begin_turn(&mut self.rng);
            let is_players = self.options.players.seat.plays(self.record.game().side_to_move());
            let mv = if self.record.turn_is_lost() {
                Move::PASS
            } else if is_players {
                break;
            } else {
                self.think(self.options.players.level)?.moves[0]
            };
            news.push(view::announcement(&self.record, mv));
            self.record.play(mv);
        }
        news.extend(view::situation(&self.record));
        news.extend(
            self.opponent.prospect(self.record.game()).filter(|_| self.record.ending().is_none()),
        );
        news.extend(self.saver.save(&self.to_record()).err().map(|why| format!("Error: {why}")));
        // The news comes after the board, where a tall one cannot push it out of view.
        self.console.say(view::board(&self.record, self.viewer))?;
        Ok(news.iter().try_for_each(|line| self.console.say(line))?)
    }

    fn think(&mut self, level: u32) -> Result<PvLine, Halt> {
        self.console.say("Thinking...")?;
        self.opponent.engine.settings.skill = level;
        // No clock runs here, so a solved ending is played perfectly from its first move.
        self.opponent.engine.tables(self.record.game());
        let (move_time, roll) = (Some(self.options.time), self.record.roll());
        let limits = Limits { move_time, roll, ..Limits::default() };
        let report = self.console.wait_for(self.opponent.engine.start(self.record.game(), limits));
        report.and_then(|report| report.lines.into_iter().next()).ok_or(Halt::Left)
    }

    fn begin_game(&mut self) {
        let shuffles = self.options.may_shuffle && self.start.rules().shuffle.is_some();
        let game = if shuffles { self.start.shuffled(&mut self.rng) } else { self.start.clone() };
        self.record = PlayedGame::new(game);
        self.opponent.engine.new_game();
        self.saver.begin_game(None);
        self.choose_players(Some(self.options.players.seat), None);
    }

    fn terms(&self) -> String {
        view::terms(self.options.players, self.options.time)
    }
}
