//! Weights as text, which `caravan tune` writes. docs/tuning.md has the format.

use super::terms::{Term, Weights};
use crate::board::Kind;
use crate::text::excerpt;
use crate::variant::{Fingerprint, Variant};

const MAGIC: &str = "caravan-weights";
const VERSION: u32 = 1;
/// Keeps every sum of weights inside 32 bits.
pub const HEAVIEST: f32 = 5000.0;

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
    pub(super) fingerprint: Fingerprint,
    /// The name of the game that it was made for.
    game: String,
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    line: usize,
    term: Term,
    letter: Option<char>,
    columns: Vec<[f32; 2]>,
}

impl WeightsFile {
    pub fn parse(text: &str, source: &str) -> Result<WeightsFile, String> {
        let mut lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut heading =
            |key: &str| lines.next().and_then(|(_, line)| line.strip_prefix(key)).map(str::trim);
        let version = heading(MAGIC)
            .ok_or(format!("{source} is not a weights file or a network: it begins with neither '{MAGIC}' nor 'caravan-network'"))?;
        if version.parse() != Ok(VERSION) {
            return Err(format!(
                "{source} has format version '{}', but this Caravan reads only {VERSION}",
                excerpt(version)
            ));
        }
        let rules = heading("rules").and_then(|rest| {
            let (digits, game) = rest.split_once(' ')?;
            Some((Fingerprint(u64::from_str_radix(digits, 16).ok()?), excerpt(game)))
        });
        let (fingerprint, game) = rules.ok_or(format!(
            "{source} is damaged: its second line must be 'rules FINGERPRINT GAME'"
        ))?;
        let mut rows = Vec::new();
        for (number, line) in lines {
            if line == "end" {
                return Ok(WeightsFile { source: source.into(), fingerprint, game, rows });
            }
            rows.push(
                Row::parse(number, line)
                    .map_err(|why| format!("{source}, line {number}: {why}"))?,
            );
        }
        Err(format!("{source} is cut short: it has no 'end' line"))
    }

    /// The weights that ship for a game's rules, if any do.
    pub(super) fn tuned_for(variant: &Variant) -> Option<WeightsFile> {
        let fingerprint = variant.fingerprint();
        let mut files =
            TUNED.iter().filter_map(|text| WeightsFile::parse(text, "the built-in weights").ok());
        files.find(|file| file.fingerprint == fingerprint)
    }

    /// Overwrites the weights that the file lists.
    pub(super) fn apply(&self, variant: &Variant, weights: &mut Weights) -> Result<(), String> {
        let WeightsFile { source, game, .. } = self;
        if self.fingerprint != variant.fingerprint() {
            return Err(format!(
                "{source} is for another game: it was made for {game}, whose rules are not those of {}",
                variant.name
            ));
        }
        for Row { line, term, letter, columns } in &self.rows {
            let unknown =
                |letter| format!("{source}, line {line}: the game has no piece '{letter}'");
            let kind = letter.map_or(Ok(Kind(0)), |letter| {
                variant.kind_of(letter).ok_or_else(|| unknown(letter))
            })?;
            weights[term.of(kind, 0)..][..columns.len()].copy_from_slice(columns);
        }
        Ok(())
    }

    pub fn text(variant: &Variant, weights: &Weights) -> String {
        let mut text =
            format!("{MAGIC} {VERSION}\nrules {} {}\n", variant.fingerprint(), variant.name);
        for &term in Term::ALL {
            let width = match term {
                Term::Rank => variant.geometry.ranks.into(),
                Term::File => variant.geometry.files.div_ceil(2).into(),
                _ => term.width(),
            };
            for kind in variant.kinds().take(if term.is_by_kind() { Kind::SLOTS } else { 1 }) {
                text += term.name();
                if term.is_by_kind() {
                    text += &format!(" {}", variant.piece(kind).letter);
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

impl Row {
    fn parse(line: usize, text: &str) -> Result<Row, String> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let &term = Term::ALL
            .iter()
            .find(|term| term.name() == name)
            .ok_or_else(|| format!("unknown term '{}'", excerpt(name)))?;
        let mut letter = || {
            words
                .next()
                .and_then(|word| word.parse().ok())
                .ok_or(format!("{name} needs a piece's letter"))
        };
        let letter = if term.is_by_kind() { Some(letter()?) } else { None };
        let weight = |text: &str| text.parse().ok().filter(|weight: &f32| weight.abs() <= HEAVIEST);
        let column = |word: &str| {
            let pair = word
                .split_once('/')
                .and_then(|(middle, end)| Some([weight(middle)?, weight(end)?]));
            pair.ok_or_else(|| {
                format!(
                    "'{}' is not two weights within {HEAVIEST} of 0, such as 12/-3.5",
                    excerpt(word)
                )
            })
        };
        let columns = words.map(column).collect::<Result<Vec<_>, _>>()?;
        if columns.len() > term.width() {
            return Err(format!(
                "{name} has {} pairs of weights, but takes {}",
                columns.len(),
                term.width()
            ));
        }
        Ok(Row { line, term, letter, columns })
    }
}
