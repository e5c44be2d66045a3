//! Claims, and offers of a draw.
//!
//! A host that tests claims punishes a true one that it cannot confirm. There the loser
//! announces the result, and a draw is offered, which such a host treats as a claim if it can.

use std::io;

use super::XBoardSession;
use super::output::say;
use crate::board::Color;
use crate::game::{Ending, Outcome};
use crate::search::Score;

/// A draw is accepted at this score, and after `LONG_GAME` moves at any that is not positive.
const WORSE: i32 = -100;
const LONG_GAME: u64 = 40;

impl XBoardSession {
    /// Offers a draw that the rules have brought about, where it is not safe to claim.
    pub(super) fn offer_unclaimable_draw(&self, outcome: Option<Outcome>) -> io::Result<()> {
        let is_draw = outcome.is_some_and(|outcome| outcome.winner.is_none());
        if is_draw && self.host.tests_claims() { say("offer draw") } else { Ok(()) }
    }

    /// Announces the end of the game if that is safe for the engine, which plays `side`.
    /// Returns whether it did.
    pub(super) fn claim(&self, outcome: Option<Outcome>, side: Color) -> io::Result<bool> {
        let is_safe = |outcome: &Outcome| {
            !self.host.tests_claims()
                || outcome.winner == Some(!side)
                || outcome.ending == Ending::Checkmate && self.host.is_runner()
        };
        let Some(outcome) = outcome.filter(is_safe) else { return Ok(false) };
        say(format_args!("{} {{{outcome}}}", outcome.result())).map(|()| true)
    }

    pub(super) fn consider_draw(&self) -> io::Result<()> {
        let is_welcome = match self.score {
            Some(Score::Mate(moves)) => moves < 0,
            Some(Score::Centipawns(value)) => {
                value <= if self.game.move_number() > LONG_GAME { 0 } else { WORSE }
            }
            None => false,
        };
        if is_welcome { say("offer draw") } else { Ok(()) }
    }
}
