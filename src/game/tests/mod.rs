//! Holds the fast generator and the notations against plain code, on random
//! games of built-in and random definitions.

mod plain;
pub mod random_definition;

use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Ending, Move, Position, Stage, Tables};
use crate::board::{Bitboard, Color, KindSet, U256};
use crate::variant::{Variant, builtin};
use plain::Plain;

/// A position of a built-in game, or of a definition given as text.
pub fn position<B: Bitboard>(game: &str, fen: Option<&str>) -> Position<B> {
    let variant = if game.contains('\n') {
        Variant::parse(game, "test", "test").unwrap()
    } else {
        Variant::load(game).unwrap()
    };
    let tables = Arc::new(Tables::new(Arc::new(variant)).unwrap());
    match fen {
        Some(fen) => Position::from_fen(tables, fen).unwrap().0,
        None => Position::start(tables.clone(), &tables.variant.start).unwrap(),
    }
}

/// Makes a random move, more often than not a capture if there is one. False once the game is over.
pub fn play_randomly<B: Bitboard>(position: &mut Position<B>, rng: &mut SmallRng) -> bool {
    let moves = position.legal_moves();
    let rare: Vec<Move> = moves.iter().copied().filter(|m| !m.is_plain() && !m.is_pass()).collect();
    let captures: Vec<Move> =
        moves.iter().copied().filter(|&m| position.victim(m).is_some()).collect();
    let pool = match rng.random_range(0..10) {
        0..3 if !rare.is_empty() => &rare,
        3 if !captures.is_empty() => &captures,
        _ => &moves,
    };
    pool.choose(rng).map(|&chosen| position.make(chosen)).is_some()
}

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
        let start = Position::start(tables, &array);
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

#[test]
fn castlings_that_share_a_partner_are_spelled_apart() {
    let position = position::<u64>("maxPromote=0\ntower::W::a1,h1\nking::KisO1isO2::c1", None);
    let castlings = position.legal_moves().into_iter().filter(|m| m.castling_index().is_some());
    let mut spellings = Vec::new();
    for castling in castlings {
        spellings.push(position.coordinates(castling));
        assert_eq!(position.parse_move(&position.coordinates(castling), None), Ok(castling));
    }
    spellings.sort();
    assert_eq!(spellings, ["c1a1", "c1b1oo", "c1e1", "c1h1"]);
}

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

#[test]
fn a_fen_is_read_the_same_however_it_is_wrapped() {
    let expected = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    for text in [
        "  \"4k3/8/8/8/8/8/8/4K2R   w\u{a0}K\" ",
        "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"x\";",
        "4k3/8/8/8/8/8/8/4K2R w H - 0 1 ;D1 15",
        "4k3/8/8/8/8/8/8/4K2R w K - acd 3;",
    ] {
        assert_eq!(position::<u64>("chess", Some(text)).fen(), expected, "{text}");
    }
    let jamal = position::<u128>("jamal", None).fen();
    let without_stars = "c8c/1rnbqkbnr1/1pppppppp1/10/10/10/10/1PPPPPPPP1/1RNBQKBNR1/C8C w KQkq";
    assert_eq!(position::<u128>("jamal", Some(without_stars)).fen(), jamal);
}

#[test]
fn impossible_rights_are_dropped_with_a_warning() {
    let oblong = position::<u64>("oblong", None).fen();
    for (game, given, kept) in [
        ("chess", "r2k3r/8/8/8/8/8/8/4K3 b kq - 0 1".to_owned(), "r2k3r/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e6 0 1".to_owned(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("oblong", oblong.replace("w -", "w KQkq"), &oblong),
    ] {
        let tables = position::<u64>(game, None).tables().clone();
        let (read, warnings) = Position::from_fen(tables, &given).unwrap();
        assert_eq!((read.fen().as_str(), warnings.len()), (kept, 1), "{given}");
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let tables = position::<u64>("chess", None).tables().clone();
    for (fen, cause) in [
        ("", "empty"),
        ("8/8/8/8 w", "4 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X'"),
        ("4k3/8/8/8/8/8/8/8 w", "White must have one king"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "'Z'"),
        ("4k3/8/8/8/8/8/8/4K3 w - z9", "en passant field 'z9'"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K2* w", "h1"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a8 would have had to promote"),
        ("R3k3/8/8/8/8/8/8/4K3 w", "e8 is in check"),
    ] {
        let error = Position::from_fen(tables.clone(), fen).err().unwrap().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_move_is_read_in_any_usual_spelling_or_refused_with_its_cause() {
    let game = position::<u64>("chess", Some("4r1k1/1P6/8/8/8/1N3N2/4B3/4K2R w K - 0 1"));
    for (text, coordinates) in [
        ("b8=N+", "b7b8n"),
        ("B7B8Q", "b7b8q"),
        ("0-0", "e1g1"),
        ("e1h1", "e1g1"),
        ("nh4", "f3h4"),
        ("Nb3-d4", "b3d4"),
    ] {
        assert_eq!(game.coordinates(game.parse_move(text, None).unwrap()), coordinates);
    }
    for (text, cause) in [
        ("hello", "neither coordinates"),
        ("a3a4", "no piece on a3"),
        ("e8e7", "is Black's"),
        ("b3b4", "knight on b3 cannot move to b4"),
        ("Bd3", "king in check"),
        ("Nd4", "ambiguous"),
        ("b7b8", "promotion letters"),
        ("b7b8k", "promotion letters"),
        ("f3h4q", "does not promote"),
        ("h1h9", "h9 is not on the board"),
        ("O-O-O", "cannot castle"),
        ("0000", "passing"),
    ] {
        let error = game.parse_move(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
