//! Tells the routes that only move a piece from those that do more.

use super::{Ends, Leg, Movement, Needs, Range, Route, Takes};

/// Adds a route to the ordinary ones, to the side routes, or a part of it to each.
pub fn file(route: Route, movement: &mut Movement) -> Result<(), &'static str> {
    check(&route)?;
    let takes = route.legs.iter().any(|leg| leg.takes != Takes::Nothing);
    let ordinary = if takes || returns(&route) {
        Ends::NONE
    } else if route.legs.iter().any(|leg| leg.unloads) {
        route.ends.common(Ends::MOVE)
    } else {
        route.ends.without(Ends::FRIEND.with(Ends::BORROW))
    };
    let others = route.ends.without(ordinary);
    if others.has(Ends::EN_PASSANT) {
        return Err("en passant (e) by a move that captures on the way or unloads");
    }
    if ordinary != Ends::NONE {
        let legs = route.legs.iter().map(|&leg| Leg { unloads: false, ..leg }).collect();
        movement.routes.push(Route { initial: route.initial, legs, ends: ordinary });
    }
    if others != Ends::NONE {
        movement.side_routes.push(Route { ends: others, ..route });
    }
    Ok(())
}

/// The mixtures that have no known meaning.
fn check(route: &Route) -> Result<(), &'static str> {
    let count = |test: fn(&Leg) -> bool| route.legs.iter().filter(|leg| test(leg)).count();
    let (unloads, takers) = (count(|leg| leg.unloads), count(|leg| leg.takes != Takes::Nothing));
    let uses_a_friend =
        count(|leg| leg.takes == Takes::Over) + usize::from(route.ends.has(Ends::BORROW));
    let is_relayed = count(|leg| leg.takes == Takes::Over) > 0;
    let is_hop = |leg: &Leg| leg.start != Needs::Empty && leg.takes == Takes::Nothing;
    if uses_a_friend > 0 && takers + unloads > usize::from(is_relayed)
        || is_relayed && route.ends.has(Ends::FRIEND.with(Ends::BORROW))
    {
        Err("x in a move that also captures on the way, unloads or has another x")
    } else if unloads > 1 {
        Err("u on several legs")
    } else if route.legs.iter().skip(1).any(|leg| leg.unloads && is_hop(leg)) {
        Err("u after a hop, where the square may be taken")
    } else {
        Ok(())
    }
}

/// Whether it is a move that always ends where it began.
fn returns(route: &Route) -> bool {
    let is_fixed = |leg: &Leg| leg.range == Range::ONCE && !leg.wraps_files;
    let total =
        |part: fn(&Leg) -> i8| route.legs.iter().map(|leg| i32::from(part(leg))).sum::<i32>();
    route.ends.has(Ends::MOVE)
        && route.legs.iter().all(is_fixed)
        && [total(|leg| leg.step.0), total(|leg| leg.step.1)] == [0, 0]
}
