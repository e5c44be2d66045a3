//! `startFen`, and the other ways in which a piece comes into play.

use super::parameters::DiagramParameters;
use super::pieces::{DiagramArmy, PieceLine};
use super::rules::Roster;
use super::{families, ids};
use crate::board::{Geometry, Kind, Letter, MAX_KINDS, Piece, Square};
use crate::notation::fen::{self, FenFault};
use crate::rules::{Definition, Findings};

/// Puts the FEN's pieces on the army's board, each with its first face up.
pub fn place(army: &mut DiagramArmy<'_>, fen: &str, geometry: &Geometry) -> Result<(), FenFault> {
    let board = fen.split([' ', '[']).next().unwrap_or_default();
    // The board is read before kinds are numbered, so its letters are numbered as they come.
    let mut met: Vec<usize> = Vec::new();
    let as_kind = |letter: Letter| {
        let line = ids::holder_of(&letter.to_string(), &army.lines);
        let line = line.filter(|_| letter.is_ascii_uppercase())?;
        let number = met.iter().position(|&known| known == line).unwrap_or_else(|| {
            met.push(line);
            met.len() - 1
        });
        (number < MAX_KINDS).then_some(Kind(number as u8))
    };
    let (placement, holes) = fen::read_board(board, geometry, as_kind)?;
    let placed = |piece: Piece| (piece.color(), met[piece.kind().index()]);
    army.board =
        (0..geometry.area()).map(|index| placement[Square(index as u8)].map(placed)).collect();
    army.holes |= holes;
    Ok(())
}

/// Marks the pieces that may be dropped, or that Caravan's own promotions give.
pub fn mark_arrivals(
    parameters: &DiagramParameters<'_>,
    lines: &[PieceLine<'_>],
    in_play: &mut [bool],
) {
    let keys = ["turnOver", "promoteTo", "promoChoiceWhite", "promoChoiceBlack"];
    let mut lists: Vec<String> =
        keys.iter().flat_map(|key| parameters.all(key)).map(|used| used.value.into()).collect();
    if families::has_drops(parameters) {
        let hands = parameters.text("startFen").and_then(|fen| fen.split(['[', ']']).nth(1));
        lists.extend(hands.map(str::to_ascii_uppercase));
        in_play.iter_mut().zip(lines).for_each(|(used, line)| *used |= line.hand != [0, 0]);
    }
    for mention in lists.iter().flat_map(|list| ids::mentions(list, lines).0) {
        mention.lines.into_iter().for_each(|line| in_play[line] = true);
    }
}

/// The FEN with the pieces' letters in place of their ids.
pub fn in_letters(fen: &str, roster: &Roster<'_>, game: &Definition) -> String {
    let letter = |id: Letter| {
        let line = ids::holder_of(&id.to_ascii_uppercase().to_string(), roster.lines);
        let kind = line
            .filter(|_| id.character().is_ascii_alphabetic())
            .and_then(|line| roster.kinds[line]);
        kind.map_or(id, |kind| game.letter(Piece::new(id.color(), kind)))
    };
    let (board, fields) = fen.split_at(fen.find([' ', '[']).unwrap_or(fen.len()));
    String::from_iter(Letter::each(board).map(letter)) + fields
}

pub fn read(game: &mut Definition, fen: &str, findings: &mut Findings) {
    match fen::read(fen, game) {
        Ok(start) => game.start = start,
        Err(why) => findings.error(0, format!("the start position is not legal: {why}")),
    }
}

/// A game's own `startFen` is meant to replace its squares, but one that it inherits is not.
pub fn warn_of_unused_squares(army: &DiagramArmy<'_>, findings: &mut Findings) {
    for line in army.lines.iter().filter(|line| !line.item.is_inherited && line.has_squares()) {
        let what = "its squares are ignored, since the parent game has a startFen; give a new one";
        findings.warn(line.line(), format!("{}: {what}", line.name));
    }
}
