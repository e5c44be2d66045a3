//! Puts a game together from its parameters and piece lines.

use super::items::Item;
use super::parameters::Parameters;
use super::pieces::{self, Army};
use super::promotion::PromotionPlan;
use super::rules::{self, Roster};
use super::{Findings, ids, kinds, lacking, royal};
use crate::board::{Bitboard, Geometry, Kind, MAX_SIDE, Piece, Square};
use crate::variant::{Castling, Placement, Variant, castling};

/// The game, if there is enough to make one. It is sound only if no error was found.
pub fn variant(
    generations: &[Vec<Item>],
    default_name: &str,
    source: &str,
    findings: &mut Findings,
) -> Option<Variant> {
    let parameters = Parameters::collect(generations, findings);
    let errors_before = findings.errors.len();
    let mut side = |key| parameters.number(key, 1..=MAX_SIDE.into(), 8, findings) as u8;
    let mut geometry = Geometry::new(side("files"), side("ranks"));
    let size_is_known = findings.errors.len() == errors_before;
    let first_rank = parameters.number("firstRank", 0..=99, 1, findings);
    let start_fen = parameters.get("startFen").filter(|fen| !fen.value.is_empty());
    let placing = start_fen.is_none() && size_is_known;
    let mut army = pieces::read(generations, &geometry, first_rank, placing, findings);
    if army.lines.is_empty() {
        findings.error(0, "no piece lines were found; one looks like knight:N:N:knight:b1,g1");
    }
    if army.lines.is_empty() || !size_is_known {
        return None;
    }
    let (board, start_fields) =
        start_fen.map(|fen| fen.value.split_once(' ').unwrap_or((fen.value, ""))).unzip();
    if let Some((fen, board)) = start_fen.zip(board)
        && let Err(why) = place_from_fen(&mut army, board, &geometry)
    {
        fen.reject(findings, why);
        return None;
    }
    geometry.holes = army.holes;
    if start_fen.is_some_and(|fen| fen.item.is_inherited) {
        warn_of_unused_squares(&army, findings);
    }

    let lines = army.lines.as_slice();
    let mut in_play = vec![false; lines.len()];
    army.board.iter().flatten().for_each(|&(_, line)| in_play[line] = true);
    let royals = royal::lines(&parameters, lines, &in_play, findings);
    let royal = royals[0];
    let plan = PromotionPlan::read(&parameters, lines, &royals, findings);
    plan.extend_in_play(&mut in_play, lines);
    plan.warn_of_idle_hands(lines, findings);
    in_play[royal] = true;
    royal::check(&army, &royals, &in_play, &plan, findings);
    lacking::refuse(&parameters, lines, &in_play, findings);
    let (pieces, kinds) = kinds::number(lines, &in_play, royal, &geometry, findings)?;

    let mut start = Placement::EMPTY;
    for (square, cell) in (0..=u8::MAX).map(Square).zip(&army.board) {
        start[square] = cell.and_then(|(color, line)| Some(Piece::new(color, kinds[line]?)));
    }
    let castlings = castling::find(
        &geometry,
        &pieces,
        &start,
        parameters.switch("castleFlip", false, findings),
    );
    if castlings.len() > Castling::MAX {
        findings.error(0, format!("not supported: more than {} castling moves", Castling::MAX));
    }
    let roster = Roster { lines, kinds: &kinds, royal: kinds[royal]? };
    let written_name = parameters.text("name").unwrap_or(default_name);
    let mut variant = Variant {
        name: protocol_name(written_name),
        title: parameters.text("title").unwrap_or(written_name).chars().take(120).collect(),
        source: source.into(),
        xboard_name: parameters.text("xboardName").map(protocol_name),
        geometry,
        pieces,
        royal: roster.royal,
        start,
        start_fields: start_fields.filter(|fields| !fields.is_empty()).map(String::from),
        shuffle: None,
        castlings,
        promotion: plan.finish(&kinds, roster.royal),
        rules: rules::rules(&parameters, &roster, findings),
        warnings: Vec::new(),
    };
    variant.shuffle = rules::shuffle(&parameters, &roster, &army, &variant, findings);
    Some(variant)
}

/// A name as one lower-case word, which both protocols and a PGN can carry.
fn protocol_name(written: &str) -> String {
    let words = written
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let name: String =
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase().chars().take(60).collect();
    if name.is_empty() { "game".into() } else { name }
}

fn place_from_fen(army: &mut Army<'_>, board: &str, geometry: &Geometry) -> Result<(), String> {
    // The board is read before kinds are numbered, so each letter stands for itself.
    let line_of = |letter: char| ids::holder_of(&letter.to_string(), &army.lines);
    let as_kind = |letter: char| {
        line_of(letter).filter(|_| letter.is_ascii_uppercase()).map(|_| Kind(letter as u8 - b'A'))
    };
    let (placement, holes) = Placement::parse(board, geometry, as_kind)?;
    if let Some((square, _)) = placement.pieces().find(|entry| army.holes.has(entry.0)) {
        return Err(format!("a piece stands on {}, which is a hole", geometry.name(square)));
    }
    let placed = |piece: Piece| Some((piece.color(), line_of(char::from(b'A' + piece.kind().0))?));
    army.board =
        (0..geometry.area()).map(|index| placement[Square(index as u8)].and_then(placed)).collect();
    army.holes |= holes;
    Ok(())
}

/// A game's own `startFen` is meant to replace its squares, but one that it inherits is not.
fn warn_of_unused_squares(army: &Army<'_>, findings: &mut Findings) {
    for line in army.lines.iter().filter(|line| !line.item.is_inherited && line.has_squares()) {
        let what = "its squares are ignored, since the parent game has a startFen; give a new one";
        findings.warn(line.line(), format!("{}: {what}", line.name));
    }
}
