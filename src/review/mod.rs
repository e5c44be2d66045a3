//! Judges a game's moves by the winning chances that they lose.

mod annotate;

pub use annotate::{ANNOTATOR, annotated};

use crate::engine::Engine;
use crate::game::{Game, Move, Roll};
use crate::search::{Limits, PvLine};

/// The plies of a better line that are shown.
const LINE_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Everything is from the mover's side.
pub struct ReviewedMove {
    pub played: PvLine,
    pub best: PvLine,
    /// How much the roll raised the expected result above the mean of all rolls.
    pub luck: Option<f64>,
}

impl Judgement {
    pub const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The least loss of expected result, from 0 to 1, that earns it.
    fn threshold(self) -> f64 {
        [0.05, 0.1, 0.2][self as usize]
    }
}

impl ReviewedMove {
    /// Each move is searched afresh, so the result does not depend on the order of the work.
    /// `None` in a game with dice where neither the record nor the move shows the roll.
    pub fn new(
        engine: &mut Engine,
        game: &Game,
        mv: Move,
        roll: Option<Roll>,
        limits: &Limits,
    ) -> Option<ReviewedMove> {
        let roll = match game.rules().dice {
            Some(_) => Some(roll.or_else(|| only_roll_for(game, mv))?),
            None => None,
        };
        engine.new_game();
        // With dice this has a line for each face.
        let report = engine.think(game, limits);
        let mean = report.lines.iter().map(PvLine::expected_result).sum::<f64>()
            / report.lines.len() as f64;
        let mut best = report.lines.iter().find(|line| line.roll == roll)?.clone();
        let luck = roll.map(|_| best.expected_result() - mean);
        let mut played = best.clone();
        if best.moves[0] != mv {
            let depth = Some(report.depth.max(1));
            let alone = Limits { search_moves: vec![mv], roll, depth, ..limits.clone() };
            played = engine.think(game, &alone).lines.into_iter().next()?;
        }
        if played.expected_result() > best.expected_result() {
            best = played.clone();
        }
        best.moves.truncate(LINE_PLIES);
        Some(ReviewedMove { played, best, luck })
    }

    /// The expected result that the choice gave up.
    pub fn loss(&self) -> f64 {
        self.best.expected_result() - self.played.expected_result()
    }

    pub fn judgement(&self) -> Option<Judgement> {
        Judgement::ALL.into_iter().rfind(|judgement| self.loss() >= judgement.threshold())
    }
}

fn only_roll_for(game: &Game, mv: Move) -> Option<Roll> {
    let mut rolls = Roll::all().filter(|&roll| game.legal_moves(Some(roll)).contains(&mv));
    rolls.next().filter(|_| rolls.next().is_none())
}
