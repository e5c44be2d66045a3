//! What the main pawns alone decide, which is cached since they seldom move.

use super::Model;
use super::pair::Pair;
use super::tally::{Sum, Tally};
use super::terms::Term;
use crate::board::{Bitboard, Color, Piece, U256};
use crate::game::Position;

const ENTRIES: usize = 1 << 12;

#[derive(Clone, Copy, Default)]
pub struct Structure<B> {
    pub passers: B,
    /// By colour, a bit for each file that has a pawn.
    pub files: [u16; 2],
}

/// The same for every width of bitboard, so that it can outlast a search.
pub struct PawnCache(Box<[Entry; ENTRIES]>);

/// An empty one is right for the position without pawns, whose key is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entry {
    key: u64,
    score: Pair,
    structure: Structure<U256>,
}

impl Default for PawnCache {
    fn default() -> Self {
        PawnCache(vec![Entry::default(); ENTRIES].try_into().ok().expect("it has that length"))
    }
}

impl PawnCache {
    pub fn clear(&mut self) {
        self.0.fill(Entry::default());
    }

    /// The pawns' worth for White, and their structure.
    #[inline(always)]
    pub fn look_up<B: Bitboard>(
        &mut self,
        model: &Model<B>,
        position: &Position<B>,
    ) -> (Pair, Structure<B>) {
        let key = position.pawn_key();
        let entry = &mut self.0[key as usize % ENTRIES];
        if entry.key != key {
            let mut sum = Sum { model, total: Pair::default() };
            let structure = model.tally_pawns(position, &mut sum).resized();
            *entry = Entry { key, score: sum.total, structure };
        }
        (entry.score, entry.structure.resized())
    }
}

impl<B: Bitboard> Structure<B> {
    #[inline(always)]
    fn resized<To: Bitboard>(self) -> Structure<To> {
        Structure { passers: self.passers.resized(), files: self.files }
    }
}

impl<B: Bitboard> Model<B> {
    #[inline(always)]
    pub(super) fn pawns(&self, position: &Position<B>, color: Color) -> B {
        position.pieces(color, self.tables.pawns.kind)
    }

    #[inline(always)]
    pub(super) fn pawn_attacks(&self, pawns: B, color: Color) -> B {
        let (left, right) = self.tables.pawns.diagonals(pawns, color);
        left | right
    }

    /// Tallies what depends on the main pawns alone.
    #[inline(always)]
    pub(super) fn tally_pawns(
        &self,
        position: &Position<B>,
        tally: &mut impl Tally,
    ) -> Structure<B> {
        let (regions, mut structure) = (&self.regions, Structure::default());
        for color in Color::BOTH {
            let (own, enemy) = (self.pawns(position, color), self.pawns(position, !color));
            let guarded = self.pawn_attacks(own, color);
            // A step back from a diagonal is a step aside.
            let flanked = self.tables.pawns.advance(guarded, !color);
            for square in own.squares() {
                let (file, neighbours) = (regions.file[square], regions.neighbour_files[square]);
                let ahead = regions.ahead[color.index()][square];
                let steps = usize::from(regions.steps_left[color.index()][square]);
                structure.files[color.index()] |= regions.file_bit[square];
                let is_doubled = (own & file & ahead).any();
                tally.placement(Piece::new(color, self.tables.pawns.kind), square);
                tally.add(Term::Doubled.at(0), is_doubled.into());
                tally.add(Term::Isolated.at(0), (own & neighbours).none().into());
                tally.add(Term::Supported.at(steps), guarded.has(square).into());
                tally.add(Term::Phalanx.at(steps), flanked.has(square).into());
                if !is_doubled && (enemy & (file | neighbours) & ahead).none() {
                    tally.add(Term::Passed.at(steps), 1);
                    structure.passers |= B::single(square);
                }
            }
            tally.flip();
        }
        structure
    }
}
