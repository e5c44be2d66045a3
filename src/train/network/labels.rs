//! What a network is taught to predict: the games' scores, or its own view of what followed.

use super::model::{FloatNetwork, Trace};
use super::samples::NetworkSample;
use crate::board::Color;
use crate::eval::Evaluator;
use crate::search::is_slow;
use crate::train::targets::expected_result;

/// See [`crate::train::record::TrainingGame::for_each_target`]. A network has many weights, so its
/// targets must be less noisy than the terms'.
const LAMBDA: f32 = 0.75;
/// Each later roll only adds noise.
const LAMBDA_WITH_DICE: f32 = 0.6;
/// For bootstrapping, which steps from one quiet position to the next.
const BOOTSTRAP_LAMBDA: f32 = 0.8;
/// The share of a target that is bootstrapped. The rest holds it to what the searches saw.
const BOOTSTRAP_SHARE: f32 = 0.97;
/// With fewer games the share is less: a network learns their luck, and then teaches it to itself.
const BOOTSTRAP_GAMES: f32 = 20_000.0;
/// Nearly the result, since the stored scores are what bootstrapping departs from.
const VALIDATION_LAMBDA: f32 = 0.98;

#[derive(Clone, Copy)]
pub struct Labels {
    /// For the scores in the games.
    pub lambda: f32,
    /// From 0 for none to 1 for all of [`BOOTSTRAP_SHARE`].
    bootstrapping: f32,
}

impl Labels {
    /// A slow game's scores stand still for longer than λ reaches, so its network is refined by
    /// bootstrapping. In other games that adds more noise than it teaches.
    pub fn for_fitting(origin: &Evaluator, games: usize) -> Labels {
        if origin.rules().dice.is_some() {
            Labels { lambda: LAMBDA_WITH_DICE, bootstrapping: 0.0 }
        } else if origin.has_network() && is_slow(origin) {
            Labels { lambda: LAMBDA, bootstrapping: (games as f32 / BOOTSTRAP_GAMES).min(1.0) }
        } else {
            Labels { lambda: LAMBDA, bootstrapping: 0.0 }
        }
    }

    /// Validation does not bootstrap, so it looks the further ahead the more the fit does.
    pub fn validation_lambda(self) -> f32 {
        self.lambda + self.bootstrapping * (VALIDATION_LAMBDA - self.lambda)
    }

    /// Draws one game's targets towards the lambda-return of the model's own evaluations. Stored
    /// scores carry a result back a few plies in each generation; this does so in each batch.
    pub fn bootstrap(self, game: &mut [NetworkSample], model: &FloatNetwork) {
        let Some(last) = game.last().filter(|_| self.bootstrapping > 0.0) else { return };
        // From White's view to a side's, or back.
        let turn = |side, value: f32| if side == Color::White { value } else { 1.0 - value };
        let (mut later, mut trace) = (turn(last.side, last.target), Trace::default());
        for sample in game.iter_mut().rev() {
            let change = turn(sample.side, later) - sample.target;
            sample.target += self.bootstrapping * BOOTSTRAP_SHARE * change;
            let own = turn(sample.side, expected_result(model.score(sample, &mut trace)));
            later = BOOTSTRAP_LAMBDA * later + (1.0 - BOOTSTRAP_LAMBDA) * own;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    /// The targets of three positions, scored as level, in which the terms favour White.
    fn bootstrapped(name: &str, refines: bool, games: usize) -> [f32; 3] {
        let game = Game::load(name).unwrap();
        let model = FloatNetwork::of(&Evaluator::built_in(&game, true)).unwrap();
        let sample = |side: Color| NetworkSample {
            pieces: [].into(),
            counters: [].into(),
            side,
            terms: 5000.0 * side.sign() as f32,
            middle: 1.0,
            target: 0.5,
        };
        let mut samples = [Color::White, Color::Black, Color::White].map(sample);
        Labels::for_fitting(&Evaluator::built_in(&game, refines), games)
            .bootstrap(&mut samples, &model);
        samples.map(|sample| sample.target)
    }

    #[test]
    fn a_target_follows_the_later_evaluations_and_not_its_own() {
        let [first, second, last] = bootstrapped("oblong", true, 1_000_000);
        let gain = |steps| BOOTSTRAP_SHARE * 0.5 * (1.0 - BOOTSTRAP_LAMBDA.powi(steps));
        assert!((first - (0.5 + gain(2))).abs() < 1e-5, "{first}");
        assert!((second - (0.5 - gain(1))).abs() < 1e-5, "{second}");
        assert_eq!(last, 0.5);
    }

    #[test]
    fn few_games_are_bootstrapped_less() {
        let [all, tenth] =
            [20_000, 2_000].map(|games| bootstrapped("oblong", true, games)[0] - 0.5);
        assert!(all > 0.1 && (10.0 * tenth - all).abs() < 1e-4, "{all} {tenth}");
    }

    #[test]
    fn only_a_slow_games_trained_network_is_bootstrapped() {
        for (name, refines) in [("jamal", true), ("oblong", false), ("oblong-dice", true)] {
            assert_eq!(bootstrapped(name, refines, 1_000_000), [0.5; 3], "{name}");
        }
    }
}
