//! Piece lines and keys.

use std::collections::HashSet;

use super::{ARMY, assert_warns, board, letters, load, load_with_army};
use crate::board::{Color, Kind, KindSet};
use crate::rules::Rules;

fn all_letters(rules: &Rules) -> String {
    letters(rules, rules.kinds().collect())
}

#[test]
fn a_name_supplies_a_missing_id_and_move() {
    for (line, files, letter, betza) in [
        ("Cannon::::a1", 8, 'C', "mRcpR"),
        ("horse::::a1", 8, 'H', "mafsW"),
        ("marshall:X:::a1", 8, 'X', "RN"),
        ("rook::R4::a1", 8, 'R', "R4"),
        ("falcon::::a1", 10, 'F', "mafmafsKmafsmafKmaflmafrKmafrmaflK"),
    ] {
        let rules = load(&format!("files={files}\nmaxPromote=0\n{line}\nking::::e1"));
        let (piece, king) = (&rules.pieces[0], &rules.pieces[1]);
        assert_eq!((piece.letter.character(), piece.betza.as_str()), (letter, betza));
        assert_eq!(king.betza, if files > 8 { "KisO3" } else { "KisO2" });
    }
}

#[test]
fn shared_and_long_ids_get_letters_of_their_own() {
    for (lines, expected, warning) in [
        ("knight::::b1\nking::::e1", "NK", "knight: its id 'K'"),
        ("dragon king:DK:RF::a1\ndog:D:W::b1\nking::::e1", "RDK", "so it is written R"),
        ("tokin:+P:WfF::a1\nking::::e1", "TK", "tokin: its id '+P'"),
        ("pawn:p:fW::a2\nking::::e1", "PK", "so it is written P"),
        ("royal=K\nking::::e1\nkirin::FD::a1", "KI", "kirin: its id 'K'"),
    ] {
        let rules = load(&format!("maxPromote=0\n{lines}"));
        assert_eq!(all_letters(&rules), expected);
        assert_eq!(rules.piece(rules.royal.unwrap()).name, "king");
        assert_warns(&rules, warning);
    }
}

#[test]
fn squares_are_placed_by_range_symmetry_and_order() {
    for (text, expected) in [
        ("rook::::a1-b2\nking::::d1", "rr1k/rr2/4/RR2/RR1K"),
        ("symmetry=rotate\nrook::::a1\nking::::c1", "1k1r/4/4/4/R1K1"),
        ("symmetry=none\nrook::::,,c3\nking::::a1,,d5", "3k/4/2r1/4/K3"),
        ("rook::::a1,,b4\nking::::d1", "r2k/1r2/4/4/R2K"),
        ("rook::::a1-d1\nking::::c1", "rrkr/4/4/4/RRKR"),
        ("firstRank=0\nrook::::a1\nking::::d0", "3k/r3/4/R3/3K"),
        ("hole::::a1,b3\nking::::d1", "*2k/4/1*2/4/*2K"),
        ("rook::::a1\nsymmetry=none\nking::::d1,,b5", "rk2/4/4/4/R2K"),
        ("rook:R:R:https://example.org/%r.png:a1\nking::::d1", "r2k/4/4/4/R2K"),
        ("rook:R:R:draw?size=50&p=%r:a1\nking::::d1", "r2k/4/4/4/R2K"),
        ("rook::::a1\nking::::d1\nstartFen=k2*/4/r3/4/K3", "k2*/4/r3/4/K3"),
    ] {
        assert_eq!(board(&load(&format!("files=4\nranks=5\nmaxPromote=0\n{text}"))), expected);
    }
}

#[test]
fn the_royal_is_the_last_piece_unless_named() {
    for (keys, expected) in
        [("", 'K'), ("royal=4", 'Q'), ("royal=Q", 'Q'), ("royal=5\nroyal=K", 'K')]
    {
        let rules = load_with_army(&format!("promoChoice=R\n{keys}"));
        assert_eq!(rules.piece(rules.royal.unwrap()).letter, expected, "{keys}");
    }
    let after_hole = load("maxPromote=0\nroyal=1\nhole::::a1\nking::::e1\nrook::::h1");
    assert_eq!(after_hole.royal, Some(Kind(0)));
}

#[test]
fn keys_set_how_the_game_ends() {
    let usual = load_with_army("");
    assert!(!usual.stalemate_loses() && usual.baring.is_empty() && !usual.leap_in_check);
    assert_eq!((usual.draw_moves, usual.repetitions), (Some(50), Some(3)));

    let own = load_with_army("stalemate=win drawMoves=0 repetitions=5 leapInCheck=1");
    assert!(own.stalemate_loses() && own.leap_in_check);
    assert_eq!((own.draw_moves, own.repetitions), (None, Some(5)));

    for (keys, expected) in
        [("baring=0", "PNRQ"), ("baring=1\nbaring=3", "PR"), ("baring=N,Q", "NQ")]
    {
        let rules = load_with_army(keys);
        assert_eq!(letters(&rules, rules.baring), expected);
    }
}

#[test]
fn promotion_choices_depend_on_rank_and_hand() {
    for (keys, square, in_hand, expected) in [
        ("", "a8", KindSet::EMPTY, "NRQ"),
        ("", "a7", KindSet::EMPTY, ""),
        ("promoChoice=", "a8", KindSet::EMPTY, "NRQ"),
        ("promoChoice=Q, N", "a8", KindSet::EMPTY, "NQ"),
        ("promoZone=3 promoChoice=!PNR2Q1", "a6", KindSet::EMPTY, "PN"),
        ("promoZone=3 promoChoice=!PNR2Q1", "a7", KindSet::EMPTY, "PNR"),
        ("promoZone=3 promoChoice=!PNR2Q1", "a8", KindSet::EMPTY, "NRQ"),
        ("promoChoice=N*R*Q", "a8", KindSet::EMPTY, "N"),
        ("promoChoice=N*R*Q", "a8", KindSet::EMPTY.with(Kind(2)), "NR"),
    ] {
        let rules = load_with_army(keys);
        let square = rules.geometry.parse_square(square).unwrap();
        for (color, square) in
            [(Color::White, square), (Color::Black, rules.geometry.mirrored(square))]
        {
            let choices =
                rules.promotion_choices(crate::board::Piece::new(color, Kind(0)), square, in_hand);
            assert_eq!(letters(&rules, choices), expected, "{keys}");
        }
    }
}

#[test]
fn the_first_lines_are_the_ones_that_promote() {
    for (keys, expected) in
        [("", "P"), ("maxPromote=2", "PN"), ("maxPromote=0", ""), ("promoZone=0", "")]
    {
        let rules = load_with_army(keys);
        assert_eq!(letters(&rules, rules.promotion.promoters), expected, "{keys}");
    }
}

#[test]
fn a_long_id_in_promo_choice_offers_the_ids_inside_it() {
    let army = "pawn::::a2\nknight:N:::\nrook::::\nnightrider:NR:::\nking::::e1";
    for (choice, expected) in [("NR", "NRI"), ("NR,R", "RI")] {
        let rules = load(&format!("promoChoice={choice}\n{army}"));
        assert_eq!(letters(&rules, rules.promotes_to(Kind(0))), expected);
    }
}

#[test]
fn hands_stock_promotions() {
    let rules =
        load("holdingsType=1 promoChoice=*R*Q pawn::::a2 rook:::::2 queen:::::1,3 king::::e1");
    let hands: Vec<_> = rules.pieces.iter().map(|piece| piece.hand).collect();
    assert_eq!(hands, [[0, 0], [2, 2], [1, 3], [0, 0]]);
    assert_eq!(letters(&rules, rules.stocked_kinds()), "RQ");
    assert!(rules.promotion.captures_restock && rules.warnings.is_empty());
}

#[test]
fn an_offset_promotes_each_piece_to_its_own_partner() {
    let rules = load(
        "promoOffset=3 maxPromote=2 \
         pawn::fW::a3 lance::::a1 silver::::b1 gold::::c1 horse:H:BW:: king::K::e1",
    );
    assert_eq!(rules.promotion.upgrades, [(Kind(0), Kind(3)), (Kind(1), Kind(4))]);
    assert!(rules.promotion.choices.is_empty() && !rules.promotion.upgrades_inside);

    let short =
        load("promoOffset=3 maxPromote=2 royal=K pawn::fW::a3 lance::::a1 king::K::e1 gold::::");
    assert_eq!(short.promotion.upgrades, [(Kind(0), Kind(3)), (Kind(1), Kind(3))]);
}

#[test]
fn a_shuffle_keeps_its_conditions_and_the_symmetry() {
    let rules = load(
        "shuffle=N!BQ:R pawn::::a2-h2 knight:N:::b1,g1 bishop::::c1,f1 rook::::a1,h1 queen::::d1 king::K::e1",
    );
    let mut seen = HashSet::new();
    for _ in 0..100 {
        let start = rules.shuffled_start(&mut rand::rng());
        let fen = crate::notation::fen::write_board(&start, &rules);
        let (black, white) = (&fen[..8], &fen[fen.len() - 8..]);
        let files = |letter| white.match_indices(letter).map(|found| found.0).sum::<usize>();
        assert_eq!(black.to_uppercase(), white);
        assert_eq!((files('K'), files('R'), files('B') % 2), (4, 7, 1), "{white}");
        seen.insert(fen);
    }
    assert!(seen.len() > 5, "{seen:?}");
}

#[test]
fn a_shuffle_that_cannot_be_played_leaves_the_written_array() {
    for (text, why) in [
        (format!("shuffle=NRQK royal=K\n{ARMY}bishop::::a1"), "shuffled castling"),
        (format!("shuffle=NQ\nstartFen=1n6/k7/8/8/8/8/K7/1N1Q4\n{ARMY}"), "unequal arrays"),
    ] {
        let rules = load(&text);
        assert_warns(&rules, why);
        assert_eq!(rules.shuffled_start(&mut rand::rng()), rules.start.board);
    }
    assert!(load_with_army("shuffle=NQ").shuffle.is_some());
}

#[test]
fn a_game_changes_only_what_it_names_of_its_parent() {
    let rules = load("parent=chess\nname=My Game!\nfirstRank=0\nknight:N:NN::\nqueen:Q:Q::d2");
    assert_eq!(board(&rules), "rnb1kbnr/pppppppp/3q4/8/8/3Q4/PPPPPPPP/RNB1KBNR");
    assert_eq!(rules.pieces[1].betza, "NN");
    assert_eq!((rules.name.as_str(), rules.title.as_str()), ("my-game", "My Game!"));
    assert_eq!(rules.xboard_name, None);
}

#[test]
fn a_start_fen_keeps_its_other_fields() {
    let fen = "startFen=4k3/8/8/8/4P3/8/8/R3K3 b Q e3 0 9";
    for text in [format!("{fen}\n{ARMY}"), format!("{fen} {}", ARMY.replace('\n', " "))] {
        let rules = load(&text);
        let start = crate::notation::fen::write(&rules.start, &rules);
        assert_eq!(start.split_once(' ').unwrap().1, "b Q e3 0 9");
    }
}

#[test]
fn whatever_is_passed_over_or_assumed_gets_a_warning() {
    for (lines, words) in [
        ("wormholes=3", "line 1: unknown key 'wormholes'"),
        ("promozone=3", "did you mean 'promoZone'"),
        ("promoZone=2\npromoZone=3", "line 2: promoZone: '3' replaces the earlier '2'"),
        ("promoChoice=QX", "no piece has an id in 'X'"),
        ("promoChoice=X", "offers it nothing"),
        ("maxPromote=0 mule::nN::c1", "mule: nN has no agreed path; it is played as the xiangqi"),
        ("shuffle=QX", "no piece has an id in 'X'"),
        ("stalemate=Draw", "the stalemated side loses"),
        ("maxPromote=0 statue::::c1", "statue: no move is given"),
        ("maxPromote=0 bishop:::::1", "bishop: those in hand stay there"),
        ("bishop:B:b:bishop:", "does not look like a piece"),
        ("bishop:B:B:c1,f1 files=8", "needs five fields"),
    ] {
        assert_warns(&load_with_army(lines), words);
    }
    assert_warns(&load("maxPromote=0 king::::e1 queen::::d1"), "queen: as the last piece");
    assert_warns(&load("parent=gothic\nwazir:W:W::a3"), "wazir: its squares are ignored");
    assert_warns(&load("maxPromote=0 symmetry=flip king::::e1,,e8"), "taken as 'none'");
}

#[test]
fn cosmetic_keys_and_rules_that_are_off_pass_in_silence() {
    let keys =
        "graphicsDir=/a/b/ squareSize=50 lightShade=#FFF whitePrefix= iron=0 atomicCapture=0";
    assert_eq!(load_with_army(keys).warnings, [""; 0]);
}
