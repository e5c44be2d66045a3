//! Counts of results, and what they say of a difference in strength.

use std::f64::consts::{LN_10, TAU};

/// The normal quantile that leaves 2.5% on each side.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Normalised Elo for a lead of one standard deviation of a game's score.
pub(super) const NORMALIZED_SCALE: f64 = 800.0 / LN_10;
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Losses, draws and wins: the games by their half points.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameCounts(pub [u64; 3]);

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

/// Independent observations, which are either games or pairs.
#[derive(Clone, Copy)]
pub struct Sample {
    /// How many had each of [`SCORES`].
    pub(super) counts: [f64; 5],
    pub(super) games_each: f64,
}

pub struct Elo {
    pub estimate: f64,
    /// The 95% range, once the results differ.
    pub range: Option<(f64, f64)>,
}

impl GameCounts {
    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.0[2] as f64 + self.0[1] as f64 / 2.0
    }

    pub fn score(&self) -> f64 {
        self.points() / self.games().max(1) as f64
    }

    pub fn draw_rate(&self) -> f64 {
        self.0[1] as f64 / self.games().max(1) as f64
    }

    /// The likelihood of superiority, in which draws have no part.
    pub fn los(&self) -> f64 {
        let [losses, _, wins] = self.0.map(|count| count as f64);
        normal_cdf((wins - losses) / (wins + losses).max(1.0).sqrt())
    }

    pub fn sample(&self) -> Sample {
        let [losses, draws, wins] = self.0.map(|count| count as f64);
        Sample { counts: [losses, 0.0, draws, 0.0, wins], games_each: 1.0 }
    }
}

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn elo(&self) -> Option<Elo> {
        self.sample().elo()
    }

    pub fn sample(&self) -> Sample {
        Sample { counts: self.0.map(|count| count as f64), games_each: 2.0 }
    }
}

impl Sample {
    pub(super) fn size(&self) -> f64 {
        self.counts.iter().sum()
    }

    /// The sum over all observations of a function of the score.
    pub(super) fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = self.counts.into_iter().zip(SCORES).filter(|&(count, _)| count > 0.0);
        seen.map(|(count, score)| count * term(score)).sum()
    }

    pub(super) fn mean_and_deviation(&self) -> (f64, f64) {
        let mean = self.sum(|score| score) / self.size();
        (mean, (self.sum(|score| (score - mean).powi(2)) / self.size()).sqrt())
    }

    pub fn elo(&self) -> Option<Elo> {
        let (mean, deviation) = self.mean_and_deviation();
        let error = Z_95 * deviation / self.size().sqrt();
        let range = (deviation > 0.0).then(|| (elo_of(mean - error), elo_of(mean + error)));
        (self.size() > 0.0).then(|| Elo { estimate: elo_of(mean), range })
    }

    /// The likelihood of superiority, once the results differ.
    pub fn los(&self) -> Option<f64> {
        let (mean, deviation) = self.mean_and_deviation();
        (deviation > 0.0).then(|| normal_cdf((mean - 0.5) * self.size().sqrt() / deviation))
    }

    /// Normalised Elo and half its 95% range, once the results differ.
    pub fn normalized_elo(&self) -> Option<(f64, f64)> {
        let (mean, deviation) = self.mean_and_deviation();
        let scale = NORMALIZED_SCALE / self.games_each.sqrt();
        (deviation > 0.0)
            .then(|| (scale * (mean - 0.5) / deviation, scale * Z_95 / self.size().sqrt()))
    }
}

/// Wilson's 95% range for White's score, given White's results in pairs and in the other games.
/// The two games of a pair count for less than two as far as their results go together.
pub fn white_score_range(pairs: Pairs, singles: GameCounts) -> (f64, f64) {
    let samples = [pairs.sample(), singles.sample()];
    let total = |term: &dyn Fn(&Sample) -> f64| samples.iter().map(term).sum::<f64>();
    let games = total(&|sample| sample.games_each * sample.size());
    let mean = total(&|sample| sample.sum(|score| sample.games_each * score)) / games;
    let variance =
        total(&|sample| sample.sum(|score| (sample.games_each * (score - mean) / games).powi(2)));
    let size = if variance > 0.0 { mean * (1.0 - mean) / variance } else { total(&Sample::size) };
    let weight = Z_95 * Z_95 / size;
    let (centre, error) = (mean + weight / 2.0, weight * (mean * (1.0 - mean) + weight / 4.0));
    let end = |sign: f64| ((centre + sign * error.sqrt()) / (1.0 + weight)).clamp(0.0, 1.0);
    (end(-1.0), end(1.0))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// By its power series, as the standard library has no `erf`.
fn normal_cdf(z: f64) -> f64 {
    let z = z.clamp(-8.0, 8.0);
    let terms = (1..200).scan(z, |term, k| {
        *term *= z * z / f64::from(2 * k + 1);
        Some(*term)
    });
    (0.5 + (z + terms.sum::<f64>()) * (-z * z / 2.0).exp() / TAU.sqrt()).clamp(0.0, 1.0)
}
