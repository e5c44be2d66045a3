//! Hands and drops in words.

use super::regions::limited;
use super::squares::by_side;
use super::{list, name, names, sentences, some_of};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, U256};
use crate::rules::Rules;

const GATING: &str = "A piece that leaves the first rank's square where it began may put a piece from \
                      the hand there, in the same turn.";

pub fn drops(rules: &Rules) -> Option<String> {
    let drops = rules.drops.as_ref()?;
    let said = |is_on: bool, text: &str| is_on.then(|| text.to_owned());
    let captured = match (rules.promotion.promoters.is_empty(), drops.keeps_promotion) {
        (true, _) => "",
        (false, true) => ", and stays promoted if it was",
        (false, false) => ", as what it was before any promotion",
    };
    let at_start: KindSet = rules.start.hands.iter().flatten().map(|piece| piece.kind()).collect();
    let may_be_held = |&kind: &Kind| match drops.captures_to_hand || at_start.is_empty() {
        true => {
            rules.piece(kind).turned_from.is_none()
                && !rules.is_royal(kind)
                && rules.wall != Some(kind)
                || at_start.has(kind)
        }
        false => at_start.has(kind),
    };
    let held: KindSet = rules.kinds().filter(may_be_held).collect();
    let regions = limited(rules, held, |kind| rules.piece(kind).regions.drop);
    let regions = regions.into_iter().map(|(kinds, region)| {
        let is_all = kinds == held && held.count() > 2;
        let who =
            if is_all { "A piece".into() } else { format!("The {}", names(rules, kinds, "or")) };
        Some(match region == [U256::EMPTY; 2] {
            true => format!("{who} may not be dropped."),
            false => format!("{who} may be dropped only on {}.", by_side(rules, region)),
        })
    });
    let opening = [
        said(
            !drops.only_by_gating,
            "Instead of moving, a player may drop a piece from the hand on an empty square.",
        ),
        said(
            drops.captures_to_hand,
            &format!("A captured piece joins its captor's hand{captured}."),
        ),
        said(rules.gating, GATING),
        said(drops.two_boards, "This is one board of two: the hands are filled from the other."),
        said(rules.marks_promoted(), "FEN marks a promoted piece with ~."),
        starting_hands(rules),
        said(drops.either_face, "A piece may be dropped with either face up."),
    ];
    let mate =
        format!("The {} may not be dropped with mate.", names(rules, drops.bans_mate_by, "or"));
    let compulsory = format!(
        "While the hand holds a {} that can be dropped, every turn must drop one.",
        some_of(rules, drops.compulsory)
    );
    let split = format!(
        "Drops must leave a side as many of the {} on light squares as on dark.",
        names(rules, drops.split_by_shade, "or")
    );
    let bans = [
        said(!drops.compulsory.is_empty(), &compulsory),
        said(!drops.split_by_shade.is_empty(), &split),
        said(drops.bans_checks, "No drop may give check."),
        said(!drops.bans_mate_by.is_empty(), &mate),
        said(rules.promotion.bans_dead_ends, "No piece may be dropped where it could never move."),
    ];
    let limits = rules.kinds().flat_map(|kind| {
        let limits = rules.piece(kind).drop_limits;
        let places =
            [("a file", limits.file), ("a shade", limits.shade), ("a board", limits.board)];
        places.map(|(place, most)| Some(limit(rules, kind, place, most?)))
    });
    sentences(opening.into_iter().chain(regions).chain(limits).chain(bans))
}

fn limit(rules: &Rules, kind: Kind, place: &str, most: u8) -> String {
    let name = name(rules, kind);
    match most {
        0 => format!("The {name} may not be dropped."),
        1 => format!("The {name} may not be dropped on {place} that has another of its owner's."),
        _ => format!("The {name} may not be dropped on {place} that has {most} of its owner's."),
    }
}

fn starting_hands(rules: &Rules) -> Option<String> {
    let held = rules.start.hands.as_ref().filter(|held| !held.is_empty())?;
    let count = |piece| held.iter().filter(|&&other| other == piece).count();
    Some(format!("{}.", hands_at_start(rules, count)))
}

pub fn hands_at_start(rules: &Rules, count: impl Fn(Piece) -> usize) -> String {
    let [white, black] = Color::BOTH.map(|color| {
        let held = rules.kinds().map(|kind| (count(Piece::new(color, kind)), name(rules, kind)));
        let held = list(held.filter(|h| h.0 > 0).map(|(n, name)| format!("{n} {name}")), "and");
        if held.is_empty() { "nothing".into() } else { held }
    });
    if white == black {
        format!("Each side starts with {white} in hand")
    } else {
        format!("White starts with {white} in hand, and Black with {black}")
    }
}
