//! Where each kind of piece could attack a square from, if nothing were in the way.

use std::sync::Arc;

use super::Mover;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::variant::Variant;

/// Origins are padded to a multiple of this many kinds, so that loops over them can be unrolled.
pub const KINDS_AT_ONCE: usize = 4;

/// For each square, a set of squares for each kind.
pub struct Origins<B> {
    kinds: usize,
    sets: Vec<B>,
}

impl<B: Bitboard> Origins<B> {
    fn new(variant: &Variant) -> Self {
        let kinds = variant.pieces.len().next_multiple_of(KINDS_AT_ONCE);
        Origins { kinds, sets: vec![B::EMPTY; variant.geometry.area() * kinds] }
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
    variant: &Variant,
    movers: &[Arc<Mover<B>>],
    color: Color,
) -> Origins<B> {
    let mut origins = Origins::new(variant);
    for kind in variant.kinds() {
        for from in variant.geometry.squares() {
            for to in movers[Piece::new(color, kind).index()].range[from].squares() {
                origins.by_kind_mut(to)[kind.index()] |= B::single(from);
            }
        }
    }
    origins
}

/// Where each kind could attack any square that the king could go to or pass.
pub fn near_king<B: Bitboard>(
    variant: &Variant,
    king: &Mover<B>,
    origins: &Origins<B>,
) -> Origins<B> {
    let mut zone_origins = Origins::new(variant);
    for from in variant.geometry.squares() {
        for to in (king.all_targets(from) | king.trails[from]).squares() {
            for (zone, &set) in zone_origins.by_kind_mut(from).iter_mut().zip(origins.by_kind(to)) {
                *zone |= set;
            }
        }
    }
    zone_origins
}
