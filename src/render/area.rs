//! The parts of a board that the rules single out.

use std::collections::BTreeSet;

use super::words;
use crate::board::{Bitboard, Color, Geometry, Kind, KindSet, Piece, Square, U256};
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AreaKind {
    Flag,
    /// Some pieces may not leave it, as a palace.
    Enclosure,
    /// The same where it is whole ranks, so that only its border need be drawn.
    Bank,
    PromotionZone,
    /// A piece has more moves from it.
    MoveZone,
}

#[derive(Clone)]
pub struct Area {
    pub kind: AreaKind,
    /// By colour.
    pub squares: [U256; 2],
    /// Its line in a legend.
    pub meaning: String,
}

impl Area {
    /// Whether it is drawn as lines between ranks.
    pub fn is_band(&self, geometry: &Geometry) -> bool {
        matches!(self.kind, AreaKind::Bank | AreaKind::PromotionZone)
            && are_whole_ranks(geometry, self.squares)
    }
}

fn are_whole_ranks(geometry: &Geometry, regions: [U256; 2]) -> bool {
    regions.iter().all(|region| {
        let mut ranks = region.squares().map(|square| geometry.rank(square)).collect::<Vec<_>>();
        ranks.dedup();
        geometry.squares().all(|s| region.has(s) == ranks.contains(&geometry.rank(s)))
    })
}

/// What a position shows. Scattered regions would hide the pieces, and are left to the diagrams.
pub fn of_game(rules: &Rules) -> Vec<Area> {
    let geometry = &rules.geometry;
    let flag = rules.flag.iter().map(|flag| Area {
        kind: AreaKind::Flag,
        squares: flag.regions.map(|region| words::on_board(geometry, region)),
        meaning: match flag.regions.map(|region| words::on_board(geometry, region).any()) {
            [true, false] => "White's goal",
            [false, true] => "Black's goal",
            _ => "goal squares",
        }
        .into(),
    });
    let confined =
        words::limited(rules, rules.kinds_in_play(), |k| rules.piece(k).regions.mobility);
    let is_solid = |(_, regions): &(_, [U256; 2])| {
        regions.iter().all(|&region| words::rectangles(geometry, region).len() == 1)
    };
    let confined = confined.into_iter().filter(is_solid).map(|(kinds, squares)| {
        let names = words::names(rules, kinds, "or");
        let (kind, meaning) = match are_whole_ranks(geometry, squares) {
            true => (AreaKind::Bank, format!("a line that no {names} may cross")),
            false => (AreaKind::Enclosure, format!("an area that no {names} may leave")),
        };
        Area { kind, squares, meaning }
    });
    flag.chain(confined).chain(promotion_zone(rules)).collect()
}

/// The zone that most promoters share, unless promotion is as in a Diagram or on the last rank.
fn promotion_zone(rules: &Rules) -> Option<Area> {
    let (geometry, promotion) = (&rules.geometry, &rules.promotion);
    let promoters: KindSet = promotion.promoters.common(rules.kinds_in_play());
    let is_special = |kind: Kind| {
        promotion.is_optional
            || rules.turned_over(kind).is_some()
            || rules.piece(kind).regions.promotion.is_some()
    };
    let zones = words::limited(rules, promoters.filter(|&kind| is_special(kind)), |kind| {
        let promotes =
            |color| rules.chooses(Piece::new(color, kind)) || !rules.upgrades_of(kind).is_empty();
        let zones = words::promotion_zones(rules, kind);
        Color::BOTH.map(|color| if promotes(color) { zones[color.index()] } else { U256::EMPTY })
    });
    let (kinds, squares) = zones.iter().copied().max_by_key(|zone| zone.0.count())?;
    let is_last_rank = |color: Color| {
        let last = |square| geometry.relative_rank(!color, square) == 0;
        [U256::EMPTY, geometry.squares_where(last)].contains(&squares[color.index()])
    };
    let whose = if zones.len() > 1 {
        format!(" of the {}", words::names(rules, kinds, "and"))
    } else {
        String::new()
    };
    let meaning = format!("promotion zone{whose}");
    (!Color::BOTH.into_iter().all(is_last_rank)).then_some(Area {
        kind: AreaKind::PromotionZone,
        squares,
        meaning,
    })
}

/// The steps between the squares to which a zone's moves are confined, as in janggi's palaces.
pub fn lines(rules: &Rules) -> BTreeSet<(Square, Square)> {
    let (geometry, mut lines) = (&rules.geometry, BTreeSet::new());
    let zones = rules.pieces.iter().flat_map(|piece| &piece.regions.zone_moves);
    for zone in zones.filter(|zone| !words::is_everywhere(geometry, zone.to)) {
        for (color, route) in zone.movement.routes.iter().flat_map(|r| Color::BOTH.map(|c| (c, r)))
        {
            for from in geometry.squares().filter(|&square| zone.from[color.index()].has(square)) {
                let to = route.legs.first().and_then(|leg| leg.leap_from(from, geometry, color));
                let to = to.filter(|&to| zone.to[color.index()].has(to));
                lines.extend(to.map(|to| (from.min(to), from.max(to))));
            }
        }
    }
    lines
}

/// What the diagram of White's piece shows.
pub fn of_piece(rules: &Rules, kind: Kind) -> Vec<Area> {
    let (geometry, regions) = (&rules.geometry, &rules.piece(kind).regions);
    let zones = regions.zone_moves.iter().fold(U256::EMPTY, |all, zone| all | zone.from[0]);
    let area = |kind, region, meaning: &str| {
        let squares = [words::on_board(geometry, region), U256::EMPTY];
        Area { kind, squares, meaning: meaning.into() }
    };
    let is_confined = !words::is_everywhere(geometry, [regions.mobility[0]; 2]);
    let morphs = rules.piece(kind).morphs.iter();
    let changes = morphs.clone().fold(U256::EMPTY, |all, morph| all | morph.region[0]);
    let results = words::names(rules, morphs.map(|morph| morph.into), "or");
    let areas = [
        changes.any().then(|| {
            area(AreaKind::PromotionZone, changes, &format!("here it becomes: {results}"))
        }),
        zones.any().then(|| area(AreaKind::MoveZone, zones, "its zone, where it has extra moves")),
        is_confined
            .then(|| area(AreaKind::Enclosure, regions.mobility[0], "it may move only here")),
    ];
    areas.into_iter().flatten().collect()
}
