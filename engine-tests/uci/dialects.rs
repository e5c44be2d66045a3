//! USI and UCCI.

use super::{assert_refused, best_move, legal_moves, reply};
use crate::support::Dialogue;

/// An engine that has been greeted, and its answer.
fn greeted(greeting: &str, flags: &[&str]) -> (Dialogue, String) {
    let mut engine = Dialogue::start(flags);
    engine.send(greeting);
    let said = engine.until(&format!("{greeting}ok")).join("\n");
    (engine, said)
}

fn last_line(engine: &mut Dialogue, commands: &str, start: &str) -> String {
    engine.send(commands);
    engine.until(start).pop().unwrap()
}

#[test]
fn each_dialect_has_its_own_game_and_names_for_options() {
    let (mut usi, said) = greeted("usi", &[]);
    for part in
        ["name USI_Hash type", "name Skill_Level type", "USI_Variant type combo default shogi "]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    let options = "setoption name USI_Hash value 8\nsetoption name USI_Ponder value true\n\
                   setoption name Skill_Level value 5\nusinewgame\ngameover lose";
    assert_eq!(reply(&mut usi, options), "");
    assert_refused(&mut usi, "setoption name USI_Hash value 0", "from 1 to");
    reply(&mut usi, "setoption name USI_Variant value minishogi");
    assert!(legal_moves(&mut usi).contains(&"5d5c".into()));
    assert!(greeted("usi", &["--variant", "judkins"]).1.contains("default judkins "));

    let (mut ucci, said) = greeted("ucci", &[]);
    for part in ["option hashsize type spin", "option usemillisec type", "default xiangqi "] {
        assert!(said.contains(part), "{part}: {said}");
    }
    let options = "setoption hashsize 8\nsetoption usemillisec on\nsetoption usebook false\nsetoption newgame";
    assert_eq!(reply(&mut ucci, options), "");
    assert_refused(&mut ucci, "setoption threads many", "from 1 to");
    assert_eq!(last_line(&mut ucci, "quit", "bye"), "bye");
}

#[test]
fn usi_reads_and_writes_sfen_and_its_moves() {
    let mut engine = greeted("usi", &[]).0;
    let said = reply(&mut engine, "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e\nd");
    let sfen = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/4B4/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
    assert!(said.ends_with(&format!("\nSfen: {sfen}")), "{said}");
    let sfen = "8l/1l+R2P3/p2pBG1pp/kps1p4/Nn1P2G2/P1P1P2PP/1PS6/1KSG3+r1/LN2+p3L w Sbgn3p 124";
    assert!(reply(&mut engine, &format!("position sfen {sfen}\nd")).ends_with(sfen));
    for (command, cause) in [
        ("position startpos moves 7g7e", "'7g7e'"),
        ("position startpos moves 7g7f+", "cannot promote"),
        ("position startpos moves 5e5d", "5e "),
        ("position sfen 4k4/9/9/9/9/9/9/9/4K4 x - 1", "b or w"),
        ("position sfen 4k4/9/9/9/9/9/9/9/4K4 b 999P 1", "'999P'"),
        ("position sfen 4k4/9/9/4K4 b - 1", "4 ranks"),
    ] {
        assert_refused(&mut engine, command, cause);
    }
    assert!(reply(&mut engine, "d").ends_with(sfen));
}

#[test]
fn usi_counts_a_mate_in_plies_and_resigns_when_mated() {
    let mut engine = greeted("usi", &[]).0;
    let position = "position sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 2G 1";
    engine.send(&format!("{position} moves 5d5c+ 5a4a\ngo btime 0 wtime 0 byoyomi 500"));
    assert!(engine.until("bestmove").join("\n").contains(" score mate 1 "));
    engine.send(&format!("{position} moves 5d5c+\ngo depth 4"));
    assert!(engine.until("bestmove").join("\n").contains(" score mate -2 "));
    let mated = format!("{position} moves 5d5c+ 5a4a G*4b\ngo byoyomi 100");
    assert_eq!(best_move(&mut engine, &mated), "resign");
}

#[test]
fn go_mate_looks_for_a_mate_by_checks() {
    let mut engine = greeted("usi", &[]).0;
    let mut solve = |sfen: &str, time: &str| {
        last_line(&mut engine, &format!("position sfen {sfen}\ngo mate {time}"), "checkmate")
    };
    let classic = "3sks3/9/4S4/9/1B7/9/9/9/4K4 b S 1";
    let line = solve(classic, "infinite");
    assert!(["checkmate 8e5b+ 4a5b S*4b", "checkmate 8e5b+ 6a5b S*6b"].contains(&&*line), "{line}");
    assert_eq!(solve("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "60000"), "checkmate G*5b");
    // There is no check.
    assert_eq!(solve("8k/9/9/8P/9/9/9/9/4K4 b - 1", "infinite"), "checkmate nomate");
    assert_eq!(solve(classic, "0"), "checkmate timeout");
    solve("4k4/9/4P4/9/9/9/9/9/9 b G 1", "0");
    assert!(reply(&mut engine, "position startpos\nd").ends_with("/LNSGKGSNL b - 1"));
}

#[test]
fn ucci_counts_ranks_from_zero_and_keeps_to_bans() {
    let mut engine = greeted("ucci", &[]).0;
    reply(&mut engine, "position startpos moves h2e2 h9g7");
    let mut moves = legal_moves(&mut engine);
    assert!(moves.contains(&"h0g2".into()), "{moves:?}");
    let all = moves.join(" ");
    let spared = moves.pop().unwrap();
    let ban = format!("banmoves {}\ngo time 1000 increment 0 opptime 1000", moves.join(" "));
    assert_eq!(best_move(&mut engine, &ban), spared);
    assert_refused(&mut engine, "banmoves a0a9", "'a0a9'");
    last_line(&mut engine, &format!("banmoves {all}\ngo depth 1"), "nobestmove");

    let position = "position fen 4k4/R8/1R7/9/9/9/9/9/9/3K5 r - - 0 1";
    engine.send(&format!("{position}\ngo depth 2"));
    let said = engine.until("bestmove").join("\n");
    assert!(said.contains(" score 29999 "), "{said}");
    engine.send(&format!("{position} moves b7b9\ngo depth 2"));
    assert_eq!(engine.until("nobestmove"), ["info depth 0 score -30000", "nobestmove"]);
}
