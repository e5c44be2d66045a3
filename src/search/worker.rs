//! One thread's state during an alpha-beta search.

use super::history::{History, Rows};
use super::memory::ThreadMemory;
use super::meter::Meter;
use super::picker::Lists;
use super::skill::Misjudgement;
use super::table::{Entry, Table};
use super::tunables::*;
use super::value::{self, DRAW, MAX_PLY, PROVEN, UNKNOWN};
use super::{Job, exchange};
use crate::board::{Bitboard, Piece};
use crate::eval::{Judgement, Model, Scratch};
use crate::game::{Move, Position};

/// Frames before the root, so that looking back needs no test.
const LEAD_IN: usize = 5;

#[derive(Clone, Copy)]
pub struct Frame {
    /// The corrected evaluation; unknown in check.
    pub eval: i32,
    /// The move being searched from here; a pass for a null move.
    pub current: Option<Move>,
    /// That move's row in the continuation history.
    pub row: usize,
    /// The piece that makes it, if it is quiet.
    pub quiet_mover: Option<Piece>,
    /// The plies by which its search has been cut short.
    pub reduction: i32,
    pub killer: Option<Move>,
    /// How many nodes at this ply have been refutations, since the node two plies up began.
    pub cutoffs: u32,
    pub double_extensions: u8,
}

pub struct Worker<'a, B> {
    pub position: Position<B>,
    pub model: &'a Model<B>,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub meter: Meter<'a>,
    scratch: &'a mut Scratch,
    /// By ply, the last position evaluated there and its [`Judgement::idle`].
    idle: Vec<(u64, B)>,
    misjudgement: Misjudgement,
    pub ply: usize,
    frames: Box<[Frame; LEAD_IN + MAX_PLY + 2]>,
    /// Two for each ply, since a singular search shares its ply with the node that asked for it.
    pub lists: Vec<Lists>,
    pub generated: Vec<Move>,
    /// By ply, the best line from there.
    pub lines: Vec<Vec<Move>>,
    pub root_depth: i32,
    pub deepest: usize,
    /// No null move is tried before this ply.
    pub null_from_ply: usize,
    /// False for a search that must overlook nothing within its depth.
    pub selective: bool,
    /// Scales move counts to the game, in sixteenths.
    pub breadth: i32,
    /// Logarithms, scaled so that the product of two is a reduction.
    pub logs: [i32; 64],
}

impl<'a, B: Bitboard> Worker<'a, B> {
    pub fn new(job: &'a Job<'a, B>, memory: &'a mut ThreadMemory, meter: Meter<'a>) -> Self {
        let ThreadMemory { history, scratch } = memory;
        scratch.begin(job.model, job.position);
        let blank = Frame {
            eval: UNKNOWN,
            current: None,
            row: 0,
            quiet_mover: None,
            reduction: 0,
            killer: None,
            cutoffs: 0,
            double_extensions: 0,
        };
        Worker {
            position: job.position.clone(),
            model: job.model,
            table: job.table,
            history,
            meter,
            scratch,
            idle: vec![(0, B::EMPTY); MAX_PLY + 1],
            misjudgement: job.misjudgement,
            ply: 0,
            frames: Box::new([blank; _]),
            lists: std::iter::repeat_with(Lists::default).take(2 * MAX_PLY + 2).collect(),
            generated: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            deepest: 0,
            null_from_ply: 0,
            selective: job.limits.mate.is_none(),
            breadth: (8 + 8 * job.legal_moves as i32 / USUAL_MOVES).clamp(16, 32),
            logs: std::array::from_fn(|n| {
                ((n.max(1) as f64).ln() * REDUCTION_SLOPE.sqrt()).round() as i32
            }),
        }
    }

    /// The frame this many plies back.
    #[inline(always)]
    pub fn frame(&self, back: usize) -> &Frame {
        &self.frames[LEAD_IN + self.ply - back]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self, ahead: usize) -> &mut Frame {
        &mut self.frames[LEAD_IN + self.ply + ahead]
    }

    /// The frame of the node that led here.
    #[inline(always)]
    pub fn parent_mut(&mut self) -> &mut Frame {
        &mut self.frames[LEAD_IN + self.ply - 1]
    }

    /// The continuation rows for a move from here.
    #[inline(always)]
    pub fn rows(&self) -> Rows {
        [self.frame(1).row, self.frame(2).row, self.frame(4).row]
    }

    /// Teaches the histories about the move that led here, if it was quiet.
    #[inline(always)]
    pub fn reward_last_move(&mut self, bonus: i32) {
        if let Frame { current: Some(last), quiet_mover: Some(piece), .. } = *self.frame(1) {
            let rows = [self.frame(2).row, self.frame(3).row, self.frame(5).row];
            self.history.reward_quiet(piece, last, &rows, bonus);
        }
    }

    /// Starts to fetch what the table has on the position after a move.
    #[inline(always)]
    pub fn anticipate(&self, chosen: Move) {
        self.table.prefetch(self.position.likely_key_after(chosen));
    }

    #[inline(always)]
    pub fn make(&mut self, chosen: Move) {
        let mover = self.position.mover_of(chosen);
        let row = if chosen.is_pass() { 0 } else { self.history.row_after(mover, chosen.to()) };
        let quiet_mover = (!self.position.is_noisy(chosen)).then_some(mover);
        self.scratch.note(self.model, &self.position, self.ply, chosen);
        self.position.make(chosen);
        self.descend(chosen, row, quiet_mover);
        self.meter.count_node();
    }

    pub fn make_null(&mut self) {
        self.scratch.note(self.model, &self.position, self.ply, Move::PASS);
        self.position.make_null();
        self.table.prefetch(self.position.key());
        self.descend(Move::PASS, 0, None);
    }

    #[inline(always)]
    fn descend(&mut self, chosen: Move, row: usize, quiet_mover: Option<Piece>) {
        let frame = self.frame_mut(0);
        (frame.current, frame.row, frame.quiet_mover, frame.reduction) =
            (Some(chosen), row, quiet_mover, 0);
        self.ply += 1;
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.position.unmake();
        self.ply -= 1;
    }

    /// The value of a position that the rules have already decided, or that is too deep to go on from.
    #[inline(always)]
    pub fn settled_value(&mut self) -> Option<i32> {
        let position = &self.position;
        if let Some(outcome) = position.outcome_by_material() {
            return Some(value::of_outcome(outcome, position.side_to_move(), self.ply));
        }
        if position.is_bared() || self.repeats() {
            // A bared king that has not lost is about to bare the other.
            return Some(DRAW);
        }
        if position.move_count_has_run_out() {
            return Some(if position.has_legal_move() { DRAW } else { self.value_without_moves() });
        }
        if position.last_captured().is_some()
            && position.occupied().count() <= 4
            && position.is_dead()
        {
            return Some(DRAW);
        }
        (self.ply >= MAX_PLY).then(|| self.raw_eval())
    }

    /// A position that recurs within the search can be made to recur as often as the rules ask.
    #[inline(always)]
    fn repeats(&self) -> bool {
        self.position.variant().rules.repetitions.is_some_and(|needed| {
            self.position
                .recurrences()
                .zip(2..)
                .any(|(ago, times)| ago < self.ply || times >= needed)
        })
    }

    pub fn value_without_moves(&self) -> i32 {
        value::of_outcome(
            self.position.outcome_without_moves(),
            self.position.side_to_move(),
            self.ply,
        )
    }

    #[inline(always)]
    pub fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { value: value::from_table(entry.value, self.ply), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, entry: Entry) {
        self.table.store(
            self.position.key(),
            Entry { value: value::to_table(entry.value, self.ply), ..entry },
        );
    }

    /// The table's values take no account of the move count, so they are not trusted near its end.
    #[inline(always)]
    pub fn draw_is_near(&self) -> bool {
        self.position
            .variant()
            .rules
            .draw_moves
            .is_some_and(|moves| self.position.quiet_plies() + 10 >= 2 * moves)
    }

    #[inline(always)]
    pub fn raw_eval(&mut self) -> i32 {
        let Judgement { score, idle, .. } =
            self.model.judge(&self.position, self.scratch, self.ply);
        self.idle[self.ply] = (self.position.key(), idle);
        score
    }

    /// The pieces that have no capture or promotion, if an evaluation has just shown that.
    #[inline(always)]
    pub fn idle_officers(&self) -> B {
        let (key, idle) = self.idle[self.ply];
        if key == self.position.key() { idle } else { B::EMPTY }
    }

    /// The evaluation after what the search has learned, fading as the move count runs down.
    #[inline(always)]
    pub fn corrected(&self, raw: i32) -> i32 {
        let position = &self.position;
        let faded = match position.variant().rules.draw_moves {
            Some(moves) => {
                raw - raw * position.quiet_plies().min(2 * moves) as i32 / (4 * moves as i32)
            }
            None => raw,
        };
        let error =
            self.history.correction(position, &self.rows()) + self.misjudgement.of(position.key());
        (faded + error).clamp(1 - PROVEN, PROVEN - 1)
    }

    #[inline(always)]
    pub fn wins_at_least(&self, chosen: Move, threshold: i32) -> bool {
        exchange::wins_at_least(&self.position, self.model, chosen, threshold)
    }

    /// Makes the line from here the move and the line after it.
    pub fn extend_line(&mut self, best: Move) {
        let (here, after) = self.lines.split_at_mut(self.ply + 1);
        here[self.ply].clear();
        here[self.ply].push(best);
        here[self.ply].extend(&after[0]);
    }
}
