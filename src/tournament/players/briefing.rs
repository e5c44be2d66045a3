//! How an engine is told which game it plays and where that starts, in either protocol.

use std::path;

use super::{Context, Trouble};
use crate::engine::Game;
use crate::tournament::plan::EngineSpec;
use crate::variant::builtin;

/// The option through which an engine loads games.
pub const VARIANT_PATH: &str = "VariantPath";

impl Context<'_> {
    /// The names under which an engine may know the game, the likeliest first.
    pub(super) fn variant_names<'a>(&'a self, spec: &'a EngineSpec) -> Vec<&'a str> {
        if let Some(name) = &spec.variant {
            return vec![name];
        }
        let variant = self.game.variant();
        let aliases = builtin::ALIASES.iter().filter(|alias| alias.1 == variant.name);
        let others = variant.xboard_name.as_deref().into_iter().chain(aliases.map(|alias| alias.0));
        [variant.name.as_str()].into_iter().chain(others).collect()
    }

    /// Whether this is the game that an engine plays unless it is told another.
    pub(super) fn is_default_game(&self, spec: &EngineSpec) -> bool {
        let is_default =
            |name: &&str| builtin::find(name).is_some_and(|game| game.name == builtin::DEFAULT);
        self.variant_names(spec).iter().any(is_default)
    }

    /// The user's options, after the game's definition file if the engine can load one
    /// and has not been told about the game in another way.
    pub(super) fn options(&self, spec: &EngineSpec, loads_files: bool) -> Vec<(String, String)> {
        let is_told = spec.variant.is_some()
            || spec.options.iter().any(|option| option.0.eq_ignore_ascii_case(VARIANT_PATH));
        let needs_file = loads_files && !is_told && builtin::find(&self.plan.variant).is_none();
        let file = path::absolute(&self.plan.variant).ok().filter(|_| needs_file);
        let file = file.map(|file| (VARIANT_PATH.into(), file.display().to_string()));
        file.into_iter().chain(spec.options.iter().cloned()).collect()
    }
}

pub fn unknown_game(spec: &EngineSpec, name: &str) -> Trouble {
    Trouble::Unfit(format!(
        "{spec} does not offer the game '{name}'; if it has another name for it, add variant=NAME"
    ))
}

/// The first of our names for the game that the engine lists, as the engine spells it.
pub fn listed_name(names: &[&str], listed: &[String]) -> Option<String> {
    names.iter().find_map(|name| listed.iter().find(|own| own.eq_ignore_ascii_case(name))).cloned()
}

/// The position before the opening's moves, unless it is the one that engines start from anyway.
pub fn set_up_position(opening: &Game) -> Option<Game> {
    let start = opening.rewound();
    (start.variant().shuffle.is_some() || start.fen() != start.restarted().fen()).then_some(start)
}
