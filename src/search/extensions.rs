//! Extensions for moves that cannot go on for long: counted checks, and forced captures.

use super::constants::*;
use super::worker::SearchWorker;
use crate::board::{Bitboard, KindSet};
use crate::game::Stage;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// The plies to add at a node whose side is in check or must capture.
    #[inline(never)]
    pub fn forced_extension(&mut self) -> i32 {
        if !self.selective || self.ply as i32 >= 2 * self.root_depth {
            return 0;
        }
        if !self.position.must_capture() {
            return (self.style.counts_checks && self.position.king_in_check()).into();
        }
        self.generated.clear();
        self.position.list(Stage::Noisy, KindSet::ALL, &mut self.generated);
        (self.generated.len() <= MOST_EXTENDED_CAPTURES).into()
    }
}
