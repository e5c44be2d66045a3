//! The fields of a piece line, and how one differs from prose with colons in it.

use super::words::CLOSING_MARKS;
use crate::rules::work;

/// Slices of the line, without blanks at their ends.
pub struct PieceFields<'a> {
    pub name: &'a str,
    pub id: &'a str,
    pub betza: &'a str,
    pub image: &'a str,
    pub squares: &'a str,
    pub hand: &'a str,
}

impl<'a> PieceFields<'a> {
    /// The fields, if the text looks like a piece line. A sound move or a sound
    /// square is enough, so that a slip in the other is reported.
    pub fn read(text: &'a str) -> Option<PieceFields<'a>> {
        work::count(text.len());
        let fields = split(text.trim_end_matches(CLOSING_MARKS));
        let &[name, id, betza, image, squares, ..] = fields.as_slice() else { return None };
        let like_move = !betza.contains([' ', '/', ';', '.'])
            && (betza.is_empty() || betza.contains(|c: char| c.is_ascii_uppercase()))
            && !squares.contains(' ');
        let like_squares = matches!(
            squares.trim_start_matches([',', ' ']).as_bytes(),
            [file, rank, ..] if file.is_ascii_alphabetic() && rank.is_ascii_digit()
        );
        let is_piece = name.contains(char::is_alphabetic)
            && !id.contains([' ', '/'])
            && (like_move || like_squares);
        let hand = fields.get(5).copied().unwrap_or_default();
        is_piece.then_some(PieceFields { name, id, betza, image, squares, hand })
    }
}

/// Splits at colons, except that of a picture's web address.
fn split(text: &str) -> Vec<&str> {
    let is_in_address = |at: usize| {
        text[at..].starts_with("://") && text[..at].trim_end_matches('s').ends_with("http")
    };
    let dividers = text.match_indices(':').map(|found| found.0).filter(|&at| !is_in_address(at));
    let (mut fields, mut start) = (Vec::new(), 0);
    for end in dividers.chain([text.len()]).take(6) {
        fields.push(text[start..end].trim());
        start = end + 1;
    }
    fields
}
