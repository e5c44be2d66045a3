//! Forced capture, blasts, immunity and limits on captures in words.

use super::{names, sentences};
use crate::board::KindSet;
use crate::rules::Rules;

pub fn captures(rules: &Rules) -> Option<String> {
    let of = |kinds: KindSet, what: &str| {
        (!kinds.is_empty()).then(|| format!("The {} {what}.", names(rules, kinds, "or")))
    };
    let explodes =
        "A capture explodes: it also removes the capturer and the pieces next to where it lands.";
    let blast = rules.blast.unwrap_or_default();
    let has_royals = rules.blast.is_some() && rules.pseudo_royals.is_some();
    let royals = "No move may blow up a royal piece of one's own, and royal pieces that touch are not in check.";
    sentences([
        rules.must_capture.then(|| "A player who can capture must do so.".into()),
        rules.blast.map(|_| explodes.into()),
        of(blast.sheltered, "survives a blast next to it"),
        of(blast.immune, "survives any blast, even as the capturer"),
        has_royals.then(|| royals.into()),
        of(rules.mutually_immune, "cannot capture its own type"),
        limits(rules),
    ])
}

fn limits(rules: &Rules) -> Option<String> {
    let limits = &rules.capture_limits;
    let about = |kinds: KindSet, say: &dyn Fn(String) -> String| {
        (!kinds.is_empty()).then(|| say(names(rules, kinds, "or")))
    };
    let marked = [
        about(limits.iron, &|x| format!("The {x} cannot be captured.")),
        about(limits.protected, &|x| {
            format!("One {x} may capture another only where it cannot be taken back at once.")
        }),
        about(limits.counter_strike, &|x| {
            format!("When another piece captures the {x}, the reply may not capture that type.")
        }),
        about(limits.unhoppable, &|x| format!("One {x} may neither hop nor capture another.")),
    ];
    let groups = limits.anti_trade.iter();
    let groups = groups.map(|&group| about(group, &|x| format!("No {x} may capture another.")));
    sentences(marked.into_iter().chain(groups))
}
