//! The features and options that the engine offers.

use std::io;
use std::path::Path;

use super::XBoardSession;
use super::output::{alert, complain, say, tell};
use crate::engine::{SPIN_OPTIONS, SpinOption, read_eval_file, read_table_path};
use crate::notation::xboard::names;
use crate::protocol::variant_path::AddedGames;
use crate::text::excerpt;

/// What one thread's histories and caches take in the largest games.
const OTHER_TABLES_MB: u32 = 10;
/// A popup has room for this many names.
const MOST_NAMED: usize = 20;

impl XBoardSession {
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
        say("feature option=\"TablePath -path \"")?;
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
        let list = super::variants::offered(&self.catalog).join(",");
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
                Err(why) => Err(why.to_string()),
            },
            "tablepath" => match read_table_path(Path::new(value)) {
                Ok(folder) => {
                    return self.interrupt(|session| session.engine.use_table_folder(folder));
                }
                Err(why) => Err(why.to_string()),
            },
            "clear hash" => return self.interrupt(|session| session.engine.new_game()),
            "network" => switch.map(|is_on| self.engine.settings.network = is_on),
            "referee" => switch.map(|is_on| self.host.trusts_engine = is_on),
            "rank offset" => switch.map(|is_on| self.host.rank_offset = is_on.into()),
            _ => {
                SpinOption::named(name).ok_or_else(|| "unknown option".into()).and_then(|option| {
                    option.set(&mut self.engine.settings, value).map_err(|why| why.to_string())
                })
            }
        };
        match set {
            Ok(()) if self.is_thinking() => Ok(()),
            Ok(()) => self.resume(),
            Err(why) => complain(why, line),
        }
    }

    fn add_variants(&mut self, path: &Path, line: &str) -> io::Result<()> {
        let AddedGames { names, errors, warnings } = AddedGames::add(&mut self.catalog, path);
        errors.iter().try_for_each(|error| complain(error, line))?;
        if !names.is_empty() {
            self.announce_variants()?;
        }
        // A match runner would show it as a warning.
        if !names.is_empty() && !self.host.is_runner() {
            let listed: Vec<_> = names.iter().map(|name| names::unmistakable(name)).collect();
            let many = (names.len() > MOST_NAMED).then(|| format!("{} games", names.len()));
            tell(format_args!(
                "Loaded {}: see File > New Variant.",
                many.unwrap_or(listed.join(", "))
            ))?;
        }
        if !warnings.is_empty() {
            tell(format_args!("Warning: {}", warnings.join("; ")))?;
        }
        let faults: Vec<String> = errors.iter().map(ToString::to_string).collect();
        if faults.is_empty() { Ok(()) } else { alert(faults.join("; ")) }
    }
}
