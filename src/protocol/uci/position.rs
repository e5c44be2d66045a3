//! The `position` command.

use super::UciDialect;
use crate::game::{Game, Move, SetupWarning};
use crate::text::excerpt;

/// The game, with the words that set it up. A host sends the whole game again before every
/// search, and only the moves that differ are read.
pub struct Current {
    /// The rules that the host chose. In a mating problem, those of `game` lack a king.
    start: Game,
    game: Game,
    /// With its keyword. `None` for `startpos`.
    fen: Option<String>,
    moves: Vec<String>,
    /// The moves that UCCI's `banmoves` has forbidden in this position.
    banned: Vec<Move>,
}

impl Current {
    /// `game` must be at its start position.
    pub fn new(game: Game) -> Current {
        Current { start: game.clone(), game, fen: None, moves: Vec::new(), banned: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn banned(&self) -> &[Move] {
        &self.banned
    }

    /// Takes what follows `banmoves`. An error changes nothing.
    pub fn ban(&mut self, text: &str, dialect: UciDialect) -> Result<(), String> {
        let moves = text.split_whitespace().map(|text| dialect.read_move(&self.game, text, None));
        self.banned = moves.collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Takes what follows `position`, and returns the warnings. An error changes nothing.
    pub fn set(&mut self, text: &str, dialect: UciDialect) -> Result<Vec<SetupWarning>, String> {
        let mut words = text.split_whitespace();
        let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let moves: Vec<&str> = words.collect();
        let fen = match &setup[..] {
            ["startpos"] => None,
            // Some xiangqi interfaces call the first player red.
            ["fen", board, "r", rest @ ..] if dialect == UciDialect::Ucci => {
                Some(format!("fen {board} w {}", rest.join(" ")))
            }
            ["fen" | "sfen", ..] => Some(setup.join(" ")),
            _ => {
                let form = if dialect == UciDialect::Usi { "sfen SFEN" } else { "fen FEN" };
                return Err(format!(
                    "position takes 'startpos' or '{form}', then 'moves ...', not '{}'",
                    excerpt(text)
                ));
            }
        };

        let mut kept = 0;
        let (mut game, warnings) = if fen == self.fen {
            kept = self.moves.iter().zip(&moves).take_while(|(old, new)| old == *new).count();
            let mut game = self.game.clone();
            for _ in kept..self.moves.len() {
                game.undo();
            }
            (game, Vec::new())
        } else if let Some(fen) = &fen {
            match super::first_word(fen) {
                ("sfen", sfen) => self.start.with_sfen(sfen).map_err(|error| error.to_string())?,
                (_, fen) => self.start.with_fen(fen).map_err(|error| error.to_string())?,
            }
        } else {
            (self.start.restarted(), Vec::new())
        };
        for (index, text) in moves.iter().enumerate().skip(kept) {
            let mv = dialect.read_move(&game, text, None);
            game.play(mv.map_err(|error| format!("{error} (move {} of the list)", index + 1))?);
        }

        (self.game, self.fen) = (game, fen);
        self.banned.clear();
        self.moves.truncate(kept);
        self.moves.extend(moves[kept..].iter().map(|&text| text.to_owned()));
        Ok(warnings)
    }
}
