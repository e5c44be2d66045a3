//! The features and options that the engine offers.

use std::io;
use std::path::Path;

use super::Session;
use super::output::{alert, complain, say, tell};
use crate::engine::{SPIN_OPTIONS, SpinOption, read_eval_file};
use crate::text::excerpt;
use crate::xboard_view::names;

/// What one thread's histories and caches take in the largest games.
const OTHER_TABLES_MB: u32 = 10;

impl Session {
    pub(super) fn announce_features(&self) -> io::Result<()> {
        say(concat!("feature done=0 myname=\"Caravan ", env!("CARGO_PKG_VERSION"), "\""))?;
        say("feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 highlight=1")?;
        say("feature memory=1 smp=1 nps=1 colors=0 sigint=0 roll=1 rank16=1")?;
        self.announce_variants()?;
        let has_own_command = [SpinOption::HASH.name, SpinOption::THREADS.name];
        for option @ SpinOption { name, min, max, .. } in &SPIN_OPTIONS {
            if !has_own_command.contains(name) {
                let value = option.value(self.engine.settings);
                say(format_args!("feature option=\"{name} -spin {value} {min} {max}\""))?;
            }
        }
        say("feature option=\"Clear Hash -button\"")?;
        say("feature option=\"VariantPath -file \"")?;
        say("feature option=\"EvalFile -file \"")?;
        say(format_args!(
            "feature option=\"Network -check {}\"",
            u8::from(self.engine.settings.network)
        ))?;
        say(format_args!(
            "feature option=\"Referee -check {}\"",
            u8::from(self.host.trusts_engine)
        ))?;
        say(format_args!("feature option=\"Rank Offset -spin {} 0 1\"", self.host.rank_offset))?;
        say("feature done=1")
    }

    fn announce_variants(&self) -> io::Result<()> {
        // XBoard copies a line's first three words into short buffers, so the list comes fourth.
        let list = names::offered(&self.catalog).join(",");
        say(format_args!("feature reuse=1 draw=1 variants=\"{list}\""))
    }

    /// `memory` or `cores`.
    pub(super) fn set_resource(&mut self, name: &str, value: &str, line: &str) -> io::Result<()> {
        let option = if name == "memory" { SpinOption::HASH } else { SpinOption::THREADS };
        let settings = &mut self.engine.settings;
        if let Err(why) = option.set(settings, value) {
            return complain(why, line);
        }
        if name == "memory" {
            // The figure is for all tables together.
            settings.hash_mb -= OTHER_TABLES_MB.min(settings.hash_mb / 2);
        }
        if self.is_thinking() { Ok(()) } else { self.resume() }
    }

    /// Takes `NAME=VALUE`, or a button's name.
    pub(super) fn set_option(&mut self, text: &str, line: &str) -> io::Result<()> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let (name, value) = (name.trim(), value.trim().trim_matches('"'));
        let switch = match value {
            "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => Err(format!("{name} must be 0 or 1, not '{}'", excerpt(value))),
        };
        let set = match name.to_ascii_lowercase().as_str() {
            "variantpath" if value.is_empty() => Ok(()),
            "variantpath" => return self.add_variants(Path::new(value), line),
            "evalfile" => match read_eval_file(value) {
                Ok(file) => return self.interrupt(|session| session.engine.use_eval_file(file)),
                Err(why) => Err(why),
            },
            "clear hash" => return self.interrupt(|session| session.engine.new_game()),
            "network" => switch.map(|is_on| self.engine.settings.network = is_on),
            "referee" => switch.map(|is_on| self.host.trusts_engine = is_on),
            "rank offset" => switch.map(|is_on| self.host.rank_offset = is_on.into()),
            _ => SpinOption::named(name)
                .ok_or_else(|| "unknown option".into())
                .and_then(|option| option.set(&mut self.engine.settings, value)),
        };
        match set {
            Ok(()) if self.is_thinking() => Ok(()),
            Ok(()) => self.resume(),
            Err(why) => complain(why, line),
        }
    }

    fn add_variants(&mut self, path: &Path, line: &str) -> io::Result<()> {
        let (mut added, mut faults) = (Vec::new(), Vec::new());
        for result in self.catalog.add(path) {
            match result {
                Ok(name) => added.push(names::unmistakable(&name)),
                Err(error) => {
                    complain(&error, line)?;
                    faults.push(error.to_string());
                }
            }
        }
        if !added.is_empty() {
            self.announce_variants()?;
            tell(format_args!("Loaded {}: see File > New Variant.", added.join(", ")))?;
        }
        if faults.is_empty() { Ok(()) } else { alert(faults.join("; ")) }
    }
}
