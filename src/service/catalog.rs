//! The games to choose from.

use serde_json::{Value, json};

use super::ServiceAnswer;
use crate::game::Game;
use crate::render::svg::parts;
use crate::render::{Scene, words};
use crate::rules::Rules;
use crate::variant::builtin;

pub fn list(own: &[Game]) -> ServiceAnswer {
    let entry = |rules: &Rules, family: &str| {
        let aliases = builtin::ALIASES.iter().filter(|alias| alias.1 == rules.name);
        json!({
            "name": rules.name,
            "title": words::title(rules),
            "family": family,
            "aliases": aliases.map(|alias| alias.0).collect::<Value>(),
            "size": format!("{}x{}", rules.geometry.files, rules.geometry.ranks),
        })
    };
    let mut entries: Vec<Value> =
        own.iter().map(|game| entry(game.rules(), "your files")).collect();
    let is_hidden = |name| own.iter().any(|game| game.rules().name == name);
    for game in builtin::GAMES.iter().filter(|game| !is_hidden(game.name)) {
        entries.push(entry(&Rules::built_in(game.name)?, game.family));
    }
    Ok(entries.into())
}

pub fn thumbnail(game: &Game) -> ServiceAnswer {
    Ok(parts::squares(&Scene::position(game)).into())
}
