//! Self-contained SVG files. All words in them are text elements.

mod areas;
mod block;
mod board;
mod figures;
mod likeness;
#[cfg(feature = "service")]
pub mod parts;
mod piece;
mod tray;

use super::sheet::VALUE_UNIT;
use super::words::{self, Rule};
use super::{Card, Scene, Sheet};
use crate::board::{Color, Piece};
pub use block::escaped;
use block::{Block, Font};

const CARDS_IN_A_ROW: usize = 3;
const CARD_WIDTH: f64 = 300.0;
const CARD_MARGIN: f64 = 14.0;
const GAP: f64 = 14.0;
const SHEET_WIDTH: f64 = CARDS_IN_A_ROW as f64 * (CARD_WIDTH + 2.0 * CARD_MARGIN + GAP) - GAP;

/// A board under its game's title, with a caption.
pub fn position(scene: &Scene<'_>, caption: &str) -> String {
    let (title, board) = (words::title(scene.rules), board::draw(scene));
    let width = board.width.max(220.0);
    let heading = Block::text(&title, Font::HEADING, width);
    let board = with_legend(board, scene, width);
    Block::column(8.0, [heading, board, Block::text(caption, Font::BODY, width)]).document(&title)
}

/// A board alone, for a page that has its own words.
pub fn bare_board(scene: &Scene<'_>) -> String {
    board::draw(scene).document("The board")
}

pub fn card(card: &Card<'_>) -> String {
    card_block(card, 420.0).document(&card.name)
}

pub fn sheet(sheet: &Sheet<'_>) -> String {
    let board = fitted(&sheet.start, 0.46 * SHEET_WIDTH, 560.0);
    let width = board.width;
    let board = with_legend(board, &sheet.start, width);
    let rules_width = SHEET_WIDTH - board.width - 2.0 * GAP;
    let rules = Block::column(7.0, sheet.rules.iter().map(|each| rule(each, rules_width)));
    let note = format!(
        "Values are estimates; {VALUE_UNIT}. The diagrams are White's, and Black's are the same \
         turned half round."
    );
    let mut blocks = vec![
        Block::text(&sheet.title, Font::TITLE, SHEET_WIDTH),
        Block::row(2.0 * GAP, [board, rules]),
        Block::text(&note, Font::NOTE, SHEET_WIDTH),
    ];
    for cards in sheet.distinct_cards().chunks(CARDS_IN_A_ROW) {
        let cards: Vec<Block> = cards.iter().map(|card| card_block(card, CARD_WIDTH)).collect();
        let height = cards.iter().map(|card| card.height).fold(0.0, f64::max);
        let panels = cards.into_iter().map(|card| card.framed(CARD_MARGIN, CARD_WIDTH, height));
        blocks.push(Block::row(GAP, panels));
    }
    Block::column(GAP, blocks).document(&sheet.title)
}

fn with_legend(board: Block, scene: &Scene<'_>, width: f64) -> Block {
    if scene.areas.is_empty() {
        board
    } else {
        Block::column(6.0, [board, areas::legend(scene, width)])
    }
}

fn rule(rule: &Rule, width: f64) -> Block {
    const TOPIC_WIDTH: f64 = 100.0;
    let topic = Block::text(rule.topic, Font::LABEL, TOPIC_WIDTH);
    Block::row(0.0, [topic, Block::text(&rule.text, Font::BODY, width - TOPIC_WIDTH)])
}

fn card_block(card: &Card<'_>, width: f64) -> Block {
    let figure = piece::draw(card.diagram.rules, Piece::new(Color::White, card.kind));
    let beside = width - board::SQUARE - 4.0;
    let heading = [
        Block::text(&format!("{} \u{b7} {}", card.symbol, card.name), Font::HEADING, beside),
        Block::text(&format!("{}; {}", card.worth, card.notation), Font::NOTE, beside),
    ];
    let heading = Block::row(4.0, [board::tile(figure), Block::column(0.0, heading)]);
    let diagram = fitted(&card.diagram, width, 1.25 * width);
    let spare = width - diagram.width - GAP;
    let body = if spare > width / 2.0 {
        Block::row(GAP, [diagram, explanation(card, spare)])
    } else {
        Block::column(6.0, [diagram, explanation(card, width)])
    };
    Block::column(6.0, [heading, body])
}

/// The legend of a card's diagram, and its sentences.
fn explanation(card: &Card<'_>, width: f64) -> Block {
    const ICON: f64 = 18.0;
    let legend = card.diagram.marks().into_iter().map(|mark| {
        let icon = board::tile(board::symbol(mark)).scaled(ICON / board::SQUARE);
        Block::row(4.0, [icon, Block::text(&mark.meaning(), Font::NOTE, width - ICON)])
    });
    let legend =
        legend.chain((!card.diagram.areas.is_empty()).then(|| areas::legend(&card.diagram, width)));
    let sentences = card.sentences.iter().map(|text| Block::text(text, Font::BODY, width));
    Block::column(5.0, [Block::column(0.0, legend)].into_iter().chain(sentences))
}

/// The board, as large as fits but with no oversized squares.
fn fitted(scene: &Scene<'_>, width: f64, height: f64) -> Block {
    let board = board::draw(scene);
    let factor = (width / board.width).min(height / board.height).min(1.25);
    board.scaled(factor)
}
