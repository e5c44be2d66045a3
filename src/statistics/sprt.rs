//! The generalised sequential probability ratio test.

use super::sample::{GameCounts, NORMALIZED_SCALE, SCORES, Sample};

/// The scale on which a test's hypotheses are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SprtModel {
    #[default]
    Logistic,
    /// The lead in standard deviations, so that a test's length does not depend on the draw rate.
    Normalized,
    /// BayesElo, which is defined on single games only.
    Bayesian,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: SprtModel,
}

impl Sprt {
    /// The Bayesian model reads `games`, and the others `sample`.
    pub fn log_likelihood_ratio(&self, sample: Sample, games: GameCounts) -> f64 {
        let log_likelihood = |elo: f64| match self.model {
            SprtModel::Logistic => given_mean(sample, score_of(elo)),
            SprtModel::Normalized => {
                given_lead(sample, elo * sample.games_each.sqrt() / NORMALIZED_SCALE)
            }
            SprtModel::Bayesian => draw_elo(games).map_or(0.0, |draw_elo| {
                let (win, loss) = (score_of(elo - draw_elo), score_of(-elo - draw_elo));
                given_mean(games.sample(), (1.0 + win - loss) / 2.0)
            }),
        };
        log_likelihood(self.elo1) - log_likelihood(self.elo0)
    }

    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// `H0` or `H1`, if this log-likelihood ratio ends the test.
    pub fn accepted(&self, ratio: f64) -> Option<&'static str> {
        let (lower, upper) = self.bounds();
        (ratio >= upper).then_some("H1").or((ratio <= lower).then_some("H0"))
    }
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// BayesElo's measure of drawishness, which takes a win and a loss to estimate.
fn draw_elo(games: GameCounts) -> Option<f64> {
    let [losses, draws, wins] = games.0.map(|count| count as f64);
    let odds = (draws + wins) * (draws + losses) / (wins * losses);
    (wins * losses > 0.0).then(|| 200.0 * odds.log10())
}

/// Of the distributions in which `excess` has a mean of 0, the one that fits the sample best
/// divides each observed frequency by what this returns for its score.
fn best_fit(sample: Sample, excess: impl Fn(f64) -> f64) -> impl Fn(f64) -> f64 {
    // The Lagrange multiplier is the root of a falling function, or else an end of its domain.
    let extreme = |pick: fn(f64, f64) -> f64| SCORES.map(&excess).into_iter().fold(0.0, pick);
    let (mut low, mut high) = (-1.0 / extreme(f64::max), -1.0 / extreme(f64::min));
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        let slope = sample.sum(|score| excess(score) / (1.0 + middle * excess(score)));
        *(if slope > 0.0 { &mut low } else { &mut high }) = middle;
    }
    move |score| 1.0 + (low + high) / 2.0 * excess(score)
}

/// Up to a constant, the greatest log-likelihood of the sample if the mean score is `mean`.
fn given_mean(sample: Sample, mean: f64) -> f64 {
    let divisor = best_fit(sample, |score| score - mean);
    -sample.sum(|score| divisor(score).ln())
}

/// The same, if the mean score is `lead` standard deviations above a half.
fn given_lead(mut sample: Sample, lead: f64) -> f64 {
    /// As in Fishtest and fastchess, a result that has not occurred counts this much.
    const UNSEEN: f64 = 1e-3;
    if sample.size() == 0.0 {
        return 0.0;
    }
    let step = if sample.games_each > 1.0 { 1 } else { 2 };
    sample.counts.iter_mut().step_by(step).for_each(|count| *count = count.max(UNSEEN));
    // The constraint is not linear, so it is linearised at each fit in turn. The first is the
    // distribution of wins and losses alone that has this lead.
    let mut deviation = 0.5 / lead.hypot(1.0);
    let (mut mean, mut log_likelihood) = (0.5 + lead * deviation, f64::INFINITY);
    for _ in 0..200 {
        let divisor = best_fit(sample, move |score| {
            score - 0.5 - lead * (deviation + (score - mean).powi(2) / deviation) / 2.0
        });
        let last = std::mem::replace(&mut log_likelihood, -sample.sum(|score| divisor(score).ln()));
        if (log_likelihood - last).abs() < 1e-8 {
            break;
        }
        let counts = std::array::from_fn(|n| sample.counts[n] / divisor(SCORES[n]));
        (mean, deviation) = Sample { counts, ..sample }.mean_and_deviation();
    }
    log_likelihood
}
