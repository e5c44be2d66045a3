//! Several royals. Each is placed as the stand-in for the king is, and a spare one is an asset
//! unless every one must be guarded.

use crate::board::{Bitboard, Color, Kind};
use crate::eval::derived::DerivedWeights;
use crate::eval::profile::Profile;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;
use crate::rules::{Rules, SeveralRoyals};

/// What a second royal is worth beyond its moves, where a side may lose one.
pub const SPARE: f32 = 250.0;

/// The weakest royal of the start array.
pub fn stand_in(rules: &Rules, profiles: &[Profile]) -> Option<Kind> {
    let rank = |&kind: &Kind| {
        let is_absent = !rules.start.board.pieces().any(|(_, piece)| piece.kind() == kind);
        (is_absent, profiles[kind.index()].value[0] as i32, rules.piece(kind).letter)
    };
    rules.several_royals?.kinds.min_by_key(rank)
}

pub fn derive(derived: &mut DerivedWeights<'_>, rule: SeveralRoyals) {
    let king = derived.profiles[derived.king.index()].value;
    for kind in rule.kinds.without(derived.king) {
        // A royal can seldom risk using its strength.
        let own = derived.profiles[kind.index()].value;
        derived.set(Term::Material, kind, &[[0.3 * (own[0] - king[0]), 0.6 * (own[1] - king[1])]]);
    }
    let spare = |share: f32| [share * SPARE, 0.5 * share * SPARE];
    derived.fill(Term::SpareRoyals, &[0.0, 1.0, 1.3].map(spare));
    derived.fill(Term::GuardedRoyals, &[0.0, -0.8, -1.6].map(spare));
}

#[inline(always)]
pub fn add_features<B: Bitboard>(
    position: &Position<B>,
    rule: SeveralRoyals,
    king: Kind,
    color: Color,
    sink: &mut impl FeatureSink,
) {
    let term =
        if rule.guards_each[color.index()] { Term::GuardedRoyals } else { Term::SpareRoyals };
    sink.add(term.at(position.royal_pieces(color).count().saturating_sub(1) as usize), 1);
    for kind in rule.kinds.without(king) {
        sink.add(Term::Material.of(kind, 0), position.pieces(color, kind).count() as i32);
    }
}
