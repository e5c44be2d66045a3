//! The moves that are not in a piece's own table: those of its side routes, and those that it
//! borrows, imitates or has a friend make.

use super::view::BoardView;
use super::{Delta, Move, MoveSink, Position, SideEffect, Stage};
use crate::board::{Bitboard, Color, KindSet, Piece, Square};
use crate::rules::xbetza::Ends;

/// Hears of a move and of the pieces that it takes. Several paths may give the same move.
type Visitor<'a, B> = dyn FnMut(Move, B) + 'a;

/// One piece that moves by the routes of some kind.
#[derive(Clone, Copy)]
struct Actor {
    piece: Piece,
    from: Square,
    ends: Ends,
    may_borrow: bool,
}

impl<B: Bitboard> BoardView<'_, B> {
    pub fn for_each_side_move(&self, piece: Piece, from: Square, visit: &mut Visitor<B>) {
        // Whoever makes the move keeps to its own region.
        let visit = &mut |mv: Move, victims| {
            let regions = |mover: Piece| &self.position.rules().piece(mover.kind()).regions;
            let may_land = |mover| regions(mover).mobility[piece.color().index()].has(mv.to());
            if self.piece_at(mv.from()).is_some_and(may_land) {
                visit(mv, victims);
            }
        };
        let all = Ends::MOVE.with(Ends::ATTACK).with(Ends::FRIEND);
        let actor = Actor { piece, from, ends: all, may_borrow: true };
        self.follow_side_paths(actor, piece, visit);
        let Some(imitated) = self.imitated() else { return };
        for imitation in &self.position.rules().piece(piece.kind()).movement.imitations {
            let color = if imitation.is_reversed { !piece.color() } else { piece.color() };
            let ends = if imitation.ends.with(Ends::FRIEND) == all { all } else { imitation.ends };
            self.move_as(Actor { ends, ..actor }, Piece::new(color, imitated), visit);
        }
    }

    fn move_as(&self, mut actor: Actor, model: Piece, visit: &mut Visitor<B>) {
        let (color, tables) = (actor.piece.color(), &self.position.tables);
        if !tables.rules.successors.is_empty() && tables.royal_kinds.has(model.kind()) {
            // The swap with a successor is the king's alone.
            actor.ends = actor.ends.without(Ends::FRIEND);
        }
        for to in self.targets(model, actor.from, color).squares() {
            if actor.ends.has(self.ends_on(to, color)) {
                visit(Move::new(actor.from, to), B::single(to) & self.occupied());
            }
        }
        self.follow_side_paths(actor, model, visit);
    }

    fn follow_side_paths(&self, actor: Actor, model: Piece, visit: &mut Visitor<B>) {
        let Some(side_moves) = &self.position.tables.side_moves else { return };
        let (color, occupied) = (actor.piece.color(), self.occupied());
        let (own, enemies) = (self.of_color(color), self.of_color(!color));
        let (unmoved, mut lenders) = (self.is_unmoved(actor.from), KindSet::EMPTY);
        for (path, effect) in side_moves.paths(model, actor.from, enemies) {
            let missing = path.occupied & !occupied | path.friends & !own;
            if (path.empty & occupied | missing).any()
                || path.initial && !unmoved
                || !own.has(path.mover)
            {
                continue;
            }
            let (to, stays) = (path.to, path.to == path.mover);
            let ends = if stays { Ends::MOVE } else { self.ends_on(to, color) };
            if ends == Ends::FRIEND && path.ends.has(Ends::BORROW) && actor.may_borrow {
                lenders = lenders.chain(self.piece_at(to).map(Piece::kind)).collect();
            }
            let on_the_way = path.enemies | path.friends;
            let is_allowed =
                actor.ends.has(ends) && (on_the_way.none() || actor.ends.has(Ends::ATTACK));
            if !path.ends.has(ends) || !is_allowed {
                continue;
            }
            // A royal that could be displaced by an enemy is in check too.
            let takes = ends == Ends::CHECK || ends != Ends::MOVE && path.unloads_on.is_none();
            let victims = on_the_way | if takes { B::single(to) } else { B::EMPTY };
            let is_plain =
                on_the_way.none() && path.unloads_on.is_none() && !stays && ends != Ends::FRIEND;
            let base = Move::new(path.mover, to);
            visit(if is_plain { base } else { base.extended(effect) }, victims);
        }
        for lender in lenders.without(actor.piece.kind()) {
            self.move_as(Actor { may_borrow: false, ..actor }, Piece::new(color, lender), visit);
        }
    }
}

impl<B: Bitboard> Position<B> {
    /// The side moves of the side to move, legal or not, and some of them twice.
    pub fn untried_side_moves(&self) -> Vec<Move> {
        let (unchanged, mut found) = (Delta::default(), Vec::new());
        let view = BoardView::new(self, &unchanged);
        for from in (self.of_kinds(self.tables.side_movers) & self.of_color(self.side)).squares() {
            let Some(piece) = self.board[from] else { continue };
            view.for_each_side_move(piece, from, &mut |mv, _| found.push(mv));
        }
        found
    }

    /// Hands them to a trial, each once, and none that a piece's own table gives.
    pub(super) fn add_side_moves(
        &self,
        stage: Stage,
        kinds: KindSet,
        trial: &mut impl MoveSink<B>,
    ) {
        let mut found = self.untried_side_moves();
        found.sort_unstable_by_key(|&mv| Move::pack(Some(mv)));
        found.dedup();
        for mv in found {
            let piece = self.moved_piece(mv);
            if !kinds.has(piece.kind())
                || mv.is_plain() && self.reach(piece, mv.from(), true).has(mv.to())
            {
                continue;
            }
            for result in self.arrivals(piece, mv) {
                let mut arrival = mv;
                if result != piece.kind() {
                    let promotion = mv.base().promoting_to(result);
                    arrival = mv.extra_byte().map_or(promotion, |byte| promotion.extended(byte));
                }
                if stage == Stage::All || self.is_noisy(arrival) == (stage == Stage::Noisy) {
                    trial.add(arrival);
                }
            }
        }
    }

    pub(super) fn apply_side_effect(&self, mv: Move, effect: SideEffect<B>, delta: &mut Delta<B>) {
        if let Some(square) = effect.unloads_on {
            delta.added[1] = self.board[mv.to()].map(|piece| (piece, square));
            delta.captured = B::EMPTY;
        }
        delta.captured |= effect.victims;
        delta.removed |= effect.victims;
    }

    /// The square of a side move's main victim: the enemy that it lands on, or else the first that
    /// it takes on the way.
    pub(super) fn side_victim(&self, mv: Move, effect: SideEffect<B>) -> Option<Square> {
        let enemies = self.of_color(!self.side);
        let lands_on_one = enemies.has(mv.to()) && effect.unloads_on.is_none();
        lands_on_one.then_some(mv.to()).or((effect.victims & enemies).squares().next())
    }

    /// Whether a side move is a king's swap with a friend, in a game where only a mate allows that.
    pub(super) fn is_succession(&self, mv: Move, color: Color) -> bool {
        !self.rules().successors.is_empty()
            && mv.is_extended()
            && mv.from() != mv.to()
            && self.of_color(color).has(mv.to())
            && self.tables.royal_kinds.has(self.moved_piece(mv).kind())
    }
}
