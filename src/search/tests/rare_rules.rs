//! The search in the regional games, with the duck, and with pieces that do more than move.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::families::{nodes, search_along_a_random_game};
use super::{depth, search};
use crate::board::{Color, KindSet};
use crate::eval::Model;
use crate::game::tests::random_families::{FAMILIES, Mixer};
use crate::game::tests::random_rare_families::RARE_FAMILIES;
use crate::game::tests::{play_randomly, position, random_definition};
use crate::game::{Ending, Outcome, Position, Stage, Tables};
use crate::rules::{Definition, Findings, Rules};
use crate::search::{Limits, Score, irregular, value};

const LION: &str = "engine-tests/games/lion.txt";
const BORROWERS: &str = "engine-tests/games/borrowers.txt";
const MORPHS: &str = "engine-tests/games/morphs.txt";
const ROYALS: &str = "engine-tests/games/royals.txt";
const CASTLE: &str = "engine-tests/games/castle.ini";

/// The best move in coordinates, and its score.
fn choice(game: &str, fen: &str, limits: &Limits) -> (String, Score) {
    let position = position::<u128>(game, Some(fen));
    let report = search(&position, &Model::new(position.tables().clone()), limits);
    (position.coordinates(report.lines[0].moves[0]), report.lines[0].score)
}

#[test]
fn each_family_has_its_tactic_found() {
    for (game, fen, best) in [
        // The duck shuts out the guard.
        ("duck", "k2r4/8/8/3r4/8/8/8/K2Q3* w - - 0 1", "d1d5,d5d"),
        // A pawn does not turn to stone.
        ("petrified", "k7/8/8/3r4/4P3/8/8/K2Q4 w - - 0 1", "e4d5"),
        ("seirawan", "4k3/8/8/8/8/r7/8/1N2K3[E] w B - 0 1", "b1a3e"),
        ("bughouse", "6rk/6pp/8/8/8/8/8/1K6[N] w - - 0 1", "N@f7"),
        ("sittuyin", "7k/p7/3p4/3P3r/8/8/P7/KR6[] w - - 0 1", "d5"),
        (LION, "k7/8/4q3/3r4/3L4/8/8/K7 w", "d4e6xd5"),
        // The borrower leaps as its neighbour does.
        (BORROWERS, "k7/8/8/8/8/3q4/8/KNX5 w", "c1d3"),
        (MORPHS, "8/8/4N3/7k/8/8/r7/6K1 w", "e6"),
        // With a spare royal, a check need not be answered.
        (ROYALS, "k7/8/8/8/8/8/q6R/3rK2M w", "h2a2"),
        (CASTLE, "r3k3/p7/8/8/8/8/P7/R3K3 w Qq", "e1c1"),
    ] {
        let (found, _) = choice(game, fen, &nodes(2000));
        assert!(found.starts_with(best), "{game}: {found}");
    }
}

#[test]
fn an_exchange_counts_all_that_a_capture_does() {
    for (game, fen, text, balance) in [
        (LION, "k7/8/4q3/3r4/3L4/8/8/K7 w", "d4e6xd5", "QR"),
        (LION, "k7/8/2p5/3n4/3L4/8/8/K7 w", "d4d4xd5", "N"),
        (LION, "k7/8/2p5/3n4/3L4/8/8/K7 w", "d4d5", "Nl"),
        // A guard is no help against a lion that stays where it is.
        (LION, "k7/8/3l4/3p4/2P5/8/8/K2R4 w", "d1d5", "Pr"),
        (MORPHS, "8/8/4N3/7k/8/8/8/6K1 w", "e6d8", "Qn"),
        (MORPHS, "k7/8/2p5/3p4/3G4/8/8/K7 w", "d4d5", "P"),
        ("petrified", "k7/8/8/3r4/8/8/8/K2Q4 w - - 0 1", "d1d5", "Rq"),
        ("petrified", "k2q4/8/8/3r4/4P3/8/8/K7 w - - 0 1", "e4d5", "R"),
        ("duck", "k2r4/8/8/3r4/8/8/8/K2Q3* w - - 0 1", "d1d5,d5d6", "R"),
        // A cannon hops a soldier, and no other cannon.
        ("janggi", "c8/4k4/9/p8/9/n7R/9/9/3K5/9 w - - 0 1", "i5a5", "Nr"),
        ("janggi", "c8/4k4/9/c8/9/n7R/9/9/3K5/9 w - - 0 1", "i5a5", "N"),
    ] {
        let position = position::<u128>(game, Some(fen));
        let model = Model::new(position.tables().clone());
        let worth = |letter: char| {
            model.value(position.rules().kind_of(letter).unwrap()) * Color::of_letter(letter).sign()
        };
        let mv = position.parse_move(text, None).unwrap();
        let found = irregular::gain(&position, &model, mv) - irregular::loss(&position, &model, mv);
        assert_eq!(found, balance.chars().map(worth).sum::<i32>(), "{game} {text}");
    }
}

fn can_take_the_king(position: &Position<u64>) -> bool {
    let (king, mut captures) = (position.rules().kind_of('K'), Vec::new());
    position.list(Stage::Noisy, KindSet::ALL, &mut captures);
    captures.into_iter().any(|capture| position.victim(capture).map(|piece| piece.kind()) == king)
}

#[test]
fn the_duck_saves_a_king_whenever_it_can() {
    let (start, mut rng) = (position::<u64>("duck", None), SmallRng::seed_from_u64(5));
    let (model, mut threats) = (Model::new(start.tables().clone()), 0);
    let best = |position: &Position<u64>| search(position, &model, &depth(2)).lines.remove(0);
    while threats < 12 {
        let mut position = start.clone();
        while position.outcome().is_none() && play_randomly(&mut position, &mut rng) {}
        position.unmake();
        if !can_take_the_king(&position) {
            continue;
        }
        assert_eq!(best(&position).score, Score::Mate(1), "{}", position.fen());
        position.unmake();
        let saves = |mv| {
            let after = position.after(mv);
            after.goal().is_some() || !can_take_the_king(&after)
        };
        let can_be_saved = position.legal_moves().into_iter().any(saves);
        assert_eq!(saves(best(&position).moves[0]), can_be_saved, "{}", position.fen());
        threats += 1;
    }
}

#[test]
fn the_placements_of_the_duck_cost_little() {
    let start = position::<u64>("duck", None);
    let report = search(&start, &Model::new(start.tables().clone()), &nodes(10_000));

    assert!(report.depth >= 6, "{}", report.depth);
}

#[test]
fn bikjang_is_accepted_by_the_side_that_gains() {
    let facing = |side| format!("9/4k4/9/9/9/9/9/R8/4K4/8R {side} - - 0 1");
    for limits in [depth(1), depth(4)] {
        assert_eq!(choice("janggitraditional", &facing('b'), &limits).1, Score::Centipawns(0));
        assert_ne!(choice("janggitraditional", &facing('w'), &limits).1, Score::Centipawns(0));
        assert_eq!(choice("janggi", &facing('w'), &limits).1, Score::Mate(1));
    }
}

#[test]
fn shatar_is_won_only_by_a_mate_that_counts() {
    let score = |fen| choice("shatar", fen, &depth(3)).1;
    assert_eq!(score("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"), Score::Mate(1));
    let smothered = "6rk/6pp/8/6N1/8/8/P7/6K1 w - - 0 1";
    assert_ne!(choice("shatar", smothered, &depth(3)).0, "g5f7");
}

#[test]
fn a_lead_that_cannot_mate_within_the_count_is_a_draw() {
    let score = |plies| {
        let fen = format!("8/8/8/3k4/8/8/8/R3K3 w - 32 {plies} 60");
        let Score::Centipawns(score) = choice("makruk", &fen, &depth(3)).1 else { panic!("{fen}") };
        score
    };
    let scores = [6, 16, 26].map(score);
    assert!(scores[0] > 300 && scores[0] > scores[1] && scores[2] < 50, "{scores:?}");
}

#[test]
fn a_set_up_puts_the_king_in_shelter() {
    let mut position = position::<u64>("placement", None);
    let model = Model::new(position.tables().clone());
    while position.must_drop() {
        position.make(search(&position, &model, &nodes(500)).best_move().unwrap());
    }
    let geometry = &position.rules().geometry;
    let off_centre = |color| geometry.edge_distance(position.king(color)) < 3;

    assert!(Color::BOTH.into_iter().all(off_centre), "{}", position.fen());
}

#[test]
fn wins_that_depend_on_the_way_are_no_mates() {
    for ending in [Ending::PerpetualChase, Ending::Shuttling] {
        let outcome = Outcome { winner: Some(Color::White), ending };
        let win = value::of_outcome(outcome, Color::White, 3);
        assert!(value::is_decisive(win) && !value::is_mate(win));
    }
}

#[test]
fn games_that_are_not_built_in_are_searched_soundly() {
    let mut rng = SmallRng::seed_from_u64(6);
    for game in [LION, BORROWERS, MORPHS, ROYALS, CASTLE] {
        search_along_a_random_game(position::<u64>(game, None), &mut rng);
    }
}

#[test]
fn random_mixtures_with_a_rare_rule_are_searched_soundly() {
    let (mut rng, mut played) = (SmallRng::seed_from_u64(7), 0);
    for attempt in 0..40 * RARE_FAMILIES.len() {
        let rules = Rules::parse(&random_definition::write(&mut rng), "random", "random").unwrap();
        if rules.geometry.area() > 64 || played == 2 * RARE_FAMILIES.len() {
            continue;
        }
        let game = Definition { king_capture: false, shuffle: None, ..Definition::clone(&rules) };
        let mut mixer = Mixer { game, rng: &mut rng };
        if attempt % 2 == 0 {
            FAMILIES[attempt / 2 % FAMILIES.len()].1(&mut mixer);
        }
        RARE_FAMILIES[played % RARE_FAMILIES.len()].1(&mut mixer);
        // Some rules cannot be combined.
        let Ok(rules) = Rules::new(mixer.game, Findings::default()) else { continue };
        let Ok(tables) = Tables::<u64>::new(rules.into()).map(Arc::new) else { continue };
        if let Ok((start, _)) = Position::from_setup(tables.clone(), &tables.rules.start) {
            search_along_a_random_game(start, &mut rng);
            played += 1;
        }
    }
    assert!(played >= RARE_FAMILIES.len(), "{played}");
}
