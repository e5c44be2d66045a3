//! A board as text, three columns to a square.

use super::margins;
use crate::board::{Color, Square};
use crate::render::Scene;
use crate::render::mark::{Mark, MarkPurpose, MarkWay, Occasion};
use crate::render::scene::Tint;

// From the 256-colour palette. The squares are mid-tones, so that both sides' letters stand out.
const LIGHT_SQUARE: u8 = 137;
const DARK_SQUARE: u8 = 94;
const FOCUS_SQUARE: u8 = 65;
const CHECK_SQUARE: u8 = 160;
/// Light and dark squares of an area.
const AREA_SQUARES: [u8; 2] = [103, 60];
const WHITE_INK: u8 = 231;
const BLACK_INK: u8 = 16;
const WALL_INK: u8 = 220;
const MOVE_INK: u8 = 123;
const CAPTURE_INK: u8 = 226;

/// The scene for standard output, in colour if that is a terminal. It ends with a newline.
pub fn board(scene: &Scene<'_>) -> String {
    let (geometry, rows) = (&scene.rules.geometry, scene.rows());
    // This heeds NO_COLOR and TERM, and switches a Windows console to ANSI codes.
    let in_colour = anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi;
    let draw = if in_colour { coloured_square } else { plain_square };
    let (top, bottom) =
        (margins::holdings(scene, !scene.viewer), margins::holdings(scene, scene.viewer));
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let squares: String = (row.iter())
            .map(|&s| if geometry.is_hole(s) { "   ".into() } else { draw(scene, s) })
            .collect();
        let below = rows.get(index + 1);
        let beside =
            top.iter().filter(|_| index == 0).chain(bottom.iter().filter(|_| below.is_none()));
        let beside: String = beside.map(|holdings| format!("   {holdings}")).collect();
        text += format!("{:>3} {squares}{beside}", geometry.rank(row[0]) + 1).trim_end();
        text.push('\n');
        if let Some(border) = below.and_then(|below| margins::border(scene, row, below)) {
            text += &format!("{border}\n");
        }
    }
    let letters: String =
        rows[0].iter().map(|&square| format!("  {}", geometry.file_letter(square))).collect();
    format!("{text}   {letters}\n{}", margins::legend(scene, &rows))
}

fn plain_square(scene: &Scene<'_>, square: Square) -> String {
    let empty = scene.area_on(square).map_or(".", margins::filling);
    let content = content(scene, square).unwrap_or_else(|| empty.into());
    let (open, close) = match scene.cell(square).tint {
        Some(Tint::Focus) => ('[', ']'),
        Some(Tint::Check) => ('!', '!'),
        None => return padded(&content),
    };
    // A piece's sign takes the place of one bracket.
    match content.as_bytes() {
        [_] => format!("{open}{content}{close}"),
        [b'+', _] => format!("{content}{close}"),
        [_, b'~'] => format!("{open}{content}"),
        _ => padded(&content),
    }
}

fn coloured_square(scene: &Scene<'_>, square: Square) -> String {
    let cell = scene.cell(square);
    let paper = match cell.tint {
        Some(Tint::Focus) => FOCUS_SQUARE,
        Some(Tint::Check) => CHECK_SQUARE,
        None if scene.area_on(square).is_some() => {
            AREA_SQUARES[usize::from(scene.rules.geometry.is_dark(square))]
        }
        None if scene.rules.geometry.is_dark(square) => DARK_SQUARE,
        None => LIGHT_SQUARE,
    };
    let ink = match (cell.marks.first(), cell.piece) {
        (Some(Mark::Target { purpose: MarkPurpose::Capture, .. }), _) => CAPTURE_INK,
        (_, Some(piece)) if scene.rules.wall_piece() == Some(piece) => WALL_INK,
        (_, Some(piece)) if piece.color() == Color::White => WHITE_INK,
        (_, Some(_)) => BLACK_INK,
        (_, None) => MOVE_INK,
    };
    let content =
        content(scene, square).or(scene.area_on(square).map(|a| margins::filling(a).into()));
    let content = padded(&content.unwrap_or_default());
    format!("\x1b[1;38;5;{ink};48;5;{paper}m{content}\x1b[0m")
}

/// The marks and the piece on a square, in at most three characters.
fn content(scene: &Scene<'_>, square: Square) -> Option<String> {
    let cell = scene.cell(square);
    if cell.piece.is_some() && cell.piece == scene.rules.wall_piece() {
        return Some(if scene.rules.has_duck { "(*)" } else { "###" }.into());
    }
    let mut content: String = cell.marks.iter().map(|&mark| symbol(mark)).collect();
    if content.len() > 3 {
        // Two first moves share one tick.
        content.remove(1);
    }
    content.extend(cell.piece.map(|piece| scene.rules.symbol(piece)));
    content.extend(cell.is_promoted.then_some('~'));
    content.truncate(3);
    (!content.is_empty()).then_some(content)
}

fn padded(content: &str) -> String {
    match content.len() {
        2 if content.starts_with('+') => format!("{content} "),
        0..3 => format!(" {content:2}"),
        _ => content.into(),
    }
}

pub fn symbol(mark: Mark) -> String {
    let (occasion, way, purpose) = match mark {
        Mark::Target { occasion, way, purpose } => (occasion, way, purpose),
        Mark::Passed => return "-".into(),
        Mark::Victim => return "%".into(),
        Mark::Landing => return ">".into(),
        Mark::Friend => return "&".into(),
    };
    let symbols = match way {
        MarkWay::Leap => ['@', 'O', 'X'],
        MarkWay::Path => ['*', 'o', 'x'],
        MarkWay::Hop => ['^', '~', '!'],
    };
    let tick = match occasion {
        Occasion::Always => "",
        Occasion::FirstMove => "'",
        Occasion::InZone => "\"",
    };
    format!("{}{tick}", symbols[purpose as usize])
}
