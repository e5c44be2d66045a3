//! What all threads of one search share.

use super::counter::NodeCounter;
use super::endgame_tables::SearchTables;
use super::limits::{Limits, Settings};
use super::report::{PvLine, Report};
use super::skill::Handicap;
use super::style::SearchStyle;
use super::tt::TranspositionTable;
use super::tunables::Tunables;
use crate::eval::Model;
use crate::game::{Move, Position};

pub struct SharedSearch<'a, B> {
    pub position: &'a Position<B>,
    pub model: &'a Model<B>,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub tt: &'a TranspositionTable,
    /// The moves to choose from.
    pub moves: Vec<Move>,
    /// How many there were before the limits left any out.
    pub legal_moves: usize,
    pub tables: SearchTables<'a>,
    pub handicap: Handicap,
    pub style: SearchStyle,
    /// Fitted to the game.
    pub tunables: Tunables,
}

impl<B> SharedSearch<'_, B> {
    pub fn report(
        &self,
        counter: &mut NodeCounter<'_>,
        depth: i32,
        seldepth: usize,
        lines: Vec<PvLine>,
    ) -> Report {
        counter.share();
        Report {
            depth: depth as u32,
            is_partial: false,
            seldepth: seldepth as u32,
            nodes: counter.signals.nodes(),
            time: counter.signals.elapsed(),
            hash_full: self.tt.fullness(),
            lines,
        }
    }
}

/// The result of a search that was stopped during an iteration, with `stopped` as far as that got.
/// Depth, scores and lines always come from one iteration: the last whole one, unless the next has
/// already found a better move. That news goes to `progress` too.
pub fn conclude(
    completed: Option<Report>,
    stopped: Report,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let Some(completed) = completed else { return Report { depth: 0, ..stopped } };
    if stopped.lines.len() > 1 || stopped.best_move() == completed.best_move() {
        return Report { hash_full: stopped.hash_full, ..completed };
    }
    let partial = Report { is_partial: true, ..stopped };
    progress(&partial);
    partial
}
