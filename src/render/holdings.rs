//! What a side has off the board: pieces to drop, and checks still to give.

use crate::board::{Color, Piece};
use crate::game::Game;

#[derive(Clone, Default)]
pub struct Holdings {
    /// Each piece with its number, in a game with drops.
    pub hand: Option<Vec<(Piece, usize)>>,
    checks_left: Option<u8>,
}

impl Holdings {
    /// By colour, if the game has either.
    pub fn of(game: &Game) -> Option<[Holdings; 2]> {
        let (rules, setup) = (game.rules(), game.setup());
        let (held, checks) =
            (setup.hands.unwrap_or_default(), setup.checks_left.or(rules.checks.to_win));
        let of_side = |color: Color| {
            let runs = held.chunk_by(|a, b| a == b).filter(|run| run[0].color() == color);
            Holdings {
                hand: rules.drops.as_ref().map(|_| runs.map(|run| (run[0], run.len())).collect()),
                checks_left: checks.map(|checks| checks[color.index()]),
            }
        };
        (rules.drops.is_some() || checks.is_some()).then(|| Color::BOTH.map(of_side))
    }

    pub fn checks(&self) -> Option<String> {
        self.checks_left.map(|left| match left {
            0 => "has given all its checks".into(),
            1 => "needs 1 check".into(),
            _ => format!("needs {left} checks"),
        })
    }
}
