//! Piece values from play: a logistic regression of the games' results on the material.

use super::Estimate;
use super::games::StudyGame;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::statistics::Z_95;

/// Before any game, a value is taken to be within this share of the evaluation's own, and so many
/// centipawns more, as one standard deviation.
const PRIOR_SHARE: f64 = 0.4;
const PRIOR_CENTIPAWNS: f64 = 50.0;
const NEWTON_STEPS: usize = 12;

#[derive(Clone, Copy)]
pub struct MeasuredValue {
    /// 1 is 100 centipawns.
    pub measured: Estimate,
    /// The evaluation's own.
    pub assumed: f64,
}

/// One position. All those of a game count as one observation together, since they share its result.
struct Observation {
    features: Vec<f64>,
    result: f64,
    weight: f64,
}

/// By kind; `None` for one whose number never differed between the sides.
pub fn measure(
    game: &Game,
    evaluator: &Evaluator,
    games: &[StudyGame],
) -> Vec<Option<MeasuredValue>> {
    let assumed: Vec<f64> = evaluator.piece_values().into_iter().map(f64::from).collect();
    let observations = |features: &dyn Fn(&[i8]) -> Vec<f64>| -> Vec<Observation> {
        let of_game = |game: &StudyGame| {
            let (result, weight) =
                (game.white_half_points() as f64 / 2.0, 1.0 / game.material.len() as f64);
            Vec::from_iter(game.material.iter().map(|lead| Observation {
                features: features(lead),
                result,
                weight,
            }))
        };
        games.iter().flat_map(of_game).collect()
    };
    // Results give only the values' ratios. Their unit is found first, from the evaluation's own.
    let total = |lead: &[i8]| {
        lead.iter().zip(&assumed).map(|(&count, value)| f64::from(count) * value).sum::<f64>()
    };
    let unit = fit(&observations(&|lead| vec![total(lead), 1.0]), &[(0.004, 0.004), (0.0, 1.0)])[0]
        .0
        .max(1e-4);
    let by_kind =
        |lead: &[i8]| lead.iter().map(|&count| unit * f64::from(count)).chain([1.0]).collect();
    let priors = assumed.iter().map(|&value| (value, PRIOR_SHARE * value.abs() + PRIOR_CENTIPAWNS));
    let fitted = fit(&observations(&by_kind), &Vec::from_iter(priors.chain([(0.0, 1.0)])));
    let value = |kind: crate::board::Kind| {
        let ((value, error), index) = (fitted[kind.index()], kind.index());
        let has_differed =
            games.iter().flat_map(|game| &game.material).any(|lead| lead[index] != 0);
        let [low, value, high] = [-1.0, 0.0, 1.0].map(|sign| (value + sign * Z_95 * error) / 100.0);
        let is_measured = has_differed && !game.rules().is_royal(kind);
        is_measured.then_some(MeasuredValue {
            measured: Estimate { value, low, high },
            assumed: assumed[index] / 100.0,
        })
    };
    game.rules().kinds().map(value).collect()
}

/// The most likely coefficients with their standard errors, by Newton's method. Each prior is a mean
/// and a standard deviation.
fn fit(observations: &[Observation], priors: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let size = priors.len();
    // From zero the steps do not overshoot.
    let (mut coefficients, mut covariance) = (vec![0.0; size], Vec::new());
    for _ in 0..NEWTON_STEPS {
        let (mut gradient, mut curvature) = (vec![0.0; size], vec![vec![0.0; size]; size]);
        for (index, (mean, deviation)) in priors.iter().enumerate() {
            curvature[index][index] = deviation.powi(-2);
            gradient[index] = (mean - coefficients[index]) * curvature[index][index];
        }
        for Observation { features, result, weight } in observations {
            let expected = 1.0 / (1.0 + (-dot(features, &coefficients)).exp());
            for (row, &feature) in
                features.iter().enumerate().filter(|(_, feature)| **feature != 0.0)
            {
                gradient[row] += weight * (result - expected) * feature;
                let factor = weight * expected * (1.0 - expected) * feature;
                curvature[row]
                    .iter_mut()
                    .zip(features)
                    .for_each(|(entry, other)| *entry += factor * other);
            }
        }
        covariance = inverse(curvature);
        coefficients
            .iter_mut()
            .zip(&covariance)
            .for_each(|(value, row)| *value += dot(row, &gradient));
    }
    (0..size).map(|index| (coefficients[index], covariance[index][index].sqrt())).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// By Gauss-Jordan elimination in place. The priors make the matrix positive definite, so no pivot is zero.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= divisor);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(index, _)| *index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, other)| *entry -= factor * other);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_results_overrule_a_wrong_prior() {
        let (mut rng, truth) = (rand::rngs::SmallRng::seed_from_u64(1), [0.5, 1.5]);
        let observation = |_| {
            let features =
                vec![f64::from(rng.random_range(-3..=3)), f64::from(rng.random_range(-1..=1))];
            let result = f64::from(rng.random_bool(1.0 / (1.0 + (-dot(&features, &truth)).exp())));
            Observation { features, result, weight: 1.0 }
        };
        let fitted = fit(&Vec::from_iter((0..5000).map(observation)), &[(1.0, 0.5), (1.0, 0.5)]);
        for ((value, error), truth) in fitted.into_iter().zip(truth) {
            assert!((value - truth).abs() < 3.0 * error && error < 0.06, "{value} {error}");
        }
    }
}
