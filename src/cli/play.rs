//! `caravan play`: a game against the engine in the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::failure::warn;
use super::game_args::EvaluationArgs;
use super::{Failure, Finished, PositionArgs};
use crate::notation::pgn::MoveForm;
use crate::play::{self, Console, Opponent, Options, PlaySession, Players, Seat};
use crate::search::Settings;
use crate::variant::GameFile;

#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Go on with a game from this PGN file; its Variant tag gives the game
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<PathBuf>,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", requires = "load", conflicts_with = "fen")]
    game: Option<NonZeroUsize>,
    /// Who you play; `both` leaves the engine out [default: a loaded game's, or the side to move]
    #[arg(long, value_name = "white|black|both", value_parser = Seat::parse)]
    side: Option<Seat>,
    /// The engine's strength, from 0 to 20 [default: a loaded game's, or 20]
    #[arg(long, value_parser = play::parse_level)]
    level: Option<u32>,
    /// The engine's time for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = play::parse_time)]
    time: Duration,
    /// Add each game to this PGN file, and keep it up to date
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write PGN in the form that XBoard can load, instead of SAN
    #[arg(long)]
    xboard: bool,
    /// Makes the rolls and a shuffled array repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    tables: super::game_args::TablesArg,
}

pub fn run(args: PlayArgs) -> Finished {
    let start = args.position.load()?;
    let mut opponent = Opponent::new(args.evaluation.read()?, args.evaluation.with_network());
    opponent.engine.use_table_folder(args.tables.folder()?);
    if args.load.is_none() {
        opponent.accept(&start)?;
    }
    let options = Options {
        players: Players {
            seat: args.side.unwrap_or(Seat::One(start.side_to_move())),
            level: Settings::FULL_SKILL,
        },
        time: args.time,
        may_shuffle: args.position.fen().is_none(),
        keeps_variant: args.position.variant.given().is_some(),
        form: args.xboard.then_some(MoveForm::XBoard),
        seed: args.seed.unwrap_or_else(rand::random),
    };
    // Ctrl-C is caught from here on, so a file that may never end is read first.
    let file = args.load.as_deref().map(GameFile::read).transpose()?;
    let console = Console::open().map_err(Failure::Failed)?;
    let mut session = PlaySession::new(console, opponent, start, options);
    if let Some((path, file)) = args.load.zip(file) {
        let game = session.find_game(&file, args.game).map_err(Failure::BadInput)?;
        game.warnings.iter().for_each(warn);
        session.resume(path, &file, game);
    }
    session.choose_players(args.side, args.level);
    if let Some(path) = args.pgn {
        session.keep_in(path, None).map_err(Failure::BadInput)?;
    }
    Ok(session.run()?)
}
