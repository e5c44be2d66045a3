//! Pin masks for atomic chess and its like, where each side has one pseudo-royal and captures
//! explode. Only the captures that could matter to the royal are tried out.

use super::blast::BlastTable;
use super::{Move, Position};
use crate::board::{Bitboard, Kind, Square};
use crate::rules::Rules;

/// The pseudo-royal's kind, if the game's rules are plain enough for the masks.
pub(super) fn royal_kind(rules: &Rules) -> Option<Kind> {
    let (blast, royals) = (rules.blast?, rules.pseudo_royals.as_ref()?);
    let [group] = royals.groups[..] else { return None };
    let mut kinds = rules.kinds().filter(|&kind| group.has(kind));
    let (kind, None) = (kinds.next()?, kinds.next()) else { return None };
    let is_plain = blast.immune.is_empty()
        && !blast.sheltered.has(kind)
        && !royals.duple_check
        && rules.mutually_immune.is_empty()
        && rules.royal.is_none()
        && rules.kinds().all(|other| !rules.promotes_to(other).has(kind));
    is_plain.then_some(kind)
}

impl<B: Bitboard> Position<B> {
    /// Fills in the check info around the royal. False if the position needs the general trial.
    #[inline(always)]
    pub(super) fn guard_atomic_royal(&mut self) -> bool {
        let (tables, us) = (&*self.tables, self.side);
        let (Some(kind), Some(blast)) = (tables.atomic_royal, &tables.blast) else { return false };
        let (ours, theirs) = (self.pieces(us, kind), self.pieces(!us, kind));
        if ours.none()
            || theirs.none()
            || ours.several()
            || theirs.several()
            || self.in_hand(us).has(kind)
        {
            return false;
        }
        let (royal, own, enemies) = (ours.first(), self.of_color(us), self.of_color(!us));
        let (near, mut info) = (blast.neighbours(royal), self.state.check_info);
        (info.guards_atomic_royal, info.restricted) = (true, ours);
        info.check_mask &= !(near & enemies);
        // The captures that end here may open a line to the royal, or answer a check.
        let mut doubtful = B::EMPTY;
        let attackers =
            if (near & theirs).any() { B::EMPTY } else { self.pseudo_attackers(royal, !us) };
        for from in attackers.squares() {
            let Some(piece) = self.board[from] else { continue };
            let between = tables.move_table(piece).between(from, royal);
            let blockers = between & self.occupied();
            if blockers.none() {
                (info.in_check, info.is_pseudo_check) = (true, true);
                info.check_mask &= between;
                doubtful |=
                    self.blasts_reaching(blast, from) | self.blasts_reaching(blast, theirs.first());
                continue;
            }
            if !blockers.several() && (blockers & own).any() {
                info.pinners |= B::single(from);
            }
            // Every blocker must go, so it is enough to watch the one that is hardest to remove.
            let sheltered = blockers & self.of_kinds(blast.sheltered);
            let watched = if sheltered.any() { sheltered } else { blockers }.first();
            info.restricted |= B::single(watched) & own;
            doubtful |= self.blasts_reaching(blast, watched);
        }
        for target in (doubtful & enemies & !near).squares() {
            info.restricted |= self.pseudo_attackers(target, us);
        }
        self.state.check_info = info;
        true
    }

    /// Where a capture would remove the piece on a square.
    #[inline(always)]
    fn blasts_reaching(&self, blast: &BlastTable<B>, square: Square) -> B {
        let is_sheltered =
            self.board[square].is_some_and(|piece| blast.sheltered.has(piece.kind()));
        B::single(square) | if is_sheltered { B::EMPTY } else { blast.neighbours(square) }
    }

    /// Keeps the targets to which a restricted piece, or the royal, may legally go.
    #[inline(always)]
    pub(super) fn atomic_targets(&self, from: Square, targets: B) -> B {
        let (tables, us) = (&*self.tables, self.side);
        let (Some(kind), Some(blast)) = (tables.atomic_royal, &tables.blast) else {
            return targets;
        };
        let (royal, quiets) = (self.pieces(us, kind).first(), targets & !self.occupied());
        if from == royal {
            let touching = blast.neighbours(self.pieces(!us, kind).first());
            let safe = quiets & touching | self.unattacked_from(royal, quiets & !touching);
            return if self.must_capture() { B::EMPTY } else { safe };
        }
        let mut legal = self.within_pins(from, royal, quiets & self.state.check_info.check_mask);
        for to in (targets & self.occupied() & !blast.neighbours(royal)).squares() {
            if self.passes_trial(Move::new(from, to)) {
                legal |= B::single(to);
            }
        }
        legal
    }
}
