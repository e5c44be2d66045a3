//! The options, and the `setoption` command.

use std::io;
use std::path::Path;

use super::output::{complain, inform, say, warn};
use super::{Current, Session, first_word};
use crate::engine::{SPIN_OPTIONS, SpinOption, read_eval_file};
use crate::search::Settings;
use crate::text::excerpt;
use crate::variant::builtin;

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

impl Session {
    pub(super) fn announce_options(&self) -> io::Result<()> {
        for option @ SpinOption { name, min, max, .. } in &SPIN_OPTIONS {
            let default = option.value(Settings::default());
            say(format_args!(
                "option name {name} type spin default {default} min {min} max {max}"
            ))?;
        }
        say("option name Clear Hash type button")?;
        say("option name Ponder type check default false")?;
        self.announce_variants()?;
        say(format_args!("option name VariantPath type string default {EMPTY}"))?;
        say(format_args!("option name EvalFile type string default {EMPTY}"))?;
        say("option name Network type check default true")
    }

    fn announce_variants(&self) -> io::Result<()> {
        // A host offers only what is listed, under the name that it knows the game by.
        let mut names = self.catalog.names();
        for (alias, _) in builtin::ALIASES {
            if !names.contains(alias) {
                names.push(alias);
            }
        }
        say(format_args!(
            "option name UCI_Variant type combo default {} var {}",
            self.current.game().variant().name,
            names.join(" var ")
        ))
    }

    /// Takes what follows `setoption`.
    pub(super) fn set_option(&mut self, text: &str) -> io::Result<()> {
        let Some((name, value)) = name_and_value(text) else {
            return complain(format!(
                "setoption takes 'name NAME', then 'value VALUE', not '{}'",
                excerpt(text)
            ));
        };
        if let Some(option) = SpinOption::named(&name) {
            return option.set(&mut self.worker.settings, value).or_else(complain);
        }
        match name.to_ascii_lowercase().as_str() {
            "clear hash" => {
                self.worker.forget();
                Ok(())
            }
            // It only tells the host that `go ponder` is understood.
            "ponder" => switch("Ponder", value).map(drop).or_else(complain),
            "network" => {
                let is_on = switch("Network", value);
                is_on.map(|is_on| self.worker.settings.network = is_on).or_else(complain)
            }
            "uci_variant" if value.is_empty() => complain("UCI_Variant needs the name of a game"),
            "uci_variant" => {
                self.wanted_variant = value.to_owned();
                self.open_wanted_variant()
            }
            "variantpath" if value.is_empty() => Ok(()),
            "variantpath" => self.add_variants(Path::new(value)),
            "evalfile" => {
                read_eval_file(value).map(|file| self.worker.eval_file = file).or_else(complain)
            }
            _ => complain(format!("unknown option '{}'", excerpt(&name))),
        }
    }

    fn open_wanted_variant(&mut self) -> io::Result<()> {
        let game = match self.catalog.open(&self.wanted_variant) {
            Ok(game) => game,
            Err(error) => {
                complain(error)?;
                return inform(format!("the game is still {}", self.current.game().variant().name));
            }
        };
        for warning in game.warnings() {
            warn(format_args!("{}: {warning}", game.variant().source))?;
        }
        self.current = Current::new(game);
        self.worker.forget();
        Ok(())
    }

    fn add_variants(&mut self, path: &Path) -> io::Result<()> {
        let mut added = Vec::new();
        for result in self.catalog.add(path) {
            match result {
                Ok(name) => added.push(name),
                Err(error) => complain(error)?,
            }
        }
        if added.is_empty() {
            return Ok(());
        }
        inform(format_args!("loaded {}", added.join(" ")))?;
        // Hosts send options in an order of their own.
        if added.iter().any(|name| name.eq_ignore_ascii_case(&self.wanted_variant)) {
            self.open_wanted_variant()?;
        }
        self.announce_variants()
    }
}

fn switch(name: &str, value: &str) -> Result<bool, String> {
    let parsed = value.to_ascii_lowercase().parse();
    parsed.map_err(|_| format!("{name} must be true or false, not '{}'", excerpt(value)))
}

/// The value keeps its inner blanks, as a path needs, and loses the quotes round it.
fn name_and_value(text: &str) -> Option<(String, &str)> {
    let (keyword, mut rest) = first_word(text);
    let mut name = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = first_word(rest);
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        name.push(word);
    }
    let value = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(rest);
    (keyword.eq_ignore_ascii_case("name") && !name.is_empty())
        .then(|| (name.join(" "), if value == EMPTY { "" } else { value }))
}
