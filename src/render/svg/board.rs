//! A board as SVG, 40 units to a square.

use super::block::{Block, INK};
use super::{areas, piece, tray};
use crate::board::Square;
use crate::render::Scene;
use crate::render::mark::{Mark, MarkPurpose, MarkWay, Occasion};
use crate::render::scene::Tint;

pub const SQUARE: f64 = 40.0;
/// The room for the coordinates, on the left and below.
const RIM: f64 = 24.0;

const VICTIM: &str =
    "<path d='M12 12l16 16m0-16l-16 16' stroke='#c8372d' stroke-width='5' stroke-linecap='round'/>";
const LANDING: &str =
    "<path d='M12 12h16v16h-16z' fill='#fff' stroke='#8c211a' stroke-width='2.5'/>";
const FRIEND: &str =
    "<path d='M10 20h20M20 10v20' stroke='#5b3f8f' stroke-width='5' stroke-linecap='round'/>";

/// The board between the two sides' trays.
pub fn draw(scene: &Scene<'_>) -> Block {
    let board = with_coordinates(scene);
    let trays =
        [!scene.viewer, scene.viewer].map(|color| tray::draw(scene, color, board.width - RIM));
    match trays.map(|tray| Some(Block::default().with(tray?, RIM, 0.0))) {
        [Some(top), Some(bottom)] => Block::column(7.0, [top, board, bottom]),
        _ => board,
    }
}

fn with_coordinates(scene: &Scene<'_>) -> Block {
    let (geometry, rows, board) = (&scene.rules.geometry, scene.rows(), squares(scene));
    let mut body = String::from("<g font-size='14' fill='#6f655b' text-anchor='middle'>\n");
    for (column, &square) in rows[0].iter().enumerate() {
        let (x, y) = (RIM + SQUARE * (column as f64 + 0.5), board.height + 17.0);
        body += &format!("<text x='{x}' y='{y}'>{}</text>\n", geometry.file_letter(square));
    }
    for (row, squares) in rows.iter().enumerate() {
        let (y, number) = (SQUARE * (row as f64 + 0.5) + 5.0, geometry.rank(squares[0]) + 1);
        body += &format!("<text x='10' y='{y}'>{number}</text>\n");
    }
    Block { width: 0.0, height: board.height + RIM, body: body + "</g>\n" }.with(board, RIM, 0.0)
}

pub fn squares(scene: &Scene<'_>) -> Block {
    let (geometry, rows) = (&scene.rules.geometry, scene.rows());
    let mut centres = vec![(0.0, 0.0); geometry.area()];
    for (row, squares) in rows.iter().enumerate() {
        for (column, square) in squares.iter().enumerate() {
            centres[square.index()] = (SQUARE * (column as f64 + 0.5), SQUARE * (row as f64 + 0.5));
        }
    }
    let centre = |square: Square| centres[square.index()];
    let (width, height) = (SQUARE * rows[0].len() as f64, SQUARE * rows.len() as f64);

    // The squares cover all of this but an edge, which so follows the board's shape.
    let edges: String = (geometry.squares().map(centre))
        .map(|(x, y)| {
            format!("M{} {}h{SQUARE}v{SQUARE}h-{SQUARE}z", x - SQUARE / 2.0, y - SQUARE / 2.0)
        })
        .collect();
    let mut body = format!(
        "<path d='{edges}' stroke='#8a6c47' stroke-width='3'/>\n<g shape-rendering='crispEdges'>\n"
    );
    for square in geometry.squares() {
        let ((x, y), fill) = (centre(square), paper(scene, square));
        let (x, y) = (x - SQUARE / 2.0, y - SQUARE / 2.0);
        body +=
            &format!("<rect x='{x}' y='{y}' width='{SQUARE}' height='{SQUARE}' fill='{fill}'/>\n");
    }
    body += "</g>\n";
    body += &areas::draw(scene, centre);
    let lines: String = (scene.links.iter())
        .map(|&(from, to)| (centre(from), centre(to)))
        .map(|(from, to)| format!("M{} {}L{} {}", from.0, from.1, to.0, to.1))
        .collect();
    if !lines.is_empty() {
        body += &format!("<path d='{lines}' stroke='{INK}' stroke-width='2' opacity='.5'/>\n");
    }
    for square in geometry.squares() {
        let ((x, y), content) = (centre(square), content(scene, square));
        if !content.is_empty() {
            let (x, y) = (x - SQUARE / 2.0, y - SQUARE / 2.0);
            body += &format!("<g transform='translate({x} {y})'>{content}</g>\n");
        }
    }
    Block { width, height, body }
}

/// A drawing of the size of one square.
pub fn tile(body: String) -> Block {
    Block { width: SQUARE, height: SQUARE, body }
}

fn paper(scene: &Scene<'_>, square: Square) -> &'static str {
    match scene.cell(square).tint {
        Some(Tint::Focus) => "#b9cf7c",
        Some(Tint::Check) => "#e8705f",
        None if scene.rules.geometry.is_dark(square) => "#cfac82",
        None => "#f1e2c6",
    }
}

fn content(scene: &Scene<'_>, square: Square) -> String {
    let cell = scene.cell(square);
    let piece = cell.piece.map(|piece| piece::draw(scene.rules, piece)).unwrap_or_default();
    let piece = if cell.is_promoted { piece + piece::PROMOTED_BADGE } else { piece };
    let shrunk =
        |mark, x, y| format!("<g transform='translate({x} {y}) scale(.7)'>{}</g>", symbol(mark));
    match cell.marks[..] {
        [] => piece,
        [mark] if cell.piece.is_some() => piece + &shrunk(mark, 17, -5),
        [mark] => symbol(mark),
        [moving, capturing, ..] => shrunk(moving, -2, 12) + &shrunk(capturing, 14, -2),
    }
}

/// The shape tells the way. A mark for moving only is hollow, and one for capturing only is
/// crossed, so that the colours are not needed.
pub fn symbol(mark: Mark) -> String {
    let (occasion, way, purpose) = match mark {
        Mark::Target { occasion, way, purpose } => (occasion, way, purpose),
        Mark::Passed => {
            return format!("<circle cx='20' cy='20' r='3.5' fill='{INK}' opacity='.7'/>");
        }
        Mark::Victim => return VICTIM.into(),
        Mark::Landing => return LANDING.into(),
        Mark::Friend => return FRIEND.into(),
    };
    let shape = match way {
        MarkWay::Leap => "path d='M20 7.5l12.5 12.5l-12.5 12.5l-12.5-12.5z'",
        MarkWay::Path => "circle cx='20' cy='20' r='9'",
        MarkWay::Hop => "path d='M20 7l12 21h-24z'",
    };
    let (fill, stroke) = match purpose {
        MarkPurpose::Either => ("#2566a8", "#17426e"),
        MarkPurpose::Move => ("#fff", "#1d7a46"),
        MarkPurpose::Capture => ("#c8372d", "#8c211a"),
    };
    let mut drawing = format!(
        "<{shape} fill='{fill}' stroke='{stroke}' stroke-width='2.5' stroke-linejoin='round'/>"
    );
    if purpose == MarkPurpose::Capture {
        drawing += "<path d='M16.5 17l7 7m0-7l-7 7' stroke='#fff' stroke-width='2.2'/>";
    }
    if occasion == Occasion::InZone {
        drawing += "<circle cx='31' cy='9' r='7.5' fill='#cfe2f5' stroke='#17426e'/>\
                    <text x='31' y='13.5' font-size='13' font-weight='bold' text-anchor='middle'>+</text>";
    }
    if occasion == Occasion::FirstMove {
        drawing += "<circle cx='31' cy='9' r='7.5' fill='#f4c430' stroke='#7a5c00'/>\
                    <text x='31' y='13.5' font-size='12' font-weight='bold' text-anchor='middle'>1</text>";
    }
    drawing
}
