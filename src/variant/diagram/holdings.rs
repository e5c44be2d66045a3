//! The Diagram's own drops: a negative `holdingsType`, and XBetza's `@` terms.

use super::parameters::DiagramParameters;
use super::rules::Roster;
use crate::board::Color;
use crate::rules::xbetza::DropTerm;
use crate::rules::{Definition, Drops, Findings};

/// Whether captured pieces go to the captor's hand. Errors are left to the promotion plan.
pub fn fills_captors_hand(parameters: &DiagramParameters<'_>) -> bool {
    holdings_type(parameters) < 0
}

fn holdings_type(parameters: &DiagramParameters<'_>) -> i32 {
    parameters.number("holdingsType", -99..=99, 0, &mut Findings::default())
}

pub fn read(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) {
    let Some(parameter) = parameters.get("holdingsType").filter(|_| fills_captors_hand(parameters))
    else {
        return;
    };
    let offset = parameters.number("promoOffset", 0..=999, 0, &mut Findings::default()) as usize;
    let demotes = holdings_type(parameters) == -1 && offset > 0;
    game.drops =
        Some(Drops { captures_to_hand: true, keeps_promotion: !demotes, ..Drops::default() });
    let pairs = roster.kinds.iter().zip(roster.kinds.iter().skip(offset));
    for (origin, face) in pairs.filter_map(|(&a, &b)| a.zip(b)).filter(|_| demotes) {
        if !game.promotion.upgrades.contains(&(origin, face)) || game.is_royal(face) {
            continue;
        }
        if game.piece(origin).turned_from.is_some() {
            return parameter.reject(findings, "not supported: drops where a piece promotes twice");
        }
        game.pieces[face.index()].turned_from = Some(origin);
    }
    if game.pieces.iter().all(|piece| piece.movement.drops.is_empty())
        && parameters.with_sides("dropRegion").is_empty()
    {
        let what = "holdingsType: the diagram has no rules for drops, so any piece may be dropped \
                    on any empty square (the page probably states more rules; see dropRegion)";
        findings.warn(parameter.item.line, what);
    }
}

/// A piece without an `@` term may be dropped anywhere.
pub fn read_drop_terms(game: &mut Definition, has_drops: bool, findings: &mut Findings) {
    let geometry = &game.geometry;
    for piece in &mut game.pieces {
        let terms = &piece.movement.drops;
        let Some(&DropTerm { limits, .. }) = terms.first() else { continue };
        if !has_drops {
            let what = "its @ has no effect without a negative holdingsType, or drops=1";
            findings.warnings.push(piece.problem(what));
        } else if terms.iter().any(|term| term.limits != limits) {
            findings.errors.push(piece.problem("not supported: @ terms with different limits"));
        } else {
            let allows = |rank: i32| {
                let ranks = |term: &DropTerm| term.skips_first_rank.into()..term.ranks.into();
                terms.iter().any(|term| ranks(term).contains(&rank))
            };
            piece.regions.drop = Color::BOTH
                .map(|color| geometry.squares_where(|s| allows(geometry.relative_rank(color, s))));
            piece.drop_limits = limits;
        }
    }
}
