//! `caravan train`: learns a network for a game by self-play.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use super::learning::{self, CrewArgs, Status};
use super::{Failure, Finished, VariantArg};
use crate::train::{Event, Training};

/// The last match has this share of the time, and ends sooner once it has this many pairs of games.
const MEASURING: (f64, u64) = (0.06, 500);

#[derive(clap::Args)]
pub struct Args {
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
    #[command(flatten)]
    crew: CrewArgs,
}

pub fn run(args: Args) -> Finished {
    let (rules, crew, mut out) = (args.variant.load()?, args.crew.crew()?, stdout());
    let (until, mut status) = (learning::until(args.minutes), Status::new());
    let mut training =
        Training::open(rules.clone(), &args.out, &args.data, crew).map_err(Failure::BadInput)?;
    learning::show_earlier_games(training.games(), &args.out)?;
    let measuring = until.left().mul_f64(MEASURING.0);
    let mut tell = |event: Event<'_>| match event {
        Event::Played(games) => status.show_games(games),
        Event::Learning => status.show("Learning"),
        Event::Matching => status.show("Playing the best so far"),
        Event::Generation { number, learned, duel } => {
            status.clear();
            // The run is worth more than its report, so it outlives a closed pipe.
            let _ = writeln!(
                out,
                "{}  Generation {number}, from {} games: {}\n         {} against the best so far: {}",
                status.clock(),
                learned.games,
                learning::describe_fit(learned),
                learning::describe_duel(&duel),
                if duel.is_won() { "kept" } else { "dropped" }
            );
        }
    };
    let finished = training.run(until.within(until.left().saturating_sub(measuring)), &mut tell);
    drop(status);
    finished
        .map_err(|why| Failure::Failed(format!("{why}; the same command goes on from here")))?;
    if until.is_interrupted() {
        writeln!(
            out,
            "\nStopped with {} games. The same command goes on from here.",
            training.games()
        )?;
    } else {
        let until = crate::train::Until::after(measuring, until.interrupted);
        learning::measure([training.best(), &rules], crew, MEASURING.1, until)?;
    }
    learning::show_piece_values(training.best())?;
    Ok(learning::show_how_to_load(&args.out)?)
}
