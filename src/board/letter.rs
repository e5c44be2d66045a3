//! The letter that stands for a type of piece in FENs and moves.

use std::fmt;

use super::Color;

/// `A` to `Z`, and for further types the same with one of XBoard's marks: `A'`, `A!`.
/// Unmarked letters sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter {
    mark: Option<char>,
    character: char,
}

impl Letter {
    /// How many types a game can have without marks.
    pub const UNMARKED: usize = 26;
    /// In the order in which they are given out.
    pub const MARKS: [char; 2] = ['\'', '!'];

    /// Takes one letter from the front of a text. Any other character is taken too, but never
    /// with a mark.
    pub fn split(text: &str) -> Option<(Letter, &str)> {
        let character = text.chars().next()?;
        let rest = &text[character.len_utf8()..];
        let takes = |mark: &char| character.is_ascii_alphabetic() && Letter::MARKS.contains(mark);
        let mark = rest.chars().next().filter(takes);
        Some((Letter { mark, character }, &rest[usize::from(mark.is_some())..]))
    }

    /// The whole of a text, as [`Letter::split`] takes it.
    pub fn each(mut text: &str) -> impl Iterator<Item = Letter> + Clone {
        std::iter::from_fn(move || {
            let letter;
            (letter, text) = Letter::split(text)?;
            Some(letter)
        })
    }

    /// The letter that is all of this text.
    pub fn parse(text: &str) -> Option<Letter> {
        let (letter, rest) = Letter::split(text)?;
        (rest.is_empty() && letter.character.is_ascii_alphabetic()).then_some(letter)
    }

    /// Without its mark.
    pub fn character(self) -> char {
        self.character
    }

    pub fn mark(self) -> Option<char> {
        self.mark
    }

    pub fn with_mark(self, mark: Option<char>) -> Letter {
        Letter { mark, ..self }
    }

    pub fn is_ascii_uppercase(self) -> bool {
        self.character.is_ascii_uppercase()
    }

    pub fn to_ascii_uppercase(self) -> Letter {
        Letter { character: self.character.to_ascii_uppercase(), ..self }
    }

    pub fn to_ascii_lowercase(self) -> Letter {
        Letter { character: self.character.to_ascii_lowercase(), ..self }
    }

    /// Whose it is in a FEN.
    pub fn color(self) -> Color {
        Color::of_letter(self.character)
    }

    /// In the case that a FEN gives it for this side.
    pub fn of_color(self, color: Color) -> Letter {
        if color == Color::White { self.to_ascii_uppercase() } else { self.to_ascii_lowercase() }
    }
}

impl From<char> for Letter {
    fn from(character: char) -> Letter {
        Letter { mark: None, character }
    }
}

impl PartialEq<char> for Letter {
    fn eq(&self, character: &char) -> bool {
        *self == Letter::from(*character)
    }
}

impl From<Letter> for String {
    fn from(letter: Letter) -> String {
        String::from_iter([letter])
    }
}

impl Extend<Letter> for String {
    fn extend<I: IntoIterator<Item = Letter>>(&mut self, letters: I) {
        for letter in letters {
            self.push(letter.character);
            self.extend(letter.mark);
        }
    }
}

impl FromIterator<Letter> for String {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> String {
        let mut text = String::new();
        text.extend(letters);
        text
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}
