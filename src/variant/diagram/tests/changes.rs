//! `morph`, `captureMatrix`, the Diagram's drops, and castling in shuffled games.

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::{after, assert_warns, at, letters, load, moves, moves_from};
use crate::board::{Color, Piece};
use crate::game::Game;

const NINE: &str = "files=9 ranks=9 promoZone=0 royal=K
    pawn:P:sW::e2\nmorph=Z.......Z/C.......C\nknight:N:::b1\nmorph=////PPPPPPPPP////
    amazon:Z:::\nchancellor::::\nking:K:K::e1";

#[test]
fn a_morph_changes_a_piece_where_it_lands() {
    let game = at(NINE, "1P2k4/7P1/9/9/9/9/1N7/9/4K4 w");
    assert_eq!(after(&game, "b3c5"), "1P2k4/7P1/9/9/2P6/9/9/9/4K4");
    assert_eq!(after(&game, "b9a9"), "Z3k4/7P1/9/9/9/9/1N7/9/4K4");
    assert_eq!(after(&game, "h8i8"), "1P2k4/8C/9/9/9/9/1N7/9/4K4");
    assert_eq!(after(&at(NINE, "4k4/9/9/9/9/9/9/1p7/4K4 b"), "b2a2"), "4k4/9/9/9/9/9/9/c8/4K4");
}

#[test]
fn a_morph_promotes_bans_and_offers_a_choice() {
    let pawn = |keys: &str, map: &str| {
        let text = format!("{keys}\npawn::::a2\nmorph={map}\nrook::::\nqueen::::\nking:K:K::e1");
        at(&text, "7k/P7/8/8/1P6/8/8/4K3 w")
    };
    for keys in ["", "maxPromote=0"] {
        assert_eq!(moves_from(&pawn(keys, "Q"), "a7"), "a7a8");
        assert!(after(&pawn(keys, "Q"), "a7a8").starts_with("Q6k"));
    }
    assert_eq!(moves_from(&pawn("", "!/!/!/!"), "b4"), "");
    assert_eq!(moves_from(&pawn("promoZone=0", "///*"), "b4"), "b4b5q b4b5r");
    assert_eq!(moves_from(&pawn("", "///.*"), "a7"), "a7a8q a7a8r");
}

#[test]
fn two_types_with_one_id_change_into_each_other() {
    let text = "maxPromote=0 royal=K\nking:K:W::e1\nmorph=////K\nupper king:K:F::\nmorph=/////K";
    let game = at(text, "4k3/8/8/8/8/4K3/8/8 w");
    assert_eq!(letters(game.rules(), game.rules().royal_kinds()), "KU");
    assert_eq!(after(&game, "e3e4"), "4k3/8/8/8/4U3/8/8/8");
    assert_eq!(after(&at(text, "4k3/8/8/8/4U3/8/8/8 w"), "e4d3"), "4k3/8/8/8/8/3K4/8/8");
}

fn with_matrix(keys: &str, fen: &str) -> Game {
    at(&format!("maxPromote=0\n{keys}\npawn::::a2\nknight:N:::b1\nking:K:K::e1"), fen)
}

#[test]
fn the_matrix_changes_forbids_and_explodes() {
    let fen = "7k/8/8/2pnp3/4P3/3N4/8/K7 w";
    let game = with_matrix("captureMatrix=..N/.!", fen);
    assert_eq!(after(&game, "e4d5"), "7k/8/8/2pNp3/8/3N4/8/K7");
    assert_eq!(moves_from(&game, "d3"), "d3b2 d3b4 d3c1 d3e1 d3f2 d3f4");
    let blast = |keys| with_matrix(&format!("blastZone=K {keys} captureMatrix=.@3/\""), fen);
    assert_eq!(after(&blast("atomicCapture=0"), "d3e5"), "7k/8/8/2p1N3/8/8/8/K7");
    assert_eq!(after(&blast("atomicCapture=1"), "e4d5"), "7k/8/8/8/8/3N4/8/K7");
    assert_warns(blast("").rules(), "taken to explode too");
    assert_eq!(after(&with_matrix("captureMatrix=/02", fen), "d3e5"), "7k/8/8/2pn4/4P3/8/8/K7");
}

#[test]
fn the_matrix_acts_before_the_morph() {
    let text = "maxPromote=0 captureMatrix=.N\npawn::::a2\nknight:N:::\nmorph=///R\nrook::::\nking:K:K::e1";
    assert_eq!(after(&at(text, "7k/8/8/3p4/4P3/8/8/K7 w"), "e4d5"), "7k/8/8/3R4/8/8/8/K7");
}

#[test]
fn captures_fill_the_captors_hand() {
    let game = |holdings: i32, drops: &str, fen: &str| {
        let pieces = format!("pawn:P:fW{drops}::a3\ngold:G:WfF::\nking:K:K::e1");
        at(&format!("holdingsType={holdings} promoOffset=1 promoZone=3\n{pieces}"), fen)
    };
    assert_eq!(after(&game(-1, "", "7k/8/8/8/8/8/+p7/K7[] w"), "a1a2"), "7k/8/8/8/8/8/K7/8[P]");
    assert_eq!(after(&game(-2, "", "7k/8/8/8/8/8/g7/K7[] w"), "a1a2"), "7k/8/8/8/8/8/K7/8[G]");
    let count = |drops: &str| {
        let game = game(-1, drops, "7k/8/8/8/1P6/8/8/K7[P] w");
        moves(&game).matches('@').count()
    };
    assert_eq!(
        ["", "@", "@3", "j@3", "jf@3", "js@3", "b@8", "bb@1"].map(count),
        [61, 7, 23, 16, 14, 8, 0, 7]
    );
    assert_warns(game(-1, "", "").rules(), "no rules for drops");
    assert_warns(game(0, "@2", "").rules(), "its @ has no effect");
}

const MODEL: &str = "files=10 promoChoice=Q\npawn::::a2-j2\nknight:N:::b1,i1\nbishop::::d1,g1
    rook::::a1,j1\narchbishop::::c1\nchancellor::::h1\nqueen::::e1\nking::::f1\n";

#[test]
fn every_shuffled_array_castles_as_the_model_does() {
    let start = at(&format!("{MODEL}shuffle=N!BR!AC!QK"), "");
    let (mut rng, mut king_squares) = (SmallRng::seed_from_u64(1), Vec::new());
    for _ in 0..20 {
        let game = start.shuffled(&mut rng);
        let (rules, board) = (game.rules(), game.placement());
        let squares = |id| board.squares_of(Piece::new(Color::White, rules.kind_of(id).unwrap()));
        let shades = |id| squares(id).map(|s| rules.geometry.is_dark(s)).collect::<Vec<_>>();
        assert!(shades('A') == [true] && shades('Q') == [true] && shades('B')[0] != shades('B')[1]);
        let (king, rooks) = (squares('K').next().unwrap(), squares('R').collect::<Vec<_>>());
        assert!(rooks[0] < king && king < rooks[1] && game.fen().contains(" KQkq "));
        king_squares.push(king);
    }
    assert!(king_squares.iter().any(|&king| king != king_squares[0]));
    let bare = start.with_fen("5k4/10/10/10/10/10/10/1R4K1R1 w KQ").unwrap().0;
    assert_eq!(after(&bare, "O-O"), "5k4/10/10/10/10/10/10/1R5RK1");
    assert_eq!(after(&bare, "O-O-O"), "5k4/10/10/10/10/10/10/2KR4R1");
}

#[test]
fn a_shuffle_changes_neither_the_fingerprint_nor_the_written_arrays_notation() {
    let shuffled = "parent=chess\nshuffle=KQRN!B";
    assert_eq!(load(shuffled).fingerprint(), load("parent=chess").fingerprint());
    assert_eq!(load(shuffled).warnings, [""; 0]);
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    assert_eq!(moves(&at(shuffled, fen)), moves(&at("parent=chess", fen)));
    assert_eq!(at(shuffled, fen).fen(), fen);
}
