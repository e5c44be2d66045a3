//! Forced capture, blasts and immunity.

use super::KeyReader;
use crate::rules::Blast;

impl KeyReader<'_, '_> {
    pub(super) fn read_captures(&mut self) {
        self.game.must_capture = self.switch("mustCapture", self.game.must_capture);
        self.game.mutually_immune = self.pieces_or("mutuallyImmune", self.game.mutually_immune);
        let old = self.game.blast.unwrap_or_default();
        self.game.blast = self.switch("blast", self.game.blast.is_some()).then(|| Blast {
            sheltered: self.pieces_or("blastSheltered", old.sheltered),
            immune: self.pieces_or("blastImmune", old.immune),
        });
        if self.game.blast.is_none() {
            self.refuse_without("blast=1", &["blastSheltered", "blastImmune"]);
        }
    }
}
