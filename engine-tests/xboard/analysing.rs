//! Analysis mode.

use super::*;

/// The best move at depth 3 of a fresh analysis.
fn first_move(engine: &mut Dialogue) -> String {
    engine.send("exit\nping 1\nanalyze");
    engine.until("pong 1");
    engine.until("3 ").last().unwrap().split(' ').nth(4).unwrap().into()
}

#[test]
fn analysis_follows_moves_and_never_plays() {
    let mut engine = engine(SCRIPT, "normal");
    reply(&mut engine, "force\nsetboard 4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1");
    assert_eq!(first_move(&mut engine), "e4d5");
    let said = reply(&mut engine, "usermove e1f2\nexit");
    assert!(!said.contains("move "), "{said}");
    assert!(first_move(&mut engine).starts_with("d5"));
    assert_has(&reply(&mut engine, "undo\n."), "stat01: ");
    assert_eq!(first_move(&mut engine), "e4d5");
}

#[test]
fn moves_can_be_excluded_until_the_position_changes() {
    let mut engine = engine(SCRIPT, "normal");
    reply(&mut engine, "force\nsetboard 4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1\nanalyze");
    assert_has(&reply(&mut engine, "exclude all"), "0 0 0 0 (every move is excluded)");
    reply(&mut engine, "include e1f1");
    assert_eq!(first_move(&mut engine), "e1f1");
    reply(&mut engine, "include all\nexclude e4d5");
    assert_ne!(first_move(&mut engine), "e4d5");
    reply(&mut engine, "usermove e1f1\nundo");
    assert_eq!(first_move(&mut engine), "e4d5");
}

#[test]
fn several_lines_are_shown_on_request() {
    let mut engine = engine(SCRIPT, "normal");
    engine.send("option MultiPV=3\nanalyze");
    assert_eq!(engine.until("3 ").iter().filter(|line| line.starts_with("2 ")).count(), 3);
}

#[test]
fn the_status_counts_the_moves_that_are_left() {
    let mut engine = engine(SCRIPT, "normal");
    engine.send("analyze");
    engine.until("3 ");
    let said = reply(&mut engine, ".");
    let status: Vec<&str> = said.split_once("stat01: ").unwrap().1.split_whitespace().collect();
    assert!(status[3].parse::<u32>().unwrap() < 20 && status[4] == "20", "{said}");
    // More threads apply at once, to a search that begins again.
    engine.send("cores 2");
    engine.until("1 ");
}
