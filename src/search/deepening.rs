//! The root of alpha-beta: iterative deepening, with aspiration windows and MultiPV.

use std::cmp::Reverse;

use super::constants::*;
use super::duck::RootPlacements;
use super::mate_search::MateSearch;
use super::node::{Node, NodeType};
use super::report::{PvLine, Report};
use super::shared::{SharedSearch, conclude};
use super::value::{self, DRAW, INFINITE, MATE, MATE_BOUND, WIN_BOUND};
use super::wdl;
use super::worker::SearchWorker;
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
    /// Whether it loses material, and whether it is quiet: good captures sort first.
    class: (bool, bool),
}

/// The best move's stability, which scales the soft time limit.
#[derive(Default)]
struct Stability {
    best: Option<Move>,
    steady_depths: u32,
    average: Option<i32>,
}

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Searches until a limit is reached. Only the main thread has a `progress` to call.
    pub fn iterative_deepening(
        &mut self,
        shared: &SharedSearch<'_, B>,
        mut progress: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        let guess = self.root_guess();
        let mut roots: Vec<RootMove> = shared
            .moves
            .iter()
            .map(|&first| RootMove {
                line: vec![first],
                value: guess,
                nodes: 0,
                class: (!self.see_ge(first, 0), !self.position.is_noisy(first)),
            })
            .collect();
        let tt_move = self.probe().and_then(|entry| entry.best);
        roots.sort_by_key(|root| (Some(root.line[0]) != tt_move, root.class));
        let wanted = roots.len().min(shared.settings.multi_pv as usize);
        let (mut stability, mut mate_search, mut completed) =
            (Stability::default(), MateSearch::default(), None);
        for depth in 1..=self.counter.time_manager.depth {
            self.root_depth = depth;
            self.budget_qsearch(depth, roots.len() * wanted);
            if !self.style.has_duck {
                roots[wanted..].sort_by_cached_key(|root| {
                    (root.class, Reverse(self.with_history(root.line[0]).history))
                });
            }
            for rank in 0..wanted {
                self.aspiration_search(&mut roots[rank..], depth);
            }
            let is_whole = !self.counter.aborted;
            if let Some(progress) = &mut progress {
                mate_search.advance(shared, &mut self.counter, depth);
                put_in_order(&mut roots, wanted, &mate_search);
                let report = self.report(shared, &roots[..wanted], depth);
                if !is_whole {
                    return conclude(completed, report, progress);
                }
                progress(completed.insert(report));
                if self.is_finished(shared, &roots, wanted, &mut stability) {
                    break;
                }
            }
            self.counter.poll();
            if self.counter.aborted {
                break;
            }
        }
        completed.unwrap_or_default()
    }

    fn root_guess(&mut self) -> i32 {
        let raw = self.raw_eval();
        self.corrected(raw)
    }

    fn report(&mut self, shared: &SharedSearch<'_, B>, roots: &[RootMove], depth: i32) -> Report {
        let line = |root: &RootMove| {
            let mut moves = root.line.clone();
            shared.tables.extend(shared.position, &mut moves);
            let score = value::to_score(root.value);
            let wdl = if shared.tables.solves_root && root.value == DRAW {
                wdl::CERTAIN_DRAW
            } else {
                wdl::of_score(score, shared.model, shared.position)
            };
            PvLine { score, wdl, win: None, roll: None, moves }
        };
        shared.report(&mut self.counter, depth, self.seldepth, roots.iter().map(line).collect())
    }

    fn is_finished(
        &self,
        shared: &SharedSearch<'_, B>,
        roots: &[RootMove],
        wanted: usize,
        stability: &mut Stability,
    ) -> bool {
        let (best, time_manager, signals) =
            (&roots[0], self.counter.time_manager, self.counter.signals);
        let plies_to_end = |root: &RootMove| MATE - root.value.abs();
        let is_mate_found = shared.limits.mate.is_some_and(|moves| {
            best.value >= MATE_BOUND && i64::from(plies_to_end(best)) <= 2 * i64::from(moves)
        });
        let is_proved = roots[..wanted]
            .iter()
            .all(|root| self.root_depth >= 2 * plies_to_end(root) + PROOF_MARGIN);
        let is_forced = roots.len() == 1
            && self.root_depth >= ASPIRATION_DEPTH
            && time_manager.is_timed(signals);
        let share = best.nodes as f64 / self.counter.nodes.max(1) as f64;
        is_mate_found
            || (is_proved || shared.tables.solves_root) && shared.limits.depth.is_none()
            || is_forced
            || shared.limits.enough_nodes.is_some_and(|enough| self.counter.nodes >= enough)
            || time_manager.soft_limit_reached(signals, stability.effort(best, share))
    }

    /// Brings the best of these moves to the front, widening the window until its value is exact.
    fn aspiration_search(&mut self, roots: &mut [RootMove], depth: i32) {
        let last = roots[0].value;
        let mut width = if depth < ASPIRATION_DEPTH {
            2 * INFINITE
        } else {
            self.tunables.aspiration_window + last.abs() / 16
        };
        let (mut alpha, mut beta, mut fail_highs) = (last - width, last + width, 0);
        while !self.counter.aborted {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let value = self.search_root(
                roots,
                Node::new(alpha, beta, (depth - fail_highs).max(1), NodeType::Pv),
            );
            if value <= alpha {
                (alpha, beta, fail_highs) = (value - width, (alpha + beta) / 2, 0);
            } else if value >= beta {
                beta = value + width;
                fail_highs =
                    if value < WIN_BOUND && self.selective { (fail_highs + 1).min(2) } else { 0 };
            } else {
                break;
            }
            width = (width + width / 2).min(2 * INFINITE);
        }
    }

    fn search_root(&mut self, roots: &mut [RootMove], mut node: Node) -> i32 {
        self.set_up_node(&mut node);
        node.improving = true;
        let mut placements = self.style.has_duck.then(RootPlacements::default);
        for index in 0..roots.len() {
            let (mv, nodes_before) = (roots[index].line[0], self.counter.nodes);
            if placements.as_ref().is_some_and(|placements| placements.rules_out(mv)) {
                continue;
            }
            self.stack_mut(1).best = None;
            node.move_count += 1;
            if self.root_depth == 1 {
                self.hurry_qsearch_if_late();
            }
            self.counter.signals.set_root_moves_left(roots.len() - index - 1);
            let value = self.search_move(&node, &self.with_history(mv), 0);
            roots[index].nodes += self.counter.nodes - nodes_before;
            if self.counter.aborted {
                break;
            }
            if let Some(placements) = &mut placements {
                placements.narrow(self, mv, value);
            }
            let fails_high = self.update_best(&mut node, mv, value);
            if node.best == Some(mv) {
                roots[index].value = value;
                roots[index].line.clone_from(&self.pv[0]);
                roots[..=index].rotate_right(1);
            }
            if fails_high {
                break;
            }
        }
        node.best_value
    }
}

/// Sorts the moves that have exact values. A proved win comes first, whatever the search made of it.
fn put_in_order(roots: &mut [RootMove], wanted: usize, mate_search: &MateSearch) {
    roots[..wanted].sort_by_key(|root| Reverse(root.value));
    // The search may know a win that is a ply quicker, because the loser's own move ends the game.
    let is_as_quick = |line: &&Vec<Move>| value::mate_in(line.len()) >= roots[0].value;
    let Some(line) = mate_search.line.as_ref().filter(is_as_quick) else { return };
    if let Some(place) = roots.iter().position(|root| root.line[0] == line[0]) {
        (roots[place].line, roots[place].value) = (line.clone(), value::mate_in(line.len()));
        roots[..=place].rotate_right(1);
    }
}

impl Stability {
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
