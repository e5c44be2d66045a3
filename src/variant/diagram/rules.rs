//! The keys that say how a game starts, goes and ends.

use super::parameters::{Parameter, Parameters};
use super::pieces::{Army, PieceLine};
use super::{Findings, ids};
use crate::board::{Kind, KindSet, Piece};
use crate::text::excerpt;
use crate::variant::shuffle::{Shuffle, ShuffleGroup};
use crate::variant::{DIE_FACES, Rules, Variant};

/// The piece lines, with the kind that each became if it was kept.
pub struct Roster<'a> {
    pub lines: &'a [PieceLine<'a>],
    pub kinds: &'a [Option<Kind>],
    pub royal: Kind,
}

impl Roster<'_> {
    fn kinds_of(&self, lines: &[usize]) -> KindSet {
        lines.iter().filter_map(|&line| self.kinds[line]).collect()
    }

    /// The mentions in a list of ids, after rejecting any letter that is no id.
    fn mentions(
        &self,
        list: &str,
        parameter: &Parameter<'_>,
        findings: &mut Findings,
    ) -> Vec<ids::Mention> {
        let (mentions, unknown) = ids::mentions(list, self.lines);
        if !unknown.is_empty() {
            parameter.reject(findings, format!("no piece has an id in '{unknown}'"));
        }
        mentions
    }
}

pub fn rules(parameters: &Parameters<'_>, roster: &Roster<'_>, findings: &mut Findings) -> Rules {
    let dice = parameters.get("dice").filter(|dice| !dice.is_off());
    let king_capture = parameters.switch("kingCapture", dice.is_some(), findings);
    if let Some(dice) = dice.filter(|_| !king_capture) {
        dice.reject(
            findings,
            "dice need kingCapture=1, since a roll may leave no way out of check",
        );
    }
    let repetitions =
        parameters.number("repetitions", 0..=99, if dice.is_some() { 0 } else { 3 }, findings);
    if let Some(parameter) = parameters.get("repetitions").filter(|_| repetitions == 1) {
        parameter.reject(findings, "expected 0 for no such rule, or at least 2");
    }
    let unless_zero = |number: i32| (number > 0).then_some(number as u32);
    Rules {
        stalemate_loses: stalemate_loses(parameters, findings),
        baring: baring(parameters, roster, findings),
        draw_moves: unless_zero(parameters.number("drawMoves", 0..=10_000, 50, findings)),
        repetitions: unless_zero(repetitions),
        leap_in_check: parameters.switch("leapInCheck", false, findings),
        king_capture,
        passing: parameters.switch("passing", false, findings),
        dice: dice.map(|dice| faces(&dice, roster, findings)),
    }
}

fn stalemate_loses(parameters: &Parameters<'_>, findings: &mut Findings) -> bool {
    let Some(Parameter { item, value, .. }) = parameters.get("stalemate") else { return false };
    if !["draw", "win", "loss"].contains(&value) {
        let what =
            format!("stalemate: '{}' is not 'draw', so the stalemated side loses", excerpt(value));
        findings.warn(item.line, what);
    }
    value != "draw"
}

fn baring(parameters: &Parameters<'_>, roster: &Roster<'_>, findings: &mut Findings) -> KindSet {
    let mut lines = Vec::new();
    for parameter in parameters.all("baring") {
        if parameter.value == "0" {
            lines.extend(0..roster.lines.len());
        } else if !parameter.is_off() {
            lines.extend(ids::named_types(parameter, roster.lines, findings));
        }
    }
    roster.kinds_of(&lines).without(roster.royal)
}

fn faces(
    dice: &Parameter<'_>,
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

/// The `shuffle` key, unless it would move pieces that castle.
pub fn shuffle(
    parameters: &Parameters<'_>,
    roster: &Roster<'_>,
    army: &Army<'_>,
    variant: &Variant,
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
            let chosen = mentions.iter().filter(|mention| mention.marks.contains(mark));
            chosen.flat_map(|mention| roster.kinds_of(&mention.lines)).collect()
        };
        groups.push(ShuffleGroup {
            kinds: marked(""),
            on_both_shades: marked("!"),
            symmetric: marked(":"),
        });
    }
    let shuffled: KindSet = groups.iter().flat_map(|group| group.kinds).collect();
    let is_shuffled =
        |square| variant.start[square].is_some_and(|piece| shuffled.has(piece.kind()));
    let lacks_counterpart = |(square, piece): (_, Piece)| {
        let twin = Some(Piece::new(!piece.color(), piece.kind()));
        let counterpart = army.symmetry.counterpart(&variant.geometry, square);
        is_shuffled(square) && counterpart.is_some_and(|other| variant.start[other] != twin)
    };
    // A piece that castles may have no partner in the written array, and gain one in another.
    let castles = |kind| !variant.piece(kind).movement.castling.is_empty();
    let obstacle = if shuffled.into_iter().any(castles)
        || variant.castlings.iter().any(|castling| is_shuffled(castling.partner_from))
    {
        "shuffled castling"
    } else if variant.start.pieces().any(lacks_counterpart) {
        "a symmetric shuffle of unequal arrays"
    } else if groups.len() > Shuffle::MAX_GROUPS {
        "so many groups"
    } else {
        return Some(Shuffle { groups, symmetry: army.symmetry });
    };
    let what =
        format!("shuffle: {obstacle} cannot be played, so games start from the written array");
    findings.warn(parameter.item.line, what);
    None
}
