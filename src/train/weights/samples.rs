//! A position as the counts that the weights are multiplied by.

use crate::eval::Evaluator;
use crate::train::record::TrainingGame;

/// See [`TrainingGame::for_each_target`].
const LAMBDA: f32 = 0.95;
/// Counts are stored in units of one over this.
const COUNT_UNITS: f32 = 64.0;

pub struct TermSample {
    /// Slots, with White's count less Black's.
    counts: Box<[(u16, i16)]>,
    /// The shares of the middle-game and the endgame weights.
    pub shares: [f32; 2],
    /// White's expected result.
    pub target: f32,
}

impl TermSample {
    pub fn counts(&self) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.counts.iter().map(|&(slot, count)| (slot.into(), f32::from(count) / COUNT_UNITS))
    }

    pub fn new(counts: &[f32], middle: f32, target: f32) -> TermSample {
        let stored =
            (0..).zip(counts).map(|(slot, count)| (slot, (count * COUNT_UNITS).round() as i16));
        TermSample {
            counts: stored.filter(|entry| entry.1 != 0).collect(),
            shares: [middle, 1.0 - middle],
            target,
        }
    }

    /// Of one in every `thinning` of a game's quiet positions.
    pub fn of(evaluator: &Evaluator, record: &TrainingGame, thinning: usize) -> Vec<TermSample> {
        let (mut samples, mut seen) = (Vec::new(), 0usize);
        record.for_each_target(LAMBDA, |game, target| {
            seen += 1;
            if let Some((counts, middle)) =
                seen.is_multiple_of(thinning).then(|| evaluator.features(game)).flatten()
            {
                samples.push(TermSample::new(&counts, middle, target));
            }
        });
        samples
    }

    /// The memory that it takes, with its place in the lists and the allocator's overhead.
    pub fn bytes(&self) -> usize {
        2 * size_of::<TermSample>() + size_of_val(&*self.counts) + 24
    }
}
