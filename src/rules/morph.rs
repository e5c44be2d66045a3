//! Pieces that change by where they land or by what they take: the Diagram's `morph` and
//! `captureMatrix`.

use super::Definition;
use super::xbetza::Movement;
use crate::board::{Kind, KindSet, U256};

/// A piece that ends a move in the region becomes another, unless the move promotes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Morph {
    pub into: Kind,
    /// By colour.
    pub region: [U256; 2],
}

/// What a move does for landing on some kind of piece, or on an empty square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureEffect {
    /// The new kind's own morph then applies.
    Becomes(Kind),
    /// The mover is removed with its victim.
    Dies,
    Banned,
    /// Every piece in the game's [`BlastZone`] around the target is removed.
    Explodes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlastZone {
    /// XBetza: the squares that it attacks from the target.
    pub betza: String,
    pub movement: Movement,
    pub removes_mover: bool,
}

impl Definition {
    /// The victim is `None` for a move to an empty square.
    pub fn capture_effect(&self, mover: Kind, victim: Option<Kind>) -> Option<CaptureEffect> {
        self.piece(mover)
            .capture_effects
            .iter()
            .find(|entry| entry.0 == victim)
            .map(|entry| entry.1)
    }

    /// What a kind can become with one move, promotion aside.
    pub fn morphs_to(&self, kind: Kind) -> KindSet {
        let piece = self.piece(kind);
        let by_capture = piece.capture_effects.iter().filter_map(|entry| match entry.1 {
            CaptureEffect::Becomes(result) => Some(result),
            _ => None,
        });
        piece.morphs.iter().map(|morph| morph.into).chain(by_capture).collect()
    }

    /// The kinds that have a morph or a row of the capture matrix.
    pub fn changing_kinds(&self) -> KindSet {
        let changes = |piece: &super::PieceType| {
            !piece.morphs.is_empty() || !piece.capture_effects.is_empty()
        };
        self.kinds().filter(|&kind| changes(self.piece(kind))).collect()
    }
}
