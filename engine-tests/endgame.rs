//! `caravan endgame`, and the tables in a search and in `play`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Dialogue, output, refusal, run};

struct Cache(TempDir);

impl Cache {
    fn new() -> Cache {
        Cache(TempDir::new().unwrap())
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn ask(&self, command: &str, args: &[&str]) -> Value {
        serde_json::from_str(&output(
            &[&[command, "--json", "--tables", self.path()], args].concat(),
        ))
        .unwrap()
    }

    fn score(&self, variant: &str, fen: &str) -> Value {
        self.ask("analyse", &["--variant", variant, "--fen", fen, "--depth", "4"])["lines"][0]["score"].clone()
    }
}

#[test]
fn the_longest_win_is_as_long_when_it_is_looked_up() {
    let cache = Cache::new();
    let ending = cache.ask("endgame", &["krvk"]);
    assert_eq!(
        [&ending["material"], &ending["won"], &ending["longest"]["moves"]],
        [&json!("KRvK"), &json!(100.0), &json!(16)]
    );
    let position = cache.ask("endgame", &["--fen", ending["longest"]["fen"].as_str().unwrap()]);
    assert_eq!(
        [&position["result"], &position["mate"], &position["moves"][0]["mate"]],
        [&json!("win"), &json!(16), &json!(16)]
    );
    let mirrored = cache.ask("endgame", &["KvKR"]);
    assert!(mirrored["longest"].is_null() && mirrored["lost"].as_f64() > Some(85.0), "{mirrored}");
}

#[test]
fn the_move_count_rule_is_told_apart_from_the_distance() {
    let cache = Cache::new();
    for (fen, within) in [
        ("8/8/8/4k3/8/8/8/KR6 w - - 60 1", true),
        ("8/8/8/4k3/8/8/8/KR6 w - - 90 1", false),
        // A pawn move resets the clock.
        ("7k/8/8/8/P7/8/8/K7 w - - 99 1", true),
    ] {
        let position = cache.ask("endgame", &["--fen", fen]);
        assert_eq!(
            [&position["result"], &position["within_move_rule"]],
            [&json!("win"), &json!(within)],
            "{fen}"
        );
        assert_eq!(Cache::new().score("chess", fen) == json!({"cp": 0}), !within, "{fen}");
    }
}

#[test]
fn a_search_knows_three_pieces_by_itself_and_four_from_the_cache() {
    let (cache, bishop_and_knight) = (Cache::new(), "8/8/8/4k3/8/8/8/KBN5 w");
    let knight = "1********1/*8*/*4k3*/*8*/*8*/*8*/*3N4*/*3K4*/*8*/1********1 w";
    assert_eq!(cache.score("jamal", knight), json!({"cp": 0}));
    assert!(cache.score("chess", "8/8/8/4k3/8/8/8/KR6 w")["mate"].as_i64() > Some(10));
    assert!(cache.score("chess", "8/8/8/4k3/8/8/8/KNN5 w")["cp"].as_i64() < Some(50));
    assert!(cache.score("chess", bishop_and_knight)["mate"].is_null());
    let mate = &cache.ask("endgame", &["--fen", bishop_and_knight])["mate"];
    assert_eq!(&cache.score("chess", bishop_and_knight)["mate"], mate);
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!(
        "uci\nsetoption name TablePath value {}\nposition fen {bishop_and_knight}\ngo depth 1",
        cache.path()
    ));
    assert!(engine.until("bestmove").concat().contains(&format!("score mate {mate} ")));
}

#[test]
fn a_damaged_table_is_solved_again() {
    let cache = Cache::new();
    let first = cache.ask("endgame", &["KQvK"]);
    let table = cache.0.path().read_dir().unwrap().next().unwrap().unwrap().path().join("KQvK.dtm");
    let whole = fs::read(&table).unwrap();
    fs::write(&table, &whole[..whole.len() / 2]).unwrap();
    let again = run(&["endgame", "KQvK", "--json", "--tables", cache.path()]);
    assert!(again.stderr.contains("damaged"), "{}", again.stderr);
    assert_eq!(
        (serde_json::from_str::<Value>(&again.stdout).unwrap(), fs::read(&table).unwrap()),
        (first, whole)
    );
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let cache = Cache::new();
    for (args, reason) in [
        (&["KQK"][..], "is not an ending"),
        (&["KXvK"], "letter X"),
        (&["QvK"], "one king"),
        (&["KPPPPvKPPP"], "at most 7"),
        (&["--variant", "camelopard", "KSGAvKHZ"], "MiB of memory"),
        (&["--variant", "crazyhouse", "KQvK"], "pieces in hand"),
        (&["--fen", "4k3/8/8/8/8/8/8/4K2R w K"], "castle"),
    ] {
        let said = refusal(&[&["endgame", "--tables", cache.path()], args].concat());
        assert!(said.contains(reason), "{args:?}: {said}");
    }
}

#[test]
fn the_weakest_level_defends_perfectly_and_the_player_hears_the_distance() {
    let (cache, fen) = (Cache::new(), "8/8/8/4k3/8/8/8/KR6 w");
    let position = cache.ask("endgame", &["--fen", fen]);
    let (best, mate) =
        (position["moves"][0]["san"].as_str().unwrap(), position["mate"].as_i64().unwrap());
    let mut game =
        Dialogue::start(&["play", "--fen", fen, "--level", "0", "--tables", cache.path()]);
    assert!(game.until("With best play").concat().contains(&format!("White wins in {mate} moves")));
    game.send(best);
    let said = game.until("With best play").concat();
    assert!(
        said.contains("That is best")
            && said.contains(&format!("White wins in {} moves", mate - 1)),
        "{said}"
    );
    game.send("undo\nRb5+");
    game.until("With best play");
    assert!(game.until("With best play").concat().contains("was best"));
}
