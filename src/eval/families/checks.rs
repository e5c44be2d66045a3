//! Checks that are counted, and checks that are banned.

use std::array::from_fn;

use super::Army;
use crate::board::Bitboard;
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;

const ATTACKS_ON_KING: [Term; 5] =
    [Term::KingRing, Term::SafeCheck, Term::KingAttackers, Term::WeakRing, Term::Shelter];

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let checks = derived.rules.checks;
    if checks.is_banned {
        ATTACKS_ON_KING.into_iter().for_each(|term| derived.scale(term, 0.0));
    } else if checks.to_win.is_some() {
        ATTACKS_ON_KING.into_iter().for_each(|term| derived.scale(term, 1.7));
        let by_left = |last: f32| -> [[f32; 2]; 8] {
            from_fn(|more| [last / (more as f32 + 1.0).powf(1.2); 2])
        };
        derived.fill(Term::ChecksLeft, &by_left(800.0));
        derived.fill(Term::CheckChances, &by_left(120.0));
        // A king in the open is checked however little material is left.
        for term in [Term::Rank, Term::File] {
            let columns = &mut derived.weights[term.of(derived.king, 0)..][..term.width()];
            columns.iter_mut().for_each(|pair| *pair = [1.5 * pair[0], pair[0]]);
        }
    }
}

#[inline(always)]
pub fn add_features<B>(left: u8, own: &Army<B>, sink: &mut impl FeatureSink) {
    let column = usize::from(left.saturating_sub(1));
    sink.add(Term::ChecksLeft.at(column), 1);
    sink.add(Term::CheckChances.at(column), own.checks.min(2) as i32);
}

impl<B: Bitboard> Model<B> {
    /// What one more check gains the side to move. `None` if it wins.
    pub fn check_gain(&self, position: &Position<B>) -> Option<i32> {
        let Some(left) = position.checks_left(position.side_to_move()) else { return Some(0) };
        let worth = |column| self.rounded[Term::ChecksLeft.at(column)].middle();
        let after = usize::from(left).checked_sub(2)?;
        Some(worth(after) - worth(after + 1))
    }
}
