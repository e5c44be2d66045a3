//! Points that decide what would be a draw, as in janggi.

use crate::board::{Bitboard, Color};
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;
use crate::rules::{Rules, TieBreak};

/// Black's extra half points, in a game that counts points.
pub fn komi(rules: &Rules) -> Option<u8> {
    match rules.results.tie_break? {
        TieBreak::Points { komi } => Some(komi),
        _ => None,
    }
}

/// The points are as good a guide to the pieces' worth as their moves are.
pub fn derive(derived: &mut DerivedWeights<'_>) {
    let points = |kind| f32::from(derived.rules.piece(kind).points);
    let all_points: f32 = derived.common_kinds().map(points).sum();
    let all_worth: f32 = derived.common_kinds().map(|kind| derived.worth(kind)[0]).sum();
    for kind in derived.common_kinds() {
        let by_points =
            f32::from(derived.rules.piece(kind).points) * all_worth / all_points.max(1.0);
        derived.revalue(kind, |worth| (worth + by_points) / 2.0);
    }
    derived.fill(Term::PointsLead, &[[20.0, 120.0]]);
}

#[inline(always)]
pub fn add_features<B: Bitboard>(
    position: &Position<B>,
    komi: u8,
    color: Color,
    sink: &mut impl FeatureSink,
) {
    sink.add(Term::PointsLead.at(0), (position.leader_on_points(komi) == Some(color)).into());
}
