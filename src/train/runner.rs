//! Plays numbered games on the worker pool, until time is up.

use std::ops::{ControlFlow, Range};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::deadline::Deadline;
use super::error::TrainError;
use super::record::TrainingGame;
use crate::arena::{JobSource, WorkerPool};
use crate::search::STACK_BYTES;

pub type SeededRng = Xoshiro256PlusPlus;

/// Takes each game as it ends. Its error ends the work.
pub type GameSink<'a> = &'a mut dyn FnMut(&TrainingGame) -> Result<(), TrainError>;

#[derive(Clone, Copy)]
pub struct GameRunner {
    pub threads: usize,
    /// With a job's number, decides its opening.
    pub seed: u64,
}

struct NumberedJobs<'a, F> {
    seed: u64,
    numbers: Range<u64>,
    first: u64,
    deadline: Deadline<'a>,
    finished: F,
}

pub(super) fn rng_for(seed: u64, job: u64) -> SeededRng {
    // The odd multiplier keeps the games of nearby seeds apart.
    SeededRng::seed_from_u64(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(job))
}

impl GameRunner {
    /// Does the jobs with these numbers, or as many as there is time for and one at least.
    /// Their games go to `finished` on this thread.
    pub(super) fn run<W: FnMut(SeededRng) -> Vec<TrainingGame>>(
        self,
        numbers: Range<u64>,
        deadline: Deadline<'_>,
        new_worker: impl Fn() -> W + Sync,
        finished: impl FnMut(&[TrainingGame]) -> Result<(), TrainError>,
    ) -> Result<(), TrainError> {
        let mut jobs =
            NumberedJobs { seed: self.seed, first: numbers.start, numbers, deadline, finished };
        WorkerPool { threads: self.threads, stack_bytes: STACK_BYTES }.run(&mut jobs, new_worker)
    }
}

impl<F: FnMut(&[TrainingGame]) -> Result<(), TrainError>> JobSource for NumberedJobs<'_, F> {
    type Job = SeededRng;
    type Output = Vec<TrainingGame>;
    type Error = TrainError;

    fn next_job(&mut self) -> Result<Option<SeededRng>, TrainError> {
        let is_wanted = |&number: &u64| number == self.first || !self.deadline.has_passed();
        let number = self.numbers.next().filter(is_wanted);
        Ok(number.map(|number| rng_for(self.seed, number)))
    }

    fn finish(&mut self, games: Vec<TrainingGame>) -> Result<ControlFlow<()>, TrainError> {
        (self.finished)(&games).map(ControlFlow::Continue)
    }
}
