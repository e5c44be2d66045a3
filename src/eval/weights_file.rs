//! Weights as text, which `caravan tune` writes. docs/tuning.md has the format.

use super::error::{Damage, EvalFileError, RowFault};
use super::terms::{HEAVIEST, Term, Weights};
use crate::board::{Color, Kind, Piece};
use crate::rules::{Fingerprint, Rules};
use crate::text::excerpt;

const MAGIC: &str = "caravan-weights";
/// Version 2 has turned pieces and the terms of the families of rules.
const VERSION: u16 = 2;

/// The files that ship inside the program. A game finds its own by its rules.
const TUNED: [&str; 4] = [
    include_str!("tuned/modern-kamil.weights"),
    include_str!("tuned/jamal.weights"),
    include_str!("tuned/camelopard.weights"),
    include_str!("tuned/oblong.weights"),
];

#[derive(Debug)]
pub struct WeightsFile {
    pub(super) source: String,
    pub fingerprint: Fingerprint,
    /// The name of the game that it was made for.
    game: String,
    rows: Vec<WeightsRow>,
}

#[derive(Debug)]
struct WeightsRow {
    line: usize,
    term: Term,
    /// A letter, after a `+` for a piece that has turned over.
    symbol: Option<String>,
    columns: Vec<[f32; 2]>,
}

impl WeightsFile {
    pub fn parse(text: &str, source: &str) -> Result<WeightsFile, EvalFileError> {
        let mut lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut heading =
            |key: &str| lines.next().and_then(|(_, line)| line.strip_prefix(key)).map(str::trim);
        let version = heading(MAGIC).ok_or_else(|| EvalFileError::Foreign(source.into()))?;
        if !matches!(version.parse(), Ok(1..=VERSION)) {
            let found = format!("'{}'", excerpt(version));
            return Err(EvalFileError::Version { file: source.into(), found, known: VERSION });
        }
        let rules = heading("rules").and_then(|rest| {
            let (digits, game) = rest.split_once(' ')?;
            Some((Fingerprint(u64::from_str_radix(digits, 16).ok()?), excerpt(game)))
        });
        let (fingerprint, game) = rules.ok_or_else(|| Damage::RulesLine.in_file(source))?;
        let mut rows = Vec::new();
        for (number, line) in lines {
            if line == "end" {
                return Ok(WeightsFile { source: source.into(), fingerprint, game, rows });
            }
            rows.push(WeightsRow::parse(number, line).map_err(|fault| EvalFileError::Row {
                file: source.into(),
                line: number,
                fault,
            })?);
        }
        Err(EvalFileError::CutShort(source.into()))
    }

    /// The weights that ship for a game's rules, if any do.
    pub(super) fn tuned_for(rules: &Rules) -> Option<WeightsFile> {
        let fingerprint = rules.fingerprint();
        let mut files =
            TUNED.iter().filter_map(|text| WeightsFile::parse(text, "the built-in weights").ok());
        files.find(|file| file.fingerprint == fingerprint)
    }

    /// Overwrites the weights that the file lists.
    pub(super) fn apply(&self, rules: &Rules, weights: &mut Weights) -> Result<(), EvalFileError> {
        let WeightsFile { source, game, .. } = self;
        if self.fingerprint != rules.fingerprint() {
            return Err(EvalFileError::OtherGame {
                file: source.clone(),
                made_for: game.clone(),
                game: rules.name.clone(),
            });
        }
        for WeightsRow { line, term, symbol, columns } in &self.rows {
            let fault = |fault| EvalFileError::Row { file: source.clone(), line: *line, fault };
            if !Term::of_game(rules).any(|known| known == *term) {
                return Err(fault(RowFault::IdleTerm(term.name())));
            }
            let kind = symbol.as_ref().map_or(Ok(Kind(0)), |symbol| {
                let kind =
                    rules.kinds().find(|&k| symbol_of(rules, k).eq_ignore_ascii_case(symbol));
                kind.ok_or_else(|| fault(RowFault::UnknownPiece(symbol.clone())))
            })?;
            weights[term.of(kind, 0)..][..columns.len()].copy_from_slice(columns);
        }
        Ok(())
    }

    /// The oldest version that can hold a game's weights, and its network.
    pub(super) fn version_for(rules: &Rules) -> u16 {
        let has_turned = rules.pieces.iter().any(|piece| piece.turned_from.is_some());
        if has_turned || Term::of_game(rules).any(Term::is_for_a_family) { VERSION } else { 1 }
    }

    pub fn text(rules: &Rules, weights: &Weights) -> String {
        let version = WeightsFile::version_for(rules);
        let mut text = format!("{MAGIC} {version}\nrules {} {}\n", rules.fingerprint(), rules.name);
        for term in Term::of_game(rules) {
            let width = match term {
                Term::Rank => rules.geometry.ranks.into(),
                Term::File => rules.geometry.files.div_ceil(2).into(),
                _ => term.width(),
            };
            for kind in rules.kinds().take(if term.is_by_kind() { Kind::SLOTS } else { 1 }) {
                text += term.name();
                if term.is_by_kind() {
                    text += &format!(" {}", symbol_of(rules, kind));
                }
                for column in &weights[term.of(kind, 0)..][..width] {
                    // Adding zero turns -0 into 0.
                    let [middle, end] = column.map(|weight| (weight * 10.0).round() / 10.0 + 0.0);
                    text += &format!(" {middle}/{end}");
                }
                text.push('\n');
            }
        }
        text + "end\n"
    }
}

fn symbol_of(rules: &Rules, kind: Kind) -> String {
    rules.symbol(Piece::new(Color::White, kind))
}

impl WeightsRow {
    fn parse(line: usize, text: &str) -> Result<WeightsRow, RowFault> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let &term = Term::ALL
            .iter()
            .find(|term| term.name() == name)
            .ok_or_else(|| RowFault::UnknownTerm(excerpt(name)))?;
        let is_symbol =
            |word: &&str| word.strip_prefix('+').unwrap_or(word).parse::<char>().is_ok();
        let mut symbol = || words.next().filter(is_symbol).ok_or(RowFault::NoLetter(term.name()));
        let symbol = if term.is_by_kind() { Some(symbol()?.into()) } else { None };
        let weight = |text: &str| text.parse().ok().filter(|weight: &f32| weight.abs() <= HEAVIEST);
        let column = |word: &str| {
            let pair = word
                .split_once('/')
                .and_then(|(middle, end)| Some([weight(middle)?, weight(end)?]));
            pair.ok_or_else(|| RowFault::Weights(excerpt(word)))
        };
        let columns = words.map(column).collect::<Result<Vec<_>, _>>()?;
        if columns.len() > term.width() {
            return Err(RowFault::TooMany {
                term: term.name(),
                found: columns.len(),
                most: term.width(),
            });
        }
        Ok(WeightsRow { line, term, symbol, columns })
    }
}
