//! `captureMatrix`: what each type's capture of each other type does, and the zone of its blasts.

use super::ids;
use super::parameters::{DiagramParameter, DiagramParameters};
use super::pieces::PieceLine;
use super::rules::Roster;
use crate::rules::{BlastZone, CaptureEffect, Definition, Findings, xbetza};
use crate::text::excerpt;

/// An entry as it is written. An id is looked up for each row that has it.
#[derive(Clone, Copy)]
enum MatrixEntry<'a> {
    Nothing,
    Id(&'a str),
    Effect(CaptureEffect),
}

type MatrixFault<'a> = (&'a str, String);

#[derive(Default)]
pub struct CaptureMatrix<'a> {
    /// By the mover's line. The first column is the empty square, and the others are lines.
    rows: Vec<Vec<MatrixEntry<'a>>>,
}

impl<'a> CaptureMatrix<'a> {
    pub fn read(
        parameters: &DiagramParameters<'a>,
        lines: &[PieceLine<'_>],
        findings: &mut Findings,
    ) -> Self {
        let mut matrix = CaptureMatrix::default();
        let parameter = parameters.get("captureMatrix").filter(|p| !p.is_off() || p.value == "0");
        if let Some(parameter) = parameter
            && let Err((part, why)) =
                parameter.value.split('/').try_for_each(|row| matrix.add_row(row, lines))
        {
            parameter.part(part).reject(findings, why);
            matrix.rows.clear();
        }
        matrix
    }

    fn add_row(&mut self, text: &'a str, lines: &[PieceLine<'_>]) -> Result<(), MatrixFault<'a>> {
        let (row, copies) = match text.strip_prefix('"') {
            Some(rest) => match (self.rows.last(), count(rest)?) {
                (Some(above), (copies, "")) => (above.clone(), copies),
                _ => return Err((text, "\" must be a row of its own, below another".into())),
            },
            None => (read_row(text, lines)?, 1),
        };
        if !row.is_empty() && self.rows.len() + copies > lines.len() {
            return Err((text, format!("it has more rows than the {} piece types", lines.len())));
        }
        self.rows.extend(std::iter::repeat_n(row, copies));
        self.rows.truncate(lines.len());
        Ok(())
    }

    /// The lines whose pieces a mover can become.
    pub fn results(&self, mover: usize, lines: &[PieceLine<'_>]) -> Vec<usize> {
        let result = |entry: &MatrixEntry<'_>| match entry {
            MatrixEntry::Id(id) => ids::other_type(id, mover, lines)?.0,
            _ => None,
        };
        self.rows.get(mover).into_iter().flatten().filter_map(result).collect()
    }

    /// Gives the pieces in play their rows. A face has the row and the column of its type.
    pub fn apply(&self, game: &mut Definition, roster: &Roster<'_>, findings: &mut Findings) {
        for (mover, row) in self.rows.iter().enumerate().filter(|row| roster.in_play[row.0]) {
            let mut effects = Vec::new();
            for (column, &entry) in row.iter().enumerate() {
                let effect = match entry {
                    MatrixEntry::Nothing => None,
                    MatrixEntry::Effect(effect) => Some(effect),
                    MatrixEntry::Id(id) => ids::other_type(id, mover, roster.lines)
                        .and_then(|(line, _)| roster.kinds[line?])
                        .map(CaptureEffect::Becomes),
                };
                let Some(effect) = effect else { continue };
                match column.checked_sub(1) {
                    None => effects.push((None, effect)),
                    Some(victim) => effects
                        .extend(roster.types_in_play(&[victim], game).map(|k| (Some(k), effect))),
                }
            }
            for kind in roster.types_in_play(&[mover], game) {
                let piece = &mut game.pieces[kind.index()];
                if !effects.is_empty() && piece.betza.contains('\'') {
                    let why = "not supported: an apostrophe in its move, beside captureMatrix";
                    findings.errors.push(piece.problem(why));
                }
                piece.capture_effects.clone_from(&effects);
            }
        }
    }
}

fn read_row<'a>(
    text: &'a str,
    lines: &[PieceLine<'_>],
) -> Result<Vec<MatrixEntry<'a>>, MatrixFault<'a>> {
    let (mut row, mut rest) = (Vec::new(), text);
    while let Some(symbol) = rest.chars().next() {
        let (entry, length) = match (symbol, ids::longest_id(rest, lines)) {
            ('.', _) => (MatrixEntry::Nothing, 1),
            ('0', _) => (MatrixEntry::Effect(CaptureEffect::Dies), 1),
            ('!' | '?', _) => (MatrixEntry::Effect(CaptureEffect::Banned), 1),
            ('@', _) => (MatrixEntry::Effect(CaptureEffect::Explodes), 1),
            (_, Some(id)) => (MatrixEntry::Id(id), id.len()),
            _ => {
                let found = excerpt(&symbol.to_string());
                let why = format!("not supported: '{found}', which is no id, nor . 0 ! ? or @");
                return Err((rest, why));
            }
        };
        let (copies, after) = count(&rest[length..])?;
        row.extend(std::iter::repeat_n(entry, copies));
        if row.len() > lines.len() + 1 {
            let why = "not supported: more columns than the empty square and the piece types, \
                       as for capturing friends";
            return Err((rest, why.into()));
        }
        rest = after;
    }
    Ok(row)
}

/// How often the symbol before the text stands, and the rest of the text.
fn count(text: &str) -> Result<(usize, &str), MatrixFault<'_>> {
    if text.starts_with('0') {
        return Err((text, "not supported: 0 after a symbol, where it may be a count".into()));
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Ok((if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u8::MAX).into() }, rest))
}

/// Reads `blastZone` and `atomicCapture`, which say what the matrix's `@` does.
pub fn read_blast_zone(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    findings: &mut Findings,
) {
    let mut effects = game.pieces.iter().flat_map(|piece| &piece.capture_effects);
    let given = |key| parameters.get(key).filter(|p: &DiagramParameter<'_>| !p.is_off());
    if !effects.any(|entry| entry.1 == CaptureEffect::Explodes) {
        for parameter in ["blastZone", "atomicCapture"].into_iter().filter_map(given) {
            let why = "not supported: explosions without an @ in captureMatrix; see Caravan's \
                       own blast=1";
            parameter.reject(findings, why);
        }
        return;
    }
    let Some(zone) = given("blastZone") else { return };
    let movement = zone.movement(&game.geometry, findings).unwrap_or_default();
    let plain = xbetza::Movement { routes: movement.routes.clone(), ..Default::default() };
    if (xbetza::Movement { assumptions: Vec::new(), ..movement }) != plain {
        zone.reject(findings, "expected leaps and slides, such as K");
    }
    if parameters.text("atomicCapture").is_none() {
        let what = "blastZone: atomicCapture is not given, so the capturer is taken to explode too";
        findings.warn(zone.item.line, what);
    }
    let removes_mover = parameters.switch("atomicCapture", true, findings);
    game.blast_zone = Some(BlastZone { betza: zone.value.into(), movement: plain, removes_mover });
}
