//! The duck's placements. The picker gives each base move once, and its placements are searched
//! together. A reply moves the duck on, so it leads to the same position wherever the duck was.
//! Once a reply has refuted one placement, only those that prevent it are worth a search.

use std::collections::HashMap;

use super::constants::*;
use super::move_lists::rank;
use super::node::Node;
use super::value::{DRAW, WIN_BOUND};
use super::worker::SearchWorker;
use crate::board::{Bitboard, KindSet, Square};
use crate::game::{Move, MoveSink, Stage};

/// By base move, the squares that are still worth a search at the root.
#[derive(Default)]
pub struct RootPlacements<B>(HashMap<Move, B>);

struct BaseMoves<'a>(&'a mut Vec<Move>);

impl<B: Bitboard> MoveSink<B> for BaseMoves<'_> {
    fn add(&mut self, found: Move) {
        self.0.push(found);
    }

    fn add_with_duck(&mut self, base: Move, squares: B) {
        self.0.extend(squares.any().then_some(base));
    }
}

impl<B: Bitboard> RootPlacements<B> {
    pub fn rules_out(&self, mv: Move) -> bool {
        let open = self.0.get(&mv.base()).zip(mv.extra_byte());
        open.is_some_and(|(open, square)| !open.has(Square(square)))
    }

    /// Takes in the move that the worker has just searched.
    pub fn narrow(&mut self, worker: &mut SearchWorker<'_, B>, mv: Move, value: i32) {
        let open = self.0.entry(mv.base()).or_insert(!B::EMPTY);
        *open &= worker.better_placements(value);
    }
}

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Generates the base moves, but for those of the moves that have had their turn.
    #[inline(never)]
    pub fn generate_base_moves(&mut self, stage: Stage, done: [Option<Move>; 2]) {
        let done = done.map(|mv| mv.map(Move::base));
        self.generated.clear();
        self.position.generate(stage, KindSet::ALL, B::EMPTY, &mut BaseMoves(&mut self.generated));
        self.generated.retain(|&base| !done.contains(&Some(base)));
    }

    #[inline(never)]
    pub fn list_quiet_base_moves(&mut self, lists: usize, done: [Option<Move>; 2]) {
        self.generate_base_moves(Stage::Quiet, done);
        let (position, history, rows) = (&self.position, &*self.history, self.rows());
        let ranked =
            |&base: &Move| rank(base, history.quiet(position.moved_piece(base), base, &rows));
        self.lists[lists].ranked.extend(self.generated.iter().map(ranked));
    }

    /// Searches a move's placements, its own first if it has one. Returns the best with its value,
    /// and leaves the line that follows it.
    #[inline(never)]
    pub fn search_placements(
        &mut self,
        node: &mut Node,
        mv: Move,
        search: &mut dyn FnMut(&mut Self, &Node, Move) -> i32,
    ) -> (Move, i32) {
        let (base, alpha) = (mv.base(), node.alpha);
        let mut open = self.position.duck_squares(base);
        let mut square = mv.extra_byte().map_or_else(|| self.first_placement(base, open), Square);
        let (mut best, mut line) = (None, Vec::new());
        for tries in 1.. {
            let placed = base.extended(square.0);
            self.stack_mut(1).best = None;
            let value = search(self, node, placed);
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((placed, value));
                line.clone_from(&self.pv[self.ply + 1]);
            }
            if value > node.alpha && !self.counter.aborted {
                node.alpha = value;
                let bonus = self.tunables.history_bonus(node.depth);
                self.history.update_duck(self.position.side_to_move(), square, bonus);
            }
            open &= self.better_placements(value) & !B::single(square);
            let is_enough = node.depth <= 0 && tries >= QSEARCH_PLACEMENTS && value > -WIN_BOUND;
            if value >= node.beta || open.none() || is_enough || self.counter.aborted {
                break;
            }
            square = self.likeliest_placement(open);
        }
        node.alpha = alpha;
        self.pv[self.ply + 1].clone_from(&line);
        best.expect("one placement has been searched")
    }

    /// Where the duck might do better than in the move that has just been searched.
    fn better_placements(&mut self, value: i32) -> B {
        match self.stack_mut(1).best.take() {
            Some(reply) => self.preventing(reply),
            // The placement itself may have ended the game, by stalemate or repetition.
            None if value <= -WIN_BOUND || value == DRAW || !self.selective => !B::EMPTY,
            None => B::EMPTY,
        }
    }

    /// Where the duck could make a reply illegal: in its way, or on the square that the reply has
    /// for the duck, which may not stay where it is.
    fn preventing(&self, reply: Move) -> B {
        let (position, from, to) = (&self.position, reply.from(), reply.to());
        let (Some(piece), Some(duck)) = (position.piece_at(from), reply.extra_byte()) else {
            return !B::EMPTY;
        };
        let (geometry, table) = (&position.rules().geometry, position.tables().move_table(piece));
        let way = if table.needs_path_walk() {
            !B::EMPTY
        } else if reply.is_castling() {
            geometry.squares_where(|square| geometry.rank(square) == geometry.rank(from))
        } else if table.range[from].has(to) {
            table.between(from, to)
        } else if geometry.distance(from, to) > 1 {
            let detour = |square| geometry.distance(from, square) + geometry.distance(square, to);
            geometry.squares_where(|square| detour(square) == geometry.distance(from, to))
        } else {
            B::EMPTY
        };
        way | B::from_squares([to, Square(duck)])
    }

    /// In the way of an attack on a vital piece, or else of one on the mover.
    fn first_placement(&self, base: Move, open: B) -> Square {
        let (position, us) = (&self.position, self.position.side_to_move());
        let (left, arrived) = (B::single(base.from()), B::single(base.to()));
        let occupied = position.occupied() & !(left | position.walls()) | arrived;
        let vital = self.model.vital_pieces(position, us) & !left;
        for target in vital.squares().chain([base.to()]) {
            for from in (position.pseudo_attackers(target, !us) & !arrived).squares() {
                let Some(piece) = position.piece_at(from) else { continue };
                let way = position.tables().move_table(piece).between(from, target);
                if (way & occupied).none() && (way & open).any() {
                    return self.likeliest_placement(way & open);
                }
            }
        }
        self.likeliest_placement(open)
    }

    fn likeliest_placement(&self, squares: B) -> Square {
        let us = self.position.side_to_move();
        squares.squares().max_by_key(|&square| self.history.duck(us, square)).unwrap_or_default()
    }
}
