//! Pieces that cannot be captured freely, and pieces that their own captures destroy.

use crate::board::Kind;
use crate::eval::derived::DerivedWeights;
use crate::eval::terms::Term;
use crate::rules::{CaptureEffect, Rules};

/// A piece that captures only once is worth no more than this.
const DEAREST: f32 = 1500.0;
/// What the bystanders of an explosion are worth.
const EXPLOSION: f32 = 250.0;

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let (rules, limits) = (derived.rules, &derived.rules.capture_limits);
    for kind in derived.common_kinds() {
        if limits.iron.has(kind) {
            derived.revalue(kind, |worth| 2.0 * worth);
            derived.set(Term::Threatened, kind, &[[0.0; 2]; 3]);
        } else if limits.protected.union(limits.counter_strike).has(kind) {
            derived.revalue(kind, |worth| 1.05 * worth);
        } else if limits.unhoppable.has(kind) {
            derived.revalue(kind, |worth| 0.9 * worth);
        }
        let explodes = share_of_victims(rules, kind, CaptureEffect::Explodes);
        let mut perishes = share_of_victims(rules, kind, CaptureEffect::Dies);
        if rules.blast_zone.as_ref().is_some_and(|zone| zone.removes_mover) {
            perishes += explodes;
        }
        // Blasts have made the same allowance.
        if rules.petrifying.is_some_and(|rule| rule.capturers.has(kind)) && rules.blast.is_none() {
            perishes = 1.0;
        }
        if explodes + perishes > 0.0 {
            let spent = |worth: f32| worth / (1.0 + perishes * worth / DEAREST);
            derived.revalue(kind, |worth| spent(worth) + explodes * EXPLOSION);
        }
    }
}

fn share_of_victims(rules: &Rules, kind: Kind, effect: CaptureEffect) -> f32 {
    let entries = rules.piece(kind).capture_effects.iter();
    let victims = entries.filter(|entry| entry.0.is_some() && entry.1 == effect).count();
    victims as f32 / rules.pieces.len() as f32
}
