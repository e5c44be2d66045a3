//! Hands that only hold pieces back, to set up the array or for gating. They are no threat to a
//! king, and count as part of the army for as long as they can still come in.

use crate::board::{Bitboard, Color, Kind, Piece};
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;
use crate::rules::Rules;

/// How much less a piece is worth in hand than on a usual square. One that waits for a gate must
/// be worth less than on its first rank, so that it comes in early.
const BEFORE_DROP: f32 = 30.0;
const BEFORE_GATING: f32 = 130.0;

pub fn applies(rules: &Rules) -> bool {
    rules.drops.as_ref().is_some_and(|drops| {
        let mut held = rules.start.hands.iter().flatten();
        let sets_up = !drops.compulsory.is_empty() && held.all(|p| drops.compulsory.has(p.kind()));
        drops.only_by_gating || sets_up && !drops.captures_to_hand && !drops.two_boards
    })
}

pub fn need_gates(rules: &Rules) -> bool {
    rules.drops.as_ref().is_some_and(|drops| drops.only_by_gating)
}

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let wait = if need_gates(derived.rules) { BEFORE_GATING } else { BEFORE_DROP };
    for kind in derived.common_kinds() {
        let held = derived.worth(kind).map(|worth| (worth - wait).max(worth / 2.0));
        derived.set(Term::Hand, kind, &[held]);
    }
    if need_gates(derived.rules) {
        derived.fill(Term::SpareGates, &[-90.0, -45.0, -15.0, 0.0].map(|weight| [weight; 2]));
    } else if derived.has_king() {
        // A stand-in for the king has a value on the board.
        derived.set(Term::Hand, derived.king, &[derived.worth(derived.king)]);
    }
}

impl<B: Bitboard> Model<B> {
    /// How many of each kind a side can still bring in. The last gates go to the best pieces.
    fn reserves(&self, position: &Position<B>, color: Color) -> impl Iterator<Item = (Kind, i32)> {
        let is_limited = need_gates(position.rules());
        let mut room = if is_limited { position.gates(color).count() as i32 } else { i32::MAX };
        let best_first = self.non_pawns.iter().rev().map(|entry| entry.0);
        let kinds = best_first.chain([self.tables.pawns.kind, self.families.king]);
        let held = position.in_hand(color);
        kinds.filter(move |&kind| held.has(kind)).map(move |kind| {
            let count = room.min(position.count_in_hand(Piece::new(color, kind)).into());
            room -= count;
            (kind, count)
        })
    }

    /// What they add to the phase.
    #[inline(never)]
    pub(in crate::eval) fn reserve_material(&self, position: &Position<B>, color: Color) -> i32 {
        self.reserves(position, color).map(|(kind, n)| n * self.material[kind.index()]).sum()
    }

    #[inline(always)]
    pub(super) fn add_reserve_features(
        &self,
        position: &Position<B>,
        color: Color,
        sink: &mut impl FeatureSink,
    ) {
        let mut waiting = 0;
        for (kind, count) in self.reserves(position, color) {
            sink.add(Term::Hand.of(kind, 0), count);
            waiting += count as u32;
        }
        if waiting > 0 && need_gates(position.rules()) {
            sink.add(Term::SpareGates.at((position.gates(color).count() - waiting) as usize), 1);
        }
    }
}
