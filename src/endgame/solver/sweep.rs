//! The sweeps: at each distance in turn, the positions that are won or lost in just so many plies.

use std::collections::HashMap;

use super::super::TableValue;
use super::super::table::Metric;
use super::en_passant::PassingMove;
use super::{CHUNK, RowBoard, Solver, map_in_parallel};
use crate::board::{Bitboard, Color, cpu};
use crate::rules::Wdl;

/// Once fewer rows than one in so many change in a sweep, only their neighbours are looked at again.
const SPARSE: usize = 100;
const NEVER: u16 = u16::MAX;

pub enum Unfinished {
    Interrupted,
    TooLong,
}

/// What other rows read of one side to move's, as of the sweep before.
struct Decided<B> {
    lost: Vec<B>,
    /// Legal, and not won so far.
    open: Vec<B>,
}

/// What only a row's own sweep reads.
#[derive(Clone, Copy, Default)]
struct Pending<B> {
    undecided: B,
    /// These have an exit that does not lose, or not yet.
    held: B,
}

#[derive(Clone, Copy)]
struct RowChange<B> {
    row: usize,
    won: B,
    lost: B,
}

/// One side to move's rows while they are being solved.
struct SideState<'a, B> {
    side: Color,
    /// An undecided position holds the value of its best exit.
    values: &'a mut [u16],
    pending: Vec<Pending<B>>,
    /// By row, the next distance at which an exit decides anything.
    due: Vec<u16>,
    passing: HashMap<usize, Vec<PassingMove>>,
}

/// What the other side's last sweep has changed.
#[derive(Default)]
struct News {
    has_wins: bool,
    has_losses: bool,
    /// The rows that have a move to a changed one, if those are few.
    near: Option<Vec<bool>>,
}

impl<B: Bitboard> Solver<'_, B> {
    pub(super) fn sweep_all(
        &self,
        goes_on: &mut dyn FnMut(u16) -> bool,
    ) -> Result<Vec<u16>, Unfinished> {
        let mut values = vec![0; self.layout.positions() as usize];
        let (white, black) = values.split_at_mut(self.layout.rows * self.layout.row_length());
        let mut states = [self.begin(Color::White, white), self.begin(Color::Black, black)];
        if self.result_by_baring(Color::White).is_some() {
            return Ok(values);
        }
        let mut decided =
            self.legal.clone().map(|open| Decided { lost: vec![B::EMPTY; open.len()], open });
        let replies = states.iter().flat_map(|state| state.passing.values()).flatten();
        let last_reply = replies.filter_map(|passing| passing.reply.value.plies()).max();
        let limit = self.tables.rules.draw_moves.filter(|_| self.metric == Metric::ToZeroing);
        let mut news = [News::default(), News::default()];
        for plies in
            (0..).take_while(|&plies| limit.is_none_or(|moves| u32::from(plies) <= 2 * moves))
        {
            if plies == TableValue::MAX_PLIES {
                return Err(Unfinished::TooLong);
            } else if !goes_on(plies) {
                return Err(Unfinished::Interrupted);
            }
            let changes = [0, 1]
                .map(|side| self.sweep(&mut states[side], &decided[1 - side], &news[side], plies));
            for (side, changes) in changes.iter().enumerate() {
                for change in changes {
                    decided[side].lost[change.row] |= change.lost;
                    decided[side].open[change.row] &= !change.won;
                }
                news[1 - side] = self.news_of(changes, Color::BOTH[1 - side]);
            }
            let is_due = || states.iter().any(|state| state.due.iter().any(|&due| due != NEVER));
            if changes.iter().all(Vec::is_empty) && last_reply < Some(plies) && !is_due() {
                break;
            }
        }
        for state in &mut states {
            for (values, pending) in
                state.values.chunks_mut(self.layout.row_length()).zip(&state.pending)
            {
                self.set(values, pending.undecided, TableValue::DRAW);
            }
        }
        Ok(values)
    }

    fn begin<'v>(&self, side: Color, values: &'v mut [u16]) -> SideState<'v, B> {
        let (rows, length) = (self.layout.rows, self.layout.row_length());
        let (mut pending, mut due) = (vec![Pending::default(); rows], vec![NEVER; rows]);
        let may_pass = self.may_pass[side.index()];
        let chunks = values
            .chunks_mut(CHUNK * length)
            .zip(pending.chunks_mut(CHUNK))
            .zip(due.chunks_mut(CHUNK));
        let passing = map_in_parallel(
            chunks.enumerate().collect(),
            self.in_parallel,
            |(chunk, ((values, pending), due))| {
                cpu::fastest(
                    #[inline(always)]
                    || {
                        let mut passing = Vec::new();
                        for (at, values) in values.chunks_mut(length).enumerate() {
                            let board = self.board(chunk * CHUNK + at);
                            self.first_values(&board, side, values);
                            let legal = self.legal[side.index()][board.row];
                            (pending[at], due[at]) = (Pending { undecided: legal, held: legal }, 0);
                            if may_pass && legal.any() {
                                passing.extend(
                                    Some((board.row, self.passing_moves(&board, side)))
                                        .filter(|row| !row.1.is_empty()),
                                );
                            }
                        }
                        passing
                    },
                )
            },
        );
        SideState { side, values, pending, due, passing: passing.into_iter().flatten().collect() }
    }

    fn sweep(
        &self,
        state: &mut SideState<B>,
        next: &Decided<B>,
        news: &News,
        plies: u16,
    ) -> Vec<RowChange<B>> {
        let SideState { side, values, pending, due, passing } = state;
        let (length, side, passing) = (self.layout.row_length(), *side, &*passing);
        let has_news = news.has_wins || news.has_losses;
        let chunks = values
            .chunks_mut(CHUNK * length)
            .zip(pending.chunks_mut(CHUNK))
            .zip(due.chunks_mut(CHUNK));
        let changes = map_in_parallel(
            chunks.enumerate().collect(),
            self.in_parallel,
            |(chunk, ((values, pending), due))| {
                cpu::fastest(
                    #[inline(always)]
                    || {
                        let mut changes = Vec::new();
                        for (at, (pending, due)) in pending.iter_mut().zip(due).enumerate() {
                            let (row, is_due) = (chunk * CHUNK + at, *due == plies);
                            let passing = if passing.is_empty() { None } else { passing.get(&row) };
                            let is_near =
                                has_news && news.near.as_ref().is_none_or(|near| near[row]);
                            if !(is_due || passing.is_some() || is_near && pending.undecided.any())
                            {
                                continue;
                            }
                            let (values, board) =
                                (&mut values[at * length..][..length], self.board(row));
                            let mut won = if is_due {
                                self.take_exits(values, pending, due, plies)
                            } else {
                                B::EMPTY
                            };
                            let (mut winning, mut escaping) = (B::EMPTY, !B::EMPTY);
                            let doomed = pending.undecided & !pending.held;
                            if let Some(passing) = passing {
                                (winning, escaping) =
                                    self.reaching_with_replies(&board, side, next, passing, plies);
                            } else {
                                if news.has_losses {
                                    winning =
                                        self.reaching(&board, side, &next.lost, pending.undecided);
                                }
                                if doomed.any() && (news.has_wins || is_due) {
                                    escaping = self.reaching(&board, side, &next.open, doomed);
                                }
                            }
                            won |= winning & pending.undecided;
                            let lost = doomed & !escaping & !won;
                            if (won | lost).any() {
                                pending.undecided &= !(won | lost);
                                self.set(values, won, TableValue::new(Wdl::Win, plies));
                                self.set(values, lost, TableValue::new(Wdl::Loss, plies));
                                changes.push(RowChange { row, won, lost });
                            }
                        }
                        changes
                    },
                )
            },
        );
        changes.concat()
    }

    /// Returns the positions that an exit wins at this distance, and lets go of those that it loses.
    #[inline(always)]
    fn take_exits(&self, values: &[u16], pending: &mut Pending<B>, due: &mut u16, plies: u16) -> B {
        let mut won = B::EMPTY;
        *due = NEVER;
        for king in (pending.undecided & pending.held).squares() {
            let exit = TableValue(values[self.layout.slot(self.layout.last(), king)]);
            match exit.plies() {
                Some(distance) if distance > plies => *due = distance.min(*due),
                Some(_) if exit.result() == Wdl::Win => won |= B::single(king),
                Some(_) => pending.held ^= B::single(king),
                None => {}
            }
        }
        won
    }

    #[inline(always)]
    fn set(&self, values: &mut [u16], kings: B, value: TableValue) {
        for king in kings.squares() {
            values[self.layout.slot(self.layout.last(), king)] = value.0;
        }
    }

    /// The positions of a row that have a move within the table to one of `sets`. It may stop
    /// looking once it has found all that are `wanted`.
    #[inline(always)]
    pub(super) fn reaching(&self, board: &RowBoard<B>, side: Color, sets: &[B], wanted: B) -> B {
        let mut found = if side == Color::Black {
            self.reaching_by_king(board, sets[board.row])
        } else {
            B::EMPTY
        };
        for mover in self.places(side).rev() {
            if (wanted & !found).none() {
                break;
            }
            for inner in &self.moves.inner[mover][board.squares[mover].index()] {
                let allowed = inner.needs.allowed(board.occupied);
                if allowed.any() {
                    found |= allowed & self.set_after(board, mover, inner.to, sets);
                }
            }
        }
        found
    }

    #[inline(always)]
    fn reaching_by_king(&self, board: &RowBoard<B>, set: B) -> B {
        let mut found = B::EMPTY;
        for &(step, origins) in &self.moves.king_leaps {
            let places = step.unsigned_abs();
            found |= origins & if step > 0 { set.shift_down(places) } else { set.shift_up(places) };
        }
        for (from, walk) in &self.moves.king_walks {
            found |= if set.has(walk.to) && walk.needs.are_met(board.occupied) {
                B::single(*from)
            } else {
                B::EMPTY
            };
        }
        found
    }

    /// The set of the row that a move leads to, as seen from this one.
    #[inline(always)]
    fn set_after(
        &self,
        board: &RowBoard<B>,
        mover: usize,
        to: crate::board::Square,
        sets: &[B],
    ) -> B {
        let layout = self.layout;
        if mover > 0 {
            let (stride, from) = (layout.strides[mover], layout.slot(mover, board.squares[mover]));
            return sets[board.row - from * stride + layout.slot(mover, to) * stride];
        }
        let mut squares = board.squares;
        squares[0] = to;
        match layout.row_of(&squares) {
            (row, fold) if fold == 0 || sets[row].none() => sets[row],
            (row, fold) => self.moves.unmappers[fold].unmap(sets[row]),
        }
    }

    /// The positions with a move that wins in so many plies, and those with one that does not lose
    /// so soon, in a row where some moves allow a capture en passant.
    #[cold]
    fn reaching_with_replies(
        &self,
        board: &RowBoard<B>,
        side: Color,
        next: &Decided<B>,
        passing: &[PassingMove],
        plies: u16,
    ) -> (B, B) {
        let by_king = |sets: &[B]| {
            if side == Color::Black {
                self.reaching_by_king(board, sets[board.row])
            } else {
                B::EMPTY
            }
        };
        let (mut winning, mut escaping) = (by_king(&next.lost), by_king(&next.open));
        for mover in self.places(side) {
            for inner in &self.moves.inner[mover][board.squares[mover].index()] {
                let allowed = inner.needs.allowed(board.occupied);
                if allowed.none() {
                    continue;
                }
                let [mut lost, mut open] = [&next.lost, &next.open]
                    .map(|sets| self.set_after(board, mover, inner.to, sets));
                for PassingMove { king, reply, .. } in
                    passing.iter().filter(|p| (p.mover, p.to) == (mover, inner.to))
                {
                    let is_known = |result| {
                        reply.value.result() == result && reply.value.plies() < Some(plies)
                    };
                    let only_if = |set: B, holds: bool| {
                        set & !B::single(*king) | if holds { B::single(*king) } else { B::EMPTY }
                    };
                    lost =
                        only_if(lost, (lost.has(*king) || reply.is_forced) && is_known(Wdl::Loss));
                    open =
                        only_if(open, (open.has(*king) || reply.is_forced) && !is_known(Wdl::Win));
                }
                (winning, escaping) = (winning | allowed & lost, escaping | allowed & open);
            }
        }
        (winning, escaping)
    }

    /// For the side that moves into the changed rows.
    fn news_of(&self, changes: &[RowChange<B>], side: Color) -> News {
        let layout = self.layout;
        let near = (changes.len() * SPARSE < layout.rows && !changes.is_empty()).then(|| {
            let mut near = vec![false; layout.rows];
            for change in changes {
                let squares = layout.squares_of(change.row);
                near[change.row] = true;
                for mover in self.places(side) {
                    // A king's move may have been folded, so any image of the other pieces will do.
                    for map in &layout.maps[..if mover == 0 { layout.maps.len() } else { 1 }] {
                        let others = (0..layout.last()).filter(|&piece| piece != mover);
                        let first: usize = others
                            .map(|piece| {
                                layout.strides[piece]
                                    * layout.slot(piece, map.apply(squares[piece]))
                            })
                            .sum();
                        (0..layout.domains[mover].len())
                            .for_each(|slot| near[first + slot * layout.strides[mover]] = true);
                    }
                }
            }
            near
        });
        let (has_wins, has_losses) =
            (changes.iter().any(|c| c.won.any()), changes.iter().any(|c| c.lost.any()));
        News { has_wins, has_losses, near }
    }
}
