//! Sets of squares in words.

use super::list;
use crate::board::{Bitboard, Geometry, Square, U256};
use crate::rules::Rules;

/// `d1-f3 (Black: d8-f10)`, or only once if the two sides' are the same.
pub fn by_side(rules: &Rules, regions: [U256; 2]) -> String {
    let [white, black] = regions.map(|region| squares(&rules.geometry, region));
    if white == black { white } else { format!("{white} (Black: {black})") }
}

/// Those of a set that are on the board.
pub fn on_board(geometry: &Geometry, region: U256) -> U256 {
    geometry.squares_where(|square| region.has(square))
}

pub fn is_everywhere(geometry: &Geometry, regions: [U256; 2]) -> bool {
    geometry.squares().all(|square| regions.iter().all(|region| region.has(square)))
}

pub fn squares(geometry: &Geometry, region: U256) -> String {
    if is_everywhere(geometry, [region; 2]) {
        return "any square".into();
    }
    let parts = rectangles(geometry, region).into_iter().map(|(low, high)| {
        let [files, ranks] =
            [Geometry::file, Geometry::rank].map(|f| f(geometry, high) - f(geometry, low) + 1);
        let (first, last) = (geometry.rank(low) + 1, geometry.rank(high) + 1);
        let (left, right) = (geometry.file_letter(low), geometry.file_letter(high));
        match (files == i32::from(geometry.files), ranks == i32::from(geometry.ranks)) {
            _ if low == high => geometry.name(low),
            (true, _) if ranks == 1 => format!("rank {first}"),
            (true, _) => format!("ranks {first} to {last}"),
            (_, true) if files == 1 => format!("file {left}"),
            (_, true) => format!("files {left} to {right}"),
            _ => format!("{}-{}", geometry.name(low), geometry.name(high)),
        }
    });
    Some(list(parts, "or")).filter(|text| !text.is_empty()).unwrap_or("no square".into())
}

/// Opposite corners of rectangles that together make up the region.
pub fn rectangles(geometry: &Geometry, region: U256) -> Vec<(Square, Square)> {
    let (mut left, mut found) = (on_board(geometry, region), Vec::new());
    while let Some(low) = left.squares().next() {
        let at = |file, rank| geometry.at(file, rank).filter(|&square| left.has(square));
        let (file, rank) = (geometry.file(low), geometry.rank(low));
        let files = file..file + (file..).map_while(|file| at(file, rank)).count() as i32;
        let row = |rank| files.clone().map(|file| at(file, rank)).collect::<Option<Vec<_>>>();
        let covered: Vec<Square> = (rank..).map_while(row).flatten().collect();
        found.push((low, covered[covered.len() - 1]));
        left &= !U256::from_squares(covered);
    }
    found
}
