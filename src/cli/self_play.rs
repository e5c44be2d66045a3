//! `caravan self-play`: the first step of training, alone.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::game_args::judged_by;
use super::learning::{self, CrewArgs, Status};
use super::{Failure, Finished, VariantArg};
use crate::train::{GamesFile, SelfPlay, Style, check_learnable};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("length").args(["minutes", "games"]).required(true).multiple(true))]
pub struct Args {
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
    #[arg(long, value_name = "N", default_value_t = Style::TRAINING.nodes, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    nodes: u64,
    #[command(flatten)]
    crew: CrewArgs,
}

pub fn run(args: Args) -> Finished {
    let rules = judged_by(args.variant.load()?, args.eval_file.as_deref())?;
    check_learnable(&rules).map_err(Failure::BadInput)?;
    let mut file =
        GamesFile::open(&args.out, rules.variant(), |_, _| Ok(())).map_err(Failure::BadInput)?;
    let style = Style { nodes: args.nodes, ..Style::TRAINING };
    let self_play = SelfPlay { rules: &rules, style, crew: args.crew.crew()? };
    let (earlier, mut plies, mut status) = (file.games(), 0, Status::new());
    let until = learning::until(args.minutes.unwrap_or(Duration::MAX));
    let played = self_play.run(earlier..args.games.unwrap_or(u64::MAX), until, &mut |record| {
        file.append(record)?;
        plies += record.plies.len();
        status.show_games(file.games());
        Ok(())
    });
    drop(status);
    played.map_err(Failure::Failed)?;
    let (path, games) = (args.out.display(), file.games());
    Ok(writeln!(
        stdout(),
        "Played {} games of {plies} plies in all; {path} has {games}.",
        games - earlier
    )?)
}
