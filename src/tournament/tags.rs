//! The PGN tags that tie a game to its match. docs/standings.md describes them.

use std::fmt;

use crate::notation::GameRecord;
use crate::notation::pgn::PgnGame;

const MATCH: &str = "CaravanMatch";
const GAME: &str = "CaravanGame";
/// The kind of openings, in words.
pub const OPENINGS: &str = "CaravanOpenings";
/// `Termination`'s value and the ending in words, which a short PGN has nowhere else.
pub const ENDING: &str = "CaravanEnding";
const VERSION: &str = "1";

/// What two runs must share, besides the seed, to be one match.
pub const ASPECTS: [&str; 6] =
    ["game", "engines", "limits", "openings", "schedule", "adjudication"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatchId {
    pub seed: u64,
    /// A checksum for each of [`ASPECTS`].
    pub checksums: [u32; ASPECTS.len()],
}

/// A game's place in its match.
#[derive(Clone, Copy)]
pub struct GameStamp {
    pub id: MatchId,
    pub slot: u64,
    /// None if the colours do not alternate.
    pub pair: Option<u64>,
    /// White's and Black's places in the list of engines.
    pub engines: [usize; 2],
}

impl GameStamp {
    pub fn write(&self, record: &mut GameRecord) {
        let [white, black] = self.engines.map(|engine| engine + 1);
        let pair = self.pair.map(|pair| format!(" pair={}", pair + 1)).unwrap_or_default();
        record.set_tag(MATCH, self.id);
        record.set_tag(GAME, format!("slot={} white={white} black={black}{pair}", self.slot + 1));
    }

    /// None if the game lacks the tags, or has them in a form that this version does not know.
    pub fn read(game: &PgnGame) -> Option<GameStamp> {
        let (id, place) = (game.tag(MATCH)?, game.tag(GAME)?);
        let mut checksums = [0; ASPECTS.len()];
        for (checksum, aspect) in checksums.iter_mut().zip(ASPECTS) {
            *checksum = u32::from_str_radix(field(id, aspect)?, 16).ok()?;
        }
        let index = |key| field(place, key)?.parse::<u64>().ok()?.checked_sub(1);
        (field(id, "version")? == VERSION).then_some(GameStamp {
            id: MatchId { seed: field(id, "seed")?.parse().ok()?, checksums },
            slot: index("slot")?,
            pair: index("pair"),
            engines: [index("white")? as usize, index("black")? as usize],
        })
    }

    /// Whether the game has such tags at all, even ones that cannot be read.
    pub fn is_on(game: &PgnGame) -> bool {
        game.tag(MATCH).is_some()
    }
}

fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "version={VERSION} seed={}", self.seed)?;
        ASPECTS.iter().zip(self.checksums).try_for_each(|(key, sum)| write!(f, " {key}={sum:08x}"))
    }
}
