//! `caravan train`, its two steps, and the networks that they make.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Dialogue, PATIENCE, output, refusal, run};

fn in_folder(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().into()
}

fn train<'a>(out: &'a str, minutes: &'a str) -> [&'a str; 9] {
    ["train", "--variant", "losalamos", "--threads", "1", "--out", out, "--minutes", minutes]
}

fn number_after(text: &str, words: &str) -> u64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no '{words}' in {text}")).1;
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

fn analysis(flags: &[&str]) -> Value {
    let args = [&["analyse", "--depth", "4", "--terms", "--json"], flags].concat();
    serde_json::from_str(&output(&args)).unwrap()
}

fn wait_until_longer(path: &str, bytes: u64) {
    let deadline = Instant::now() + PATIENCE;
    while !fs::metadata(path).is_ok_and(|file| file.len() > bytes) {
        assert!(Instant::now() < deadline, "{path} does not grow");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_killed_run_goes_on_and_half_a_minute_gives_a_usable_file() {
    let folder = tempfile::tempdir().unwrap();
    let (out, games) = (in_folder(folder.path(), "a.net"), in_folder(folder.path(), "a.net.games"));
    let killed = Dialogue::start(&train(&out, "30"));
    wait_until_longer(&games, 20_000);
    assert!(refusal(&train(&out, "1")).contains("another run is using it"));
    drop(killed);
    let before = fs::read(&games).unwrap();

    let report = output(&train(&out, "0.5"));
    assert!(number_after(&report, "Going on from ") >= 20, "{report}");
    assert!(fs::read(&games).unwrap().starts_with(&before[..20_000]));
    for words in ["Generation 1", "Against no network", "than none", "Piece values", "knight"] {
        assert!(report.contains(words), "{report}");
    }
    let hanging_queen = "k5/p5/3q2/1N4/P5/1K4 w";
    let found = analysis(&["--variant", "losalamos", "--eval-file", &out, "--fen", hanging_queen]);
    assert_eq!(found["bestmove"], "b3d4");
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_a_full_disk_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (out, games) = (in_folder(folder.path(), "a.net"), in_folder(folder.path(), "a.net.games"));
    // A limit on the size of files makes a write fail part of the way, as a full disk does.
    let limited = "trap '' XFSZ; ulimit -f 40; exec \"$0\" \"$@\"";
    let mut shell = std::process::Command::new("sh");
    let full = shell.args(["-c", limited, crate::support::CARAVAN]).args(train(&out, "30"));
    let full = full.output().unwrap();
    let message = String::from_utf8(full.stderr).unwrap();
    assert_eq!(full.status.code(), Some(1));
    assert!(message.contains("cannot add to") && message.contains("goes on"), "{message}");

    let mut resumed = Dialogue::start(&train(&out, "30"));
    let kept = number_after(&resumed.until("Going on").concat(), "Going on from ");
    wait_until_longer(&games, 60_000);
    resumed.interrupt();
    let played = number_after(&resumed.until("Wrote").concat(), "Stopped with ");
    assert_eq!(resumed.close(), Some(0));
    assert!(kept >= 10 && played > kept);
    assert_eq!(number_after(&output(&train(&out, "0.001")), "Going on from "), played);
}

#[test]
fn games_from_several_runs_are_fitted_together() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, copy, out] =
        ["1", "2", "3", "a.net"].map(|name| in_folder(folder.path(), name));
    let play = |variant, seed, games, out| {
        output(&["self-play", "--variant", variant, "--seed", seed, "--games", games, "--out", out])
    };
    play("oblong", "1", "4", &first);
    assert!(play("oblong", "1", "10", &first).starts_with("Played 6 games"));
    play("oblong-3", "2", "7", &second);
    play("oblong", "1", "10", &copy);
    let fit = ["fit", "--variant", "oblong", "--match-games", "2", "--out", &out];
    let report = output(&[&fit[..], &[&first, &second, &copy]].concat());
    assert!(report.starts_with("From 17 games") && report.contains("in 2 games"), "{report}");
    assert!(analysis(&["--variant", "oblong-5", "--eval-file", &out])["bestmove"].is_string());

    let network = fs::read(&out).unwrap();
    let mut damaged = fs::read(&second).unwrap();
    damaged[100] ^= 1;
    fs::write(&second, damaged).unwrap();
    fs::remove_file(&copy).unwrap();
    play("losalamos", "1", "1", &copy);
    for (file, cause) in
        [(&second, "byte 24 is damaged"), (&copy, "other rules"), (&out, "not a file of")]
    {
        let message = refusal(&[&fit[..], &[&first, file]].concat());
        assert!(message.contains(cause) && message.contains(file), "{message}");
    }
    assert!(
        refusal(&["analyse", "--variant", "jamal", "--eval-file", &out]).contains("another game")
    );
    assert!(refusal(&train(&out, "1")).contains("not be overwritten"));
    assert!(
        refusal(&["fit", "--variant", "oblong", "--out", &first, &first])
            .contains("not be overwritten")
    );
    let tune = ["tune", "--variant", "oblong", "--out", &out, "--minutes", "1"];
    assert!(refusal(&tune).contains("holds a network"));
    assert_eq!(fs::read(&out).unwrap(), network);
}

fn self_play(variant: &str, games: &str, out: &str) -> String {
    let flags = ["--seed", "1", "--threads", "1", "--games", games, "--out", out];
    output(&[&["self-play", "--variant", variant], &flags[..]].concat())
}

#[test]
fn fit_keeps_the_better_file_and_loses_neither() {
    let folder = tempfile::tempdir().unwrap();
    let [games, few, bad_weights, good, bad] =
        ["games", "few", "bad.weights", "good.net", "bad.net"]
            .map(|name| in_folder(folder.path(), name));
    self_play("losalamos", "150", &games);
    self_play("losalamos", "1", &few);
    let fit = |data: &str, out: &str, flags: &[&str]| {
        output(
            &[&["fit", "--variant", "losalamos", "--threads", "1", data, "--out", out], flags]
                .concat(),
        )
    };
    // Weights that give pieces away, which one game cannot mend.
    output(&["tune", "--variant", "losalamos", "--minutes", "0.001", "--out", &bad_weights]);
    let heading: Vec<String> =
        fs::read_to_string(&bad_weights).unwrap().lines().take(2).map(Into::into).collect();
    let rows =
        ["P", "N", "R", "Q"].map(|letter| format!("material {letter} -3000/-3000\n")).concat();
    fs::write(&bad_weights, format!("{}\n{rows}end\n", heading.join("\n"))).unwrap();
    fit(&games, &good, &["--match-games", "0"]);
    fit(&few, &bad, &["--match-games", "0", "--eval-file", &bad_weights]);
    let [good, bad] = [good, bad].map(|path| fs::read(path).unwrap());

    for match_games in ["0", "20"] {
        let out = in_folder(folder.path(), match_games);
        let beside = |suffix| format!("{out}.{suffix}");
        fs::write(&out, &good).unwrap();
        fs::write(beside("new"), "my notes").unwrap();
        let report =
            fit(&games, &out, &["--match-games", match_games, "--eval-file", &bad_weights]);
        assert_eq!(fs::read(&out).unwrap(), good, "{report}");
        assert!(report.contains(&format!("Kept {out},")), "{report}");
        assert!(report.contains(&format!("Wrote {};", beside("new2"))), "{report}");
        assert!(
            analysis(&["--variant", "losalamos", "--eval-file", &beside("new2")])["bestmove"]
                .is_string()
        );
        assert_eq!(fs::read(beside("new")).unwrap(), b"my notes");

        fs::write(&out, &bad).unwrap();
        let report = fit(&games, &out, &["--match-games", match_games]);
        assert_eq!(fs::read(&out).unwrap(), good, "{report}");
        assert_eq!(fs::read(beside("old")).unwrap(), bad);
        assert!(
            report.contains(&beside("old")) && !Path::new(&beside("new3")).exists(),
            "{report}"
        );
    }
}

#[test]
fn whole_games_outlive_a_power_cut_and_other_damage_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, out, games] =
        ["whole", "out", "out.games"].map(|name| in_folder(folder.path(), name));
    self_play("losalamos", "5", &whole);
    let five = fs::read(&whole).unwrap();
    self_play("losalamos", "8", &whole);
    let whole = fs::read(&whole).unwrap();
    for (command, words) in [
        (&["self-play", "--games", "8", "--out", &games][..], "Played 3 games"),
        (&["train", "--minutes", "0.001", "--out", &out], "Going on from 5 games"),
        (&["tune", "--minutes", "0.001", "--out", &out], "Going on from 5 games"),
        (&["fit", &games, "--match-games", "0", "--out", &out], "From 5 games"),
    ] {
        let args = [command, &["--variant", "losalamos", "--threads", "1"]].concat();
        let mut zeroed = whole.clone();
        zeroed[five.len() + 20..][..30].fill(0);
        fs::write(&games, &zeroed).unwrap();
        assert!(refusal(&args).contains(&format!("byte {} is damaged", five.len())));
        assert_eq!(fs::read(&games).unwrap(), zeroed);

        zeroed[five.len() + 20..].fill(0);
        fs::write(&games, &zeroed).unwrap();
        let report = output(&args);
        assert!(report.starts_with(words), "{report}");
        assert!(fs::read(&games).unwrap().starts_with(&five));
        let _ = fs::remove_file(&out);
    }
}

#[test]
fn games_with_very_strong_pieces_are_learned() {
    for (size, moves) in [(16, "RmasR"), (12, "QNNCCZZmasRmafsB"), (16, "mUQN")] {
        let folder = tempfile::tempdir().unwrap();
        let [game, trained, tuned, fitted, games] =
            ["game.txt", "a.net", "b.weights", "c.net", "a.net.games"]
                .map(|name| in_folder(folder.path(), name));
        let pieces = format!("pawn::::a2-h2\nhook mover:H:{moves}::a1\nking::::e1\n");
        fs::write(&game, format!("files={size}\nranks={size}\npromoChoice=H\n{pieces}")).unwrap();
        for (command, out) in [
            (&["train", "--minutes", "0.005"][..], &trained),
            (&["tune", "--minutes", "0.005"], &tuned),
            (&["fit", &games, "--match-games", "0"], &fitted),
        ] {
            let report =
                output(&[command, &["--variant", &game, "--threads", "1", "--out", out]].concat());
            assert!(report.contains("hook mover"), "{report}");
            let args =
                ["analyse", "--depth", "1", "--json", "--variant", &game, "--eval-file", out];
            assert!(output(&args).contains("bestmove"));
        }
    }
}

#[test]
fn games_with_walls_gates_set_ups_and_side_moves_are_learned() {
    let files =
        ["lion", "borrowers", "royals"].map(|name| format!("engine-tests/games/{name}.txt"));
    let built_in = ["duck", "seirawan", "sittuyin", "janggi"];
    for game in built_in.into_iter().chain(files.iter().map(String::as_str)) {
        let folder = tempfile::tempdir().unwrap();
        let [games, network, weights] =
            ["a.games", "a.net", "a.weights"].map(|name| in_folder(folder.path(), name));
        let run = |command: &[&str], out| {
            output(&[command, &["--variant", game, "--threads", "1", "--out", out]].concat())
        };
        run(&["self-play", "--seed", "1", "--games", "4"], &games);
        run(&["fit", &games, "--match-games", "0"], &network);
        run(&["tune", "--minutes", "0.001"], &weights);
        for file in [&network, &weights] {
            let args =
                ["analyse", "--depth", "1", "--json", "--variant", game, "--eval-file", file];
            assert!(output(&args).contains("bestmove"), "{game}");
        }
    }
}

#[test]
fn the_headline_games_use_their_networks_unless_told_not_to() {
    for variant in ["modern-kamil", "jamal", "camelopard", "oblong", "oblong-6"] {
        let [with, without] = [&[][..], &["--no-network"]]
            .map(|flag| analysis(&[&["--variant", variant], flag].concat()));
        assert!(with["terms"]["network"].is_i64() && without["terms"]["network"].is_null());
        assert_ne!(with["nodes"], without["nodes"]);

        let mut uci = Dialogue::start(&[]);
        uci.send(&format!("uci\nsetoption name UCI_Variant value {variant}"));
        for (switch, expected) in [("false", &without), ("true", &with)] {
            uci.send(&format!(
                "setoption name Network value {switch}\nposition startpos\ngo depth 4"
            ));
            let lines = uci.until("bestmove").join("\n");
            let last_depth = lines.split_once("info depth 4").unwrap().1;
            assert_eq!(expected["nodes"], number_after(last_depth, " nodes "), "{variant}");
        }
    }
}

#[test]
fn train_refines_a_games_own_network_unless_told_to_start_with_none() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flags, has_network) in [("own", &[][..], true), ("none", &["--no-network"], false)] {
        let out = in_folder(folder.path(), name);
        // Too short a run for a new network to be worth keeping.
        let command = ["train", "--variant", "chess", "--minutes", "0.0001", "--out", &out];
        output(&[&command[..], &["--seed", "1", "--threads", "1"], flags].concat());
        let terms = &analysis(&["--variant", "chess", "--eval-file", &out])["terms"];
        assert_eq!(terms["network"].is_i64(), has_network, "{name}");
    }
}

#[test]
fn a_game_with_dice_is_learned_and_its_definition_can_name_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let [game, games, out] =
        ["dice.txt", "a.games", "a.net"].map(|name| in_folder(folder.path(), name));
    fs::write(&game, "parent=losalamos\ndice=P,P,R,N,Q,K\nevalFile=a.net\n").unwrap();
    let scores = |flags: &[&str]| {
        let args = [&["analyse", "--variant", &game, "--depth", "2", "--json"], flags].concat();
        serde_json::from_str::<Value>(&output(&args)).unwrap()["lines"].take()
    };
    assert!(run(&["check", &game]).stderr.contains("evalFile: there is no file"));
    let untrained = scores(&[]);
    // From some seeds, so few games give no network that is worth keeping.
    let common = ["--variant", &game, "--threads", "1", "--seed", "3", "--out"];
    output(&[&["self-play", "--games", "300", "--nodes", "100"], &common[..], &[&games]].concat());
    output(&[&["fit", &games, "--match-games", "20"], &common[..], &[&out]].concat());
    assert_ne!(scores(&[]), untrained);
    assert_eq!(scores(&[]), scores(&["--eval-file", &out]));
}

#[test]
fn a_definitions_network_is_used_over_uci_and_must_fit() {
    let folder = tempfile::tempdir().unwrap();
    let trained = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/eval/network/trained/jamal.net");
    fs::copy(trained, folder.path().join("a.net")).unwrap();
    let ini = in_folder(folder.path(), "games.ini");
    fs::write(&ini, "[misfit:chess]\nevalFile = a.net\n[child:misfit]\n").unwrap();
    assert!(
        refusal(&["analyse", "--variant", &format!("{ini}:misfit")]).contains("for another game")
    );
    output(&["analyse", "--depth", "1", "--variant", &format!("{ini}:child")]);
    let mut engine = Dialogue::start(&["--variant", &ini]);
    engine.send("uci\nsetoption name UCI_Variant value misfit\nposition startpos\ngo depth 1");
    assert!(engine.until("bestmove").iter().any(|line| line.contains("for another game")));
}

#[test]
fn tunables_are_played_against_the_engines_own_and_tuned() {
    let folder = tempfile::tempdir().unwrap();
    let out = in_folder(folder.path(), "tunables");
    output(&[
        "spsa",
        "--variant",
        "losalamos",
        "--nodes",
        "300",
        "--minutes",
        "0.02",
        "--out",
        &out,
    ]);
    let games =
        ["search-match", "--variant", "losalamos,gardner", "--nodes", "300", "--pairs", "4"];
    assert!(output(&[&games[..], &["--tunables", &out]].concat()).contains("Elo"));
    assert!(refusal(&[&games[..], &["no_such_margin=1"]].concat()).contains("no_such_margin"));
}
