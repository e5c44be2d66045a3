//! How games end.

use super::position;
use crate::board::Color;
use crate::game::Ending;

#[test]
fn games_end_by_their_own_rules() {
    use Color::{Black, White};
    let oblong = |top: &str, side: &str| format!("{top}/4/4/4/4/4/4/4/4/4/4/4/K3 {side}");
    let citadel = "k********1/*8*/*1K6*/*8*/*8*/*8*/*8*/*8*/*8*/1********1 b";
    for (game, fen, expected) in [
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b".into(), Some((None, Ending::Stalemate))),
        (
            "chess",
            "R6k/8/6K1/8/8/8/8/8 b - - 100 90".into(),
            Some((Some(White), Ending::Checkmate)),
        ),
        ("chess", "7k/8/6K1/8/8/8/8/R7 b - - 100 90".into(), Some((None, Ending::MoveCount))),
        ("chess", "7k/8/6K1/8/8/8/8/R7 b - - 99 90".into(), None),
        ("chess", "7k/8/6K1/8/8/8/8/N7 b".into(), Some((None, Ending::DeadPosition))),
        ("chess", "7k/8/6K1/8/8/8/1b6/2B5 b".into(), Some((None, Ending::DeadPosition))),
        ("chess", "7k/8/6K1/8/8/8/b7/2B5 b".into(), None),
        ("chess", "7k/8/6K1/8/8/8/8/NN6 b".into(), None),
        ("capablanca", "9k/10/7K2/10/10/10/10/1A8 b".into(), None),
        ("jamal", citadel.into(), Some((Some(White), Ending::Stalemate))),
        ("jamal", citadel.replace(" b", " w"), None),
        ("oblong", oblong("k3/4/4/3R", "b"), Some((Some(White), Ending::Baring))),
        ("oblong", oblong("k3/1R2/4/4", "b"), None),
        ("oblong", oblong("k3/1R2/4/4", "w"), Some((Some(White), Ending::Baring))),
        ("oblong", oblong("k3/1R2/4/1R2", "b"), Some((Some(White), Ending::Baring))),
        ("oblong", oblong("k3/4/4/4", "w"), Some((None, Ending::Baring))),
        ("oblong", oblong("k2r/4/4/4", "w"), Some((Some(Black), Ending::Baring))),
        ("oblong", oblong("k2r/4/4/2N1", "w - - 139 90"), None),
        ("oblong", oblong("k2r/4/4/2N1", "w - - 140 90"), Some((None, Ending::MoveCount))),
        ("oblong-dice", oblong("k2r/4/4/4", "w"), None),
        ("oblong-dice", oblong("3R/4/4/4", "b"), Some((Some(White), Ending::KingCaptured))),
    ] {
        let outcome = position::<u128>(game, Some(&fen)).outcome();
        assert_eq!(
            outcome.map(|outcome| (outcome.winner, outcome.ending)),
            expected,
            "{game} {fen}"
        );
    }
}

#[test]
fn the_third_occurrence_draws_and_lost_rights_make_a_new_position() {
    let mut game = position::<u64>("chess", Some("r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1"));
    let shuffle = ["Ra2", "Ra7", "Ra1", "Ra8"].into_iter().cycle();
    let drawn_after = shuffle.take(20).position(|text| {
        game.make(game.parse_move(text, None).unwrap());
        game.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition)
    });
    assert_eq!(drawn_after, Some(9));
}
