//! `caravan spsa`: tunes the search's margins and thresholds.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::Finished;
use super::learning::{self, bad_input, failed};
use super::search_match::ContestArgs;
use crate::search::Tunables;
use crate::train::Spsa;

#[derive(clap::Args)]
pub struct SpsaArgs {
    #[command(flatten)]
    contest: ContestArgs,
    /// How long to go on
    #[arg(long, value_name = "N", value_parser = super::minutes, allow_negative_numbers = true)]
    minutes: Duration,
    /// The values so far. The same command goes on from them
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: SpsaArgs) -> Finished {
    let (contest, mut spsa) = (args.contest.load()?, Spsa::open(&args.out).map_err(bad_input)?);
    spsa.save().map_err(bad_input)?;
    let line = learning::progress_line(None, "Tuning");
    let played = contest.run(spsa.pairs..u64::MAX, learning::deadline(args.minutes), &mut spsa);
    drop(line);
    played.and_then(|()| spsa.save()).map_err(failed)?;
    writeln!(stdout(), "After {} pairs of games:", spsa.pairs)?;
    for tunable in Tunables::ALL {
        let [own, tuned] = [Tunables::default(), spsa.tunables()].map(|all| tunable.get(all));
        writeln!(stdout(), "  {:26} {own:6} -> {tuned:6}", tunable.name)?;
    }
    Ok(())
}
