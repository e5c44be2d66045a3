//! `caravan epd`: runs a perft or best-move suite. docs/suites.md describes the format.

mod case;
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
use crate::eval::Evaluator;
use crate::files;
use crate::search::Limits;
use case::Case;
use judge::{CaseResult, Judge};
use suite::Suite;

const LARGEST_FILE: u64 = 128 << 20;
const MOST_ERRORS_SHOWN: usize = 20;
/// A limit in nodes gives the same verdicts on every machine.
const DEFAULT_NODES: u64 = 5_000_000;

#[derive(clap::Args)]
pub struct EpdArgs {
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

pub fn run(args: EpdArgs) -> Finished {
    let game = args.variant.load()?;
    let path = args.file.display();
    let text = files::read_text(&args.file, LARGEST_FILE)
        .map_err(|error| Failure::BadInput(format!("cannot read {path}: {error}")))?;
    let suite = Suite::read(&text, &game, MOST_ERRORS_SHOWN);
    let complaint = list_bad_lines(&suite);
    let Suite { cases, warnings, errors, .. } = suite;
    if cases.is_empty() {
        let (name, why) = (&game.rules().name, complaint.unwrap_or(" it has no position".into()));
        return Err(Failure::BadInput(format!("{path} is not a suite for {name}:{why}")));
    }
    warnings.iter().for_each(|(line, warning)| warn(format!("{path}: line {line}: {warning}")));
    // A suite may run for hours, and the full list comes only after it.
    if let Some((line, why)) = errors.first() {
        warn(format!("{path}: bad lines are left out, from line {line} on: {why}"));
    }

    let is_unlimited = args.depth.is_none() && args.time.is_none();
    let limits = Limits {
        depth: args.depth,
        nodes: args.nodes.or(is_unlimited.then_some(DEFAULT_NODES)),
        move_time: args.time,
        ..Limits::default()
    };
    super::use_threads(args.threads.unwrap_or_default() as usize)?;
    let judge = Judge { evaluator: Evaluator::own(&game, true)?, game, limits };
    let (sender, verdicts) = unbounded();
    // Nothing waits for the pool, so a closed pipe ends the run at once.
    rayon::spawn(move || {
        let _ = cases.into_iter().enumerate().par_bridge().try_for_each(|(index, case)| {
            sender.send((index, (label(&case), judge.verdict(&case)))).ok()
        });
    });
    match (report(in_order(verdicts)), complaint) {
        (Err(Failure::Output(error)), _) => Err(Failure::Output(error)),
        (_, Some(lines)) => {
            Err(Failure::BadInput(format!("{path} has lines that were not run:{lines}")))
        }
        (finished, None) => finished,
    }
}

/// A line for each of the first bad lines, if there is any.
fn list_bad_lines(suite: &Suite) -> Option<String> {
    let named = suite.errors.iter().map(|(line, why)| format!("\n  line {line}: {why}"));
    let more = (suite.bad_lines > suite.errors.len())
        .then(|| format!("\n  and more, {} in all", suite.bad_lines));
    (suite.bad_lines > 0).then(|| named.chain(more).collect())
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

fn report(verdicts: impl Iterator<Item = (String, CaseResult)>) -> Finished {
    let (mut out, started) = (stdout().lock(), Instant::now());
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for (label, verdict) in verdicts {
        let (tally, word, detail) = match verdict {
            CaseResult::Passed(detail) => (&mut passed, "ok", detail),
            CaseResult::Failed(detail) => (&mut failed, "FAIL", detail),
            CaseResult::Skipped => (&mut skipped, "skip", "every count is past --depth".into()),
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
