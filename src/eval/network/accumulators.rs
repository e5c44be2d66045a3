//! The NNUE accumulators: each piece's sums along the line being searched, brought up to date only when they are needed.

use fearless_simd::{Level, Simd, dispatch, i16x16};

use super::{Counter, I16x16, Layout, Network, PlacedPiece};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::{Move, Position};

#[derive(Default)]
pub struct Accumulators {
    /// By ply.
    stack: Vec<Accumulator>,
    /// The levels before this one are up to date.
    ready: usize,
    /// Room for the counters of the position being evaluated, and for its sums with theirs.
    counters: Vec<Counter>,
    with_counters: Vec<I16x16>,
}

#[derive(Default)]
struct Accumulator {
    /// How it follows from the level before.
    dirty: DirtyPieces,
    /// The squares that a [`DirtyPieces::Delta`] clears.
    removed: Vec<Square>,
    /// The pieces that it puts on the board.
    added: Vec<(Piece, Square)>,
    pieces: Vec<PlacedPiece>,
    sums: Vec<I16x16>,
}

#[derive(Clone, Copy, Default)]
enum DirtyPieces {
    #[default]
    Nothing,
    Move {
        moved: PieceMove,
        taken: Option<Square>,
    },
    Delta,
}

#[derive(Clone, Copy)]
struct PieceMove {
    from: Square,
    to: Square,
    arriving: Piece,
}

impl Accumulators {
    /// Makes a position the one at ply 0.
    pub fn begin<B: Bitboard>(&mut self, network: &Network, position: &Position<B>) {
        self.stack.resize_with(self.stack.len().max(1), Accumulator::default);
        let root = &mut self.stack[0];
        root.pieces.clear();
        root.sums.clear();
        for (piece, square) in position.piece_list() {
            let placed = network.layout.placed(piece, square);
            dispatch!(Level::baseline(), simd => root.add(Rows { simd, rows: &network.rows }, placed));
        }
        self.ready = 1;
    }

    /// Takes note of a move that is about to be made from the position at a ply.
    #[inline(always)]
    pub fn push<B: Bitboard>(&mut self, position: &Position<B>, ply: usize, mv: Move) {
        if self.stack.len() <= ply + 1 {
            self.stack.resize_with(ply + 2, Accumulator::default);
        }
        let (next, from, to) = (&mut self.stack[ply + 1], mv.from(), mv.to());
        let taken = position.piece_at(to).map(|_| to);
        if let Some(arriving) = position.piece_at(from).filter(|_| position.is_simple(mv)) {
            next.dirty = DirtyPieces::Move { moved: PieceMove { from, to, arriving }, taken };
        } else if mv.is_pass() {
            next.dirty = DirtyPieces::Nothing;
        } else {
            next.note_delta(position, mv);
        }
        self.ready = self.ready.min(ply + 1);
    }

    /// What to add to the terms' sum in the position at a ply, for the side to move.
    #[inline(always)]
    pub fn correction<B: Bitboard>(
        &mut self,
        network: &Network,
        ply: usize,
        position: &Position<B>,
        terms: i32,
        phase: i32,
    ) -> i32 {
        if network.layout.counters.count() > 0 {
            network.layout.counters.list(position, &mut self.counters);
        } else {
            self.counters.clear();
        }
        self.correction_for(network, ply, position.side_to_move(), terms, phase)
    }

    fn correction_for(
        &mut self,
        network: &Network,
        ply: usize,
        side: Color,
        terms: i32,
        phase: i32,
    ) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::board::cpu::avx2() {
            return avx2.vectorize(
                #[inline(always)]
                || self.correction_with(avx2, network, ply, side, terms, phase),
            );
        }
        // What every processor of the target has: SSE2, NEON or WebAssembly's SIMD.
        dispatch!(Level::baseline(), simd => self.correction_with(simd, network, ply, side, terms, phase))
    }

    #[inline(always)]
    fn correction_with<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        ply: usize,
        side: Color,
        terms: i32,
        phase: i32,
    ) -> i32 {
        let rows = Rows { simd, rows: &network.rows };
        while self.ready <= ply {
            let (earlier, later) = self.stack.split_at_mut(self.ready);
            later[0].update(&earlier[self.ready - 1], &network.layout, rows);
            self.ready += 1;
        }
        let accumulator = &self.stack[ply];
        let mut sums = &accumulator.sums;
        if !self.counters.is_empty() {
            accumulator.add_counters(
                &network.layout,
                rows,
                &self.counters,
                &mut self.with_counters,
            );
            sums = &self.with_counters;
        }
        network.correction(simd, &accumulator.pieces, sums, side, terms, phase)
    }
}

/// A network's rows, read as vectors.
#[derive(Clone, Copy)]
struct Rows<'a, S> {
    simd: S,
    rows: &'a [I16x16],
}

impl<S: Simd> Rows<'_, S> {
    #[inline(always)]
    fn at(self, row: usize) -> i16x16<S> {
        self.rows[row].vector(self.simd)
    }
}

impl Accumulator {
    #[inline(never)]
    fn note_delta<B: Bitboard>(&mut self, position: &Position<B>, mv: Move) {
        let delta = position.delta(mv);
        self.removed.clear();
        self.removed.extend(delta.removed.squares());
        self.added.clear();
        self.added.extend(position.additions(&delta));
        self.dirty = DirtyPieces::Delta;
    }

    /// The counters are added last, since a check's effect is not known before it is made.
    #[inline(always)]
    fn add_counters<S: Simd>(
        &self,
        layout: &Layout,
        rows: Rows<S>,
        counters: &[Counter],
        totals: &mut Vec<I16x16>,
    ) {
        totals.resize(self.sums.len(), I16x16::default());
        for ((total, sums), placed) in totals.iter_mut().zip(&self.sums).zip(&self.pieces) {
            let mut sums = sums.vector(rows.simd);
            for &counter in counters {
                sums += rows.at(layout.counter_row(placed, counter));
            }
            *total = sums.into();
        }
    }

    #[inline(always)]
    fn place_of(&self, square: Square) -> usize {
        self.pieces.iter().position(|placed| placed.square == square).expect("the move is legal")
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, before: &Accumulator, layout: &Layout, rows: Rows<S>) {
        self.pieces.clone_from(&before.pieces);
        match self.dirty {
            DirtyPieces::Nothing => self.sums.clone_from(&before.sums),
            DirtyPieces::Move { moved, taken } => {
                self.update_by_move(before, layout, rows, moved, taken)
            }
            DirtyPieces::Delta => {
                self.sums.clone_from(&before.sums);
                for index in 0..self.removed.len() {
                    self.remove(rows, self.place_of(self.removed[index]));
                }
                for index in 0..self.added.len() {
                    let (piece, square) = self.added[index];
                    self.add(rows, layout.placed(piece, square));
                }
            }
        }
    }

    #[inline(always)]
    fn remove<S: Simd>(&mut self, rows: Rows<S>, place: usize) {
        let gone = self.pieces.swap_remove(place);
        self.sums.swap_remove(place);
        for (sums, placed) in self.sums.iter_mut().zip(&self.pieces) {
            *sums = (sums.vector(rows.simd) - rows.at(placed.sight_row(&gone))).into();
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, rows: Rows<S>, new: PlacedPiece) {
        let mut own = rows.at(new.square_row()) + rows.at(new.sight_row(&new));
        for (sums, placed) in self.sums.iter_mut().zip(&self.pieces) {
            *sums = (sums.vector(rows.simd) + rows.at(placed.sight_row(&new))).into();
            own += rows.at(new.sight_row(placed));
        }
        self.pieces.push(new);
        self.sums.push(own.into());
    }

    #[inline(always)]
    fn update_by_move<S: Simd>(
        &mut self,
        before: &Accumulator,
        layout: &Layout,
        rows: Rows<S>,
        moved: PieceMove,
        taken: Option<Square>,
    ) {
        let place = before.place_of(moved.from);
        let (left, arrived) = (before.pieces[place], layout.placed(moved.arriving, moved.to));
        let mut own = rows.at(arrived.square_row()) + rows.at(arrived.sight_row(&arrived))
            - rows.at(arrived.sight_row(&left));
        self.sums.resize(before.sums.len(), I16x16::default());
        for ((sums, earlier), placed) in self.sums.iter_mut().zip(&before.sums).zip(&before.pieces)
        {
            let change = rows.at(placed.sight_row(&arrived)) - rows.at(placed.sight_row(&left));
            *sums = (earlier.vector(rows.simd) + change).into();
            own += rows.at(arrived.sight_row(placed));
        }
        (self.pieces[place], self.sums[place]) = (arrived, own.into());
        if let Some(square) = taken {
            self.remove(rows, before.place_of(square));
        }
    }
}
