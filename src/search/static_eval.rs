//! A node's static evaluation: lazy, raw and corrected.

use super::constants::*;
use super::node::Node;
use super::tt::{Bound, TtEntry};
use super::value::{NO_VALUE, WIN_BOUND, is_decisive};
use super::worker::{SearchWorker, StackEntry};
use crate::board::Bitboard;
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Evaluates a node of the main search, sees whether it is improving, and readies the stack.
    #[inline(always)]
    pub fn set_up_node(&mut self, node: &mut Node) {
        if node.excluded.is_some() {
            (node.is_forced, node.eval) = (self.is_forced(), self.stack(0).eval);
        } else {
            self.static_eval(node);
            self.store_eval(node);
            let inherited = self.stack(1).double_extensions;
            let here = self.stack_mut(0);
            (here.eval, here.double_extensions) = (node.eval, inherited);
        }
        self.stack_mut(1).killer = None;
        self.stack_mut(2).cutoffs = 0;
        let earlier =
            if self.stack(2).eval == NO_VALUE { self.stack(4).eval } else { self.stack(2).eval };
        node.improving = node.eval > earlier;
    }

    /// Fills in the node's evaluations, unless it is forced.
    #[inline(always)]
    pub fn static_eval(&mut self, node: &mut Node) {
        node.is_forced = self.is_forced();
        if node.is_forced {
            return;
        }
        let StackEntry { eval: before, current, .. } = *self.stack(1);
        if current == Some(Move::PASS) && before != NO_VALUE && self.style.has_lazy_eval {
            // The board is the same, so only the tempo counts differently.
            node.eval = self.tunables.tempo_swing - before;
        } else {
            node.raw_eval = match node.tt_entry {
                Some(entry) if entry.eval != NO_VALUE => entry.eval,
                _ => self.raw_eval(),
            };
            node.eval = self.corrected(node.raw_eval);
        }
        let is_closer =
            |entry: &TtEntry| !is_decisive(entry.value) && entry.settles(node.eval, node.eval);
        node.estimate = node.tt_entry.filter(is_closer).map_or(node.eval, |entry| entry.value);
    }

    /// Saves a new raw evaluation in the TT, in case the node is left without a result.
    #[inline(always)]
    pub fn store_eval(&self, node: &Node) {
        if node.tt_entry.is_none() && node.raw_eval != NO_VALUE {
            self.store(node.tt_entry(NO_VALUE, Bound::None, 0));
        }
    }

    /// Lazy evaluation: the last one, changed by what the last move took and where it went. `None`
    /// if the TT has a real one, or in an endgame, where one move can change too much.
    #[inline(always)]
    pub fn lazy_eval(&self, node: &Node) -> Option<i32> {
        let (position, StackEntry { eval: before, current, .. }) = (&self.position, *self.stack(1));
        let is_known = node.tt_entry.is_some_and(|entry| entry.eval != NO_VALUE);
        let is_safe = before != NO_VALUE
            && self.selective
            && self.style.has_lazy_eval
            && !position.in_check();
        let last = current.filter(|last| is_safe && !is_known && last.is_plain())?;
        let taken = position.last_captured().map_or(0, |victim| self.model.value(victim.kind()));
        let placing = self.model.placement_gain(position.piece_at(last.to())?, last);
        (position.occupied().count() > ENDGAME_PIECES)
            .then_some(-before - taken - placing + self.tunables.tempo_swing)
    }

    /// With the correction history, and fading as the halfmove clock or a count runs down.
    #[inline(always)]
    pub fn corrected(&self, raw: i32) -> i32 {
        let position = &self.position;
        let faded = match position.rules().draw_moves {
            Some(moves) => {
                raw - raw * position.halfmove_clock().min(2 * moves) as i32 / (4 * moves as i32)
            }
            None => raw,
        };
        let faded =
            if self.style.has_counting { self.model.within_count(position, faded) } else { faded };
        let error = self.history.correction(position, &self.rows())
            + self.handicap.eval_error(position.key());
        (faded + error).clamp(1 - WIN_BOUND, WIN_BOUND - 1)
    }
}
