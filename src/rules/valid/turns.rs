//! Rules of play that cannot hold, alone or together.

use crate::rules::{CheckRules, Definition, Findings, Passing, Topic};

pub fn check(definition: &Definition, findings: &mut Findings) {
    if definition.dice.is_some() && !definition.king_capture {
        let why = "dice need kingCapture=1, since a roll may leave no way out of check";
        findings.reject(Topic::Dice, why);
    }
    let has_king = definition.kinds_in_play().any(|kind| definition.is_royal(kind));
    if definition.blast.is_some() && has_king {
        findings.reject(Topic::Blast, "not supported: blasts with a king; make it a pseudo-royal");
    }
    let changes_turns = definition.drops.is_some()
        || definition.blast.is_some()
        || definition.must_capture
        || definition.pseudo_royals.is_some()
        || definition.has_goals()
        || definition.checks != CheckRules::default()
        || definition.chasing.is_some()
        || definition.passing[0] != definition.passing[1]
        || definition.passing.contains(&Passing::WhenStuck);
    if definition.dice.is_some() && changes_turns {
        let why = "not supported: dice with drops, blasts, forced moves or other goals";
        findings.reject(Topic::Dice, why);
    } else if definition.king_capture && definition.checks != CheckRules::default() {
        findings.reject(Topic::Royal, "a game of king capture has no checks to count or ban");
    }
    if definition.repetitions.is_some_and(|count| count < 2) {
        findings.reject(Topic::Repetitions, "expected 0 for no such rule, or at least 2");
    }
}
