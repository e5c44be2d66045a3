//! Tries every move in search of a short forced win. Pruning can hide one for many depths, behind
//! a quiet sacrifice or a zugzwang, and a player expects an engine to see it at once.

use super::counter::NodeCounter;
use super::shared::SharedSearch;
use super::style::may_win_without_moving;
use crate::board::Bitboard;
use crate::game::{Endings, Move, Position};
use crate::rules::{Rules, Wdl};

/// The mate search makes one move for this many of the search's. Its moves cost a tenth as much.
const SEARCH_NODES_PER_MOVE: u64 = 3;
/// A search to this depth or less makes too few nodes to share, so the mate search gets these.
const SHALLOW: (u32, u64) = (10, 1_500_000);
/// An attempt is given up once it has cost this many times its allowance.
const OVERRUN: u64 = 4;

#[derive(Default)]
pub struct MateSearch {
    /// There is no win in this many moves.
    ruled_out: u32,
    /// An attempt has been given up after making this many moves.
    known_cost: u64,
    /// The quickest win, against the longest defence.
    pub line: Option<Vec<Move>>,
}

struct MateAttempt<'a, 'm, B> {
    position: Position<B>,
    counter: &'a mut NodeCounter<'m>,
    /// By the moves left, the defence that last held.
    defences: Vec<Option<Move>>,
    /// Games often end with a move of the loser's, so a last reply is looked at.
    tries_last_reply: bool,
    moves_made: u64,
    /// Past this many moves no more wins are found.
    limit: u64,
}

impl MateSearch {
    /// Looks for the wins that lie within a depth, as far as the search so far has paid for.
    pub fn advance<B: Bitboard>(
        &mut self,
        shared: &SharedSearch<'_, B>,
        counter: &mut NodeCounter<'_>,
        depth: i32,
    ) {
        // With the duck this would cost far more than the search, which tries few placements.
        let has_duck = shared.style.has_duck;
        let is_shallow = !has_duck && shared.limits.depth.is_some_and(|limit| limit <= SHALLOW.0);
        let allowance = if is_shallow { SHALLOW.1 } else { counter.nodes / SEARCH_NODES_PER_MOVE };
        // A side in check has few moves now, and many soon.
        let breadth = shared
            .moves
            .len()
            .max(shared.position.of_color(shared.position.side_to_move()).count() as usize * 3)
            .max(10);
        while self.line.is_none() && !counter.aborted {
            let moves = self.ruled_out + 1;
            let cost = (breadth as u64).saturating_pow(moves).max(self.known_cost);
            if 2 * moves - 1 > depth as u32 || cost > allowance {
                return;
            }
            let (defences, limit) = (vec![None; moves as usize], allowance.saturating_mul(OVERRUN));
            let mut attempt = MateAttempt {
                position: shared.position.clone(),
                counter,
                defences,
                tries_last_reply: !has_duck && is_lost_by_moving(shared.position.rules()),
                moves_made: 0,
                limit,
            };
            let Some(first) = attempt.winning_move(&shared.moves, moves) else {
                if attempt.moves_made >= limit {
                    self.known_cost = limit;
                } else {
                    self.ruled_out = moves;
                }
                continue;
            };
            attempt.limit = u64::MAX;
            self.line = attempt.line_from(first, moves);
            self.ruled_out = moves;
        }
    }
}

fn is_lost_by_moving(rules: &Rules) -> bool {
    may_win_without_moving(rules)
        || rules.extinction.as_ref().is_some_and(|rule| rule.result == Wdl::Win)
        || rules.flag.as_ref().is_some_and(|flag| flag.allows_reply)
        || rules.castling_goals.can_win()
        || rules.several_royals.is_some()
        || rules.petrifying.is_some()
}

impl<B: Bitboard> MateAttempt<'_, '_, B> {
    fn after<R>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> R) -> R {
        self.moves_made += 1;
        self.counter.count_other_work();
        self.position.make(mv);
        let answer = ask(self);
        self.position.unmake();
        answer
    }

    fn winning_move(&mut self, choices: &[Move], moves: u32) -> Option<Move> {
        let wins = |&mv: &Move| {
            !self.counter.aborted
                && self.moves_made < self.limit
                && self.after(mv, |attempt| attempt.is_lost(moves - 1))
        };
        choices.iter().copied().find(wins)
    }

    /// Whether the side to move wins with this many moves or fewer.
    fn is_won(&mut self, moves: u32) -> bool {
        match self.position.terminal(Endings::All) {
            Some(outcome) => outcome.winner == Some(self.position.side_to_move()),
            None => moves > 0 && self.winning_move(&self.position.legal_moves(), moves).is_some(),
        }
    }

    /// Whether the side to move loses to this many more of the opponent's moves.
    fn is_lost(&mut self, moves: u32) -> bool {
        let position = &self.position;
        // Replies are tried only in a game that goes on, so a draw must then be heard of too.
        let tries_replies = moves > 0 || self.tries_last_reply;
        let endings = if tries_replies { Endings::All } else { Endings::Losses };
        if let Some(outcome) = position.terminal(endings) {
            return outcome.winner == Some(!position.side_to_move());
        }
        if !tries_replies {
            return false;
        }
        let (mut replies, likeliest) = (position.legal_moves(), self.defences[moves as usize]);
        replies.sort_by_cached_key(|&reply| (Some(reply) != likeliest, !position.is_noisy(reply)));
        let defence =
            replies.into_iter().find(|&reply| !self.after(reply, |attempt| attempt.is_won(moves)));
        self.defences[moves as usize] = defence.or(likeliest);
        defence.is_none()
    }

    /// Plays out a win that takes exactly this many moves. `None` if the search is stopped first.
    fn line_from(&mut self, first: Move, moves: u32) -> Option<Vec<Move>> {
        let mut line = vec![first];
        self.position.make(first);
        for left in (1..moves).rev() {
            let replies = self.position.legal_moves();
            let holds_out = |&reply: &Move| !self.after(reply, |attempt| attempt.is_won(left - 1));
            let Some(reply) = replies.into_iter().find(holds_out) else { break };
            self.position.make(reply);
            let next = self.winning_move(&self.position.legal_moves(), left)?;
            self.position.make(next);
            line.extend([reply, next]);
        }
        if self.position.outcome().is_none() {
            // Every reply loses on the spot.
            line.extend(self.position.legal_moves().first());
        }
        Some(line).filter(|_| !self.counter.aborted)
    }
}
