//! Which positions of a game are learned from, and the results that their evaluations should predict.

use super::record::Record;
use crate::engine::Game;
use crate::eval::network::OUTPUT_CENTIPAWNS;

/// The score that stands for a forced win.
pub const WON: i16 = 30_000;
/// This many centipawns multiply the odds of winning by e.
pub const SCALE: f32 = OUTPUT_CENTIPAWNS as f32;

pub fn expected_result(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

impl Record {
    /// Visits the quiet positions, for the evaluation is never asked about any other, with White's
    /// target. That is the mean of the scores that followed, and at last of the result, each counting
    /// `foresight` times the one before: far less noisy than the result alone.
    pub fn for_each_target(&self, foresight: f32, mut visit: impl FnMut(&Game, f32)) {
        let blend = |later: &mut f32, &(_, score): &(_, i16)| {
            *later = foresight * *later + (1.0 - foresight) * expected_result(score.into());
            Some(*later)
        };
        let targets: Vec<f32> = self.plies.iter().rev().scan(self.result(), blend).collect();
        let mut game = self.start.clone();
        for (&(chosen, score), &target) in self.plies.iter().zip(targets.iter().rev()) {
            let is_quiet =
                !game.in_check() && game.victim(chosen).is_none() && chosen.promotion().is_none();
            if is_quiet && score.unsigned_abs() < WON.unsigned_abs() {
                visit(&game, target);
            }
            game.play(chosen);
        }
    }
}
