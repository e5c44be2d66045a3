//! The promotion rules in words.

use super::drops::hands_at_start;
use super::squares::{by_side, squares};
use super::turning::turning;
use super::{by_value, list, name, names, sentences};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, U256};
use crate::rules::Rules;

/// What a promoter may choose without and with a full hand.
type Offer = [KindSet; 2];

pub fn promotion(rules: &Rules) -> String {
    let promotion = &rules.promotion;
    let has_zone = |kind| promotion_zones(rules, kind) != [U256::EMPTY; 2];
    if !promotion.promoters.into_iter().any(has_zone) {
        let stuck = "None. No piece may go where it could never move again.";
        return if promotion.bans_dead_ends { stuck } else { "None." }.into();
    }
    let [white, black] = promotion.choosers;
    let is_by_rank = white == black
        && !promotion.is_optional
        && promotion
            .choices
            .iter()
            .all(|choice| choice.sides == [true; 2] && choice.choosers == KindSet::ALL)
        && white.into_iter().all(|kind| rules.piece(kind).regions.promotion.is_none());
    let dead_ends = "No piece may arrive unpromoted where it could never move again.";
    let text = sentences([
        match is_by_rank {
            _ if promotion.is_own_turn => own_turn(rules),
            true => choices_by_rank(rules, white),
            false => choices_by_region(rules),
        },
        (!rules.stocked_kinds().is_empty()).then(|| hands(rules)),
        turning(rules),
        limits(rules),
        promotion.bans_dead_ends.then(|| dead_ends.into()),
    ]);
    text.unwrap_or_default()
}

fn own_turn(rules: &Rules) -> Option<String> {
    let [white, black] = rules.promotion.choosers;
    sentences(white.union(black).map(|kind| {
        Some(format!(
            "The {} may spend a turn on promoting to {}, if it stands on {} or is its side's last. \
             It stays or makes the new piece's move to an empty square, and may neither attack an \
             enemy nor give check.",
            name(rules, kind),
            names(rules, rules.promotes_to(kind), "or"),
            by_side(rules, promotion_zones(rules, kind))
        ))
    }))
}

/// By colour, where a kind promotes.
pub fn promotion_zones(rules: &Rules, kind: Kind) -> [U256; 2] {
    let zone = |piece| rules.geometry.squares_where(|s| rules.in_promotion_zone(piece, s));
    Color::BOTH.map(|color| zone(Piece::new(color, kind)))
}

fn choices_by_rank(rules: &Rules, choosers: KindSet) -> Option<String> {
    let zone = i32::from(rules.promotion.zone.min(rules.geometry.ranks));
    let first = choosers.into_iter().next()?;
    // For each rank of the zone, from the nearest: its choices without and with a full hand.
    let offers: Vec<(i32, [KindSet; 2])> = (0..zone)
        .rev()
        .filter_map(|to_go| {
            let square = rules.geometry.at(0, i32::from(rules.geometry.ranks) - 1 - to_go)?;
            let choices =
                |hand| rules.promotion_choices(Piece::new(Color::White, first), square, hand);
            Some((to_go, [KindSet::EMPTY, KindSet::ALL].map(choices)))
        })
        .collect();
    sentences(offers.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let place = ranks(rules, run[0].0, run[run.len() - 1].0);
        let promoters = names(rules, choosers, "or");
        Some(format!("On {place}, the {promoters} {}.", offer(rules, choosers, run[0].1)))
    }))
}

/// One sentence for each offer that some pieces have on some squares.
fn choices_by_region(rules: &Rules) -> Option<String> {
    let [white, black] = rules.promotion.choosers;
    let offers = white.union(black).flat_map(|kind| {
        let mut offers: Vec<(Offer, [U256; 2])> = Vec::new();
        for piece in Color::BOTH.map(|color| Piece::new(color, kind)) {
            let side = piece.color().index();
            for square in
                promotion_zones(rules, kind)[side].squares().filter(|_| rules.chooses(piece))
            {
                let offer = [KindSet::EMPTY, KindSet::ALL].map(|hand| {
                    let choices = rules.promotion_choices(piece, square, hand);
                    if rules.promotion.is_optional { choices.without(kind) } else { choices }
                });
                let at = offers.iter().position(|known| known.0 == offer).unwrap_or(offers.len());
                offers.resize(offers.len().max(at + 1), (offer, [U256::EMPTY; 2]));
                offers[at].1[side] |= U256::single(square);
            }
        }
        offers.into_iter().map(move |offer| (kind, offer))
    });
    // A piece that only the other side has would only puzzle.
    let is_met = |&kind: &Kind, color| {
        let is_placed =
            |color| rules.start.board.squares_of(Piece::new(color, kind)).next().is_some();
        rules.drops.is_some() || is_placed(color) || !is_placed(!color)
    };
    sentences(by_value(offers).into_iter().map(|(kinds, (choices, regions))| {
        let of_side = |color: Color| {
            let own: KindSet = kinds.filter(|kind| is_met(kind, color)).collect();
            let place = squares(&rules.geometry, regions[color.index()]);
            let is_said = regions[color.index()].any() && !own.is_empty();
            is_said.then(|| (format!("On {place}, {color}'s"), own))
        };
        let (opening, kinds) = match Color::BOTH.map(of_side) {
            [Some(_), Some(_)] => (format!("On {}, the", by_side(rules, regions)), kinds),
            [white, black] => white.or(black)?,
        };
        Some(format!("{opening} {} {}.", names(rules, kinds, "or"), offer(rules, kinds, choices)))
    }))
}

fn offer(rules: &Rules, promoters: KindSet, [free, all]: Offer) -> String {
    let is_own_choice = promoters.count() == 1 && free.common(promoters) == promoters;
    let may_stay = is_own_choice || rules.promotion.is_optional;
    let stocked: KindSet = all.filter(|&kind| !free.has(kind)).collect();
    let free: KindSet = free.filter(|&kind| !(is_own_choice && promoters.has(kind))).collect();
    let (free_names, stocked_names) = (names(rules, free, "or"), names(rules, stocked, "or"));
    let results = match (free.is_empty(), stocked.is_empty()) {
        (true, true) if may_stay => return "stays as it is".into(),
        (true, true) => return "has nothing to promote to, and so cannot move there".into(),
        (false, true) => free_names,
        (true, false) => format!("{stocked_names}, if one is in hand"),
        (false, false) => format!("{free_names}; or to {stocked_names}, if one is in hand"),
    };
    format!("{} promote to {results}", if may_stay { "may" } else { "must" })
}

fn hands(rules: &Rules) -> String {
    let start = hands_at_start(rules, |piece| match rules.stocked_kinds().has(piece.kind()) {
        true => rules.piece(piece.kind()).hand[piece.color().index()].into(),
        false => 0,
    });
    let captures = if rules.promotion.captures_restock { "go" } else { "do not go" };
    format!("{start}; captured pieces {captures} back to their owner's hand.")
}

fn limits(rules: &Rules) -> Option<String> {
    let results: KindSet = rules.kinds().flat_map(|kind| rules.promotes_to(kind)).collect();
    let limit =
        |kind| Some(format!("{} {}", name(rules, kind), rules.piece(kind).promotion_limit?));
    let limits = list(results.filter_map(limit), "and");
    (!limits.is_empty())
        .then(|| format!("Promotion may not give a side more on the board than: {limits}."))
}

/// The ranks between two distances from the far edge, for both sides.
pub fn ranks(rules: &Rules, nearest: i32, furthest: i32) -> String {
    let last = i32::from(rules.geometry.ranks);
    if nearest == furthest {
        format!("rank {} (Black: {})", last - nearest, nearest + 1)
    } else {
        let (from, to) = (last - nearest, last - furthest);
        format!("ranks {from} to {to} (Black: {} to {})", nearest + 1, furthest + 1)
    }
}
