//! Moves as text: coordinates and SAN.

pub mod castling;
mod coordinates;
mod description;
mod error;
mod extended;
mod read;
mod refusal;
mod san;
mod way;

pub use description::figurine_letter;
pub use error::{MoveError, MoveFault};

use crate::game::{Game, Move, Roll, each_width};

impl Game {
    /// Reads coordinates or SAN.
    pub fn parse_move(&self, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        each_width!(self.position(), position => position.parse_move(text, roll))
    }

    pub fn coordinates(&self, mv: Move) -> String {
        each_width!(self.position(), position => position.coordinates(mv))
    }

    /// Leaves the game as it was.
    pub fn san(&mut self, mv: Move) -> String {
        each_width!(self.position_mut(), position => position.san(mv))
    }

    /// Spells each move of a line from here with `spell`, such as [`Game::san`].
    pub fn spell_line(
        &self,
        line: &[Move],
        mut spell: impl FnMut(&mut Game, Move) -> String,
    ) -> Vec<String> {
        let mut game = self.clone();
        let spell_and_play = |&mv: &Move| {
            let text = spell(&mut game, mv);
            game.play(mv);
            text
        };
        line.iter().map(spell_and_play).collect()
    }
}
