//! Command lines as people have them for cutechess-cli and fastchess, with shorter games.

use super::{TWINS, Venue, assert_shows};

/// Returns the warnings.
fn assert_plays(flags: &str, games: usize) -> (Venue, String) {
    let venue = Venue::new();
    venue.write("book.epd", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n");
    let flags = flags.split_whitespace().collect::<Vec<_>>().join(" ");
    let run = venue.run(&format!("{flags} -maxmoves 2 -each depth=1 timemargin=60000"));
    let finished = run.stdout.matches("Finished game").count();
    assert_eq!((run.code, finished), (Some(0), games), "{flags}: {}{}", run.stdout, run.stderr);
    (venue, run.stderr)
}

#[test]
fn the_lines_of_cutechess_cli_run() {
    assert_plays(
        "-engine cmd=CARAVAN -engine cmd=CARAVAN -each proto=xboard tc=40/60 -rounds 10",
        10,
    );
    let flags = "-engine name=A cmd=CARAVAN dir=. proto=xboard restart=on whitepov trust
        -engine cmd=CARAVAN proto=uci option.Threads=1 -each tc=40/1:30+1 -games 2 -repeat -recover
        -event Test -site Here -wait 1 -noswap -reverse -ratinginterval 10 -outcomeinterval 10
        -resultformat wide -bookmode ram -pgnout games.pgn min fi -epdout last.epd";
    assert_eq!(assert_plays(flags, 2).0.games().len(), 2);
}

#[test]
fn the_lines_of_fastchess_run_with_a_word_on_what_differs() {
    let warnings =
        assert_plays(&format!("{TWINS} -each tc=10+0.1 -rounds 4 -repeat -concurrency 4"), 4).1;
    assert_shows(&warnings, "unlike in fastchess, a round is one game; add -games 2");
    let flags =
        "-engine cmd=CARAVAN name=A option.Threads=1 nodes=2000 -engine cmd=CARAVAN name=B plies=1
        -openings file=book.epd format=epd order=random -each tc=300+5 -resign movecount=3 score=600
        -draw movenumber=34 movecount=8 score=20 -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05
        -rounds 2 -concurrency 3 -pgnout notation=san nodes=true file=./games.pgn";
    let (venue, warnings) = assert_plays(flags, 2);
    assert_shows(&venue.games()[0].comments[0], "s, n=");
    assert_shows(&warnings, "add model=normalized");
    assert_shows(&warnings, "add -repeat");
}

#[test]
fn the_lines_of_fishtest_and_openbench_run() {
    let fishtest = "-recover -repeat -games 2 -rounds 2 -tournament gauntlet -pgnout file=games.pgn append=false
        -site https://example.org/tests/view/1 -event Batch 1: New vs Base -srand 7 -testEnv
        -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -ratinginterval 1
        -scoreinterval 1 -autosaveinterval 0 -report penta=true -crc32 pgn=true -check-mate-pvs
        -concurrency 2 -use-affinity -openings file=book.epd format=epd order=random plies=16 start=1
        -variant standard -engine name=New tc=10.000+0.100 cmd=CARAVAN dir=. option.Hash=16
        -engine name=Base tc=10.000+0.100 cmd=CARAVAN dir=. option.Hash=16 -each proto=uci option.Threads=1";
    let (venue, warnings) = assert_plays(fishtest, 4);
    assert_eq!(venue.games().len(), 4);
    assert_shows(&warnings, "-use-affinity is ignored");
    let openbench =
        "-repeat -recover -variant standard -concurrency 2 -games 4 -resign movecount=3 score=400
        -draw movenumber=40 movecount=8 score=10 -output format=cutechess -startup-ms 60000
        -engine dir=. cmd=CARAVAN proto=uci tc=inf nodes=500 option.Threads=1 option.Hash=8 name=dev
        -engine dir=. cmd=CARAVAN proto=uci st=1.00 option.Threads=1 option.Hash=8 name=base
        -openings file=book.epd format=epd order=sequential start=1 -srand 3
        -pgnout file=games.pgn seldepth=true nodes=true -log file=log level=warn";
    assert_shows(&assert_plays(openbench, 4).0.games()[0].comments[0], ", sd=");
}

#[test]
fn an_increment_alone_is_a_time_control() {
    for protocol in ["uci", "xboard"] {
        let flags = format!("{TWINS} -each proto={protocol} tc=0+0.2 -pgnout file=games.pgn");
        assert_eq!(assert_plays(&flags, 1).0.games()[0].tag("TimeControl"), "0+0.2");
    }
}

#[test]
fn a_number_may_have_blanks_round_it() {
    let venue = Venue::new();
    let mut command = venue.command(&format!("{TWINS} -each depth=1 -maxmoves 1 -games"));
    let output = command.arg(" 2").output().unwrap();
    assert_shows(&String::from_utf8_lossy(&output.stdout), "Finished game 2");
}

#[test]
fn draw_adjudication_from_move_zero_is_off() {
    for (number, ending) in
        [(0, "adjudication: maximal game length}"), (1, "{Draw by adjudication}")]
    {
        let rule = format!("-draw movenumber={number} movecount=1 score=9000");
        let flags = format!("{TWINS} -each depth=1 -srand 1 -maxmoves 15 {rule}");
        assert_shows(&Venue::new().play(&flags).0, ending);
    }
}
