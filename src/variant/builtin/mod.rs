//! The games that ship inside the program, as ordinary definitions: a Diagram in a file of its own,
//! or a section of one of the ini files here.

use super::{diagram, ini};
use crate::rules::{Definition, Findings};

pub struct BuiltIn {
    pub name: &'static str,
    /// The group that it is listed in.
    pub family: &'static str,
    /// Its definition, unless that is an ini section.
    pub diagram: Option<&'static str>,
}

macro_rules! games {
    (@diagram $name:literal) => { None };
    (@diagram $name:literal txt) => { Some(include_str!(concat!($name, ".txt"))) };
    ($($family:literal: $($name:literal $($form:ident)?),*;)*) => {
        &[$($(BuiltIn { name: $name, family: $family, diagram: games!(@diagram $name $($form)?) },)*)*]
    };
}

/// Those marked `txt` are Diagrams.
pub const GAMES: &[BuiltIn] = games! {
    "headline": "modern-kamil" txt, "jamal" txt, "camelopard" txt, "oblong" txt,
        "oblong-dice" txt;
    "oblong":
        "oblong-1" txt, "oblong-2" txt, "oblong-3" txt, "oblong-4" txt, "oblong-5" txt,
        "oblong-6" txt, "oblong-7" txt, "oblong-1-dice" txt,
        "oblong-2-dice" txt, "oblong-3-dice" txt, "oblong-4-dice" txt, "oblong-5-dice" txt,
        "oblong-6-dice" txt, "oblong-7-dice" txt;
    "chess":
        "chess" txt, "fischerandom", "nocastle", "armageddon", "torpedo", "berolina",
        "pawnsideways", "pawnback", "legan", "losalamos" txt, "gardner";
    "traditional":
        "shatranj" txt, "chaturanga", "courier" txt, "georgian", "raazuvaa", "shatar";
    "makruk": "makruk", "makpong", "cambodian", "karouk", "ai-wok", "asean", "sittuyin";
    "fairy pieces":
        "amazon" txt, "almost" txt, "sortofalmost", "chigorin", "perfect", "knightmate" txt,
        "hoppelpoppel" txt, "newzealand" txt, "nightrider", "grasshopper", "paradigm", "spartan",
        "fairy";
    "large boards":
        "capablanca" txt, "caparandom", "gothic" txt, "embassy" txt, "janus" txt, "centaur",
        "gustav3" txt, "chancellor" txt, "modern" txt, "grand", "opulent", "tencubed", "omicron",
        "shako", "troitzky", "wolf";
    "other goals":
        "3check", "5check", "kingofthehill", "racingkings", "horde", "coregal", "extinction",
        "kinglet", "threekings", "atomic", "nocheckatomic", "atomar", "duck", "petrified";
    "losing chess": "antichess", "giveaway", "suicide", "losers", "codrus", "misere";
    "drops":
        "crazyhouse", "loop", "chessgi", "capahouse", "pocketknight", "dragon", "placement",
        "seirawan", "shouse", "bughouse", "koedem";
    "shogi":
        "shogi", "minishogi", "judkins", "gorogoro", "euroshogi", "okisakishogi", "checkshogi",
        "shoshogi", "torishogi", "yarishogi", "kyotoshogi", "micro", "dobutsu";
    "xiangqi": "xiangqi", "minixiangqi", "manchu", "supply";
    "janggi": "janggi", "janggitraditional", "janggimodern", "janggicasual";
    "kingless": "jesonmor", "breakthrough", "fox-and-hounds", "clobber", "clobber10";
};

pub(super) const INI_TEXTS: [&str; 9] = [
    include_str!("chess.ini"),
    include_str!("fairy.ini"),
    include_str!("large.ini"),
    include_str!("goals.ini"),
    include_str!("drops.ini"),
    include_str!("shogi.ini"),
    include_str!("xiangqi.ini"),
    include_str!("makruk.ini"),
    include_str!("kingless.ini"),
];

/// The ini games that XBoard has under the same name and rules. It shuffles `nocastle`.
const IN_XBOARD: &str = "fischerandom caparandom nocastle berolina spartan grand 3check atomic \
    giveaway suicide losers crazyhouse shogi xiangqi makruk asean seirawan";

/// The game that is played when none is named.
pub const DEFAULT: &str = "chess";

/// Other programs' names for built-in games, each with ours.
pub const ALIASES: &[(&str, &str)] = &[
    ("standard", "chess"),
    ("normal", "chess"),
    ("chess960", "fischerandom"),
    ("fischerrandom", "fischerandom"),
    ("threecheck", "3check"),
    ("three-check", "3check"),
    ("fivecheck", "5check"),
    ("koth", "kingofthehill"),
    ("mini", "minishogi"),
    ("aiwok", "ai-wok"),
];

impl BuiltIn {
    /// The game as it is written.
    pub fn definition(&self, findings: &mut Findings) -> Option<Definition> {
        match self.diagram {
            Some(text) => diagram::read(text, self.name, self.name, findings),
            None => ini::built_in(self.name, findings),
        }
    }

    /// XBoard's name for it, if XBoard knows these very rules. This reads no definition in full.
    pub fn xboard_name(&self) -> Option<&'static str> {
        match self.diagram {
            Some(text) => text.lines().find_map(|line| line.strip_prefix("xboardName=")),
            None => IN_XBOARD.split(' ').find(|&name| name == self.name),
        }
    }
}

pub fn find(name: &str) -> Option<&'static BuiltIn> {
    let alias = ALIASES.iter().find(|alias| alias.0.eq_ignore_ascii_case(name));
    let name = alias.map_or(name, |alias| alias.1);
    GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name))
}

/// The built-in name that `name` is most likely a slip for.
pub fn similar(name: &str) -> Option<&'static str> {
    let name = crate::text::excerpt(name).to_ascii_lowercase();
    let likeness = |known: &str| {
        if name.len() > 3 && known.contains(&name) { 0.9 } else { strsim::jaro(&name, known) }
    };
    let scored = GAMES.iter().rev().map(|game| (likeness(game.name), game.name));
    scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
