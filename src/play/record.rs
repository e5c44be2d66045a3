//! One game: its moves, its rolls and how it ended.

use rand::Rng;

use crate::board::Color;
use crate::engine::Game;
use crate::engine::pgn::{self, Annotation};
use crate::game::{Move, Roll};
use crate::xboard_view::saved_game;
use crate::xboard_view::setup::Setup;

pub struct Record {
    game: Game,
    /// One for each turn that has been reached. They outlast a take-back, which so cannot reroll.
    rolls: Vec<Roll>,
    resigned: Option<Color>,
}

impl Record {
    pub fn new(game: Game) -> Record {
        Record { game, rolls: Vec::new(), resigned: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn plies(&self) -> usize {
        self.game.moves_made().len()
    }

    pub fn has_begun(&self) -> bool {
        self.plies() > 0 || self.resigned.is_some()
    }

    /// Rolls the die for this turn, if there is a die and it has not been rolled yet.
    pub fn begin_turn(&mut self, rng: &mut impl Rng) {
        if self.game.variant().rules.dice.is_some() && self.rolls.len() == self.plies() {
            self.rolls.push(Roll::random(rng));
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        self.rolls.get(self.plies()).copied()
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() { Vec::new() } else { self.game.legal_moves(self.roll()) }
    }

    /// Whether the roll leaves nothing but a pass, where another roll would not have.
    pub fn turn_is_lost(&self) -> bool {
        let only_passes = |moves: Vec<Move>| moves.iter().all(|chosen| chosen.is_pass());
        only_passes(self.game.legal_moves(self.roll())) && !only_passes(self.game.legal_moves(None))
    }

    pub fn play(&mut self, chosen: Move) {
        self.game.play(chosen);
    }

    pub fn resign(&mut self, color: Color) {
        self.resigned = Some(color);
    }

    /// Goes back to before the last choice made by a side that passes `test`, if there was one.
    pub fn undo(&mut self, test: impl Fn(Color) -> bool) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let present = self.game.clone();
        while self.game.undo().is_some() {
            if test(self.game.side_to_move()) && !self.turn_is_lost() {
                return true;
            }
        }
        self.game = present;
        false
    }

    /// The result and the reason for it, once the game is over.
    pub fn ending(&self) -> Option<(&'static str, String)> {
        match self.resigned {
            Some(Color::White) => Some(("0-1", "White resigns".into())),
            Some(Color::Black) => Some(("1-0", "Black resigns".into())),
            None => self.game.outcome().map(|outcome| (outcome.result(), outcome.to_string())),
        }
    }

    pub fn pgn(&self, [white, black]: [String; 2]) -> String {
        let variant = self.game.variant();
        let mut tags = vec![("Event", "Casual game".into()), ("White", white), ("Black", black)];
        tags.extend(saved_game::men_tag(&Setup::new(variant), variant));
        let note = |&roll| Annotation { roll: Some(roll), ..Annotation::default() };
        let notes: Vec<Annotation> = self.rolls.iter().map(note).collect();
        let (result, reason) = self.ending().unwrap_or(("*", String::new()));
        pgn::write(&self.game, &tags, &notes, result, &reason)
    }
}
