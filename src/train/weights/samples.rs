//! A position as the counts that the weights are multiplied by.

use crate::train::record::Record;

/// See [`Record::for_each_target`].
const FORESIGHT: f32 = 0.95;
/// Counts are stored in units of one over this.
const COUNT_UNITS: f32 = 64.0;

pub struct Sample {
    /// Slots, with White's count less Black's.
    counts: Box<[(u16, i16)]>,
    /// The shares of the middle-game and the endgame weights.
    pub shares: [f32; 2],
    /// White's expected result.
    pub target: f32,
}

impl Sample {
    pub fn counts(&self) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.counts.iter().map(|&(slot, count)| (slot.into(), f32::from(count) / COUNT_UNITS))
    }

    pub fn new(counts: &[f32], middle: f32, target: f32) -> Sample {
        let stored =
            (0..).zip(counts).map(|(slot, count)| (slot, (count * COUNT_UNITS).round() as i16));
        Sample {
            counts: stored.filter(|entry| entry.1 != 0).collect(),
            shares: [middle, 1.0 - middle],
            target,
        }
    }

    /// Of one in every `thinning` of a game's quiet positions.
    pub fn of(record: &Record, thinning: usize) -> Vec<Sample> {
        let (mut samples, mut seen) = (Vec::new(), 0usize);
        record.for_each_target(FORESIGHT, |game, target| {
            seen += 1;
            if let Some((counts, middle)) =
                seen.is_multiple_of(thinning).then(|| game.features()).flatten()
            {
                samples.push(Sample::new(&counts, middle, target));
            }
        });
        samples
    }

    /// The memory that it takes, with its place in the lists and the allocator's overhead.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Sample>() + size_of_val(&*self.counts) + 24
    }
}
