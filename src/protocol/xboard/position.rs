//! The commands that change the game.

use std::io;
use std::time::{Duration, Instant};

use super::output::{alert, complain, say, tell};
use super::{Dice, Mode, Mouse, XBoardSession};
use crate::board::Color;
use crate::game::{Game, Move};
use crate::notation::xboard::setup::{self, XBoardSetup};
use crate::notation::xboard::{names, native};
use crate::text::excerpt;

/// What cutechess-cli sends before a position with Black to move, whatever the game.
const STRAY_MOVE: &str = "b2b3";
const REPEATED_START: Duration = Duration::from_secs(2);
const ADRIFT: &str = "the position was refused: edit it, or start a new game";

impl XBoardSession {
    pub(super) fn new_game(&mut self) -> io::Result<()> {
        // A real host means chess unless it names another game.
        let name = self.first_game.rules().xboard_name.as_deref();
        let game = if self.host.is_silent() || name == Some(names::ORTHODOX) {
            Ok(self.first_game.restarted())
        } else {
            Game::load(names::ORTHODOX)
        };
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Color::Black);
        }
        self.host.has_two_engines = false;
        self.time.new_game();
        match game {
            Ok(game) => self.begin(game),
            Err(error) => complain(error, "new"),
        }
    }

    fn begin(&mut self, game: Game) -> io::Result<()> {
        self.job = None;
        self.engine.new_game();
        (self.setup, self.dice, self.score) =
            (XBoardSetup::new(game.rules()), Dice::default(), None);
        (self.game, self.is_adrift, self.mouse) = (game, false, Mouse::default());
        self.on_new_position()
    }

    pub(super) fn set_variant(&mut self, asked: &str, line: &str) -> io::Result<()> {
        let mut game = match self.catalog.open(super::variants::resolve(&self.catalog, asked)) {
            Ok(game) => game,
            Err(error) => return complain(&error, line).and_then(|()| alert(error)),
        };
        if self.host.is_xboard() && game.rules().shuffle.is_some() {
            // Other hosts start from the written array unless they send one.
            game = self.deal(&game);
        }
        let is_native = game.rules().xboard_name.as_deref() == Some(asked);
        self.begin(game)?;
        if self.host.is_xboard() && self.setup.is_servers_game(self.game.rules(), asked) {
            return Ok(());
        }
        if is_native {
            let needs_flags = self.host.is_xboard() && !native::is_judged(self.game.rules());
            return self.advice().filter(|_| needs_flags).map_or(Ok(()), tell);
        }
        self.setup.lines(&self.game, self.host.trusts_engine).into_iter().try_for_each(say)?;
        let safe_name = names::unmistakable(asked);
        if safe_name != asked && self.host.is_xboard() {
            return alert(format_args!(
                "XBoard has rules of its own for '{asked}', which are not Caravan's.\n\
                 Start it with -variant {safe_name}"
            ));
        }
        let flaw = self.setup.flaw(self.game.rules()).filter(|_| self.host.is_xboard());
        // No flag helps with the duck.
        let advice = self.advice().filter(|_| !(flaw.is_some() && self.game.rules().has_duck));
        let notes: Vec<String> = flaw.map(String::from).into_iter().chain(advice).collect();
        if notes.is_empty() { Ok(()) } else { tell(notes.join("\n\n")) }
    }

    /// XBoard may start a game twice in one burst, and then keeps the first array that it is sent.
    fn deal(&mut self, game: &Game) -> Game {
        let is_repeat = |(when, dealt): &(Instant, Game)| {
            when.elapsed() < REPEATED_START && dealt.rules().name == game.rules().name
        };
        let earlier = self.last_deal.take().filter(is_repeat);
        let earlier = earlier.and_then(|(_, dealt)| game.with_fen(&dealt.fen()).ok());
        let dealt = earlier.map_or_else(|| game.shuffled(&mut rand::rng()), |(dealt, _)| dealt);
        self.last_deal = Some((Instant::now(), dealt.clone()));
        dealt
    }

    /// What the user must change for XBoard to play this game properly.
    pub(super) fn advice(&self) -> Option<String> {
        let (host, rules) = (&self.host, self.game.rules());
        if host.is_runner() || host.accepted("rank16") {
            return None;
        }
        if host.is_xboard() && self.game.restarted().side_to_move() == Color::Black {
            return Some("XBoard cannot start a game with Black to move: paste its FEN.".into());
        }
        if self.notation().spelling.first_rank < 0 {
            return Some(format!("{} needs XBoard started without -rankOffset.", rules.name));
        }
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        if self.setup.needs_rank_offset && host.rank_offset == 0 {
            theirs.push("-rankOffset 1");
            ours.push("--rank-offset 1");
        }
        if !self.setup.unfit_checks.is_empty() && !host.trusts_engine {
            theirs.extend(setup::ALL_CHECKS_OFF);
            ours.push("--referee");
        }
        (!theirs.is_empty()).then(|| {
            format!(
                "{} needs XBoard started with\n{}\nand Caravan with\n{}\n\n\
                 'caravan gui --variant {0}' does both.",
                rules.source,
                theirs.join(" "),
                ours.join(" ")
            )
        })
    }

    pub(super) fn set_board(&mut self, fen: &str) -> io::Result<()> {
        match self.notation().read_fen(&self.game, fen) {
            Ok((game, warnings)) => {
                // XBoard claims rights freely, so a popup for each would be noise.
                warnings.iter().for_each(|warning| log::warn!("{warning}"));
                (self.game, self.is_adrift, self.score) = (game, false, None);
                self.on_new_position()
            }
            Err(error) => {
                complain(&error, "setboard")?;
                alert(format_args!("Illegal position: {}", error.0))?;
                self.is_adrift = self.host.is_xboard();
                if self.is_adrift { self.resume() } else { Ok(()) }
            }
        }
    }

    /// False, after a popup, while the host's board and the engine's differ.
    pub(super) fn is_in_step(&self) -> io::Result<bool> {
        if self.is_adrift {
            alert(format_args!("Caravan cannot move, as {ADRIFT}."))?;
        }
        Ok(!self.is_adrift)
    }

    pub(super) fn take_bare_move(&mut self, text: &str) -> io::Result<()> {
        let is_stray = text == STRAY_MOVE
            && self.mode == Mode::Force
            && self.game.moves_made().is_empty()
            && self.notation().read(&self.game, text, None).is_err();
        if is_stray { Ok(()) } else { self.take_move(text) }
    }

    pub(super) fn take_move(&mut self, text: &str) -> io::Result<()> {
        let roll = self.opponents_roll();
        let read = self.notation().read(&self.game, text, roll);
        let mv = match if self.is_adrift { Err(ADRIFT.into()) } else { read } {
            Ok(mv) => mv,
            // XBoard does not take the move back if the line has one of many ordinary words in it.
            Err(why) if self.host.is_xboard() => {
                say(format_args!("Illegal move: {}", excerpt(text)))?;
                return tell(format_args!("{} is not legal: {why}.", excerpt(text)));
            }
            Err(why) => return say(format_args!("Illegal move ({why}): {}", excerpt(text))),
        };
        self.mouse.has_moved = true;
        self.play_opponents_move(mv)
    }

    pub(super) fn play_opponents_move(&mut self, mv: Move) -> io::Result<()> {
        self.opponents_roll().map_or(Ok(()), super::dice::record)?;
        self.last_deal = None;
        self.mouse.let_go();
        self.game.play(mv);
        if self.mode == Mode::Playing(self.game.side_to_move()) {
            self.take_turn_after(mv)
        } else {
            self.on_new_position()
        }
    }

    pub(super) fn take_back(&mut self, plies: usize, line: &str) -> io::Result<()> {
        if self.game.moves_made().len() < plies {
            return complain("no move to take back", line);
        }
        for _ in 0..plies {
            self.game.undo();
        }
        self.score = None;
        self.on_new_position()
    }

    fn on_new_position(&mut self) -> io::Result<()> {
        self.excluded.clear();
        self.mouse.let_go();
        self.dice.is_shown = false;
        self.editor = Default::default();
        self.time.rewind(self.game.moves_made().len());
        self.resume()
    }
}
