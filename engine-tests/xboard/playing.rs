//! Moves, clocks, results and bad input.

use super::*;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const ENDLESS: &str = "new\nst 100000\npost\ngo";

#[test]
fn it_replies_as_black_and_keeps_still_in_force_mode() {
    let mut engine = engine(SCRIPT, "normal");
    assert!(reply(&mut engine, "usermove e2e4").starts_with("move "));
    assert_eq!(reply(&mut engine, "new\nsd 1\nforce\ne2e4\nusermove e7e5\nplayother"), "");
    assert!(reply(&mut engine, "Nf3").starts_with("move "));
    assert_eq!(reply(&mut engine, "remove\nforce\nusermove g1f3"), "");
}

#[test]
fn a_mate_is_scored_played_and_claimed() {
    let said = answer(&mut engine(SCRIPT, "normal\npost"), MATE_IN_ONE);
    assert_has(&said, " 100001 ");
    assert!(said.ends_with("move a1a8\n1-0 {White mates}"), "{said}");
}

#[test]
fn where_claims_are_tested_the_loser_announces_the_result() {
    let mut engine = engine(XBOARD, "normal");
    let start = format!("force\nsetboard {MATE_IN_ONE}\ncomputer");
    assert_eq!(reply(&mut engine, &format!("{start}\ngo")), "move a1a8");
    assert_eq!(reply(&mut engine, &format!("{start}\nplayother\na1a8")), "1-0 {White mates}");
}

#[test]
fn a_draw_by_rule_is_claimed_or_else_offered_before_the_move() {
    let fen = "k7/8/8/8/8/8/1q6/K7 w - - 0 1";
    let claimed = answer(&mut engine(SCRIPT, "normal"), fen);
    assert_eq!(claimed, "move a1b2\n1/2-1/2 {Draw by insufficient mating material}");
    assert_eq!(answer(&mut engine(CUTECHESS, "normal"), fen), "offer draw\nmove a1b2");
}

#[test]
fn a_draw_is_accepted_only_when_worse() {
    for (side, response) in [("w", ""), ("b", "offer draw")] {
        let mut engine = engine(SCRIPT, "normal");
        answer(&mut engine, &format!("8/4k3/8/8/8/8/8/RR2K3 {side} - - 0 1"));
        assert_eq!(reply(&mut engine, "draw"), response);
    }
}

#[test]
fn a_search_is_ended_by_move_now_force_quit_and_the_end_of_input() {
    let mut engine = engine(SCRIPT, "normal");
    engine.send(ENDLESS);
    engine.until("2 ");
    assert_has(&reply(&mut engine, "ping 1\n?"), "move ");
    engine.send(ENDLESS);
    engine.until("2 ");
    assert!(!reply(&mut engine, "force").contains("move "));
    assert_eq!(reply(&mut engine, "usermove e2e4"), "");
    engine.send(ENDLESS);
    assert_eq!(engine.close(), Some(0));

    let mut engine = super::engine(SCRIPT, "normal");
    engine.send(&format!("{ENDLESS}\nping 1\nquit"));
    assert_eq!(engine.close(), Some(0));
}

#[test]
fn every_limit_ends_a_search() {
    let mut engine = engine(SCRIPT, "normal");
    for limit in [
        "st 0.05",
        "st 0\ntime 5",
        "level 0 600 0\ntime 20",
        "level 40 0:01 0",
        "st 100\nnps 10",
        "st 0.05\nnps 0",
    ] {
        assert!(reply(&mut engine, &format!("new\n{limit}\ngo")).starts_with("move "), "{limit}");
    }
    let said = reply(&mut engine, "new\npost\nsd 3\ngo");
    assert!(said.lines().rev().nth(1).unwrap().starts_with("3 "), "{said}");
}

#[test]
fn pondering_survives_a_hit_a_miss_and_a_take_back() {
    let mut engine = engine(SCRIPT, "normal");
    reply(&mut engine, "hard\nsd 4\nusermove e2e4");
    let hint = reply(&mut engine, "hint");
    let expected = hint.strip_prefix("Hint: ").unwrap();
    assert!(reply(&mut engine, &format!("usermove {expected}")).starts_with("move "));
    assert!(reply(&mut engine, "remove\nusermove h2h3").starts_with("move "));
    assert!(reply(&mut engine, "easy\nhint").starts_with("Hint: "));
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut engine = engine(SCRIPT, "normal");
    reply(&mut engine, &format!("force\nsetboard {MATE_IN_ONE}"));
    for (command, cause) in [
        ("usermove a1b2", "Illegal move (the rook on a1 cannot move to b2): a1b2"),
        ("usermove", "Illegal move"),
        ("usermove a1a2,a2a3", "two legs"),
        ("undo", "Error (no move to take back): undo"),
        ("setboard 8/8 w", "tellusererror Illegal position: the board has 2 ranks"),
        ("variant camelopart", "did you mean 'camelopard'"),
        ("level 40", "Error (it takes moves"),
        ("st soon", "Error (it takes a number"),
        ("memory 0", "Hash must be a number"),
        ("cores many", "Threads must be a number"),
        ("option Colour=1", "Error (unknown option)"),
        ("option Referee=2", "must be 0 or 1"),
        ("option VariantPath=missing.txt", "cannot read missing.txt"),
        ("roll 3", "played without dice"),
        ("lift z9", "Error (no such square)"),
        ("exclude a1a1", "a1a1"),
        ("dance", "Error (unknown command): dance"),
    ] {
        assert_has(&reply(&mut engine, command), cause);
    }
    assert_has(&reply(&mut engine, &"x".repeat(2 << 20)), "over 1 MiB");
    assert_has(&reply(&mut engine, "memory 2\ncores 2\noption Clear Hash\ngo"), "move a1a8");
}

#[test]
fn it_does_not_play_on_from_a_board_that_xboard_no_longer_shows() {
    let mut engine = engine(XBOARD, "normal");
    assert_has(&answer(&mut engine, "8/8/8/8/8/8/8/8 w - - 0 1"), "Caravan cannot move");
    assert_has(&answer(&mut engine, MATE_IN_ONE), "move a1a8");
}

#[test]
fn after_playother_it_ponders_without_moving() {
    let mut engine = engine(SCRIPT, "normal");
    assert_eq!(reply(&mut engine, "hard\nplayother"), "");
    #[cfg(target_os = "linux")]
    {
        let (before, began) = (engine.processor_ticks(), std::time::Instant::now());
        while engine.processor_ticks() < before + 20 {
            assert!(began.elapsed() < crate::support::PATIENCE, "it is idle");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }
    assert!(reply(&mut engine, "e2e4").starts_with("move "));
}
