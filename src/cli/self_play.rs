//! `caravan self-play`: the first step of training, alone.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::game_args::evaluator;
use super::learning::{self, WorkerArgs, bad_input, failed};
use super::{Finished, VariantArg};
use crate::train::{GamesFile, SelfPlay, SelfPlayConfig};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("length").args(["minutes", "games"]).required(true).multiple(true))]
pub struct SelfPlayArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// Stop after this long
    #[arg(long, value_name = "N", value_parser = super::minutes, allow_negative_numbers = true)]
    minutes: Option<Duration>,
    /// Stop when the file has this many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 60))]
    games: Option<u64>,
    /// The file to add the games to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The network to play with [default: the game's own evaluation]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Search no deeper once a move has had this many nodes
    #[arg(long, value_name = "N", default_value_t = SelfPlayConfig::TRAINING.nodes, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    nodes: u64,
    #[command(flatten)]
    workers: WorkerArgs,
}

pub fn run(args: SelfPlayArgs) -> Finished {
    let initial = args.variant.load()?;
    let evaluator = evaluator(&initial, args.eval_file.as_deref(), true)?;
    let mut file = GamesFile::open(&args.out, initial.rules(), |_, _| Ok(())).map_err(bad_input)?;
    let config = SelfPlayConfig { nodes: args.nodes, ..SelfPlayConfig::TRAINING };
    let self_play = SelfPlay {
        initial: &initial,
        evaluator: &evaluator,
        config,
        runner: args.workers.runner()?,
    };
    let (earlier, mut plies) = (file.games(), 0);
    let line = learning::progress_line(args.games, "Playing").with_position(earlier);
    let deadline = learning::deadline(args.minutes.unwrap_or(Duration::MAX));
    let played = self_play.run(earlier..args.games.unwrap_or(u64::MAX), deadline, &mut |record| {
        file.append(record)?;
        plies += record.plies.len();
        learning::show_games(&line, "Playing", file.games());
        Ok(())
    });
    drop(line);
    played.map_err(failed)?;
    let (path, games) = (args.out.display(), file.games());
    Ok(writeln!(
        stdout(),
        "Played {} games of {plies} plies in all; {path} has {games}.",
        games - earlier
    )?)
}
