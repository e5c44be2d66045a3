//! Pawns that can reach a last rank and neither promote nor move there. Such a game can be played,
//! but its author has usually stated a promotion somewhere else.

use crate::board::{Bitboard, Color, Geometry, KindSet, Piece, Square, U256};
use crate::rules::{Definition, Findings, PieceRegions, Topic, WalkBudget, Walks};

pub fn warn(definition: &Definition, findings: &mut Findings) {
    let (in_play, mut budget) = (definition.kinds_in_play(), WalkBudget::default());
    // A pawn that wins by arriving, has regions or morphs, is meant as it is.
    let is_plain = |kind| {
        definition.piece(kind).regions == PieceRegions::default()
            && definition.morphs_to(kind).is_empty()
    };
    let may_strand = !definition.promotion.bans_dead_ends && definition.flag.is_none();
    for kind in in_play.filter(|&kind| may_strand && definition.is_pawn(kind) && is_plain(kind)) {
        let dead_end = |color| dead_end(definition, Piece::new(color, kind), in_play, &mut budget);
        if let Some(square) = Color::BOTH.into_iter().find_map(dead_end) {
            let square = definition.geometry.name(square);
            let what = format!("it can reach {square}, where it can neither promote nor move");
            let what = findings.with_hint(Topic::StrandedPawn, &what);
            findings.warnings.push(definition.piece(kind).problem(what));
        }
    }
}

/// A square at the far end of a file that the pawn can reach as it is, and never leave.
fn dead_end(
    definition: &Definition,
    pawn: Piece,
    in_play: KindSet,
    budget: &mut WalkBudget,
) -> Option<Square> {
    let (geometry, color) = (&definition.geometry, pawn.color());
    let [first_moves, moves] = [true, false].map(|initial| {
        let routes = &definition.piece(pawn.kind()).movement.routes;
        let routes = routes.iter().filter(|route| route.initial == initial);
        // Moves that do not compile are refused when the game's tables are built.
        Walks::compile(routes, geometry, color, budget).ok()
    });
    let (first_moves, moves) = first_moves.zip(moves)?;
    let is_promoted_to =
        in_play.into_iter().any(|kind| definition.obtainable_by(kind).has(pawn.kind()));
    let zone = |square| is_promoted_to && definition.in_promotion_zone(pawn, square);
    let starts = definition.start_squares(pawn);
    let mut waiting = starts.squares().fold(geometry.squares_where(zone), |all: U256, from| {
        all | targets(&first_moves, from) | targets(&moves, from)
    });
    let mut seen = U256::EMPTY;
    while let Some(square) = (waiting & !seen).squares().next() {
        seen |= U256::single(square);
        let (may_stay, may_promote) = on_arrival(definition, pawn, square);
        if may_stay {
            let onward = targets(&moves, square);
            if onward.none() && !may_promote && ends_its_file(geometry, color, square) {
                return Some(square);
            }
            waiting |= onward;
        }
    }
    None
}

fn targets(walks: &Walks, from: Square) -> U256 {
    let mut targets = U256::EMPTY;
    walks.for_each_path(from, |path| targets |= U256::single(path.to));
    targets
}

/// Whether the pawn may stay as it is on the square, and whether it may turn into something else.
fn on_arrival(definition: &Definition, pawn: Piece, square: Square) -> (bool, bool) {
    let (promotion, kind) = (&definition.promotion, pawn.kind());
    if !promotion.promoters.has(kind) || !definition.in_promotion_zone(pawn, square) {
        return (true, false);
    }
    if !definition.chooses(pawn) || !definition.upgrades_of(kind).is_empty() {
        return (true, !definition.promotes_to(kind).is_empty());
    }
    let choices = definition.promotion_choices(pawn, square, KindSet::ALL);
    (choices.has(kind), !choices.without(kind).is_empty())
}

/// Holes can make a file end before the board does.
fn ends_its_file(geometry: &Geometry, color: Color, square: Square) -> bool {
    let (file, rank) = (geometry.file(square), geometry.rank(square));
    let mut ahead = (1..).map_while(|distance| geometry.at(file, rank + distance * color.sign()));
    ahead.all(|square| geometry.is_hole(square))
}
