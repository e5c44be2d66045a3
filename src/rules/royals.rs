//! Games in which a side can have several royals, or its royal can change.

use super::Definition;
use crate::board::{Color, KindSet, Piece};

/// A side's royals are all its pieces of some kinds. It loses when it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeveralRoyals {
    pub kinds: KindSet,
    /// By colour, no royal may be left attacked. Otherwise a move is illegal only if one reply
    /// could remove them all.
    pub guards_each: [bool; 2],
}

impl Definition {
    /// Replaces the one king by [`SeveralRoyals`], if the game can have more or its king can change.
    pub fn allow_several_royals(&mut self, guards_each: [bool; 2]) {
        let Some(king) = self.royal else { return };
        let (kinds, in_play) = (self.other_royals.with(king), self.kinds_in_play());
        let is_doubled = |color| self.start.board.squares_of(Piece::new(color, king)).count() > 1;
        let results = |kind| self.obtainable_by(kind).union(self.morphs_to(kind));
        if !self.other_royals.common(in_play).is_empty()
            || Color::BOTH.into_iter().any(is_doubled)
            || self.promotion.promoters.has(king)
            || !results(king).is_empty()
            || in_play.into_iter().any(|kind| results(kind).has(king))
        {
            (self.royal, self.other_royals) = (None, KindSet::EMPTY);
            self.several_royals = Some(SeveralRoyals { kinds, guards_each });
        }
    }

    /// The king's kind, or those of several royals.
    pub fn royal_kinds(&self) -> KindSet {
        self.several_royals.iter().flat_map(|royals| royals.kinds).chain(self.royal).collect()
    }
}
