//! The first version's ways to set a position up.

use super::*;

#[test]
fn edit_sets_a_board_up_and_keeps_the_side_to_move() {
    let mut engine = engine(SCRIPT, "normal");
    let board = "#\nKh1\nPg2\nPh2\nQd4\nxd4\nc\nKe8\nRa8";
    assert_eq!(reply(&mut engine, &format!("force\na2a3\nedit\n{board}\n.")), "");
    assert_eq!(reply(&mut engine, "e8c8\nundo"), "", "pieces at home may castle");
    assert_eq!(reply(&mut engine, "go"), "move a8a1\n0-1 {Black mates}");
    assert_has(&reply(&mut engine, "new\nedit\nZa3"), "Error (no such piece): Za3");
    assert_has(&reply(&mut engine, "#\n."), "Illegal position");
    assert_eq!(reply(&mut engine, "force\ne2e4"), "");
}

#[test]
fn white_and_black_put_a_side_on_move() {
    let mut engine = engine(SCRIPT, "normal");
    assert_eq!(reply(&mut engine, "black\nforce\ne7e5"), "");
    // The old idiom for starting the engine changes nothing, so the move can still be taken back.
    assert_eq!(reply(&mut engine, "black\ntime 100\notim 100\nwhite\nforce\ne2e4\nremove"), "");
}
