//! The UCI front end.

mod dialects;
mod dice;
mod families;
mod options;
mod positions;
mod searching;

use crate::support::Dialogue;

/// An engine that is ready to play `variant`.
fn engine(variant: &str) -> Dialogue {
    let mut engine = Dialogue::start(&[]);
    engine.send("uci");
    engine.until("uciok");
    assert_eq!(reply(&mut engine, &format!("setoption name UCI_Variant value {variant}")), "");
    engine
}

/// All that the engine has to say to some commands at once.
fn reply(engine: &mut Dialogue, commands: &str) -> String {
    engine.send(&format!("{commands}\nisready"));
    let mut lines = engine.until("readyok");
    lines.pop();
    lines.join("\n")
}

#[track_caller]
fn assert_refused(engine: &mut Dialogue, command: &str, cause: &str) {
    let said = reply(engine, command);
    assert!(said.starts_with("info string error: ") && said.contains(cause), "{command}: {said}");
    assert!(said.lines().all(|line| line.starts_with("info string ")), "{command}: {said}");
}

fn best_move(engine: &mut Dialogue, commands: &str) -> String {
    engine.send(commands);
    field(engine.until("bestmove").last().unwrap(), "bestmove").to_owned()
}

/// The word after `name`.
fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let word = line.split(' ').skip_while(|&word| word != name).nth(1);
    word.unwrap_or_else(|| panic!("no {name} in '{line}'"))
}

fn legal_moves(engine: &mut Dialogue) -> Vec<String> {
    engine.send("go perft 1");
    let lines = engine.until("Nodes searched");
    lines
        .iter()
        .filter_map(|line| line.strip_suffix(": 1"))
        .filter(|m| !m.contains(' '))
        .map(String::from)
        .collect()
}

#[test]
fn the_greeting_names_the_engine_and_every_option() {
    let mut engine = Dialogue::start(&[]);
    engine.send("uci");
    let lines = engine.until("uciok");
    assert!(lines[0].starts_with("id name Caravan ") && lines[1].starts_with("id author "));
    let options: Vec<&str> = lines
        .iter()
        .filter_map(|line| line.strip_prefix("option name ")?.split(" type ").next())
        .collect();
    assert_eq!(
        options.join(","),
        "Hash,Threads,MultiPV,Move Overhead,Skill Level,Clear Hash,Ponder,UCI_Chess960,UCI_Variant,\
         VariantPath,EvalFile,TablePath,Network,UCI_LimitStrength,UCI_Elo,UCI_AnalyseMode,\
         UCI_ShowWDL"
    );
    let variants = lines.iter().find(|line| line.contains("UCI_Variant")).unwrap();
    assert_eq!(field(variants, "default"), "chess");
    for name in ["chess", "standard", "camelopard", "oblong-dice"] {
        assert!(variants.split(" var ").any(|listed| listed == name), "{name}");
    }
}

#[test]
fn unknown_words_are_named_and_the_rest_of_the_line_is_obeyed() {
    let mut engine = engine("chess");
    assert_refused(&mut engine, "xyzzy plugh", "unknown command 'xyzzy'");
    assert_refused(&mut engine, "debug maybe", "on or off");
    assert_refused(&mut engine, &"x".repeat(2 << 20), "over 1 MiB");
    assert_eq!(reply(&mut engine, "\n \t\r\nstop\nponderhit\nregister later\nucinewgame"), "");
    reply(&mut engine, "joho \t debug   on\r");
    assert!(reply(&mut engine, "position startpos").starts_with("info string fen rnbqkbnr/"));
    assert_eq!(reply(&mut engine, "debug off\nposition startpos"), "");
}

#[test]
fn a_carriage_return_alone_ends_a_line() {
    let said = reply(&mut engine("chess"), "debug on\rposition startpos moves f3 e5 g4 Qh4\rstop");
    assert!(said.ends_with("\ninfo string result 0-1 {Black mates}"), "{said}");
}

#[test]
fn the_greeting_need_not_be_the_first_word() {
    for greeting in ["joho uci", "debug on\nuci"] {
        let mut engine = Dialogue::start(&[]);
        engine.send(greeting);
        assert!(!engine.until("uciok")[0].starts_with("Error"), "{greeting}");
    }
}
