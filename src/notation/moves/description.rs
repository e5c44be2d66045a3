//! The text of a move taken apart, before any position is looked at.

use super::error::MoveFault::{self, NotAMove};
use crate::board::{Kind, KindSet, Letter, Square};
use crate::rules::Rules;
use crate::text::excerpt;

/// The letter that SAN leaves out.
pub const UNWRITTEN_LETTER: char = 'P';
/// Tells an en passant capture from a move of the same piece to the same square.
pub const EN_PASSANT_SUFFIX: &str = "ep";
/// Tells castling from the king's plain move, where even the partner's square would not.
pub const CASTLING_SUFFIX: &str = "oo";

/// The letter that a figurine of either colour stands for.
pub fn figurine_letter(figurine: char) -> Option<char> {
    ('♔'..='♟').zip("KQRBNP".chars().cycle()).find(|pair| pair.0 == figurine).map(|pair| pair.1)
}

/// What the text of a move says. Several kinds may share a letter.
pub struct Description {
    pub kinds: Option<KindSet>,
    pub drops: bool,
    pub file: Option<i32>,
    pub rank: Option<i32>,
    pub to: Square,
    pub promotion: Option<KindSet>,
    /// A last `+`, `-` or `=`: the piece turns over, turns back or stays. `+` may be a check too.
    pub sign: Option<char>,
    pub en_passant: bool,
    pub castles: bool,
}

/// The kinds that `G` or `+P` stands for.
fn kinds_named(letter: Letter, is_turned: bool, rules: &Rules) -> Result<KindSet, MoveFault> {
    let kind = rules.kind_of(letter).ok_or(MoveFault::UnknownLetter(letter))?;
    if !is_turned {
        return Ok(rules.same_type(kind));
    }
    let face = rules.turned_over(kind).ok_or(MoveFault::NoOtherFace(letter.to_ascii_uppercase()));
    Ok(KindSet::EMPTY.with(face?))
}

/// The kinds that a move with no letter may mean.
pub fn unwritten_kinds(rules: &Rules) -> Result<KindSet, MoveFault> {
    let pawns: KindSet = rules.kinds().filter(|&kind| rules.is_pawn(kind)).collect();
    match rules.kind_of(UNWRITTEN_LETTER) {
        Some(kind) if rules.is_pawn(kind) || !keeps_letter(rules, kind) => {
            Ok(rules.same_type(kind))
        }
        // XBoard leaves out the letter of its pawn, whatever that is.
        _ if pawns.is_empty() => Err(MoveFault::NoLetter),
        _ => Ok(pawns),
    }
}

/// The pawns of shogi and xiangqi, which capture as they move, are written with their letter.
pub fn keeps_letter(rules: &Rules, kind: Kind) -> bool {
    let piece = rules.piece(kind);
    (rules.drops.is_some() || piece.regions.shape_moves()) && !piece.betza.contains(['m', 'c'])
}

/// Takes `!` and `?` off the end, but for a `!` that is the mark of one of the game's letters.
pub fn without_annotation<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let bare = text.trim_end_matches(['!', '?']);
    let last = bare.len().checked_sub(1).and_then(|at| text.get(at..=at + 1));
    let is_mark = last.and_then(Letter::parse).is_some_and(|last| rules.kind_of(last).is_some());
    &text[..bare.len() + usize::from(is_mark)]
}

impl Description {
    /// Reads from the end: `[+][piece][file][rank][x or @] square [promotion][ep]`.
    pub fn read(text: &str, rules: &Rules) -> Result<Description, MoveFault> {
        let text = without_annotation(text, rules);
        let signs = &text[text.trim_end_matches(['+', '#', '-', '=']).len()..];
        let text = without_annotation(text.strip_suffix(signs).unwrap_or(text), rules);
        let stripped = text.strip_suffix("e.p.").or_else(|| text.strip_suffix(EN_PASSANT_SUFFIX));
        let castles = text.strip_suffix(CASTLING_SUFFIX);
        let text = stripped.or(castles).unwrap_or(text);
        let rank_end =
            text.rfind(|c: char| c.is_ascii_digit()).filter(|_| text.is_ascii()).ok_or(NotAMove)?
                + 1;
        let mut sign = signs.replace("=+", "+").chars().next().filter(|&sign| sign != '#');
        let promotion = match text[rank_end..].trim_matches(['=', '(', ')', '/', ' ']) {
            "" => None,
            turn @ ("+" | "-") => {
                sign = turn.chars().next();
                None
            }
            symbol => {
                let face = symbol.strip_prefix('+');
                let letter = Letter::parse(face.unwrap_or(symbol)).ok_or(NotAMove)?;
                Some(kinds_named(letter, face.is_some(), rules)?)
            }
        };
        let file_at = text[..rank_end].rfind(|c: char| !c.is_ascii_digit());
        let file_at =
            file_at.filter(|&at| text.as_bytes()[at].is_ascii_lowercase()).ok_or(NotAMove)?;
        let off_board = |name: &str| MoveFault::OffBoard(excerpt(name));
        let target = &text[file_at..rank_end];
        let to = rules.geometry.parse_square(target).ok_or_else(|| off_board(target))?;

        let dropped = text[..file_at].strip_suffix(['@', '*']).map(str::to_ascii_uppercase);
        let moved = text[..file_at].trim_end_matches(['x', '-', ':', ' ']);
        let mut origin = dropped.as_deref().unwrap_or(moved);
        let mut take = |test: fn(&u8) -> bool| {
            let letter = origin.bytes().next().filter(test)?;
            origin = &origin[1..];
            Some(letter)
        };
        let is_turned = take(|&sign| sign == b'+').is_some();
        let letter = take(u8::is_ascii_uppercase).map(|capital| {
            let mark = take(|&mark| Letter::MARKS.contains(&mark.into()));
            Letter::from(char::from(capital)).with_mark(mark.map(char::from))
        });
        let file_letter = take(u8::is_ascii_lowercase);
        let file = file_letter.map(|letter| i32::from(letter - b'a'));
        let rank = match origin {
            "" => None,
            digits => Some(i32::from(digits.parse::<u8>().map_err(|_| NotAMove)?) - 1),
        };
        if let Some((file_letter, (file, rank))) = file_letter.zip(file.zip(rank))
            && rules.geometry.at(file, rank).is_none()
        {
            return Err(off_board(&format!("{}{}", char::from(file_letter), rank + 1)));
        }
        let kinds = match letter {
            _ if dropped.is_some() && rank.is_some() => return Err(NotAMove),
            Some(letter) => Some(kinds_named(letter, is_turned, rules)?),
            None if is_turned => Some(kinds_named(UNWRITTEN_LETTER.into(), true, rules)?),
            None if file.is_some() && rank.is_some() => None,
            None => Some(unwritten_kinds(rules)?),
        };
        Ok(Description {
            kinds,
            drops: dropped.is_some(),
            sign,
            file,
            rank,
            to,
            promotion,
            en_passant: stripped.is_some(),
            castles: castles.is_some(),
        })
    }
}
