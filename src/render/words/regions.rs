//! Where pieces may go, and where they have more moves, in words.

use super::squares::{by_side, is_everywhere, on_board};
use super::{names, sentences};
use crate::board::{Kind, KindSet, U256};
use crate::rules::Rules;

pub fn regions(rules: &Rules) -> Option<String> {
    let confined = limited(rules, rules.kinds(), |kind| rules.piece(kind).regions.mobility);
    let confined = confined.into_iter().map(|(kinds, region)| {
        format!("The {} may move only to {}.", names(rules, kinds, "and"), by_side(rules, region))
    });
    let zones = |kind| rules.piece(kind).regions.zone_moves.iter().map(move |z| (kind, z.from));
    let zones = grouped(rules, rules.kinds().flat_map(zones)).into_iter().map(|(kinds, zone)| {
        format!("The {} has extra moves from {}.", names(rules, kinds, "or"), by_side(rules, zone))
    });
    sentences(confined.chain(zones).map(Some))
}

/// The kinds whose region is less than the board, by that region.
pub fn limited(
    rules: &Rules,
    kinds: impl Iterator<Item = Kind>,
    region: impl Fn(Kind) -> [U256; 2],
) -> Vec<(KindSet, [U256; 2])> {
    let regions = kinds.map(|kind| (kind, region(kind)));
    grouped(rules, regions.filter(|entry| !is_everywhere(&rules.geometry, entry.1)))
}

pub fn grouped(
    rules: &Rules,
    regions: impl Iterator<Item = (Kind, [U256; 2])>,
) -> Vec<(KindSet, [U256; 2])> {
    super::by_value(
        regions.map(|(kind, sides)| (kind, sides.map(|s| on_board(&rules.geometry, s)))),
    )
}
