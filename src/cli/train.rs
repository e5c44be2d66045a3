//! `caravan train`: learns a network for a game by self-play.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::learning::{self, ClosingMatch, WorkerArgs};
use super::{Finished, VariantArg};
use crate::train::TrainingMode;

/// The last match has this share of the time, and ends sooner once it has this many pairs of games.
const MEASURING: (f64, u64) = (0.06, 500);

#[derive(clap::Args)]
pub struct TrainArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// How long to go on
    #[arg(long, value_name = "N", value_parser = super::minutes, allow_negative_numbers = true)]
    minutes: Duration,
    /// The network. The games go to FILE.games, and the same command goes on from both
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Files from `caravan self-play` to learn from as well
    #[arg(long, value_name = "FILE", num_args = 1..)]
    data: Vec<PathBuf>,
    /// Start with no network, even if the game has one
    #[arg(long)]
    no_network: bool,
    #[command(flatten)]
    workers: WorkerArgs,
}

pub fn run(args: TrainArgs) -> Finished {
    let (initial, runner) = (args.variant.load()?, args.workers.runner()?);
    let deadline = learning::deadline(args.minutes);
    let mode = TrainingMode::Network { data: &args.data, refines: !args.no_network };
    let mut training = learning::open_run(&initial, &args.out, mode, runner)?;
    let measuring = deadline.left().mul_f64(MEASURING.0);
    learning::follow_run(
        &mut training,
        deadline.within(deadline.left().saturating_sub(measuring)),
    )?;
    if deadline.is_interrupted() {
        let games = training.games();
        writeln!(stdout(), "\nStopped with {games} games. The same command goes on from here.")?;
    } else {
        let deadline = deadline.renewed(measuring);
        ClosingMatch { initial: &initial, runner, pairs: MEASURING.1, deadline }
            .measure(training.best())?;
    }
    learning::show_piece_values(training.best())?;
    Ok(learning::show_files(training.output(), None)?)
}
