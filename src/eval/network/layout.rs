//! Which of a network's rows of weights stands for what.
//!
//! Networks that users have stored depend on this order, so a change needs a new format version.

use super::counters::{Counter, Counters};
use super::i16x16::HEADS;
use crate::board::{Bitboard, Color, Geometry, Kind, Piece, Square};
use crate::game::Tables;
use crate::rules::Rules;

/// A piece tells squares apart up to this many steps away. Beyond that it sees only sixteen
/// directions, at two distances.
const NEAR: i32 = 3;
const NEAR_CELLS: i32 = (2 * NEAR + 1).pow(2);
const CELLS: usize = NEAR_CELLS as usize + 2 * 16;
/// Squares are numbered with ranks this far apart, so that a difference of two names one offset.
const STRIDE: i32 = 32;
const OFFSETS: usize = (STRIDE * STRIDE) as usize;
const NO_OFFSET: i32 = 15 * STRIDE + 15;

/// How a piece turns the board round, so that like positions share their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Black sees the ranks reversed.
    Mirrored,
    /// Black sees the ranks and the files reversed.
    Rotated,
    /// As `Mirrored`, and a piece on the right half sees the files reversed.
    Folded,
}

/// A piece on a square, as the numbers that add up to its rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlacedPiece {
    /// Where the rows of what it sees begin, and where among another's rows it is seen.
    sights: u32,
    sighted: u16,
    /// One piece's `eye` plus another's `spot` is an index into [`CELL_OF`].
    eye: u16,
    spot: u16,
    /// Twice its kind's place in the alphabet, plus its colour.
    order: u8,
    pub square: Square,
    square_row: u32,
}

/// What one of the rows for a pair of pieces stands for.
pub struct Sight {
    /// Kinds, by their place in the alphabet.
    pub viewer: usize,
    pub other: usize,
    pub is_enemy: bool,
    pub cell: usize,
    /// The same for a cell and its image on the other hand.
    pub mirrored: usize,
    /// The same for all of a cell's images, ahead, behind and to either side.
    pub octant: usize,
    /// The same for cells that are equally far away.
    pub ring: usize,
}

#[derive(Clone)]
pub struct Layout {
    pub symmetry: Symmetry,
    area: usize,
    kinds: usize,
    pub counters: Counters,
    /// By piece and square.
    pieces: Vec<PlacedPiece>,
}

/// By the viewer's colour, whether it sees the files reversed, the other's colour and its offset:
/// the cell that the other is in, counted on by [`CELLS`] for an enemy.
static CELL_OF: [u8; 8 * OFFSETS] = {
    let (mut table, mut index) = ([0; 8 * OFFSETS], 0);
    while index < table.len() {
        let (view, offset) = (index / OFFSETS, (index % OFFSETS) as i32);
        let (files, ranks) = (offset % STRIDE - 15, offset / STRIDE - 15);
        let (is_black, is_reversed, sees_black) = (view & 4 != 0, view & 2 != 0, view & 1 != 0);
        let seen =
            cell(if is_reversed { -files } else { files }, if is_black { -ranks } else { ranks });
        table[index] = seen as u8 + if is_black == sees_black { 0 } else { CELLS as u8 };
        index += 1;
    }
    table
};

const fn cell(files: i32, ranks: i32) -> i32 {
    if files.abs() <= NEAR && ranks.abs() <= NEAR {
        return (ranks + NEAR) * (2 * NEAR + 1) + files + NEAR;
    }
    let is_far = files.abs() > NEAR + 2 || ranks.abs() > NEAR + 2;
    let (mut across, mut along, mut quarter) = (files, ranks, 0);
    while across < 0 || along <= 0 {
        (across, along, quarter) = (-along, across, quarter + 1);
    }
    let bearing = if across == 0 { 0 } else { 2 + (across - along).signum() };
    NEAR_CELLS + 16 * is_far as i32 + 4 * quarter + bearing
}

impl Symmetry {
    /// The most that the pieces' moves allow.
    pub fn of<B: Bitboard>(tables: &Tables<B>) -> Symmetry {
        let geometry = &tables.rules.geometry;
        let moves_match = |color, image: &dyn Fn(Square) -> Square| {
            tables.kinds.into_iter().all(|kind| {
                let targets =
                    |color, from| tables.move_table(Piece::new(color, kind)).all_targets(from);
                geometry.squares().all(|from| {
                    B::from_squares(targets(Color::White, from).squares().map(image))
                        == targets(color, image(from))
                })
            })
        };
        if moves_match(Color::White, &|square| geometry.mirrored(geometry.rotated(square))) {
            Symmetry::Folded
        } else if moves_match(Color::Black, &|square| geometry.mirrored(square)) {
            Symmetry::Mirrored
        } else {
            Symmetry::Rotated
        }
    }

    fn reverses_files(self, geometry: &Geometry, color: Color, square: Square) -> bool {
        match self {
            Symmetry::Mirrored => false,
            Symmetry::Rotated => color == Color::Black,
            Symmetry::Folded => 2 * geometry.file(square) >= geometry.files.into(),
        }
    }
}

impl PlacedPiece {
    /// The row that this piece adds to its sums for another. That for itself is its bias.
    #[inline(always)]
    pub fn sight_row(&self, other: &PlacedPiece) -> usize {
        let cell = CELL_OF[usize::from(self.eye + other.spot) % CELL_OF.len()];
        self.sights as usize + usize::from(other.sighted) + usize::from(cell)
    }

    /// The row that it adds for where it stands.
    #[inline(always)]
    pub fn square_row(&self) -> usize {
        self.square_row as usize
    }

    /// Which set of output weights its sums meet.
    #[inline(always)]
    pub fn output(&self, side_to_move: Color) -> usize {
        usize::from(self.order) ^ side_to_move.index()
    }
}

impl Layout {
    pub fn new(rules: &Rules, symmetry: Symmetry) -> Layout {
        let geometry = &rules.geometry;
        let (area, kinds) = (geometry.area(), rules.pieces.len());
        // The order of a definition's lines is no part of its rules, but the letters are.
        let key = |kind| {
            let origin = rules.piece(kind).turned_from;
            (origin.is_some(), rules.piece(origin.unwrap_or(kind)).letter)
        };
        let place_of = |kind| rules.kinds().filter(|&other| key(other) < key(kind)).count();
        let places: Vec<usize> = rules.kinds().map(place_of).collect();
        let placed = |piece: Piece, square: Square| {
            let place = places[piece.kind().index()];
            let (color, file) = (piece.color(), geometry.file(square));
            let is_reversed = symmetry.reverses_files(geometry, color, square);
            let seen_file = if is_reversed { i32::from(geometry.files) - 1 - file } else { file };
            let seen =
                geometry.relative_rank(color, square) * i32::from(geometry.files) + seen_file;
            let number = geometry.rank(square) * STRIDE + file;
            let view = 4 * color.index() + 2 * usize::from(is_reversed);
            PlacedPiece {
                sights: (place * kinds * 2 * CELLS) as u32,
                sighted: (place * 2 * CELLS) as u16,
                eye: (view * OFFSETS) as u16 + (NO_OFFSET - number) as u16,
                spot: (color.index() * OFFSETS) as u16 + number as u16,
                order: (2 * place + color.index()) as u8,
                square,
                square_row: (kinds * kinds * 2 * CELLS + place * area) as u32 + seen as u32,
            }
        };
        let of_index = |index: usize| {
            let (piece, square) = (index / area, Square((index % area) as u8));
            placed(Piece::new(Color::BOTH[piece % 2], Kind(piece as u8 / 2)), square)
        };
        let pieces = (0..2 * kinds * area).map(of_index).collect();
        Layout { symmetry, area, kinds, counters: Counters::new(rules, places), pieces }
    }

    /// The row that a piece adds for something off the board.
    #[inline(always)]
    pub fn counter_row(&self, viewer: &PlacedPiece, counter: Counter) -> usize {
        let seen = viewer.output(counter.owner);
        self.first_counter_row() + seen * self.counters.count() + usize::from(counter.number)
    }

    #[inline(always)]
    fn first_counter_row(&self) -> usize {
        self.kinds * (self.kinds * 2 * CELLS + self.area)
    }

    #[inline(always)]
    pub fn placed(&self, piece: Piece, square: Square) -> PlacedPiece {
        self.pieces[piece.index() * self.area + square.index()]
    }

    /// The rows that sums are made of come first. Then each set of output weights has one a head.
    pub fn first_output_row(&self) -> usize {
        self.first_counter_row() + 2 * self.kinds * self.counters.count()
    }

    pub fn rows(&self) -> usize {
        self.first_output_row() + 2 * self.kinds * HEADS
    }

    /// `None` for a row that is not for a pair of pieces.
    pub fn sight(&self, row: usize) -> Option<Sight> {
        let (pair, cell) = (row / (2 * CELLS), (row % CELLS) as i32);
        let (files, ranks) = (cell % (2 * NEAR + 1) - NEAR, cell / (2 * NEAR + 1) - NEAR);
        let far = NEAR + 1 + (cell - NEAR_CELLS) / 16;
        let (longer, shorter) = (files.abs().max(ranks.abs()), files.abs().min(ranks.abs()));
        // A far cell's image is as many bearings before a line as the cell is past it.
        let far_image = |bearings: i32| {
            let bearing = (cell - NEAR_CELLS) % bearings;
            NEAR_CELLS + 16 * far + bearing.min(bearings - bearing)
        };
        let (mirrored, octant, ring) = match cell < NEAR_CELLS {
            true => (self::cell(files.abs(), ranks), self::cell(shorter, longer), longer),
            false => (far_image(16), far_image(4), far),
        };
        (pair < self.kinds * self.kinds).then(|| Sight {
            viewer: pair / self.kinds,
            other: pair % self.kinds,
            is_enemy: row / CELLS % 2 == 1,
            cell: cell as usize,
            mirrored: mirrored as usize,
            octant: octant as usize,
            ring: ring as usize,
        })
    }

    /// Each kind's bias.
    pub fn bias_rows(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().step_by(2 * self.area).map(|placed| placed.sight_row(placed))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::tests::position;

    #[test]
    fn every_cell_is_used_and_lines_have_their_own() {
        let offsets = || (-15..=15).flat_map(|files| (-15..=15).map(move |ranks| (files, ranks)));
        let cells = |on_line: bool| -> BTreeSet<i32> {
            let is_line = |&(x, y): &(i32, i32)| (x * y == 0 || x.abs() == y.abs()) == on_line;
            offsets().filter(is_line).map(|(files, ranks)| cell(files, ranks)).collect()
        };
        assert!(cells(true).is_disjoint(&cells(false)));
        assert!(cells(true).union(&cells(false)).copied().eq(0..CELLS as i32));
    }

    #[test]
    fn cells_are_alike_exactly_when_they_are_images() {
        let layout = Layout::new(position::<u64>("chess", None).rules(), Symmetry::Folded);
        let sight = |files, ranks| layout.sight(cell(files, ranks) as usize).unwrap();
        let (mut mirrored, mut octants) = (BTreeSet::new(), BTreeSet::new());
        for (files, ranks) in (-9..=9).flat_map(|files| (-9..=9).map(move |ranks| (files, ranks))) {
            let seen = sight(files, ranks);
            assert_eq!(seen.mirrored, sight(-files, ranks).mirrored);
            assert_eq!([sight(-files, ranks).octant, sight(ranks, files).octant], [seen.octant; 2]);
            mirrored.insert(seen.mirrored);
            octants.insert(seen.octant);
        }
        assert_eq!((mirrored.len(), octants.len()), (4 * 7 + 2 * 9, 10 + 2 * 3));
    }

    #[test]
    fn lopsided_moves_or_boards_are_not_folded() {
        let of = |game| Symmetry::of(position::<u128>(game, None).tables());
        assert_eq!(of("jamal"), Symmetry::Folded);
        assert_eq!(of("parent=chess\nhole::::a4\n"), Symmetry::Mirrored);
        assert_eq!(of("parent=chess\nknight:N:lhN::b1,g1\n"), Symmetry::Rotated);
    }
}
