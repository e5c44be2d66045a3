//! The die, which the engine rolls for both sides unless the host does.

use std::collections::HashMap;
use std::io;

use super::output::{complain, say, tell};
use super::{Mode, XBoardSession};
use crate::board::Color;
use crate::game::Roll;

#[derive(Default)]
pub struct Dice {
    /// By move number and side, so that a take-back finds the same roll again.
    rolled: HashMap<(u64, Color), Roll>,
    /// The host's roll for the engine's next turn.
    pub given: Option<Roll>,
    /// The person has been told the roll for this position.
    pub is_shown: bool,
}

/// With `-autoComment`, XBoard keeps this as a comment on the last move.
pub fn record(roll: Roll) -> io::Result<()> {
    say(format_args!("tellothers roll {roll}"))
}

impl XBoardSession {
    pub(super) fn set_roll(&mut self, text: &str, line: &str) -> io::Result<()> {
        match Roll::parse(text, self.game.rules()) {
            Ok(roll) => self.interrupt(|session| session.dice.given = Some(roll)),
            Err(error) => complain(error, line),
        }
    }

    fn turn(&self) -> (u64, Color) {
        (self.game.move_number(), self.game.side_to_move())
    }

    fn roll(&mut self) -> Roll {
        *self.dice.rolled.entry(self.turn()).or_insert_with(|| Roll::random(&mut rand::rng()))
    }

    pub(super) fn own_roll(&mut self) -> Option<Roll> {
        self.game.rules().dice?;
        if let Some(given) = self.dice.given.take() {
            self.dice.rolled.insert(self.turn(), given);
        }
        Some(self.roll())
    }

    /// Another engine rolls for itself, and moves that are replayed or analysed are not bound.
    fn rolls_for_opponent(&self) -> bool {
        self.game.rules().dice.is_some()
            && self.mode == Mode::Playing(!self.game.side_to_move())
            && !self.host.has_two_engines
            && !self.host.accepted("roll")
    }

    /// The roll that binds the person who is to move, if one does.
    pub(super) fn opponents_roll(&mut self) -> Option<Roll> {
        self.rolls_for_opponent().then(|| self.roll())
    }

    pub(super) fn owes_a_roll(&self) -> bool {
        !self.dice.is_shown && self.rolls_for_opponent() && self.game.outcome().is_none()
    }

    pub(super) fn show_roll(&mut self) -> io::Result<()> {
        if !self.owes_a_roll() {
            return Ok(());
        }
        self.dice.is_shown = true;
        let (roll, (number, side)) = (self.roll(), self.turn());
        let mut text = format!("Your roll: {roll} ({}).", roll.piece_names(self.game.rules()));
        if self.passes_by_any_click() {
            text += " No move: click any of your pieces to pass.";
        } else if self.must_pass() {
            text += &format!(" No move: click {}'s clock to pass.", !side);
        }
        // This popup closes the one that was shown at the start.
        match self.advice().filter(|_| number == 1 && self.host.is_xboard()) {
            Some(advice) => tell(format_args!("{advice}\n\n{text}")),
            None => tell(text),
        }
    }

    fn must_pass(&mut self) -> bool {
        let roll = self.opponents_roll();
        roll.is_some() && self.game.legal_moves(roll).iter().all(|mv| mv.is_pass())
    }

    /// XBoard's clocks do not take a pass until a person who plays White has made a move.
    pub(super) fn passes_by_any_click(&mut self) -> bool {
        self.host.is_xboard()
            && !self.mouse.has_moved
            && self.mode == Mode::Playing(Color::Black)
            && self.must_pass()
    }
}
