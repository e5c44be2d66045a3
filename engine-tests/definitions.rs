//! Definitions as people bring them: what is played, and what is said about it.

use std::fs;

use crate::pictures::{Folder, assert_says};
use crate::support::{Dialogue, output, refusal, run};

const BACK_RANK: &str = "knight:N:::b1\nrook::::a1\nqueen::::d1\nking::K::e1\n";
/// Black is in check, and it is White's move.
const APPLET: &str = "symmetry=none maxPromote=0 rook::::d1 king::K::a1,,d5";

/// What `check` says on standard error about a definition that can be played.
fn warnings(definition: &str) -> String {
    let folder = Folder::new();
    let run = run(&["check", &folder.file("game.txt", definition)]);
    assert_eq!(run.code, Some(0), "{definition}: {}", run.stderr);
    run.stderr
}

#[test]
fn a_unicorn_slides_on_after_a_hop() {
    let folder = Folder::new();
    let [short, long] = ["ypafsW", "yafsWgafsW"].map(|betza| {
        let game = folder.file("game.txt", &format!("parent=chess\nunicorn:N:{betza}::"));
        let fen = "7k/8/8/3P4/3N4/8/8/7K w";
        output(&["show", "--variant", &game, "--fen", fen, "--piece", "N"])
    });
    assert_eq!(short, long);
    assert_says(&short, &["Na8", "Nb7", "Nc6", "Ne6", "Nf7", "Ng8"]);
}

#[test]
fn a_pawn_that_would_be_stranded_gets_a_warning() {
    for (lines, words) in [
        ("maxPromote=0\npawn::::a2", "line 2: pawn: it can reach a8"),
        ("promoZone=0\npawn::::a2", "line 2: pawn: it can reach a8"),
        ("promoChoice=P\npawn::::a2", "line 2: pawn: it can reach a8"),
        ("pawn::::a2\nlance::::h2", "line 2: lance: it can reach h8"),
        ("hole::::a1-h1\npawn::::a3", "line 2: pawn: it can reach a7"),
        ("promoChoice=QL\npawn::::a2\nlance::::", "line 3: lance: it can reach a8"),
        ("maxPromote=0\npawn::::,,a7", "line 2: pawn: it can reach a1"),
    ] {
        let said =
            warnings(&format!("{lines}\n{}", BACK_RANK.replace('1', "2").replace("a2", "c2")));
        assert_says(&said, &[words, "neither promote nor move", "probably states more rules"]);
        assert_says(&said, &["maxPromote=", "promoChoice="]);
    }
}

#[test]
fn a_pawn_that_promotes_moves_on_or_never_arrives_gets_none() {
    for lines in [
        "pawn::::a2",
        "promoZone=3 promoChoice=!PQ pawn::::a2",
        "promoZone=2 hole::::a8,h8 promoChoice=Q pawn::::a2",
        "promoOffset=1 pawn::fW::a2",
        "maxPromote=0 soldier::fsW::a2",
        "maxPromote=0 pawn::::",
        "maxPromote=0 hole::::h4 pawn::fW::h2",
    ] {
        assert_eq!(warnings(&format!("{lines}\n{BACK_RANK}")), "", "{lines}");
    }
}

#[test]
fn pieces_that_the_default_promotion_leaves_out_get_a_warning() {
    let army = format!("pawn::::a2-h2\ncamel::::c1\nwizard::::\n{BACK_RANK}");
    let advice = "promoChoice=C,W,N,R,Q";
    let words =
        ["line 1: pawn:", "leaves out the camel, wizard", "probably states more rules", advice];
    assert_says(&warnings(&army), &words);
    for key in [advice, "promoChoice=QNR", "promoChoice=", "promoOffset=1"] {
        assert_eq!(warnings(&format!("{key}\n{army}")), "", "{key}");
    }
}

#[test]
fn a_practice_applet_loads_and_the_side_in_check_moves_first() {
    assert_says(&warnings(APPLET), &["Black's king on d5 is in check", "so Black moves first"]);
    let folder = Folder::new();
    let game = folder.file("applet.txt", APPLET);
    let king_moves = output(&["show", "--variant", &game, "--piece", "K", "--fen", "startpos"]);
    assert_says(&king_moves, &["Black's king moves: Kc4 Kc5 Kc6 Ke4 Ke5 Ke6"]);
    let mate = "7k/8/6K1/8/8/8/8/R7 w";
    assert_says(
        &output(&["analyse", "--variant", &game, "--fen", mate, "--depth", "3"]),
        &["Ra8#"],
    );
    let mut engine = Dialogue::start(&["--variant", &game]);
    engine.send("uci\nposition startpos\ngo depth 4");
    assert!(engine.until("bestmove").last().unwrap().starts_with("bestmove d5"));
    let as_written = "8/8/8/3k4/8/8/8/K2R4 w";
    assert_says(&refusal(&["show", "--variant", &game, "--fen", as_written]), &["is in check"]);
}

#[test]
fn an_array_with_both_kings_in_check_is_refused() {
    let folder = Folder::new();
    let game = folder.file("game.txt", &APPLET.replace("::d1", "::d1,,a8"));
    assert_says(&refusal(&["check", &game]), &["the start position is not legal"]);
}

#[test]
fn check_and_show_give_the_values_of_an_eval_file() {
    let released = |name| format!("{}/engine-tests/released/{name}", env!("CARGO_MANIFEST_DIR"));
    let (folder, game) = (Folder::new(), released("rooks.txt"));
    let weights = fs::read_to_string(released("rooks.weights")).unwrap();
    let dearer = folder.file("dearer.weights", &weights.replace("435.7/464.8", "935.7/964.8"));
    for command in [&["check", &game][..], &["show", "--variant", &game, "--piece", "R"]] {
        let tenths = |flags: &[&str]| {
            let printed = output(&[command, flags].concat());
            let value = printed.split("rook (value ").nth(1).unwrap().split(';').next().unwrap();
            value.replace('.', "").parse::<i32>().unwrap()
        };
        let tuned = tenths(&["--eval-file", &released("rooks.weights")]);
        assert_eq!(tenths(&["--eval-file", &dearer]), tuned + 50, "500 centipawns are 5.0");
        assert_eq!(tenths(&["--eval-file", &dearer, "--no-network"]), tuned + 50);
        assert_ne!(tenths(&["--eval-file", &released("rooks.net")]), tenths(&[]));
        let overwriting = [command, &["--eval-file", &dearer, "--svg", &dearer]].concat();
        assert_says(&refusal(&overwriting), &["it is the --eval-file"]);
    }
    assert_says(&refusal(&["check", "chess", "--eval-file", &dearer]), &["dearer.weights"]);
}
