//! The strip on each side of the board for the hand and the checks still needed.

use super::block::{Block, Font, INK};
use super::board::{self, SQUARE};
use super::piece;
use crate::board::Color;
use crate::render::Scene;

pub fn draw(scene: &Scene<'_>, color: Color, width: f64) -> Option<Block> {
    let holdings = &scene.holdings.as_ref()?[color.index()];
    let checks = holdings.checks().map(|checks| format!("{color} {checks}"));
    let checks = checks.map(|text| Block::text(&text, Font::LABEL, width));
    let hand = holdings.hand.as_ref().map(|hand| {
        let tiles = hand.iter().map(|&(held, count)| {
            board::tile(
                piece::draw(scene.rules, held)
                    + &if count > 1 { badge(count) } else { String::new() },
            )
        });
        let tiles = Block::row(2.0, tiles);
        let factor = (width / (tiles.width + 6.0)).min(1.0);
        let height = SQUARE + 4.0;
        let body = format!("<rect width='{width}' height='{height}' rx='6' fill='#e9dfcc'/>\n");
        let strip = Block { width, height, body };
        if hand.is_empty() {
            let label = Block::text(&format!("{color}'s hand"), Font::NOTE, width - 10.0);
            return strip.with(label, 10.0, 13.0);
        }
        strip.with(tiles.scaled(factor), 2.0, (height - SQUARE * factor) / 2.0)
    });
    Some(Block::column(4.0, hand.into_iter().chain(checks)))
}

fn badge(count: usize) -> String {
    let size = if count < 100 { 11 } else { 7 };
    format!(
        "<circle cx='33' cy='31' r='8' fill='#f4c430' stroke='#7a5c00'/>\
         <text x='33' y='35' font-size='{size}' font-weight='bold' text-anchor='middle' fill='{INK}'>{count}</text>"
    )
}
