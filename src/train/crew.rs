//! Plays numbered games on several threads, until time is up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::bounded;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::record::Record;
use crate::engine::Engine;
use crate::search::STACK_BYTES;

pub type SeededRng = Xoshiro256PlusPlus;

/// When work must end.
#[derive(Clone, Copy)]
pub struct Until<'a> {
    pub deadline: Instant,
    pub interrupted: &'a AtomicBool,
}

impl<'a> Until<'a> {
    pub fn after(length: Duration, interrupted: &'a AtomicBool) -> Self {
        const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
        Until { deadline: Instant::now() + length.min(LONGEST), interrupted }
    }

    /// At this deadline, or after a length of time if that comes first.
    pub fn within(self, length: Duration) -> Self {
        Until::after(length.min(self.left()), self.interrupted)
    }

    pub fn left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn has_come(&self) -> bool {
        self.is_interrupted() || self.left().is_zero()
    }
}

#[derive(Clone, Copy)]
pub struct Crew {
    pub threads: usize,
    /// With a job's number, decides its opening.
    pub seed: u64,
}

impl Crew {
    /// Does the jobs with these numbers, or as many as there is time for and one at least. A job has
    /// two engines to play with. Its games go to `finished` on this thread, whose error ends the work.
    pub(super) fn run(
        self,
        numbers: std::ops::Range<u64>,
        until: Until<'_>,
        job: &(dyn Fn(&mut [Engine; 2], &mut SeededRng) -> Vec<Record> + Sync),
        finished: &mut dyn FnMut(Vec<Record>) -> Result<(), String>,
    ) -> Result<(), String> {
        let (next, (sender, results)) = (AtomicU64::new(numbers.start), bounded(self.threads));
        let work = |sender: crossbeam_channel::Sender<_>| {
            let mut engines = [(); 2].map(|()| {
                let mut engine = Engine::default();
                (engine.settings.hash_mb, engine.settings.move_overhead) = (1, 0);
                engine
            });
            loop {
                let number = next.fetch_add(1, Relaxed);
                let is_wanted =
                    number < numbers.end && (number == numbers.start || !until.has_come());
                // The odd multiplier keeps the games of nearby seeds apart.
                let seed = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(number);
                if !is_wanted
                    || sender.send(job(&mut engines, &mut SeededRng::seed_from_u64(seed))).is_err()
                {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.threads) {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                if let Err(error) = builder.spawn_scoped(scope, || work(sender)) {
                    drop(results);
                    return Err(format!("cannot start {} threads: {error}", self.threads));
                }
            }
            results.into_iter().try_for_each(finished)
        })
    }
}
