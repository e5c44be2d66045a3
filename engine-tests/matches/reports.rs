//! The lines that a match shows.

use super::{TWINS, UNEQUAL, Venue, assert_shows};

fn drawn(flags: &str) -> String {
    Venue::new().play(&format!("{TWINS} -each proto=uci depth=1 -maxmoves 1 -srand 1 {flags}")).0
}

#[test]
fn repeats_of_one_game_are_told() {
    let venue = Venue::new();
    venue.write("one.epd", "4k3/8/8/8/8/8/8/R3K3 w - -");
    let run =
        venue.run(&format!("{TWINS} -each proto=uci depth=1 -rounds 10 -openings file=one.epd"));
    assert_shows(&run.stdout, "with openings from one.epd\n");
    assert_shows(&run.stdout, "Distinct games: 1 of 10\n");
    assert_shows(&run.stdout, "Warning: repeated games make the ranges too narrow");
}

#[test]
fn unfiltered_openings_show_a_games_imbalance() {
    let venue = Venue::new();
    venue.write(
        "odds.txt",
        "parent=chess\nstartFen=r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    );
    let flags = "-variant odds.txt -srand 1 -rounds 40 -repeat 1 -resign movecount=2 score=200 -maxmoves 60";
    let shown = venue
        .play(&format!("{TWINS} -each proto=uci depth=2 {flags} -openings generate=unfiltered"))
        .0;
    assert_shows(&shown, "%, with unfiltered openings\n");
    let line = shown.lines().find(|line| line.starts_with("White's score")).unwrap();
    let low = line.split_once("range ").unwrap().1.split_once('%').unwrap().0;
    assert!(low.parse::<f64>().unwrap() > 50.0, "{line}");
    assert_shows(&drawn("-games 2"), "%, with balanced openings\n");
}

#[test]
fn reports_come_at_their_intervals() {
    let shown = drawn("-rounds 6 -scoreinterval 3 -ratinginterval 2 -outcomeinterval 4 -wait 1");
    let elo = "Elo difference: 0.0 +/- 0.0, LOS: 50.0 %, DrawRatio: 100.0 %\n";
    assert_eq!(
        ["Score of ", elo, "Player: one\n"].map(|text| shown.matches(text).count()),
        [3, 4, 2]
    );
    assert_shows(&shown, "Player: two\n   \"Draw by adjudication: maximal game length\": 4\n");
    let strict = drawn("-games 2 -output format=cutechess");
    assert_eq!(strict.matches("Elo difference").count(), 1);
}

#[test]
fn the_table_has_cutechesss_columns() {
    let third = "-engine cmd=CARAVAN name=three -games 2";
    assert_shows(
        &drawn(third),
        "Rank Name                          Elo     +/-   Games   Score    Draw \n   \
            1 one                             0       0       4   50.0%  100.0% \n",
    );
    let shown = drawn(&format!("{third} -tournament gauntlet -resultformat Rank,Points,wD,DAdj"));
    assert_shows(&shown, "Rank   Points  WDraws    DAdj \n   0      2.0       2       4 \n");
    Venue::new().assert_refused(&format!("{UNEQUAL} -resultformat Rank,Elf"), "no field 'Elf'");
}

#[test]
fn fastchesss_block_is_shown_on_request() {
    assert_shows(
        &drawn("-games 2 -output format=fastchess -sprt elo0=0 elo1=20 alpha=0.05 beta=0.05"),
        "Results of one vs two (1 plies, NULL, NULL):
Elo: 0.00 +/- 0.00, nElo: nan +/- nan
LOS: 50.00 %, DrawRatio: 100.00 %, PairsRatio: nan
Games: 2, Wins: 0, Losses: 0, Draws: 2, Points: 1.0 (50.00 %)
Ptnml(0-2): [0, 0, 1, 0, 0], WL/DD Ratio: 0.00
LLR: -0.06 (-2.0%) (-2.94, 2.94) [0.00, 20.00]
",
    );
}
