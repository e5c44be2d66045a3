//! How a table numbers its positions.
//!
//! A row is a placement of every piece but Black's king, and holds a value for each square of that
//! king. The board's symmetry brings White's king into one part of the board.

use super::material::MAX_PIECES;
use super::symmetry::{SquareMap, Transform};
use crate::board::{Bitboard, Color, Geometry, Piece, Square, U256};

/// The square of each piece, in the table's order.
pub type PieceSquares = [Square; MAX_PIECES];

/// Stands for a square that a piece cannot be on.
const NO_SLOT: u16 = u16::MAX;

pub struct TableLayout {
    /// White's king comes first and Black's last.
    pub pieces: Vec<Piece>,
    /// By piece, its squares; for White's king, one of each set of like squares.
    pub domains: Vec<Vec<Square>>,
    /// By piece and square, the square's place in the domain.
    slots: Vec<[u16; 256]>,
    /// By piece, how many rows apart its neighbouring slots are.
    pub strides: Vec<usize>,
    pub maps: Vec<SquareMap>,
    /// By the square of White's king, which map takes it into its domain.
    folds: [u8; 256],
    pub rows: usize,
}

impl TableLayout {
    /// The first of the symmetries is the identity.
    pub fn new(
        geometry: &Geometry,
        pieces: Vec<Piece>,
        domains: &[U256],
        symmetries: &[Transform],
    ) -> TableLayout {
        let maps: Vec<SquareMap> = symmetries.iter().map(|t| t.map(geometry)).collect();
        let least =
            |square| (0..maps.len()).min_by_key(|&map| maps[map].apply(square)).unwrap_or(0);
        let folds = std::array::from_fn(|index| least(Square(index as u8)) as u8);
        let mut domains: Vec<Vec<Square>> =
            domains.iter().map(|set| set.squares().collect()).collect();
        domains[0].retain(|&square| least(square) == 0);
        let slots_of = |domain: &Vec<Square>| {
            let mut slots = [NO_SLOT; 256];
            (0..).zip(domain).for_each(|(slot, square)| slots[square.index()] = slot);
            slots
        };
        let (mut strides, mut rows) = (vec![0; pieces.len()], 1usize);
        for piece in (0..pieces.len() - 1).rev() {
            strides[piece] = rows;
            rows = rows.saturating_mul(domains[piece].len());
        }
        TableLayout {
            slots: domains.iter().map(slots_of).collect(),
            pieces,
            domains,
            strides,
            maps,
            folds,
            rows,
        }
    }

    /// The place of Black's king among the pieces.
    #[inline(always)]
    pub fn last(&self) -> usize {
        self.pieces.len() - 1
    }

    #[inline(always)]
    pub fn row_length(&self) -> usize {
        self.domains[self.last()].len()
    }

    /// For both sides to move.
    pub fn positions(&self) -> u64 {
        (self.rows as u64).saturating_mul(2 * self.row_length() as u64)
    }

    /// For a square in the piece's domain.
    #[inline(always)]
    pub fn slot(&self, piece: usize, square: Square) -> usize {
        self.slots[piece][square.index()].into()
    }

    /// The squares of all pieces but the last.
    #[inline(always)]
    pub fn squares_of(&self, row: usize) -> PieceSquares {
        let (mut squares, mut rest) = (PieceSquares::default(), row as u32);
        for piece in (0..self.last()).rev() {
            let domain = &self.domains[piece];
            squares[piece] = domain[(rest % domain.len() as u32) as usize];
            rest /= domain.len() as u32;
        }
        squares
    }

    /// The row of a placement within the domains, and the map that takes it there.
    #[inline(always)]
    pub fn row_of(&self, squares: &PieceSquares) -> (usize, usize) {
        let fold = usize::from(self.folds[squares[0].index()]);
        let (map, mut row) = (&self.maps[fold], 0);
        for (piece, &square) in squares[..self.last()].iter().enumerate() {
            row += self.strides[piece] * self.slot(piece, map.apply(square));
        }
        (row, fold)
    }

    #[inline(always)]
    pub fn index_of(&self, squares: &PieceSquares, side: Color) -> usize {
        let (row, fold) = self.row_of(squares);
        let king = self.maps[fold].apply(squares[self.last()]);
        (side.index() * self.rows + row) * self.row_length() + self.slot(self.last(), king)
    }

    /// Whether every piece is within its domain.
    pub fn holds(&self, squares: &PieceSquares) -> bool {
        let map = &self.maps[usize::from(self.folds[squares[0].index()])];
        self.slots
            .iter()
            .zip(squares)
            .all(|(slots, &square)| slots[map.apply(square).index()] != NO_SLOT)
    }

    pub fn position_at(&self, index: usize) -> (PieceSquares, Color) {
        let (row, king) = (index / self.row_length(), index % self.row_length());
        let mut squares = self.squares_of(row % self.rows);
        squares[self.last()] = self.domains[self.last()][king];
        (squares, Color::BOTH[row / self.rows])
    }

    /// How many squares of White's king a square of its domain stands for.
    pub fn weight(&self, king: Square) -> u64 {
        (self.maps.len() / self.maps.iter().filter(|map| map.apply(king) == king).count()) as u64
    }
}
