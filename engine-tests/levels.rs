//! Weakened play, and what UCI tells about a score.

use crate::support::Dialogue;

/// How often the engine, with these options, finds a mate in one.
fn mates_found(options: &str) -> usize {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("uci\n{options}"));
    let finds = |_: &usize| {
        engine.send("ucinewgame\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 4");
        engine.until("bestmove").last().unwrap().contains("bestmove d8h4")
    };
    (0..60).filter(finds).count()
}

#[test]
fn a_beginner_sometimes_misses_a_mate_in_one() {
    let limited = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 250";
    for options in ["setoption name Skill Level value 0", limited] {
        assert!((5..56).contains(&mates_found(options)), "{options}");
    }
    assert_eq!(mates_found("setoption name UCI_Elo value 250"), 60);
    assert_eq!(mates_found(&format!("{limited}\nsetoption name UCI_AnalyseMode value true")), 60);
}

#[test]
fn wdl_and_eval_favour_the_side_with_a_queen_more() {
    let mut engine = Dialogue::start(&[]);
    engine.send("uci\nsetoption name UCI_ShowWDL value true");
    engine
        .send("position fen rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\ngo depth 2");
    let lines = engine.until("bestmove").join(" ");
    let chances = lines.split_once(" wdl ").unwrap().1.split(' ').take(3);
    let chances: Vec<u32> = chances.map(|word| word.parse().unwrap()).collect();
    assert!(chances[0] > 900 && chances.iter().sum::<u32>() == 1000, "{lines}");
    engine.send("eval\nisready");
    assert!(engine.until("readyok").iter().any(|line| line.contains("material")));
}
