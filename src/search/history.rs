//! One thread's butterfly, capture, continuation and correction histories.

use super::constants::*;
use super::huge_pages;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::game::{Move, Position};
use crate::rules::Rules;

/// The most entries in the continuation table; large games share its rows.
const MOST_CONTINUATIONS: usize = 4 << 20;
/// Tables run on by this much, so that any square indexes a row without a bounds check.
const OVERHANG: usize = 256;
const CORRECTIONS: usize = 1 << 13;

pub struct History {
    area: usize,
    kinds: usize,
    /// The number of pairs of a piece and a square.
    arrivals: usize,
    rows: usize,
    /// By colour, origin and target; then for drops by arrival.
    quiet: Vec<i16>,
    /// By arrival and victim.
    noisy: Vec<i16>,
    /// By an earlier move's arrival and this one's.
    continuation: Vec<i16>,
    /// By a hash of part of the position, which part, and the side to move.
    correction: Vec<i16>,
    /// By colour and the duck's square.
    duck: Vec<i16>,
}

/// Where the continuation rows of the moves one, two and four plies back begin.
pub type ContinuationRows = [usize; 3];

impl History {
    /// Empty tables that fit a game. `None` if the memory cannot be had.
    pub fn new(rules: &Rules) -> Option<History> {
        let (area, kinds) = (rules.geometry.area(), rules.pieces.len());
        let arrivals = 2 * kinds * area;
        let rows = arrivals.min(MOST_CONTINUATIONS / arrivals);
        Some(History {
            quiet: huge_pages::table(2 * area * area + arrivals + OVERHANG)?,
            noisy: huge_pages::table(arrivals * kinds)?,
            // Row 0 is for no move.
            continuation: huge_pages::table((rows + 1) * arrivals + OVERHANG)?,
            correction: huge_pages::table(8 * CORRECTIONS)?,
            duck: vec![0; if rules.has_duck { 2 * area } else { 0 }],
            area,
            kinds,
            arrivals,
            rows,
        })
    }

    pub fn clear(&mut self) {
        for table in [
            &mut self.quiet,
            &mut self.noisy,
            &mut self.continuation,
            &mut self.correction,
            &mut self.duck,
        ] {
            table.fill(0);
        }
    }

    #[inline(always)]
    fn arrival(&self, piece: Piece, to: Square) -> usize {
        piece.index() * self.area + to.index()
    }

    #[inline(always)]
    pub fn row_after(&self, piece: Piece, to: Square) -> usize {
        let arrival = self.arrival(piece, to);
        (1 + if arrival < self.rows { arrival } else { arrival % self.rows }) * self.arrivals
    }

    /// Where the row begins of the moves from the same origin, or the drops of the same piece.
    #[inline(always)]
    fn quiet_row(&self, piece: Piece, quiet: Move) -> usize {
        let origin = piece.color().index() * self.area + quiet.from().index();
        self.area * if quiet.dropped().is_some() { 2 * self.area + piece.index() } else { origin }
    }

    #[inline(always)]
    pub fn quiet(&self, piece: Piece, quiet: Move, rows: &ContinuationRows) -> i32 {
        self.quiets_like(piece, quiet, rows)(quiet.to())
    }

    /// What is known of the quiet moves that differ from one only in their target, by that target.
    #[inline(always)]
    pub fn quiets_like<'a>(
        &'a self,
        piece: Piece,
        quiet: Move,
        rows: &ContinuationRows,
    ) -> impl Fn(Square) -> i32 + use<'a> {
        let by_target = |table: &'a [i16], start: usize| -> &'a [i16; OVERHANG] {
            table[start..start + OVERHANG].try_into().expect("the range has that length")
        };
        let plain = by_target(&self.quiet, self.quiet_row(piece, quiet));
        let after =
            |row: usize| by_target(&self.continuation, row + self.arrival(piece, Square(0)));
        let (first, second, fourth) = (after(rows[0]), after(rows[1]), after(rows[2]));
        #[inline(always)]
        move |to| {
            let of = |table: &[i16; OVERHANG]| i32::from(table[to.index()]);
            of(plain) + of(first) + of(second) + (of(fourth) >> 1)
        }
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, piece: Piece, quiet: Move, rows: &ContinuationRows, bonus: i32) {
        let (index, arrival) =
            (self.quiet_row(piece, quiet) + quiet.to().index(), self.arrival(piece, quiet.to()));
        apply_gravity(&mut self.quiet[index], bonus, HISTORY_LIMIT);
        for row in rows.iter().filter(|&&row| row != 0) {
            apply_gravity(&mut self.continuation[row + arrival], bonus, HISTORY_LIMIT);
        }
    }

    /// A promotion that takes nothing counts as taking the first kind.
    #[inline(always)]
    fn noisy_index(&self, piece: Piece, noisy: Move, victim: Option<Piece>) -> usize {
        self.arrival(piece, noisy.to()) * self.kinds + victim.map_or(Kind(0), Piece::kind).index()
    }

    #[inline(always)]
    pub fn noisy(&self, piece: Piece, noisy: Move, victim: Option<Piece>) -> i32 {
        self.noisy[self.noisy_index(piece, noisy, victim)].into()
    }

    pub fn update_noisy(&mut self, piece: Piece, noisy: Move, victim: Option<Piece>, bonus: i32) {
        let index = self.noisy_index(piece, noisy, victim);
        apply_gravity(&mut self.noisy[index], bonus, HISTORY_LIMIT);
    }

    pub fn duck(&self, color: Color, square: Square) -> i16 {
        self.duck[color.index() * self.area + square.index()]
    }

    /// A bonus for one square, while the others fade.
    pub fn update_duck(&mut self, color: Color, square: Square, bonus: i32) {
        if bonus > 0 {
            let row = &mut self.duck[color.index() * self.area..][..self.area];
            row.iter_mut().for_each(|entry| *entry -= *entry / 32);
            apply_gravity(&mut row[square.index()], bonus, HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    fn correction_indices<B: Bitboard>(
        position: &Position<B>,
        rows: &ContinuationRows,
    ) -> [usize; 4] {
        let last_moves =
            (rows[0] as u64 ^ (rows[1] as u64) << 24).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        let index = |part: usize, key: u64| {
            (part * CORRECTIONS + key as usize % CORRECTIONS) * 2 + position.side_to_move().index()
        };
        [
            index(0, position.pawn_key()),
            index(1, position.non_pawn_key(Color::White)),
            index(2, position.non_pawn_key(Color::Black)),
            index(3, last_moves),
        ]
    }

    /// How far searches of similar positions have come out from the evaluation.
    #[inline(always)]
    pub fn correction<B: Bitboard>(&self, position: &Position<B>, rows: &ContinuationRows) -> i32 {
        let mut sum = 0;
        for index in Self::correction_indices(position, rows) {
            sum += i32::from(self.correction[index]);
        }
        sum / CORRECTION_DIVISOR
    }

    #[inline(always)]
    pub fn prefetch_correction<B: Bitboard>(
        &self,
        position: &Position<B>,
        rows: &ContinuationRows,
    ) {
        for index in Self::correction_indices(position, rows) {
            crate::board::cpu::prefetch(&self.correction[index]);
        }
    }

    pub fn update_correction<B: Bitboard>(
        &mut self,
        position: &Position<B>,
        rows: &ContinuationRows,
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth / 4).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for index in Self::correction_indices(position, rows) {
            apply_gravity(&mut self.correction[index], bonus, CORRECTION_LIMIT);
        }
    }
}

/// History gravity: moves an entry by less the nearer it is to the limit, so that old lessons fade.
#[inline(always)]
fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}
