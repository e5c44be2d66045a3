//! A quick match between two evaluators of one game, for gating and for measuring.

use std::ops::Range;
use std::time::Duration;

use super::deadline::Deadline;
use super::error::TrainError;
use super::record::TrainingGame;
use super::runner::{GameRunner, GameSink, SeededRng};
use super::self_play::{SAFE_RESIGN_THRESHOLD, SelfPlayConfig, SelfPlayWorker};
use crate::arena::OpeningStyle;
use crate::board::Color;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::search::Limits;
use crate::statistics::Pairs;

pub struct EvalMatch<'a> {
    pub initial: &'a Game,
    pub candidate: &'a Evaluator,
    pub baseline: &'a Evaluator,
    /// With one, a network pays for its slowness. Without, the games have a node limit and can
    /// join self-play's data.
    pub move_time: Option<Duration>,
    pub runner: GameRunner,
}

/// How the candidate has done.
#[derive(Clone, Copy, Default)]
pub struct MatchScore {
    pub pairs: Pairs,
}

impl EvalMatch<'_> {
    /// Plays the openings with these numbers with both colours, as far as time allows.
    pub fn run(
        &self,
        numbers: Range<u64>,
        deadline: Deadline<'_>,
        keep: GameSink<'_>,
    ) -> Result<MatchScore, TrainError> {
        let EvalMatch { initial, candidate, baseline, move_time, runner } = *self;
        let new_worker = || {
            let limits = match move_time {
                None => SelfPlayConfig::DEEPER.limits(),
                Some(_) => Limits { move_time, ..Limits::default() },
            };
            let mut worker =
                SelfPlayWorker::new(initial, OpeningStyle::Wild { odds_share: 0.0 }, limits);
            move |mut rng: SeededRng| {
                let start = worker.opening(&mut rng);
                let sides = [[candidate, baseline], [baseline, candidate]];
                // Both games have the same rolls, so that luck cancels out for longer.
                let play = |sides: [_; 2]| {
                    worker.play(&start, &sides, SAFE_RESIGN_THRESHOLD, &mut rng.clone())
                };
                sides.map(play).into()
            }
        };
        let mut pairs = Pairs::default();
        runner.run(numbers, deadline, new_worker, |games| {
            pairs.0[half_points(games)] += 1;
            games.iter().try_for_each(&mut *keep)
        })?;
        Ok(MatchScore { pairs })
    }
}

/// Those of the side that has White in the first game of a pair, and Black in the second.
pub(super) fn half_points(pair: &[TrainingGame]) -> usize {
    let of = |(game, color): (&TrainingGame, Color)| {
        game.winner.map_or(1, |winner| 2 * usize::from(winner == color))
    };
    pair.iter().zip(Color::BOTH).map(of).sum()
}

impl MatchScore {
    pub fn games(&self) -> u64 {
        2 * self.pairs.count()
    }

    pub fn is_won(&self) -> bool {
        self.pairs.elo().is_some_and(|elo| elo.estimate > 0.0)
    }
}
