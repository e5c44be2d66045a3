//! `caravan bench`: fixed-depth searches, to measure speed and to notice any change in the search.

use std::io::{Write, stdout};
use std::time::Duration;

use super::Finished;
use crate::api::{Analyser, Board, SearchLimits, Variant};
use crate::board::cpu;
use crate::search::Report;

/// Each line has a game, a depth and a FEN.
const POSITIONS: &str = include_str!("bench.txt");

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Search every position to this depth instead of its own
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

pub fn run(args: BenchArgs) -> Finished {
    let (mut out, mut analyser, mut total) = (stdout().lock(), Analyser::new(), Report::default());
    let rows: Vec<Vec<&str>> =
        POSITIONS.lines().map(|line| line.splitn(3, ' ').collect()).collect();
    writeln!(out, "Instruction set: {}", cpu::description())?;
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let (variant, mut sum) = (Variant::named(rows[0][0])?, Report::default());
        for row in rows {
            let depth = args.depth.unwrap_or_else(|| row[1].parse().expect("a row has a depth"));
            analyser.clear();
            let board = Board::from_fen(&variant, row[2])?;
            let analysis = analyser.search(&board, &SearchLimits::new().depth(depth))?;
            add(&mut sum, analysis.nodes(), analysis.time());
        }
        writeln!(
            out,
            "{:14}{:10} nodes {:10} nps",
            variant.name(),
            sum.nodes,
            sum.nodes_per_second()
        )?;
        add(&mut total, sum.nodes, sum.time);
    }
    Ok(writeln!(out, "{} nodes {} nps", total.nodes, total.nodes_per_second())?)
}

fn add(sum: &mut Report, nodes: u64, time: Duration) {
    sum.nodes += nodes;
    sum.time += time;
}
