//! Pawn structure, which has a hash table of its own since pawns seldom move.

use super::Model;
use super::sink::{FeatureSink, WeightedSum};
use super::tapered::TaperedScore;
use super::terms::Term;
use crate::board::{Bitboard, Color, Piece, U256, cpu};
use crate::game::Position;

const ENTRIES: usize = 1 << 12;

#[derive(Clone, Copy, Default)]
pub struct PawnStructure<B> {
    pub passers: B,
    /// By colour, a bit for each file that has a pawn.
    pub files: [u16; 2],
}

/// The same for every width of bitboard, so that it can outlast a search.
pub struct PawnCache(Box<[PawnEntry; ENTRIES]>);

/// One cache line. An empty one is right for the position without pawns, whose key is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PawnEntry {
    key: u64,
    score: TaperedScore,
    passers: U256,
    files: [u16; 2],
}

const _: () = assert!(size_of::<PawnEntry>() == 64);

impl Default for PawnCache {
    fn default() -> Self {
        PawnCache(vec![PawnEntry::default(); ENTRIES].try_into().ok().expect("it has that length"))
    }
}

impl PawnCache {
    pub fn clear(&mut self) {
        self.0.fill(PawnEntry::default());
    }

    /// The pawns' worth for White, and their structure.
    #[inline(always)]
    pub fn look_up<B: Bitboard>(
        &mut self,
        model: &Model<B>,
        position: &Position<B>,
    ) -> (TaperedScore, PawnStructure<B>) {
        let key = position.pawn_key();
        let entry = &mut self.0[key as usize % ENTRIES];
        if entry.key != key {
            let mut sum = WeightedSum { model, total: TaperedScore::default() };
            let PawnStructure { passers, files } = model.add_pawn_features(position, &mut sum);
            *entry = PawnEntry { key, score: sum.total, passers: passers.resized(), files };
        }
        (entry.score, PawnStructure { passers: entry.passers.resized(), files: entry.files })
    }

    #[inline(always)]
    pub fn prefetch(&self, pawn_key: u64) {
        cpu::prefetch(&self.0[pawn_key as usize % ENTRIES]);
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

    /// Adds what depends on the main pawns alone.
    #[inline(always)]
    pub(super) fn add_pawn_features(
        &self,
        position: &Position<B>,
        sink: &mut impl FeatureSink,
    ) -> PawnStructure<B> {
        let (regions, mut structure) = (&self.regions, PawnStructure::default());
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
                sink.placement(Piece::new(color, self.tables.pawns.kind), square);
                sink.add(Term::Doubled.at(0), is_doubled.into());
                sink.add(Term::Isolated.at(0), (own & neighbours).none().into());
                sink.add(Term::Supported.at(steps), guarded.has(square).into());
                sink.add(Term::Phalanx.at(steps), flanked.has(square).into());
                if !is_doubled && (enemy & (file | neighbours) & ahead).none() {
                    sink.add(Term::Passed.at(steps), 1);
                    structure.passers |= B::single(square);
                }
            }
            sink.flip();
        }
        structure
    }
}
