//! Elo and the sequential probability ratio test, both from pairs of games.
//!
//! The two games of a pair share an opening, so their results are not independent; pairs are.

/// The normal quantile that leaves 2.5% on each side.
const Z_95: f64 = 1.959_963_984_540_054;

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

pub struct Elo {
    pub estimate: f64,
    /// The 95% range, once the pairs' results differ.
    pub range: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The sum over all pairs of a function of the pair's score, from 0 to 1.
    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.iter().zip(0_u8..).filter(|&(&count, _)| count > 0);
        seen.map(|(&count, half_points)| count as f64 * term(f64::from(half_points) / 4.0)).sum()
    }

    pub fn elo(&self) -> Option<Elo> {
        let count = Some(self.count()).filter(|&count| count > 0)? as f64;
        let mean = self.sum(|score| score) / count;
        let variance = self.sum(|score| (score - mean).powi(2)) / count;
        let error = Z_95 * (variance / count).sqrt();
        let range = (variance > 0.0).then(|| (elo_of(mean - error), elo_of(mean + error)));
        Some(Elo { estimate: elo_of(mean), range })
    }

    /// Up to a constant, the log-likelihood of these pairs under the distribution that fits them
    /// best among those whose mean score is `mean`.
    fn best_log_likelihood(&self, mean: f64) -> f64 {
        // That distribution divides each observed frequency by 1 + t (score - mean), where the
        // Lagrange multiplier t is the root of a falling function, or else an end of its domain.
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..50 {
            let t = (low + high) / 2.0;
            let excess = self.sum(|score| (score - mean) / (1.0 + t * (score - mean)));
            *(if excess > 0.0 { &mut low } else { &mut high }) = t;
        }
        -self.sum(|score| ((low + high) / 2.0 * (score - mean)).ln_1p())
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Sprt {
    pub fn log_likelihood_ratio(&self, pairs: &Pairs) -> f64 {
        pairs.best_log_likelihood(score_of(self.elo1))
            - pairs.best_log_likelihood(score_of(self.elo0))
    }

    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// `H0` or `H1`, once the test has ended.
    pub fn accepted(&self, pairs: &Pairs) -> Option<&'static str> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(pairs), self.bounds());
        (ratio >= upper).then_some("H1").or((ratio <= lower).then_some("H0"))
    }
}

#[cfg(test)]
mod tests {
    //! The expected figures come from SciPy: `norm.ppf` over the list of pair scores, and each
    //! likelihood maximised directly over the five probabilities with SLSQP.

    use super::*;

    fn sprt(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.1 }
    }

    #[track_caller]
    fn assert_close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }

    #[test]
    fn elo_and_its_range_match_reference_values() {
        for (pairs, expected) in [
            ([5, 20, 40, 25, 10], [26.10669, -8.45705, 61.19580]),
            ([141, 2593, 5870, 2841, 165], [4.42922, 2.03742, 6.82144]),
            ([30, 41, 22, 6, 1], [-174.99354, -217.39288, -136.93306]),
            ([0, 3, 10, 7, 0], [34.86007, -16.90621, 88.22887]),
        ] {
            let Elo { estimate, range } = Pairs(pairs).elo().unwrap();
            assert_close(estimate, expected[0]);
            assert_close(range.unwrap().0, expected[1]);
            assert_close(range.unwrap().1, expected[2]);
        }
    }

    #[test]
    fn too_few_results_give_no_false_certainty() {
        assert!(Pairs::default().elo().is_none());
        let sweep = Pairs([0, 0, 0, 0, 3]).elo().unwrap();
        assert_eq!((sweep.estimate, sweep.range), (f64::INFINITY, None));
        assert_eq!(Pairs([0, 0, 1, 0, 3]).elo().unwrap().range.unwrap().1, f64::INFINITY);
        assert_eq!(sprt(0.0, 5.0).accepted(&Pairs::default()), None);
        assert_eq!(sprt(0.0, 5.0).accepted(&Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn the_sprt_matches_reference_values() {
        assert_close(sprt(0.0, 5.0).bounds().0, -2.25129);
        assert_close(sprt(0.0, 5.0).bounds().1, 2.89037);
        for (pairs, test, ratio, accepted) in [
            ([5, 20, 40, 25, 10], sprt(0.0, 5.0), 0.37496, None),
            ([141, 2593, 5870, 2841, 165], sprt(0.0, 5.0), 6.47319, Some("H1")),
            ([200, 700, 1300, 650, 170], sprt(0.0, 10.0), -12.05452, Some("H0")),
            ([30, 41, 22, 6, 1], sprt(-10.0, 10.0), -5.51040, Some("H0")),
            ([0, 3, 10, 7, 0], sprt(0.0, 30.0), 0.80623, None),
            ([0, 0, 50, 0, 0], sprt(0.0, 20.0), -2.96103, Some("H0")),
            ([0, 0, 0, 0, 12], sprt(0.0, 100.0), 2.96354, Some("H1")),
        ] {
            assert_close(test.log_likelihood_ratio(&Pairs(pairs)), ratio);
            assert_eq!(test.accepted(&Pairs(pairs)), accepted, "{pairs:?}");
        }
    }
}
