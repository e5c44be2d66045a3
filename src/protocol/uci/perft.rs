//! `go perft`.

use std::time::Instant;

use super::UciDialect;
use super::errand::Errand;
use crate::game::{Game, Move};

pub fn start(game: Game, dialect: UciDialect, depth: u32, first_moves: Vec<Move>) -> Errand {
    Errand::start("info string perft was stopped", move |stop| {
        let started = Instant::now();
        let count_after =
            |&first: &Move| (dialect.write_move(&game, first), game.perft_from(first, depth, stop));
        let mut counts: Vec<_> =
            first_moves.iter().filter(|_| depth > 0).map(count_after).collect();
        counts.sort();
        let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|row| row.1).sum() };
        let rows: Vec<_> = counts.iter().map(|(mv, count)| format!("{mv}: {count}\n")).collect();
        let seconds = started.elapsed().as_secs_f64();
        let rate = total as f64 / seconds.max(1e-9) / 1e6;
        format!(
            "{}\nTime {seconds:.3} s, {rate:.1} million leaves a second\nNodes searched: {total}",
            rows.concat()
        )
    })
}
