//! The game of XBoard's own whose rules fill in what `piece` lines cannot say.

use super::moves_as;
use crate::board::Kind;
use crate::rules::{Passing, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parent {
    Fairy,
    /// Stalemate and baring win.
    Shatranj,
    /// Passing is allowed.
    Lion,
    /// Passing is allowed, and its own pawn promotes on the last three ranks.
    Elven,
    /// Passing is allowed, and any piece may turn over wherever the engine says.
    Chu,
    /// Captured pieces do not join a hand.
    Bughouse,
    /// The same, and pieces enter by gating.
    Seirawan,
    /// Captures explode.
    Atomic,
}

impl Parent {
    pub fn of(rules: &Rules, pawn: Option<Kind>) -> Parent {
        let bares_like_shatranj =
            rules.kinds().all(|kind| rules.is_royal(kind) || rules.baring.has(kind));
        if rules.gating && !rules.captures_to_hand() {
            Parent::Seirawan
        } else if rules.drops.is_some() && !rules.captures_to_hand() {
            Parent::Bughouse
        } else if rules.blast.is_some() {
            Parent::Atomic
        } else if turns_pieces(rules) {
            Parent::Chu
        } else if pawn.is_some_and(|pawn| is_elven_pawn(rules, pawn)) {
            Parent::Elven
        } else if may_pass(rules) {
            Parent::Lion
        } else if rules.stalemate_loses() && bares_like_shatranj {
            Parent::Shatranj
        } else {
            Parent::Fairy
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Parent::Fairy => "fairy",
            Parent::Shatranj => "shatranj",
            Parent::Lion => "lion",
            Parent::Elven => "elven",
            Parent::Chu => "chu",
            Parent::Bughouse => "bughouse",
            Parent::Seirawan => "seirawan",
            Parent::Atomic => "atomic",
        }
    }
}

pub fn may_pass(rules: &Rules) -> bool {
    // A move in legs may come back to where it began.
    let has_legs = rules.kinds().any(|kind| rules.has_side_moves(kind));
    rules.passing != [Passing::Never; 2] || rules.dice.is_some() || has_legs
}

pub fn turns_pieces(rules: &Rules) -> bool {
    rules.pieces.iter().any(|piece| piece.turned_from.is_some())
}

fn is_elven_pawn(rules: &Rules, kind: Kind) -> bool {
    let (geometry, promotion) = (&rules.geometry, &rules.promotion);
    // It steps twice from these ranks only.
    let home = 1..i32::from(geometry.ranks / 2) - 2;
    let mut starts = rules.start.board.pieces().filter(|(_, piece)| piece.kind() == kind);
    promotion.zone == 3
        && promotion.choices.iter().all(|choice| choice.kind != kind)
        && moves_as(rules, kind, "ifmnDfmWfceF")
        && starts
            .all(|(square, piece)| home.contains(&geometry.relative_rank(piece.color(), square)))
}
