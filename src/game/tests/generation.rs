//! Holds the fast generator and the notations against plain code, on random
//! games of built-in and random definitions.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::{Strategy, any};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::plain::{Plain, PlainMove};
use super::random_families::{FAMILIES, Mixer};
use super::random_rare_families::RARE_FAMILIES;
use super::seeded::check_cases;
use super::{play_randomly, position, random_definition};
use crate::board::{Bitboard, KindSet, U256};
use crate::game::{Ending, Move, Position, Stage, Tables};
use crate::rules::{Definition, Findings, Rules};
use crate::variant::builtin;

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|&m| Move::pack(Some(m)));
    moves
}

/// So many moves at most, spread over the list.
fn sample(moves: &[Move], most: usize, offset: usize) -> impl Iterator<Item = Move> {
    let stride = moves.len().div_ceil(most).max(1);
    moves.iter().copied().skip(offset % stride).step_by(stride)
}

/// Each way to make a move gives one position with the right hashes, and taking it back the old one.
fn check_making<B: Bitboard>(
    position: &mut Position<B>,
    moves: impl Iterator<Item = Move>,
    context: &str,
) {
    let state = |position: &Position<B>| {
        (position.setup(), position.key(), position.state.part_keys, position.in_check())
    };
    let before = state(position);
    let null = (!position.in_check() && position.goal().is_none()).then_some(None);
    for mv in moves.map(Some).chain(null) {
        let copy = mv.map(|mv| position.after(mv));
        match mv {
            Some(mv) => position.make(mv),
            None => position.make_null(),
        }
        let mut rehashed = position.with_history(0);
        rehashed.rehash();
        assert_eq!(rehashed.key(), position.key(), "the key after {mv:?} in {context}");
        if let Some(mut copy) = copy {
            copy.start_ply += position.history.len() as u64 - 1;
            assert_eq!(state(&copy), state(position), "after {mv:?} in {context}");
        }
        position.unmake();
        assert_eq!(state(position), before, "taking back {mv:?} in {context}");
    }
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
    let found: HashSet<PlainMove> = moves.iter().map(|&mv| PlainMove::of(position, mv)).collect();
    let expected = plain.legal_moves();
    let spelled = |mv: &PlainMove| format!("{} {mv:?}", position.coordinates(mv.base));
    assert!(
        found == expected,
        "extra {:?}, missing {:?} in {context}",
        found.difference(&expected).take(4).map(spelled).collect::<Vec<_>>(),
        expected.difference(&found).take(4).map(spelled).collect::<Vec<_>>()
    );
    assert_eq!(found.len(), moves.len(), "a move is listed twice in {context}");
    assert_eq!(position.count_all(), moves.len() as u64, "{context}");
    assert_eq!(position.has_legal_move(), !moves.is_empty(), "{context}");
    assert_eq!(position.placement(), plain.placement(), "{context}");
    assert_eq!(position.goal(), plain.goal(), "{context}");
    assert!(
        position.goal().is_some() || position.in_check() == plain.is_in_any_check(),
        "check in {context}"
    );
    for piece in position.tables().stocked_pieces() {
        assert_eq!(
            u32::from(position.count_in_hand(piece)),
            plain.count_in_hand(piece),
            "{context}"
        );
    }

    if position.rules().must_capture {
        let replies: u64 =
            moves.iter().map(|&mv| position.after(mv).legal_moves().len() as u64).sum();
        assert_eq!(position.perft(2, &false.into()), replies, "{context}");
    }

    let mut staged = Vec::new();
    position.list(Stage::Noisy, KindSet::ALL, &mut staged);
    assert!(staged.iter().all(|&mv| position.is_noisy(mv)), "a quiet move is noisy in {context}");
    let noisy = staged.len();
    position.list(Stage::Quiet, KindSet::ALL, &mut staged);
    assert!(
        staged[noisy..].iter().all(|&mv| !position.is_noisy(mv)),
        "a noisy move is quiet in {context}"
    );
    assert_eq!(sorted(staged), moves, "{context}");
    // Where there are extended moves, each answer takes a whole generation.
    let most = if position.tables().has_extra_moves { 6 } else { usize::MAX };
    let candidates = sample(&moves, most, fen.len()).chain(sample(strangers, most, fen.len()));
    for candidate in candidates.filter(|_| !moves.is_empty()) {
        assert_eq!(
            position.is_legal(candidate),
            moves.contains(&candidate),
            "{candidate:?} in {context}"
        );
    }

    check_making(position, sample(&moves, 4, fen.len()), &context);

    // A FEN does not tell of the moves that led to it.
    let by_moves = [Ending::Passes, Ending::Bikjang, Ending::Castling];
    if position.goal().is_some_and(|goal| by_moves.contains(&goal.ending)) {
        return;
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

    let (plain_moves, others): (Vec<Move>, Vec<Move>) = moves.iter().partition(|mv| mv.is_plain());
    for mv in sample(&plain_moves, 4, fen.len()).chain(sample(&others, 10, fen.len())) {
        for text in [position.san(mv), position.coordinates(mv)] {
            assert_eq!(position.parse_move(&text, None), Ok(mv), "{text} in {context}");
        }
    }
    assert_eq!(position.fen(), fen, "taking moves back changed {context}");
}

fn check_random_games<B: Bitboard>(start: Position<B>, seed: u64, games: usize, context: &str) {
    let mut rng = SmallRng::seed_from_u64(seed);
    for _ in 0..games {
        let (mut position, mut plain) =
            (start.clone(), Plain::start(start.rules(), start.placement()));
        let mut earlier = [Vec::new(), Vec::new()];
        // The rarer rules are slow on both sides, so their games are short and quiet positions sampled.
        let is_rare = start.tables().has_rare_rules;
        for ply in 0..if start.rules().has_duck {
            20
        } else if is_rare {
            70
        } else {
            160
        } {
            let is_notable = position.in_check() || position.state.has_undo;
            if !is_rare || is_notable && ply % 3 != 1 || ply % 5 == 0 {
                check_position(&mut position, &plain, &earlier[ply % 2], context);
            }
            earlier[ply % 2] = position.legal_moves();
            let before = position.with_history(0);
            if !play_randomly(&mut position, &mut rng) {
                break;
            }
            plain.make(&PlainMove::of(&before, position.moves_made().next_back().unwrap()));
        }
        while position.unmake().is_some() {}
        assert_eq!((position.fen(), position.key()), (start.fen(), start.key()), "{context}");
    }
}

/// False if the game is refused, as one that starts in check is.
fn check_in_narrowest_width(rules: Rules, seed: u64, games: usize, context: &str) -> bool {
    fn check<B: Bitboard>(rules: Rules, seed: u64, games: usize, context: &str) -> bool {
        let Ok(tables) = Tables::<B>::new(Arc::new(rules)).map(Arc::new) else {
            return false;
        };
        let array = tables.rules.shuffled_start(&mut SmallRng::seed_from_u64(seed));
        let setup = crate::rules::Setup { board: array, ..tables.rules.start.clone() };
        let start = Position::from_setup(tables, &setup).map(|(start, _)| start);
        start.map(|start| check_random_games(start, seed, games, context)).is_ok()
    }
    match rules.geometry.area() {
        0..=64 => check::<u64>(rules, seed, games, context),
        65..=128 => check::<u128>(rules, seed, games, context),
        _ => check::<U256>(rules, seed, games, context),
    }
}

#[test]
fn built_in_games_agree_with_the_plain_generator() {
    crate::board::cpu::detect();
    for (seed, game) in (0..).zip(builtin::GAMES) {
        assert!(check_in_narrowest_width(Rules::load(game.name).unwrap(), seed, 2, game.name));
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
    let played = Cell::new(0);
    check_cases(
        count,
        (random_definition::definitions(), any::<u64>().no_shrink()),
        |(text, seed)| {
            let rules =
                Rules::parse(&text, "random", "random").unwrap_or_else(|e| panic!("{e}\n{text}"));
            played.set(played.get() + u32::from(check_in_narrowest_width(rules, seed, 1, &text)));
        },
    );
    assert!(played.get() > count / 2);
}

/// A random definition, and its text.
fn small_game(rng: &mut SmallRng, most_squares: usize) -> (Definition, String) {
    let texts = std::iter::repeat_with(|| random_definition::write(rng));
    let mut parsed = texts.map(|text| (Rules::parse(&text, "random", "random").unwrap(), text));
    let (rules, text) = parsed.find(|(rules, _)| rules.geometry.area() <= most_squares).unwrap();
    (Definition { king_capture: false, shuffle: None, ..Definition::clone(&rules) }, text)
}

/// False if the game is refused. It has one rare family, and by chance any others that go with it.
fn check_rare_mixture(seed: u64) -> bool {
    let (mut rng, main) = (SmallRng::seed_from_u64(seed), seed as usize % RARE_FAMILIES.len());
    let (game, mut context) = small_game(&mut rng, 49);
    let mut mixer = Mixer { game: game.clone(), rng: &mut rng };
    let validated = |mixer: &Mixer| Rules::new(mixer.game.clone(), Findings::default());
    let mut names = Vec::new();
    for (index, (name, switch_on)) in FAMILIES.iter().chain(&RARE_FAMILIES).enumerate() {
        let is_main = index == FAMILIES.len() + main;
        if !is_main && !mixer.rng.random_bool(0.1) {
            continue;
        }
        let before = mixer.game.clone();
        switch_on(&mut mixer);
        if is_main && validated(&mixer).is_err() {
            (mixer.game, names) = (game.clone(), Vec::new());
            switch_on(&mut mixer);
        }
        match validated(&mixer) {
            Ok(_) => names.push(name),
            Err(_) if is_main => return false,
            Err(_) => mixer.game = before,
        }
    }
    let rules = validated(&mixer).unwrap();
    context += &format!("seed {seed}: {names:?}\n");
    context.extend(rules.pieces.iter().map(|piece| format!("{}:{} ", piece.letter, piece.betza)));
    check_in_narrowest_width(rules, seed, 1, &context)
}

#[test]
fn rare_rule_families_agree_with_the_plain_generator() {
    let count = std::env::var("CARAVAN_DEFINITIONS").map_or(170, |count| count.parse().unwrap());
    let mut played = [0; RARE_FAMILIES.len()];
    for seed in 0..count {
        played[seed as usize % played.len()] += u64::from(check_rare_mixture(seed));
    }
    assert!(played.iter().all(|&games| 4 * games * played.len() as u64 > count), "{played:?}");
}

/// Each game has one family in turn, and any of the others by chance.
#[test]
fn random_rule_families_agree_with_the_plain_generator() {
    let count = std::env::var("CARAVAN_DEFINITIONS").map_or(210, |count| count.parse().unwrap());
    let mut played = [0; FAMILIES.len()];
    for seed in 0..count {
        let (mut rng, main) = (SmallRng::seed_from_u64(seed), seed as usize % FAMILIES.len());
        let (game, mut context) = small_game(&mut rng, 81);
        let mut mixer = Mixer { game, rng: &mut rng };
        for (index, (name, switch_on)) in FAMILIES.iter().enumerate() {
            if index == main || mixer.rng.random_bool(0.17) {
                switch_on(&mut mixer);
                context += &format!("+ {name}, seed {seed}\n");
            }
        }
        let rules = Rules::new(mixer.game, Findings::default())
            .unwrap_or_else(|e| panic!("{e}\n{context}"));
        played[main] += u64::from(check_in_narrowest_width(rules, seed, 1, &context));
    }
    assert!(played.iter().all(|&games| 3 * games * FAMILIES.len() as u64 > count), "{played:?}");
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
