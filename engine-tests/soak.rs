//! Many games and many random commands. A panic shows on standard error, and with debug assertions
//! on, so does an illegal move. `CARAVAN_SOAK` multiplies the length.

use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{CARAVAN, Dialogue, game_names, kibibytes};

/// What an engine's memory may gain, in KiB, once it has been through its largest games.
const SLACK: u64 = 40 << 10;

/// `GAME` stands for any game's name, and `MOVE` for a likely move.
const UCI: &str = "stop|stop|ponderhit|isready|ucinewgame|go infinite|go ponder wtime 90 btime 90|\
    go movetime 4|go depth 3|go wtime 60 btime 60 winc 1|go mate 2|go perft 3|go roll 2 nodes 900|\
    go searchmoves MOVE MOVE|position startpos|position startpos moves MOVE|\
    position fen 6k1/5ppp/8/8/8/8/8/R3K3 w|setoption name UCI_Variant value GAME|\
    setoption name Threads value 2|setoption name Threads value 1|setoption name MultiPV value 3|\
    setoption name Hash value 3|setoption name Clear Hash|setoption name Skill Level value 5|\
    setoption name Network value false|setoption name Network value true";
const XBOARD: &str = "?|?|go|go|go|force|playother|new|new\nvariant GAME|variant GAME|undo|remove|\
    usermove MOVE|MOVE|analyze|exit|.|exclude MOVE|include all|hard|easy|post|st 0.004|sd 3|\
    level 0 0:00.1 0|time 5|draw|ping 1|result * {x}|setboard 6k1/5ppp/8/8/8/8/8/R3K3 w|lift e2|put e4|\
    edit|white|black|roll 3|cores 2|cores 1|memory 3|option MultiPV=2|option Network=0|option Network=1";
const MOVES: [&str; 10] =
    ["e2e4", "e7e5", "g1f3", "e3e5", "a3a4", "a14a13", "f4f6", "a1a8", "0000", "@@@@"];

/// The built-in games, and files for the families of rules that none of those has.
fn games() -> Vec<String> {
    let files = ["lion.txt", "borrowers.txt", "morphs.txt", "royals.txt", "castle.ini"];
    game_names().into_iter().chain(files.map(|file| format!("engine-tests/games/{file}"))).collect()
}

fn length() -> usize {
    std::env::var("CARAVAN_SOAK").map_or(1, |times| times.parse().unwrap())
}

fn random_command(commands: &[&str], games: &[String], rng: &mut SmallRng) -> String {
    let command = commands.choose(rng).unwrap().replace("GAME", games.choose(rng).unwrap());
    let mut command = command.replace("MOVE", MOVES.choose(rng).unwrap());
    if rng.random_bool(0.1) {
        let (place, odd) = (rng.random_range(0..command.len()), ["", " ", "-", "é", "x"]);
        command.replace_range(place..=place, odd.choose(rng).unwrap());
    }
    command
}

/// `check` ends any search and asks for a move in chess, which begins with `answer`.
fn survives_random_commands(greeting: &str, commands: &str, check: [&str; 3], answer: &str) {
    let (folder, games) = (tempfile::tempdir().unwrap(), game_names());
    let errors = folder.path().join("errors");
    let mut command = Command::new(CARAVAN);
    let mut engine =
        Dialogue::with(command.current_dir(&folder).stderr(File::create(&errors).unwrap()));
    let (commands, mut rng) = (commands.split('|').collect::<Vec<_>>(), SmallRng::seed_from_u64(1));
    let mut sizes = Vec::new();
    engine.send(greeting);
    for _ in 0..20 * length() {
        for _ in 0..40 {
            engine.send(&random_command(&commands, &games, &mut rng));
            std::thread::sleep(Duration::from_millis(*[0, 0, 1, 8].choose(&mut rng).unwrap()));
        }
        let [reset, acknowledgement, question] = check;
        engine.send(reset);
        engine.until(acknowledgement);
        engine.send(question);
        engine.until(answer);
        sizes.extend(kibibytes(engine.id(), "VmRSS"));
    }
    assert_eq!((engine.close(), fs::read_to_string(errors).unwrap()), (Some(0), String::new()));
    assert_steady(&sizes);
}

#[track_caller]
fn assert_steady(sizes: &[u64]) {
    let (early, late) = sizes.split_at(sizes.len() / 2);
    let [early, late] = [early, late].map(|sizes| sizes.iter().copied().max().unwrap_or_default());
    println!("{early} KiB at most in the first half, and {late} in the second");
    assert!(late <= early + SLACK);
}

#[test]
fn uci_survives_random_commands() {
    let reset = "stop\nsetoption name UCI_Variant value chess\nuci";
    let question = "position fen 7k/8/8/8/8/8/6q1/7K w\ngo depth 1";
    survives_random_commands("uci", UCI, [reset, "uciok", question], "bestmove h1g2");
}

#[test]
fn xboard_survives_random_commands() {
    // Each `?` ends one search, and a command that waits behind it may begin another.
    let reset = format!("{}force\nexit\nnew\nping 2", "?\n".repeat(40));
    let question = "setboard 7k/8/8/8/8/8/6q1/7K w\nsd 1\ngo";
    survives_random_commands("xboard", XBOARD, [&reset, "pong 2", question], "move h1g2");
}

#[test]
fn every_game_is_played_out_over_both_protocols() {
    let styles = ["depth=2", "depth=3", "ponder tc=0.2+0.002", "option.Threads=2 tc=0.2+0.002"];
    let (mut played, rounds) = (0, length().to_string());
    for (game, number) in games().iter().zip(0..) {
        // A short soak gives each game one of the styles.
        let turns = if length() == 1 { number..number + 1 } else { 0..styles.len() };
        for style in turns.map(|turn| styles[turn % styles.len()]) {
            let flags = format!(
                "match -variant {game} -engine proto=uci name=u -engine proto=xboard name=x \
                 -rounds {rounds} -srand {played} -maxmoves {} -each timemargin=60000 {style}",
                if length() == 1 { 12 } else { 150 }
            );
            let mut command = Command::new(CARAVAN);
            let ran =
                command.args(flags.split(' ')).arg(format!("cmd={CARAVAN}")).output().unwrap();
            let report = String::from_utf8_lossy(&ran.stdout).to_lowercase();
            let has_fault =
                !report.contains("losses on time: u 0, x 0\nother forfeits: u 0, x 0\n");
            assert!(
                ran.status.success() && ran.stderr.is_empty() && !has_fault,
                "{flags}: {ran:?}"
            );
            assert_eq!(report.matches("finished game").count(), length(), "{flags}: {report}");
            played += length();
        }
    }
    println!("{played} games");
}
