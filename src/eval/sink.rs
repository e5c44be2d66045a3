//! Two ways to take in a position's features: summed at once, or counted one by one.

use super::tapered::{FULL_PHASE, TaperedScore};
use super::terms::Term;
use super::{EvalCache, Model};
use crate::board::{Bitboard, Kind, Piece, Square};
use crate::game::Position;
use crate::rules::Rules;

/// Features count for the side whose turn it is to be counted.
pub trait FeatureSink {
    fn add(&mut self, slot: usize, count: i32);
    fn placement(&mut self, piece: Piece, square: Square);
    fn mobility(&mut self, kind: Kind, moves: u32);
    /// Turns to the other side.
    fn flip(&mut self);

    /// Lends the sink to a function that is not inlined.
    fn lend(&mut self, add: impl FnOnce(&mut Self)) {
        add(self);
    }
}

pub struct WeightedSum<'a, B> {
    pub model: &'a Model<B>,
    pub total: TaperedScore,
}

impl<B> FeatureSink for WeightedSum<'_, B> {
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

    /// A copy is lent, so that the total can stay in a register.
    #[inline(always)]
    fn lend(&mut self, add: impl FnOnce(&mut Self)) {
        let mut copy = WeightedSum { ..*self };
        add(&mut copy);
        self.total = copy.total;
    }
}

/// More moves than this are worth no more.
pub const MOST_MOVES: u32 = 63;

pub fn placement_features(rules: &Rules, piece: Piece, square: Square) -> [(usize, f32); 3] {
    let (geometry, kind) = (&rules.geometry, piece.kind());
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
struct FeatureCounts<'a> {
    rules: &'a Rules,
    counts: Vec<f32>,
    sign: f32,
}

impl FeatureCounts<'_> {
    fn add_all(&mut self, features: &[(usize, f32)]) {
        features.iter().for_each(|&(slot, count)| self.counts[slot] += self.sign * count);
    }
}

impl FeatureSink for FeatureCounts<'_> {
    fn add(&mut self, slot: usize, count: i32) {
        self.add_all(&[(slot, count as f32)]);
    }

    fn placement(&mut self, piece: Piece, square: Square) {
        self.add_all(&placement_features(self.rules, piece, square));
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
    /// For each slot, White's count less Black's; and each side's non-pawn material.
    fn count_features(&self, position: &Position<B>) -> (Vec<f32>, [i32; 2]) {
        let mut sink =
            FeatureCounts { rules: position.rules(), counts: vec![0.0; Term::SLOTS], sign: 1.0 };
        let structure = self.add_pawn_features(position, &mut sink);
        let (material, _) = self.add_piece_features(position, structure, &mut sink);
        (sink.counts, material)
    }

    fn middle_share(&self, material: [i32; 2]) -> f32 {
        self.phase(material) as f32 / FULL_PHASE as f32
    }

    /// The counts and the middle game's share, unless a rule for endings could overrule their sum, or
    /// the game has dice and so no use for it.
    pub fn features(&self, position: &Position<B>) -> Option<(Vec<f32>, f32)> {
        const ANY_LEAD: i32 = 101;
        if self.dice.is_some() {
            return None;
        }
        let (counts, material) = self.count_features(position);
        let is_left_alone = |&score: &i32| self.scale_endgame(position, score, material) == score;
        [ANY_LEAD, -ANY_LEAD]
            .iter()
            .all(is_left_alone)
            .then(|| (counts, self.middle_share(material)))
    }

    /// The terms, what rounding and the rules for endings or dice make of their sum, and any network's part.
    pub fn explain(&self, position: &Position<B>) -> Vec<TermScore> {
        let (counts, material) = self.count_features(position);
        let middle = self.middle_share(material);
        let worth = |slot: usize| {
            counts[slot] * (middle * self.weights[slot][0] + (1.0 - middle) * self.weights[slot][1])
        };
        let score = |term: Term| TermScore {
            name: term.name(),
            score: term.slots().map(worth).sum::<f32>().round() as i32,
        };
        let mut scores: Vec<TermScore> = Term::of_game(position.rules()).map(score).collect();
        let (mut cache, sign) = (EvalCache::default(), position.side_to_move().sign());
        let input = self.network_input(position, &mut cache).map(|input| input.0);
        let terms = input.unwrap_or_else(|| self.evaluate_terms(position, &mut cache).score) * sign;
        let rest = terms - scores.iter().map(|term| term.score).sum::<i32>();
        scores.push(TermScore { name: "ending", score: rest });
        if self.network.is_some() {
            let score = self.score(position, &mut cache) * sign - terms;
            scores.push(TermScore { name: "network", score });
        }
        scores
    }
}
