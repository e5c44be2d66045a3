//! Notation in the regional games, and in those with the duck, gating, side moves or marked letters.

use super::families::{assert_comes_back, assert_is_read_back, random_game};
use crate::board::{Letter, U256};
use crate::eval::Model;
use crate::game::tests::position;
use crate::game::{Game, Move};
use crate::notation::epd::EpdRecord;
use crate::notation::pgn::{MoveForm, read_movetext};
use crate::rules::Rules;
use crate::search::Limits;

/// With a queen that swaps, and an imitator.
pub const LIONS: &str = "promoChoice=LQ\npawn:P:ifmnDfmWfceF::a2-h2\nrook:R:R::a1,h1\n\
    lion:L:KNADcaKcabKmabK::b1,g1\njoker:J:fI::c1,f1\nqueen:Q:QudQ::d1\nking:K:KisO2::e1";

/// A built-in game, or a definition.
pub fn game(text: &str) -> Game {
    match text.contains('\n') {
        true => Game::new(Rules::parse(text, "test", "test").unwrap()).unwrap(),
        false => Game::load(text).unwrap(),
    }
}

/// A pawn, 62 other pieces and last a king, on a board of 16 by 16.
pub fn largest_army() -> String {
    let marks = [None].into_iter().chain(Letter::MARKS.map(Some));
    let letters = marks.flat_map(|mark| ('A'..='Z').map(move |c| Letter::from(c).with_mark(mark)));
    let line = |(index, letter): (u8, Letter)| {
        let square = format!("{}{}", char::from(b'a' + (index + 1) % 16), 1 + (index + 1) / 16);
        format!("piece{index}:{letter}:{}::{square}\n", ["N", "C", "Z", "WH"][index as usize % 4])
    };
    let others = letters.filter(|&letter| letter != 'P' && letter != 'K');
    let lines: String = (0..62).zip(others).map(line).collect();
    format!("files=16\nranks=16\npromoChoice=AA'A!Z\npawn:P:fmWfcF::a5,p5\n{lines}king:K:K::a1")
}

fn at(text: &str, fen: &str) -> Game {
    game(text).with_fen(fen).unwrap_or_else(|why| panic!("{fen}: {why}")).0
}

#[test]
fn moves_have_one_spelling_and_are_read_in_many() {
    let duck = "4k3/1P6/8/8/7*/5N2/8/1N2K2R w K - 0 1";
    let gates = "4k3/1P6/8/8/8/5N2/8/1N2K2R[HE] w KB - 0 1";
    let sittuyin = "7k/8/8/3P4/8/8/8/K7[] w - - 0 1";
    let lions = "7k/8/4p3/3pp3/3L4/8/8/Q3K3 w - - 0 1";
    for (name, fen, texts, coordinates, san) in [
        ("duck", duck, "Nc3,e5 b1c3,e5 nc3@e5 B1C3,C3E5", "b1c3,c3e5", "Nc3,e5"),
        ("duck", duck, "Nbd2,b1", "b1d2,d2b1", "Nd2,b1"),
        ("duck", duck, "b1d2,a1", "b1d2,d2a1", "Nbd2,a1"),
        ("duck", duck, "0-0,h1", "e1g1,g1h1", "O-O,h1"),
        ("duck", duck, "b8Q,b7", "b7b8q,b8b7", "b8=Q,b7"),
        ("seirawan", gates, "Nbd2/H nd2/h Nd2/H!?", "b1d2h", "Nd2/H"),
        ("seirawan", gates, "O-O/E e1h1e", "e1g1e", "O-O/Ee1+"),
        ("seirawan", gates, "0-0/Hh1", "h1e1h", "O-O/Hh1"),
        ("seirawan", gates, "b8/H", "b7b8h", "b8=H"),
        ("sittuyin", sittuyin, "d5F", "d5d5f", "d5=F"),
        ("sittuyin", sittuyin, "c6=F", "d5c6f", "d5c6=F"),
        ("janggi", "9/3k5/9/9/9/9/9/9/4K4/R8 w", "pass --", "e2e2", "Ke2"),
        (LIONS, lions, "d4d5,d5c6 Ld4xd5-c6", "d4c6xd5", "Lxd5-c6"),
        (LIONS, lions, "d4d5,d5e6", "d4e6xd5", "Lxd5xe6"),
        (LIONS, lions, "d4e5,e5d4", "d4d4xe5", "Lxe5-d4"),
        (LIONS, lions, "d4c4,c4d4", "d4d4", "Ld4"),
        (LIONS, lions, "Le6 d4xe6", "d4e6", "Lxe6"),
        (LIONS, lions, "a1d4 Qd4/a1", "a1d4ua1", "Qd4"),
    ] {
        let mut game = at(name, fen);
        for text in texts.split(' ').chain([coordinates, san]) {
            let mv = game.parse_move(text, None).unwrap_or_else(|why| panic!("{why}"));
            assert_eq!([game.coordinates(mv), game.san(mv)], [coordinates, san], "{text}");
        }
    }
}

#[test]
fn the_square_of_an_unloaded_piece_is_written_where_it_is_in_doubt() {
    let mut game =
        at("maxPromote=0\nmule:M:DcuDmaucW::d1\nking:K:K::e1", "7k/8/8/8/8/3m4/8/3M3K w");
    let moves = game.legal_moves(None).into_iter().filter(|mv| mv.to().0 == 19);
    let mut spellings: Vec<String> = moves.map(|mv| game.san(mv)).collect();
    spellings.sort();
    assert_eq!(spellings, ["Md3/d1", "Md3/d2", "Mxd3"]);
    game.legal_moves(None).into_iter().for_each(|mv| assert_is_read_back(&mut game, mv));
}

#[test]
fn a_refusal_names_the_rule() {
    let duck = "4k3/8/8/8/7*/8/4P3/4K2R w K - 0 1";
    let gates = "4k3/8/8/8/8/8/8/1N2K1N1[H] w B - 0 1";
    let placing = "8/pppppppp/8/8/8/8/PPPPPPPP/B7[KQRRBNNkqrrbbnn] w - - 0 1";
    let cannons = "9/3k5/9/c8/9/P8/9/C1C6/4K4/9 w";
    let lions = "k7/8/4p3/3l4/3L4/8/8/4K2R w - - 0 1";
    let [iron, protected, avenged] =
        ["iron", "protected", "counterStrike"].map(|key| format!("{key}=3\n{LIONS}"));
    for (name, fen, text, cause) in [
        ("duck", duck, "e4", "the duck must move too, as in e4,"),
        ("duck", duck, "e4,e4", "e4 is taken"),
        ("duck", duck, "e4,h4", "the duck must leave h4"),
        ("duck", duck, "e4,j9", "a square of the board, not 'j9'"),
        ("duck", duck, "Rh4,a1", "the duck on h4 is no piece"),
        ("petrified", "4k3/8/8/8/8/8/4p3/4K3 w", "Kxe2", "to stone"),
        ("seirawan", gates, "Nf3/H", "no right to bring a piece in on g1"),
        ("seirawan", gates, "b1c3e", "has no elephant in hand"),
        ("seirawan", gates, "Nc4/H", "can move to c4"),
        ("placement", placing, "e4", "must first drop"),
        ("placement", placing, "B@c1", "a bishop on each shade"),
        ("sittuyin", "7k/8/2r5/3P4/8/8/8/K7[] w", "d5=F", "may not attack"),
        ("makpong", "4k3/8/8/8/8/8/R7/r3K3 w", "Ke2", "only to capture"),
        ("janggi", cannons, "a3d3", "may not hop over a"),
        ("janggi", cannons, "a3a7", "may not capture the"),
        ("janggi", "9/4k4/9/9/9/9/9/9/4K4/R8 w", "Ra2", "bikjang"),
        (LIONS, lions, "Lxe6-f6", "takes or unloads"),
        (LIONS, lions, "d4d5,e5e6", "two legs"),
        (LIONS, "3r3k/8/8/8/3Lp3/8/8/3K4 w", "Lxe4-f4", "king in check"),
        (&iron, lions, "Lxd5-d4", "the lion is iron"),
        (&protected, lions, "Lxd5", "while that is protected"),
        (&avenged, "k7/8/8/3l3R/8/8/8/4K3 w - ^L 0 1", "Rxd5", "counterstrike"),
    ] {
        let error = at(name, fen).parse_move(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{name}: {error}");
    }
}

#[test]
fn random_games_come_back_from_every_notation() {
    let names = "makruk makpong cambodian asean sittuyin shatar duck petrified placement seirawan \
                 shouse bughouse koedem supply janggi janggimodern";
    let avenged = format!("counterStrike=3\n{LIONS}");
    for name in names.split_whitespace().chain([LIONS, &avenged]) {
        let game = random_game(game(name), 60, |game, _| {
            let rare = |mv: &Move| !mv.is_plain() && mv.dropped().is_none();
            let moves: Vec<Move> = game.legal_moves(None).into_iter().filter(rare).collect();
            let some = moves.iter().step_by(1 + moves.len() / 8);
            some.for_each(|&mv| assert_is_read_back(game, mv));
        });
        assert_comes_back(&game, MoveForm::San);
    }
}

#[test]
fn positions_keep_what_earlier_moves_have_left() {
    let avenged = format!("counterStrike=3\n{LIONS}");
    for (name, fen) in [
        ("makruk", "4k3/8/8/8/8/8/8/R2K4 b - 32 9 40"),
        ("cambodian", "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w De - 0 1"),
        ("seirawan", "rn2k3/8/8/8/8/8/8/1N2K2R[He] w KBqb - 0 1"),
        ("petrified", "4k3/8/2**4/8/8/8/8/4K3 w - - 0 1"),
        (&avenged, "4k3/8/2l5/3pP3/8/8/8/2J1K3 w - d6=P 0 1"),
        (&avenged, "4k3/8/2l5/8/8/8/8/2J1K3 w - =R^L 0 1"),
    ] {
        assert_eq!(at(name, fen).fen(), fen);
    }
    let record = EpdRecord::read("4k3/8/8/8/8/8/8/R2K4 b - 32 bm Ke7; hmvc 9; fmvn 40;");
    let counted = record.position(&game("makruk")).unwrap().0;
    assert_eq!(counted.fen(), "4k3/8/8/8/8/8/8/R2K4 b - 32 9 40");
}

#[test]
fn a_comma_in_epd_parts_moves_unless_it_is_inside_one() {
    for (name, line, expected) in [
        ("duck", "4k3/8/8/8/8/8/8/4K3 w - - bm Ke2,e1, Kd1,a8;", ["e1e2,e2e1", "e1d1,d1a8"]),
        (LIONS, "7k/8/8/3p4/3L4/8/8/4K3 w - - bm d4d5,d5c6 Ke2;", ["d4c6xd5", "e1e2"]),
        (LIONS, "7k/8/8/3p4/3L4/8/8/4K3 w - - bm Lc6,Ke2;", ["d4c6", "e1e2"]),
    ] {
        let record = EpdRecord::read(line);
        let game = record.position(&game(name)).unwrap().0;
        let moves = record.operations[0].moves(&game, None).unwrap();
        assert_eq!(moves.iter().map(|&mv| game.coordinates(mv)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_game_may_have_64_piece_types() {
    let army = largest_army();
    let played = random_game(game(&army), 30, |_, _| {});
    assert_eq!(played.rules().pieces.len(), 64);
    assert_comes_back(&played, MoveForm::San);

    let board = "14a'k/P15/16/16/16/16/16/16/16/16/16/16/16/16/16/K13A!A'";
    let mut game = at(&army, &format!("'{board}'"));
    assert_eq!(game.fen(), format!("{board} w - - 0 1"));
    assert_eq!(at(&army, board).fen(), game.fen());
    game.legal_moves(None).into_iter().for_each(|mv| assert_is_read_back(&mut game, mv));
    for (text, coordinates) in [
        ("a16=A", "a15a16a"),
        ("a16=A'!", "a15a16a'"),
        ("a16=A!", "a15a16a!"),
        ("a16=A!?", "a15a16a!"),
        ("a16=Z!?", "a15a16z"),
        ("A!m4!", "o1m4"),
    ] {
        let in_pgn = read_movetext(&format!("1. {text}"), &game).unwrap().0.moves[0].mv;
        assert_eq!(game.parse_move(text, None), Ok(in_pgn));
        assert_eq!(game.coordinates(in_pgn), coordinates);
    }
    // White has three king moves, four promotions, and two moves each of A! and A'.
    let leaves: u64 = game.perft_by_move(2, None).iter().map(|count| count.1).sum();
    assert_eq!(leaves, 11 * 5);

    // The last kind's slot otherwise stands for a pawn or a king that the game lacks.
    for army in [army.clone(), army.replace("fmWfcF", "WF")] {
        let fen = "15k/16/16/16/16/16/16/16/16/16/16/16/16/14a'1/16/K14A' w";
        let position = position::<U256>(&army, Some(fen));
        let (model, depth) = (Model::new(position.tables().clone()), Some(3));
        let report =
            crate::search::tests::search(&position, &model, &Limits { depth, ..Limits::default() });
        assert_eq!(position.coordinates(report.lines[0].moves[0]), "p1o3");
    }
}

#[test]
fn marks_are_given_only_to_a_game_of_over_26_types() {
    let letters = |count: u8| {
        let line = |n| format!("man:A':W::{}{}\n", char::from(b'a' + n % 16), 2 + n / 16);
        let lines: String = (0..count).map(line).collect();
        let game = game(&format!("files=16\nranks=16\nmaxPromote=0\n{lines}king:K:K::a1"));
        game.rules().pieces.iter().map(|piece| piece.letter).collect::<String>()
    };
    assert_eq!(letters(25), "AMNBCDEFGHIJLOQRSTUVWXYZPK");
    assert_eq!(letters(27), "A'AMNBCDEFGHIJLOQRSTUVWXYZM'N'K");
}
