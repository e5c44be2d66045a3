//! `caravan play`: a game against the engine in the terminal.

use std::path::PathBuf;
use std::time::Duration;

use super::{Failure, Finished, PositionArgs};
use crate::play::{self, Console, Options, Seat, Session};
use crate::search::Settings;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Who you play; `both` leaves the engine out [default: the side to move]
    #[arg(long, value_name = "white|black|both", value_parser = Seat::parse)]
    side: Option<Seat>,
    /// The engine's strength, from 0 to 20
    #[arg(long, default_value_t = Settings::FULL_SKILL, value_parser = play::parse_level)]
    level: u32,
    /// The engine's time for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = play::parse_time)]
    time: Duration,
    /// Add each game to this PGN file, and keep it up to date
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Makes the rolls and a shuffled array repeatable
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Finished {
    let start = args.position.load()?;
    let options = Options {
        seat: args.side.unwrap_or(Seat::One(start.side_to_move())),
        level: args.level,
        time: args.time,
        may_shuffle: args.position.fen().is_none(),
        seed: args.seed.unwrap_or_else(rand::random),
    };
    let console = Console::open().map_err(Failure::Failed)?;
    let mut session = Session::new(console, start, options);
    if let Some(path) = args.pgn {
        session.keep_in(path).map_err(Failure::BadInput)?;
    }
    Ok(session.run()?)
}
