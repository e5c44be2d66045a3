//! The command that `gui` runs.

use super::assert_has;
use crate::support::{Dialogue, output, refusal};

fn command(variant: &str) -> String {
    output(&["gui", "--variant", variant, "--print", "--", "-tc", "1:30"])
}

#[test]
fn each_game_gets_the_flags_that_it_needs() {
    let chess = command("chess");
    assert_has(&chess, "-variant normal");
    assert!(!chess.contains("-testLegality") && chess.ends_with(" -tc 1:30\n"), "{chess}");
    let jamal = command("jamal");
    assert_has(&jamal, "-testLegality false -testClaims false");
    assert!(jamal.contains("--referee") && !jamal.contains("-rankOffset"), "{jamal}");
    for part in ["-rankOffset 1", "--rank-offset 1", "-saveSettingsOnExit false"] {
        assert_has(&command("oblong"), part);
    }
    assert_has(&command("courier"), "-variant caravan-courier");
}

#[test]
fn a_file_is_handed_to_both_engines() {
    let said = command("examples/cannons.txt");
    assert_eq!(said.matches("cannons.txt").count(), 2, "{said}");
    assert_has(&said, "-variant cannons");
}

#[test]
fn a_missing_xboard_is_named() {
    assert_has(&refusal(&["gui", "--program", "missing/xboard"]), "cannot start missing/xboard");
}

#[test]
fn the_level_and_the_evaluation_reach_both_engines() {
    let game = ["--variant", "engine-tests/released/rooks.txt"];
    let network = ["--eval-file", "engine-tests/released/rooks.net"];
    let rest = ["--no-network", "--level", "5", "--print"];
    let said = output(&[&["gui"][..], &game, &network, &rest].concat());
    // Windows quotes with double quotes.
    let said = if cfg!(windows) { said.replace('"', "'") } else { said };
    for part in ["rooks.net --no-network", "Options 'Skill Level=5'"] {
        assert_eq!(said.matches(part).count(), 2, "{said}");
    }
    assert_has(&refusal(&[&["gui", "--print"][..], &network].concat()), "rooks.net");
    assert_has(&refusal(&[&["--variant", "jamal"][..], &network].concat()), "rooks.net");
    assert_has(&refusal(&["gui", "--print", "--level", "21"]), "from 0 to 20");
}

#[test]
fn the_engine_starts_with_the_evaluation_that_it_is_given() {
    let flags = |file| ["--variant", "engine-tests/released/rooks.txt", "--eval-file", file];
    for file in ["engine-tests/released/rooks.net", "engine-tests/released/rooks.weights"] {
        let found = output(&[&["analyse", "--json", "--depth", "3"][..], &flags(file)].concat());
        let found: serde_json::Value = serde_json::from_str(&found).unwrap();
        let score = &found["lines"][0]["score"]["cp"];
        let mut uci = Dialogue::start(&flags(file));
        uci.send("go depth 3");
        assert_has(&uci.until("info depth 3 ").pop().unwrap(), &format!(" cp {score} "));
        let mut xboard = Dialogue::start(&flags(file));
        xboard.send("xboard\nnew\npost\nsd 3\ngo");
        let said = xboard.until("move ");
        let expected = ["3".into(), score.to_string()];
        assert!(said.iter().any(|line| line.split_whitespace().take(2).eq(&expected)), "{said:?}");
    }
}

#[test]
fn a_game_is_loaded_from_a_copy_in_xboards_form() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("g.pgn"), "1. e4 *\n\n[Variant \"jamal\"]\n\n1. f5 *");
    std::fs::write(&path, text).unwrap();
    let path = path.to_str().unwrap();
    let said = output(&["gui", "--load", path, "--print"]);
    assert_has(&said, "-variant jamal");
    // Windows has no escapes, and its paths have backslashes.
    let words = shlex::split(&if cfg!(windows) { said.replace('\\', "/") } else { said }).unwrap();
    let copy = words.iter().skip_while(|word| *word != "-loadGameFile").nth(1).unwrap();
    assert_has(&std::fs::read_to_string(copy).unwrap(), "1. Pf2-f4 *");
    std::fs::remove_file(copy).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    assert_has(&refusal(&["gui", "--load", path, "--variant", "chess", "--print"]), "Variant tag");
}
