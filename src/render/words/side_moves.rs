//! The moves that capture on the way, end where they began, or move or use another piece, in words.

use std::collections::{BTreeMap, BTreeSet};

use super::moves::{Directions, corner, direction, joined, second_leg, stretch, unturned, verb};
use super::names;
use crate::board::Kind;
use crate::rules::Rules;
use crate::rules::xbetza::{Ends, Imitation, Leg, Route, Takes};

/// What a sentence says before and after its phrases.
type Frame = (String, &'static str);

pub fn side_moves(rules: &Rules, kind: Kind) -> Vec<String> {
    let movement = &rules.piece(kind).movement;
    let swaps = !rules.successors.is_empty() && rules.royal_kinds().has(kind);
    let routes = &movement.side_routes;
    let onward = onward_steps(routes);
    let mut groups: BTreeMap<Frame, BTreeMap<(Leg, String), Directions>> = BTreeMap::new();
    for route in routes.iter().filter(|route| !(swaps && route.ends == Ends::FRIEND)) {
        let ways_on = |first: Leg, second: Leg| onward[&(first, second.takes, route.ends)].len();
        let only_returns = is_return(route) && ways_on(route.legs[0], route.legs[1]) < 8;
        let rest = match route.legs[..] {
            [] => continue,
            [_] => String::new(),
            [first, second] => match ways_on(first, second) {
                8.. => then(second, "in any direction"),
                7 if !only_returns => then(second, "in any direction but straight back"),
                _ => second_leg(first, second),
            },
            _ => format!(" {}, then on along a longer path{}", corner(route.legs[1]), later(route)),
        };
        for frame in frames(route, only_returns) {
            let shape = (unturned(route.legs[0]), rest.clone());
            groups.entry(frame).or_default().entry(shape).or_default().insert(route.legs[0].step);
        }
    }
    let sentences = groups.into_iter().map(|((opening, closing), shapes)| {
        let phrases = shapes.into_iter().map(|((leg, rest), steps)| {
            stretch(leg, direction(&rules.geometry, leg.step, &steps)) + &rest
        });
        format!("{opening} {}{closing}.", joined(phrases.collect()))
    });
    let heirs = names(rules, rules.successors, "or");
    let swap = swaps.then(|| format!("If it would be mated, it may swap places with its {heirs}."));
    sentences.chain(movement.imitations.iter().map(imitation)).chain(swap).collect()
}

/// The ways in which routes of two legs go on after each first leg.
fn onward_steps(routes: &[Route]) -> BTreeMap<(Leg, Takes, Ends), BTreeSet<(i8, i8)>> {
    let mut onward = BTreeMap::<_, BTreeSet<_>>::new();
    for route in routes {
        if let [first, second] = route.legs[..] {
            onward.entry((first, second.takes, route.ends)).or_default().insert(second.step);
        }
    }
    onward
}

fn then(second: Leg, way: &str) -> String {
    format!(" {}, then {}", corner(second), stretch(unturned(second), way.into()))
}

fn is_return(route: &Route) -> bool {
    matches!(route.legs[..], [out, back] if out.step == (-back.step.0, -back.step.1))
}

fn later(route: &Route) -> &'static str {
    match route.legs[2..].iter().map(|leg| leg.takes).max() {
        Some(Takes::Enemy) => " that captures an enemy on the way",
        Some(Takes::Friend) => " that captures a friend on the way",
        Some(Takes::Over) => " that a friend completes",
        _ => "",
    }
}

fn frames(route: &Route, only_returns: bool) -> Vec<Frame> {
    let it = if route.initial { "If it has never moved, it" } else { "It" };
    let is_quiet = route.legs.iter().all(|leg| leg.takes == Takes::Nothing);
    let closing = match route.legs.iter().position(|leg| leg.unloads) {
        Some(0) => "; the two swap places",
        Some(_) => "; that piece is put on the square where that stretch began",
        None if is_quiet && only_returns => ", which passes the turn",
        None => "",
    };
    let ends = route.ends.without(Ends::BORROW.with(Ends::FRIEND));
    let displaces = route.legs.iter().any(|leg| leg.unloads);
    let verbs = [
        (ends != Ends::NONE).then(|| match ends {
            _ if displaces && ends.has(Ends::ATTACK) => "displaces an enemy by going".into(),
            _ if only_returns || !is_quiet && ends == Ends::MOVE => "goes".into(),
            _ => verb(ends),
        }),
        (route.ends.has(Ends::FRIEND)).then(|| {
            if displaces { "displaces a friend by going" } else { "captures a friend by going" }
                .into()
        }),
        (route.ends.has(Ends::BORROW))
            .then(|| "has the moves of each friend of another type that it reaches".into()),
    ];
    verbs.into_iter().flatten().map(|verb: String| (format!("{it} {verb}"), closing)).collect()
}

fn imitation(imitation: &Imitation) -> String {
    let way = if imitation.is_reversed { ", but backwards" } else { "" };
    format!("It {} as the type that moved last, imitators aside{way}.", verb(imitation.ends))
}
