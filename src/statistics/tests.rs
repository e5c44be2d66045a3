//! The expected figures come from SciPy: `norm.ppf` over the list of pair scores, and each
//! likelihood maximised directly over the five probabilities with SLSQP.

use super::*;

fn sprt(elo0: f64, elo1: f64) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.1, model: SprtModel::Logistic }
}

fn ratio_of(test: Sprt, pairs: [u64; 5]) -> f64 {
    test.log_likelihood_ratio(Pairs(pairs).sample(), GameCounts::default())
}

fn accepted(test: Sprt, pairs: [u64; 5]) -> Option<&'static str> {
    test.accepted(ratio_of(test, pairs))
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
    assert_eq!(accepted(sprt(0.0, 5.0), [0; 5]), None);
    assert_eq!(accepted(sprt(0.0, 5.0), [0, 0, 0, 0, 3]), None);
}

#[test]
fn the_sprt_matches_reference_values() {
    assert_close(sprt(0.0, 5.0).bounds().0, -2.25129);
    assert_close(sprt(0.0, 5.0).bounds().1, 2.89037);
    for (pairs, test, ratio, verdict) in [
        ([5, 20, 40, 25, 10], sprt(0.0, 5.0), 0.37496, None),
        ([141, 2593, 5870, 2841, 165], sprt(0.0, 5.0), 6.47319, Some("H1")),
        ([200, 700, 1300, 650, 170], sprt(0.0, 10.0), -12.05452, Some("H0")),
        ([30, 41, 22, 6, 1], sprt(-10.0, 10.0), -5.51040, Some("H0")),
        ([0, 3, 10, 7, 0], sprt(0.0, 30.0), 0.80623, None),
        ([0, 0, 50, 0, 0], sprt(0.0, 20.0), -2.96103, Some("H0")),
        ([0, 0, 0, 0, 12], sprt(0.0, 100.0), 2.96354, Some("H1")),
    ] {
        assert_close(ratio_of(test, pairs), ratio);
        assert_eq!(accepted(test, pairs), verdict, "{pairs:?}");
    }
}

#[test]
fn the_normalized_model_matches_reference_values() {
    for (pairs, elo0, elo1, ratio) in [
        ([5, 20, 40, 25, 10], 0.0, 5.0, 0.27831),
        ([141, 2593, 5870, 2841, 165], 0.0, 2.0, 2.79731),
        ([30, 41, 22, 6, 1], -10.0, 10.0, -5.43131),
        ([0, 3, 10, 7, 0], 0.0, 30.0, 0.54391),
        ([0, 0, 0, 0, 12], 0.0, 100.0, 3.83893),
        ([5, 20, 40, 25, 10], 0.0, 400.0, -76.41806),
        ([0; 5], 0.0, 5.0, 0.0),
    ] {
        assert_close(
            ratio_of(Sprt { model: SprtModel::Normalized, ..sprt(elo0, elo1) }, pairs),
            ratio,
        );
    }
}

#[test]
fn level_pairs_alone_give_the_normalized_ratio_in_closed_form() {
    // A lead of t deviations takes a share t² / (1 + t²) of other results at the least. The small
    // counts of the unseen results make up the difference.
    let lead = 20.0 * 2_f64.sqrt() * 10_f64.ln() / 800.0;
    let ratio =
        ratio_of(Sprt { model: SprtModel::Normalized, ..sprt(0.0, 20.0) }, [0, 0, 50, 0, 0]);
    assert!((ratio + 50.0 * (lead * lead).ln_1p()).abs() < 0.01, "{ratio}");
}

#[test]
fn each_model_matches_reference_values_for_single_games() {
    for (model, games, elo0, elo1, ratio) in [
        (SprtModel::Logistic, [300, 500, 360], 0.0, 5.0, 1.30706),
        (SprtModel::Normalized, [300, 500, 360], 0.0, 5.0, 1.0247),
        (SprtModel::Bayesian, [300, 500, 360], 0.0, 5.0, 1.09467),
        (SprtModel::Bayesian, [2100, 6000, 1900], -1.0, 3.0, -4.01973),
        (SprtModel::Bayesian, [10, 0, 30], 0.0, 50.0, 2.46544),
        (SprtModel::Bayesian, [0, 5, 30], 0.0, 50.0, 0.0),
    ] {
        let (test, games) = (Sprt { model, ..sprt(elo0, elo1) }, GameCounts(games));
        assert_close(test.log_likelihood_ratio(games.sample(), games), ratio);
    }
}

#[test]
fn los_normalized_elo_and_whites_range_match_reference_values() {
    let sample = Pairs([5, 20, 40, 25, 10]).sample();
    assert_close(sample.los().unwrap(), 0.93054);
    assert_close(sample.normalized_elo().unwrap().0, 36.35462);
    assert_close(sample.normalized_elo().unwrap().1, 48.15123);
    assert_close(GameCounts([300, 500, 360]).los(), 0.99024);
    // Pairs whose two games always end alike say no more than one game each.
    for (pairs, singles, low, high) in [
        ([0; 5], [3, 0, 7], 0.39678, 0.89221),
        ([3, 0, 0, 0, 7], [0; 3], 0.39678, 0.89221),
        ([0; 5], [0, 0, 10], 0.72247, 1.0),
    ] {
        let range = white_score_range(Pairs(pairs), GameCounts(singles));
        assert_close(range.0, low);
        assert_close(range.1, high);
    }
}
