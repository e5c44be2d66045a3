//! The keys that say how a game starts, goes and ends.

use super::ids;
use super::parameters::{DiagramParameter, DiagramParameters};
use super::pieces::PieceLine;
use crate::board::{Kind, KindSet};
use crate::rules::shuffle::{ArmySymmetry, Shuffle, ShuffleGroup};
use crate::rules::{DIE_FACES, Definition, Findings, MAX_DRAW_MOVES, MAX_REPETITIONS, Wdl};
use crate::text::excerpt;

/// The piece lines, with the kind that each became if it was kept.
pub struct Roster<'a> {
    pub lines: &'a [PieceLine<'a>],
    pub kinds: &'a [Option<Kind>],
    pub royal: Option<Kind>,
    /// By line, whether the piece can reach the board.
    pub in_play: &'a [bool],
    /// Black's array is White's turned half round.
    pub rotates: bool,
}

impl Roster<'_> {
    /// The kinds of those of the lines that are in play, with the faces of their types.
    pub fn types_in_play(&self, lines: &[usize], game: &Definition) -> KindSet {
        let kinds = lines.iter().filter(|&&line| self.in_play[line]);
        kinds.filter_map(|&line| self.kinds[line]).flat_map(|kind| game.same_type(kind)).collect()
    }

    pub fn kinds_of(&self, lines: &[usize]) -> KindSet {
        lines.iter().filter_map(|&line| self.kinds[line]).collect()
    }

    /// The mentions in a list of ids, after rejecting any letter that is no id.
    fn mentions(
        &self,
        list: &str,
        parameter: &DiagramParameter<'_>,
        findings: &mut Findings,
    ) -> Vec<ids::Mention> {
        let (mentions, unknown) = ids::mentions(list, self.lines);
        if !unknown.is_empty() {
            parameter.reject(findings, format!("no piece has an id in '{unknown}'"));
        }
        mentions
    }
}

/// Fills in how turns go and how the game ends.
pub fn read(
    definition: &mut Definition,
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) {
    let dice = parameters.get("dice").filter(|dice| !dice.is_off());
    let king_capture = parameters.switch("kingCapture", dice.is_some(), findings);
    let mut count = |key, most: u32, default: Option<u32>| {
        let count = parameters.number(key, 0..=most as i32, default.unwrap_or(0) as i32, findings);
        Some(count as u32).filter(|&count| count > 0)
    };
    definition.repetitions =
        count("repetitions", MAX_REPETITIONS, definition.repetitions.filter(|_| dice.is_none()));
    definition.draw_moves = count("drawMoves", MAX_DRAW_MOVES, definition.draw_moves);
    if let Some(parameter) = parameters.get("stalemate") {
        definition.results.stalemate = stalemate(parameter, findings);
    }
    definition.baring = baring(parameters, roster, findings);
    definition.leap_in_check = parameters.switch("leapInCheck", false, findings);
    definition.king_capture = king_capture;
    definition.dice = dice.map(|dice| faces(&dice, roster, findings));
}

fn stalemate(parameter: DiagramParameter<'_>, findings: &mut Findings) -> Wdl {
    let DiagramParameter { item, value, .. } = parameter;
    if !["draw", "win", "loss"].contains(&value) {
        let what =
            format!("stalemate: '{}' is not 'draw', so the stalemated side loses", excerpt(value));
        findings.warn(item.line, what);
    }
    if value == "draw" { Wdl::Draw } else { Wdl::Loss }
}

fn baring(
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) -> KindSet {
    let mut lines = Vec::new();
    for parameter in parameters.all("baring") {
        if parameter.value == "0" {
            lines.extend(0..roster.lines.len());
        } else if !parameter.is_off() {
            lines.extend(ids::named_types(parameter, roster.lines, findings));
        }
    }
    roster.kinds_of(&lines).filter(|&kind| Some(kind) != roster.royal).collect()
}

fn faces(
    dice: &DiagramParameter<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) -> [KindSet; DIE_FACES] {
    let mut faces = [KindSet::EMPTY; DIE_FACES];
    let count = dice.value.split(',').count();
    if count != DIE_FACES {
        dice.reject(
            findings,
            format!("expected the ids for {DIE_FACES} faces, separated by commas, found {count}"),
        );
    }
    for (face, list) in faces.iter_mut().zip(dice.value.split(',')) {
        let lines: Vec<usize> =
            roster.mentions(list, dice, findings).into_iter().flat_map(|m| m.lines).collect();
        *face = roster.kinds_of(&lines);
    }
    faces
}

pub fn shuffle(
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    symmetry: ArmySymmetry,
    findings: &mut Findings,
) -> Option<Shuffle> {
    let parameter = parameters.get("shuffle").filter(|parameter| !parameter.is_off())?;
    let mut groups = Vec::new();
    for list in parameter.value.split(',') {
        let (mentions, unknown) = ids::mentions(list, roster.lines);
        if !unknown.is_empty() {
            findings
                .warn(parameter.item.line, format!("shuffle: no piece has an id in '{unknown}'"));
        }
        let marked = |mark: &str| {
            let marked = mentions.iter().filter(|mention| mention.marks.contains(mark));
            marked.flat_map(|mention| roster.kinds_of(&mention.lines)).collect()
        };
        groups.push(ShuffleGroup {
            kinds: marked(""),
            on_both_colours: marked("!"),
            symmetric: marked(":"),
        });
    }
    Some(Shuffle { groups, symmetry })
}
