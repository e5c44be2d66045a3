//! Slides along two lines through a square, found by subtraction.

use super::by_square::BySquare;
use crate::board::{Bitboard, Geometry, Square, U256};

pub type LinePair = [(i32, i32); 2];

pub const STRAIGHT: LinePair = [(1, 0), (0, 1)];
pub const DIAGONAL: LinePair = [(1, 1), (-1, 1)];

pub struct Lines<B>(BySquare<[SliderLine<B>; 2]>);

/// A slide both ways along one line: its squares below and above the origin.
#[derive(Clone, Copy, Default)]
struct SliderLine<B> {
    lower: B,
    upper: B,
    both: B,
}

impl<B: Bitboard> Lines<B> {
    /// A ray goes on while `reaches` holds of its origin, its next square and those passed.
    pub fn new(
        geometry: &Geometry,
        directions: LinePair,
        reaches: impl Fn(Square, Square, U256) -> bool,
    ) -> Self {
        let ray = |from: Square, x: i32, y: i32| -> B {
            let (file, rank, mut passed) = (geometry.file(from), geometry.rank(from), U256::EMPTY);
            for to in (1..).map_while(|steps| geometry.at(file + x * steps, rank + y * steps)) {
                if !reaches(from, to, passed) {
                    break;
                }
                passed |= U256::single(to);
            }
            passed.resized()
        };
        Lines(BySquare::from_fn(geometry, |from| {
            directions.map(|(x, y)| {
                let (lower, upper) = (ray(from, -x, -y), ray(from, x, y));
                SliderLine { lower, upper, both: lower | upper }
            })
        }))
    }

    /// Up to the edge or a hole.
    pub fn whole(geometry: &Geometry, directions: LinePair) -> Self {
        Lines::new(geometry, directions, |_, to, _| !geometry.is_hole(to))
    }

    /// Whether any ray is longer than a step.
    pub fn slides(&self, geometry: &Geometry) -> bool {
        let mut lines = geometry.squares().flat_map(|from| &self.0[from]);
        lines.any(|line| line.lower.several() || line.upper.several())
    }

    /// The squares reached, whatever stands on them.
    #[inline(always)]
    pub fn slide(&self, from: Square, occupied: B) -> B {
        self.0[from][0].slide(occupied) | self.0[from][1].slide(occupied)
    }
}

impl<B: Bitboard> SliderLine<B> {
    #[inline(always)]
    fn slide(&self, occupied: B) -> B {
        B::span(self.lower & occupied, self.upper & occupied) & self.both
    }
}
