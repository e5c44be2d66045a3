//! The pictures that the web board is put together from. None has a margin.

use super::block::Block;
use super::{areas, board, piece};
use crate::board::Piece;
use crate::render::Scene;
use crate::rules::Rules;

pub fn piece(rules: &Rules, piece: Piece) -> String {
    board::tile(piece::draw(rules, piece)).image()
}

/// With no coordinates.
pub fn squares(scene: &Scene<'_>) -> String {
    board::squares(scene).image()
}

pub fn diagram(scene: &Scene<'_>) -> String {
    board::draw(scene).image()
}

/// The picture and the meaning of each mark and area.
pub fn legend(scene: &Scene<'_>) -> Vec<(String, String)> {
    let marks =
        scene.marks().into_iter().map(|mark| (board::tile(board::symbol(mark)), mark.meaning()));
    let areas = scene.areas.iter().map(|area| (areas::icon(area), area.meaning.clone()));
    marks.chain(areas).map(|(icon, meaning): (Block, _)| (icon.image(), meaning)).collect()
}
