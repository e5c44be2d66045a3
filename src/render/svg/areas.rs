//! Palaces, rivers, promotion zones and goal squares.

use super::block::{Block, Font};
use super::board::SQUARE;
use crate::board::{Bitboard, Square};
use crate::render::Scene;
use crate::render::area::{Area, AreaKind};

/// It stands in a square's top left corner, clear of any piece.
const PENNANT: &str = "<path d='M4.5 16v-12l9 3.5l-9 3.5' fill='#c8372d' stroke='#5a1c16' stroke-width='1.2' stroke-linejoin='round'/>";

/// The colour, the strength of the wash over the squares, and the line round them.
fn style(kind: AreaKind) -> (&'static str, f64, &'static str) {
    match kind {
        AreaKind::Flag => ("#e0a800", 0.35, "stroke-width='2.5'"),
        AreaKind::Enclosure => ("#a3281e", 0.14, "stroke-width='2.5'"),
        AreaKind::Bank => ("#3f86c4", 0.0, "stroke-width='6'"),
        AreaKind::PromotionZone => ("#5b3f8f", 0.1, "stroke-width='2.5' stroke-dasharray='7 3'"),
        AreaKind::MoveZone => ("#2566a8", 0.14, "stroke-width='2' stroke-dasharray='7 3'"),
    }
}

/// `centre` gives the middle of each square.
pub fn draw(scene: &Scene<'_>, centre: impl Fn(Square) -> (f64, f64)) -> String {
    let (geometry, mut drawing) = (&scene.rules.geometry, String::new());
    for Area { kind, squares: sides, .. } in &scene.areas {
        let (mut wash, mut border, mut pennants) = (String::new(), String::new(), String::new());
        for square in geometry.squares() {
            let (x, y) = centre(square);
            if sides.iter().any(|side| side.has(square)) {
                let (x, y) = (x - SQUARE / 2.0, y - SQUARE / 2.0);
                wash += &format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z");
                if *kind == AreaKind::Flag {
                    pennants += &format!("<g transform='translate({x} {y})'>{PENNANT}</g>");
                }
            }
            let (file, rank) = (geometry.file(square), geometry.rank(square));
            for next in
                [geometry.at(file + 1, rank), geometry.at(file, rank + 1)].into_iter().flatten()
            {
                if !geometry.is_hole(next) && sides.iter().any(|s| s.has(square) != s.has(next)) {
                    // The edge between two squares is the line between their centres, turned.
                    let (dx, dy) = ((centre(next).0 - x) / 2.0, (centre(next).1 - y) / 2.0);
                    let (left, top) = (x + dx - dy.abs(), y + dy - dx.abs());
                    border += &format!("M{left} {top}l{} {}", 2.0 * dy.abs(), 2.0 * dx.abs());
                }
            }
        }
        drawing += &(paint(*kind, &wash, &border) + &pennants);
    }
    drawing
}

fn paint(kind: AreaKind, wash: &str, border: &str) -> String {
    let (colour, strength, line) = style(kind);
    format!(
        "<path d='{wash}' fill='{colour}' opacity='{strength}'/>\
         <path d='{border}' fill='none' stroke='{colour}' {line}/>\n"
    )
}

const ICON: f64 = 18.0;

pub fn icon(area: &Area) -> Block {
    let outline = if area.kind == AreaKind::Bank { "M1 9h16" } else { "M2 2h14v14h-14z" };
    Block { width: ICON, height: ICON, body: paint(area.kind, outline, outline) }
}

pub fn legend(scene: &Scene<'_>, width: f64) -> Block {
    let entry = |area: &Area| {
        Block::row(4.0, [icon(area), Block::text(&area.meaning, Font::NOTE, width - ICON - 4.0)])
    };
    Block::column(0.0, scene.areas.iter().map(entry))
}
