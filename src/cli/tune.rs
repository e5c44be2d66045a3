//! `caravan tune`: fits the evaluation's weights to a game by self-play.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::learning::{self, CrewArgs};
use super::{Failure, Finished, VariantArg};
use crate::train::{Crew, Progress, Tuning};

/// The time is shared among this many rounds, or more if they would be longer than this.
const ROUNDS: (u32, Duration) = (5, Duration::from_secs(300));

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// How long to play
    #[arg(long, value_name = "N", value_parser = super::minutes, allow_negative_numbers = true)]
    minutes: Duration,
    /// The weights file. The games go to FILE.games, and the same command goes on from both
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    crew: CrewArgs,
}

pub fn run(args: Args) -> Finished {
    let (game, mut out) = (args.variant.load()?, stdout());
    let mut tuning = Tuning::open(game, &args.out).map_err(Failure::BadInput)?;
    learning::show_earlier_games(tuning.games(), &args.out)?;
    let crew = Crew { seed: args.crew.seed.unwrap_or(0), ..args.crew.crew()? };
    let (until, round) = (learning::until(args.minutes), (args.minutes / ROUNDS.0).min(ROUNDS.1));
    loop {
        tuning.play(crew, until.within(round)).map_err(Failure::Failed)?;
        let Progress { games, positions, gain } = tuning.fit().map_err(Failure::Failed)?;
        let verdict = match gain {
            None => "too few games to judge the fit".into(),
            Some(gain) if gain > 0.0 => {
                format!("{:.1}% less error than untuned on unseen games", 100.0 * gain)
            }
            Some(_) => "no better than untuned on unseen games".into(),
        };
        writeln!(out, "{games:7} games {positions:8} positions: {verdict}")?;
        if until.has_come() {
            break;
        }
    }
    learning::show_piece_values(tuning.game())?;
    Ok(learning::show_how_to_load(&args.out)?)
}
