//! Hands: what a piece is worth there, and the danger that drops bring to a king.

use std::array::from_fn;

use super::Army;
use crate::board::{Bitboard, Piece};
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;

/// Where captures change sides, no piece is worth more than this: it can be chased with drops, and
/// its loss arms the enemy.
const DEAREST: f32 = 800.0;

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let rules = derived.rules;
    let recycles = rules.captures_to_hand();
    if recycles {
        derive_board(derived);
    }
    // The other board keeps both sides supplied.
    let is_supplied = rules.drops.as_ref().is_some_and(|drops| drops.two_boards);
    if is_supplied && !recycles {
        derived.scale(Term::Shelter, 1.5);
    }
    let threat = if recycles || is_supplied { 1.0 } else { 0.3 };
    for kind in rules.kinds().filter(|&kind| !rules.is_royal(kind)) {
        let worth = derived.worth(kind);
        let first = if rules.is_pawn(kind) { 16.0 } else { 24.0 };
        derived.set(Term::Hand, kind, &[worth.map(|worth| 1.05 * worth), [first; 2]]);
        derived.set(Term::DropCheck, kind, &[[threat * (15.0 + 0.12 * worth[0]); 2]]);
    }
    let by_force = |base: f32, step: f32| -> [[f32; 2]; 8] {
        from_fn(|force| [threat * (base + step * force as f32); 2])
    };
    derived.fill(Term::Holes, &by_force(3.0, 2.5));
    derived.fill(Term::Pressure, &by_force(6.0, 5.0));
}

/// With captures that come back there is no ending, and every piece is needed near a king.
fn derive_board(derived: &mut DerivedWeights<'_>) {
    let rules = derived.rules;
    for kind in derived.common_kinds() {
        let (worth, mobility) = (derived.worth(kind)[0], Term::Mobility.of(kind, 0));
        derived.weights[mobility][0] *= 0.6;
        let is_main_pawn = kind == derived.main_pawn;
        let is_one_way = rules.is_pawn(kind) && derived.profiles[kind.index()].stride > 1;
        // A drop puts a piece that cannot go back where it has its best moves.
        let boost = if is_one_way && !is_main_pawn { 70.0 } else { 0.0 };
        derived.revalue(kind, |_| worth / (1.0 + worth / DEAREST) + boost);
        if !rules.is_pawn(kind) && derived.profiles[kind.index()].stride <= 2 {
            derived.set(Term::KingDistance, kind, &[[-7.0; 2], [-5.0; 2]]);
        }
    }
    for term in [Term::Passed, Term::PassedFree, Term::Phalanx, Term::Pair] {
        derived.scale(term, 0.5);
    }
    derived.scale(Term::Shelter, 1.3);
    derived.fill(Term::Tempo, &[[30.0; 2]]);
    derived.weights.iter_mut().for_each(|pair| pair[1] = pair[0]);
}

impl<B: Bitboard> Model<B> {
    #[inline(always)]
    pub(super) fn add_hand_features(
        &self,
        position: &Position<B>,
        own: &Army<B>,
        enemy: &Army<B>,
        sink: &mut impl FeatureSink,
    ) {
        let (tables, occupied) = (&*self.tables, position.occupied());
        let open = !(occupied | enemy.by_non_kings);
        let safe = open & (own.by_all | !enemy.by_all);
        let mut force = 0;
        for kind in position.in_hand(own.color) {
            let piece = Piece::new(own.color, kind);
            let (count, piece_tables) = (position.count_in_hand(piece), tables.piece(piece));
            sink.add(Term::Hand.of(kind, 0), count.into());
            sink.add(Term::Hand.of(kind, 1), 1);
            force += if piece_tables.is_pawn { 1 } else { 2 * usize::from(count) };
            let Some(king) = enemy.king else { continue };
            let origins = tables.origins[own.color.index()].by_kind(king)[kind.index()];
            let checks = origins & safe & piece_tables.drop_region;
            // The way back from the king stands for the way there, which is exact for most pieces.
            let way_back = tables.move_table(Piece::new(enemy.color, kind));
            if checks.any() && (checks & way_back.attacks(king, occupied)).any() {
                sink.add(Term::DropCheck.of(kind, 0), 1);
            }
        }
        if let Some(king) = enemy.king {
            let ring = self.regions.ring[enemy.color.index()][king];
            sink.add(Term::Holes.at(force), (ring & open).count() as i32);
            sink.add(Term::Pressure.at(force), (ring & own.by_all).count() as i32);
        }
    }
}
