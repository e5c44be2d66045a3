//! What an XBoard engine says about itself when it starts.

use std::time::{Duration, Instant};

use super::command::split_words;
use super::error::PlayerError;
use super::options::DeclaredOptions;
use super::process::Process;
use crate::text::excerpt;
use crate::tournament::verdict::Fault;

/// An engine that has announced nothing by now speaks the first version of the protocol.
const FEATURE_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Features {
    pub name: Option<String>,
    /// Empty if the engine does not say.
    pub variants: Vec<String>,
    pub options: DeclaredOptions,
    pub ping: bool,
    pub setboard: bool,
    pub usermove: bool,
    /// It wants castling in Chess960 as in UCI, and not as `O-O`.
    pub king_takes_rook: bool,
    pub takes_rolls: bool,
    pub refuses_clocks: bool,
    pub refuses_node_rate: bool,
    pub plays_one_game: bool,
}

impl Features {
    pub fn negotiate(process: &mut Process) -> Result<Features, PlayerError> {
        process.send("xboard\nprotover 2");
        let (mut features, started) = (Features::default(), Instant::now());
        let mut asked_for_time = false;
        let feature_wait = FEATURE_WAIT.mul_f64(process.spec.timeout_scale);
        loop {
            let deadline =
                started + if asked_for_time { 4 * process.timeouts.startup } else { feature_wait };
            let line = match process.expect(deadline) {
                Err(PlayerError::Forfeit(Fault::Hang, _)) if !asked_for_time => {
                    return Ok(features);
                }
                line => line?,
            };
            let (mut is_done, mut answers) = (false, String::new());
            for word in split_words(line.strip_prefix("feature ").unwrap_or_default()) {
                let Some((name, value)) = word.split_once('=') else { continue };
                if name == "done" {
                    (is_done, asked_for_time) = (value == "1", true);
                }
                let answer = if features.accept(name, value) { "accepted" } else { "rejected" };
                answers += &format!("{answer} {name}\n");
            }
            if !answers.is_empty() {
                process.acknowledge(answers.trim_end().into());
            }
            if is_done {
                return Ok(features);
            }
        }
    }

    fn accept(&mut self, name: &str, value: &str) -> bool {
        let is_on = value == "1";
        match name {
            "myname" => self.name = Some(excerpt(value.trim())).filter(|name| !name.is_empty()),
            "variants" => self.variants = value.split(',').map(|name| name.trim().into()).collect(),
            "option" => return self.options.declare_xboard(value),
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "usermove" => self.usermove = is_on,
            "oocastle" => self.king_takes_rook = !is_on,
            "roll" => self.takes_rolls = is_on,
            "time" => self.refuses_clocks = !is_on,
            "nps" => self.refuses_node_rate = !is_on,
            "reuse" => self.plays_one_game = !is_on,
            "memory" if is_on => self.options.declare_resource("memory", "Hash"),
            "smp" if is_on => self.options.declare_resource("cores", "Threads"),
            "memory" | "smp" => {}
            "san" => return !is_on,
            // These ask for nothing that the runner does not do anyway.
            "done" | "rank16" | "debug" | "colors" | "sigint" | "sigterm" | "draw" | "analyze" => {}
            _ => return false,
        }
        true
    }
}
