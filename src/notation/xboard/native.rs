//! What sets XBoard's own games apart, where it cannot be told from their rules.

use crate::rules::Rules;

/// XBoard's name for chess from shuffled arrays.
pub const CHESS960: &str = "fischerandom";

/// The pieces of each game's hands, from the owner's side of the board.
const HOLDINGS: [(&str, &str); 3] =
    [("crazyhouse", "PNBRQ"), ("seirawan", "PNBRQHE"), ("shogi", "PNBRLSG")];
/// XBoard knows how these begin, but not which moves are legal.
const UNJUDGED: [&str; 1] = ["berolina"];
/// XBoard draws the array of these itself.
const SHUFFLED: [&str; 3] = [CHESS960, "caparandom", "nocastle"];

pub(super) fn holdings(rules: &Rules) -> &'static str {
    let name = rules.xboard_name.as_deref();
    HOLDINGS.iter().find(|game| Some(game.0) == name).map_or("", |game| game.1)
}

/// Whether XBoard can tell which moves are legal with no description.
pub fn is_judged(rules: &Rules) -> bool {
    rules.xboard_name.as_deref().is_some_and(|name| !UNJUDGED.contains(&name))
}

/// Whether a reader or an engine cannot know the array from the game's name.
pub fn has_any_array(rules: &Rules) -> bool {
    rules.shuffle.is_some()
        || rules.is_chess960()
        || rules.xboard_name.as_deref().is_some_and(|name| SHUFFLED.contains(&name))
}
