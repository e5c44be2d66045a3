//! Decides which piece lines become the game's kinds of piece.

use super::ids;
use super::pieces::PieceLine;
use crate::board::{Color, Geometry, Kind, Letter, MAX_KINDS};
use crate::rules::{Findings, PieceType, WalkBudget, WalkError, Walks, check_kind_count};

/// The pieces of the game, and the kind of each line that became one. A piece
/// that is never in play is kept for set-up positions if it can be.
pub fn number(
    lines: &[PieceLine<'_>],
    in_play: &[bool],
    royal: Option<usize>,
    geometry: &Geometry,
    findings: &mut Findings,
) -> (Vec<PieceType>, Vec<Option<Kind>>) {
    let count = in_play.iter().filter(|&&used| used).count();
    check_kind_count(count, findings);
    // The order in which lines get room in the game, and a letter.
    let mut by_claim: Vec<usize> = (0..lines.len()).collect();
    by_claim.sort_by_key(|&line| (Some(line) != royal, !in_play[line]));
    let mut kept: Vec<Option<PieceType>> = vec![None; lines.len()];
    // No piece gets a marked letter for the sake of one that is never in play.
    for &index in by_claim.iter().take(count.clamp(Letter::UNMARKED, MAX_KINDS)) {
        let (piece, problems) = lines[index].piece_type(geometry, findings);
        // A piece in play stays even if its move is refused, so that the rest can be validated.
        if in_play[index] || problems.is_empty() {
            kept[index] = Some(piece);
            findings.errors.extend(problems);
        }
    }
    drop_unplayable_spares(&mut kept, &by_claim, in_play, geometry);
    for (index, line) in lines.iter().enumerate() {
        if kept[index].is_none() && !in_play[index] {
            let what = format!("{}: left out, since it never reaches the board", line.name);
            findings.warn(line.line(), what);
        }
    }
    let mut numbers = (0..).map(Kind);
    let kinds: Vec<_> =
        kept.iter().map(|piece| piece.as_ref().and_then(|_| numbers.next())).collect();
    let mut pieces: Vec<PieceType> = kept.into_iter().flatten().collect();
    let by_claim: Vec<usize> =
        by_claim.into_iter().filter_map(|line| Some(kinds[line]?.index())).collect();
    ids::assign_letters(&mut pieces, &by_claim, findings);
    (pieces, kinds)
}

/// Leaves out the pieces that are not in play and whose moves do not compile or are not plain.
fn drop_unplayable_spares(
    kept: &mut [Option<PieceType>],
    by_claim: &[usize],
    in_play: &[bool],
    geometry: &Geometry,
) {
    if by_claim.iter().all(|&index| in_play[index] || kept[index].is_none()) {
        return;
    }
    // The pieces in play come first, and take their share of the budget.
    let mut budget = WalkBudget::default();
    for &index in by_claim {
        kept[index].take_if(|piece| {
            let is_spare = !in_play[index];
            if is_spare && !is_plain(piece, geometry) {
                return true;
            }
            WalkError::find(piece, geometry, &mut budget).is_some() && is_spare
        });
    }
}

/// Whether its moves only take it to another square. Any others slow down the whole game.
fn is_plain(piece: &PieceType, geometry: &Geometry) -> bool {
    let movement = &piece.movement;
    let bent = movement.routes.iter().filter(|route| route.legs.len() > 1);
    movement.side_routes.is_empty()
        && movement.imitations.is_empty()
        && movement.drops.is_empty()
        && Walks::compile(bent, geometry, Color::White, &mut WalkBudget::default())
            .is_ok_and(|walks| !walks.can_return)
}
