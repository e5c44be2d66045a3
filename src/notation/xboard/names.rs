//! The names that games go by in XBoard.
//!
//! XBoard takes a name that contains one of its own for that game, and then plays by its own rules.

use crate::rules::Rules;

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
pub fn of(rules: &Rules) -> String {
    rules.xboard_name.clone().unwrap_or_else(|| unmistakable(&rules.name))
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
