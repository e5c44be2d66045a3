//! FEN as XBoard has it. Some fields that it writes must be mended.

use super::moves::own_letter;
use crate::board::Letter;
use crate::game::{Game, SetupWarning};
use crate::notation::fen::FenError;

/// If XBoard has lost the rights, a king or partner on its start square counts as unmoved.
pub fn read_fen(
    game: &Game,
    fen: &str,
    has_lost_rights: bool,
) -> Result<(Game, Vec<SetupWarning>), FenError> {
    let mut fields: Vec<String> = fen.split_whitespace().map(String::from).collect();
    // In some games without castling, the en passant square follows the side to move.
    let is_square = |field: &&String| {
        field.len() == 2
            && field.starts_with(char::is_lowercase)
            && !field.ends_with(char::is_alphabetic)
    };
    if fields.get(2).filter(is_square).is_some() {
        fields.insert(2, "-".into());
    }
    let mut are_assumed = has_lost_rights;
    match fields.get(2).filter(|_| has_lost_rights).map(String::as_str) {
        Some("-") => fields[2] = "KQkq".into(),
        Some(count) if count.parse::<u32>().is_ok() => fields.insert(2, "KQkq".into()),
        _ => are_assumed = false,
    }
    let (game, mut dropped) = with_en_passant_file(game, fields)?;
    dropped.retain(|warning| !(are_assumed && matches!(warning, SetupWarning::Rights(_))));
    Ok((game, dropped))
}

/// With the letters that XBoard and its engines use, and `[-]` for empty hands.
pub fn write_fen(game: &Game) -> String {
    let (rules, fen) = (game.rules(), game.fen());
    let (pieces, rest) = fen.split_once(' ').unwrap_or_default();
    let respelled = |letter: Letter| {
        let own = rules.kind_of(letter).map(|kind| own_letter(rules, kind));
        own.map_or(letter, |own| own.of_color(letter.color()))
    };
    let pieces: String = Letter::each(pieces).map(respelled).collect();
    let pieces = if rules.drops.is_some() { pieces.replace("[]", "[-]") } else { pieces };
    format!("{pieces} {rest}")
}

/// Off the orthodox board, only the file of XBoard's en passant square is right.
fn with_en_passant_file(
    game: &Game,
    mut fields: Vec<String>,
) -> Result<(Game, Vec<SetupWarning>), FenError> {
    let ranks = game.rules().geometry.ranks;
    let field = fields.get(3).filter(|field| field.len() == 2 && ranks != 8);
    if let Some(file) =
        field.and_then(|field| field.chars().next()).filter(char::is_ascii_lowercase)
    {
        let on_file = (1..=ranks).map(|rank| format!("{file}{rank}"));
        for square in std::iter::once(fields[3].clone()).chain(on_file) {
            fields[3] = square;
            let read = game.with_fen(&fields.join(" "));
            let can_take = |game: &Game| game.legal_moves(None).iter().any(|mv| mv.is_en_passant());
            if read.as_ref().is_ok_and(|(game, _)| can_take(game)) {
                return read;
            }
        }
        fields[3] = "-".into();
    }
    game.with_fen(&fields.join(" "))
}
