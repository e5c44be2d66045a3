//! The ways to turn and mirror a board.

use crate::board::{Bitboard, Geometry, Square};

/// Any of three things in turn: mirror the files (1), mirror the ranks (2), swap files and ranks (4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform(pub u8);

impl Transform {
    /// The two that can take one side's pieces to the other's.
    pub const COLOUR_FLIPS: [Transform; 2] = [Transform(2), Transform(3)];

    /// Those that take the board's rectangle to itself.
    pub fn all(geometry: &Geometry) -> impl Iterator<Item = Transform> + use<> {
        (0..if geometry.files == geometry.ranks { 8 } else { 4 }).map(Transform)
    }

    pub fn apply(self, geometry: &Geometry, square: Square) -> Square {
        let (files, ranks) = (i32::from(geometry.files), i32::from(geometry.ranks));
        let (mut file, mut rank) = (geometry.file(square), geometry.rank(square));
        file = if self.0 & 1 != 0 { files - 1 - file } else { file };
        rank = if self.0 & 2 != 0 { ranks - 1 - rank } else { rank };
        Square(if self.0 & 4 != 0 { file * files + rank } else { rank * files + file } as u8)
    }

    /// Its effect on every square.
    pub fn map(self, geometry: &Geometry) -> SquareMap {
        let moved = |index: usize| self.apply(geometry, Square((index % geometry.area()) as u8));
        SquareMap(std::array::from_fn(moved))
    }
}

#[derive(Clone)]
pub struct SquareMap([Square; 256]);

impl SquareMap {
    #[inline(always)]
    pub fn apply(&self, square: Square) -> Square {
        self.0[square.index()]
    }
}

/// Takes whole sets back through a map, eight squares at a time.
pub struct SetUnmapper<B>(Vec<[B; 256]>);

impl<B: Bitboard> SetUnmapper<B> {
    pub fn new(map: &SquareMap, area: usize) -> Self {
        let mut tables = vec![[B::EMPTY; 256]; area.div_ceil(8)];
        for square in (0..area).map(|index| Square(index as u8)) {
            let image = map.apply(square).index();
            for (byte, set) in tables[image / 8].iter_mut().enumerate() {
                *set |= if byte >> (image % 8) & 1 != 0 { B::single(square) } else { B::EMPTY };
            }
        }
        SetUnmapper(tables)
    }

    #[inline(always)]
    pub fn unmap(&self, images: B) -> B {
        let mut set = B::EMPTY;
        for (index, table) in self.0.iter().enumerate() {
            set |= table[usize::from(images.byte(index))];
        }
        set
    }
}
