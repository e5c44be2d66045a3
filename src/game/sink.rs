//! Where the generator's moves go.

use super::Move;
use crate::board::{Bitboard, Kind, Square};

/// Takes the moves, in sets where possible, so that counting them needs no loop.
pub trait MoveSink<B: Bitboard> {
    fn add(&mut self, found: Move);

    #[inline(always)]
    fn add_from(&mut self, from: Square, targets: B) {
        for to in targets.squares() {
            self.add(Move::new(from, to));
        }
    }

    /// Each move goes `step` squares up the numbering.
    #[inline(always)]
    fn add_steps(&mut self, step: i32, targets: B) {
        for to in targets.squares() {
            self.add(Move::new(to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn add_promotions(&mut self, from: Square, targets: B, result: Kind) {
        for to in targets.squares() {
            self.add(Move::new(from, to).promoting_to(result));
        }
    }

    #[inline(always)]
    fn add_drops(&mut self, kind: Kind, targets: B) {
        for to in targets.squares() {
            self.add(Move::drop(kind, to));
        }
    }

    /// One move, with the duck on each of some squares.
    #[inline(always)]
    fn add_with_duck(&mut self, base: Move, squares: B) {
        for square in squares.squares() {
            self.add(base.extended(square.0));
        }
    }
}

impl<B: Bitboard> MoveSink<B> for Vec<Move> {
    #[inline(always)]
    fn add(&mut self, found: Move) {
        self.push(found);
    }
}

pub(super) struct MoveCounter(pub u64);

impl<B: Bitboard> MoveSink<B> for MoveCounter {
    #[inline(always)]
    fn add(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_from(&mut self, _: Square, targets: B) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_steps(&mut self, _: i32, targets: B) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_promotions(&mut self, _: Square, targets: B, _: Kind) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_drops(&mut self, _: Kind, targets: B) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_with_duck(&mut self, _: Move, squares: B) {
        self.0 += u64::from(squares.count());
    }
}

/// Notes whether any move passes a test.
pub(super) struct MoveFinder<F> {
    test: F,
    pub found: bool,
}

impl<F: Fn(Move) -> bool> MoveFinder<F> {
    #[inline(always)]
    pub fn new(test: F) -> Self {
        MoveFinder { test, found: false }
    }
}

impl<B: Bitboard, F: Fn(Move) -> bool> MoveSink<B> for MoveFinder<F> {
    #[inline(always)]
    fn add(&mut self, found: Move) {
        self.found |= (self.test)(found);
    }
}
