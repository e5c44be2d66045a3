//! One position and its operations.

use super::entries::{is_comment, perft_key};
use super::error::EpdError;
use super::operation::{EpdOperation, is_numbered};
use crate::game::{Game, SetupWarning};

/// The operations that may follow even a FEN that is cut short, besides `D1`, `D2` and so on.
const COMMON: [&str; 11] =
    ["bm", "am", "dm", "id", "legal", "roll", "hmvc", "fmvn", "perft", "pv", "c0"];
/// The board, the side to move, castling and en passant.
const EPD_FIELDS: usize = 4;

#[derive(Default)]
pub struct EpdRecord<'a> {
    pub fen: &'a str,
    pub operations: Vec<EpdOperation<'a>>,
    /// The last operation may then have swallowed others.
    pub has_open_quote: bool,
}

impl<'a> EpdRecord<'a> {
    /// Takes the text of one of a file's [`entries`](super::entries) apart.
    pub fn read(text: &'a str) -> Self {
        let mut record = EpdRecord::default();
        for line in text.lines().map(str::trim).filter(|line| !is_comment(line)) {
            let position = line.strip_prefix("epd ").or(perft_key(line).is_none().then_some(line));
            let mut tail = line;
            if let Some(position) = position {
                (record.fen, tail) = split_off_fen(position);
            }
            record.add_operations(tail);
        }
        record
    }

    /// A comment may follow the last.
    fn add_operations(&mut self, text: &'a str) {
        let mut rest = text.trim_start_matches([' ', ';']);
        while !is_comment(rest) {
            let (end, is_quoted) = operation_length(rest);
            let (operation, after) = rest.split_at(end);
            self.operations.push(EpdOperation::read(operation.trim_end()));
            self.has_open_quote |= is_quoted;
            rest = after.trim_start_matches([' ', ';']);
        }
    }

    /// The operation with this code, which may have only one value.
    pub fn single(&self, code: &str) -> Result<Option<&EpdOperation<'a>>, EpdError> {
        let mut found = self.operations.iter().filter(|operation| operation.code == code);
        let first = found.next();
        let differs = found.any(|again| Some(again.operands) != first.map(|first| first.operands));
        if differs { Err(EpdError::Twice(code.into())) } else { Ok(first) }
    }

    /// A new game from the position, with `hmvc` and `fmvn` for the counters that the FEN lacks.
    pub fn position(&self, game: &Game) -> Result<(Game, Vec<SetupWarning>), EpdError> {
        let (game, dropped) = game.with_fen(self.fen)?;
        let fields = self.fen.split_whitespace().skip(1);
        let counters = fields.filter(|field| field.parse::<u64>().is_ok()).count();
        // The limit of a count is a number too, and the count takes the clock's place.
        let mut setup = game.setup();
        let counters = counters.saturating_sub(setup.rare.count.is_some().into());
        let counter = |code, place| {
            let operation = self.single(code)?.filter(|_| counters <= place);
            operation.map(EpdOperation::number::<u32>).transpose()
        };
        let (clock, number) = (counter("hmvc", 0)?, counter("fmvn", 1)?);
        if clock.is_none() && number.is_none() {
            return Ok((game, dropped));
        }
        match (clock, &mut setup.rare.count) {
            (Some(plies), Some(count)) => count.plies = plies.try_into().unwrap_or(u16::MAX),
            (Some(clock), None) => setup.halfmove_clock = clock,
            (None, _) => {}
        }
        setup.fullmove_number = number.unwrap_or(1).max(1).into();
        let counted = game.with_setup(&setup).expect("only the counters of a position changed");
        Ok((counted.0, dropped))
    }
}

/// The FEN may have any number of fields, and needs no semicolon after it.
fn split_off_fen(line: &str) -> (&str, &str) {
    let head = line.split(';').next().unwrap_or_default();
    let (mut length, mut fields) = (0, 0);
    for word in head.split_inclusive(' ') {
        let field = word.trim_end();
        let is_code = COMMON.contains(&field)
            || is_numbered(field, 'D')
            || fields > 0 && is_comment(field) && !field.is_empty()
            || fields >= EPD_FIELDS && field.starts_with(char::is_alphabetic);
        if is_code {
            break;
        }
        length += word.len();
        fields += usize::from(!field.is_empty());
    }
    line.split_at(length)
}

/// A semicolon ends an operation, unless it is between quotes. Also says whether one is left open.
fn operation_length(text: &str) -> (usize, bool) {
    let mut is_quoted = false;
    for (at, sign) in text.match_indices(['"', ';']) {
        let is_escaped = || {
            let next = text[at + 1..].trim_start().chars().next();
            text[..at].ends_with('\\') && !matches!(next, None | Some(';'))
        };
        match sign {
            ";" if !is_quoted => return (at, false),
            "\"" if !is_escaped() => is_quoted = !is_quoted,
            _ => {}
        }
    }
    (text.len(), is_quoted)
}
