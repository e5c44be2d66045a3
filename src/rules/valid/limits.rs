//! How much a game may have of each thing.

use crate::board::MAX_KINDS;
use crate::rules::{Castling, Definition, Findings, Topic, WalkBudget, WalkError};

/// The longest move-count rule, in moves.
pub const MAX_DRAW_MOVES: u32 = 10_000;
/// The most occurrences of a position that a draw may need.
pub const MAX_REPETITIONS: u32 = 99;

/// Whether so many piece types fit in a game. A reader asks too, since it cannot number more.
pub fn check_kind_count(count: usize, findings: &mut Findings) -> bool {
    if count > MAX_KINDS {
        findings.error(0, format!("the game has {count} piece types; the limit is {MAX_KINDS}"));
    }
    count <= MAX_KINDS
}

pub fn check(definition: &Definition, castlings: &[Castling], findings: &mut Findings) {
    if castlings.len() > Castling::MAX {
        findings.error(0, format!("not supported: more than {} castling moves", Castling::MAX));
    }
    if definition.pieces.len() == MAX_KINDS && definition.royal.is_none() {
        let what =
            format!("not supported: {MAX_KINDS} piece types in a game without a single king");
        findings.error(0, format!("{what}; the limit is then {}", MAX_KINDS - 1));
    }
    for (topic, count, most) in [
        (Topic::DrawMoves, definition.draw_moves, MAX_DRAW_MOVES),
        (Topic::Repetitions, definition.repetitions, MAX_REPETITIONS),
    ] {
        if let Some(count) = count.filter(|&count| count > most) {
            findings.reject(topic, format!("expected a number from 0 to {most}, found '{count}'"));
        }
    }
    for kind in definition.kinds() {
        let piece = definition.piece(kind);
        let holder = match piece.turned_from {
            Some(origin) => definition.turned_over(origin),
            None => definition.kind_of(piece.letter),
        };
        let is_letter = piece.letter.is_ascii_uppercase() || definition.wall == Some(kind);
        if holder != Some(kind) || !is_letter {
            let why = format!("its letter '{}' is not a capital of its own", piece.letter);
            findings.errors.push(piece.problem(why));
        }
    }
}

/// Some faults show only when the moves are compiled. That is left to the game's tables, unless
/// a list of errors has to be completed.
pub fn check_paths(definition: &Definition, findings: &mut Findings) {
    let mut budget = WalkBudget::default();
    for piece in &definition.pieces {
        match WalkError::find(piece, &definition.geometry, &mut budget) {
            Some(WalkError::BudgetSpent) => return,
            Some(why) => findings.errors.push(why.problem(piece)),
            None => {}
        }
    }
}
