//! The XBoard front end, and `gui`.

mod analysing;
mod dice;
mod editing;
mod families;
mod games;
mod gui;
mod legs;
mod playing;

use crate::support::Dialogue;

/// How each kind of host answers the features.
const SCRIPT: &str = "";
const XBOARD: &str = "accepted highlight\naccepted usermove\nrejected roll\nrejected rank16";
const CUTECHESS: &str = "rejected highlight\naccepted usermove\nrejected roll\nrejected rank16";
const RUNNER: &str = "rejected highlight\naccepted usermove\naccepted roll\naccepted rank16";

/// An engine at the start of a game, and what it said about that game.
fn announce(host: &str, flags: &[&str], variant: &str) -> (Dialogue, String) {
    let mut engine = Dialogue::start(flags);
    engine.send("xboard\nprotover 2");
    engine.until("feature done=1");
    let said = reply(&mut engine, &format!("{host}\nnew\nvariant {variant}\nsd 2"));
    (engine, said)
}

fn engine(host: &str, variant: &str) -> Dialogue {
    announce(host, &[], variant).0
}

/// All that the engine says to some commands, its move included.
fn reply(engine: &mut Dialogue, commands: &str) -> String {
    engine.send(&format!("{commands}\nping 7"));
    let mut lines = engine.until("pong 7");
    lines.pop();
    lines.join("\n")
}

/// The reply to `go` in a position.
fn answer(engine: &mut Dialogue, fen: &str) -> String {
    reply(engine, &format!("force\nsetboard {fen}\ngo"))
}

#[track_caller]
fn assert_has(said: &str, part: &str) {
    assert!(said.contains(part), "no '{part}' in: {said}");
}
