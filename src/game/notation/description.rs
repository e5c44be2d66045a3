//! The text of a move taken apart, before any position is looked at.

use super::{CASTLING_SUFFIX, EN_PASSANT_SUFFIX, UNWRITTEN_LETTER};
use crate::board::{Kind, Square};
use crate::text::excerpt;
use crate::variant::Variant;

const NOT_A_MOVE: &str = "it is neither coordinates, like e2e4, nor SAN, like Nf3";

/// What the text of a move says.
pub struct Description {
    pub kind: Option<Kind>,
    pub file: Option<i32>,
    pub rank: Option<i32>,
    pub to: Square,
    pub promotion: Option<Kind>,
    pub en_passant: bool,
    pub castles: bool,
}

impl Description {
    /// Reads from the end: `[piece][file][rank][x] square [promotion][ep]`.
    pub fn read(text: &str, variant: &Variant) -> Result<Description, String> {
        let kind_of = |letter: char| {
            variant
                .kind_of(letter)
                .ok_or(format!("the game has no piece with the letter '{letter}'"))
        };
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let stripped = text.strip_suffix("e.p.").or_else(|| text.strip_suffix(EN_PASSANT_SUFFIX));
        let castles = text.strip_suffix(CASTLING_SUFFIX);
        let text = stripped.or(castles).unwrap_or(text);
        let rank_end = text
            .rfind(|c: char| c.is_ascii_digit())
            .filter(|_| text.is_ascii())
            .ok_or(NOT_A_MOVE)?
            + 1;
        let promotion = match text[rank_end..].trim_matches(['=', '(', ')', '/', ' ']).as_bytes() {
            [] => None,
            &[letter] if letter.is_ascii_alphabetic() => Some(kind_of(letter.into())?),
            _ => return Err(NOT_A_MOVE.into()),
        };
        let file_at = text[..rank_end].rfind(|c: char| !c.is_ascii_digit());
        let file_at =
            file_at.filter(|&at| text.as_bytes()[at].is_ascii_lowercase()).ok_or(NOT_A_MOVE)?;
        let off_board = |name: &str| format!("{} is not on the board", excerpt(name));
        let target = &text[file_at..rank_end];
        let to = variant.geometry.parse_square(target).ok_or_else(|| off_board(target))?;

        let mut origin = text[..file_at].trim_end_matches(['x', '-', ':', ' ']);
        let mut take = |test: fn(&u8) -> bool| {
            let letter = origin.bytes().next().filter(test)?;
            origin = &origin[1..];
            Some(letter)
        };
        let letter = take(u8::is_ascii_uppercase).map(char::from);
        let file_letter = take(u8::is_ascii_lowercase);
        let file = file_letter.map(|letter| i32::from(letter - b'a'));
        let rank = match origin {
            "" => None,
            digits => Some(i32::from(digits.parse::<u8>().map_err(|_| NOT_A_MOVE)?) - 1),
        };
        if let Some((file_letter, (file, rank))) = file_letter.zip(file.zip(rank))
            && variant.geometry.at(file, rank).is_none()
        {
            return Err(off_board(&format!("{}{}", char::from(file_letter), rank + 1)));
        }
        let kind = match letter {
            Some(letter) => Some(kind_of(letter)?),
            None if file.is_some() && rank.is_some() => None,
            None => {
                Some(variant.kind_of(UNWRITTEN_LETTER).ok_or("it does not say which piece moves")?)
            }
        };
        Ok(Description {
            kind,
            file,
            rank,
            to,
            promotion,
            en_passant: stripped.is_some(),
            castles: castles.is_some(),
        })
    }
}
