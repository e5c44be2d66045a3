//! Holds the fast generator and the notations against plain code, on random
//! games of built-in and random definitions.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::plain::Plain;
use super::{play_randomly, position, random_definition};
use crate::board::{Bitboard, KindSet, U256};
use crate::game::{Move, Position, Stage, Tables};
use crate::variant::{Variant, builtin};

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|&m| Move::pack(Some(m)));
    moves
}

fn check_position<B: Bitboard>(
    position: &mut Position<B>,
    plain: &Plain,
    strangers: &[Move],
    context: &str,
) {
    let fen = position.fen();
    let context = format!("{context}\n{fen}");
    let moves = sorted(position.legal_moves());
    let expected = sorted(plain.legal_moves());
    let spelled = |list: &[Move], other: &[Move]| -> Vec<String> {
        list.iter().filter(|m| !other.contains(m)).map(|&m| position.coordinates(m)).collect()
    };
    assert!(
        moves == expected,
        "extra {:?}, missing {:?} in {context}",
        spelled(&moves, &expected),
        spelled(&expected, &moves)
    );
    assert_eq!(position.count_all(), moves.len() as u64, "{context}");
    assert_eq!(position.has_legal_move(), !moves.is_empty(), "{context}");
    assert_eq!(position.placement(), plain.placement(), "{context}");

    let mut staged = Vec::new();
    position.list(Stage::Noisy, KindSet::ALL, &mut staged);
    assert!(
        staged.iter().all(|&m| position.victim(m).is_some() || m.promotion().is_some()),
        "{context}"
    );
    position.list(Stage::Quiet, KindSet::ALL, &mut staged);
    assert_eq!(sorted(staged), moves, "{context}");
    for &candidate in moves.iter().chain(strangers).filter(|_| !moves.is_empty()) {
        assert_eq!(
            position.is_legal(candidate),
            moves.contains(&candidate),
            "{candidate:?} in {context}"
        );
    }

    let (reread, warnings) = Position::from_fen(position.tables().clone(), &fen)
        .unwrap_or_else(|e| panic!("{e} in {context}"));
    assert_eq!((reread.fen(), warnings), (fen.clone(), vec![]), "{context}");
    assert_eq!(
        (reread.key(), reread.state.part_keys),
        (position.key(), position.state.part_keys),
        "{context}"
    );
    assert_eq!(sorted(reread.legal_moves()), moves, "{context}");

    let sample =
        moves.iter().enumerate().filter(|(index, m)| !m.is_plain() || index % 9 == fen.len() % 9);
    for (_, &chosen) in sample {
        for text in [position.san(chosen), position.coordinates(chosen)] {
            assert_eq!(position.parse_move(&text, None), Ok(chosen), "{text} in {context}");
        }
    }
    assert_eq!(position.fen(), fen, "taking moves back changed {context}");
}

fn check_random_games<B: Bitboard>(start: Position<B>, seed: u64, games: usize, context: &str) {
    let mut rng = SmallRng::seed_from_u64(seed);
    for _ in 0..games {
        let (mut position, mut plain) =
            (start.clone(), Plain::start(start.variant(), start.placement()));
        let mut earlier = [Vec::new(), Vec::new()];
        for ply in 0..160 {
            check_position(&mut position, &plain, &earlier[ply % 2], context);
            earlier[ply % 2] = position.legal_moves();
            if !play_randomly(&mut position, &mut rng) {
                break;
            }
            plain.make(position.moves_made().next_back().unwrap());
        }
        while position.unmake().is_some() {}
        assert_eq!((position.fen(), position.key()), (start.fen(), start.key()), "{context}");
    }
}

/// False if the game is refused, as one that starts in check is.
fn check_in_narrowest_width(variant: Variant, seed: u64, games: usize, context: &str) -> bool {
    fn check<B: Bitboard>(variant: Variant, seed: u64, games: usize, context: &str) -> bool {
        let Ok(tables) = Tables::<B>::new(Arc::new(variant)).map(Arc::new) else { return false };
        let array = tables.variant.shuffled_start(&mut SmallRng::seed_from_u64(seed));
        let start = Position::start(tables, &array).map(|(start, _)| start);
        start.map(|start| check_random_games(start, seed, games, context)).is_ok()
    }
    match variant.geometry.area() {
        0..=64 => check::<u64>(variant, seed, games, context),
        65..=128 => check::<u128>(variant, seed, games, context),
        _ => check::<U256>(variant, seed, games, context),
    }
}

#[test]
fn built_in_games_agree_with_the_plain_generator() {
    crate::board::cpu::detect();
    for (seed, game) in (0..).zip(builtin::GAMES) {
        assert!(check_in_narrowest_width(Variant::load(game.name).unwrap(), seed, 2, game.name));
    }
}

#[test]
fn long_riders_and_half_planes_reach_their_squares() {
    for (betza, fen, expected) in [
        ("C0", "7k/8/8/8/8/8/8/M6K w", "a1b4 a1c7 a1d2 a1g3 h1g1 h1g2 h1h2"),
        ("lhN", "7k/8/8/8/8/4M3/8/7K w", "e3c2 e3c4 e3d1 e3d5 h1g1 h1g2 h1h2"),
    ] {
        let game = format!("maxPromote=0\nmover:M:{betza}::a1\nking:K:K::h1");
        let position = position::<u64>(&game, Some(fen));
        let mut moves: Vec<String> =
            position.legal_moves().into_iter().map(|m| position.coordinates(m)).collect();
        moves.sort();
        assert_eq!(moves.join(" "), expected, "{betza}");
    }
}

#[test]
fn no_move_list_is_too_long() {
    let sixty =
        "HS1SHSHS4/S1SH1HSHS1SH/HS3S3SH1/SH3HSHS1SH/HS1SHS2HSH1/S3SH2SH1H/HSH1H1HS2HS/2SHS1SHSHSH";
    let game = format!("parent=camelopard\nstartFen=kh10/hh10/pppppppppppp/{sixty}/K11\n");
    let start = position::<U256>(&game, None);
    assert!(start.legal_moves().len() > 256);
    check_random_games(start, 1, 1, &game);
}

#[test]
fn random_definitions_agree_with_the_plain_generator() {
    let count = std::env::var("CARAVAN_DEFINITIONS").map_or(150, |count| count.parse().unwrap());
    let played = (0..count).filter(|&seed| {
        let text = random_definition::write(&mut SmallRng::seed_from_u64(seed));
        let variant =
            Variant::parse(&text, "random", "random").unwrap_or_else(|e| panic!("{e}\n{text}"));
        check_in_narrowest_width(variant, seed, 1, &format!("seed {seed}\n{text}"))
    });
    assert!(played.count() as u64 > count / 2);
}

#[test]
fn a_shuffled_piece_keeps_its_first_moves() {
    let game = "maxPromote=0\nshuffle=KM\nman::W::a1\nking::KimD::d1";
    let mut shuffled = position::<u64>(game, Some("k2m4/8/8/8/8/8/8/K2M4 w Aa"));
    assert!(shuffled.fen().contains(" w Aa "), "{}", shuffled.fen());
    for text in ["a1a3", "a8c8"] {
        shuffled.make(shuffled.parse_move(text, None).unwrap());
    }
    assert!(shuffled.parse_move("a3a5", None).is_err());
}
