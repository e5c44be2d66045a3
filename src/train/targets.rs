//! Which positions of a game are learned from, and the results that their evaluations should predict.

use super::record::TrainingGame;
use crate::eval::network::OUTPUT_CENTIPAWNS;
use crate::game::{Game, each_width};

/// The score that stands for a forced win.
pub const WON: i16 = 30_000;
/// This many centipawns multiply the odds of winning by e.
pub const SCALE: f32 = OUTPUT_CENTIPAWNS as f32;

pub fn expected_result(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

/// The inverse of [`expected_result`], short of a forced win.
pub fn centipawns(expected: f64) -> i16 {
    let expected = expected.clamp(1e-4, 1.0 - 1e-4);
    (f64::from(SCALE) * (expected / (1.0 - expected)).ln()).round() as i16
}

impl TrainingGame {
    /// Visits the quiet positions, for the evaluation is never asked about any other, with White's
    /// target. That is the lambda-return of TD(lambda): the mean of the scores that followed, and at
    /// last of the result, each counting `lambda` times the one before. It is far less noisy than the
    /// result alone.
    pub fn for_each_target(&self, lambda: f32, mut visit: impl FnMut(&Game, f32)) {
        let blend = |later: &mut f32, &(_, score): &(_, i16)| {
            *later = lambda * *later + (1.0 - lambda) * expected_result(score.into());
            Some(*later)
        };
        let targets: Vec<f32> = self.plies.iter().rev().scan(self.result(), blend).collect();
        let mut game = self.start.clone();
        for (&(mv, score), &target) in self.plies.iter().zip(targets.iter().rev()) {
            let is_quiet = each_width!(game.position(), position => {
                // The search fades the evaluation during a count, so its scores say little of it.
                let is_counted = position.rare_state().count.is_some();
                !(position.in_check() || position.is_bikjang() || position.is_noisy(mv) || is_counted)
            });
            // With dice any position is evaluated, and to choose by the move would be to choose by luck.
            if game.rules().dice.is_some() || is_quiet && score.unsigned_abs() < WON.unsigned_abs()
            {
                visit(&game, target);
            }
            game.play(mv);
        }
    }
}
