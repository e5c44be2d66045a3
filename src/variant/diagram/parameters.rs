//! The `key=value` lines of a definition, as typed values.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::items::DiagramItem;
use super::keys;
use super::pieces::PieceLine;
use crate::board::Geometry;
use crate::rules::Findings;
use crate::rules::xbetza::{self, Movement};
use crate::text::excerpt;

/// The longest value of a key that is played by, in characters.
const LONGEST_VALUE: usize = 1000;
/// The same for a table, which may have an entry for each pair of types.
const LONGEST_TABLE: usize = 10_000;
/// The most uses of one rule's key.
const MOST_USES: usize = 200;

/// One use of a key.
#[derive(Clone, Copy)]
pub struct DiagramParameter<'a> {
    pub item: &'a DiagramItem,
    pub key: &'a str,
    pub value: &'a str,
    /// Which game of the line of parents wrote it, from 0 for the first.
    pub generation: usize,
    /// The last piece line before it in its own text.
    pub piece_before: Option<&'a DiagramItem>,
}

impl<'a> DiagramParameter<'a> {
    /// The same use with only a slice of its value, at which errors then point.
    pub fn part(&self, value: &'a str) -> Self {
        DiagramParameter { value: value.trim(), ..*self }
    }

    pub fn split(&self, at: char) -> Option<(Self, Self)> {
        self.value.split_once(at).map(|(front, back)| (self.part(front), self.part(back)))
    }

    /// The two sides of a colon, which the value must have.
    pub fn pair(&self, example: &str, findings: &mut Findings) -> Option<(Self, Self)> {
        let pair = self.split(':');
        if pair.is_none() {
            let found = excerpt(self.value);
            self.reject(findings, format!("expected a value like {example}, found '{found}'"));
        }
        pair
    }

    /// The parts between commas and blanks.
    pub fn entries(self) -> impl Iterator<Item = Self> {
        self.value.split([',', ' ']).filter(|entry| !entry.is_empty()).map(move |e| self.part(e))
    }

    pub fn number(&self, range: RangeInclusive<i32>, findings: &mut Findings) -> Option<i32> {
        let number = self.value.trim_end_matches([';', ',', '.']).parse().ok();
        let number = number.filter(|number| range.contains(number));
        if number.is_none() {
            let (low, high, found) = (range.start(), range.end(), excerpt(self.value));
            let why = format!("expected a number from {low} to {high}, found '{found}'");
            self.reject(findings, why);
        }
        number
    }

    /// Reads the value as XBetza.
    pub fn movement(&self, geometry: &Geometry, findings: &mut Findings) -> Option<Movement> {
        let DiagramParameter { item, key, value, .. } = *self;
        let movement = xbetza::parse(value, geometry.files, geometry.ranks);
        for error in movement.as_ref().err().into_iter().flatten() {
            findings.errors.push(item.problem_at(value, error.offset, format!("{key}: {error}")));
        }
        for assumption in movement.iter().flat_map(|movement| &movement.assumptions) {
            findings.warn(item.line, format!("{key}: {assumption}"));
        }
        movement.ok()
    }

    /// The piece line that it follows and belongs to. A parent's may have been replaced.
    pub fn owner(&self, lines: &[PieceLine<'_>], findings: &mut Findings) -> Option<usize> {
        let is_before = |item| self.piece_before.is_some_and(|before| std::ptr::eq(before, item));
        let owner = lines.iter().position(|line| is_before(line.item));
        if owner.is_none() && !(self.item.is_inherited && self.piece_before.is_some()) {
            self.reject(findings, "it must follow the line of the piece that it is for");
        }
        owner
    }

    /// Reports that the value is wrong, pointing at it.
    pub fn reject(&self, findings: &mut Findings, why: impl std::fmt::Display) {
        findings.errors.push(self.item.problem_at(self.value, 0, format!("{}: {why}", self.key)));
    }

    pub fn is_off(&self) -> bool {
        ["", "0", "off", "none", "false"].contains(&self.value)
    }

    /// Whether this use of the key is within the limits. Warns if it is odd.
    fn may_follow(&self, earlier: &[DiagramParameter<'_>], findings: &mut Findings) -> bool {
        let DiagramParameter { item, key, value, .. } = *self;
        if earlier.is_empty() && keys::find(key).is_none() {
            let hint = keys::similar(key).map(|known| format!("; did you mean '{known}'?"));
            let what = format!("unknown key '{}' is ignored", excerpt(key));
            findings.warn(item.line, what + &hint.unwrap_or_default());
        }
        if earlier.len() >= MOST_USES && keys::is_rule(key) {
            self.reject(findings, format!("the key is used over {MOST_USES} times"));
            return false;
        }
        if !keys::is_played(key) {
            return true;
        }
        let longest = if keys::is_table(key) { LONGEST_TABLE } else { LONGEST_VALUE };
        if value.chars().count() > longest {
            self.reject(findings, format!("the value is over {longest} characters long"));
            return false;
        }
        let has_one_value = keys::has_one_value(key);
        if let Some(last) = earlier.last().filter(|last| has_one_value && last.value != value) {
            let (old, new) = (excerpt(last.value), excerpt(value));
            findings.warn(item.line, format!("{key}: '{new}' replaces the earlier '{old}'"));
        }
        true
    }
}

pub struct DiagramParameters<'a> {
    by_key: HashMap<&'a str, Vec<DiagramParameter<'a>>>,
    /// By generation, the number that its squares give to White's edge.
    first_ranks: Vec<i32>,
}

impl<'a> DiagramParameters<'a> {
    /// A key that a game uses replaces all of its parent's uses of that key, unless it is one that
    /// is given by piece.
    pub fn collect(generations: &'a [Vec<DiagramItem>], findings: &mut Findings) -> Self {
        let mut all = DiagramParameters { by_key: HashMap::new(), first_ranks: Vec::new() };
        for (generation, items) in generations.iter().enumerate() {
            // A game has its own name, and XBoard and the network know only the parent's rules.
            all.by_key.retain(|key, _| !["name", "title", "xboardName", "evalFile"].contains(key));
            let mut own: HashMap<&str, Vec<DiagramParameter>> = HashMap::new();
            let mut piece_before = None;
            for item in items {
                piece_before = Some(item).filter(|item| item.is_piece).or(piece_before);
                let Some((key, value)) = item.parameter() else { continue };
                let parameter = DiagramParameter { item, key, value, generation, piece_before };
                let uses = own.entry(key).or_default();
                if parameter.may_follow(uses, findings) {
                    uses.push(parameter);
                }
            }
            let inherited = all.first_ranks.last().copied().unwrap_or(1);
            let numbers_ranks = own.contains_key("firstRank");
            for (key, uses) in own {
                let kept = all.by_key.entry(key).or_default();
                let belongs_to_line = |used: &DiagramParameter<'_>| {
                    keys::OF_A_LINE.contains(&key) && used.piece_before.is_some()
                };
                kept.retain(|used| keys::is_by_piece(key) || belongs_to_line(used));
                kept.extend(uses);
            }
            let first_rank = numbers_ranks.then(|| all.number("firstRank", 0..=99, 1, findings));
            all.first_ranks.push(first_rank.unwrap_or(inherited));
        }
        all
    }

    pub fn first_rank(&self, generation: usize) -> i32 {
        self.first_ranks[generation]
    }

    pub fn all(&self, key: &str) -> &[DiagramParameter<'a>] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }

    /// The uses that count of a key and of its forms for one side, each overriding those before.
    pub fn with_sides(&self, key: &str) -> Vec<DiagramParameter<'a>> {
        let mut uses = Vec::new();
        for side in ["", "White", "Black"] {
            let all = self.all(&format!("{key}{side}"));
            let counted = if keys::is_by_piece(key) { 0 } else { all.len().saturating_sub(1) };
            uses.extend(&all[counted..]);
        }
        uses.sort_by_key(|parameter: &DiagramParameter<'_>| parameter.generation);
        uses
    }

    /// The last use of a key, which is the one that counts.
    pub fn get(&self, key: &str) -> Option<DiagramParameter<'a>> {
        self.all(key).last().copied()
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key).map(|parameter| parameter.value).filter(|value| !value.is_empty())
    }

    pub fn number(
        &self,
        key: &str,
        range: RangeInclusive<i32>,
        default: i32,
        findings: &mut Findings,
    ) -> i32 {
        let parameter = self.get(key).filter(|parameter| !parameter.value.is_empty());
        parameter.and_then(|parameter| parameter.number(range, findings)).unwrap_or(default)
    }

    pub fn switch(&self, key: &str, default: bool, findings: &mut Findings) -> bool {
        self.number(key, 0..=1, default.into(), findings) == 1
    }
}
