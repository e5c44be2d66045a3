//! Where each kind of piece could attack a square from, if nothing were in the way.

use std::sync::Arc;

use super::MoveTable;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::rules::Rules;

/// Origins are padded to a multiple of this many kinds, so that loops over them can be unrolled.
pub const KINDS_AT_ONCE: usize = 4;
/// And to at least this many, which most games do not pass.
pub const FIRST_KINDS: usize = 8;

/// For each square, a set of squares for each kind.
pub struct Origins<B> {
    kinds: usize,
    sets: Vec<B>,
}

impl<B: Bitboard> Origins<B> {
    fn new(rules: &Rules) -> Self {
        let kinds = rules.pieces.len().next_multiple_of(KINDS_AT_ONCE).max(FIRST_KINDS);
        Origins { kinds, sets: vec![B::EMPTY; rules.geometry.area() * kinds] }
    }

    #[inline(always)]
    pub fn by_kind(&self, square: Square) -> &[B] {
        &self.sets[square.index() * self.kinds..][..self.kinds]
    }

    fn by_kind_mut(&mut self, square: Square) -> &mut [B] {
        &mut self.sets[square.index() * self.kinds..][..self.kinds]
    }
}

pub fn of_attacks<B: Bitboard>(
    rules: &Rules,
    move_tables: &[Arc<MoveTable<B>>],
    color: Color,
) -> Origins<B> {
    let mut origins = Origins::new(rules);
    for kind in rules.kinds() {
        for from in rules.geometry.squares() {
            for to in move_tables[Piece::new(color, kind).index()].range[from].squares() {
                origins.by_kind_mut(to)[kind.index()] |= B::single(from);
            }
        }
    }
    origins
}

/// Where each kind could attack any square that the king could go to or pass.
pub fn near_king<B: Bitboard>(
    rules: &Rules,
    king: Option<&MoveTable<B>>,
    origins: &Origins<B>,
) -> Origins<B> {
    let mut zone_origins = Origins::new(rules);
    let Some(king) = king else { return zone_origins };
    for from in rules.geometry.squares() {
        for to in (king.all_targets(from) | king.ep_squares[from]).squares() {
            for (zone, &set) in zone_origins.by_kind_mut(from).iter_mut().zip(origins.by_kind(to)) {
                *zone |= set;
            }
        }
    }
    zone_origins
}
