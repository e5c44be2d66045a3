//! `caravan standings`.

use serde_json::{Value, json};

use super::{UNEQUAL, Venue, assert_shows, summary};

fn figures(venue: &Venue, words: &str) -> Value {
    serde_json::from_str(&venue.standings(&format!("{words} --json")).stdout).unwrap()
}

#[test]
fn a_matchs_games_give_its_figures_in_any_order_and_files() {
    let test = "elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized";
    for form in ["games.pgn", "games.pgn min -reverse", "games.pgn -noswap"] {
        let venue = Venue::new();
        let run = venue.run(&format!("{UNEQUAL} -rounds 9 -srand 1 -sprt {test} -pgnout {form}"));
        let text = venue.read("games.pgn");
        let mut games: Vec<_> =
            text.split("[Event").skip(1).map(|rest| format!("[Event{rest}")).collect();
        games.reverse();
        venue.write("a.pgn", games[..4].concat().replace('\n', "\r\n"));
        venue.write("b.pgn", games[3..].concat());
        for (files, copies) in [("games.pgn games.pgn", 9), ("a.pgn b.pgn", 1)] {
            let read = venue.standings(&format!("{files} --sprt {test}"));
            assert_eq!(read.stdout, summary(&run.stdout), "{form}");
            assert_shows(&read.stderr, &format!("{copies} given twice: not counted"));
        }
    }
}

#[test]
fn other_programs_pairs_are_found_by_their_openings() {
    let venue = Venue::new();
    let game = |white: &str, black: &str, book: &str, result: &str| {
        format!(
            "[Round \"1\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n\
             1. {book} {{book}} a6 {{+0.1/3 0.1s, White wins by adjudication}} {result}\n\n"
        )
    };
    let games = [
        game("A", "B", "e4", "1-0"),
        game("A", "B", "d4", "0-1"),
        game("B", "A", "d4", "1-0"),
        game("B", "A", "c4", "*"),
        game("B", "A", "e4", "0-1"),
        format!("[Variant \"shatranj\"]\n{}", game("A", "B", "c3", "1-0")),
    ];
    venue.write("theirs.pgn", games.concat());
    let read = figures(&venue, "theirs.pgn");
    assert_eq!(read["players"][0]["pairs"], json!([1, 0, 0, 0, 1]));
    assert_eq!(read["players"][0]["opponents"]["B"]["wins"], 3);
    assert_eq!([&read["games"], &read["unfinished_games"], &read["unpaired_games"]], [5, 1, 1]);
    assert_eq!(read["endings"], json!({"White wins by adjudication": 5}));
    assert_shows(
        &read["warnings"].to_string(),
        "mix 2 variants, counted together: chess 4, shatranj 1",
    );
    assert_eq!(figures(&venue, "theirs.pgn theirs.pgn")["duplicate_games"], 5);
    let shown = venue.standings("theirs.pgn --first B --no-pairs").stdout;
    assert_shows(&shown, "Score of B vs A: 2 - 3 - 0  [0.400] 5\nElo difference: -70.4 ");
}

#[test]
fn what_is_not_pgn_is_refused() {
    let venue = Venue::new();
    venue.write("rooks.net", include_bytes!("../released/rooks.net"));
    venue.write("notes.txt", "Dear diary");
    for file in ["notes.txt", "rooks.net", "missing.pgn"] {
        let run = venue.standings(file);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{file}");
        assert_shows(&run.stderr, file);
    }
}
