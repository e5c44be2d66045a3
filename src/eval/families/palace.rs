//! Regions: a king that is kept in a palace cannot run, so its guards and the lines to it matter.

use super::Army;
use crate::board::{Bitboard, Color, Piece};
use crate::eval::derived::DerivedWeights;
use crate::eval::profile::is_confined;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::Position;
use crate::rules::Rules;

pub fn applies(rules: &Rules) -> bool {
    rules.royal.is_some_and(|king| is_confined(rules, king))
}

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let (rules, geometry, king) = (derived.rules, derived.rules.geometry, derived.king);
    let home = rules.start.board.squares_of(Piece::new(Color::White, king)).next();
    let home = home.unwrap_or_default();
    for term in [Term::Rank, Term::File] {
        derived.set(term, king, &vec![[0.0; 2]; term.width()]);
    }
    derived.by_square(Term::Rank, king, |square, phase| {
        [-35.0, -12.0][phase] * (geometry.rank(square) - geometry.rank(home)).abs() as f32
    });
    derived.by_square(Term::File, king, |square, phase| {
        let aside = geometry.edge_distance(square) - geometry.edge_distance(home);
        [-20.0, -5.0][phase] * aside.abs() as f32
    });
    for kind in derived.common_kinds() {
        let profile = &derived.profiles[kind.index()];
        if is_confined(rules, kind) {
            derived.revalue(kind, |worth| worth.max(110.0));
            derived.set(Term::Rank, kind, &[[0.0; 2]; 16]);
            derived.set(Term::KingDistance, kind, &[[-3.0; 2], [0.0; 2]]);
            derived.set(Term::Pair, kind, &[[20.0, 10.0]]);
        } else if rules.is_pawn(kind) {
            // A soldier is worth what it can do where it stands: more beyond the river, and
            // little on the last rank.
            derived.set(Term::Material, kind, &[[10.0, 30.0]]);
            derived.set(Term::Rank, kind, &[[0.0; 2]; 16]);
            derived.by_square(Term::Rank, kind, |square, _| 30.0 * profile.moves_from[0][square]);
            derived.set(Term::KingDistance, kind, &[[0.0; 2], [-5.0, -7.0]]);
            derived.set(Term::KingRing, kind, &[[10.0; 2]]);
        } else if profile.hops || rules.capture_limits.unhoppable.has(kind) {
            derived.revalue(kind, |worth| 0.8 * worth);
            derived.set(Term::Aimed, kind, &[[70.0, 30.0], [0.0; 2], [22.0, 10.0]]);
        } else {
            derived.set(Term::Aimed, kind, &[[0.0; 2], [14.0, 8.0], [0.0; 2]]);
            derived.set(Term::KingRing, kind, &[[9.0, 6.0]]);
        }
    }
    // Little is needed to mate in a palace.
    for slot in Term::KingAttackers.slots().chain(Term::WeakRing.slots()) {
        derived.weights[slot][1] = 0.6 * derived.weights[slot][0];
    }
}

#[inline(always)]
pub fn add_features<B: Bitboard>(
    position: &Position<B>,
    own: &Army<B>,
    enemy: &Army<B>,
    sink: &mut impl FeatureSink,
) {
    let Some(king) = enemy.king else { return };
    for from in position.pseudo_attackers(king, own.color).squares() {
        let Some(piece) = position.piece_at(from) else { continue };
        let between = position.tables().move_table(piece).between(from, king);
        let unhoppable = position.rules().capture_limits.unhoppable;
        if unhoppable.has(piece.kind()) && (between & position.of_kinds(unhoppable)).any() {
            continue;
        }
        let screens = (between & position.occupied()).count() as usize;
        sink.add(Term::Aimed.of(piece.kind(), screens), (screens < Term::Aimed.width()).into());
    }
}
