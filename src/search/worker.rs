//! One thread's state during an alpha-beta search.

use std::sync::LazyLock;

use super::constants::*;
use super::counter::NodeCounter;
use super::endgame_tables::SearchTables;
use super::history::{ContinuationRows, History};
use super::memory::ThreadMemory;
use super::move_lists::MoveLists;
use super::shared::SharedSearch;
use super::skill::Handicap;
use super::style::SearchStyle;
use super::tt::{Bound, TranspositionTable, TtEntry};
use super::tunables::Tunables;
use super::value::{self, DRAW, MATE, MAX_PLY, NO_VALUE};
use crate::board::{Bitboard, Piece};
use crate::eval::{EvalCache, Evaluation, Model};
use crate::game::{Endings, Move, Outcome, Position};
use crate::rules::Drops;

/// Stack entries before the root, so that looking back needs no test.
const LEAD_IN: usize = 5;

static LOGS: LazyLock<[f64; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f64).ln()));

#[derive(Clone, Copy)]
pub struct StackEntry {
    /// The corrected evaluation; unknown in check.
    pub eval: i32,
    /// The move being searched from here; a pass for a null move.
    pub current: Option<Move>,
    /// That move's row in the continuation history.
    pub row: usize,
    /// The piece that makes it, if it is quiet.
    pub quiet_mover: Option<Piece>,
    /// The plies by which LMR has reduced it.
    pub reduction: i32,
    pub killer: Option<Move>,
    /// The best move found here, for the node before to read.
    pub best: Option<Move>,
    /// How many nodes at this ply have failed high, since the node two plies up began.
    pub cutoffs: u32,
    pub double_extensions: u8,
}

pub struct SearchWorker<'a, B> {
    pub position: Position<B>,
    pub model: &'a Model<B>,
    pub style: SearchStyle,
    pub tunables: Tunables,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut History,
    pub counter: NodeCounter<'a>,
    cache: &'a mut EvalCache,
    /// By ply, the last position evaluated there and its [`Evaluation::idle`].
    idle: Vec<(u64, B)>,
    pub tables: SearchTables<'a>,
    pub handicap: Handicap,
    pub ply: usize,
    stack: Box<[StackEntry; LEAD_IN + MAX_PLY + 2]>,
    /// Two for each ply, since a singular search shares its ply with the node that asked for it.
    pub lists: Vec<MoveLists>,
    pub generated: Vec<Move>,
    /// By ply, the principal variation from there.
    pub pv: Vec<Vec<Move>>,
    pub root_depth: i32,
    pub seldepth: usize,
    /// The node count when the current quiescence search began, and how many more it may take.
    pub qsearch_began: u64,
    pub qsearch_budget: u64,
    /// No null move is tried before this ply.
    pub nmp_min_ply: usize,
    /// False for a search that must overlook nothing within its depth.
    pub selective: bool,
    /// Scales LMP's move counts to the game, in sixteenths.
    pub breadth: i32,
    /// Logarithms, scaled so that the product of two is a reduction.
    pub lmr_logs: [i32; 64],
}

impl<'a, B: Bitboard> SearchWorker<'a, B> {
    pub fn new(
        shared: &'a SharedSearch<'a, B>,
        memory: &'a mut ThreadMemory,
        counter: NodeCounter<'a>,
    ) -> Self {
        let ThreadMemory { history, cache } = memory;
        cache.begin(shared.model, shared.position);
        let root_of_slope = f64::from(shared.tunables.lmr_slope).sqrt();
        let blank = StackEntry {
            eval: NO_VALUE,
            current: None,
            row: 0,
            quiet_mover: None,
            reduction: 0,
            killer: None,
            best: None,
            cutoffs: 0,
            double_extensions: 0,
        };
        SearchWorker {
            position: shared.position.clone(),
            model: shared.model,
            style: shared.style,
            tunables: shared.tunables,
            tt: shared.tt,
            history,
            counter,
            cache,
            idle: vec![(0, B::EMPTY); MAX_PLY + 1],
            tables: shared.tables,
            handicap: shared.handicap,
            ply: 0,
            stack: Box::new([blank; _]),
            lists: std::iter::repeat_with(MoveLists::default).take(2 * MAX_PLY + 2).collect(),
            generated: Vec::new(),
            pv: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            seldepth: 0,
            qsearch_began: 0,
            qsearch_budget: QSEARCH_NODES,
            nmp_min_ply: 0,
            selective: shared.limits.mate.is_none(),
            breadth: if shared.style.has_duck {
                16
            } else {
                (8 + 8 * shared.legal_moves as i32 / USUAL_MOVES).clamp(16, 32)
            },
            lmr_logs: LOGS.map(|log| (log * root_of_slope + 0.5) as i32),
        }
    }

    /// The stack entry this many plies back.
    #[inline(always)]
    pub fn stack(&self, back: usize) -> &StackEntry {
        &self.stack[LEAD_IN + self.ply - back]
    }

    #[inline(always)]
    pub fn stack_mut(&mut self, ahead: usize) -> &mut StackEntry {
        &mut self.stack[LEAD_IN + self.ply + ahead]
    }

    /// The stack entry of the node that led here.
    #[inline(always)]
    pub fn parent_mut(&mut self) -> &mut StackEntry {
        &mut self.stack[LEAD_IN + self.ply - 1]
    }

    /// The continuation rows for a move from here.
    #[inline(always)]
    pub fn rows(&self) -> ContinuationRows {
        [self.stack(1).row, self.stack(2).row, self.stack(4).row]
    }

    /// Starts to fetch what the TT has on the position after a move.
    #[inline(always)]
    pub fn prefetch(&self, mv: Move) {
        let position = &self.position;
        self.tt.prefetch(if self.style.has_drops {
            position.key_after_with_hands(mv)
        } else {
            position.key_after(mv)
        });
    }

    #[inline(always)]
    pub fn make(&mut self, mv: Move) {
        let piece = self.position.moved_piece(mv);
        let row = if mv.is_pass() { 0 } else { self.history.row_after(piece, mv.to()) };
        let quiet_mover = (!self.position.is_noisy(mv)).then_some(piece);
        self.cache.push(self.model, &self.position, self.ply, mv);
        self.position.make(mv);
        self.descend(mv, row, quiet_mover);
        self.cache.prefetch(&self.position);
        self.history.prefetch_correction(&self.position, &self.rows());
        self.counter.count_node();
    }

    pub fn make_null(&mut self) {
        self.cache.push(self.model, &self.position, self.ply, Move::PASS);
        self.position.make_null();
        self.tt.prefetch(self.position.key());
        self.descend(Move::PASS, 0, None);
    }

    #[inline(always)]
    fn descend(&mut self, mv: Move, row: usize, quiet_mover: Option<Piece>) {
        let here = self.stack_mut(0);
        (here.current, here.row, here.quiet_mover, here.reduction) =
            (Some(mv), row, quiet_mover, 0);
        self.ply += 1;
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.position.unmake();
        self.ply -= 1;
    }

    /// The value of a position that the rules have already decided, or that is too deep to go on from.
    #[inline(always)]
    pub fn terminal_value(&mut self) -> Option<i32> {
        if let Some(outcome) = self.position.terminal(Endings::InSearch { ply: self.ply }) {
            return Some(self.value_of(outcome));
        }
        if self.position.is_bared() {
            // A bare king that has not lost is about to bare the other.
            return Some(DRAW);
        }
        if self.tables.most_pieces > 0
            && self.position.occupied().count() <= self.tables.most_pieces
            && let value @ Some(_) = self.tables.value(&self.position, self.ply)
        {
            return value;
        }
        (self.ply >= MAX_PLY).then(|| self.raw_eval())
    }

    /// Whether the side to move is in check, must capture, or has some other duty.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.position.in_check() | self.position.must_capture()
            || self.style.has_duties && self.has_duty()
    }

    /// Bikjang must be answered. While both sides set up no capture can come, so the evaluation holds.
    #[inline(never)]
    fn has_duty(&self) -> bool {
        let position = &self.position;
        let held = position.in_hand(!position.side_to_move());
        let is_free = |drops: &Drops| held.common(drops.compulsory).is_empty();
        position.is_bikjang()
            || position.must_drop() && position.rules().drops.as_ref().is_some_and(is_free)
    }

    pub fn value_without_moves(&self) -> i32 {
        self.value_of(self.position.outcome_without_moves())
    }

    fn value_of(&self, outcome: Outcome) -> i32 {
        value::of_outcome(outcome, self.position.side_to_move(), self.ply)
    }

    #[inline(always)]
    pub fn probe(&self) -> Option<TtEntry> {
        let entry = self.tt.probe(self.tt_key())?;
        if self.may_not_hold(entry.value) {
            return Some(TtEntry { value: NO_VALUE, bound: Bound::None, ..entry });
        }
        Some(TtEntry { value: value::from_tt(entry.value, self.ply), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, entry: TtEntry) {
        self.tt
            .store(self.tt_key(), TtEntry { value: value::to_tt(entry.value, self.ply), ..entry });
    }

    /// Near the end of the halfmove clock, a value holds only for the clock that it was found with.
    #[inline(always)]
    fn tt_key(&self) -> u64 {
        let (key, left) = (self.position.key(), self.position.plies_to_draw());
        if left > CLOCK_IN_KEY {
            key
        } else {
            key ^ u64::from(left + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        }
    }

    /// Whether a TT value is a win that depends on the way here, as by repetition or shatar's mate, or
    /// a mate that was perhaps found with more plies left before a draw than there are now.
    #[inline(always)]
    fn may_not_hold(&self, stored: i32) -> bool {
        let left = self.position.plies_to_draw();
        let outlasts = || left > CLOCK_IN_KEY && i64::from(MATE - stored.abs()) > i64::from(left);
        value::is_decisive(stored)
            && (!value::is_mate(stored)
                || outlasts()
                || self.position.rules().results.shatar_mate.is_some())
    }

    #[inline(always)]
    pub fn raw_eval(&mut self) -> i32 {
        let Evaluation { score, idle, .. } =
            self.model.evaluate(&self.position, self.cache, self.ply);
        self.idle[self.ply] = (self.position.key(), idle);
        score
    }

    /// The pieces that have no capture or promotion, if an evaluation has just shown that.
    #[inline(always)]
    pub fn idle_pieces(&self) -> B {
        let (key, idle) = self.idle[self.ply];
        if key == self.position.key() { idle } else { B::EMPTY }
    }

    /// Makes the line from here the move and the line after it.
    pub fn update_pv(&mut self, best: Move) {
        let (here, after) = self.pv.split_at_mut(self.ply + 1);
        here[self.ply].clear();
        here[self.ply].push(best);
        here[self.ply].extend(&after[0]);
    }
}
