//! Reads the value of one key, as leniently as Fairy-Stockfish does.

use super::keys::ValueForm;
use super::types::{SlotSet, TypeSlot};
use crate::board::{Bitboard, Color, Geometry, MAX_SIDE, Square, U256};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IniValue<'a> {
    Switch(bool),
    /// Files and ranks count from 1.
    Number(u32),
    Squares(IniArea),
    Pieces(SlotSet),
    Text(&'a str),
}

/// Squares of the largest board, since a child may change the size of its parent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IniArea(U256);

impl IniArea {
    pub const NONE: IniArea = IniArea(U256::EMPTY);

    fn of(test: impl Fn(u32, u32) -> bool) -> IniArea {
        let side = u32::from(MAX_SIDE);
        let inside = |&index: &u8| test(u32::from(index) % side + 1, u32::from(index) / side + 1);
        IniArea(U256::from_squares((0..=u8::MAX).filter(inside).map(Square)))
    }

    /// Some ranks of a board with so many, counted from a side's own edge.
    pub fn ranks(color: Color, first: u32, last: u32, ranks: u32) -> IniArea {
        let own = |rank| if color == Color::White { rank } else { ranks + 1 - rank };
        IniArea::of(|_, rank| rank <= ranks && (first..=last).contains(&own(rank)))
    }

    pub fn on(self, geometry: &Geometry) -> U256 {
        let index = |s| geometry.rank(s) * i32::from(MAX_SIDE) + geometry.file(s);
        geometry.squares_where(|square| self.0.has(Square(index(square) as u8)))
    }
}

/// A value, with what is doubtful about it; or why there is none.
pub type ValueReading<'a> = Result<(IniValue<'a>, Option<String>), String>;

pub fn read<'a>(
    form: ValueForm,
    written: &'a str,
    slot_of: impl Fn(char) -> Option<TypeSlot>,
) -> ValueReading<'a> {
    let text = written.trim_end();
    match form {
        ValueForm::Switch => {
            let (word, doubt) = word(written, &["true", "false"], "false");
            Ok((IniValue::Switch(word == "true"), doubt))
        }
        ValueForm::OneOf(words) => {
            let (word, doubt) = word(written, words, "none");
            Ok((IniValue::Text(word), doubt))
        }
        ValueForm::Number => {
            let (number, rest) = split_number(text).ok_or_else(|| expected("a number", text))?;
            Ok((IniValue::Number(number), ignored(rest)))
        }
        ValueForm::Rank | ValueForm::File => {
            let file = split_file(text).filter(|_| form == ValueForm::File);
            let (number, rest) = (file.or_else(|| split_number(text)))
                .filter(|(number, _)| (1..=MAX_SIDE.into()).contains(number))
                .ok_or_else(|| expected(&format!("a number from 1 to {MAX_SIDE}"), text))?;
            Ok((IniValue::Number(number), ignored(rest)))
        }
        ValueForm::Squares => Ok(squares(text)),
        ValueForm::Pieces | ValueForm::PiecesOrAll | ValueForm::OnePiece => {
            Ok(pieces(form, text, slot_of))
        }
        ValueForm::Text => {
            let (text, comment) = text.split_at(text.find(['#', ';']).unwrap_or(text.len()));
            Ok((IniValue::Text(text.trim_end()), ignored(comment)))
        }
    }
}

fn expected(what: &str, found: &str) -> String {
    format!("expected {what}, found '{}'", excerpt(found))
}

pub fn ignored(rest: &str) -> Option<String> {
    let rest = rest.trim();
    let why = if rest.starts_with(['#', ';']) { "; a comment needs a line of its own" } else { "" };
    (!rest.is_empty()).then(|| format!("'{}' is ignored{why}", excerpt(rest)))
}

fn word<'a>(written: &str, words: &[&'a str], otherwise: &'a str) -> (&'a str, Option<String>) {
    let text = written.trim_end();
    match words.iter().find(|&&word| word == text) {
        Some(word) if text == written || *word == otherwise => (word, None),
        Some(word) => {
            let what =
                format!("Fairy-Stockfish reads this as {otherwise}: a blank follows '{word}'");
            (word, Some(what))
        }
        None => {
            let why = if text.contains(['#', ';']) {
                "a comment needs a line of its own".into()
            } else {
                format!("expected one of {}", words.join(", "))
            };
            (otherwise, Some(format!("'{}' is read as {otherwise}; {why}", excerpt(text))))
        }
    }
}

pub fn split_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn split_file(text: &str) -> Option<(u32, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((u32::from(letter.to_ascii_lowercase() - b'a') + 1, &text[1..]))
}

/// The file and the rank at the front of a word, where `None` is `*`.
fn split_square(word: &str) -> Option<(Option<u32>, Option<u32>, &str)> {
    let (file, rest) = match word.strip_prefix('*') {
        Some(rest) => (None, rest),
        None => split_file(word).map(|(file, rest)| (Some(file), rest))?,
    };
    let (rank, rest) = match rest {
        "*" if file.is_some() => (None, ""),
        _ if rest.ends_with('*') => return None,
        _ => split_number(rest).map(|(rank, rest)| (Some(rank), rest))?,
    };
    let fits = [file, rank].iter().flatten().all(|number| (1..=MAX_SIDE.into()).contains(number));
    fits.then_some((file, rank, rest))
}

fn squares(text: &str) -> (IniValue<'static>, Option<String>) {
    let (mut area, mut doubt, mut rest) = (U256::EMPTY, None, text);
    while let Some(word) = rest.split_whitespace().next() {
        let Some((file, rank, junk)) = split_square(word) else {
            doubt = ignored(rest.strip_prefix('-').unwrap_or(rest)).or(doubt);
            break;
        };
        let all =
            |one: Option<u32>| one.map_or(0..MAX_SIDE, |number| number as u8 - 1..number as u8);
        let squares = all(rank).flat_map(|rank| all(file).map(move |file| rank * MAX_SIDE + file));
        area |= U256::from_squares(squares.map(Square));
        doubt = doubt.or_else(|| ignored(junk));
        rest = rest[word.len()..].trim_start();
    }
    (IniValue::Squares(IniArea(area)), doubt)
}

fn pieces(
    form: ValueForm,
    text: &str,
    slot_of: impl Fn(char) -> Option<TypeSlot>,
) -> (IniValue<'static>, Option<String>) {
    let (mut set, mut doubt) = (SlotSet::default(), None);
    for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let slot = slot_of(letter);
        if slot.is_none() && letter != '*' {
            let rest = &text[at..];
            let why = if letter.is_alphabetic() { ", since no piece has that letter" } else { "" };
            doubt =
                ignored(rest.strip_prefix('-').unwrap_or(rest)).map(|what| what + why).or(doubt);
            break;
        }
        if form == ValueForm::OnePiece && std::mem::take(&mut set) != SlotSet::default() {
            doubt = Some("it takes one piece, and only the last counts".into());
        }
        match slot {
            Some(slot) => set.set(slot, true),
            None if form == ValueForm::Pieces => doubt = Some("* names no piece here".into()),
            None => set.has_star = true,
        }
    }
    (IniValue::Pieces(set), doubt)
}
