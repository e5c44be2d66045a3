//! Promotion by turning over.

use crate::board::Kind;
use crate::eval::derived::DerivedWeights;

/// A piece that turns back and forth is worth the same with either face up. One that has turned
/// for good is worth more than a native piece with its moves, if its captor gets less.
pub fn derive(derived: &mut DerivedWeights<'_>) {
    let rules = derived.rules;
    let faces = |kind: Kind| Some((kind, rules.piece(kind).turned_from?));
    for (turned, origin) in rules.kinds().filter_map(faces) {
        let (high, low) = (derived.worth(turned)[0], derived.worth(origin)[0]);
        if rules.upgrades_of(turned).has(origin) {
            [turned, origin].into_iter().for_each(|k| derived.revalue(k, |_| (high + low) / 2.0));
        } else if rules.captures_to_hand() {
            derived.revalue(turned, |worth| worth + 0.15 * (high - low).max(0.0));
        }
    }
}
