//! Picks the parameters and piece lines out of text that may have lost its
//! line ends or gained prose.

use std::ops::Range;

use super::fields::PieceFields;
use super::keys;
use super::markup::Located;
use super::words::{self, DiagramWord, WordRole, spelled};
use crate::rules::problem::{Pointer, Problem};
use crate::rules::{Findings, work};
use crate::text::excerpt;

/// The longest name of a piece, in words.
const LONGEST_NAME: usize = 5;
/// The most parameters and piece lines in one text.
const MOST_ITEMS: usize = 10_000;

/// A parameter or a piece line.
pub struct DiagramItem {
    pub line: usize,
    pub text: String,
    /// The column in the file of each character of `text`.
    columns: Vec<u32>,
    pub is_piece: bool,
    /// Other text stands between it and the item before.
    pub follows_prose: bool,
    /// It comes from a parent game.
    pub is_inherited: bool,
    /// The file and line that it was inherited from.
    pub origin: Option<String>,
}

impl DiagramItem {
    /// The key and value of a parameter.
    pub fn parameter(&self) -> Option<(&str, &str)> {
        work::count(self.text.len());
        let (key, value) = self.text.split_once('=').filter(|_| !self.is_piece)?;
        let comment = [" #", " //"].iter().filter_map(|mark| value.find(mark)).min();
        let end = comment.filter(|_| keys::is_of_family(key.trim())).unwrap_or(value.len());
        let (key, value) = (key.trim(), value[..end].trim());
        // A matrix may end with the sign that repeats a row.
        let is_bare = key == "captureMatrix" && !value.starts_with('"');
        Some((key, if is_bare { value } else { value.trim_matches('"') }))
    }

    pub fn value_of(&self, wanted: &str) -> Option<&str> {
        self.parameter().filter(|(key, _)| *key == wanted).map(|(_, value)| value)
    }

    /// A problem with the character `offset` characters into `part`, a slice of `text`.
    pub fn problem_at(&self, part: &str, offset: usize, message: String) -> Problem {
        const AROUND: usize = 45;
        let bytes_before = part.as_ptr() as usize - self.text.as_ptr() as usize;
        work::count(bytes_before + offset);
        let at = self.text[..bytes_before].chars().count() + offset;
        let first = at.saturating_sub(AROUND);
        let past_end = self.columns.last().map_or(1, |last| last + 1);
        let pointer = Pointer {
            column: self.columns.get(at).copied().unwrap_or(past_end) as usize,
            context: self.text.chars().skip(first).take(at - first + AROUND).collect(),
            offset: at - first,
        };
        let origin = self.origin.as_ref().map(|origin| format!(" (in {origin})"));
        let message = message + &origin.unwrap_or_default();
        Problem { line: self.line, message, pointer: Some(pointer) }
    }
}

/// Words that may make an item.
struct ItemCandidate {
    words: Range<usize>,
    role: WordRole,
    /// Its line, counting only those with words.
    row: usize,
}

pub fn split(text: &[Located], findings: &mut Findings) -> Vec<DiagramItem> {
    let words = words::split(text);
    let (mut candidates, mut first) = (Vec::new(), 0);
    for (row, line) in words.chunk_by(|_, next| !next.begins_line).enumerate() {
        let found = split_line(line, text, findings).into_iter().filter(|(range, role)| {
            *role != WordRole::Piece || is_piece(&line[range.clone()], text, findings)
        });
        candidates.extend(found.map(|(range, role)| ItemCandidate {
            words: first + range.start..first + range.end,
            role,
            row,
        }));
        first += line.len();
    }
    let mut items = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let Range { start, end } = candidate.words;
        let located = &text[words[start].start..words[end - 1].end];
        let before = index.checked_sub(1).map(|index| &candidates[index]);
        let item = DiagramItem {
            line: located[0].line as usize,
            text: spelled(located).replace('\n', " "),
            columns: located.iter().map(|located| located.column).collect(),
            is_piece: candidate.role == WordRole::Piece,
            follows_prose: before.is_none_or(|before| before.words.end != start),
            is_inherited: false,
            origin: None,
        };
        let neighbours = before.into_iter().chain(candidates.get(index + 1));
        if items.len() == MOST_ITEMS {
            findings.error(item.line, format!("over {MOST_ITEMS} keys and piece lines"));
            break;
        } else if !is_in_prose(candidate, neighbours, &words) {
            items.push(item);
        } else if item.is_piece || item.parameter().is_some_and(|(key, _)| keys::is_rule(key)) {
            let what = format!("'{}' is ignored: it stands in a sentence", excerpt(&item.text));
            findings.warn(item.line, what);
        }
    }
    items
}

fn is_piece(words: &[DiagramWord], text: &[Located], findings: &mut Findings) -> bool {
    let (first, last) = (&words[0], &words[words.len() - 1]);
    let written = spelled(&text[first.start..last.end]);
    let is_piece = PieceFields::read(&written).is_some();
    // Colons spread over a sentence are ordinary, but four in one word are not.
    if !is_piece && (last.role == WordRole::Piece || first.colons() > 1) {
        let what = format!("'{}' is ignored: it does not look like a piece", excerpt(&written));
        findings.warn(text[first.start].line as usize, what);
    }
    is_piece
}

/// Whether an item is only being talked about: it shares its line with
/// prose and has no other item beside it.
fn is_in_prose<'a>(
    candidate: &ItemCandidate,
    mut neighbours: impl Iterator<Item = &'a ItemCandidate>,
    words: &[DiagramWord],
) -> bool {
    let begins_line = |index: usize| words.get(index).is_none_or(|word| word.begins_line);
    let Range { start, end } = candidate.words;
    let is_beside = |other: &ItemCandidate| {
        let in_a_column = other.row.abs_diff(candidate.row) == 1
            && begins_line(start)
            && begins_line(other.words.start);
        in_a_column || other.words.end == start || other.words.start == end
    };
    // The words before a piece may all be its name.
    let has_own_line =
        begins_line(end) && (begins_line(start) || candidate.role == WordRole::Piece);
    !(has_own_line || neighbours.any(is_beside))
}

/// The words of each item in one line.
fn split_line(
    line: &[DiagramWord],
    text: &[Located],
    findings: &mut Findings,
) -> Vec<(Range<usize>, WordRole)> {
    work::count(line.len());
    if let Some(role) = role_of_whole(line) {
        return vec![(0..line.len(), role)];
    }
    let mut found = Vec::new();
    let (mut index, mut name_from) = (0, 0);
    while let Some(word) = line.get(index) {
        let (at, later) = (index, &line[index + 1..]);
        index += 1;
        match word.role {
            WordRole::Parameter(key) => {
                index += match key {
                    Some("startFen") => fen_fields(later),
                    Some("name" | "title") => words_of_title(later),
                    _ => 0,
                };
                found.push((at..index, word.role));
            }
            WordRole::Piece => {
                found.push((name_from.max(index.saturating_sub(LONGEST_NAME))..index, word.role));
            }
            WordRole::Plain if word.colons() > 0 => warn_of_short_piece(word, text, findings),
            // A sentence that ends before a name is not part of it, but `St.` is.
            WordRole::Plain
                if word.text.ends_with(['.', '!', '?']) && !(at == 0 && word.text.len() < 5) => {}
            WordRole::Plain => continue,
        }
        name_from = index;
    }
    found
}

/// What a line is if all of it is one item with blanks inside.
fn role_of_whole(line: &[DiagramWord]) -> Option<WordRole> {
    let (first, rest) = line.split_first()?;
    let is_whole = rest.iter().all(|word| word.role == WordRole::Plain)
        && match first.role {
            WordRole::Parameter(key) => {
                let takes_line = |key| {
                    key == "startFen" || keys::ID_RUNS.contains(&key) || keys::is_of_family(key)
                };
                first.text.ends_with('=') || key.is_some_and(takes_line)
            }
            WordRole::Plain => line.iter().map(DiagramWord::colons).sum::<usize>() >= 4,
            WordRole::Piece => false,
        };
    is_whole.then_some(if first.role == WordRole::Plain { WordRole::Piece } else { first.role })
}

fn warn_of_short_piece(word: &DiagramWord, text: &[Located], findings: &mut Findings) {
    let ends_in_squares = word.text.rsplit(':').next().is_some_and(words::is_square_list);
    if word.text.starts_with(char::is_alphabetic) && (word.colons() == 3 || ends_in_squares) {
        let what = format!("'{}' is ignored: a piece line needs five fields", excerpt(&word.text));
        findings.warn(text[word.start].line as usize, what);
    }
}

/// How many more words a title has. Those before a piece are taken for its name.
fn words_of_title(words: &[DiagramWord]) -> usize {
    let plain = words.iter().take_while(|word| word.role == WordRole::Plain).count();
    work::count(plain);
    if words.get(plain).is_some_and(|word| word.role == WordRole::Piece) { 0 } else { plain }
}

/// How many of the words after a FEN's board are its other fields.
fn fen_fields(words: &[DiagramWord]) -> usize {
    let is_field = |index: usize, text: &str| match index {
        0 => text == "w" || text == "b",
        1 => text.chars().all(|c| c.is_ascii_alphanumeric() || "-+~".contains(c)),
        2 => text == "-" || words::is_square_list(text),
        5 => text.parse::<u32>().is_ok() && words[3].text.contains('+') || text.starts_with('+'),
        _ => text.split('+').all(|number| number.parse::<u32>().is_ok()),
    };
    let fields = words.iter().take(6).enumerate();
    fields.take_while(|(index, word)| is_field(*index, &word.text)).count()
}
