//! `caravan tune`: fits the evaluation's weights to a game by self-play.

use std::path::PathBuf;
use std::time::Duration;

use super::learning::{self, WorkerArgs};
use super::{Finished, VariantArg};
use crate::train::{GameRunner, TrainingMode};

#[derive(clap::Args)]
pub struct TuneArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// How long to play
    #[arg(long, value_name = "N", value_parser = super::minutes, allow_negative_numbers = true)]
    minutes: Duration,
    /// The weights file. The games go to FILE.games, and the same command goes on from both
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    workers: WorkerArgs,
}

pub fn run(args: TuneArgs) -> Finished {
    let initial = args.variant.load()?;
    let runner = GameRunner { seed: args.workers.seed.unwrap_or(0), ..args.workers.runner()? };
    let mut training = learning::open_run(&initial, &args.out, TrainingMode::Weights, runner)?;
    let rejected = learning::follow_run(&mut training, learning::deadline(args.minutes))?;
    let set_aside = rejected.as_ref().map(|learned| training.output().set_aside(&learned.bytes));
    let set_aside = set_aside.transpose().map_err(learning::failed)?;
    learning::show_piece_values(rejected.as_ref().map_or(training.best(), |new| &new.evaluator))?;
    Ok(learning::show_files(training.output(), set_aside.as_deref())?)
}
