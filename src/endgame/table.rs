//! One solved ending.

use std::sync::Arc;

use super::TableValue;
use super::layout::{PieceSquares, TableLayout};
use super::material::MAX_PIECES;
use super::symmetry::SquareMap;
use super::table_file::PackedValues;
use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::rules::Wdl;

/// What a table's distances are to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Metric {
    /// DTM: the win, by whatever rule, with no move-count rule.
    ToWin,
    /// DTZ: the win or the next reset of the halfmove clock. What the move-count rule draws is a draw.
    ToZeroing,
}

pub struct EndgameTable {
    pub layout: TableLayout,
    pub values: TableValues,
    /// By the side to move.
    pub summaries: [TableSummary; 2],
}

pub enum TableValues {
    Plain(Vec<u16>),
    Packed(PackedValues),
}

/// Counts of the legal placements, for one side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableSummary {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// The index of a longest win.
    pub longest: Option<u64>,
    /// The most plies to any result, in any position.
    pub most_plies: u16,
}

impl EndgameTable {
    /// `in_play` has the squares on which each piece is counted.
    pub fn new(layout: TableLayout, values: Vec<u16>, in_play: &[U256]) -> EndgameTable {
        let summaries = Color::BOTH.map(|side| summarise(&layout, &values, in_play, side));
        EndgameTable { layout, values: TableValues::Plain(values), summaries }
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> TableValue {
        TableValue(match &self.values {
            TableValues::Plain(values) => values[index],
            TableValues::Packed(values) => values.get(index),
        })
    }

    pub fn most_plies(&self) -> u16 {
        self.summaries[0].most_plies.max(self.summaries[1].most_plies)
    }
}

fn summarise(layout: &TableLayout, values: &[u16], in_play: &[U256], side: Color) -> TableSummary {
    let (mut summary, mut longest) = (TableSummary::default(), 0);
    let (length, first) = (layout.row_length(), side.index() * layout.rows);
    for (row, values) in values.chunks(length).enumerate().skip(first).take(layout.rows) {
        let (squares, highest) = (layout.squares_of(row - first), values.iter().copied().max());
        summary.most_plies =
            summary.most_plies.max(TableValue(highest.unwrap_or(0)).plies().unwrap_or(0));
        if squares[..layout.last()]
            .iter()
            .zip(in_play)
            .any(|(&square, counted)| !counted.has(square))
        {
            continue;
        }
        let weight = layout.weight(squares[0]);
        let count = |test: fn(u16) -> bool| {
            weight * u64::from(values.iter().map(|&v| u16::from(test(v))).sum::<u16>())
        };
        summary.won += count(|code| code > 1 && code % 2 == 0);
        summary.lost += count(|code| code > 1 && code % 2 == 1);
        summary.drawn += count(|code| code == TableValue::DRAW.0);
        if highest > Some(longest) {
            for (slot, &code) in values.iter().enumerate() {
                if code > longest && TableValue(code).result() == Wdl::Win {
                    (longest, summary.longest) = (code, Some((row * length + slot) as u64));
                }
            }
        }
    }
    summary
}

/// A table as seen from an ending that may be its twin with the colours swapped.
#[derive(Clone)]
pub struct TableView {
    pub table: Arc<EndgameTable>,
    /// Takes one side's squares to the other's, for a twin.
    pub flip: Option<Arc<SquareMap>>,
}

/// Where each of a table's pieces is in some other list of them.
pub type PieceOrder = [u8; MAX_PIECES];

impl TableView {
    /// The list has all the ending's pieces, and may have gaps.
    pub fn order(&self, pieces: &[Option<Piece>]) -> PieceOrder {
        let (mut order, mut used) = (PieceOrder::default(), 0u32);
        for (place, &own) in order.iter_mut().zip(&self.table.layout.pieces) {
            let is_free =
                |&index: &usize| used >> index & 1 == 0 && pieces[index] == Some(self.seen(own));
            let index = (0..pieces.len()).find(is_free).expect("the table is of these pieces");
            (*place, used) = (index as u8, used | 1 << index);
        }
        order
    }

    fn seen(&self, piece: Piece) -> Piece {
        if self.flip.is_some() { Piece::new(!piece.color(), piece.kind()) } else { piece }
    }

    #[inline(always)]
    fn arranged(
        &self,
        order: &PieceOrder,
        squares: &PieceSquares,
        side: Color,
    ) -> (PieceSquares, Color) {
        let squares = order.map(|index| squares[usize::from(index) % MAX_PIECES]);
        match &self.flip {
            Some(flip) => (squares.map(|square| flip.apply(square)), !side),
            None => (squares, side),
        }
    }

    /// For squares that are known to be in the table.
    #[inline(always)]
    pub fn value(&self, order: &PieceOrder, squares: &PieceSquares, side: Color) -> TableValue {
        let (squares, side) = self.arranged(order, squares, side);
        self.table.at(self.table.layout.index_of(&squares, side))
    }

    pub fn holds(&self, order: &PieceOrder, squares: &PieceSquares) -> bool {
        self.table.layout.holds(&self.arranged(order, squares, Color::White).0)
    }

    pub fn summary(&self, side: Color) -> TableSummary {
        self.table.summaries[if self.flip.is_some() { !side } else { side }.index()]
    }

    /// The pieces and the value of a position of the table. Both flips undo themselves.
    pub fn position_at(&self, index: u64) -> (Vec<(Piece, Square)>, TableValue) {
        let (layout, index) = (&self.table.layout, index as usize);
        let squares =
            layout.position_at(index).0.map(|s| self.flip.as_ref().map_or(s, |flip| flip.apply(s)));
        (
            layout.pieces.iter().map(|&piece| self.seen(piece)).zip(squares).collect(),
            self.table.at(index),
        )
    }
}
