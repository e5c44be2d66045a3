//! The games in which programs disagree on which castling is `O-O`.

use crate::rules::Rules;

/// Whether the king goes further towards the last file than towards the a-file. Other programs
/// then mean the queenside by `O-O`, the short castling.
pub fn is_short_castling_queenside(rules: &Rules) -> bool {
    let shortest = |kingside| {
        let on_side = rules.castlings.iter().filter(|c| c.is_kingside() == kingside);
        on_side.map(|c| rules.geometry.distance(c.king_from, c.king_to)).min()
    };
    !rules.is_chess960()
        && shortest(false)
            .zip(shortest(true))
            .is_some_and(|(queenside, kingside)| queenside < kingside)
}

/// XBoard calls castling with the nearer corner `O-O`, where the king starts left of the middle.
pub fn castles_from_the_left(rules: &Rules) -> bool {
    let geometry = &rules.geometry;
    !rules.is_chess960()
        && rules
            .castlings
            .iter()
            .any(|c| 2 * geometry.file(c.king_from) + 2 == i32::from(geometry.files))
}

/// `O-O-O` for any spelling of `O-O`, and the reverse.
pub fn other_castling(text: &str) -> Option<&'static str> {
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    match text.replace(['0', 'o'], "O").as_str() {
        "O-O" | "OO" => Some("O-O-O"),
        "O-O-O" | "OOO" => Some("O-O"),
        _ => None,
    }
}
