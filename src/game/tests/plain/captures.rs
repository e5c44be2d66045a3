//! What a move takes, and whether it may.

use super::{Plain, PlainMove};
use crate::board::{Kind, Piece, Square};
use crate::rules::CaptureEffect;
use crate::rules::xbetza::Ends;

impl Plain<'_> {
    /// The squares of the pieces that a move itself removes, the one that it lands on first.
    pub fn victims(&self, mv: &PlainMove) -> Vec<Square> {
        let target = if mv.base.is_en_passant() { self.ep_squares.1 } else { mv.base.to() };
        let lands_on_one = mv.base.is_one_piece_move()
            && mv.unloads_on.is_none()
            && target != mv.base.from()
            && self.board[target].is_some();
        lands_on_one.then_some(target).into_iter().chain(mv.on_the_way.clone()).collect()
    }

    /// The first enemy among them.
    pub fn victim(&self, mv: &PlainMove) -> Option<Piece> {
        let mover = self.board[mv.base.from()]?;
        let mut victims = self.victims(mv).into_iter().filter_map(|square| self.board[square]);
        victims.find(|victim| victim.color() != mover.color())
    }

    pub fn capture_effect(&self, mv: &PlainMove) -> Option<CaptureEffect> {
        self.rules.capture_effect(self.kind_on(mv.base.from()), self.victim(mv).map(Piece::kind))
    }

    /// The other pieces that an explosion of the capture matrix removes.
    pub fn blast_victims(&self, mv: &PlainMove) -> Vec<Square> {
        let (mut after, from, to) = (self.clone(), mv.base.from(), mv.base.to());
        let mover = after.board[from].take().unwrap();
        let partner = mv.base.castling(mover.color()).map(|castling| castling.partner_from);
        self.victims(mv).into_iter().chain(partner).for_each(|square| after.board[square] = None);
        after.board[to] = Some(mover);
        let routes = &self.rules.blast_zone.as_ref().unwrap().movement.routes;
        let trips = routes.iter().flat_map(|route| after.follow(route, to, mover.color()));
        let mut hit: Vec<Square> =
            trips.filter(|trip| trip.ends.has(Ends::CAPTURE)).map(|trip| trip.at).collect();
        let iron = self.rules.capture_limits.iron;
        hit.retain(|&square| after.board[square].is_some_and(|piece| !iron.has(piece.kind())));
        hit
    }

    pub fn is_barred(&self, mover: Kind, victim: Kind) -> bool {
        let limits = &self.rules.capture_limits;
        let mut groups = limits.anti_trade.iter().chain([&limits.unhoppable]);
        limits.iron.has(victim)
            || Some(victim) == self.rules.wall
            || groups.any(|group| group.has(mover) && group.has(victim))
            || self.rules.capture_effect(mover, Some(victim)) == Some(CaptureEffect::Banned)
    }

    /// `after` is the position once the pieces have moved.
    pub fn obeys_capture_limits(&self, mv: &PlainMove, after: &Plain) -> bool {
        if !mv.base.is_one_piece_move() {
            return true;
        }
        let (rules, mover, to) = (self.rules, self.kind_on(mv.base.from()), mv.base.to());
        let (protected, victims) = (rules.capture_limits.protected, self.victims(mv));
        let takes = |kinds| self.squares_of(!self.side, kinds).iter().any(|s| victims.contains(s));
        let is_immune = self.victim(mv).is_some_and(|victim| {
            rules.mutually_immune.has(victim.kind())
                && rules.piece(mover).letter == rules.piece(victim.kind()).letter
        });
        !(is_immune
            || self.capture_effect(mv) == Some(CaptureEffect::Banned)
            || victims.iter().any(|&victim| self.is_barred(mover, self.kind_on(victim)))
            || takes(self.shielded)
            || protected.has(mover)
                && takes(protected)
                && after.board[to].is_some()
                && after.can_remove(!self.side, &[to]))
    }
}
