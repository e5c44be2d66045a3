//! The keys of `-engine` that say how an engine is run.

use std::fs;

use super::assert_shows;
use super::mocks::{against_mock, venue_with_mock};

#[test]
fn restart_decides_how_many_processes_play() {
    // One more is started to introduce the engine.
    for (keys, reuse, processes) in [("auto", 1, 2), ("auto", 0, 4), ("on", 1, 4), ("off", 0, 2)] {
        let venue = venue_with_mock("echo resign");
        venue.write(
            "on_line",
            format!("case $line in protover*) echo feature reuse={reuse} ;; esac"),
        );
        venue.play(&against_mock(&format!("proto=xboard st=100 restart={keys}"), "-games 3"));
        assert_eq!(venue.read("pids").lines().count(), processes, "{keys} {reuse}");
    }
}

#[test]
fn init_strings_come_first_and_standard_error_is_kept() {
    let venue = venue_with_mock("echo grumble >&2; echo bestmove 0000");
    venue.write("log", "earlier\n");
    venue.play(&against_mock(r"st=100 initstr=a\nb initstr=c stderr=log", "-games 2"));
    assert!(venue.read("heard").starts_with("a\nb\nc\nuci\n"));
    assert_eq!(venue.read("log"), "earlier\ngrumble\ngrumble\n");
    venue.assert_refused(
        &against_mock("st=1 stderr=absent/log", "-games 1"),
        "cannot write absent/log",
    );
}

#[test]
fn args_are_split_as_a_shell_would() {
    let venue = venue_with_mock(r#"printf '%s|' "$@" > arguments; echo bestmove 0000"#);
    let mut command = venue.command("-engine cmd=CARAVAN depth=1 -engine cmd=sh st=100");
    assert!(command.arg("args=mock.sh -x 'two words'").output().unwrap().status.success());
    assert_eq!(venue.read("arguments"), "-x|two words|");
}

#[test]
fn a_timeout_can_be_set() {
    let venue = venue_with_mock(":");
    venue.write("on_line", "case $line in ucinewgame) exec sleep 600 ;; esac");
    // The real engine has as long as ever.
    let flags =
        against_mock("st=100", "-ucinewgame-ms 60").replace("depth=1", "depth=1 tscale=1000");
    assert_shows(&venue.play(&flags).0, "1-0 {Black stops answering}");
}

#[test]
fn conf_reads_engines_json_here_or_among_the_settings() {
    let engines = r#"[{"name": "Other"}, {"name": "Mock", "command": "sh mock.sh", "protocol": "uci",
        "initStrings": ["hello"], "options": [{"name": "UCI_Variant", "type": "combo", "value": "kamil"}]}]"#;
    for place in ["engines.json", "settings/cutechess/engines.json"] {
        let venue = venue_with_mock("echo bestmove 0000");
        fs::create_dir_all(venue.path("settings/cutechess")).unwrap();
        venue.write(place, engines);
        let run = |keys: &str| {
            let mut command =
                venue.command(&format!("-engine cmd=CARAVAN -engine {keys} -each depth=1"));
            let output = command.env("XDG_CONFIG_HOME", venue.path("settings")).output().unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        assert_shows(&run("conf=Mock"), " vs Mock): 1-0");
        assert!(
            venue.read("heard").starts_with("hello\nuci\nsetoption name UCI_Variant value kamil\n")
        );
        assert_shows(&run("conf=Mock name=Renamed"), " vs Renamed): 1-0");
        assert_shows(&run("conf=Absent"), "no engine has that name");
        venue.write(place, "[{\n\"name\" 1}]");
        assert_shows(&run("conf=Mock"), "line 2");
    }
}
