//! What is written beside, between and under the ranks of a board.

use crate::board::{Bitboard, Color, Square};
use crate::render::Scene;
use crate::render::area::{Area, AreaKind};

/// `White holds N 3P, needs 2 checks`.
pub fn holdings(scene: &Scene<'_>, color: Color) -> Option<String> {
    let holdings = &scene.holdings.as_ref()?[color.index()];
    let hand = holdings.hand.as_ref().map(|hand| {
        let entries = hand.iter().map(|&(piece, count)| match count {
            1 => format!(" {}", scene.rules.symbol(piece)),
            _ => format!(" {count}{}", scene.rules.symbol(piece)),
        });
        if hand.is_empty() {
            "holds nothing".into()
        } else {
            format!("holds{}", String::from_iter(entries))
        }
    });
    let facts: Vec<String> = hand.into_iter().chain(holdings.checks()).collect();
    Some(format!("{color} {}", facts.join(", ")))
}

/// What an empty square of such an area shows.
pub fn filling(kind: AreaKind) -> &'static str {
    match kind {
        AreaKind::Flag => "#",
        AreaKind::Enclosure | AreaKind::Bank => ":",
        AreaKind::PromotionZone | AreaKind::MoveZone => "+",
    }
}

fn stroke(area: &Area) -> &'static str {
    if area.kind == AreaKind::Bank { "~~~" } else { " - " }
}

/// The line between two rows, if an area ends there.
pub fn border(scene: &Scene<'_>, above: &[Square], below: &[Square]) -> Option<String> {
    let geometry = &scene.rules.geometry;
    let ends_here = |area: &&Area| {
        let mut pairs =
            above.iter().zip(below).filter(|p| !geometry.is_hole(*p.0) && !geometry.is_hole(*p.1));
        pairs.any(|(&a, &b)| area.squares.iter().any(|side| side.has(a) != side.has(b)))
    };
    let area = scene.areas.iter().filter(|area| area.is_band(geometry)).find(ends_here)?;
    Some(format!("    {}", stroke(area).repeat(above.len())).trim_end().into())
}

/// A line for each area that is in view.
pub fn legend(scene: &Scene<'_>, rows: &[Vec<Square>]) -> String {
    let is_in_view = |area: &&Area| {
        rows.iter().flatten().any(|&square| area.squares.iter().any(|side| side.has(square)))
    };
    let line = |area: &Area| {
        let is_band = area.is_band(&scene.rules.geometry);
        let sign = if is_band { &stroke(area).trim()[..1] } else { filling(area.kind) };
        format!("     {sign:3}{}\n", area.meaning)
    };
    scene.areas.iter().filter(is_in_view).map(line).collect()
}
