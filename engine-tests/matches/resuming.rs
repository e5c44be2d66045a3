//! A killed match goes on from its PGN.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{UNEQUAL, Venue, assert_shows, summary};

const RESUME: &str = "-pgnout games.pgn -resume";

fn resumed(venue: &Venue, flags: &str) -> String {
    let run = venue.run(flags);
    assert_eq!(run.code, Some(0), "{flags}: {}", run.stderr);
    run.stdout
}

fn games_by_slot(venue: &Venue) -> Vec<(String, Vec<String>)> {
    let games = venue.games().into_iter();
    let mut games: Vec<_> =
        games.map(|game| (game.tag("CaravanGame").into(), game.moves)).collect();
    games.sort();
    games
}

#[test]
fn a_killed_match_ends_as_if_it_had_not_been() {
    let more = "-engine cmd=CARAVAN name=three depth=1 -engine cmd=CARAVAN name=four depth=2";
    for (flags, form) in [
        ("-rounds 8".into(), ""),
        ("-rounds 6 -variant oblong-dice".into(), " min"),
        ("-rounds 200 -sprt elo0=0 elo1=200 alpha=0.1 beta=0.1".into(), ""),
        (format!("{more} -tournament knockout -games 2"), " min"),
    ] {
        let flags = format!("{UNEQUAL} {flags} -pgnout games.pgn{form} -resume");
        let (whole, venue) = (Venue::new(), Venue::new());
        let expected = resumed(&whole, &format!("{flags} -srand 5"));
        let mut command = venue.command(&format!("{flags} -srand 5 -concurrency 3"));
        let mut runner = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(runner.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.by_ref().filter(|line| line.starts_with("Finished game")).nth(2).unwrap();
        runner.kill().unwrap();
        runner.wait().unwrap();
        for _ in 0..2 {
            let shown = resumed(&venue, &format!("{flags} -concurrency 2"));
            assert_shows(&shown, ", seed 5\nResuming with ");
            assert_eq!(summary(&shown), summary(&expected), "{flags}");
            assert_eq!(games_by_slot(&venue), games_by_slot(&whole), "{flags}");
        }
        assert!(!venue.path("games.pgn.resuming").exists());
    }
}

#[test]
fn missing_and_half_written_games_are_played_again() {
    let (venue, flags) = (Venue::new(), format!("{UNEQUAL} -rounds 4 -srand 1 {RESUME}"));
    let expected = resumed(&venue, &flags);
    let (text, games) = (venue.read("games.pgn"), games_by_slot(&venue));
    let each: Vec<_> = text.split("[Event").skip(1).map(|rest| format!("[Event{rest}")).collect();
    let torn = &each[2];
    for cut in [1, 4, 60, torn.find("[CaravanGame").unwrap(), torn.len() - 40, torn.len() - 3] {
        for (whole, missing) in [(format!("{}{}", each[3], each[0]), 2), (String::new(), 4)] {
            venue.write("games.pgn", whole + &torn[..cut]);
            let shown = resumed(&venue, &flags);
            assert_eq!(shown.matches("Started game").count(), missing, "{cut}");
            assert_eq!(summary(&shown), summary(&expected));
            assert_eq!(games_by_slot(&venue), games, "{cut}");
        }
    }
}

#[test]
fn another_matchs_file_is_refused_with_the_cause() {
    let (venue, flags) = (Venue::new(), format!("{UNEQUAL} -rounds 2 -srand 1 {RESUME}"));
    resumed(&venue, &flags);
    let text = venue.read("games.pgn");
    venue.write("book.pgn", "1. e4 *");
    for (change, cause) in [
        ("-srand 2", "has the seed 1"),
        ("-variant jamal", "differs in its game"),
        ("-each option.Hash=2", "differs in its engines"),
        ("-each nodes=100", "differs in its limits"),
        ("-openings file=book.pgn", "differs in its openings"),
        ("-reverse", "differs in its schedule"),
        ("-maxmoves 9", "differs in its adjudication"),
        ("-rounds 1", "has more rounds"),
    ] {
        venue.assert_refused(&format!("{flags} {change}"), cause);
        assert_eq!(venue.read("games.pgn"), text);
    }
    let held = std::fs::File::create(venue.path("games.pgn.resuming")).unwrap();
    held.lock().unwrap();
    venue.assert_refused(&flags, "another run is playing it");
}

#[test]
fn without_the_flag_a_match_starts_again_and_names_it() {
    let (venue, flags) = (Venue::new(), format!("{UNEQUAL} -pgnout games.pgn -rounds"));
    let hints = |rounds| venue.run(&format!("{flags} {rounds}")).stderr.contains("-resume");
    assert_eq!([hints(2), hints(2), hints(3)], [false, false, true]);
    assert_eq!(venue.games().len(), 7);
    assert_shows(&resumed(&venue, &format!("{flags} 4 -resume")), "Resuming with 3 already played");
}
