//! The games that come with the program.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::{load, moves, perft};
use crate::game::Game;
use crate::variant::builtin::{self, ALIASES, GAMES};
use crate::variant::ini::{missing_rule, sections};

fn section_names() -> Vec<&'static str> {
    let sections = builtin::INI_TEXTS.into_iter().flat_map(|text| sections::split(text).unwrap());
    sections.map(|section| section.name).collect()
}

#[test]
fn every_section_is_a_listed_game_and_every_alias_names_one() {
    let names = section_names();
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
    assert!(names.iter().all(|name| builtin::find(name).is_some_and(|game| game.name == *name)));
    for game in GAMES {
        assert!(game.diagram.is_some() || names.contains(&game.name), "{}", game.name);
        assert_eq!(missing_rule(game.name), None);
    }
    for &(alias, name) in ALIASES {
        assert_eq!(builtin::find(alias).unwrap().name, name);
    }
}

#[test]
fn a_game_in_both_formats_has_the_same_moves_in_each() {
    let is_diagram = |name: &&str| builtin::find(name).unwrap().diagram.is_some();
    let names: Vec<&str> = section_names().into_iter().filter(is_diagram).collect();
    assert_eq!(names.len(), 16);
    for (seed, name) in (0..).zip(names) {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut games =
            [Game::load(name).unwrap(), Game::new(load(&format!("[x:{name}]"))).unwrap()];
        assert_eq!(perft(&games[0], 3), perft(&games[1], 3), "{name}");
        for _ in 0..200 {
            // Baring is where the two differ.
            if games.iter().any(|game| game.outcome().is_some()) {
                break;
            }
            assert_eq!(games[0].fen(), games[1].fen(), "{name}");
            assert_eq!(moves(&games[0], ""), moves(&games[1], ""), "{name}");
            let text = games[0].coordinates(*games[0].legal_moves(None).choose(&mut rng).unwrap());
            games.iter_mut().for_each(|game| game.play(game.parse_move(&text, None).unwrap()));
        }
    }
}

#[test]
fn the_best_known_games_have_their_published_counts() {
    for (name, depth, count) in [
        ("shogi", 3, 25_470),
        ("minishogi", 4, 35_401),
        ("xiangqi", 3, 79_666),
        ("crazyhouse", 4, 197_281),
        ("atomic", 4, 197_326),
        ("antichess", 4, 153_299),
        ("horde", 4, 23_310),
        ("racingkings", 3, 11_264),
        ("makruk", 4, 273_026),
        ("janggi", 3, 33_000),
        ("seirawan", 3, 24_830),
        ("sittuyin", 3, 580_096),
        ("placement", 3, 50_560),
        ("duck", 2, 379_440),
    ] {
        assert_eq!(perft(&Game::load(name).unwrap(), depth), count, "{name}");
    }
}

#[test]
fn the_random_games_are_shuffled_with_every_castling_and_their_heirs_are_not() {
    let mut rng = SmallRng::seed_from_u64(1);
    for name in ["chess960", "caparandom"] {
        let game = Game::load(name).unwrap();
        assert!(game.fen().starts_with("rn"));
        let fens: BTreeSet<String> = (0..20).map(|_| game.shuffled(&mut rng).fen()).collect();
        assert!(fens.len() > 15);
        for fen in fens {
            let bishops: Vec<usize> = fen.match_indices('b').map(|found| found.0).take(2).collect();
            assert_eq!((bishops[1] - bishops[0]) % 2, 1, "{fen}");
            assert_eq!(fen.split(' ').nth(2).unwrap().len(), 4, "{fen}");
        }
    }
    assert!(load("[x:fischerandom]").shuffle.is_none());
}
