//! Cuts PGN into tokens, in time proportional to its length.

use std::ops::Range;

use super::error::PgnFault;
use crate::board::Color;
use crate::notation::moves::figurine_letter;
use crate::notation::record::GameResult;

/// Words of an annotator: a novelty, a diagram, an editor's remark.
const REMARKS: [&str; 4] = ["N", "TN", "D", "RR"];
/// A player's share of the point, in halves.
const SCORES: [(&str, u8); 6] = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];

#[derive(Clone)]
pub enum PgnToken<'a> {
    /// The value is still escaped.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Comment(&'a str),
    Number {
        value: u64,
        is_blacks: bool,
    },
    Move(&'a str),
    /// An `e.p.` that stands apart from its move.
    EnPassant,
    Open,
    Close,
    Result(GameResult),
    Fault(PgnFault),
}

#[derive(Clone)]
pub struct Lexeme<'a> {
    pub token: PgnToken<'a>,
    pub range: Range<usize>,
    pub precedes_plus: bool,
    pub line: usize,
}

/// Passes over NAGs, annotation marks and comments to the end of a line.
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

/// A length in bytes, and the token unless it is passed over.
type Scanned<'a> = (usize, Option<PgnToken<'a>>);

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Lexer { text, at: 0, line }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        loop {
            let (start, line) = (self.at, self.line);
            let (before, rest) = self.text.split_at(start);
            let (length, token) = scan(rest, before.chars().next_back())?;
            self.at += length;
            self.line += rest[..length].bytes().filter(|&byte| byte == b'\n').count();
            if let Some(token) = token {
                let precedes_plus = rest[length..].starts_with('+');
                return Some(Lexeme { token, range: start..self.at, precedes_plus, line });
            }
        }
    }
}

fn scan(text: &str, previous: Option<char>) -> Option<Scanned<'_>> {
    let first = text.chars().next()?;
    Some(match first {
        '{' => comment(text),
        '[' => tag(text),
        '(' => (1, Some(PgnToken::Open)),
        ')' => (1, Some(PgnToken::Close)),
        '#' if matches!(previous, None | Some('\n')) => (run(text, |c| c != '\n'), None),
        ';' | '%' => (run(text, |c| c != '\n'), None),
        '$' => (1 + run(&text[1..], |c| c.is_ascii_digit()), None),
        _ if is_blank(first) => (run(text, is_blank), None),
        _ => {
            let result = result(text).map(|(length, is)| (length, Some(PgnToken::Result(is))));
            let follows_word = previous.is_some_and(char::is_alphanumeric);
            let other = || number(text).or_else(|| marks(text, follows_word));
            result.or_else(other).unwrap_or_else(|| word(text))
        }
    })
}

/// The length of the text's first characters that pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || ['.', '…', ',', '\u{feff}'].contains(&character)
}

/// One that ends a move: `+`, `!`, `±` and the like.
fn is_mark(character: char) -> bool {
    if character.is_ascii() {
        return "+#!?~".contains(character);
    }
    let is_in_move = character.is_alphanumeric()
        || figurine_letter(character).is_some()
        || ['×', '\u{fe0e}', '\u{fe0f}'].contains(&character);
    !is_in_move && !is_blank(character)
}

/// A comment that runs into the next game is not closed, even if a later one is.
fn comment(text: &str) -> Scanned<'_> {
    let mut at = 1;
    loop {
        let stretch = &text[at..at + run(&text[at..], |c| c != '{' && c != '}')];
        let end = at + stretch.len();
        if text[end..].starts_with('}') {
            return (end + 1, Some(PgnToken::Comment(text[1..end].trim())));
        }
        let next_game = stretch.match_indices('\n').map(|found| found.0).find(|&newline| {
            let line = stretch[newline + 1..].trim_start_matches(' ');
            let follows_gap = stretch[..newline].trim_end_matches([' ', '\r']).ends_with('\n');
            starts_tag(line) || follows_gap && line.starts_with("1.")
        });
        if next_game.is_some() || end == text.len() {
            let length = next_game.map_or(end, |newline| at + newline);
            return (length, Some(PgnToken::Fault(PgnFault::UnclosedComment)));
        }
        at = end + 1;
    }
}

fn starts_tag(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('[') else { return false };
    let name = run(rest, is_in_name);
    name > 0 && rest[name..].trim_start_matches(' ').starts_with('"')
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '-'
}

/// Up to the first `]` outside quotes or just after one, or else to a `]` that ends the line.
fn tag(text: &str) -> Scanned<'_> {
    let (mut is_quoted, mut is_escaped, mut follows_quote) = (false, false, false);
    let stop = text.bytes().position(|byte| {
        let is_end = byte == b'\n' || byte == b']' && (!is_quoted || follows_quote);
        let is_quote = byte == b'"' && !is_escaped;
        follows_quote = is_quote && (is_quoted || follows_quote);
        is_quoted |= is_quote;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    let length = stop.map_or(text.len(), |at| at + usize::from(text.as_bytes()[at] == b']'));
    let Some(inside) = text[1..length].trim_end().strip_suffix(']').map(str::trim) else {
        return (length, Some(PgnToken::Fault(PgnFault::UnclosedTag)));
    };
    let (name, value) = inside.split_at(run(inside, is_in_name));
    let value = value.trim_start();
    // `[%clk 0:01]` and `[#]` are annotations that have strayed out of their braces.
    let is_tag = !name.is_empty() && !value.is_empty();
    let value = value.strip_prefix('"').unwrap_or(value);
    let value = value.strip_suffix('"').unwrap_or(value);
    (length, is_tag.then_some(PgnToken::Tag { name, value }))
}

/// The result that the text starts with, in any usual spelling, and its length.
pub fn result(text: &str) -> Option<(usize, GameResult)> {
    fn score(text: &str) -> Option<(u8, &str)> {
        SCORES.iter().find_map(|&(score, halves)| Some((halves, text.strip_prefix(score)?)))
    }
    if text.starts_with('*') {
        return Some((1, GameResult::Unfinished));
    }
    let (white, after_white) = score(text)?;
    let second = after_white.trim_start_matches(' ').strip_prefix(['-', ':', '–']);
    let (result, rest) = match (white, second.and_then(|rest| score(rest.trim_start_matches(' '))))
    {
        (2, Some((0, rest))) => (GameResult::Win(Color::White), rest),
        (0, Some((2, rest))) => (GameResult::Win(Color::Black), rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (1, None) => (GameResult::Draw, after_white),
        _ => return None,
    };
    let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
    (!goes_on).then_some((text.len() - rest.len(), result))
}

/// `1`, `1.`, `1...` or `1. ...`.
fn number(text: &str) -> Option<Scanned<'_>> {
    let (digits, rest) = text.split_at(run(text, |c| c.is_ascii_digit()));
    let dots = &rest[..run(rest, is_blank)];
    // `0000`, `00` and `0-0` are moves.
    let is_number = !digits.is_empty() && (!digits.starts_with('0') || dots.starts_with('.'));
    let is_blacks = dots.contains('…') || dots.matches('.').count() > 1;
    let value = digits.parse().ok().filter(|_| is_number && !rest.starts_with(['-', '/', ':']))?;
    Some((digits.len(), Some(PgnToken::Number { value, is_blacks })))
}

fn marks(text: &str, follows_word: bool) -> Option<Scanned<'_>> {
    let (marks, rest) = text.split_at(run(text, |c| is_mark(c) || "-=/".contains(c)));
    let is_null_move = marks.starts_with("--") && !marks[2..].starts_with('+');
    // In `?f3` the mark stands for a figurine that some encoding has lost.
    let is_letter =
        !follows_word && rest.starts_with(char::is_alphabetic) && result(rest).is_none();
    if is_null_move {
        Some((marks.len(), Some(PgnToken::Move("--"))))
    } else if is_letter && !marks.is_empty() {
        let length = marks.len() + word_length(rest);
        Some((length, Some(PgnToken::Move(&text[..length]))))
    } else {
        (!marks.is_empty()).then_some((marks.len(), None))
    }
}

fn is_in_word(character: char) -> bool {
    !character.is_whitespace() && !is_mark(character) && !"{}[();$*".contains(character)
}

fn word_length(text: &str) -> usize {
    let mut length = text.chars().next().map_or(0, char::len_utf8);
    loop {
        length += run(&text[length..], is_in_word);
        let (word, rest) = text.as_bytes().split_at(length);
        let (kept, goes_on) = match (word, rest) {
            // The parentheses of `e8(Q)` are no variation.
            (_, [b'(', b'A'..=b'Z', b')', ..]) => (3, false),
            // Nor is the sign in `e8=+P` a check.
            ([.., b'='], [b'+', b'A'..=b'Z', ..]) => (2, true),
            // A `!` may be the mark of a piece's letter: `A!e4`, `O-O/A!h1`, `e8=A!`.
            ([b'A'..=b'Z'], [b'!', b'a'..=b'z' | b'1'..=b'9' | b'@', ..])
            | ([.., b'/', b'A'..=b'Z'], [b'!', ..]) => (1, true),
            ([.., b'=' | b'+' | b'0'..=b'9', letter], [b'!', after @ ..])
                if letter.is_ascii_alphabetic() =>
            {
                (1, after.starts_with(b"/"))
            }
            _ => (0, false),
        };
        length += kept;
        if !goes_on {
            return length;
        }
    }
}

fn word(text: &str) -> Scanned<'_> {
    let length = word_length(text);
    let token = match text[..length].trim_end_matches(['-', '=', '/', ',']) {
        "e.p." | "e.p" | "ep" => Some(PgnToken::EnPassant),
        word if REMARKS.contains(&word) => None,
        word if word.ends_with("e.p.") => Some(PgnToken::Move(word)),
        word => Some(PgnToken::Move(word.trim_end_matches('.'))),
    };
    (length, token)
}
