//! `-pgnout` and `-epdout` never ruin a file.

use super::{UNEQUAL, Venue};

#[test]
fn a_file_of_another_kind_is_refused_and_untouched() {
    let venue = Venue::new();
    let (games, network) =
        (include_bytes!("../released/rooks.games"), include_bytes!("../released/rooks.net"));
    for content in [&games[..], network, b"\xff\xfe[\0E\0v\0", b"Dear diary\n"] {
        for flag in ["-pgnout kept", "-pgnout kept -resume", "-epdout kept"] {
            venue.write("kept", content);
            venue.assert_refused(&format!("{UNEQUAL} {flag}"), "kept: ");
            assert_eq!(std::fs::read(venue.path("kept")).unwrap(), content);
        }
    }
    venue.assert_refused(&format!("{UNEQUAL} -pgnout both -epdout both"), "different files");
}

#[test]
fn a_file_without_a_final_newline_gets_a_clean_break() {
    let (venue, position) = (Venue::new(), "4k3/8/8/8/8/8/8/R3K3 w - -");
    venue.write("games.pgn", "[Event \"old\"]\n\n1. e4 *");
    venue.write("ends.epd", position);
    venue.run(&format!(
        "{UNEQUAL} -games 2 -event new -site here -pgnout games.pgn -epdout ends.epd"
    ));
    assert!(venue.read("games.pgn").contains("1. e4 *\n\n[Event \"new\"]\n[Site \"here\"]\n"));
    let ends = venue.read("ends.epd");
    let fields: Vec<_> = ends.lines().map(|line| line.split(' ').count()).collect();
    assert_eq!((ends.lines().next(), fields), (Some(position), vec![4, 6, 6]));
}

#[cfg(unix)]
#[test]
fn a_failed_write_is_cut_back_to_the_last_whole_game() {
    for (flag, blocks, ends) in [("-pgnout", 8, "\n\n"), ("-epdout", 1, "\n")] {
        let venue = Venue::new();
        let limited = venue.command(&format!("{UNEQUAL} -rounds 40 -srand 1 {flag} out"));
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(venue.path("")).arg("-c").arg(format!("ulimit -f {blocks}; exec \"$@\""));
        let run =
            Venue::finish(shell.arg("sh").arg(limited.get_program()).args(limited.get_args()));
        assert_eq!(run.code, Some(1), "{}", run.stderr);
        let (text, finished) = (venue.read("out"), run.stdout.matches("Finished game").count());
        assert!(finished > 0 && text.ends_with(ends), "{text}");
        assert_eq!(text.matches(ends).count(), finished * ends.len());
    }
}
