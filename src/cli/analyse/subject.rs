//! What is analysed.

use crate::eval::Evaluator;
use crate::game::Game;
use crate::search::{Limits, Report, Score};

pub struct Subject {
    pub game: Game,
    pub evaluator: Evaluator,
    pub limits: Limits,
    pub shows_terms: bool,
}

impl Subject {
    /// In a dice game with no roll given, the mean over the faces.
    pub fn overall_chance(&self, report: &Report) -> Option<f64> {
        let chances = report.lines.iter().filter_map(|line| line.win);
        let (sum, count) = (chances.clone().sum::<f64>(), chances.count());
        (self.limits.roll.is_none() && count > 0).then(|| sum / count as f64)
    }

    /// The length of the mate that was asked for, unless one was found.
    pub fn missed_mate(&self, report: &Report) -> Option<u32> {
        self.limits.mate.filter(|&most| {
            let is_within = |moves: i32| moves > 0 && moves.unsigned_abs() <= most;
            !report.lines.iter().any(|line| matches!(line.score, Score::Mate(n) if is_within(n)))
        })
    }
}
