//! A piece, drawn in a square of 40 units.

use super::figures::{BASE, Figure, SHIELD};
use super::likeness;
use crate::board::{Color, Piece};
use crate::render::words;
use crate::rules::Rules;

/// For a piece that goes back to being a pawn when it is captured.
pub const PROMOTED_BADGE: &str = "<circle cx='33' cy='8' r='6' fill='#c8372d' stroke='#fff'/>\
    <path d='M29.5 9q1.7-3.5 3.5-1t3.5-1' fill='none' stroke='#fff' stroke-width='1.5'/>";

// Walls belong to neither side, so they have colours of their own.
const DUCK: &str = "<path d='M6 21q5 3 12 1q-3-3-2-8q2-6 8-5.5q5 1 5 7q0 3-2.5 5q7 3 5 9\
    q-2 5-12 5q-12 0-13.5-13.5z' fill='#f4c430' stroke='#5c4500' stroke-width='1.3'/>\
    <path d='M28.5 13l7 2.5l-7 2.5z' fill='#e2711d' stroke='#5c4500'/>\
    <circle cx='24.5' cy='13.5' r='1.3'/>\
    <path d='M14 26q5 6 11 1' fill='none' stroke='#5c4500' stroke-width='1.2'/>";
const STONE: &str = "<path d='M5 33l2-15l8-10l13 2l7 11l-1 12z' fill='#8d8f94' stroke='#3c3d40' \
    stroke-width='1.3' stroke-linejoin='round'/>\
    <path d='M15 8l3 11l-6 7M18 19l11 4' fill='none' stroke='#3c3d40'/>";

/// A piece whose figure does not tell it apart also bears its letter, in red if it has turned over.
pub fn draw(rules: &Rules, piece: Piece) -> String {
    if rules.wall == Some(piece.kind()) {
        return if rules.has_duck { DUCK } else { STONE }.into();
    }
    let (fill, ink, red) = match piece.color() {
        Color::White => ("#fffdf7", "#211d1a", "#c22a1f"),
        Color::Black => ("#37302b", "#f3ead9", "#ff9d8f"),
    };
    let ink = if rules.piece(piece.kind()).turned_from.is_some() { red } else { ink };
    let figure = |(outline, lines): Figure| {
        let mut drawing = format!(
            "<path d='{outline}{BASE}' fill='{fill}' stroke='#211d1a' stroke-width='1.3' stroke-linejoin='round'/>"
        );
        if !lines.is_empty() {
            drawing += &format!(
                "<path d='{lines}' fill='none' stroke='{ink}' stroke-width='1.2' stroke-linecap='round' stroke-linejoin='round'/>"
            );
        }
        drawing
    };
    let letter = |x: f64, y: f64, size: u8| {
        let symbol = words::symbol(rules, piece.kind());
        let size = if symbol.len() > 1 { size * 4 / 5 } else { size };
        format!(
            "<text x='{x}' y='{y}' font-size='{size}' font-weight='bold' text-anchor='middle' fill='{ink}'>{symbol}</text>"
        )
    };
    let Some((figures, is_enough)) = likeness::of(rules, piece.kind()) else {
        return figure(SHIELD) + &letter(20.0, 23.5, 16);
    };
    let drawing = match *figures {
        [back, front] => format!(
            "<g transform='translate(8.5 1) scale(.9)'>{}</g><g transform='translate(-1 9) scale(.76)'>{}</g>",
            figure(back),
            figure(front)
        ),
        _ => figure(figures[0]),
    };
    if is_enough {
        return drawing;
    }
    let label = letter(31.0, 34.6, 11);
    format!("{drawing}<circle cx='31' cy='31' r='7.5' fill='{fill}' stroke='{ink}'/>{label}")
}
