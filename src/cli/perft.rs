//! `caravan perft`: counts legal move sequences.

use std::io::{Write, stdout};
use std::time::Instant;

use super::{Finished, PositionArgs};
use crate::engine::SpinOption;

#[derive(clap::Args)]
pub struct PerftArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// The length of the sequences, in plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    /// Show the count for each first move
    #[arg(long)]
    divide: bool,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(SpinOption::THREADS.max)))]
    threads: u32,
}

pub fn run(args: PerftArgs) -> Finished {
    let game = args.position.load()?;
    super::use_threads(args.threads as usize)?;
    let started = Instant::now();
    let counts = if args.depth == 0 { Vec::new() } else { game.perft_by_move(args.depth, None) };
    let seconds = started.elapsed().as_secs_f64();
    let total = if args.depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };

    let mut out = stdout().lock();
    if args.divide {
        let spell = |&(first, count)| (game.coordinates(first), count);
        let mut counts: Vec<(String, u64)> = counts.iter().map(spell).collect();
        counts.sort();
        counts.iter().try_for_each(|(first, count)| writeln!(out, "{first}: {count}"))?;
        writeln!(out)?;
    }
    writeln!(
        out,
        "Time {seconds:.3} s, {:.1} million leaves a second",
        total as f64 / seconds.max(1e-9) / 1e6
    )?;
    Ok(writeln!(out, "Nodes searched: {total}")?)
}
