//! What each piece can do: by its own routes, and by those that it imitates or borrows.

use super::paths::Trip;
use super::{Plain, PlainMove};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::Move;
use crate::rules::CaptureEffect;
use crate::rules::xbetza::Ends;

impl Plain<'_> {
    /// Every completed route that the piece on a square has.
    fn trips_of(&self, from: Square, with_first_moves: bool, aim: Option<Square>) -> Vec<Trip> {
        let piece = self.board[from].unwrap();
        let mut trips = self.trips(from, piece, with_first_moves, aim);
        trips.extend(self.borrowed(from, &trips));
        for imitation in &self.rules.piece(piece.kind()).movement.imitations {
            let Some(kind) = self.imitated else { break };
            let color = if imitation.is_reversed { !piece.color() } else { piece.color() };
            let mut copies = self.copied(from, Piece::new(color, kind));
            copies.extend(self.borrowed(from, &copies));
            if !(imitation.ends.has(Ends::MOVE) && imitation.ends.has(Ends::ATTACK)) {
                copies.retain(|trip| trip.victims.is_empty() || imitation.ends.has(Ends::ATTACK));
                copies.iter_mut().for_each(|trip| trip.ends = trip.ends.common(imitation.ends));
            }
            trips.extend(copies);
        }
        trips.retain(|trip| {
            let mobility = self.rules.piece(self.kind_on(trip.mover)).regions.mobility;
            mobility[piece.color().index()].has(trip.at)
        });
        trips
    }

    /// The routes of another kind, which have nothing to do with en passant or succession.
    fn copied(&self, from: Square, model: Piece) -> Vec<Trip> {
        let succeeds = !self.rules.successors.is_empty() && self.royal_kinds.has(model.kind());
        let kept_back = Ends::EN_PASSANT.with(if succeeds { Ends::FRIEND } else { Ends::NONE });
        let copy = |trip: Trip| Trip {
            ends: trip.ends.without(kept_back),
            ep_squares: Vec::new(),
            ..trip
        };
        self.trips(from, model, true, None).into_iter().map(copy).collect()
    }

    fn borrowed(&self, from: Square, trips: &[Trip]) -> Vec<Trip> {
        let piece = self.board[from].unwrap();
        let reached = trips.iter().filter(|trip| trip.ends.has(Ends::BORROW));
        let lenders = reached.filter_map(|trip| self.board[trip.at]);
        let lenders = lenders.filter(|&lender| lender.color() == piece.color() && lender != piece);
        lenders.flat_map(|lender| self.copied(from, lender)).collect()
    }

    /// The move that a trip is, if it may end on what is there.
    fn finished(&self, trip: &Trip) -> Option<PlainMove> {
        let mover = self.board[trip.mover].unwrap();
        let target = self.board[trip.at].filter(|_| trip.at != trip.mover);
        let needed = match target {
            None => Ends::MOVE,
            Some(piece) if piece.color() == mover.color() => Ends::FRIEND,
            Some(piece) if self.royal_kinds.has(piece.kind()) => Ends::CHECK,
            Some(_) => Ends::CAPTURE,
        };
        let unloads_on = trip.unloads_on.filter(|_| target.is_some());
        (trip.ends.has(needed) && unloads_on != Some(trip.at)).then(|| {
            let mut on_the_way = trip.victims.clone();
            on_the_way.retain(|&square| square != trip.at);
            on_the_way.sort();
            on_the_way.dedup();
            let mut mv =
                PlainMove { on_the_way, unloads_on, ..Move::new(trip.mover, trip.at).into() };
            if self.is_succession(&mv) {
                mv.unloads_on = Some(trip.mover);
            }
            mv
        })
    }

    pub fn is_succession(&self, mv: &PlainMove) -> bool {
        let (from, to) = (mv.base.from(), mv.base.to());
        !self.rules.successors.is_empty()
            && mv.base.is_one_piece_move()
            && from != to
            && self.royal_kinds.has(self.kind_on(from))
            && self.board[to].map(Piece::color) == self.board[from].map(Piece::color)
    }

    /// Whether one move of the piece on `from`, legal or not, could remove all of some pieces.
    pub fn piece_can_remove(&self, from: Square, wanted: &[Square]) -> bool {
        let piece = self.rules.piece(self.kind_on(from));
        let may_explode = self.rules.blast_zone.is_some()
            && (!piece.capture_effects.is_empty() || piece.movement.involves_others());
        let is_near =
            |trip: &Trip| may_explode || trip.at == wanted[0] || trip.victims.contains(&wanted[0]);
        let trips = self.trips_of(from, true, (!may_explode).then_some(wanted[0]));
        trips.iter().filter(|trip| is_near(trip)).filter_map(|trip| self.finished(trip)).any(|mv| {
            let (mover, to) = (self.board[mv.base.from()].unwrap(), mv.base.to());
            let mut removed = self.victims(&mv);
            // To be displaced is as bad for a royal as to be taken.
            if mv.unloads_on.is_some() && self.royals(!mover.color()).contains(&to) {
                removed.push(to);
            }
            if removed.iter().any(|&victim| self.is_barred(mover.kind(), self.kind_on(victim))) {
                return false;
            }
            if self.capture_effect(&mv) == Some(CaptureEffect::Explodes) {
                removed.extend(self.blast_victims(&mv));
            }
            wanted.iter().all(|square| removed.contains(square))
        })
    }

    pub fn can_remove(&self, color: Color, wanted: &[Square]) -> bool {
        let mut pieces = self.board.pieces().filter(|(_, piece)| piece.color() == color);
        pieces.any(|(from, _)| self.piece_can_remove(from, wanted))
    }

    /// The moves of one piece before promotion and check are considered, each with its en passant
    /// squares.
    pub fn base_moves(&self, from: Square) -> Vec<(PlainMove, Vec<Square>)> {
        let (rules, kind) = (self.rules, self.kind_on(from));
        let is_royal = self.royal_kinds.has(kind) && !rules.king_capture;
        let may_leap = !is_royal
            || rules.leap_in_check
            || !(self.can_remove(!self.side, &[from]) || self.pseudo_royal_is_lost());
        let may_take_en_passant = rules.piece(kind).regions.en_passant[self.side.index()];
        let mut moves = Vec::new();
        for trip in self.trips_of(from, may_leap, None) {
            if trip.ends.has(Ends::EN_PASSANT)
                && self.board[trip.at].is_none()
                && self.ep_squares.0.contains(&trip.at)
                && may_take_en_passant.has(trip.at)
            {
                moves.push((Move::new(from, trip.at).en_passant().into(), trip.ep_squares.clone()));
            }
            let Some(mv) = self.finished(&trip) else { continue };
            let is_safe = |&passed: &Square| self.royal_is_safe_on(from, passed);
            let needs_way = rules.leap_needs_safe_way && trip.is_first_move;
            if !is_royal
                || trip.ep_squares.iter().all(is_safe)
                    && (!needs_way || self.has_safe_way(from, from, trip.at))
            {
                moves.push((mv, trip.ep_squares));
            }
        }
        moves
    }

    /// Whether a royal could walk on from `at` to `to` by a shortest way within their rectangle.
    fn has_safe_way(&self, royal: Square, at: Square, to: Square) -> bool {
        let geometry = &self.rules.geometry;
        let is_between = |square: Square| {
            let within = |a: i32, b: i32, c: i32| a.min(c) <= b && b <= a.max(c);
            within(geometry.file(at), geometry.file(square), geometry.file(to))
                && within(geometry.rank(at), geometry.rank(square), geometry.rank(to))
        };
        geometry.distance(at, to) <= 1
            || (0..geometry.area()).map(|index| Square(index as u8)).any(|next| {
                geometry.distance(at, next) == 1
                    && geometry.distance(next, to) < geometry.distance(at, to)
                    && is_between(next)
                    && self.royal_is_safe_on(royal, next)
                    && self.has_safe_way(royal, next, to)
            })
    }
}
