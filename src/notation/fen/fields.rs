//! Cuts a FEN into its fields, however many of them it has.

use super::error::FenFault;
use crate::board::Color;
use crate::rules::Definition;
use crate::text::excerpt;

/// EPD operations that may follow a FEN even without their closing semicolon.
const OPERATIONS: [&str; 8] = ["bm", "am", "dm", "id", "pv", "c0", "hmvc", "fmvn"];

pub struct FenFields<'a> {
    pub board: &'a str,
    pub hands: Option<&'a str>,
    pub side: Color,
    pub rights: Option<&'a str>,
    pub en_passant: &'a str,
    /// In its place, the limit of a count that is under way. The clock then holds the count.
    pub count_limit: Option<u16>,
    /// `3+3` for the checks that each side needs, or `+0+0` for those that it has given.
    pub checks: Option<&'a str>,
    pub halfmove_clock: u32,
    pub move_number: u32,
}

impl<'a> FenFields<'a> {
    pub fn split(text: &'a str, definition: &Definition) -> Result<Self, FenFault> {
        // Where an apostrophe may be the mark of a letter, it is a quote only as one of a pair.
        let has_marks = definition.has_marked_letters();
        let is_quote = |c: char| c == '"' || c == '\'' && !has_marks;
        let text = text.trim_matches(|c: char| c.is_whitespace() || is_quote(c));
        let text = text.strip_prefix('\'').map_or(text, |t| t.strip_suffix('\'').unwrap_or(t));
        let (text, has_tail) = text.split_once(';').map_or((text, false), |(head, _)| (head, true));
        let words: Vec<&str> = text.split_whitespace().collect();
        // On a wide board, castling rights by file can spell an operation: `b id - 5 3`.
        let are_rights = |index| {
            index == 2 && words.len() > 3 && (words[3] == "-" || words.len() == 6 && !has_tail)
        };
        let mut words = (words.iter().map(|word| word.trim_matches(is_quote)).enumerate())
            .take_while(|&(index, word)| !OPERATIONS.contains(&word) || are_rights(index))
            .map(|(_, word)| word);
        let first = words.next().ok_or(FenFault::Empty)?;
        let (board, hands) = match first.split_once('[') {
            Some((board, rest)) => {
                (board, Some(rest.strip_suffix(']').ok_or(FenFault::UnclosedHands)?))
            }
            // Lichess has the hands as one more rank.
            None => match first.rsplit_once('/') {
                Some((board, hands))
                    if definition.drops.is_some()
                        && board.split('/').count() == usize::from(definition.geometry.ranks)
                        && !hands.contains(|c: char| c.is_ascii_digit()) =>
                {
                    (board, Some(hands))
                }
                _ => (first, None),
            },
        };
        let is_checks = |word: &&str| {
            word.contains('+')
                && word.bytes().all(|byte| byte == b'+' || byte.is_ascii_digit())
                && word.ends_with(|c: char| c.is_ascii_digit())
        };
        let checks =
            words.clone().find(is_checks).filter(|_| words.clone().filter(is_checks).count() == 1);
        let mut words = words.filter(|&word| Some(word) != checks).peekable();
        let side = match words.next() {
            None | Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(FenFault::Side(excerpt(other))),
        };
        // XBoard leaves these two out in games that have no use for them.
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let rights = words.next_if(|word| !is_number(word));
        let en_passant = words.next_if(|word| !is_number(word));
        // Two numbers alone are the clock and the move number.
        let may_count = definition.counting.is_some() && rights.is_some() && en_passant.is_none();
        let has_limit = may_count && words.clone().take_while(is_number).count() % 2 == 1;
        let count_limit = words.next_if(|_| has_limit).map(|word| {
            word.parse()
                .map_err(|_| FenFault::Counter { name: "counting limit", text: excerpt(word) })
        });
        // cutechess ends a shogi position with a dash and the move number.
        let lacks_clock = definition.drops.is_some()
            && en_passant.is_none()
            && !has_limit
            && words.clone().count() == 1;
        let (en_passant, words) =
            (en_passant.unwrap_or("-"), lacks_clock.then_some("0").into_iter().chain(words));
        let is_operation = |word: &&str| has_tail && word.starts_with(char::is_alphabetic);
        let mut counters = words.take_while(|word| !is_operation(word));
        let mut counter = |name: &'static str, default: u32| match counters.next() {
            None | Some("-") => Ok(default),
            Some(word) => word.parse().map_err(|_| FenFault::Counter { name, text: excerpt(word) }),
        };
        let (halfmove_clock, move_number) =
            (counter("halfmove clock", 0)?, counter("move number", 1)?);
        if let Some(extra) = counters.next() {
            return Err(FenFault::Surplus(excerpt(extra)));
        }
        Ok(FenFields {
            board,
            hands,
            side,
            rights,
            en_passant,
            count_limit: count_limit.transpose()?.filter(|&limit| limit > 0),
            checks,
            halfmove_clock,
            move_number,
        })
    }
}
