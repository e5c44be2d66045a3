//! Which game a `Variant` tag names.

use crate::notation::xboard::names::{ORTHODOX, unmistakable};
use crate::notation::xboard::native::CHESS960;
use crate::rules::Rules;

/// What programs and sites call one game, as [`squeezed`]. The first is the game that PGN assumes.
const SYNONYMS: [&[&str]; 6] = [
    &[ORTHODOX, "standard", "chess", "orthodox", "classical", "fromposition", "standardchess"],
    &[CHESS960, "chess960", "960", "fischerrandom", "fischerrandomchess", "frc", "wildfr"],
    &["caparandom", "capablanca960", "capablancarandom"],
    &["3check", "threecheck", "threechecks"],
    &["5check", "fivecheck"],
    &["kingofthehill", "koth"],
];

/// Whether the tag's value stands for the game of this name. To learn which game a tag names,
/// try the names of those at hand.
pub fn is_name(tag: &str, name: &str) -> bool {
    let (said, ours) = (squeezed(tag), squeezed(name));
    // pychess adds this to any game's name, and the FEN says the rest.
    let is_known = SYNONYMS.iter().any(|names| names.contains(&&*said));
    said == ours
        || !is_known && said.strip_suffix("960") == Some(&ours)
        || said.strip_suffix("chess") == Some(&ours)
        || SYNONYMS.iter().any(|names| names.contains(&&*said) && names.contains(&&*ours))
        || said == squeezed(&unmistakable(name))
}

/// Whether the tag's value stands for this game, by any of its names. An empty one fits all.
pub fn fits(tag: &str, rules: &Rules) -> bool {
    let title = rules.title.split('(').next();
    let mut names = [Some(&*rules.name), rules.xboard_name.as_deref(), title].into_iter().flatten();
    squeezed(tag).is_empty() || names.any(|name| is_name(tag, name))
}

/// Case, blanks and punctuation do not tell games apart.
fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
