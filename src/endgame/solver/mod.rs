//! Retrograde analysis of one ending, a whole row at a time.
//!
//! A row's positions differ only in the square of Black's king, so one bitboard holds all that are
//! won. Each ply's sweep asks of every row which positions have a move to one that is lost, and which
//! have only moves to ones that are won. Captures and promotions lead to tables that are solved already.

mod en_passant;
mod exits;
mod moves;
mod start;
mod sweep;

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::{PieceSquares, TableLayout};
use super::table::{Metric, PieceOrder, TableView};
use super::{Material, TableValue};
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::game::Tables;
use moves::EndingMoves;
pub use sweep::Unfinished;

/// The rows that one thread takes at a time.
const CHUNK: usize = 512;

pub struct Solver<'a, B> {
    tables: &'a Tables<B>,
    layout: &'a TableLayout,
    metric: Metric,
    moves: EndingMoves<B>,
    links: HashMap<Conversion, (TableView, PieceOrder)>,
    in_parallel: bool,
    /// By side, whether a move could ever be answered en passant.
    may_pass: [bool; 2],
    /// By the side to move and then by row, the squares of Black's king that make a legal position.
    legal: [Vec<B>; 2],
    /// For distances to zeroing, the last round's values, which the moves that reset the clock lead to.
    earlier: Option<Vec<u16>>,
}

/// A change of material. Pieces go by their places in the table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Conversion {
    mover: usize,
    result: Kind,
    victim: Option<usize>,
}

/// A row's pieces.
struct RowBoard<B> {
    row: usize,
    squares: PieceSquares,
    occupied: B,
}

impl Conversion {
    /// Every change that one move could make.
    pub fn all(rules: &crate::rules::Rules, pieces: &[Piece]) -> Vec<Conversion> {
        let mut all = Vec::new();
        for (mover, piece) in pieces.iter().enumerate() {
            let victims =
                (1..pieces.len() - 1).filter(|&victim| pieces[victim].color() != piece.color());
            for victim in victims.map(Some).chain([None]) {
                let results = rules.promotes_to(piece.kind()).chain(victim.map(|_| piece.kind()));
                all.extend(results.map(|result| Conversion { mover, result, victim }));
            }
        }
        all
    }

    /// The pieces afterwards, in their old places.
    pub fn applied(self, pieces: &[Piece]) -> Vec<Option<Piece>> {
        let after = |(index, &piece): (usize, &Piece)| {
            let kind = if index == self.mover { self.result } else { piece.kind() };
            (Some(index) != self.victim).then_some(Piece::new(piece.color(), kind))
        };
        pieces.iter().enumerate().map(after).collect()
    }
}

impl<'a, B: Bitboard> Solver<'a, B> {
    /// `solved` gives the table of any ending that one move leads to.
    pub fn new(
        tables: &'a Arc<Tables<B>>,
        layout: &'a TableLayout,
        metric: Metric,
        in_parallel: bool,
        solved: impl Fn(&Material) -> TableView,
    ) -> Self {
        let link = |conversion: Conversion| {
            let pieces = conversion.applied(&layout.pieces);
            let view = solved(&Material::new(&tables.rules, pieces.iter().flatten().copied()));
            let order = view.order(&pieces);
            (conversion, (view, order))
        };
        let mut solver = Solver {
            links: Conversion::all(&tables.rules, &layout.pieces).into_iter().map(link).collect(),
            moves: EndingMoves::new(tables, layout, metric),
            legal: Default::default(),
            earlier: None,
            may_pass: [false; 2],
            tables,
            layout,
            metric,
            in_parallel,
        };
        solver.may_pass = Color::BOTH.map(|side| solver.may_pass_an_enemy(side));
        solver.legal =
            Color::BOTH.map(|side| solver.by_row(|board| solver.legal_squares(board, side)));
        solver
    }

    /// Every position's value. `goes_on` hears of each ply, and can stop the work.
    pub fn solve(mut self, goes_on: &mut dyn FnMut(u16) -> bool) -> Result<Vec<u16>, Unfinished> {
        loop {
            let values = self.sweep_all(goes_on)?;
            // Each round sees one more move that resets the clock and stays in the table.
            let result = |&code: &u16| TableValue(code).result();
            let is_same =
                |earlier: &Vec<u16>| earlier.iter().map(result).eq(values.iter().map(result));
            if !self.moves.has_inner_exits || self.earlier.as_ref().is_some_and(is_same) {
                return Ok(values);
            }
            self.earlier = Some(values);
        }
    }

    /// The bytes that solving needs for a table of so many rows, each of so many values.
    pub fn memory(rows: u64, row_length: u64, metric: Metric) -> u64 {
        let values = 2 * row_length * if metric == Metric::ToZeroing { 2 } else { 1 };
        rows.saturating_mul(2 * (values + 7 * size_of::<B>() as u64))
    }

    #[inline(always)]
    fn board(&self, row: usize) -> RowBoard<B> {
        self.board_of(row, self.layout.squares_of(row))
    }

    #[inline(always)]
    fn board_of(&self, row: usize, squares: PieceSquares) -> RowBoard<B> {
        let occupied = B::from_squares(squares[..self.layout.last()].iter().copied());
        RowBoard { row, squares, occupied }
    }

    fn by_row(&self, of_row: impl Fn(&RowBoard<B>) -> B + Sync) -> Vec<B> {
        let mut sets = vec![B::EMPTY; self.layout.rows];
        map_in_parallel(
            sets.chunks_mut(CHUNK).enumerate().collect(),
            self.in_parallel,
            |(chunk, sets)| {
                (chunk * CHUNK..).zip(sets).for_each(|(row, set)| *set = of_row(&self.board(row)));
            },
        );
        sets
    }

    /// The places of a side's pieces, but for Black's king.
    #[inline(always)]
    fn places(&self, side: Color) -> std::ops::Range<usize> {
        self.moves.places[side.index()].clone()
    }

    #[inline(always)]
    fn piece_on(&self, board: &RowBoard<B>, square: Square, side: Color) -> Option<usize> {
        self.places(side).find(|&piece| board.squares[piece] == square)
    }
}

/// On all cores, where the build has threads.
pub fn map_in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    in_parallel: bool,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "cli")]
    if in_parallel && items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(work).collect();
    }
    let _ = in_parallel;
    items.into_iter().map(work).collect()
}
