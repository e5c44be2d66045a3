//! The options, and the `setoption` command.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::output::{complain, inform, say, warn};
use super::{Current, UciDialect, UciSession, first_word};
use crate::engine::{SPIN_OPTIONS, SpinOption, read_eval_file, read_table_path};
use crate::protocol::variant_path::AddedGames;
use crate::search::Settings;
use crate::text::excerpt;
use crate::variant::builtin;

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";
/// With the spin options, those that a dialect may call by another name.
const RESPELLED: [&str; 8] = [
    "Clear Hash",
    "Ponder",
    "UCI_AnalyseMode",
    "UCI_Chess960",
    "UCI_Elo",
    "UCI_LimitStrength",
    "UCI_ShowWDL",
    "UCI_Variant",
];
/// UCCI's hosts set these whether an engine offers them or not.
const UCCI_EXTRAS: [&str; 11] = [
    "batch",
    "debug",
    "usebook",
    "useegtb",
    "bookfiles",
    "egtbpaths",
    "idle",
    "promotion",
    "pruning",
    "knowledge",
    "randomness",
];

impl UciSession {
    pub(super) fn announce_options(&self) -> io::Result<()> {
        SPIN_OPTIONS.iter().try_for_each(|option| self.announce_spin(option))?;
        if self.dialect == UciDialect::Ucci {
            self.announce("usemillisec", "check default true")?;
            self.announce("newgame", "button")?;
        }
        self.announce("Clear Hash", "button")?;
        self.announce("Ponder", "check default false")?;
        self.announce("UCI_Chess960", "check default false")?;
        self.announce_variants()?;
        self.announce("VariantPath", format_args!("string default {EMPTY}"))?;
        self.announce("EvalFile", format_args!("string default {EMPTY}"))?;
        self.announce("TablePath", format_args!("string default {EMPTY}"))?;
        self.announce("Network", format_args!("check default {}", self.worker.settings.network))?;
        self.announce("UCI_LimitStrength", "check default false")?;
        self.announce_spin(&SpinOption::ELO)?;
        self.announce("UCI_AnalyseMode", "check default false")?;
        if self.dialect == UciDialect::Uci {
            self.announce("UCI_ShowWDL", "check default false")?;
        }
        Ok(())
    }

    fn announce_spin(
        &self,
        option @ SpinOption { name, min, max, .. }: &SpinOption,
    ) -> io::Result<()> {
        let default = option.value(Settings::default());
        self.announce(
            name,
            match self.dialect {
                UciDialect::Ucci => format!("spin min {min} max {max} default {default}"),
                _ => format!("spin default {default} min {min} max {max}"),
            },
        )
    }

    fn announce(&self, name: &str, kind: impl Display) -> io::Result<()> {
        let keyword = if self.dialect == UciDialect::Ucci { "" } else { "name " };
        say(format_args!("option {keyword}{} type {kind}", self.dialect.option_name(name)))
    }

    fn announce_variants(&self) -> io::Result<()> {
        // A host offers only what is listed, under the name that it knows the game by.
        let mut names = self.catalog.names();
        for (alias, _) in builtin::ALIASES {
            if !names.contains(alias) {
                names.push(alias);
            }
        }
        self.announce(
            "UCI_Variant",
            format_args!(
                "combo default {} var {}",
                self.current.game().rules().name,
                names.join(" var ")
            ),
        )
    }

    /// Takes what follows `setoption`.
    pub(super) fn set_option(&mut self, text: &str) -> io::Result<()> {
        let is_ucci = self.dialect == UciDialect::Ucci;
        // UCCI has no keywords before the name and the value.
        let (first, rest) = first_word(text);
        let is_bare = is_ucci && !["", "name"].contains(&first);
        let text = if is_bare { &format!("name {first} value {rest}") } else { text };
        let Some((name, value)) = name_and_value(text) else {
            return complain(format!(
                "setoption takes 'name NAME', then 'value VALUE', not '{}'",
                excerpt(text)
            ));
        };
        let mut known = SPIN_OPTIONS.iter().map(|option| option.name).chain(RESPELLED);
        let known = known.find(|known| self.dialect.option_name(known).eq_ignore_ascii_case(&name));
        let name = known.map_or(name, String::from);
        if let Some(option) = SpinOption::named(&name) {
            return option.set(&mut self.worker.settings, value).or_else(complain);
        }
        match name.to_ascii_lowercase().as_str() {
            "usemillisec" if is_ucci => {
                let is_on = switch("usemillisec", value);
                is_on.map(|is_on| self.uses_milliseconds = is_on).or_else(complain)
            }
            extra if is_ucci && UCCI_EXTRAS.contains(&extra) => Ok(()),
            "clear hash" | "newgame" => {
                self.worker.forget();
                Ok(())
            }
            // It only tells the host that `go ponder` is understood.
            "ponder" => switch("Ponder", value).map(drop).or_else(complain),
            "network" => {
                let is_on = switch("Network", value);
                is_on.map(|is_on| self.worker.settings.network = is_on).or_else(complain)
            }
            "uci_elo" => SpinOption::ELO.set(&mut self.worker.settings, value).or_else(complain),
            "uci_limitstrength" => {
                let is_on = switch("UCI_LimitStrength", value);
                is_on.map(|is_on| self.worker.settings.limits_strength = is_on).or_else(complain)
            }
            "uci_analysemode" => {
                let is_on = switch("UCI_AnalyseMode", value);
                is_on.map(|is_on| self.worker.is_analysing = is_on).or_else(complain)
            }
            "uci_showwdl" => {
                let is_on = switch("UCI_ShowWDL", value);
                is_on.map(|is_on| self.worker.shows_wdl = is_on).or_else(complain)
            }
            "uci_chess960" => match switch("UCI_Chess960", value) {
                Ok(is_on) if is_on == std::mem::replace(&mut self.is_chess960, is_on) => Ok(()),
                Ok(_) => self.begin_variant(),
                Err(why) => complain(why),
            },
            "uci_variant" if value.is_empty() => complain("UCI_Variant needs the name of a game"),
            "uci_variant" => {
                (self.wanted_variant, self.has_named_variant) = (value.to_owned(), true);
                self.open_wanted_variant()
            }
            "variantpath" if value.is_empty() => Ok(()),
            "variantpath" => self.add_variants(Path::new(value)),
            "tablepath" => read_table_path(Path::new(value))
                .map(|folder| self.worker.tables = folder)
                .or_else(complain),
            "evalfile" => {
                read_eval_file(value).map(|file| self.worker.eval_file = file).or_else(complain)
            }
            _ => complain(format!("unknown option '{}'", excerpt(&name))),
        }
    }

    pub(super) fn open_wanted_variant(&mut self) -> io::Result<()> {
        let game = match self.catalog.open(&self.wanted_variant) {
            Ok(game) => game,
            Err(error) => {
                complain(error)?;
                return inform(format!("the game is still {}", self.current.game().rules().name));
            }
        };
        for warning in game.warnings() {
            warn(format_args!("{}: {warning}", game.rules().source))?;
        }
        self.variant = game;
        self.begin_variant()
    }

    fn begin_variant(&mut self) -> io::Result<()> {
        let mut game = self.variant.clone();
        if self.is_chess960 && !game.rules().castlings.is_empty() {
            match game.with_chess960() {
                Some(shuffled) => game = shuffled,
                None => warn(format_args!("{} has no Chess960 castling", game.rules().name))?,
            }
        }
        self.current = Current::new(game);
        self.worker.forget();
        Ok(())
    }

    fn add_variants(&mut self, path: &Path) -> io::Result<()> {
        let AddedGames { names: added, errors, warnings } =
            AddedGames::add(&mut self.catalog, path);
        errors.iter().try_for_each(complain)?;
        warnings.iter().flat_map(|warning| warning.lines()).try_for_each(warn)?;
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
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => Err(format!("{name} must be true or false, not '{}'", excerpt(value))),
    }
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
