//! The shape of a board, and the names of its squares.

use super::{Bitboard, Color, U256};

/// The most files or ranks that a board may have.
pub const MAX_SIDE: u8 = 16;

/// A square, numbered rank by rank from a1. Missing squares keep their numbers,
/// so that a step in one direction is the same offset everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub u8);

impl Square {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub fn offset(self, delta: i32) -> Square {
        Square((i32::from(self.0) + delta) as u8)
    }
}

/// A rectangle of squares, some of which may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub files: u8,
    pub ranks: u8,
    pub holes: U256,
    /// A hopper may jump a hole as it does a piece.
    pub holes_screen: bool,
}

impl Geometry {
    pub fn new(files: u8, ranks: u8) -> Self {
        Geometry { files, ranks, holes: U256::EMPTY, holes_screen: false }
    }

    /// The number of squares in the rectangle, missing ones included.
    pub fn area(&self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    /// The square at a file and rank counted from 0, if the rectangle has it.
    pub fn at(&self, file: i32, rank: i32) -> Option<Square> {
        let inside = (0..i32::from(self.files)).contains(&file)
            && (0..i32::from(self.ranks)).contains(&rank);
        inside.then(|| Square((rank * i32::from(self.files) + file) as u8))
    }

    pub fn file(&self, square: Square) -> i32 {
        i32::from(square.0 % self.files)
    }

    pub fn rank(&self, square: Square) -> i32 {
        i32::from(square.0 / self.files)
    }

    /// The rank counted from `color`'s own edge.
    pub fn relative_rank(&self, color: Color, square: Square) -> i32 {
        match color {
            Color::White => self.rank(square),
            Color::Black => i32::from(self.ranks) - 1 - self.rank(square),
        }
    }

    /// The file counted from the nearer side of the board.
    pub fn edge_distance(&self, square: Square) -> i32 {
        self.file(square).min(i32::from(self.files) - 1 - self.file(square))
    }

    pub fn is_hole(&self, square: Square) -> bool {
        self.holes.has(square)
    }

    /// Whether the square has the colour of a1.
    pub fn is_dark(&self, square: Square) -> bool {
        (self.file(square) + self.rank(square)) % 2 == 0
    }

    /// The number of king steps between two squares.
    pub fn distance(&self, a: Square, b: Square) -> i32 {
        (self.file(a) - self.file(b)).abs().max((self.rank(a) - self.rank(b)).abs())
    }

    /// The square on the same file, as far from the opposite edge.
    pub fn mirrored(&self, square: Square) -> Square {
        Square(
            (self.relative_rank(Color::Black, square) * i32::from(self.files) + self.file(square))
                as u8,
        )
    }

    /// Where the square goes when the board is turned half round.
    pub fn rotated(&self, square: Square) -> Square {
        Square((self.area() - 1 - square.index()) as u8)
    }

    /// Every square that exists.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + '_ {
        (0..self.area()).map(|index| Square(index as u8)).filter(|&square| !self.is_hole(square))
    }

    /// The existing squares that pass `test`.
    pub fn squares_where<B: Bitboard>(&self, test: impl Fn(Square) -> bool) -> B {
        B::from_squares(self.squares().filter(|&square| test(square)))
    }

    pub fn file_letter(&self, square: Square) -> char {
        char::from(b'a' + square.0 % self.files)
    }

    /// The square's name, with ranks counted from 1.
    pub fn name(&self, square: Square) -> String {
        format!("{}{}", self.file_letter(square), self.rank(square) + 1)
    }

    /// The board as in a FEN: ranks from the top, with unmarked squares counted.
    pub fn fen_rows<M: ToString>(&self, mark: impl Fn(Square) -> Option<M>) -> String {
        let row = |rank: i32| -> String {
            let squares = (0..i32::from(self.files)).filter_map(|file| self.at(file, rank));
            let marks: Vec<Option<M>> = squares.map(&mark).collect();
            let runs = marks.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].as_ref().map_or_else(|| run.len().to_string(), M::to_string))
                .collect()
        };
        (0..i32::from(self.ranks)).rev().map(row).collect::<Vec<_>>().join("/")
    }

    /// Reads a square's name from the front of `text` and returns the rest.
    /// `first_rank` is the number that the text gives to White's edge.
    pub fn split_square<'a>(&self, text: &'a str, first_rank: i32) -> Option<(Square, &'a str)> {
        let file = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank: u8 = text[1..=digits].parse().ok()?;
        let square = self.at(i32::from(file), i32::from(rank) - first_rank)?;
        Some((square, &text[1 + digits..]))
    }

    /// Reads a square's name, with ranks counted from 1.
    pub fn parse_square(&self, text: &str) -> Option<Square> {
        self.split_square(text, 1).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square)
    }
}
