//! A score as the chances of a win, a draw and a loss.

use super::report::{Score, WdlChances};
use crate::board::Bitboard;
use crate::eval::Model;
use crate::game::Position;

pub const CERTAIN_DRAW: WdlChances = [0, 1000, 0];

/// With chess's score scale, this many centipawns multiply the odds of a win against a loss by e.
const CENTIPAWNS: f64 = 80.0;
/// The odds of a draw against a win in a level position, with a full board and with an empty one.
const DRAW_ODDS: [f64; 2] = [1.0, 6.0];
/// The same where captures come back as drops, and with dice.
const RARE_DRAW_ODDS: f64 = 0.1;

/// By Davidson's model: the chances are as e^x, the odds of a draw, and e^-x.
pub fn of_score<B: Bitboard>(score: Score, model: &Model<B>, position: &Position<B>) -> WdlChances {
    let centipawns = match score {
        Score::Centipawns(value) => f64::from(value),
        Score::Mate(moves) => return if moves > 0 { [1000, 0, 0] } else { [0, 0, 1000] },
    };
    let unit = 2.0 * CENTIPAWNS * f64::from(model.score_scale()) / 100.0;
    let lead = (centipawns / unit).clamp(-20.0, 20.0);
    let draw = if position.rules().captures_to_hand() {
        RARE_DRAW_ODDS
    } else {
        let emptied = 1.0 - f64::from(model.middle_share_of(position));
        DRAW_ODDS[0] * (DRAW_ODDS[1] / DRAW_ODDS[0]).powf(emptied)
    };
    in_thousandths([lead.exp(), draw, (-lead).exp()])
}

/// With dice the search finds the expected result itself, from 0 to 1.
pub fn of_expected_result(expected: f64) -> WdlChances {
    let draw = 2.0 * RARE_DRAW_ODDS * expected * (1.0 - expected);
    in_thousandths([expected - draw / 2.0, draw, 1.0 - expected - draw / 2.0])
}

fn in_thousandths(odds: [f64; 3]) -> WdlChances {
    let share = |index: usize| (1000.0 * odds[index] / odds.iter().sum::<f64>()).round() as u16;
    let (win, loss) = (share(0), share(2).min(1000 - share(0)));
    [win, 1000 - win - loss, loss]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::position;

    #[test]
    fn the_chances_add_up_and_follow_the_score() {
        for game in ["chess", "crazyhouse", "antichess"] {
            let position = position::<u64>(game, None);
            let model = Model::tuned(position.tables().clone());
            let of = |value| of_score(Score::Centipawns(value), &model, &position);
            let rising: Vec<_> = (-30_000..=30_000).step_by(25).map(of).collect();
            assert!(rising.iter().all(|chances| chances.iter().sum::<u16>() == 1000));
            assert!(rising.is_sorted_by(|a, b| a[0] <= b[0] && a[2] >= b[2]), "{game}");
            assert_eq!((rising[0], of(30_000)), ([0, 0, 1000], [1000, 0, 0]));
            assert_eq!(of(0)[1] < 100, game == "crazyhouse");
        }
        assert_eq!([0.0, 1.0].map(of_expected_result), [[0, 0, 1000], [1000, 0, 0]]);
        assert_eq!(of_expected_result(0.5), [475, 50, 475]);
    }
}
