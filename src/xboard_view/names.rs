//! The names that games go by in XBoard.
//!
//! XBoard takes a name that contains one of its own for that game, and then plays by its own rules.

use crate::engine::Catalog;
use crate::variant::{Variant, builtin};

/// XBoard's name for the game that `new` starts.
pub const ORTHODOX: &str = "normal";
/// Recognised anywhere in a name.
const TRAPS: [&str; 17] = [
    "normal",
    "wildcastle",
    "nocastle",
    "fischer",
    "bughouse",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "twokings",
    "kriegspiel",
    "atomic",
    "3check",
    "shatranj",
    "frc",
    "960",
    "wild",
];
/// Recognised as a name's first word.
const LEADING_TRAPS: [&str; 24] = [
    "shogi",
    "chu",
    "courier",
    "gothic",
    "capablanca",
    "knightmate",
    "fairy",
    "cylinder",
    "falcon",
    "caparandom",
    "berolina",
    "janus",
    "super",
    "great",
    "twilight",
    "makruk",
    "seirawan",
    "grand",
    "spartan",
    "xiangqi",
    "asean",
    "lion",
    "elven",
    "unknown",
];

/// The name to start XBoard with.
pub fn of(variant: &Variant) -> String {
    variant.xboard_name.clone().unwrap_or_else(|| unmistakable(&variant.name))
}

/// `name`, changed if XBoard would take it for a game of its own.
pub fn unmistakable(name: &str) -> String {
    let mut name = name.to_owned();
    // `w` and a digit name a game on a chess server.
    let numbered = (0..10).map(|digit| format!("w{digit}"));
    for trap in TRAPS.map(String::from).into_iter().chain(numbered) {
        while let Some(start) = name.to_ascii_lowercase().find(&trap) {
            name.insert(start + 1, '_');
        }
    }
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_trap = LEADING_TRAPS.iter().any(|trap| trap.eq_ignore_ascii_case(first_word));
    if is_trap { format!("caravan-{name}") } else { name }
}

/// Every name for the `variants` feature. The user's games come early, because XBoard's
/// dialog has room for only the first of those that it does not know.
pub fn offered(catalog: &Catalog) -> Vec<String> {
    let mut names = vec![ORTHODOX.to_owned()];
    let mut add = |name: &str, is_native: bool| {
        // A match runner that knows the game asks for it by its plain name.
        for name in [name.to_owned(), if is_native { name.into() } else { unmistakable(name) }] {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    };
    catalog.loaded().iter().for_each(|variant| add(&variant.name, false));
    for game in builtin::GAMES {
        // Reading every definition in full would slow the start.
        let native = game.text.lines().find_map(|line| line.strip_prefix("xboardName="));
        add(native.unwrap_or(game.name), native.is_some());
    }
    names
}

/// The catalog's name for what the host calls `asked`.
pub fn resolve<'a>(catalog: &'a Catalog, asked: &'a str) -> &'a str {
    catalog.names().into_iter().find(|name| unmistakable(name) == asked).unwrap_or(asked)
}

#[cfg(test)]
mod tests {
    use super::unmistakable;

    #[test]
    fn only_names_that_xboard_would_mistake_are_changed() {
        for name in ["modern-kamil", "newzealand", "grander", "my-courier"] {
            assert_eq!(unmistakable(name), name);
        }
        assert_eq!(unmistakable("Grand-2"), "caravan-Grand-2");
        assert_eq!(unmistakable("big-shatranj"), "big-s_hatranj");
        assert_eq!(unmistakable("new2-960"), "new_2-9_60");
    }
}
