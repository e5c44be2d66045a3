//! The weights of a game while they are being derived from its rules.

use super::profile::Profile;
use super::terms::{Term, Weights};
use crate::board::{Kind, Square};
use crate::rules::Rules;

pub struct DerivedWeights<'a> {
    pub rules: &'a Rules,
    pub profiles: &'a [Profile],
    /// Either may be [`Kind::NONE`].
    pub main_pawn: Kind,
    pub king: Kind,
    pub weights: Weights,
}

impl DerivedWeights<'_> {
    pub fn set(&mut self, term: Term, kind: Kind, columns: &[[f32; 2]]) {
        self.weights[term.of(kind, 0)..][..columns.len()].copy_from_slice(columns);
    }

    pub fn fill(&mut self, term: Term, columns: &[[f32; 2]]) {
        self.set(term, Kind(0), columns);
    }

    pub fn scale(&mut self, term: Term, factor: f32) {
        self.weights[term.slots()].as_flattened_mut().iter_mut().for_each(|w| *w *= factor);
    }

    /// Adds to a rank or file term a function of the squares in each column.
    pub fn by_square(&mut self, term: Term, kind: Kind, worth: impl Fn(Square, usize) -> f32) {
        let geometry = &self.rules.geometry;
        let column_of = |square| match term {
            Term::Rank => geometry.rank(square),
            _ => geometry.edge_distance(square),
        };
        for column in 0..term.width() {
            let squares = geometry.squares().filter(|&square| column_of(square) as usize == column);
            let count = squares.clone().count().max(1) as f32;
            for phase in 0..2 {
                let sum: f32 = squares.clone().map(|square| worth(square, phase)).sum();
                self.weights[term.of(kind, column)][phase] += sum / count;
            }
        }
    }

    pub fn has_king(&self) -> bool {
        self.king.index() < self.rules.pieces.len()
    }

    /// All but the royals and the walls.
    pub fn common_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let (king, royals, wall) = (self.king, self.rules.royal_kinds(), self.rules.wall);
        self.rules
            .kinds()
            .filter(move |&kind| kind != king && !royals.has(kind) && Some(kind) != wall)
    }

    /// By phase, a kind's material with its usual mobility.
    pub fn worth(&self, kind: Kind) -> [f32; 2] {
        let root = (0.7 * self.profiles[kind.index()].moves[0]).round().sqrt();
        let of = |term: Term| self.weights[term.of(kind, 0)];
        [0, 1].map(|phase| of(Term::Material)[phase] + root * of(Term::Mobility)[phase])
    }

    /// Changes the material so that a kind's worth is a function of what it was.
    pub fn revalue(&mut self, kind: Kind, new_worth: impl Fn(f32) -> f32) {
        for (phase, worth) in self.worth(kind).into_iter().enumerate() {
            self.weights[Term::Material.of(kind, 0)][phase] += new_worth(worth) - worth;
        }
    }
}
