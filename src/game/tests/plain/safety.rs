//! What a move may not leave behind it, found by making the move.

use super::{Plain, PlainMove};
use crate::board::{Bitboard, Color, KindSet, Piece, Square};
use crate::game::Move;

impl Plain<'_> {
    pub fn king(&self, color: Color) -> Option<Square> {
        self.board.squares_of(Piece::new(color, self.rules.royal?)).next()
    }

    pub fn royals(&self, color: Color) -> Vec<Square> {
        self.squares_of(color, self.royal_kinds)
    }

    pub fn in_check(&self, color: Color) -> bool {
        let royals = self.royals(color);
        match self.rules.several_royals {
            _ if royals.is_empty() || self.rules.king_capture => false,
            Some(rule) if rule.guards_each[color.index()] => {
                royals.iter().any(|&royal| self.can_remove(!color, &[royal]))
            }
            _ => self.can_remove(!color, &royals),
        }
    }

    pub fn is_bikjang(&self) -> bool {
        self.rules.checks.bikjang && self.kings_face()
    }

    pub fn is_in_any_check(&self) -> bool {
        self.in_check(self.side) || self.pseudo_royal_is_lost()
    }

    fn king_is_exposed(&self) -> bool {
        self.in_check(self.side) || self.rules.checks.bans_facing && self.kings_face()
    }

    fn kings_face(&self) -> bool {
        let (geometry, kings) = (&self.rules.geometry, Color::BOTH.map(|color| self.king(color)));
        let [Some(low), Some(high)] = [kings[0].min(kings[1]), kings[0].max(kings[1])] else {
            return false;
        };
        let step = match (
            geometry.file(low) == geometry.file(high),
            geometry.rank(low) == geometry.rank(high),
        ) {
            (true, _) => geometry.files,
            (_, true) => 1,
            _ => return false,
        };
        let mut between = (low.0..high.0).step_by(step.into()).skip(1).map(Square);
        between.all(|square| self.board[square].is_none() && !geometry.is_hole(square))
    }

    pub fn royal_is_safe_on(&self, royal: Square, square: Square) -> bool {
        let mut moved = self.clone();
        let piece = moved.board[royal].take();
        moved.board[square] = piece;
        !(moved.can_remove(!self.side, &[square])
            || self.rules.checks.bans_facing && moved.kings_face())
    }

    pub fn is_allowed(&self, mv: &PlainMove) -> bool {
        let (rules, base, mut after) = (self.rules, mv.base, self.clone());
        let captured = after.move_pieces(mv);
        let drop_rules = base.dropped().zip(rules.drops.as_ref());
        let bans_check = rules.checks.is_banned
            || drop_rules.is_some_and(|(_, drops)| drops.bans_checks)
            || rules.promotion.is_own_turn && base.promotion().is_some();
        let bans_mate = drop_rules.is_some_and(|(kind, drops)| drops.bans_mate_by.has(kind));
        let is_removed = |color| self.king(color).is_some_and(|king| captured.contains(&king));
        !(!self.obeys_capture_limits(mv, &after)
            || is_removed(self.side)
            || is_removed(!self.side) && !rules.king_capture
            || after.king_is_exposed()
            || self.is_bikjang() && after.kings_face()
            || self.gives_ground(base)
            || bans_check && after.in_check(!self.side)
            || self.castles_through_attack(base, &after)
            || !self.keeps_pseudo_royals(mv, &after, &captured)
            || bans_mate && self.mates(mv))
    }

    /// Whether a king in check does anything but take a lone checker, where that is banned.
    fn gives_ground(&self, mv: Move) -> bool {
        let king = self.king(self.side).filter(|_| self.rules.checks.king_stands_ground);
        king.is_some_and(|king| {
            let mut checkers = self.squares_of(!self.side, KindSet::ALL);
            checkers.retain(|&from| self.piece_can_remove(from, &[king]));
            mv.from() == king && !checkers.is_empty() && checkers != [mv.to()]
        })
    }

    fn mates(&self, drop: &PlainMove) -> bool {
        let mut after = self.clone();
        after.make(drop);
        after.king(after.side).is_some_and(|king| after.piece_can_remove(drop.base.to(), &[king]))
            && after.in_check(after.side)
            && after.goal().is_none()
            && after.legal_moves().is_empty()
    }

    fn castles_through_attack(&self, mv: Move, after: &Plain) -> bool {
        let Some(castling) = mv.castling(self.side) else { return false };
        let (from, to) = (castling.king_from, castling.king_to);
        let mut path = castling.king_path().squares().filter(|&s| s != to || s == from);
        let theirs = self.pseudo_royals(!self.side);
        let is_threatened_on = |square: Square| {
            let mut moved = self.clone();
            let piece = moved.board[from].take();
            moved.board[square] = piece;
            moved.is_threatened(square, &theirs)
        };
        if self.royals(self.side).contains(&from) && !self.rules.king_capture {
            !path.all(|square| self.royal_is_safe_on(from, square))
                || after.can_remove(!self.side, &[to])
        } else {
            self.pseudo_royals(self.side).contains(&from) && path.any(is_threatened_on)
        }
    }

    fn pseudo_royals(&self, color: Color) -> Vec<Square> {
        let Some(rule) = &self.rules.pseudo_royals else { return Vec::new() };
        let groups = rule.groups.iter().map(|&group| self.squares_of(color, group));
        groups.filter(|squares| squares.len() <= rule.at_most.into()).flatten().collect()
    }

    fn duple_candidates(&self) -> Vec<Square> {
        let rule = self.rules.pseudo_royals.iter().filter(|rule| rule.duple_check);
        let kinds: KindSet = rule.flat_map(|rule| rule.groups.iter().copied().flatten()).collect();
        self.squares_of(self.side, kinds)
    }

    fn is_threatened(&self, square: Square, theirs: &[Square]) -> bool {
        let touches = |&royal: &Square| self.rules.geometry.distance(royal, square) == 1;
        // A royal that would turn to stone cannot capture.
        let groups = self.rules.pseudo_royals.iter().flat_map(|rule| &rule.groups);
        let petrifiers = self.rules.petrifying.unwrap_or_default().capturers;
        let harmless = groups.copied().flatten().collect::<KindSet>().common(petrifiers);
        let mut attackers = self.squares_of(!self.side, KindSet::ALL).into_iter();
        !(self.rules.blast.is_some() && theirs.iter().any(touches))
            && attackers.any(|from| {
                !harmless.has(self.kind_on(from)) && self.piece_can_remove(from, &[square])
            })
    }

    fn are_lost(&self, royals: &[Square], candidates: &[Square], theirs: &[Square]) -> bool {
        let is_threatened = |&square: &Square| self.is_threatened(square, theirs);
        royals.iter().any(is_threatened)
            || !candidates.is_empty() && candidates.iter().all(is_threatened)
    }

    pub fn pseudo_royal_is_lost(&self) -> bool {
        let [ours, theirs] = [self.side, !self.side].map(|color| self.pseudo_royals(color));
        self.are_lost(&ours, &self.duple_candidates(), &theirs)
    }

    fn keeps_pseudo_royals(&self, mv: &PlainMove, after: &Plain, captured: &[Square]) -> bool {
        let Some(rule) = &self.rules.pseudo_royals else { return true };
        let (mv, mut after) = (mv.base, after.clone());
        if self.rules.blast.is_some() && self.rules.petrifying.is_some() {
            // The stones of a blast are not relied on as a shield.
            let stones = after.walls().into_iter().filter(|square| !self.walls().contains(square));
            stones.for_each(|square| after.board[square] = None);
        }
        let [ours, theirs] = [self.side, !self.side].map(|color| self.pseudo_royals(color));
        if ours.iter().any(|square| captured.contains(square)) {
            return false;
        }
        let follow = |squares: Vec<Square>| -> Vec<Square> {
            let left = squares.into_iter().filter(|square| !captured.contains(square));
            left.map(|square| match mv.castling(self.side) {
                Some(castling) if square == castling.partner_from => castling.partner_to,
                _ if square == mv.from() => mv.to(),
                _ => square,
            })
            .collect()
        };
        let (mut royals, mut candidates) = (follow(ours), follow(self.duple_candidates()));
        let is_chosen =
            |&kind: &_| !self.rules.upgrades_of(self.board[mv.from()].unwrap().kind()).has(kind);
        let arriving = mv.dropped().or_else(|| mv.promotion().filter(is_chosen));
        let survives = after.squares_of(self.side, KindSet::ALL).contains(&mv.to());
        if let Some(&group) =
            rule.groups.iter().find(|group| arriving.is_some_and(|k| group.has(k)) && survives)
        {
            let others = self.squares_of(self.side, group);
            if mv.dropped().is_some() || others.len() < rule.at_most.into() {
                royals.push(mv.to());
            } else {
                royals.retain(|square| !others.contains(square));
            }
            candidates.extend((rule.duple_check && mv.dropped().is_none()).then_some(mv.to()));
        }
        royals.retain(|_| !theirs.iter().any(|square| captured.contains(square)));
        !after.are_lost(&royals, &candidates, &theirs)
    }
}
