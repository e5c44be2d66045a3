//! Piece ids: finding the pieces that a parameter names, and giving each piece a letter.

use super::parameters::DiagramParameter;
use super::pieces::PieceLine;
use crate::board::Letter;
use crate::rules::{Findings, PieceType, work};
use crate::text::excerpt;

/// An id in a list, with the marks before it and the number after it.
pub struct Mention {
    pub marks: String,
    /// The piece lines that have this id.
    pub lines: Vec<usize>,
    pub number: Option<u8>,
}

/// Reads a run of ids such as `!P*N*R2`, taking the longest id that fits each
/// time. Also returns the letters that begin no id.
pub fn mentions(text: &str, lines: &[PieceLine<'_>]) -> (Vec<Mention>, String) {
    let (mut found, mut unknown, mut marks) = (Vec::new(), String::new(), String::new());
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let Some(id) = longest_id(rest, lines) else {
            rest = &rest[next.len_utf8()..];
            if "*!:".contains(next) {
                marks.push(next);
            } else {
                marks.clear();
                unknown.extend(Some(next).filter(|next| next.is_alphabetic()));
            }
            continue;
        };
        rest = &rest[id.len()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let begins_id = lines.iter().any(|line| rest.starts_with(&line.id));
        let (number, after) = rest.split_at(if begins_id { 0 } else { digits });
        rest = after;
        found.push(Mention {
            marks: std::mem::take(&mut marks),
            lines: (0..lines.len()).filter(|&index| lines[index].id == id).collect(),
            number: number.parse().ok(),
        });
    }
    (found, unknown)
}

/// The longest id that begins the text.
pub fn longest_id<'a>(text: &'a str, lines: &[PieceLine<'_>]) -> Option<&'a str> {
    work::count(lines.len());
    let ids = lines.iter().filter(|line| !line.id.is_empty() && text.starts_with(&line.id));
    ids.map(|line| line.id.len()).max().map(|length| &text[..length])
}

/// The first line other than `own` whose id begins the text, and that id's length. In a map or a
/// matrix an id never means the piece's own type.
pub fn other_type(
    text: &str,
    own: usize,
    lines: &[PieceLine<'_>],
) -> Option<(Option<usize>, usize)> {
    let id = longest_id(text, lines)?;
    Some(((0..lines.len()).find(|&line| line != own && lines[line].id == id), id.len()))
}

/// The lines that a text names, if it is nothing but ids.
fn run_of_ids(text: &str, lines: &[PieceLine<'_>]) -> Option<Vec<usize>> {
    let (mut named, mut rest) = (Vec::new(), text);
    while !rest.is_empty() || named.is_empty() {
        let id = longest_id(rest, lines)?;
        named.push(holder_of(id, lines)?);
        rest = rest[id.len()..].trim_start();
    }
    Some(named)
}

/// The line with this id. Of several it is the king's, or else the last.
pub fn holder_of(id: &str, lines: &[PieceLine<'_>]) -> Option<usize> {
    work::count(lines.len());
    let holders = (0..lines.len()).filter(|&index| lines[index].id == id);
    holders.max_by_key(|&index| lines[index].name == "king")
}

/// The piece lines that a parameter names by type numbers or runs of ids, separated by commas.
pub fn named_types(
    parameter: &DiagramParameter<'_>,
    lines: &[PieceLine<'_>],
    findings: &mut Findings,
) -> Vec<usize> {
    let mut named = Vec::new();
    for name in parameter.value.split(',').map(str::trim) {
        let found = match name.parse::<usize>() {
            Ok(number) => (1..=lines.len()).contains(&number).then(|| vec![number - 1]),
            Err(_) => run_of_ids(name, lines),
        };
        match found {
            Some(found) => named.extend(found),
            None => {
                let why = format!(
                    "'{}' is neither an id nor a type number from 1 to {}",
                    excerpt(name),
                    lines.len()
                );
                parameter.reject(findings, why);
                break;
            }
        }
    }
    named
}

/// Gives each piece its own capital, with marks if there are over 26 pieces. Those earlier in
/// `by_claim` keep a shared id.
pub fn assign_letters(pieces: &mut [PieceType], by_claim: &[usize], findings: &mut Findings) {
    let has_marks = pieces.len() > Letter::UNMARKED;
    let (mut taken, mut waiting) = (Vec::new(), Vec::new());
    for &index in by_claim {
        let own = Letter::parse(&pieces[index].id).filter(|id| has_marks || id.mark().is_none());
        match own.filter(|id| id.is_ascii_uppercase() && !taken.contains(id)) {
            Some(letter) => {
                pieces[index].letter = letter;
                taken.push(letter);
            }
            None => waiting.push(index),
        }
    }
    for index in waiting {
        let piece = &mut pieces[index];
        let wishes = piece.id.chars().chain(piece.name.chars()).chain('A'..='Z');
        let wishes = wishes.map(|letter| Letter::from(letter.to_ascii_uppercase()));
        // SAN leaves out P, so only a pawn should get it.
        let suits = |&letter: &Letter| letter != 'P' || piece.name.contains("pawn");
        let marks = Letter::MARKS.into_iter().filter(|_| has_marks);
        let marked = marks.flat_map(|mark| wishes.clone().map(move |l| l.with_mark(Some(mark))));
        let mut letters = wishes.clone().filter(suits).chain(marked).chain(['P'.into()]);
        let free = |letter: &Letter| letter.is_ascii_uppercase() && !taken.contains(letter);
        let letter = letters.find(free).expect("there is a letter for each piece");
        piece.letter = letter;
        taken.push(piece.letter);
        let PieceType { name, id, .. } = &*piece;
        findings.warn(
            piece.line,
            format!("{name}: its id '{id}' is not a capital of its own, so it is written {letter}"),
        );
    }
}
