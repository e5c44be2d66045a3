//! This engine against itself.

use std::collections::HashSet;

use super::{Record, TWINS, Venue, assert_shows};

const UCI_AND_XBOARD: &str =
    "-engine cmd=CARAVAN name=one proto=uci -engine cmd=CARAVAN name=two proto=xboard";

fn play_cleanly(venue: &Venue, flags: &str) -> Vec<Record> {
    let (shown, games) = venue.play(&format!("{UCI_AND_XBOARD} -srand 1 {flags}"));
    assert_shows(&shown, "Losses on time: one 0, two 0\nOther forfeits: one 0, two 0\n");
    games
}

#[test]
fn the_headline_games_are_played_over_both_protocols() {
    for variant in ["modern-kamil", "jamal", "camelopard", "oblong", "oblong-dice"] {
        let flags = format!("-variant {variant} -each depth=1 -games 2 -maxmoves 200");
        let games = play_cleanly(&Venue::new(), &flags);
        assert_eq!(games.len(), 2);
        for game in games {
            assert_eq!(game.tag("Variant"), variant);
            assert_eq!(game.tag("PlyCount"), game.moves.len().to_string());
            assert!(game.moves.len() > 20, "{game:?}");
        }
    }
}

#[test]
fn every_kind_of_limit_is_understood() {
    for limit in ["tc=2/0.2+0.01", "st=0.02", "nodes=500"] {
        let flags = format!("-each {limit} timemargin=60000 -games 2 -maxmoves 7");
        assert!(play_cleanly(&Venue::new(), &flags).iter().all(|game| game.moves.len() > 8));
    }
}

#[test]
fn both_protocols_ponder_but_uci_not_with_dice() {
    for (variant, ponders) in [("chess", true), ("oblong-dice", false)] {
        let flags = format!("-variant {variant} -each depth=3 ponder -games 2 -maxmoves 12 -debug");
        let shown = Venue::new().play(&format!("{UCI_AND_XBOARD} -srand 1 {flags}")).0;
        assert_shows(&shown, "Losses on time: one 0, two 0\nOther forfeits: one 0, two 0\n");
        let count = |command: &str| shown.matches(&format!("): {command}\n")).count();
        assert!(count("setoption name Ponder value true") > 0 && count("hard") > 0, "{shown}");
        assert_eq!(count("easy"), 0);
        assert_eq!(count("go ponder depth 3"), count("ponderhit") + count("stop"));
        assert_eq!([count("ponderhit") > 0, count("stop") > 0], [ponders; 2], "{shown}");
    }
}

#[test]
fn the_engines_are_given_a_definition_file() {
    let venue = Venue::new();
    venue.write("my-game.txt", include_str!("../../examples/cannons.txt"));
    let games = play_cleanly(&venue, "-variant my-game.txt -each depth=1 -games 2 -maxmoves 30");
    assert!(games.iter().all(|game| game.moves.len() > 10), "{games:?}");
}

#[test]
fn both_games_of_a_pair_get_the_same_rolls_from_the_seed() {
    let rolls = |seed| {
        let flags =
            format!("-variant oblong-dice -each depth=1 -games 4 -maxmoves 15 -srand {seed}");
        let faces = |game: &Record| -> String {
            game.comments.iter().filter_map(|text| text.strip_prefix("roll ")?.get(..1)).collect()
        };
        play_cleanly(&Venue::new(), &flags).iter().map(faces).collect::<Vec<_>>()
    };
    let games = rolls(7);
    assert!(games.iter().all(|faces| faces.len() == 30), "{games:?}");
    assert!(games[0] == games[1] && games[1] != games[2] && games[2] == games[3], "{games:?}");
    assert_eq!(games.concat().chars().collect::<HashSet<_>>(), "123456".chars().collect());
    assert_eq!(games, rolls(7));
    assert_ne!(games[0], rolls(8)[0]);
}

#[test]
fn three_engines_get_a_table() {
    let third = "-engine cmd=CARAVAN name=one";
    let flags = format!("{TWINS} {third} -each proto=uci depth=1 -games 2 -maxmoves 1");
    let (shown, games) = Venue::new().play(&flags);
    assert_eq!(games.len(), 6);
    assert_shows(&shown, "   3 one (2)     0.0                  -       4   50.0%  100.0%\n");
}

#[test]
fn names_stay_text_in_the_tags() {
    let hostile = "name=a\\\"]\n[Result\t\"1-0\"]{";
    let engines = format!("-engine cmd=CARAVAN {hostile} -engine cmd=CARAVAN name=two");
    let games = Venue::new().play(&format!("{engines} -each proto=uci depth=1 -maxmoves 1")).1;
    assert_eq!(games[0].tag("White"), r#"a\\\"] [Result \"1-0\"]{"#);
    assert_eq!(games[0].tag("Result"), "1/2-1/2");
}

#[test]
fn a_game_can_be_saved_in_short_and_for_xboard() {
    let venue = Venue::new();
    venue.write("book.pgn", "1. e5 e6 2. Cb5 *");
    let flags = "-variant modern-kamil -openings file=book.pgn -pgnout games.pgn min xboard";
    let run = venue.run(&format!("{TWINS} -each proto=uci depth=1 -maxmoves 2 {flags}"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let game = &venue.games()[0];
    assert_eq!(game.moves[..3], ["Pe2-e4", "Pe7-e5", "Ca1-b4"]);
    assert!(game.comments.is_empty());
    assert!(game.tag("VariantMen").split(';').any(|piece| piece == "C:C"), "{game:?}");
}
