//! Lays each piece's routes on the board, for each side.

use std::sync::Arc;

use super::Mover;
use crate::board::{Bitboard, Color, Kind, Piece};
use crate::variant::xbetza::{Range, Route};
use crate::variant::{DefinitionError, Variant, WalkBudget, WalkError, Walks};

/// The movers in the order of [`Piece::index`]. The sides share one where they can.
pub fn movers<B: Bitboard>(variant: &Variant) -> Result<Vec<Arc<Mover<B>>>, DefinitionError> {
    // Everything is laid before any table is built, so that a refusal comes quickly.
    let (mut budget, mut laid, mut problems) = (WalkBudget::default(), Vec::new(), Vec::new());
    for kind in variant.kinds() {
        let piece = variant.piece(kind);
        let sides = if looks_the_same_turned_round(&piece.movement.routes) { 1 } else { 2 };
        let lay_side = |&color| lay(variant, Piece::new(color, kind), &mut budget);
        match Color::BOTH[..sides].iter().map(lay_side).collect::<Result<Vec<_>, _>>() {
            Ok(walks) => laid.push(walks),
            Err(why) => {
                problems.push(why.problem(piece));
                if why == WalkError::BudgetSpent {
                    break;
                }
            }
        }
    }
    if !problems.is_empty() {
        return Err(DefinitionError { source: variant.source.clone(), problems });
    }
    let build = |(always, first)| Arc::new(Mover::new(always, first, &variant.geometry));
    let both_sides = |sides: Vec<(Walks, Walks)>| {
        let movers: Vec<_> = sides.into_iter().map(build).collect();
        [movers[0].clone(), movers[movers.len() - 1].clone()]
    };
    Ok(laid.into_iter().flat_map(both_sides).collect())
}

/// The moves that a piece always has, and those that it has only until it moves.
fn lay(
    variant: &Variant,
    piece: Piece,
    budget: &mut WalkBudget,
) -> Result<(Walks, Walks), WalkError> {
    let (geometry, routes) = (&variant.geometry, &variant.piece(piece.kind()).movement.routes);
    let mut lay_those = |initial: bool| {
        let routes = routes.iter().filter(|route| route.initial == initial);
        Walks::lay(routes, geometry, piece.color(), budget)
    };
    let (mut always, first) = (lay_those(false)?, lay_those(true)?);
    let Some(rank) = telltale_rank(variant, piece) else { return Ok((always, first)) };
    for from in geometry.squares().filter(|&from| geometry.rank(from) == rank) {
        always.graft(&first, from);
    }
    Ok((always, Walks::default()))
}

/// The rank on which this piece stands exactly when it has never moved, as an
/// orthodox pawn's second. Such a piece needs no record of having moved.
fn telltale_rank(variant: &Variant, piece: Piece) -> Option<i32> {
    let geometry = &variant.geometry;
    let mut starts = variant.start_squares(piece).squares();
    let square = starts.next()?;
    let can_be_promoted_there =
        variant.kinds().any(|kind| variant.promotes_to(kind).has(piece.kind()))
            && (variant.in_promotion_zone(piece.color(), square)
                || !variant.promotion.upgrades.is_empty());
    (always_advances(variant, piece.kind())
        && !can_be_promoted_there
        && starts.all(|other| geometry.rank(other) == geometry.rank(square)))
    .then(|| geometry.rank(square))
}

/// Whether this is a pawn that gains a rank with every move.
pub fn always_advances(variant: &Variant, kind: Kind) -> bool {
    let movement = &variant.piece(kind).movement;
    variant.is_pawn(kind)
        && movement.castling.is_empty()
        && movement.routes.iter().all(|route| route.legs.iter().any(|leg| leg.step.1 > 0))
}

fn looks_the_same_turned_round(routes: &[Route]) -> bool {
    let (mut upright, mut turned) = (routes.to_vec(), routes.to_vec());
    for leg in turned.iter_mut().flat_map(|route| &mut route.legs) {
        if leg.range == Range::OwnHalf {
            return false;
        }
        leg.step = (-leg.step.0, -leg.step.1);
    }
    upright.sort_unstable();
    turned.sort_unstable();
    upright == turned
}
