//! Every parameter that the reader knows, by what it does with it.

use crate::board::Color;

/// The Diagram's keys that Caravan plays by.
const RULES: &[&str] = &[
    "files",
    "ranks",
    "firstRank",
    "symmetry",
    "maxPromote",
    "promoZone",
    "promoChoice",
    "promoOffset",
    "royal",
    "extinction",
    "stalemate",
    "baring",
    "holdingsType",
    "shuffle",
    "castleFlip",
    "blastZone",
    "atomicCapture",
];

/// Those that mark some pieces, and more with each use.
const MARKS: &[&str] = &["iron", "protected", "counterStrike", "antiTrade", "succession"];

/// Those whose value is a table, which may be long.
const TABLES: &[&str] = &["morph", "captureMatrix"];

/// Those that may belong to the piece line before them, and so add to a parent's.
pub const OF_A_LINE: &[&str] = &["morph", "antiTrade"];

/// Caravan's own keys.
const OWN: &[&str] = &[
    "name",
    "title",
    "parent",
    "startFen",
    "drawMoves",
    "repetitions",
    "leapInCheck",
    "kingCapture",
    "passing",
    "dice",
    "xboardName",
    "evalFile",
];

/// Caravan's keys for the rule families. A value may fill its line, up to a comment.
#[rustfmt::skip]
pub const FAMILIES: &[&str] = &[
    "secondLetter",
    "moveRegion", "promoRegion", "dropRegion", "enPassantRegion", "zoneMove",
    "promoters", "promoOptional", "promoLimit", "noDeadEnds",
    "turnOver", "turnBack", "turnForced", "turnInZone", "turnInside", "turnOnCapture",
    "drops", "capturesToHand", "keepPromoted", "dropEitherFace",
    "noDropCheck", "noDropMate", "dropsPerFile",
    "castling", "castlingTo", "castlingFrom", "castlingRank", "chess960",
    "extinctPieces", "extinctResult", "extinctCount", "extinctOpponentCount", "extinctReply",
    "pseudoRoyal", "pseudoRoyalCount", "dupleCheck",
    "flagRegion", "flagPieces", "flagCount", "flagBlocked", "flagReply", "flagSafe",
    "checksToWin", "noCheck", "noFacing",
    "mustCapture", "mutuallyImmune", "blast", "blastSheltered", "blastImmune",
    "mateResult", "stalemateResult", "stalemateByCount", "repetitionResult", "repetitionForWhite",
    "perpetualCheckLoses", "tieBreak", "twoPassesEnd", "clockPieces",
    "promoteTo", "promoAsTurn", "lineMove", "leapSafeWay", "leapLostTo",
    "mustDrop", "dropOnBothShades", "dropsGrantCastling", "twoBoards", "gating",
    "castlingWins", "oppositeCastling", "duck", "petrify", "petrifyBlast",
    "chasing", "counting", "countingPieces", "unhoppable", "bikjang", "shuttlingLoses",
    "piecePoints", "komi", "kingStandsGround", "shak", "mateLosesBy",
];

macro_rules! for_each_side {
    ($($key:literal),* $(,)?) => { &[$(concat!($key, "White"), concat!($key, "Black")),*] };
}

/// The forms for one side that some keys have.
const SIDED: &[&str] = for_each_side![
    "moveRegion",
    "promoRegion",
    "dropRegion",
    "enPassantRegion",
    "zoneMove",
    "lineMove",
    "promoters",
    "promoChoice",
    "castling",
    "flagRegion",
    "flagPieces",
    "checksToWin",
    "passing",
    "clockPieces",
];

/// Keys that are written `pieces:value`, once for each group of pieces.
const BY_PIECE: &[&str] = &[
    "secondLetter",
    "moveRegion",
    "promoRegion",
    "dropRegion",
    "enPassantRegion",
    "zoneMove",
    "promoLimit",
    "turnOver",
    "promoteTo",
    "lineMove",
    "piecePoints",
];

/// Keys that only change how a page looks, or that tune a refused rule.
const COSMETIC: &[&str] = &[
    "graphicsDir",
    "graphicsType",
    "whitePrefix",
    "blackPrefix",
    "squareSize",
    "lightShade",
    "darkShade",
    "startShade",
    "shady",
    "useMarkers",
    "satellite",
    "enableAI",
    "oddShade",
    "rimColor",
    "coordColor",
    "borders",
    "newClick",
    "holeColor",
    "background",
    "theme",
    "trackPieces",
    "trackedTypes",
    "tradeThreshold",
];

/// Keys that ask for rules that Caravan lacks, with what those are.
pub const REFUSED: &[(&str, &str)] = &[
    ("spell", "spells"),
    ("spellZone", "spells"),
    ("autoGate", "gating"),
    ("zonal", "pieces confined to regions"),
];

/// Keys whose value is a run of ids, which may have blanks in it.
pub const ID_RUNS: &[&str] = &["promoChoice", "shuffle", "dice"];

/// Keys that name pieces, and name more with each use.
pub const REPEATABLE: &[&str] = &["royal", "baring"];

fn rules() -> impl Iterator<Item = &'static str> {
    [RULES, MARKS, TABLES, OWN, FAMILIES, SIDED]
        .into_iter()
        .flatten()
        .copied()
        .chain(REFUSED.iter().map(|key| key.0))
}

fn all() -> impl Iterator<Item = &'static str> {
    rules().chain(COSMETIC.iter().copied())
}

pub fn find(key: &str) -> Option<&'static str> {
    all().find(|&known| known == key)
}

/// Whether the key is known, and is more than cosmetic.
pub fn is_rule(key: &str) -> bool {
    rules().any(|known| known == key)
}

/// Whether Caravan plays by the key's value.
pub fn is_played(key: &str) -> bool {
    [RULES, MARKS, TABLES, OWN].iter().any(|keys| keys.contains(&key)) || is_of_family(key)
}

pub fn is_table(key: &str) -> bool {
    TABLES.contains(&key)
}

/// Whether a later use of the key replaces an earlier one. Symmetry may change between piece lines.
pub fn has_one_value(key: &str) -> bool {
    ![&["symmetry"], REPEATABLE, MARKS, OF_A_LINE].iter().any(|keys| keys.contains(&key))
        && !is_by_piece(key)
}

pub fn is_of_family(key: &str) -> bool {
    FAMILIES.contains(&key) || SIDED.contains(&key)
}

pub fn is_by_piece(key: &str) -> bool {
    BY_PIECE.contains(&split_side(key).0)
}

/// The plain form of a key, and the side that it names.
pub fn split_side(key: &str) -> (&str, Option<Color>) {
    match SIDED.iter().position(|&sided| sided == key) {
        Some(at) => (&key[..key.len() - "White".len()], Some(Color::BOTH[at % 2])),
        None => (key, None),
    }
}

/// The known key that `key` is most likely a slip for.
pub fn similar(key: &str) -> Option<&'static str> {
    let is_near = |known: &&str| key.len() < 30 && strsim::damerau_levenshtein(key, known) == 1;
    all().find(|known| known.eq_ignore_ascii_case(key)).or_else(|| rules().find(is_near))
}

/// Caravan's own way to write a rule that a refused key asks for.
pub fn alternative(key: &str) -> Option<&'static str> {
    match key {
        "autoGate" => Some("gating=1"),
        "zonal" => Some("moveRegion"),
        _ => None,
    }
}
