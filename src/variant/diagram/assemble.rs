//! Puts a game together from its parameters and piece lines.

use super::changes::TypeChanges;
use super::families::{self, KeyReader};
use super::items::DiagramItem;
use super::parameters::DiagramParameters;
use super::promotion::{self, PromotionPlan};
use super::rules::{self, Roster};
use super::{capture_limits, citations, holdings, kinds, lacking, matrix, pieces, royal, start};
use crate::board::{Geometry, MAX_SIDE, Piece, Square};
use crate::rules::shuffle::ArmySymmetry;
use crate::rules::{Definition, Findings, Placement, Setup};
use crate::variant::protocol_name;

/// The game, if there is enough to make one.
pub fn definition(
    generations: &[Vec<DiagramItem>],
    default_name: &str,
    source: &str,
    findings: &mut Findings,
) -> Option<Definition> {
    let parameters = DiagramParameters::collect(generations, findings);
    citations::record(&parameters, findings);
    let errors_before = findings.errors.len();
    let mut side = |key| parameters.number(key, 1..=MAX_SIDE.into(), 8, findings) as u8;
    let mut geometry = Geometry::new(side("files"), side("ranks"));
    let size_is_known = findings.errors.len() == errors_before;
    let start_fen = parameters.get("startFen").filter(|fen| !fen.value.is_empty());
    let placing = start_fen.is_none() && size_is_known;
    let mut army = pieces::read(generations, &geometry, &parameters, placing, findings);
    if army.lines.is_empty() {
        findings.error(0, "no piece lines were found; one looks like knight:N:N:knight:b1,g1");
    }
    if army.lines.is_empty() || !size_is_known {
        return None;
    }
    if let Some(fen) = start_fen
        && let Err(why) = start::place(&mut army, fen.value, &geometry)
    {
        fen.reject(findings, why);
        return None;
    }
    geometry.holes = army.holes;
    if start_fen.is_some_and(|fen| fen.item.is_inherited) {
        start::warn_of_unused_squares(&army, findings);
    }

    let lines = army.lines.as_slice();
    let mut in_play = vec![false; lines.len()];
    army.board.iter().flatten().for_each(|&(_, line)| in_play[line] = true);
    let changes = TypeChanges::read(&parameters, lines, &geometry, findings);
    let royals = royal::lines(&parameters, lines, &in_play, &changes, findings);
    let royal = royals.first().copied();
    start::mark_arrivals(&parameters, lines, &mut in_play);
    let mut plan = PromotionPlan::read(&parameters, lines, &royals, findings);
    plan.extend_in_play(&mut in_play, lines, &changes);
    if (0..lines.len()).any(|line| in_play[line] && changes.promotes(line)) {
        plan.offer_to_others(&parameters, lines, &royals, findings);
        plan.extend_in_play(&mut in_play, lines, &changes);
    }
    if !families::has_drops(&parameters) {
        plan.warn_of_idle_hands(lines, findings);
    }
    royal.inspect(|&line| in_play[line] = true);
    lacking::refuse(&parameters, findings);
    let (pieces, kinds) = kinds::number(lines, &in_play, royal, &geometry, findings);

    let mut start = Placement::EMPTY;
    for (square, cell) in (0..=u8::MAX).map(Square).zip(&army.board) {
        start[square] = cell.and_then(|(color, line)| Some(Piece::new(color, kinds[line]?)));
    }
    let roster = Roster {
        lines,
        kinds: &kinds,
        royal: royal.and_then(|line| kinds[line]),
        in_play: &in_play,
        rotates: army.symmetry == ArmySymmetry::Rotate,
    };
    let mut definition = Definition {
        royal: roster.royal,
        other_royals: roster.kinds_of(royals.get(1..).unwrap_or_default()),
        start: Setup::new(start),
        draw_moves: Some(50),
        repetitions: Some(3),
        castle_flip: parameters.switch("castleFlip", false, findings),
        promotion: plan.finish(&kinds),
        ..Definition::new(geometry, pieces)
    };
    set_names(&mut definition, &parameters, default_name, source);
    holdings::read(&mut definition, &parameters, &roster, findings);
    complete(&mut definition, &parameters, &roster, &changes, army.symmetry, findings);
    promotion::warn_of_default_choices(&parameters, &definition, findings);
    Some(definition)
}

pub fn set_names(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    default_name: &str,
    source: &str,
) {
    let written_name = parameters.text("name").unwrap_or(default_name);
    game.name = protocol_name(written_name);
    game.title = parameters.text("title").unwrap_or(written_name).chars().take(120).collect();
    game.source = source.into();
    game.xboard_name = parameters.text("xboardName").map(protocol_name);
    game.eval_file = parameters.text("evalFile").map(Into::into);
}

/// Reads the keys that need the pieces to be numbered.
pub fn complete(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    changes: &TypeChanges<'_>,
    symmetry: ArmySymmetry,
    findings: &mut Findings,
) {
    if parameters.get("shuffle").is_some() {
        game.shuffle = rules::shuffle(parameters, roster, symmetry, findings);
    }
    rules::read(game, parameters, roster, findings);
    for map in changes.maps.iter().filter(|map| roster.in_play[map.owner]) {
        map.apply(game, roster, findings);
    }
    let has_drops = game.drops.is_some() || families::has_drops(parameters);
    holdings::read_drop_terms(game, has_drops, findings);
    let mut reader = KeyReader { game, parameters, findings, rotates: roster.rotates };
    families::read(&mut reader);
    if let Some(fen) = parameters.text("startFen") {
        start::read(reader.game, &start::in_letters(fen, roster, reader.game), reader.findings);
    }
    reader.read_castling();
    families::stock_hands(game);
    changes.matrix.apply(game, roster, findings);
    matrix::read_blast_zone(game, parameters, findings);
    capture_limits::read(game, parameters, roster, findings);
    royal::settle(game, parameters, findings);
    royal::read_succession(game, parameters, roster, findings);
}
