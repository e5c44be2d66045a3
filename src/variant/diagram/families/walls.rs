//! The duck, and pieces that turn to stone.

use super::KeyReader;
use crate::board::MAX_KINDS;
use crate::rules::{Petrifying, check_kind_count};

impl KeyReader<'_, '_> {
    /// This comes last, since the wall must be the last kind and no key may name it.
    pub(super) fn read_walls(&mut self) {
        let old = self.game.petrifying.unwrap_or_default();
        let rule = Petrifying {
            capturers: self.pieces_or("petrify", old.capturers),
            bystanders: self.switch("petrifyBlast", old.bystanders) && self.game.blast.is_some(),
        };
        if self.game.blast.is_none() {
            self.refuse_without("blast=1", &["petrifyBlast"]);
        }
        self.game.petrifying = Some(rule).filter(|&rule| rule != Petrifying::default());
        self.game.has_duck = self.switch("duck", self.game.has_duck);
        let count = self.game.pieces.len();
        if (self.game.has_duck || self.game.petrifying.is_some())
            && (count < MAX_KINDS || check_kind_count(count + 1, self.findings))
        {
            self.game.add_wall(if self.game.has_duck { "duck" } else { "stone" });
        }
    }
}
