//! Blasts: a guard is no help, and a king is threatened through its neighbours.

use super::Army;
use crate::board::Bitboard;
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::{BlastTable, Position};

/// Each piece captures only once, so none is worth more than this.
const DEAREST: f32 = 1500.0;

pub fn derive(derived: &mut DerivedWeights<'_>) {
    for kind in derived.common_kinds() {
        derived.revalue(kind, |worth| 1.1 * worth / (1.0 + worth / DEAREST));
        derived.set(Term::Threatened, kind, &[[-20.0; 2], [-10.0; 2], [0.0; 2]]);
        derived.set(Term::BlastThreat, kind, &[derived.worth(kind).map(|worth| 0.08 * worth)]);
    }
    derived.scale(Term::Shelter, 0.3);
    derived.scale(Term::Supported, 0.0);
    derived.fill(Term::Blast, &[[120.0; 2], [-8.0, 0.0]]);
    derived.fill(Term::Tempo, &[[35.0, 20.0]]);
}

impl<B: Bitboard> Model<B> {
    #[inline(always)]
    pub(super) fn add_blast_features(
        &self,
        position: &Position<B>,
        blast: &BlastTable<B>,
        own: &Army<B>,
        enemy: &Army<B>,
        sink: &mut impl FeatureSink,
    ) {
        let around = |army: &Army<B>| army.king.map_or(B::EMPTY, |king| blast.neighbours(king));
        let enemies = self.army(position, enemy.color);
        // No capture may blow up its maker's king.
        let targets = own.by_non_kings & enemies & !around(own);
        sink.add(Term::Blast.at(0), (targets & around(enemy)).any().into());
        sink.add(Term::Blast.at(1), (around(own) & self.army(position, own.color)).count() as i32);
        let mut reached = B::EMPTY;
        targets.squares().for_each(|target| reached |= blast.neighbours(target));
        let victims = (targets | reached & !position.of_kinds(blast.sheltered())) & enemies;
        for victim in victims.squares().filter_map(|square| position.piece_at(square)) {
            sink.add(Term::BlastThreat.of(victim.kind(), 0), 1);
        }
    }
}
