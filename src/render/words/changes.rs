//! Morphs and the capture matrix in words.

use super::squares::by_side;
use super::{by_value, list, listed_kinds, name, names, printable, sentences};
use crate::board::{Kind, KindSet};
use crate::rules::{CaptureEffect, Rules};
use crate::text::excerpt;

pub fn morphs(rules: &Rules) -> Option<String> {
    let maps = rules.kinds().map(|kind| (kind, &rules.piece(kind).morphs));
    sentences(by_value(maps.filter(|map| !map.1.is_empty())).into_iter().map(|(kinds, morphs)| {
        let changes = (morphs.iter()).map(|morph| {
            format!("{} on {}", name(rules, morph.into), by_side(rules, morph.region))
        });
        let changes = changes.collect::<Vec<_>>().join("; ");
        Some(format!("On ending a move, the {} must become: {changes}.", names(rules, kinds, "or")))
    }))
}

pub fn matrix(rules: &Rules) -> Option<String> {
    let rows = rules.kinds().map(|kind| (kind, &rules.piece(kind).capture_effects));
    let rows = by_value(rows.filter(|row| !row.1.is_empty()));
    let rows = rows.into_iter().flat_map(|(movers, row)| {
        let quiet = row.iter().find(|entry| entry.0.is_none()).map(|entry| (None, entry.1));
        let captures = by_value(row.iter().filter_map(|&(victim, effect)| Some((victim?, effect))));
        let captures = captures.into_iter().map(|(victims, effect)| (Some(victims), effect));
        quiet.into_iter().chain(captures).map(move |(on, effect)| entry(rules, movers, on, effect))
    });
    let zone = rules.blast_zone.as_ref().map(|zone| {
        format!(
            "An explosion removes the pieces that the move {} reaches from its square; the piece \
             that caused it {}.",
            printable(&excerpt(&zone.betza)),
            if zone.removes_mover { "is removed too" } else { "survives" }
        )
    });
    sentences(rows.map(Some).chain([zone]))
}

fn entry(
    rules: &Rules,
    movers: KindSet,
    victims: Option<KindSet>,
    effect: CaptureEffect,
) -> String {
    let in_play = rules.kinds_in_play().common(listed_kinds(rules));
    let prey = victims.map(|victims| match victims.common(in_play) == in_play {
        true => "any piece".into(),
        false => format!("the {}", list(victims.map(|kind: Kind| name(rules, kind)), "or")),
    });
    let (movers, deed) = (names(rules, movers, "or"), prey.as_deref());
    let on = deed.map_or("moving to an empty square".into(), |prey| format!("capturing {prey}"));
    match (effect, deed) {
        (CaptureEffect::Banned, Some(prey)) => format!("The {movers} may not capture {prey}."),
        (CaptureEffect::Banned, None) => format!("The {movers} may move only to capture."),
        (CaptureEffect::Becomes(kind), _) => {
            format!("On {on}, the {movers} must become: {}.", name(rules, kind))
        }
        (CaptureEffect::Dies, _) => format!("On {on}, the {movers} is removed."),
        (CaptureEffect::Explodes, _) => format!("On {on}, the {movers} causes an explosion."),
    }
}
