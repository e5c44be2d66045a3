//! The race to a region, in words.

use super::squares::{by_side, on_board, squares};
use super::{sentences, some_of};
use crate::board::{Bitboard, Color, KindSet};
use crate::rules::Rules;

pub fn flag(rules: &Rules) -> Option<String> {
    let (flag, geometry) = (rules.flag.as_ref()?, &rules.geometry);
    let runners = flag.kinds.map(|kinds| match (flag.count, some_of(rules, kinds)) {
        (1, pieces) if pieces.starts_with(['a', 'e', 'i', 'o']) => format!("an {pieces}"),
        (1, pieces) => format!("a {pieces}"),
        (count, pieces) if pieces == "piece" => format!("{count} pieces"),
        (count, pieces) => format!("{count} of the type {pieces}"),
    });
    let races = |color: Color| {
        !flag.kinds[color.index()].is_empty()
            && on_board(geometry, flag.regions[color.index()]).any()
    };
    let of_side = |color: Color| {
        let (runner, region) = (&runners[color.index()], flag.regions[color.index()]);
        races(color)
            .then(|| format!("{color} wins by bringing {runner} to {}.", squares(geometry, region)))
    };
    let goal = if runners[0] == runners[1] && Color::BOTH.into_iter().all(races) {
        Some(format!(
            "A player who brings {} to {} wins.",
            runners[0],
            by_side(rules, flag.regions)
        ))
    } else {
        sentences(Color::BOTH.map(of_side))
    };
    let races_kings = rules.royal.is_some_and(|king| flag.kinds == [KindSet::EMPTY.with(king); 2]);
    let condition = match (flag.allows_reply, flag.needs_safety) {
        (true, _) if races_kings => {
            Some("If White arrives first, Black has one move in which to draw by arriving too.")
        }
        (true, true) => Some("What arrives must be unattacked, or else survive one reply."),
        (true, false) => Some("What arrives must survive one reply."),
        (false, true) => Some("What arrives must be unattacked."),
        (false, false) => None,
    };
    let is_enough = flag.wins_when_blocked && flag.count > 1;
    let blocked = is_enough.then(|| "One is enough if those squares are all occupied.".into());
    sentences([goal, condition.map(String::from), blocked])
}
