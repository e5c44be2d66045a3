//! Pseudo-royals: pieces that may not be left attacked, though a blast or a last resort may take them.

use super::{Delta, Move, Position};
use crate::board::{Bitboard, Color, KindSet, Square};
use crate::rules::xbetza::Ends;
use crate::rules::{Castling, Petrifying, PseudoRoyals};

/// The pieces that the rule protects in one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Royals<B> {
    pub ours: B,
    theirs: B,
    /// Under duple check, the mover's pieces that may not all be attacked at once.
    pub candidates: B,
}

impl<B: Bitboard> Position<B> {
    /// A side's pieces that are pseudo-royal now.
    #[inline(always)]
    pub fn pseudo_royals(&self, color: Color) -> B {
        let Some(rule) = &self.rules().pseudo_royals else { return B::EMPTY };
        let mut royals = B::EMPTY;
        for &group in &rule.groups {
            let pieces = self.of_group(group) & self.of_color(color);
            if !pieces.several() || pieces.count() <= rule.at_most.into() {
                royals |= pieces;
            }
        }
        royals
    }

    #[inline(always)]
    pub(super) fn royals(&self) -> Royals<B> {
        let mut candidates = B::EMPTY;
        if let Some(PseudoRoyals { groups, duple_check: true, .. }) = &self.rules().pseudo_royals {
            groups.iter().for_each(|&group| candidates |= self.of_group(group));
        }
        Royals {
            ours: self.pseudo_royals(self.side),
            theirs: self.pseudo_royals(!self.side),
            candidates: candidates & self.of_color(self.side),
        }
    }

    #[inline(always)]
    pub(super) fn pseudo_royal_in_check(&self) -> bool {
        !self.are_safe(&self.royals(), &Delta::default())
    }

    /// Whether a move keeps the mover's pseudo-royals on the board and safe. Removing one of the
    /// enemy's excuses an attack.
    #[inline(always)]
    pub(super) fn protects_pseudo_royals(
        &self,
        before: &Royals<B>,
        mv: Move,
        delta: &Delta<B>,
    ) -> bool {
        if (before.ours & delta.captured).any() {
            return false;
        }
        let mut after = Royals {
            ours: follow(before.ours, mv, delta),
            candidates: follow(before.candidates, mv, delta),
            theirs: before.theirs,
        };
        let survives = delta.added[0].is_some();
        if !mv.is_plain() && survives && !self.adjust_for_special_move(before, mv, &mut after) {
            return false;
        }
        if (before.theirs & delta.captured).any() {
            after.ours = B::EMPTY;
        }
        self.are_safe(&after, delta)
    }

    /// A drop or a promotion by choice may make a royal or end its royalty. Returns false for a
    /// royal that castles out of or through an attack.
    fn adjust_for_special_move(&self, before: &Royals<B>, mv: Move, after: &mut Royals<B>) -> bool {
        let Some(rule) = &self.rules().pseudo_royals else { return true };
        if let Some(castling) = mv.castling(self.side) {
            return !before.ours.has(mv.from()) || self.may_pass_through(before, &castling);
        }
        let upgrades = self.tables.piece(self.moved_piece(mv)).upgrades;
        let arriving = mv.dropped().or(mv.promotion().filter(|&kind| !upgrades.has(kind)));
        let group = arriving.and_then(|kind| rule.groups.iter().find(|group| group.has(kind)));
        let Some(&group) = group else { return true };
        let (others, to) = (self.of_group(group) & self.of_color(self.side), B::single(mv.to()));
        if mv.dropped().is_some() || others.count() < rule.at_most.into() {
            after.ours |= to;
        } else {
            after.ours &= !others;
        }
        if rule.duple_check && mv.dropped().is_none() {
            after.candidates |= to;
        }
        true
    }

    fn may_pass_through(&self, royals: &Royals<B>, castling: &Castling) -> bool {
        let from = B::single(castling.king_from);
        let standing_on = |square| Delta {
            removed: from | B::single(square),
            added: [self.board[castling.king_from].zip(Some(square)), None, None],
            ..Delta::default()
        };
        let passed = castling.king_path().resized::<B>() & !B::single(castling.king_to) | from;
        !passed.squares().any(|square| self.is_threatened(square, royals, &standing_on(square)))
    }

    #[inline(always)]
    fn are_safe(&self, royals: &Royals<B>, delta: &Delta<B>) -> bool {
        for square in royals.ours.squares() {
            if self.is_threatened(square, royals, delta) {
                return false;
            }
        }
        royals.candidates.none() || self.has_a_safe_candidate(royals, delta)
    }

    fn has_a_safe_candidate(&self, royals: &Royals<B>, delta: &Delta<B>) -> bool {
        royals.candidates.squares().any(|square| !self.is_threatened(square, royals, delta))
    }

    /// No royal can be taken where the blast would reach the capturer's own.
    #[inline(always)]
    fn is_threatened(&self, square: Square, royals: &Royals<B>, delta: &Delta<B>) -> bool {
        let touches =
            |blast: &super::blast::BlastTable<B>| (blast.neighbours(square) & royals.theirs).any();
        let is_attacked = match self.rules().petrifying {
            None => self.is_attacked_after(square, !self.side, delta, Ends::CAPTURE),
            Some(rule) => self.is_attacked_among_stones(square, rule, delta),
        };
        is_attacked && !self.tables.blast.as_ref().is_some_and(touches)
    }

    /// A royal that would turn to stone cannot capture, and the stones that a blast leaves are not
    /// relied on as a shield.
    #[inline(never)]
    fn is_attacked_among_stones(&self, square: Square, rule: Petrifying, delta: &Delta<B>) -> bool {
        let groups = self.rules().pseudo_royals.iter().flat_map(|royals| &royals.groups);
        let harmless =
            self.of_kinds(groups.copied().flatten().collect::<KindSet>().common(rule.capturers));
        let stones = if self.tables.blast.is_some() { B::EMPTY } else { delta.walls };
        let occupied = Delta { walls: stones, ..*delta }.occupied(self.occupied());
        let mut attackers =
            (self.pseudo_attackers(square, !self.side) & !delta.removed & !harmless).squares();
        attackers.any(|from| self.path_is_open(from, square, occupied, Ends::CAPTURE))
    }
}

/// Where some of the mover's pieces stand after a move.
#[inline(always)]
fn follow<B: Bitboard>(pieces: B, mv: Move, delta: &Delta<B>) -> B {
    let mut after = pieces & !delta.removed;
    let moved = pieces & delta.removed & !delta.captured;
    if moved.has(mv.from()) {
        after |= B::single(mv.to());
    }
    if let Some((_, partner_to)) = delta.added[1]
        && (moved & !B::single(mv.from())).any()
    {
        after |= B::single(partner_to);
    }
    after
}
