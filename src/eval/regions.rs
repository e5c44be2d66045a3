//! The parts of the board that the terms ask about.

use std::array::from_fn;

use crate::board::{Bitboard, Color, Square};
use crate::game::{BySquare, Tables};

/// Arrays are by colour.
pub struct Regions<B> {
    /// Each square's file, as one bit.
    pub file_bit: BySquare<u16>,
    distances: Box<[[u8; 256]; 256]>,
    pub file: BySquare<B>,
    pub neighbour_files: BySquare<B>,
    /// The ranks ahead.
    pub ahead: [BySquare<B>; 2],
    /// A king's neighbours.
    pub ring: [BySquare<B>; 2],
    /// On a king's three files: level with it or one rank ahead, two ahead, and two to four ahead.
    pub shelter: [BySquare<[B; 3]>; 2],
    /// The steps that a pawn needs to promote, less one.
    pub steps_left: [BySquare<u8>; 2],
    pub outposts: [B; 2],
}

impl<B: Bitboard> Regions<B> {
    pub fn new(tables: &Tables<B>) -> Self {
        let (rules, geometry) = (&tables.rules, &tables.rules.geometry);
        // `test` is given the files aside and the ranks ahead.
        let around = |from: Square, color: Color, test: &dyn Fn(i32, i32) -> bool| -> B {
            geometry.squares_where(|to| {
                let ahead = (geometry.rank(to) - geometry.rank(from)) * color.sign();
                test((geometry.file(to) - geometry.file(from)).abs(), ahead)
            })
        };
        let near_files = |from, color, ranks: std::ops::RangeInclusive<i32>| {
            around(from, color, &|aside, ahead| aside <= 1 && ranks.contains(&ahead))
        };
        Regions {
            file_bit: BySquare::from_fn(geometry, |square| 1 << geometry.file(square)),
            distances: Box::new(from_fn(|from| {
                from_fn(|to| geometry.distance(Square(from as u8), Square(to as u8)) as u8)
            })),
            file: BySquare::from_fn(geometry, |from| {
                around(from, Color::White, &|aside, _| aside == 0)
            }),
            neighbour_files: BySquare::from_fn(geometry, |from| {
                around(from, Color::White, &|aside, _| aside == 1)
            }),
            ahead: Color::BOTH.map(|color| {
                BySquare::from_fn(geometry, |from| around(from, color, &|_, ahead| ahead > 0))
            }),
            ring: Color::BOTH.map(|color| {
                BySquare::from_fn(geometry, |from| {
                    near_files(from, color, -1..=1) & !B::single(from)
                })
            }),
            shelter: Color::BOTH.map(|color| {
                BySquare::from_fn(geometry, |from| {
                    [0..=1, 2..=2, 2..=4].map(|ranks| near_files(from, color, ranks))
                })
            }),
            steps_left: Color::BOTH.map(|color| {
                let zone = i32::from(rules.promotion.zone.max(1));
                BySquare::from_fn(geometry, |s| {
                    (geometry.relative_rank(!color, s) - zone).max(0) as u8
                })
            }),
            outposts: Color::BOTH.map(|color| {
                geometry.squares_where(|s| {
                    2 * geometry.relative_rank(color, s) + 2 >= i32::from(geometry.ranks)
                })
            }),
        }
    }

    /// By square, its distance from a king. With no king it is `usual` everywhere, which is below 8.
    #[inline(always)]
    pub fn distances_to(&self, king: Option<Square>, usual: i32) -> &[u8; 256] {
        static LEVEL: [[u8; 256]; 8] =
            [[0; 256], [1; 256], [2; 256], [3; 256], [4; 256], [5; 256], [6; 256], [7; 256]];
        king.map_or(&LEVEL[usual as usize], |king| &self.distances[king.index()])
    }

    /// Looks in the king's row, which stays in the cache.
    #[inline(always)]
    pub fn distance(&self, square: Square, king: Square) -> i32 {
        self.distances[king.index()][square.index()].into()
    }
}
