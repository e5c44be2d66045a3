//! Extinction and pseudo-royals: the fewer of a type are left, the more each matters.

use super::{Army, castling_goals};
use crate::board::{Bitboard, Color, KindSet};
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;
use crate::rules::{Extinction, Rules, Wdl};

/// With blasts, their own terms see the threats.
pub fn applies(rules: &Rules) -> bool {
    rules.extinction.as_ref().is_some_and(|rule| rule.result != Wdl::Draw) && rules.blast.is_none()
}

/// The rule, if running out loses.
pub fn loses(rules: &Rules) -> Option<&Extinction> {
    rules.extinction.as_ref().filter(|rule| rule.result == Wdl::Loss)
}

pub fn derive(derived: &mut DerivedWeights<'_>) {
    if loses(derived.rules).is_some() {
        derived.fill(Term::Spare, &[-190.0, -90.0, -50.0, -25.0, -10.0, 0.0].map(|w| [w; 2]));
        derived.fill(Term::VitalAttacked, &[[-50.0; 2], [-400.0; 2]]);
    }
}

#[inline(always)]
pub fn add_features<B: Bitboard>(
    position: &Position<B>,
    own: &Army<B>,
    enemy: &Army<B>,
    sink: &mut impl FeatureSink,
) {
    let Some(rule) = &position.rules().extinction else { return };
    let mut vital = B::EMPTY;
    for &group in &rule.groups {
        let spare = spare(position, rule, own.color, group);
        sink.add(Term::Spare.at(spare as usize), 1);
        if spare == 0 {
            vital |= position.of_group(group);
        }
    }
    let attacked = vital & position.of_color(own.color) & enemy.by_all;
    sink.add(Term::VitalAttacked.at(attacked.several().into()), attacked.any().into());
}

/// How many of a group a side can lose and still play on.
#[inline(always)]
fn spare<B: Bitboard>(
    position: &Position<B>,
    rule: &Extinction,
    color: Color,
    group: KindSet,
) -> u32 {
    position.count_with_hand(color, group).saturating_sub(u32::from(rule.at_most) + 1)
}

impl<B: Bitboard> Model<B> {
    /// A side's pieces, a real king aside, of which it cannot afford to lose one.
    #[inline(always)]
    pub fn vital_pieces(&self, position: &Position<B>, color: Color) -> B {
        let mut vital = position.guarded_pieces(color);
        if position.rules().castling_goals.can_win() {
            vital |= castling_goals::last_partner(position, color);
        }
        if let Some(rule) = loses(position.rules()) {
            for &group in rule.groups.iter().filter(|&&g| spare(position, rule, color, g) == 0) {
                vital |= position.of_group(group) & position.of_color(color);
            }
        }
        vital
    }
}
