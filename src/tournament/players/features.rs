//! What an XBoard engine says about itself when it starts.

use std::time::{Duration, Instant};

use super::process::{Process, split_words};
use super::{PATIENCE, Trouble};
use crate::text::excerpt;
use crate::tournament::verdict::Fault;

/// An engine that has announced nothing by now speaks the first version of the protocol.
const FEATURE_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Features {
    pub name: Option<String>,
    /// Empty if the engine does not say.
    pub variants: Vec<String>,
    /// Each one's name, and whether it is a check box.
    options: Vec<(String, bool)>,
    pub ping: bool,
    pub setboard: bool,
    pub usermove: bool,
    pub takes_rolls: bool,
    pub refuses_clocks: bool,
    pub refuses_node_rate: bool,
    pub plays_one_game: bool,
    memory: bool,
    cores: bool,
}

impl Features {
    pub fn negotiate(process: &mut Process) -> Result<Features, Trouble> {
        process.send("xboard\nprotover 2");
        let (mut features, started) = (Features::default(), Instant::now());
        let mut asked_for_time = false;
        loop {
            let deadline = started + if asked_for_time { 4 * PATIENCE } else { FEATURE_WAIT };
            let line = match process.expect(deadline) {
                Err(Trouble::Forfeit(Fault::Hang, _)) if !asked_for_time => return Ok(features),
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
            "option" => {
                let Some((name, kind)) = value.split_once(" -") else { return false };
                self.options.push((name.into(), kind.starts_with("check")));
            }
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "usermove" => self.usermove = is_on,
            "roll" => self.takes_rolls = is_on,
            "time" => self.refuses_clocks = !is_on,
            "nps" => self.refuses_node_rate = !is_on,
            "reuse" => self.plays_one_game = !is_on,
            "memory" => self.memory = is_on,
            "smp" => self.cores = is_on,
            "san" => return !is_on,
            // These ask for nothing that the runner does not do anyway.
            "done" | "rank16" | "debug" | "colors" | "sigint" | "sigterm" | "draw" | "analyze" => {}
            _ => return false,
        }
        true
    }

    /// The command that sets an option, if the engine has it.
    pub fn option_command(&self, name: &str, value: &str) -> Option<String> {
        let declared = self.options.iter().find(|option| option.0.eq_ignore_ascii_case(name));
        Some(match (declared, name.to_ascii_lowercase().as_str(), value) {
            (Some((name, _)), _, "") => format!("option {name}"),
            (Some((name, true)), _, "true") => format!("option {name}=1"),
            (Some((name, true)), _, "false") => format!("option {name}=0"),
            (Some((name, _)), ..) => format!("option {name}={value}"),
            // With the UCI names too, one -each serves engines of both protocols.
            (None, "memory" | "hash", _) if self.memory => format!("memory {value}"),
            (None, "cores" | "threads", _) if self.cores => format!("cores {value}"),
            (None, ..) => return None,
        })
    }
}
