//! Xiangqi's rule on chasing. It is worked out only at a repetition, by taking the moves back.

use super::{Move, Position};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::rules::Chasing;
use crate::rules::xbetza::Ends;

/// The halfmove clock allows two more plies for each check beyond so many by one side.
const FREE_CHECKS: usize = 10;

impl<B: Bitboard> Position<B> {
    /// Whether the side that has just moved, and the other, chased one piece with every move of a cycle.
    #[cold]
    pub(super) fn chasers(&self, rule: &Chasing, plies: usize) -> [bool; 2] {
        let (mut position, mut chased) = (self.with_history(plies + 1), [!B::EMPTY; 2]);
        for ago in 0..=plies {
            let Some(last) = position.state.last_move else { break };
            let (own, other) = (ago % 2, 1 - ago % 2);
            if chased[own].any() {
                chased[own] &= position.chased_by(rule, last);
            }
            // The pieces that the other side chases were one move back.
            if ago > 0 && last.is_one_piece_move() && chased[other].has(last.to()) && ago > other {
                chased[other] ^= B::from_squares([last.from(), last.to()]);
            }
            if chased == [B::EMPTY; 2] || position.unmake().is_none() {
                break;
            }
        }
        chased.map(B::any)
    }

    /// The pieces of the side to move that the last move has newly threatened.
    fn chased_by(&mut self, rule: &Chasing, last: Move) -> B {
        let (victim, chaser) = (self.side, !self.side);
        let Some(mover) = self.board[last.to()].filter(|_| !last.is_pass()) else {
            return B::EMPTY;
        };
        if !self.has_king(victim) || !self.has_king(chaser) || self.unmake().is_none() {
            return B::EMPTY;
        }
        let (occupied_before, blockers_before) = (self.occupied(), self.blockers(victim));
        self.make(last);
        let (blockers, occupied) = (self.blockers(victim), self.occupied());
        let chase = Chase { position: self, rule, pinned: blockers | self.between_kings(victim) };
        let mut chased = B::EMPTY;
        let free = self.of_kinds(rule.soldiers.with(self.tables.royal));
        for from in (self.of_color(chaser) & !free).squares() {
            let now = chase.attacks(from, occupied);
            let mut new = now & !chase.attacks(from, occupied_before | B::single(from));
            if from == last.to() {
                let slides =
                    rule.chariots.union(rule.cannons).has(mover.kind()) && last.dropped().is_none();
                new |= B::from_squares(
                    now.squares().filter(|&to| !(slides && self.is_in_line(last, to))),
                );
            }
            chased |= chase.threats(from, new);
        }
        (blockers & !blockers_before)
            .squares()
            .fold(chased, |all, blocker| all | chase.by_new_blocker(blocker))
    }

    fn is_in_line(&self, mv: Move, square: Square) -> bool {
        let geometry = &self.rules().geometry;
        let offset = |to| {
            (
                geometry.file(to) - geometry.file(mv.from()),
                geometry.rank(to) - geometry.rank(mv.from()),
            )
        };
        let (moved, seen) = (offset(mv.to()), offset(square));
        moved.0 * seen.1 == moved.1 * seen.0
    }

    /// The pieces of either side whose leaving would put a side's king in check.
    fn blockers(&self, color: Color) -> B {
        let (king, occupied, mut blockers) = (self.king(color), self.occupied(), B::EMPTY);
        for from in self.pseudo_attackers(king, !color).squares() {
            let Some(piece) = self.board[from] else { continue };
            let move_table = self.tables.move_table(piece);
            let between = move_table.between(from, king) & occupied;
            if between.count() == 1 + u32::from(move_table.needs_path_walk()) {
                blockers |= between;
            }
        }
        blockers
    }

    /// A side's only piece on the file of both kings.
    fn between_kings(&self, color: Color) -> B {
        let file = self.tables.files[self.king(!color)];
        let pieces = file & self.of_color(color) & !B::single(self.king(color));
        let is_pinned =
            self.tables.facing.is_some() && file.has(self.king(color)) && !pieces.several();
        if is_pinned { pieces } else { B::EMPTY }
    }

    /// The plies by which many checks have put off the draw by the halfmove clock.
    #[cold]
    pub(super) fn clock_extension(&self) -> u32 {
        let states = self.history.iter().chain([&self.state]).rev();
        let plies = self.history.len().min(self.state.halfmove_clock as usize).next_multiple_of(2);
        let checks = |first| {
            states
                .clone()
                .take(plies)
                .skip(first)
                .step_by(2)
                .filter(|s| s.check_info.in_check)
                .count()
        };
        2 * checks(0).max(checks(1)).saturating_sub(FREE_CHECKS) as u32
    }
}

/// The position after a move that may chase. Its victims are of the side to move.
struct Chase<'a, B> {
    position: &'a Position<B>,
    rule: &'a Chasing,
    pinned: B,
}

impl<B: Bitboard> Chase<'_, B> {
    /// The side to move's pieces that the piece on a square attacks or defends.
    fn attacks(&self, from: Square, occupied: B) -> B {
        let position = self.position;
        let attacks = |piece| position.tables.move_table(piece).attacks(from, occupied);
        position.board[from].map_or(B::EMPTY, attacks) & position.of_color(position.side)
    }

    fn attackers(&self, square: Square, color: Color, occupied: B) -> B {
        let aimed = self.position.pseudo_attackers(square, color).squares();
        B::from_squares(
            aimed.filter(|&from| self.position.path_is_open(from, square, occupied, Ends::ATTACK)),
        )
    }

    /// A king is no victim, nor is a soldier short of the river.
    fn victims(&self, squares: B) -> B {
        let is_exempt = |square: Square, piece: Piece| {
            let zones = &self.position.rules().piece(piece.kind()).regions.zone_moves;
            let has_crossed =
                zones.is_empty() || zones.iter().any(|z| z.from[piece.color().index()].has(square));
            piece.kind() == self.position.tables.royal
                || self.rule.soldiers.has(piece.kind()) && !has_crossed
        };
        let is_victim =
            |&square: &Square| self.position.board[square].is_some_and(|p| !is_exempt(square, p));
        B::from_squares(squares.squares().filter(is_victim))
    }

    /// Those of a piece's new attacks that chase.
    fn threats(&self, from: Square, attacks: B) -> B {
        let (position, rule) = (self.position, self.rule);
        let Some(kind) = position.board[from].map(Piece::kind) else { return B::EMPTY };
        let mut stronger = B::EMPTY;
        if rule.horses.union(rule.cannons).has(kind) {
            stronger = position.of_kinds(rule.chariots);
        } else if rule.guards.has(kind) {
            stronger = position.of_kinds(rule.chariots.union(rule.cannons).union(rule.horses));
        }
        let is_offer = |&to: &Square| {
            let strikes_back =
                || position.path_is_open(to, from, position.occupied(), Ends::ATTACK);
            let may_be_lame = rule.horses.has(kind) && self.has_diagonal_neighbour(from);
            position.of_kind(kind).has(to)
                && if may_be_lame { strikes_back() } else { !self.pinned.has(to) }
        };
        let victims = self.victims(attacks);
        let loose = victims.squares().filter(|to| !is_offer(to) && !self.is_protected(*to, from));
        victims & stronger | B::from_squares(loose)
    }

    fn has_diagonal_neighbour(&self, square: Square) -> bool {
        let geometry = &self.position.rules().geometry;
        let (file, rank) = (geometry.file(square), geometry.rank(square));
        let corners =
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| geometry.at(file + x, rank + y));
        corners.into_iter().flatten().any(|corner| self.position.occupied().has(corner))
    }

    /// A pinned defender does not protect, nor does a king that would face the other by recapturing.
    fn is_protected(&self, square: Square, attacker: Square) -> bool {
        let (position, us) = (self.position, self.position.side);
        let occupied = position.occupied() ^ B::single(attacker);
        let mut defenders = self.attackers(square, us, occupied) & !self.pinned;
        if position.facing_squares(us, occupied).has(square) {
            defenders &= !B::single(position.king(us));
        }
        defenders.any()
    }

    /// Pinning a defender chases what it defended. A piece that could uncover a check chases what
    /// it attacks, unless the king could take it back.
    fn by_new_blocker(&self, blocker: Square) -> B {
        let (position, us) = (self.position, self.position.side);
        let (occupied, king) = (position.occupied(), position.king(us));
        let attacks = self.attacks(blocker, occupied);
        if position.of_color(us).has(blocker) {
            let their_pinned = position.blockers(!us);
            let is_attacked =
                |&to: &Square| (self.attackers(to, !us, occupied) & !their_pinned).any();
            return B::from_squares(self.victims(attacks).squares().filter(is_attacked));
        }
        let lifted = occupied ^ B::from_squares([blocker, king]);
        let is_backed = |to| (self.attackers(to, !us, lifted) & !B::single(blocker)).any();
        let guarded = self.attacks(king, occupied);
        B::from_squares(attacks.squares().filter(|&to| !guarded.has(to) || is_backed(to)))
    }
}
