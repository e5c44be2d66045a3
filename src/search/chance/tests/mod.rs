//! Holds the search for chance against plain expectiminimax and against a solved ending.

mod solved_ending;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::eval::{CERTAIN, EvalCache, Model};
use crate::game::tests::{play_randomly, position};
use crate::game::{Position, Roll};
use crate::search::tests::search;
use crate::search::{Limits, Report};

thread_local!(static CACHE: std::cell::RefCell<EvalCache> = Default::default());

/// No pruning, ordering or table. Counts the moves made in `nodes`.
fn before_roll(
    position: &mut Position<u64>,
    model: &Model<u64>,
    depth: u32,
    nodes: &mut u64,
) -> i32 {
    if let Some(outcome) = position.outcome() {
        return outcome
            .winner
            .map_or(0, |winner| CERTAIN * winner.sign() * position.side_to_move().sign());
    }
    if depth == 0 {
        CACHE.with_borrow_mut(|cache| cache.begin(model, position));
        return CACHE.with_borrow_mut(|cache| model.evaluate_before_roll(position, cache, 0));
    }
    after_each_roll(position, model, depth, nodes).iter().sum::<i32>() / 6
}

/// A move that several faces allow, as a pass is, is searched once.
fn after_each_roll(
    position: &mut Position<u64>,
    model: &Model<u64>,
    depth: u32,
    nodes: &mut u64,
) -> Vec<i32> {
    let mut values = std::collections::HashMap::new();
    for mv in position.legal_moves() {
        position.make(mv);
        *nodes += 1;
        values.insert(mv, -before_roll(position, model, depth - 1, nodes));
        position.unmake();
    }
    let best =
        |roll| position.legal_moves_for(Some(roll)).iter().map(|mv| values[mv]).max().unwrap();
    Roll::all().map(best).collect()
}

fn values(report: &Report) -> Vec<i32> {
    report
        .lines
        .iter()
        .map(|line| ((2.0 * line.win.unwrap() - 1.0) * f64::from(CERTAIN)).round() as i32)
        .collect()
}

/// Returns the moves made by the real search, over all its depths, and by the plain one.
fn compare(game: &str, depth: u32, positions: u32) -> (u64, u64) {
    let (start, mut rng) = (position::<u64>(game, None), SmallRng::seed_from_u64(5));
    let model = Model::new(start.tables().clone());
    let (mut pruned, mut plain) = (0, 0);
    for _ in 0..positions {
        let mut position = start.clone();
        for _ in 0..rng.random_range(0..160) {
            if play_randomly(&mut position, &mut rng) && position.outcome().is_some() {
                position.unmake();
            }
        }
        let report = search(&position, &model, &Limits { depth: Some(depth), ..Limits::default() });
        let expected = after_each_roll(&mut position, &model, report.depth, &mut plain);
        assert_eq!(values(&report), expected, "{game} {}", position.fen());
        pruned += report.nodes;
    }
    (pruned, plain)
}

#[test]
fn pruning_changes_no_value() {
    for game in [
        "oblong-3-dice",
        "parent=oblong-dice\npassing=0\n",
        "parent=oblong-dice\ndrawMoves=2\n",
        "parent=losalamos\nkingCapture=1\ndice=P,P,N,RQ,Q,K\nrepetitions=0\n",
    ] {
        compare(game, 3, 20);
    }
    let (pruned, plain) = compare("oblong-dice", 4, 20);
    assert!(pruned < plain, "{pruned} nodes against {plain}");
}

#[test]
#[ignore = "a measurement for docs/performance.md"]
fn measure_the_saving() {
    let (pruned, plain) = compare("oblong-dice", 5, 12);
    println!("depth 5: {pruned} nodes against {plain}");
}

#[test]
fn an_attacked_king_is_a_risk_and_not_a_check() {
    // Only a 2 lets the rook take, so Black keeps most of the game whatever it rolls.
    let position = position::<u64>("oblong-dice", Some("k3/3r/4/4/4/4/4/4/4/4/4/4/4/4/R3/1K2 b"));
    let model = Model::new(position.tables().clone());
    let report = search(&position, &model, &Limits { depth: Some(4), ..Limits::default() });
    let (stuck, fled) = (&report.lines[0], &report.lines[5]);
    assert!(stuck.moves[0].is_pass() && !fled.moves[0].is_pass());
    assert!((0.2..0.4).contains(&stuck.win.unwrap()) && stuck.win < fled.win, "{report:?}");
}
