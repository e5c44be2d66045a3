//! Options are checked, and what an engine has to say about them is shown.

use super::mocks::{against_mock, venue_with_mock};
use super::{TWINS, Venue, assert_shows};

const DECLARE: &str = r#"case $line in
    uci) printf 'option name %s\n' 'Book type string default a.bin' 'Own type check default true' \
        'Skill type spin default 1 min -5 max 5' 'Clear type button' \
        'Style type combo default Solid var Solid var Risky var Very Wild' ;;
    protover*) printf 'feature option="%s"\n' 'Book -file a.bin' 'Own -check 1' \
        'Skill -spin 1 -5 5' 'Clear -button' 'Style -combo *Solid /// Risky /// Very Wild' ;;
    *Book*absent*) echo "Could not open absent.bin" ;;
esac"#;

fn venue_with_options() -> Venue {
    let venue = venue_with_mock("echo resign; echo bestmove 0000");
    venue.write("on_line", DECLARE);
    venue
}

#[test]
fn a_value_that_the_option_does_not_take_is_refused() {
    for protocol in ["uci", "xboard"] {
        for (option, expected) in [
            ("Skill=6", "Skill must be a whole number from -5 to 5, not '6'"),
            ("skill=1.5", "Skill must be a whole number"),
            ("Skill=", "Skill must be a whole number"),
            ("Own=yes", "Own must be true or false, not 'yes'"),
            ("Style=Wild", "Style must be one of Solid, Risky, Very Wild, not 'Wild'"),
            ("Book=absent.bin", "refuses an option: Could not open absent.bin"),
        ] {
            let keys = format!("proto={protocol} st=100 option.{option}");
            venue_with_options().assert_refused(&against_mock(&keys, "-games 1"), expected);
        }
        for (option, expected) in
            [("EvalFile=nope.net", "cannot read nope.net"), ("Hash=0", "Hash must be")]
        {
            let flags = format!("{TWINS} -each proto={protocol} depth=1 option.{option}");
            Venue::new().assert_refused(&flags, expected);
        }
    }
}

#[test]
fn values_are_sent_as_the_protocol_spells_them() {
    let options = "option.book= option.Own=False option.Skill=-5 option.Style=risky option.Clear";
    let uci = "setoption name Book value \nsetoption name Own value false\nsetoption name Skill value -5\n\
               setoption name Style value Risky\nsetoption name Clear\n";
    let xboard = "option Book=\noption Own=0\noption Skill=-5\noption Style=Risky\noption Clear\n";
    for (protocol, expected) in [("uci", uci), ("xboard", xboard)] {
        let venue = venue_with_options();
        venue.play(&against_mock(&format!("proto={protocol} st=100 {options}"), "-games 1"));
        // The mock's `read` drops a blank at the end of a line.
        assert_shows(&venue.read("heard"), &expected.replace(" \n", "\n"));
    }
}

#[test]
fn errors_and_warnings_are_shown_once() {
    for (protocol, when, say) in [
        ("uci", "isready", "echo info string warning: no network"),
        ("uci", "go*", "echo info string ERROR: no network"),
        ("uci", "uci", "echo error: no network >&2"),
        ("xboard", "new", "echo telluser no network"),
        ("xboard", "go", "echo tellusererror no network"),
        ("xboard", "go", "echo 'Error (no network): go'"),
    ] {
        let venue = venue_with_mock("echo resign; echo bestmove 0000");
        venue.write("on_line", format!("case $line in {when}) {say} ;; esac"));
        let run = venue
            .run(&against_mock(&format!("proto={protocol} st=100"), "-games 4 -concurrency 2"));
        assert_eq!((run.code, run.stderr.matches("no network").count()), (Some(0), 1), "{say}");
        assert_shows(&run.stderr, "warning: engine 'mock' says: ");
    }
}

#[test]
fn a_stream_of_warnings_is_cut_short() {
    let venue = venue_with_mock("seq 1000 | sed 's/^/info string warning: /'; echo bestmove 0000");
    let run = venue.run(&against_mock("proto=uci st=100", "-games 2"));
    assert_eq!(run.stderr.lines().count(), 21, "{}", run.stderr);
    assert_shows(&run.stderr, "has more to say");
}
