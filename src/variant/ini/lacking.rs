//! The games of another kind, which share the format but are not chess-like.

use super::keys::IniKey::{self, *};
use super::regional::has_duck;
use super::settings::IniSettings;
use crate::rules::Findings;

const CONNECTING: &str = "winning by a line or a chain";
const ENCLOSING: &str = "placing by enclosure";
const WALLS: &str = "building walls";

/// Each key, a switch without which it does nothing, and the rule.
const KEYS: &[(IniKey, Option<IniKey>, &str)] = &[
    (EnclosingDrop, Some(PieceDrops), ENCLOSING),
    (DropOnTop, Some(PieceDrops), "dropping on top of a file"),
    (FlipEnclosedPieces, None, "pieces that change sides"),
    (WallingRule, None, WALLS),
    (WallOrMove, None, WALLS),
    (ConnectN, None, CONNECTING),
    (ConnectNxN, None, CONNECTING),
    (CollinearN, None, CONNECTING),
    (ConnectRegion1, None, CONNECTING),
    (AdjudicateFullBoard, None, "ending the game on a full board"),
];

/// Fairy-Stockfish's own games that need such a rule.
const GAMES: &[(&str, &str)] = &[
    ("isolation isolation7x7 snailtrail joust amazons", WALLS),
    ("ataxx flipersi flipello flipello10", ENCLOSING),
];

/// The rule that keeps one of Fairy-Stockfish's own games from being built in.
pub fn missing_rule(game: &str) -> Option<&'static str> {
    let has_it = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(game));
    GAMES.iter().find(|row| has_it(row.0)).map(|row| row.1)
}

pub fn refuse(settings: &IniSettings, findings: &mut Findings) {
    let has_duck = has_duck(settings);
    for &(key, switch, rule) in KEYS.iter().filter(|row| !(has_duck && row.0 == WallingRule)) {
        if settings.is_set(key) && switch.is_none_or(|switch| settings.is_on(switch)) {
            findings.errors.push(settings.problem(key, format!("not supported: {rule}")));
        }
    }
    if has_duck && settings.origin(WallingRegion).is_some() {
        findings
            .errors
            .push(settings.problem(WallingRegion, "not supported: a region for the duck"));
    }
}
