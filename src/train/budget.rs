//! How a run shares its time among generations, and within one.

use std::time::Duration;

/// The first generation has this share of the time. A weak player's games teach less, so it is short.
const FIRST_GENERATION: f64 = 1.0 / 16.0;
/// Each later one takes this share of the time so far, since a new network needs that much new data.
const GROWTH: f64 = 0.7;
const SHORTEST_GENERATION: Duration = Duration::from_secs(8);
/// The most of a generation that goes to learning and to its match. Self-play has the rest.
const LEARNING_SHARE: f64 = 0.2;
const MATCH_SHARE: f64 = 0.1;
/// The last network is the run's result. The others only play the next games.
const LAST_LEARNING_SHARE: f64 = 0.4;
/// Learning is expected to take at most this many times as long as in the generation before.
const LEARNING_GROWTH: u32 = 4;
/// Tuning has this many generations, or more if they would be longer than this.
const TUNING_GENERATIONS: (u32, Duration) = (5, Duration::from_secs(300));

/// The time for each step of one generation.
pub struct GenerationBudget {
    pub playing: Duration,
    pub learning: Duration,
    pub gating: Duration,
    pub is_last: bool,
}

impl GenerationBudget {
    /// `last_learning` is how long the generation before took to learn.
    pub fn for_network(whole: Duration, left: Duration, last_learning: Duration) -> Self {
        let length = generation_length(whole, whole.saturating_sub(left), left);
        let is_last = length >= left;
        let learning = length.mul_f64(if is_last { LAST_LEARNING_SHARE } else { LEARNING_SHARE });
        let gating = length.mul_f64(MATCH_SHARE);
        let playing = length - gating - last_learning.saturating_mul(LEARNING_GROWTH).min(learning);
        GenerationBudget { playing, learning, gating, is_last }
    }

    /// The weights' fit has a fixed number of steps, and no match follows.
    pub fn for_weights(whole: Duration) -> Self {
        let playing = (whole / TUNING_GENERATIONS.0).min(TUNING_GENERATIONS.1);
        GenerationBudget {
            playing,
            learning: Duration::MAX,
            gating: Duration::ZERO,
            is_last: false,
        }
    }
}

/// A generation that would leave too little for another takes all that is left.
fn generation_length(whole: Duration, spent: Duration, left: Duration) -> Duration {
    let length =
        whole.mul_f64(FIRST_GENERATION).max(spent.mul_f64(GROWTH)).max(SHORTEST_GENERATION);
    if left < 2 * length { left } else { length }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_grow_and_fill_the_time() {
        for (seconds, expected) in [(1, 1), (27, 3), (1800, 6), (1_000_000, 6)] {
            let (whole, mut lengths) = (Duration::from_secs(seconds), Vec::<Duration>::new());
            while lengths.iter().sum::<Duration>() < whole {
                let spent = lengths.iter().sum();
                lengths.push(generation_length(whole, spent, whole - spent));
            }
            assert!(lengths.is_sorted() && lengths.len() == expected, "{lengths:?}");
            assert_eq!(lengths.iter().sum::<Duration>(), whole);
        }
    }

    #[test]
    fn the_last_generation_learns_longest_and_still_ends_in_time() {
        let minutes = |count: u64| Duration::from_secs(60 * count);
        let [early, last] = [15, 7]
            .map(|left| GenerationBudget::for_network(minutes(20), minutes(left), minutes(1)));
        assert!(!early.is_last && early.learning < early.playing / 3);
        assert!(last.is_last && last.learning > last.playing / 2);
        assert_eq!(last.playing + last.learning + last.gating, minutes(7));
    }
}
