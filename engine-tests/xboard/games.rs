//! How games are announced, and what is particular to each.

use super::*;
use crate::support::output;

/// Only the king can move, and it stands on rank 16.
const KING_ON_RANK_16: &str = "k3/4/4/3K/4/4/4/4/4/4/4/4/4/p3/P3/4 b - - 0 1";

#[test]
fn two_engines_agree_on_the_moves_of_every_built_in_game() {
    let (mut mover, mut follower) = (engine(SCRIPT, "normal"), engine(SCRIPT, "normal"));
    for line in output(&["variants"]).lines() {
        let name = line.split(' ').next().unwrap();
        for engine in [&mut mover, &mut follower] {
            let said = reply(engine, &format!("new\nvariant {name}\nsd 1\nforce\ncomputer"));
            assert!(!said.contains("rror"), "{name}: {said}");
        }
        for _ in 0..6 {
            let said = reply(&mut mover, "go");
            let text: String = said.lines().filter_map(|line| line.strip_prefix("move ")).collect();
            if text.is_empty() {
                // A losing game, or one on a small board, can be over this soon.
                assert!(said.contains(" wins ") || said.contains(" mates"), "{name}: {said}");
                assert_eq!(reply(&mut follower, "go"), said, "{name}");
                break;
            }
            assert_eq!(reply(&mut follower, &format!("usermove {text}")), "", "{name}: {said}");
        }
    }
}

#[test]
fn only_games_that_xboard_lacks_are_described() {
    assert_eq!(announce(XBOARD, &[], "capablanca").1, "");
    let said = announce(XBOARD, &[], "modern-kamil").1;
    assert_has(
        &said,
        "setup (PNBRQ...................CKpnbrq...................ck) 10x10+0_elven 10/",
    );
    assert_has(&said, "piece K& KisjO2");
    assert!(!said.contains("piece P") && !said.contains("telluser"), "{said}");
}

#[test]
fn moves_are_translated_or_the_user_is_told() {
    let folder = tempfile::tempdir().unwrap();
    for (xbetza, older) in [
        ("CC", Some("C0")),
        ("lhN", Some("lbblfllfN")),
        ("DX", Some("mpafmpafmpafmpafW")),
        ("[F?R]", Some("FyafsF")),
        ("gQ", Some("gafBgafR")),
        ("nH", Some("afafW")),
        ("mRcpR", Some("mRcpR")),
        ("WkR", None),
        ("FfmW*", None),
    ] {
        let file = folder.path().join("trial.txt");
        let text = format!("parent=chess\nqueen:Q:{xbetza}:queen:\n");
        std::fs::write(&file, text).unwrap();
        let said = announce(XBOARD, &["--variant", file.to_str().unwrap()], "trial").1;
        assert_eq!(said.contains("-testLegality false"), older.is_none(), "{said}");
        older.into_iter().for_each(|older| assert_has(&said, &format!("piece Q& {older}\n")));
    }
}

#[test]
fn a_loaded_game_is_offered_under_a_name_that_xboard_cannot_mistake() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("grand.txt"), "parent=losalamos\n").unwrap();
    let mut engine = engine(XBOARD, "normal");
    let said = reply(&mut engine, &format!("option VariantPath={}", folder.path().display()));
    assert_has(&said, "variants=\"normal,grand,caravan-grand,");
    assert_has(&reply(&mut engine, "new\nvariant grand"), "-variant caravan-grand");
    let said = reply(&mut engine, "new\nvariant caravan-grand");
    assert!(said.contains(" 6x6+0_fairy ") && !said.contains("telluser"), "{said}");
}

#[test]
fn only_xboard_gets_a_shuffled_array() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mixed.txt");
    std::fs::write(&file, "parent=chess\nshuffle=QNB\nking:K:K:king:\n").unwrap();
    let arrays = |host| {
        let mut engine = announce(host, &["--variant", file.to_str().unwrap()], "mixed").0;
        let start = |_| reply(&mut engine, "force\ne2e4\nnew\nvariant mixed");
        (0..8).map(start).collect::<std::collections::HashSet<_>>().len()
    };
    assert!(arrays(XBOARD) > 1);
    assert_eq!(arrays(RUNNER), 1);
}

#[test]
fn ten_ranks_count_from_zero_and_xboards_en_passant_square_is_mended() {
    let mut engine = engine(XBOARD, "modern-kamil");
    assert_eq!(reply(&mut engine, "force\ne2e4\na7a6\ne4e5\nd7d5\ne5d6"), "");
    let board = "5k4/10/10/10/3pP5/10/10/10/10/5K4";
    assert_eq!(reply(&mut engine, &format!("setboard {board} w - d8 0 1\ne5d6")), "");
    assert_has(
        &reply(&mut engine, &format!("setboard {board} w - - 0 1\ne5d6")),
        "Illegal move: e5d6",
    );
}

#[test]
fn a_king_that_leaps_castles_in_two_legs() {
    let mut engine = engine(XBOARD, "camelopard");
    reply(&mut engine, "force\nsetboard 6k5/12/12/12/12/12/12/12/12/12/12/6K4H w - - 0 1");
    assert!(reply(&mut engine, "lift g1").ends_with("/4YY1YY2C"));
    assert!(reply(&mut engine, "put l1\nlift l1").ends_with("/12/10Y1"));
    assert_has(&reply(&mut engine, "usermove g1k1"), "then l1, then k1");
    assert_eq!(reply(&mut engine, "usermove g1k1,l1j1\nundo\nusermove g1i1\nundo"), "");
    engine.send("analyze\nexclude all\ninclude g1k1,l1j1\nping 1");
    engine.until("pong 1");
    // The first depths may be done before the pong.
    assert_has(engine.until("").last().unwrap(), " g1k1,l1j1");
}

#[test]
fn promotions_are_marked_and_offered() {
    let mut engine = engine(XBOARD, "modern-kamil");
    reply(&mut engine, "force\nsetboard 9k/10/10/1P8/10/10/10/10/10/K9 w - - 0 1");
    assert_has(&reply(&mut engine, "lift b6"), "highlight 10/10/1M8/10/10/10/10/10/10/10");
    assert_eq!(reply(&mut engine, "put b7"), "choice QRBNC");
    assert_eq!(reply(&mut engine, "usermove b6b7c"), "");
}

#[test]
fn a_move_from_rank_16_goes_only_to_a_host_that_can_read_it() {
    let (mut engine, said) = announce(XBOARD, &[], "oblong");
    assert_has(&said, "-rankOffset 1");
    let said = answer(&mut engine, KING_ON_RANK_16);
    assert!(said.starts_with("tellusererror") && !said.contains("\nmove"), "{said}");
    assert!(reply(&mut engine, "option Rank Offset=1\ngo").starts_with("move a15"));

    let (mut engine, said) = announce(XBOARD, &["--rank-offset", "1", "--referee"], "oblong");
    assert!(!said.contains("telluser"), "{said}");
    assert!(answer(&mut engine, KING_ON_RANK_16).starts_with("move a15"));
    assert_has(&reply(&mut engine, "new\nvariant jamal"), "without -rankOffset");
    for host in [SCRIPT, RUNNER] {
        assert!(
            answer(&mut super::engine(host, "oblong"), KING_ON_RANK_16).starts_with("move a16")
        );
    }
}

#[test]
fn cutechess_clis_stray_move_is_passed_over() {
    for variant in ["normal", "camelopard"] {
        let mut engine = engine(CUTECHESS, variant);
        assert_eq!(reply(&mut engine, "force\nb2b3"), "");
    }
}
