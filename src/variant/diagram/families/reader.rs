//! Finds the uses of a key, by side and by piece, and reads them into a game.

use std::ops::RangeInclusive;

use crate::board::{Color, KindSet};
use crate::rules::{Definition, Findings};
use crate::variant::diagram::keys;
use crate::variant::diagram::parameters::{DiagramParameter, DiagramParameters};

pub struct KeyReader<'a, 'text> {
    pub game: &'a mut Definition,
    pub parameters: &'a DiagramParameters<'text>,
    pub findings: &'a mut Findings,
    /// Black's regions are White's turned half round, not mirrored.
    pub rotates: bool,
}

/// The sides that a use of a key is for.
pub fn sides(parameter: &DiagramParameter<'_>) -> impl Iterator<Item = Color> + use<> {
    let named = keys::split_side(parameter.key).1;
    Color::BOTH.into_iter().filter(move |&color| named.is_none_or(|named| named == color))
}

impl<'text> KeyReader<'_, 'text> {
    pub(super) fn get(&self, key: &str) -> Option<DiagramParameter<'text>> {
        self.parameters.get(key)
    }

    /// The uses of a key and of its forms for one side. Each overrides those before it.
    pub(super) fn uses(&self, key: &str) -> Vec<DiagramParameter<'text>> {
        self.parameters.with_sides(key)
    }

    /// The uses of a key that is written `pieces:value`, each with its pieces and the rest.
    /// Without pieces it is for all of them.
    pub(super) fn uses_by_piece(
        &mut self,
        key: &str,
        parts_in_value: usize,
    ) -> Vec<(KindSet, DiagramParameter<'text>)> {
        let uses = self.uses(key);
        let scoped = |parameter: DiagramParameter<'text>| {
            let colons = parameter.value.matches(':').count();
            match parameter.split(':') {
                Some((pieces, rest)) if colons >= parts_in_value || rest.value == "none" => {
                    (self.pieces(pieces), rest)
                }
                _ => (self.game.kinds().collect(), parameter),
            }
        };
        uses.into_iter().map(scoped).collect()
    }

    pub(super) fn switch(&mut self, key: &str, default: bool) -> bool {
        self.parameters.switch(key, default, self.findings)
    }

    pub(super) fn number(&mut self, key: &str, range: RangeInclusive<i32>, default: i32) -> i32 {
        self.parameters.number(key, range, default, self.findings)
    }

    pub(super) fn pieces_or(&mut self, key: &str, default: KindSet) -> KindSet {
        self.get(key).map_or(default, |parameter| self.pieces(parameter))
    }

    pub(super) fn pieces_by_side(&mut self, key: &str, mut kinds: [KindSet; 2]) -> [KindSet; 2] {
        for parameter in self.uses(key) {
            let named = self.pieces(parameter);
            sides(&parameter).for_each(|color| kinds[color.index()] = named);
        }
        kinds
    }

    /// Refuses keys that only adjust a rule which is off. A parent's may stay.
    pub(super) fn refuse_without(&mut self, needed: &str, keys: &[&str]) {
        for parameter in keys.iter().flat_map(|key| self.parameters.with_sides(key)) {
            if !parameter.item.is_inherited && !parameter.is_off() {
                parameter.reject(self.findings, format!("it has no effect without {needed}"));
            }
        }
    }
}
