//! The root of alpha-beta: one depth after another, each in a window round the last value.

use std::cmp::Reverse;

use super::node::{Expect, Node};
use super::prover::Prover;
use super::tunables::*;
use super::value::{self, INFINITE, PROVEN, WIN};
use super::worker::Worker;
use super::{Job, Line, Report};
use crate::board::Bitboard;
use crate::game::Move;

/// A forced win is taken to be the quickest once the search is this much deeper than twice its length.
const PROOF_MARGIN: i32 = 10;

struct RootMove {
    /// Begins with the move.
    line: Vec<Move>,
    /// What the latest search that found it good enough gave.
    value: i32,
    nodes: u64,
}

/// How settled the best move is, which decides how much of the plan to use.
#[derive(Default)]
struct Doubt {
    best: Option<Move>,
    steady_depths: u32,
    average: Option<i32>,
}

impl<B: Bitboard> Worker<'_, B> {
    /// Searches until a limit is reached. Only the main thread has a `progress` to call.
    pub fn deepen(
        &mut self,
        job: &Job<'_, B>,
        mut progress: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        let guess = self.root_guess();
        let mut roots: Vec<RootMove> = job
            .moves
            .iter()
            .map(|&first| RootMove { line: vec![first], value: guess, nodes: 0 })
            .collect();
        let hint = self.probe().and_then(|entry| entry.best);
        roots.sort_by_cached_key(|root| {
            let first = root.line[0];
            (Some(first) != hint, !self.wins_at_least(first, 0), !self.position.is_noisy(first))
        });
        let wanted = roots.len().min(job.settings.multi_pv as usize);
        let (mut doubt, mut prover, mut completed) = (Doubt::default(), Prover::default(), 0);
        for depth in 1..=self.meter.budget.depth {
            self.root_depth = depth;
            for rank in 0..wanted {
                self.search_in_windows(&mut roots[rank..], depth);
            }
            if self.meter.aborted {
                break;
            }
            completed = depth;
            if let Some(progress) = &mut progress {
                prover.advance(job, &mut self.meter, depth);
                put_in_order(&mut roots, wanted, &prover);
                progress(&self.report(job, &roots[..wanted], depth));
                if self.is_finished(job, &roots, wanted, &mut doubt) {
                    break;
                }
            }
            self.meter.look();
        }
        put_in_order(&mut roots, wanted, &prover);
        self.report(job, &roots[..wanted], completed)
    }

    fn root_guess(&mut self) -> i32 {
        let raw = self.raw_eval();
        self.corrected(raw)
    }

    fn report(&mut self, job: &Job<'_, B>, roots: &[RootMove], depth: i32) -> Report {
        let line = |root: &RootMove| Line {
            score: value::to_score(root.value),
            win: None,
            roll: None,
            moves: root.line.clone(),
        };
        job.report(&mut self.meter, depth, self.deepest, roots.iter().map(line).collect())
    }

    fn is_finished(
        &self,
        job: &Job<'_, B>,
        roots: &[RootMove],
        wanted: usize,
        doubt: &mut Doubt,
    ) -> bool {
        let (best, budget, signals) = (&roots[0], self.meter.budget, self.meter.signals);
        let plies_to_end = |root: &RootMove| WIN - root.value.abs();
        if let Some(moves) = job.limits.mate.map(i64::from) {
            let is_found = best.value >= PROVEN && i64::from(plies_to_end(best)) <= 2 * moves;
            if is_found || i64::from(self.root_depth) >= 2 * moves {
                return true;
            }
        }
        let is_proved = roots[..wanted]
            .iter()
            .all(|root| self.root_depth >= 2 * plies_to_end(root) + PROOF_MARGIN);
        let is_forced =
            roots.len() == 1 && self.root_depth >= ASPIRATION_DEPTH && budget.is_timed(signals);
        let share = best.nodes as f64 / self.meter.nodes.max(1) as f64;
        is_proved && job.limits.depth.is_none()
            || is_forced
            || job.limits.enough_nodes.is_some_and(|enough| self.meter.nodes >= enough)
            || budget.has_thought_enough(signals, doubt.effort(best, share))
    }

    /// Brings the best of these moves to the front, widening the window until its value is exact.
    fn search_in_windows(&mut self, roots: &mut [RootMove], depth: i32) {
        let last = roots[0].value;
        let mut width = if depth < ASPIRATION_DEPTH {
            2 * INFINITE
        } else {
            ASPIRATION_WINDOW + last.abs() / 16
        };
        let (mut alpha, mut beta, mut haste) = (last - width, last + width, 0);
        while !self.meter.aborted {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let value =
                self.search_root(roots, Node::new(alpha, beta, (depth - haste).max(1), Expect::Pv));
            if value <= alpha {
                (alpha, beta, haste) = (value - width, (alpha + beta) / 2, 0);
            } else if value >= beta {
                beta = value + width;
                haste = if value < PROVEN && self.selective { (haste + 1).min(2) } else { 0 };
            } else {
                break;
            }
            width = (width + width / 2).min(2 * INFINITE);
        }
    }

    fn search_root(&mut self, roots: &mut [RootMove], mut node: Node) -> i32 {
        self.assess(&mut node);
        node.improving = true;
        for index in 0..roots.len() {
            let (chosen, nodes_before) = (roots[index].line[0], self.meter.nodes);
            node.moves += 1;
            self.meter.signals.set_root_moves_left(roots.len() - index - 1);
            let value = self.search_move(&node, &self.describe(chosen), 0);
            roots[index].nodes += self.meter.nodes - nodes_before;
            if self.meter.aborted {
                break;
            }
            let is_cut = self.improve(&mut node, chosen, value);
            if node.best == Some(chosen) {
                roots[index].value = value;
                // A move that is above the window has no line of its own yet.
                if !is_cut || self.lines[0].len() > 1 {
                    roots[index].line.clone_from(&self.lines[0]);
                }
                roots[..=index].rotate_right(1);
            }
            if is_cut {
                break;
            }
        }
        node.best_value
    }
}

/// Sorts the moves that have exact values. A proved win comes first, whatever the search made of it.
fn put_in_order(roots: &mut [RootMove], wanted: usize, prover: &Prover) {
    roots[..wanted].sort_by_key(|root| Reverse(root.value));
    let Some(line) = &prover.line else { return };
    if let Some(place) = roots.iter().position(|root| root.line[0] == line[0]) {
        (roots[place].line, roots[place].value) = (line.clone(), value::win_in(line.len()));
        roots[..=place].rotate_right(1);
    }
}

impl Doubt {
    /// `share` is the part of all nodes that went into the best move.
    fn effort(&mut self, best: &RootMove, share: f64) -> f64 {
        let is_same = self.best.replace(best.line[0]) == Some(best.line[0]);
        self.steady_depths = if is_same { self.steady_depths + 1 } else { 0 };
        let average = self.average.unwrap_or(best.value);
        self.average = Some((average + best.value) / 2);
        let unsteadiness = 1.3 - 0.06 * f64::from(self.steady_depths.min(8));
        let worry = (1.0 + f64::from(average - best.value) / 80.0).clamp(0.85, 1.5);
        (2.1 - 1.5 * share) * unsteadiness * worry
    }
}
