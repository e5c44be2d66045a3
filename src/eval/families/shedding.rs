//! Games in which material is no asset: those that are won by losing it, and those in which every
//! move captures. What counts there is to have a choice of moves.

use crate::eval::derived::DerivedWeights;
use crate::eval::terms::Term;
use crate::rules::{Rules, Wdl};

pub fn applies(rules: &Rules) -> bool {
    let by_extinction = rules.extinction.as_ref().map(|rule| rule.result);
    let by_stalemate = rules.results.stalemate == Wdl::Win && rules.royal.is_none();
    by_extinction == Some(Wdl::Win)
        || rules.results.checkmate == Wdl::Win
        || by_stalemate && by_extinction.is_none() && rules.pseudo_royals.is_none()
}

pub fn derive(derived: &mut DerivedWeights<'_>, sheds: bool) {
    let rules = derived.rules;
    derived.weights.fill([0.0; 2]);
    for kind in derived.common_kinds() {
        let value = derived.profiles[kind.index()].value[0].min(1000.0);
        if kind != derived.main_pawn {
            derived.set(Term::Mobility, kind, &[[12.0; 2]]);
        }
        if sheds {
            derived.revalue(kind, |_| -30.0 - 0.05 * value);
            derived.set(Term::Hand, kind, &[derived.worth(kind)]);
        } else {
            derived.revalue(kind, |_| 20.0);
        }
        // A king that wants to be mated needs the enemy near.
        if rules.results.checkmate == Wdl::Win && !rules.must_capture {
            derived.set(Term::KingRing, kind, &[[-12.0; 2]]);
            derived.set(Term::KingDistance, kind, &[[0.0; 2], [3.0; 2]]);
        }
    }
    derived.fill(Term::Tempo, &[[10.0; 2]]);
}
