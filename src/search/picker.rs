//! The staged move picker: the TT move, good captures by MVV-LVA and capture history, the killer,
//! quiet moves by history and threats, and bad captures. Moves are generated only when they are needed.

use super::constants::DEAREST_ATTACKER;
use super::history::ContinuationRows;
use super::move_lists::{rank, take_best};
use super::quiet_checks;
use super::worker::SearchWorker;
use crate::board::{Bitboard, KindSet};
use crate::game::{Move, Stage};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PickerStage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
    /// In quiescence search, after the good captures.
    Checks,
}

pub struct MovePicker {
    stage: PickerStage,
    /// Which of the worker's lists are this node's.
    pub lists: usize,
    tt_move: Option<Move>,
    killer: Option<Move>,
    rows: ContinuationRows,
    /// If set, quiet moves and the captures whose SEE is below it are left out.
    see_threshold: Option<i32>,
    with_checks: bool,
    skip_quiets: bool,
    next_bad_noisy: usize,
}

impl MovePicker {
    pub fn all(
        lists: usize,
        tt_move: Option<Move>,
        killer: Option<Move>,
        rows: ContinuationRows,
    ) -> MovePicker {
        let killer = killer.filter(|_| killer != tt_move);
        MovePicker {
            stage: PickerStage::TtMove,
            lists,
            tt_move,
            killer,
            rows,
            see_threshold: None,
            with_checks: false,
            skip_quiets: false,
            next_bad_noisy: 0,
        }
    }

    /// Only the captures and promotions that win at least `threshold`.
    pub fn noisy(lists: usize, tt_move: Option<Move>, threshold: i32) -> MovePicker {
        MovePicker {
            see_threshold: Some(threshold),
            ..MovePicker::all(lists, tt_move, None, [0; 3])
        }
    }

    /// After the captures, the quiet checks and gains that lose nothing.
    pub fn with_checks(self, with_checks: bool) -> MovePicker {
        MovePicker { with_checks, ..self }
    }

    pub fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    /// Whether the last move given is a capture known not to lose material.
    pub fn gave_good_capture(&self) -> bool {
        self.stage == PickerStage::GoodNoisy
    }

    #[inline(always)]
    pub fn next<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        loop {
            let found = match self.stage {
                PickerStage::TtMove => {
                    self.stage = PickerStage::GenerateNoisy;
                    self.tt_move.filter(|&tt_move| {
                        worker.position.is_legal(tt_move) && self.admits(worker, tt_move)
                    })
                }
                PickerStage::GenerateNoisy => self.list_noisy(worker),
                PickerStage::GoodNoisy => match self.next_good_noisy(worker) {
                    None if self.with_checks => self.list_checks(worker),
                    None if self.see_threshold.is_some() => return None,
                    found => found,
                },
                PickerStage::Killer => {
                    self.stage = PickerStage::GenerateQuiet;
                    if let Some(killer) = self.killer {
                        worker.prefetch(killer);
                    }
                    let position = &worker.position;
                    self.killer = self.killer.filter(|&killer| {
                        !self.skip_quiets && !position.is_noisy(killer) && position.is_legal(killer)
                    });
                    self.killer
                }
                PickerStage::GenerateQuiet => self.list_quiets(worker),
                PickerStage::Quiet => self.next_quiet(worker),
                PickerStage::Checks => return self.next_check(worker),
                PickerStage::BadNoisy => {
                    self.next_bad_noisy += 1;
                    return worker.lists[self.lists]
                        .bad_noisy
                        .get(self.next_bad_noisy - 1)
                        .copied();
                }
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn admits<B: Bitboard>(&self, worker: &SearchWorker<'_, B>, tt_move: Move) -> bool {
        self.see_threshold.is_none_or(|threshold| {
            worker.position.is_noisy(tt_move) && worker.see_ge(tt_move, threshold)
        })
    }

    fn list_noisy<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        let idle = worker.idle_pieces();
        worker.generated.clear();
        if worker.style.has_duck {
            worker.generate_base_moves(Stage::Noisy, [self.tt_move, None]);
        } else {
            worker.position.list_without(Stage::Noisy, KindSet::ALL, idle, &mut worker.generated);
        }
        if worker.handicap.overlooks() && !worker.is_forced() {
            worker.handicap.overlook(worker.position.key(), &mut worker.generated);
        }
        worker.lists[self.lists].ranked.clear();
        worker.lists[self.lists].bad_noisy.clear();
        for index in 0..worker.generated.len() {
            let (noisy, position) = (worker.generated[index], &worker.position);
            if Some(noisy) != self.tt_move {
                let (piece, victim) = (position.moved_piece(noisy), position.victim(noisy));
                let score = worker.tunables.order_victim * worker.gain(noisy)
                    - worker.model.value(piece.kind()).min(DEAREST_ATTACKER)
                    + worker.history.noisy(piece, noisy, victim);
                worker.lists[self.lists].ranked.push(rank(noisy, score));
            }
        }
        self.stage = PickerStage::GoodNoisy;
        None
    }

    #[inline(always)]
    fn next_good_noisy<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        while let Some((noisy, score)) = take_best(&mut worker.lists[self.lists].ranked) {
            if self.see_threshold.is_none() {
                worker.prefetch(noisy);
            }
            // A capture that has often worked may lose a little.
            if worker.see_ge(noisy, self.see_threshold.unwrap_or(-score / 72)) {
                return Some(noisy);
            }
            worker.lists[self.lists].bad_noisy.push(noisy);
        }
        self.stage = PickerStage::Killer;
        None
    }

    fn list_quiets<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        self.stage = PickerStage::Quiet;
        if self.skip_quiets {
            return None;
        }
        if worker.style.has_duck {
            worker.list_quiet_base_moves(self.lists, [self.tt_move, self.killer]);
        } else {
            worker.list_quiets(self.lists, self.rows);
        }
        if worker.style.has_threats {
            worker.favour_threats(self.lists);
        }
        None
    }

    #[inline(never)]
    fn list_checks<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        self.stage = PickerStage::Checks;
        let (rows, by_drops_only) = (worker.rows(), !worker.style.counts_checks);
        let ranked = &mut worker.lists[self.lists].ranked;
        quiet_checks::list(&worker.position, worker.history, rows, by_drops_only, ranked);
        if !worker.style.quiet_gainers.is_empty() {
            worker.list_quiet_gains(self.lists);
        }
        None
    }

    #[inline(never)]
    fn next_check<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        loop {
            let (check, _) = take_best(&mut worker.lists[self.lists].ranked)?;
            if worker.see_ge(check, 0) {
                return Some(check);
            }
        }
    }

    #[inline(always)]
    fn next_quiet<B: Bitboard>(&mut self, worker: &mut SearchWorker<'_, B>) -> Option<Move> {
        while !self.skip_quiets
            && let Some((quiet, _)) = take_best(&mut worker.lists[self.lists].ranked)
        {
            if Some(quiet) != self.tt_move && Some(quiet) != self.killer {
                worker.prefetch(quiet);
                return Some(quiet);
            }
        }
        self.stage = PickerStage::BadNoisy;
        None
    }
}
