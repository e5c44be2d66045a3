//! A board in FEN's letters.

use crate::game::Game;

/// With coordinates, and no final newline.
pub fn plain_board(game: &Game) -> String {
    let (rules, geometry) = (game.rules(), &game.rules().geometry);
    let cell = |square| match game.placement()[square] {
        Some(piece) => format!("{:>3}", rules.symbol(piece)),
        None => if geometry.is_hole(square) { "   " } else { "  ." }.into(),
    };
    let squares = |rank| (0..geometry.files).filter_map(move |file| geometry.at(file.into(), rank));
    let row = |rank| format!("{:>3}{}\n", rank + 1, squares(rank).map(cell).collect::<String>());
    let rows: String = (0..geometry.ranks.into()).rev().map(row).collect();
    let files: String = squares(0).map(|s| format!("{:>3}", geometry.file_letter(s))).collect();
    format!("{rows}   {files}")
}
