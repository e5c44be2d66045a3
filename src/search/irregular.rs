//! Exchanges in which a capture is not always one piece taking another's place: it may take
//! several, or take in passing; its maker may change, die or turn to stone; a rule may forbid it,
//! or the duck get in its way.

use super::see;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::eval::{KING_VALUE, Model};
use crate::game::{Delta, Move, Position, Tables};
use crate::rules::xbetza::Ends;
use crate::rules::{CaptureEffect, CaptureLimits};

pub fn applies<B: Bitboard>(tables: &Tables<B>) -> bool {
    !tables.side_movers.union(tables.changers).is_empty()
        || tables.rules.wall.is_some()
        || tables.rules.capture_limits != CaptureLimits::default()
}

/// What a move wins if there is no answer.
pub fn gain<B: Bitboard>(position: &Position<B>, model: &Model<B>, mv: Move) -> i32 {
    if position.is_simple(mv) || mv.dropped().is_some() {
        return see::gain(position, model, mv);
    }
    let (us, delta) = (position.side_to_move(), position.delta(mv));
    for (color, value) in [(us, -KING_VALUE), (!us, KING_VALUE)] {
        if (delta.captured & model.vital_pieces(position, color)).any() {
            return value;
        }
    }
    let worth = |piece: Piece| model.value(piece.kind()) * piece.color().sign() * us.sign();
    let removed = delta.removed.squares().filter_map(|square| position.piece_at(square));
    // A piece that is gated in was ours already.
    let added = delta.added[..2].iter().flatten().map(|added| added.0);
    added.map(worth).sum::<i32>() - removed.map(worth).sum::<i32>()
}

/// What the opponent wins back by taking the piece that has moved.
pub fn loss<B: Bitboard>(position: &Position<B>, model: &Model<B>, mv: Move) -> i32 {
    let (us, delta) = (position.side_to_move(), position.delta(mv));
    let Delta { added: [Some((standing, square)), ..], .. } = delta else { return 0 };
    let vital = model.vital_pieces(position, us) | model.vital_pieces(position, !us);
    let mut occupied = delta.occupied(position.occupied());
    if position.rules().has_duck {
        occupied &= !(position.walls() | delta.walls);
    }
    let waiting = position.occupied() & !delta.removed;
    let mut exchange = Exchange { position, model, vital, square, occupied, waiting };
    exchange.best_gain(!us, standing, exchange.worth(standing.kind(), mv.from()))
}

/// The captures on one square.
struct Exchange<'a, B> {
    position: &'a Position<B>,
    model: &'a Model<B>,
    vital: B,
    square: Square,
    occupied: B,
    /// The pieces that still stand where they stood.
    waiting: B,
}

impl<B: Bitboard> Exchange<'_, B> {
    fn worth(&self, kind: Kind, origin: Square) -> i32 {
        if self.vital.has(origin) { KING_VALUE } else { self.model.value(kind) }
    }

    /// What a side gains by taking the piece on the square with its cheapest, or by leaving it.
    fn best_gain(&mut self, side: Color, victim: Piece, prize: i32) -> i32 {
        let (position, rules) = (self.position, self.position.rules());
        let tables = position.tables();
        let may_take = |from: Square| {
            let piece = position.piece_at(from);
            piece.filter(|&piece| !tables.piece(piece).barred_victims.has(victim.kind()))
        };
        let side_movers = position.of_kinds(tables.side_movers) & position.of_color(side);
        let mut side_movers = (side_movers & self.waiting).squares();
        if side_movers.any(|from| may_take(from).is_some_and(|p| self.takes_in_passing(p, from))) {
            return prize;
        }
        let cheapest = |among: B| {
            let able = among.squares().filter_map(|from| Some((may_take(from)?, from)));
            able.filter(|&(piece, from)| self.reaches(piece, from))
                .min_by_key(|&(piece, from)| self.worth(piece.kind(), from))
        };
        let aimed = position.pseudo_attackers(self.square, side) & self.waiting;
        let mut first = cheapest(aimed);
        if let Some((piece, from)) = first.filter(|_| rules.has_duck)
            && tables.move_table(piece).between(from, self.square).any()
        {
            first = cheapest(aimed ^ B::single(from));
        }
        let Some((piece, from)) = first else { return 0 };
        let (kind, stake) = (piece.kind(), self.worth(piece.kind(), from));
        let effect = tables.piece(piece).capture_effect(Some(victim));
        if prize >= KING_VALUE {
            return prize;
        }
        if effect == Some(CaptureEffect::Dies)
            || rules.petrifying.is_some_and(|rule| rule.capturers.has(kind))
        {
            return (prize - stake).max(0);
        }
        let result = if let Some(CaptureEffect::Becomes(result)) = effect { result } else { kind };
        self.occupied &= !B::single(from);
        self.waiting &= !B::single(from);
        let standing = self.worth(result, from);
        let answer = self.best_gain(!side, Piece::new(side, result), standing);
        let protected = rules.capture_limits.protected;
        let is_banned_trade = protected.has(kind) && protected.has(victim.kind()) && answer > 0;
        if is_banned_trade { 0 } else { (prize + standing - stake - answer).max(0) }
    }

    fn reaches(&self, piece: Piece, from: Square) -> bool {
        let position = self.position;
        let is_open = |occupied| position.path_is_open(from, self.square, occupied, Ends::CAPTURE);
        let unhoppable = position.rules().capture_limits.unhoppable;
        let without_its_like = || self.occupied & !(position.of_kinds(unhoppable) & self.waiting);
        is_open(self.occupied) && (!unhoppable.has(piece.kind()) || is_open(without_its_like()))
    }

    /// Whether a piece can take what is on the square and end elsewhere.
    fn takes_in_passing(&self, piece: Piece, from: Square) -> bool {
        let (tables, occupied) = (self.position.tables(), self.occupied);
        tables.piece(piece).odd_range(from).has(self.square)
            && tables.side_paths(piece, from, B::single(self.square)).any(|path| {
                path.enemies.any()
                    && path.mover == from
                    && !path.initial
                    && (path.empty & occupied | path.occupied & !occupied | path.friends).none()
                    && path.ends.has(Ends::MOVE)
                    && (path.to == from || !occupied.has(path.to))
            })
    }
}
