//! Two ways to take in a position's features: summed at once, or counted one by one.

use super::pair::{FULL_PHASE, Pair};
use super::terms::Term;
use super::{Model, Scratch};
use crate::board::{Bitboard, Kind, Piece, Square};
use crate::game::Position;
use crate::variant::Variant;

/// Features count for the side whose turn it is to be tallied.
pub trait Tally {
    fn add(&mut self, slot: usize, count: i32);
    fn placement(&mut self, piece: Piece, square: Square);
    fn mobility(&mut self, kind: Kind, moves: u32);
    /// Turns to the other side.
    fn flip(&mut self);
}

pub struct Sum<'a, B> {
    pub model: &'a Model<B>,
    pub total: Pair,
}

impl<B> Tally for Sum<'_, B> {
    #[inline(always)]
    fn add(&mut self, slot: usize, count: i32) {
        self.total += self.model.rounded[slot] * count;
    }

    #[inline(always)]
    fn placement(&mut self, piece: Piece, square: Square) {
        self.total += self.model.placement[piece.index()][square.index()];
    }

    #[inline(always)]
    fn mobility(&mut self, kind: Kind, moves: u32) {
        self.total += self.model.mobility[kind.index()][moves.min(MOST_MOVES) as usize];
    }

    #[inline(always)]
    fn flip(&mut self) {
        self.total = -self.total;
    }
}

/// More moves than this are worth no more.
pub const MOST_MOVES: u32 = 63;

pub fn placement_features(variant: &Variant, piece: Piece, square: Square) -> [(usize, f32); 3] {
    let (geometry, kind) = (&variant.geometry, piece.kind());
    [
        Term::Material.of(kind, 0),
        Term::Rank.of(kind, geometry.relative_rank(piece.color(), square) as usize),
        Term::File.of(kind, geometry.edge_distance(square) as usize),
    ]
    .map(|slot| (slot, 1.0))
}

pub fn mobility_features(kind: Kind, moves: u32) -> [(usize, f32); 2] {
    let moves = moves.min(MOST_MOVES) as f32;
    [(Term::Mobility.of(kind, 0), moves.sqrt()), (Term::Mobility.of(kind, 1), moves)]
}

/// For each slot, White's count less Black's.
struct Counts<'a> {
    variant: &'a Variant,
    counts: Vec<f32>,
    sign: f32,
}

impl Counts<'_> {
    fn add_all(&mut self, features: &[(usize, f32)]) {
        features.iter().for_each(|&(slot, count)| self.counts[slot] += self.sign * count);
    }
}

impl Tally for Counts<'_> {
    fn add(&mut self, slot: usize, count: i32) {
        self.add_all(&[(slot, count as f32)]);
    }

    fn placement(&mut self, piece: Piece, square: Square) {
        self.add_all(&placement_features(self.variant, piece, square));
    }

    fn mobility(&mut self, kind: Kind, moves: u32) {
        self.add_all(&mobility_features(kind, moves));
    }

    fn flip(&mut self) {
        self.sign = -self.sign;
    }
}

/// One term's share of an evaluation, in centipawns for White.
pub struct TermScore {
    pub name: &'static str,
    pub score: i32,
}

impl<B: Bitboard> Model<B> {
    /// For each slot, White's count less Black's; and each side's force.
    fn count_features(&self, position: &Position<B>) -> (Vec<f32>, [i32; 2]) {
        let mut tally =
            Counts { variant: position.variant(), counts: vec![0.0; Term::SLOTS], sign: 1.0 };
        let structure = self.tally_pawns(position, &mut tally);
        let (force, _) = self.tally_pieces(position, structure, &mut tally);
        (tally.counts, force)
    }

    fn middle_share(&self, force: [i32; 2]) -> f32 {
        self.phase(force) as f32 / FULL_PHASE as f32
    }

    /// The counts and the middle game's share, unless a rule for endings could overrule their sum.
    pub fn features(&self, position: &Position<B>) -> Option<(Vec<f32>, f32)> {
        const ANY_LEAD: i32 = 101;
        let (counts, force) = self.count_features(position);
        let is_left_alone = |&score: &i32| self.judge_ending(position, score, force) == score;
        [ANY_LEAD, -ANY_LEAD].iter().all(is_left_alone).then(|| (counts, self.middle_share(force)))
    }

    /// The terms, what rounding and the rules for endings make of their sum, and any network's part.
    pub fn explain(&self, position: &Position<B>) -> Vec<TermScore> {
        let (counts, force) = self.count_features(position);
        let middle = self.middle_share(force);
        let worth = |slot: usize| {
            counts[slot] * (middle * self.weights[slot][0] + (1.0 - middle) * self.weights[slot][1])
        };
        let score = |term: &Term| TermScore {
            name: term.name(),
            score: term.slots().map(worth).sum::<f32>().round() as i32,
        };
        let mut scores: Vec<TermScore> = Term::ALL.iter().map(score).collect();
        let (mut scratch, sign) = (Scratch::default(), position.side_to_move().sign());
        let terms = self.judge_terms(position, &mut scratch).score * sign;
        let rest = terms - scores.iter().map(|term| term.score).sum::<i32>();
        scores.push(TermScore { name: "ending", score: rest });
        if self.network.is_some() {
            let score = self.score(position, &mut scratch) * sign - terms;
            scores.push(TermScore { name: "network", score });
        }
        scores
    }
}
