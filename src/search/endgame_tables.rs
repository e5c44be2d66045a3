//! Endgame tables in the search: they choose among the root's moves, and end the lines that reach them.

use super::limits::Settings;
use super::value::{self, DRAW};
use crate::board::Bitboard;
use crate::endgame::TableSet;
use crate::game::{Move, Position};
use crate::rules::Wdl;

/// A line is followed through the tables for so many plies at most.
const LONGEST_LINE: usize = 200;

/// The tables as one search uses them.
#[derive(Clone, Copy)]
pub struct SearchTables<'a> {
    set: &'a TableSet,
    /// No position with more is looked up.
    pub most_pieces: u32,
    /// Every move at the root has a known result.
    pub solves_root: bool,
}

impl<'a> SearchTables<'a> {
    /// Keeps only the best of the root's moves if the tables have them. A weak level defends as
    /// well as any, but must find its wins by itself.
    pub fn new<B: Bitboard>(
        set: &'a TableSet,
        root: &Position<B>,
        settings: &Settings,
        moves: &mut Vec<Move>,
    ) -> Self {
        let is_near = root.occupied().count() <= set.most_pieces();
        let mut ranked = is_near.then(|| set.moves(root)).flatten().unwrap_or_default();
        ranked.retain(|(mv, _)| moves.contains(mv));
        let best = ranked.first().map(|(_, verdict)| *verdict);
        if settings.is_weakened() && best.is_none_or(|best| best.value.result() == Wdl::Win) {
            return SearchTables { set, most_pieces: 0, solves_root: false };
        }
        if let Some(best) = best.filter(|_| settings.multi_pv == 1) {
            ranked.retain(|(_, verdict)| verdict.merit() == best.merit());
        }
        if best.is_some() {
            *moves = ranked.iter().map(|(mv, _)| *mv).collect();
        }
        let solves_root =
            best.is_some() && ranked.iter().all(|(_, verdict)| verdict.result().is_some());
        SearchTables { set, most_pieces: set.most_pieces(), solves_root }
    }

    /// Plays a line on to the end of the game, if it reaches a position that the tables win.
    pub fn extend<B: Bitboard>(&self, root: &Position<B>, line: &mut Vec<Move>) {
        if self.most_pieces == 0 {
            return;
        }
        let mut position = root.clone();
        line.iter().for_each(|&mv| position.make(mv));
        while line.len() < LONGEST_LINE
            && position.outcome().is_none()
            && self
                .set
                .verdict(&position)
                .is_some_and(|verdict| verdict.is_direct() && verdict.value.plies().is_some())
            && let Some(&(best, _)) = self.set.moves(&position).unwrap_or_default().first()
        {
            position.make(best);
            line.push(best);
        }
    }

    /// The value of a position at a ply, if the tables know it.
    #[inline(never)]
    pub fn value<B: Bitboard>(&self, position: &Position<B>, ply: usize) -> Option<i32> {
        let verdict = self.set.verdict(position)?;
        let plies = verdict.value.plies().filter(|_| verdict.is_direct());
        Some(match verdict.result()? {
            Wdl::Win => value::win_in(ply, plies),
            Wdl::Draw => DRAW,
            Wdl::Loss => -value::win_in(ply, plies),
        })
    }
}
