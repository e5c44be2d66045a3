//! One game as it is saved and loaded.

use std::fmt;

use crate::board::Color;
use crate::game::{Game, Move, Roll};

#[derive(Clone)]
pub struct GameRecord {
    /// Names and values, without those that follow from the other fields, such as `Result` and `FEN`.
    pub tags: Vec<(String, String)>,
    /// Has no moves made.
    pub start: Game,
    /// Each is legal in its turn.
    pub moves: Vec<RecordedMove>,
    pub result: GameResult,
    /// Why the game ended; may be empty.
    pub closing_comment: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedMove {
    pub mv: Move,
    pub roll: Option<Roll>,
    /// May be empty.
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    Unfinished,
}

impl GameRecord {
    /// The moves made in a game so far, with no tags, rolls, comments or result.
    pub fn of(game: &Game) -> GameRecord {
        GameRecord {
            tags: Vec::new(),
            start: game.rewound(),
            moves: game.moves_made().into_iter().map(RecordedMove::bare).collect(),
            result: GameResult::Unfinished,
            closing_comment: String::new(),
        }
    }

    /// The game with all its moves made.
    pub fn game(&self) -> Game {
        let mut game = self.start.clone();
        self.moves.iter().for_each(|recorded| game.play(recorded.mv));
        game
    }

    /// Replaces the tag's value, or adds the tag after the others.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|tag| tag.0 == name) {
            Some(tag) => tag.1 = value.to_string(),
            None => self.tags.push((name.into(), value.to_string())),
        }
    }
}

impl RecordedMove {
    pub fn bare(mv: Move) -> RecordedMove {
        RecordedMove { mv, roll: None, comment: String::new() }
    }
}

impl GameResult {
    /// That of a finished game.
    pub fn won_by(winner: Option<Color>) -> GameResult {
        winner.map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            GameResult::Win(Color::White) => "1-0",
            GameResult::Win(Color::Black) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Unfinished => "*",
        })
    }
}
