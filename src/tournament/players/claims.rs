//! What an XBoard engine says about the end of the game, in today's words or the old ones.

use crate::board::Color;

/// The winner, or None for a draw, if the line gives a result. `own` is the engine's colour.
pub fn claimed_result(line: &str, own: Color) -> Option<Option<Color>> {
    let words: Vec<&str> =
        line.split_whitespace().map(|word| word.trim_end_matches(['!', '.', ',', ':'])).collect();
    let side = |word| if word == "White" { Color::White } else { Color::Black };
    Some(match words[..] {
        ["1-0", ..] => Some(Color::White),
        ["0-1", ..] => Some(Color::Black),
        ["1/2-1/2" | "Draw" | "Drawn", ..] | ["game", "is", "a", "draw", ..] => None,
        [color @ ("White" | "Black"), "resigns", ..] => Some(!side(color)),
        // The protocol lets anything follow the colour, but engines also print `White to move`.
        [color @ ("White" | "Black"), "mates" | "checkmates" | "wins", ..] => Some(side(color)),
        ["White" | "Black"] if !line.ends_with(':') => Some(side(words[0])),
        ["computer", "mates", ..] => Some(own),
        // `checkmate` is said of the side to move.
        ["resign" | "resigns" | "checkmate", ..]
        | ["computer", "resigns", ..]
        | ["opponent", "mates", ..] => Some(!own),
        _ => return None,
    })
}
