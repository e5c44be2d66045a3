//! `caravan fit`: the second step of training, alone.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::game_args::EvaluationArgs;
use super::learning::{self, CrewArgs, Status};
use super::{Failure, Finished, VariantArg};
use crate::train::{Archive, Learned, check_learnable, learn};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// Files from `caravan self-play`, `train` or `tune`
    #[arg(value_name = "GAMES", required = true)]
    data: Vec<PathBuf>,
    /// The network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    origin: EvaluationArgs,
    /// The length of the match against no network; 0 for none
    #[arg(long, value_name = "N", default_value_t = 200)]
    match_games: u32,
    #[command(flatten)]
    crew: CrewArgs,
}

pub fn run(args: Args) -> Finished {
    let (rules, crew, mut archive) = (args.variant.load()?, args.crew.crew()?, Archive::default());
    let origin = args.origin.apply(rules.clone())?;
    check_learnable(&rules)
        .and_then(|()| {
            args.data.iter().try_for_each(|path| archive.add_file(path, rules.variant()))
        })
        .and_then(|()| Learned::check_destination(&rules, &args.out))
        .map_err(Failure::BadInput)?;
    let (until, mut status) = (learning::until(Duration::MAX), Status::new());
    status.show("Learning");
    let learned = learn(&origin, &mut archive, until);
    drop(status);
    let learned = learned.map_err(Failure::BadInput)?;
    if until.is_interrupted() {
        return Err(Failure::Failed("stopped before the fit was done; nothing was written".into()));
    }
    if learned.games == 0 {
        return Err(Failure::BadInput("the files hold no games".into()));
    }
    learned.write(&args.out).map_err(Failure::Failed)?;
    writeln!(stdout(), "From {} games: {}", learned.games, learning::describe_fit(&learned))?;
    if args.match_games > 0 {
        learning::measure(
            [&learned.game, &rules],
            crew,
            args.match_games.div_ceil(2).into(),
            until,
        )?;
    }
    learning::show_piece_values(&learned.game)?;
    Ok(learning::show_how_to_load(&args.out)?)
}
