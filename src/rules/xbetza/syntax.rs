//! Splits a move string into terms.

use super::atom::{Atom, AtomShape};
use super::{BetzaError, Range};

/// The longest move string that is read, in characters.
const MAX_LENGTH: usize = 4096;

/// A modifier letter and its place in the string.
pub type ModifierLetter = (usize, char);

pub struct BetzaTerm {
    pub offset: usize,
    pub modifiers: Vec<ModifierLetter>,
    pub group: Option<ModifierGroup>,
    pub body: TermBody,
}

impl BetzaTerm {
    /// Every modifier letter, wherever it stands.
    pub fn letters(&self) -> impl Iterator<Item = &ModifierLetter> {
        let legs = if let TermBody::Brackets(legs) = &self.body { legs.as_slice() } else { &[] };
        let grouped = self.group.iter().flat_map(|group| &group.letters);
        self.modifiers.iter().chain(grouped).chain(legs.iter().flat_map(|leg| &leg.modifiers))
    }
}

/// Modifiers in parentheses, which are repeated as text.
pub struct ModifierGroup {
    /// Where in the term's other modifiers the copies go.
    pub index: usize,
    pub letters: Vec<ModifierLetter>,
    pub most_repeats: Option<usize>,
}

pub enum TermBody {
    Leap { atom: Atom, written_range: Option<Range> },
    Brackets(Vec<BracketLeg>),
    Castling { distance: u8 },
    AnySquare,
    Imitator,
    Drop { ranks: u8 },
}

pub struct BracketLeg {
    pub modifiers: Vec<ModifierLetter>,
    pub atom: Atom,
    pub range: Range,
    /// The move may end after this leg.
    pub may_stop: bool,
}

pub fn terms(text: &str) -> Result<Vec<BetzaTerm>, BetzaError> {
    let mut reader = BetzaReader { chars: text.chars().collect(), at: 0 };
    if reader.chars.len() > MAX_LENGTH {
        return Err(BetzaError::syntax(
            0,
            format!("the move is over {MAX_LENGTH} characters long"),
        ));
    }
    let mut terms = Vec::new();
    while reader.peek().is_some() {
        terms.push(reader.term()?);
    }
    Ok(terms)
}

struct BetzaReader {
    chars: Vec<char>,
    at: usize,
}

impl BetzaReader {
    fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> BetzaError {
        let found = self.peek().map_or("the end of the move".into(), |c| format!("'{c}'"));
        BetzaError::syntax(self.at, format!("expected {what}, found {found}"))
    }

    fn term(&mut self) -> Result<BetzaTerm, BetzaError> {
        let offset = self.at;
        let mut modifiers = self.modifiers();
        let mut group = None;
        if self.eat('(') {
            let letters = self.modifiers();
            if letters.is_empty() {
                return Err(self.expected("modifiers inside the parentheses"));
            }
            if !self.eat(')') {
                return Err(self.expected("')'"));
            }
            let most_repeats = self.number().filter(|&most| most > 0).map(usize::from);
            group = Some(ModifierGroup { index: modifiers.len(), letters, most_repeats });
            modifiers.extend(self.modifiers());
        }
        Ok(BetzaTerm { offset, modifiers, group, body: self.body()? })
    }

    fn modifiers(&mut self) -> Vec<ModifierLetter> {
        let mut letters = Vec::new();
        while let Some(letter) = self.peek().filter(|&c| c.is_ascii_lowercase() || c == '\'') {
            letters.push((self.at, letter));
            self.at += 1;
        }
        letters
    }

    fn body(&mut self) -> Result<TermBody, BetzaError> {
        let body = if self.eat('[') {
            TermBody::Brackets(self.bracket_legs()?)
        } else if self.eat('O') {
            let distance = self.number().filter(|&distance| distance > 0);
            TermBody::Castling {
                distance: distance.ok_or_else(|| self.expected("a castling distance"))?,
            }
        } else if self.eat('U') {
            TermBody::AnySquare
        } else if self.eat('I') {
            TermBody::Imitator
        } else if self.eat('@') {
            TermBody::Drop { ranks: self.number().unwrap_or(1) }
        } else {
            let (atom, written_range) = self.atom()?;
            TermBody::Leap { atom, written_range }
        };
        // An apostrophe exempts a move from `morph` and `captureMatrix`, beside which it is refused.
        self.eat('\'');
        Ok(body)
    }

    fn atom(&mut self) -> Result<(Atom, Option<Range>), BetzaError> {
        let letter = self.peek().unwrap_or(' ');
        let mut atom = Atom::from_letter(letter)
            .ok_or_else(|| self.expected("an atom (one of W F D N A H C L Z J G K R B Q)"))?;
        self.at += 1;
        // A doubled atom takes no suffix, so `NNY` is `N` and `NY`.
        let suffix_follows = matches!(self.chars.get(self.at + 1), Some('X' | 'Y'));
        if !"KQRB".contains(letter) && !suffix_follows && self.eat(letter) {
            let limit = self.number().filter(|&limit| limit > 0);
            return Ok((atom, Some(limit.map_or(Range::UNLIMITED, Range::UpTo))));
        }
        while let Some(suffix @ ('X' | 'Y')) = self.peek() {
            if atom.shape == AtomShape::Both {
                return Err(BetzaError::syntax(self.at, format!("{letter} takes no {suffix}")));
            }
            atom = atom.extended(suffix);
            self.at += 1;
        }
        let range = match self.number() {
            Some(0) => Some(Range::UNLIMITED),
            Some(limit) => Some(Range::UpTo(limit)),
            None => self.eat('*').then_some(Range::OwnHalf),
        };
        Ok((atom, range))
    }

    fn bracket_legs(&mut self) -> Result<Vec<BracketLeg>, BetzaError> {
        let mut legs = Vec::new();
        loop {
            let modifiers = self.modifiers();
            let (atom, range) = self.atom()?;
            let range = range.unwrap_or(atom.range);
            let last = self.eat(']');
            let may_stop = last || self.eat('?');
            if !may_stop && !self.eat('-') {
                return Err(self.expected("'-', '?' or ']'"));
            }
            legs.push(BracketLeg { modifiers, atom, range, may_stop });
            if last {
                return Ok(legs);
            }
        }
    }

    /// One or two digits.
    fn number(&mut self) -> Option<u8> {
        let mut number = None;
        for _ in 0..2 {
            let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) else { break };
            number = Some(number.unwrap_or(0) * 10 + digit as u8);
            self.at += 1;
        }
        number
    }
}
