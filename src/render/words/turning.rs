//! Promotion by turning over, in words.

use super::promotion::{promotion_zones, ranks};
use super::regions::grouped;
use super::squares::by_side;
use super::{list, name, names, sentences, symbol};
use crate::board::{Kind, KindSet};
use crate::rules::Rules;

pub fn turning(rules: &Rules) -> Option<String> {
    let promotion = &rules.promotion;
    let turners: KindSet = promotion.upgrades.iter().map(|pair| pair.0).collect();
    let when = match (promotion.upgrades_need_capture, promotion.upgrades_inside) {
        _ if turners.is_empty() => return None,
        (true, _) => "A capture that starts or ends in the zone",
        (false, true) => "A move that starts or ends in the zone",
        (false, false) => "A move that enters the zone, or captures from inside it,",
    };
    let forced = promotion.forced_upgrades.common(turners);
    let may = if forced == turners { "must" } else { "may" };
    let onward = promotion.upgrades.iter().filter(|p| rules.piece(p.0).turned_from != Some(p.1));
    let pairs = onward.map(|&(from, to)| format!("{} to {}", name(rules, from), result(rules, to)));
    let of = |kinds: KindSet, what: &str| {
        (!kinds.is_empty()).then(|| format!("The {} {what}.", names(rules, kinds, "or")))
    };
    sentences([
        Some(zone(rules, turners)),
        Some(format!("{when} {may} promote: {}.", list(pairs, "and"))),
        of(forced, "must promote whenever it may").filter(|_| forced != turners),
        of(promotion.pawn_upgrades, "promotes only on ending a move in the zone"),
        rules.has_demotion().then(|| "A promoted piece turns back on the same terms.".into()),
    ])
}

/// A face is named by the type that it moves as, and by its symbol.
fn result(rules: &Rules, kind: Kind) -> String {
    let model = rules.kind_of(rules.piece(kind).letter).unwrap_or(kind);
    match rules.piece(kind).turned_from {
        Some(_) if rules.piece(model).turned_from.is_none() => {
            format!("{} ({})", name(rules, model), symbol(rules, kind))
        }
        Some(_) => format!("{} ({})", name(rules, kind), symbol(rules, kind)),
        None => name(rules, kind),
    }
}

fn zone(rules: &Rules, turners: KindSet) -> String {
    let has_faces = turners.into_iter().any(|kind| rules.turned_over(kind).is_some());
    if !has_faces && turners.into_iter().all(|kind| rules.piece(kind).regions.promotion.is_none()) {
        let depth = i32::from(rules.promotion.zone.min(rules.geometry.ranks));
        return format!("The zone is {}.", ranks(rules, depth - 1, 0));
    }
    let zones = grouped(rules, turners.map(|kind| (kind, promotion_zones(rules, kind))));
    let zone = |&(kinds, zone): &(KindSet, _)| match zones.len() {
        1 => by_side(rules, zone).replace("any square", "the whole board"),
        _ => format!("{} for the {}", by_side(rules, zone), names(rules, kinds, "and")),
    };
    format!("The zone is {}.", zones.iter().map(zone).collect::<Vec<_>>().join("; "))
}
