//! `caravan epd`: runs a perft or best-move suite. docs/suites.md describes the format.

mod judge;
pub mod suite;
#[cfg(test)]
mod tactics;

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;
use crossbeam_channel::{Receiver, unbounded};
use rayon::prelude::*;

use super::failure::warn;
use super::{Failure, Finished, VariantArg};
use crate::engine::SpinOption;
use crate::search::Limits;
use crate::text;
use judge::{Judge, Verdict};
use suite::{Case, Suite};

const LARGEST_FILE: u64 = 64 << 20;
const MOST_ERRORS_SHOWN: usize = 20;
/// A limit in nodes gives the same verdicts on every machine.
const DEFAULT_NODES: u64 = 5_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The suite: a position a line, with `;D1 n`, `;legal`, `bm`, `am` or `dm`
    file: PathBuf,
    /// Skip deeper perft counts, and search no deeper
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    depth: Option<u32>,
    /// Nodes for each search [default, with no other limit: 5000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time for each search
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds)]
    time: Option<Duration>,
    /// How many threads share the positions [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(SpinOption::THREADS.max)))]
    threads: Option<u32>,
}

pub fn run(args: Args) -> Finished {
    let game = args.variant.load()?;
    let path = args.file.display();
    let text = text::read_file(&args.file, LARGEST_FILE)
        .map_err(|error| Failure::BadInput(format!("cannot read {path}: {error}")))?;
    let Suite { cases, warnings, errors } = Suite::read(&text, &game, MOST_ERRORS_SHOWN);
    if !errors.is_empty() {
        let (name, errors) = (&game.variant().name, errors.join("\n  "));
        return Err(Failure::BadInput(format!("{path} is not a suite for {name}:\n  {errors}")));
    }
    warnings.iter().for_each(|warning| warn(format!("{path}: {warning}")));

    let is_unlimited = args.depth.is_none() && args.time.is_none();
    let limits = Limits {
        depth: args.depth,
        nodes: args.nodes.or(is_unlimited.then_some(DEFAULT_NODES)),
        move_time: args.time,
        ..Limits::default()
    };
    super::use_threads(args.threads.unwrap_or_default() as usize)?;
    let judge = Judge { game, limits };
    let (sender, verdicts) = unbounded();
    // Nothing waits for the pool, so a closed pipe ends the run at once.
    rayon::spawn(move || {
        let _ = cases.into_iter().enumerate().par_bridge().try_for_each(|(index, case)| {
            sender.send((index, (label(&case), judge.verdict(&case)))).ok()
        });
    });
    report(in_order(verdicts))
}

fn label(case: &Case) -> String {
    match &case.id {
        Some(id) => format!("line {} \"{id}\"", case.line),
        None => format!("line {}", case.line),
    }
}

/// Holds each item back until all those with lower numbers have come.
fn in_order<T>(numbered: Receiver<(usize, T)>) -> impl Iterator<Item = T> {
    let mut early = BTreeMap::new();
    (0..).map_while(move |next| {
        while !early.contains_key(&next) {
            early.extend([numbered.recv().ok()?]);
        }
        early.remove(&next)
    })
}

fn report(verdicts: impl Iterator<Item = (String, Verdict)>) -> Finished {
    let (mut out, started) = (stdout().lock(), Instant::now());
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for (label, verdict) in verdicts {
        let (tally, word, detail) = match verdict {
            Verdict::Passed(detail) => (&mut passed, "ok", detail),
            Verdict::Failed(detail) => (&mut failed, "FAIL", detail),
            Verdict::Skipped => (&mut skipped, "skip", "every count is past --depth".into()),
        };
        *tally += 1;
        writeln!(out, "{word:4} {label}: {detail}")?;
    }
    let seconds = started.elapsed().as_secs_f64();
    writeln!(out, "{passed} passed, {failed} failed, {skipped} skipped in {seconds:.1} s")?;
    match (passed, failed) {
        (0, 0) => Err(Failure::BadInput("--depth leaves nothing to check".into())),
        (_, 0) => Ok(()),
        _ => Err(Failure::Failed(format!("{failed} of {} positions failed", passed + failed))),
    }
}
