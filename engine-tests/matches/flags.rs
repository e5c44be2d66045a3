//! Command lines that are refused before a game is played.

use super::{TWINS, Venue, assert_shows};

#[test]
fn bad_flags_are_refused_by_name() {
    let venue = Venue::new();
    for (flags, expected) in [
        ("-ratinginterval often", "-ratinginterval must be a number"),
        ("-tb /syzygy", "-tb is not supported"),
        ("-each book=book.bin", "no key 'book'"),
        ("-each ponder=false", "-each ponder takes no value"),
        ("-each proto=usi", "proto must be uci or xboard, not 'usi'"),
        ("-each tc=fast", "tc must be"),
        ("-each tc=1 st=1", "both tc= and st="),
        ("-each restart=always", "restart must be auto or on or off"),
        ("-config file=config.json", "-config file= is not supported"),
        ("-strict", "-strict is not supported"),
        ("-pgnout notation=san", "-pgnout needs a file"),
        ("-pgnout file=o.pgn nodes=yes", "nodes must be true or false"),
        ("-pgnout file=o.pgn colour=true", "no key 'colour'"),
        ("-resume", "-resume needs the -pgnout file"),
        ("-resume -pgnout file=o.pgn append=false", "append=false would erase"),
        ("-tournament knockout -rounds 2", "a knockout takes no -rounds"),
        ("-openings generate=unfiltered plies=4", "takes no other key"),
        ("-sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=best", "model must be logistic or"),
        ("-games 0", "-games must be a number"),
        ("-concurrency -1", "-concurrency must be a number"),
        ("-rounds", "-rounds needs a value"),
        ("-tournament pyramid", "not 'pyramid'"),
        ("-sprt elo0=5 elo1=0 alpha=0.05 beta=0.05", "elo0 must be less than elo1"),
        ("-sprt elo0=0 elo1=5 alpha=nan beta=0.05", "alpha must be"),
        ("-draw movenumber=40 movecount=8", "-draw needs score="),
        ("-variant jamall", "jamal"),
        ("-pgnout absent/games.pgn", "cannot write absent/games.pgn"),
        ("-engine cmd=./absent", "cannot start engine './absent'"),
        ("-engine cmd=CARAVAN dir=absent", "there is no folder absent"),
        ("-engine cmd=CARAVAN variant=absent", "does not offer the game 'absent'"),
    ] {
        venue.assert_refused(&format!("{TWINS} -each proto=uci depth=1 {flags}"), expected);
    }
    venue.assert_refused("-engine cmd=CARAVAN proto=uci depth=1", "at least two -engine");
    venue.assert_refused(&format!("{TWINS} -each proto=uci"), "needs a limit");
}

#[test]
fn help_lists_the_flags() {
    for flag in ["-help", "--help"] {
        let run = Venue::new().run(flag);
        assert_eq!(run.code, Some(0));
        assert_shows(&run.stdout, "-sprt elo0=");
    }
}

#[test]
fn an_unknown_option_gets_a_warning() {
    let run =
        Venue::new().run(&format!("{TWINS} -each proto=uci depth=1 option.Hsh=1 -maxmoves 1"));
    assert_eq!(run.code, Some(0));
    assert_shows(&run.stderr, "warning: engine 'two' has no option 'Hsh'");
}
