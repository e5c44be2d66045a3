//! Lays keys and piece lines over a parent that was written in another format.

use super::assemble::{complete, set_names};
use super::changes::TypeChanges;
use super::families::KeyReader;
use super::items::DiagramItem;
use super::parameters::DiagramParameters;
use super::pieces::{self, PieceLine};
use super::rules::Roster;
use super::{citations, lacking, royal};
use crate::board::{Bitboard, Kind, Square};
use crate::rules::shuffle::ArmySymmetry;
use crate::rules::{Definition, Findings, PieceType};

/// The keys that depend on the order or the squares of piece lines, with what to write instead.
const NOT_ON_TOP: [(&str, &str); 6] = [
    ("files", "write the game out in full"),
    ("ranks", "write the game out in full"),
    ("maxPromote", "use promoters"),
    ("promoOffset", "use turnOver"),
    ("holdingsType", "use promoLimit or capturesToHand"),
    ("castleFlip", "use castling"),
];
const PARENT: &str = "the parent is an ini game";

pub fn definition(
    mut game: Definition,
    generations: &[Vec<DiagramItem>],
    default_name: &str,
    source: &str,
    findings: &mut Findings,
) -> Option<Definition> {
    let parameters = DiagramParameters::collect(generations, findings);
    citations::record(&parameters, findings);
    set_names(&mut game, &parameters, default_name, source);
    for (key, advice) in NOT_ON_TOP {
        if let Some(parameter) = parameters.get(key) {
            parameter.reject(findings, format!("not supported, since {PARENT}; {advice}"));
        }
    }
    let army = pieces::read(generations, &game.geometry, &parameters, false, findings);
    if army.holes.any() {
        findings.error(0, format!("not supported: holes, since {PARENT}"));
    }
    let walls = lift_walls(&mut game);
    army.lines.iter().for_each(|line| add_piece(&mut game, line, findings));

    // The Diagram's keys name pieces by their lines, so each piece is given one.
    let parent = parameters.get("parent")?.item;
    let lettered = game.kinds().filter(|&kind| game.piece(kind).turned_from.is_none());
    let line_of = |piece: &PieceType| {
        let written = army.lines.iter().rfind(|line| line.id == piece.letter.to_string());
        PieceLine::standing_for(piece, written.map_or(parent, |line| line.item))
    };
    let lines: Vec<_> = lettered.clone().map(|kind| line_of(game.piece(kind))).collect();
    let kinds: Vec<Option<Kind>> = lettered.map(Some).collect();
    let (in_play, rotates) = (&vec![true; lines.len()], army.symmetry == ArmySymmetry::Rotate);
    let mut roster = Roster { lines: &lines, kinds: &kinds, royal: game.royal, in_play, rotates };
    let changes = TypeChanges::read(&parameters, &lines, &game.geometry, findings);
    lacking::refuse(&parameters, findings);
    if parameters.get("royal").is_some() {
        let royals = royal::lines(&parameters, &lines, in_play, &changes, findings);
        game.other_royals = roster.kinds_of(royals.get(1..).unwrap_or_default());
        game.royal = royals.first().and_then(|&line| kinds[line]);
        roster.royal = game.royal;
    }
    if parameters.get("promoZone").is_some() {
        game.promotion.zone = parameters.number("promoZone", 1..=99, 1, findings) as u8;
        game.pieces.iter_mut().for_each(|piece| piece.regions.promotion = None);
    }
    if let Some(choices) = parameters.get("promoChoice") {
        let (game, parameters) = (&mut game, &parameters);
        KeyReader { game, parameters, findings, rotates: false }.replace_choices(choices);
    }
    complete(&mut game, &parameters, &roster, &changes, army.symmetry, findings);
    if parameters.text("startFen").is_none() {
        let wall = game.wall_piece();
        walls.into_iter().for_each(|square| game.start.board[square] = wall);
    }
    Some(game)
}

/// Takes away the wall's kind, which must be the last, and returns the squares that it stood on.
fn lift_walls(game: &mut Definition) -> Vec<Square> {
    let Some(wall) = game.wall_piece() else { return Vec::new() };
    let squares: Vec<Square> = game.start.board.squares_of(wall).collect();
    squares.iter().for_each(|&square| game.start.board[square] = None);
    game.pieces.truncate(wall.kind().index());
    game.wall = None;
    squares
}

/// Gives the line's move to the type with its id, or adds such a type.
fn add_piece(game: &mut Definition, line: &PieceLine<'_>, findings: &mut Findings) {
    let (piece, problems) = line.piece_type(&game.geometry, findings);
    findings.errors.extend(problems);
    let mut refuse =
        |why: &str| findings.errors.push(piece.problem(format!("{why}, since {PARENT}")));
    let &[letter @ b'A'..=b'Z'] = line.id.as_bytes() else {
        return refuse("its id must be one capital");
    };
    if line.has_squares() {
        refuse("it must be placed by startFen, and not by squares");
    }
    let piece = PieceType { letter: char::from(letter).into(), ..piece };
    if !piece.movement.castling.is_empty() {
        game.castling_rule = None;
    }
    if game.pieces.iter().all(|old| old.letter != piece.letter || old.turned_from.is_some()) {
        game.pieces.push(piece.clone());
    }
    for old in game.pieces.iter_mut().filter(|old| old.letter == piece.letter) {
        old.regions.zone_moves.clear();
        (old.betza, old.movement) = (piece.betza.clone(), piece.movement.clone());
        if old.turned_from.is_none() {
            (old.name, old.image) = (piece.name.clone(), piece.image.clone());
            (old.hand, old.line) = (piece.hand, piece.line);
        }
    }
}
