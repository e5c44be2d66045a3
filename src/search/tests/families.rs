//! The search in each family of rules.

use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{answer, depth, is_forced, search, search_with};
use crate::board::{Bitboard, Color};
use crate::eval::{KING_VALUE, Model};
use crate::game::tests::random_families::{FAMILIES, Mixer};
use crate::game::tests::{play_randomly, position, random_definition};
use crate::game::{Ending, Outcome, Position, Tables};
use crate::rules::{Definition, Findings, Rules};
use crate::search::{Limits, Score, SearchMemory, blast, value};
use crate::variant::builtin;

pub fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// At the ends of random games. A win may come with the loser's own move.
fn finds_every_short_win<B: Bitboard>(game: &str) {
    let (start, mut rng) = (position::<B>(game, None), SmallRng::seed_from_u64(11));
    let (model, mut wins) = (Model::new(start.tables().clone()), 0);
    for _ in 0..6 {
        let mut position = start.clone();
        while position.outcome().is_none() && play_randomly(&mut position, &mut rng) {}
        for _ in 0..3 {
            position.unmake();
            let shortest = (1..=2).find(|&moves| is_forced(&mut position, 1, 2 * moves));
            let score = search(&position, &model, &depth(4)).lines[0].score;
            let found = (1..=2).find(|&moves| score == Score::Mate(moves as i32));
            assert_eq!(found, shortest, "{game} {}", position.fen());
            wins += u32::from(shortest.is_some());
        }
    }
    assert!(wins > 0, "{game}");
}

#[test]
fn short_wins_are_those_of_exhaustive_search() {
    let games = "crazyhouse minishogi antichess suicide codrus atomic 3check kingofthehill \
        extinction threekings coregal dobutsu breakthrough clobber";
    games.split(' ').for_each(finds_every_short_win::<u64>);
}

/// Each line must be legal, and one that claims a win must be able to end in it.
pub fn search_along_a_random_game<B: Bitboard>(mut position: Position<B>, rng: &mut SmallRng) {
    let (model, mut memory) = (Model::new(position.tables().clone()), SearchMemory::default());
    for _ in 0..6 {
        if position.outcome().is_some() {
            return;
        }
        let line = &search_with(&position, &model, &nodes(500), &mut memory).lines[0];
        let mut end = position.clone();
        for &mv in &line.moves {
            assert!(end.legal_moves().contains(&mv), "{}", position.fen());
            end.make(mv);
        }
        if let (Score::Mate(moves), Some(outcome)) = (line.score, end.outcome()) {
            let us = position.side_to_move();
            assert_eq!(
                outcome.winner,
                Some(if moves > 0 { us } else { !us }),
                "{}",
                position.fen()
            );
        }
        for _ in 0..rng.random_range(1..20) {
            play_randomly(&mut position, rng);
        }
    }
}

#[test]
fn every_built_in_game_is_searched_soundly() {
    let mut rng = SmallRng::seed_from_u64(1);
    for rules in builtin::GAMES.iter().map(|game| Rules::load(game.name).unwrap()) {
        if rules.dice.is_none() && rules.geometry.area() <= 128 {
            let tables = Arc::new(Tables::<u128>::new(rules.into()).unwrap());
            let start = Position::from_setup(tables.clone(), &tables.rules.start).unwrap().0;
            search_along_a_random_game(start, &mut rng);
        }
    }
}

#[test]
fn random_mixtures_of_rules_are_searched_soundly() {
    let (mut rng, mut played) = (SmallRng::seed_from_u64(2), 0);
    while played < 4 * FAMILIES.len() {
        let rules = Rules::parse(&random_definition::write(&mut rng), "random", "random").unwrap();
        if rules.geometry.area() > 64 {
            continue;
        }
        let game = Definition { king_capture: false, shuffle: None, ..Definition::clone(&rules) };
        let mut mixer = Mixer { game, rng: &mut rng };
        for (index, (_, switch_on)) in FAMILIES.iter().enumerate() {
            if index == played % FAMILIES.len() || mixer.rng.random_bool(0.2) {
                switch_on(&mut mixer);
            }
        }
        let rules = Rules::new(mixer.game, Findings::default()).unwrap();
        let Ok(tables) = Tables::<u64>::new(rules.into()).map(Arc::new) else { continue };
        if let Ok((start, _)) = Position::from_setup(tables.clone(), &tables.rules.start) {
            search_along_a_random_game(start, &mut rng);
            played += 1;
        }
    }
}

#[test]
fn a_random_mover_is_beaten_in_every_family() {
    let games = "crazyhouse shogi kyotoshogi xiangqi antichess losers atomic 3check racingkings \
        kingofthehill extinction horde spartan breakthrough";
    let mut rng = SmallRng::seed_from_u64(3);
    for (game, color) in games.split(' ').flat_map(|game| Color::BOTH.map(|color| (game, color))) {
        let mut position = position::<u128>(game, None);
        let (model, mut memory) = (Model::new(position.tables().clone()), SearchMemory::default());
        while position.outcome().is_none() {
            position.make(if position.side_to_move() == color {
                search_with(&position, &model, &nodes(3000), &mut memory).best_move().unwrap()
            } else {
                *position.legal_moves().choose(&mut rng).unwrap()
            });
        }
        assert_eq!(position.outcome().unwrap().winner, Some(color), "{game} {}", position.fen());
    }
}

#[test]
fn each_way_to_win_is_found() {
    for (game, fen, moves) in [
        ("crazyhouse", "4r2k/6pp/7N/8/8/8/8/1K6[Q] w", 2),
        ("shogi", "4k4/9/9/4P4/9/9/9/9/4K4[GG] w", 2),
        ("antichess", "8/8/8/8/3p4/8/4P3/8 w", 1),
        ("atomic", "rnbqkbnr/pppppppp/8/6N1/8/8/PPPPPPPP/RNBQKB1R w", 1),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1", 2),
        ("kingofthehill", "4k3/8/8/8/8/8/3K4/8 w", 2),
        ("racingkings", "8/8/6K1/8/k7/8/8/8 w", 2),
    ] {
        assert_eq!(answer(game, fen, "").1, Score::Mate(moves), "{game}");
    }
}

#[test]
fn a_stalemate_is_no_win_in_a_race() {
    let position = position::<u64>("racingkings", Some("8/8/8/1BR5/R7/8/1k3B2/N5KQ w"));
    let search_moves = vec![position.parse_move("Bd3", None).unwrap()];
    let limits = Limits { search_moves, ..depth(3) };
    let report = search(&position, &Model::new(position.tables().clone()), &limits);
    assert!(!matches!(report.lines[0].score, Score::Mate(_)));
}

#[test]
fn the_first_iteration_sees_what_quiescence_search_must() {
    let first_score = |game, fen, text| {
        let position = position::<u64>(game, Some(fen));
        let search_moves = vec![position.parse_move(text, None).unwrap()];
        let limits = Limits { search_moves, ..depth(1) };
        search(&position, &Model::new(position.tables().clone()), &limits).lines[0].score
    };
    // Black must take, and then White must, which leaves Black with nothing.
    assert_eq!(first_score("antichess", "8/8/8/8/3p4/8/4PP2/8 w", "e3"), Score::Mate(-2));
    assert_eq!(first_score("crazyhouse", "k7/8/8/8/8/8/P5PP/6RK[n] w", "a3"), Score::Mate(-1));
    assert_eq!(first_score("3check", "r3k3/8/8/8/8/8/7P/4K3 w - - 3+1 0 1", "h3"), Score::Mate(-1));
    assert_eq!(first_score("atomic", "3rk3/8/8/8/8/8/3P3P/4K3 w", "h3"), Score::Mate(-1));
    assert_eq!(
        first_score("extinction", "rnbqk3/p7/8/8/8/8/P7/RNBQK3 w", "a3"),
        Score::Mate(-1),
        "the last queen hangs, guarded or not"
    );
}

#[test]
fn an_exchange_counts_the_whole_blast() {
    let check = |fen, text, balance: &str| {
        let position = position::<u64>("atomic", Some(fen));
        let model = Model::new(position.tables().clone());
        let worth = |letter: char| match letter {
            'K' => KING_VALUE,
            _ => {
                model.value(position.rules().kind_of(letter).unwrap())
                    * Color::of_letter(letter).sign()
            }
        };
        let (mv, table) = (position.parse_move(text, None).unwrap(), &position.tables().blast);
        let expected: i32 = balance.chars().map(worth).sum();
        assert_eq!(blast::see(&position, &model, table.as_ref().unwrap(), mv), expected, "{text}");
    };
    check("7k/8/2q1p3/3p4/2N5/8/8/K2R4 w", "Rxd5", "PQnr");
    check("8/8/4k3/3p4/8/8/8/K2R4 w", "Rxd5", "K");
    check("7k/8/4p3/8/8/8/8/K2R4 w", "Rd5", "Pr");
    check("7k/8/4q3/8/8/8/8/K2R4 w", "Rd5", "");
}

#[test]
fn perpetual_check_is_no_way_to_draw() {
    let (_, score) = answer("xiangqi", "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w - - 0 1", "");
    assert!(matches!(score, Score::Centipawns(..-200) | Score::Mate(..0)), "{score:?}");
}

#[test]
fn a_repetition_that_wins_is_decisive_but_no_mate() {
    let outcome = Outcome { winner: Some(Color::White), ending: Ending::PerpetualCheck };
    for ply in [1, value::MAX_PLY] {
        let win = value::of_outcome(outcome, Color::White, ply);
        assert!(value::is_decisive(win) && !value::is_mate(win));
        assert_eq!(value::to_score(-win), Score::Centipawns(-25_000));
    }
    // White must win, and the kings can only go to and fro behind the pawns.
    let (_, score) = answer("armageddon", "k1b5/1p1p4/pP1P4/P7/p7/Pp1p4/1P1P4/K1B5 w", "");
    assert_eq!(score, Score::Centipawns(-25_000));
}
