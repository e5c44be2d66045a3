//! `caravan analyse`: searches one position, or each of a list.

mod batch;
mod interruptible;
pub mod json;
mod search_args;
mod subject;
mod table;

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::game_args::{EvaluationArgs, TablesArg, load_game};
use super::movetext::MovesArg;
use super::{Failure, Finished, PositionArgs};
use crate::game::Game;
use crate::variant::{GameChoice, GameFile};
use interruptible::InterruptibleEngine;
use search_args::SearchArgs;

/// As a file's name, standard input.
const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct AnalyseArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the position from a PGN file, or - for standard input; its Variant tag gives the game
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pgn: Option<PathBuf>,
    /// Which of the file's games [default: 1]
    #[arg(long, value_name = "N", requires = "pgn", conflicts_with_all = ["fen", "fens"])]
    game: Option<NonZeroUsize>,
    /// The position after this many plies of the game [default: its last]
    #[arg(long, value_name = "N", requires = "pgn", conflicts_with_all = ["fen", "fens"])]
    ply: Option<usize>,
    /// Give one line for each FEN or EPD line of a file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "pgn", "moves"])]
    fens: Option<PathBuf>,
    #[command(flatten)]
    moves: MovesArg,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    tables: TablesArg,
    /// Print one JSON object for each position and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: AnalyseArgs) -> Finished {
    let game = args.moves.play_in(&args.start()?)?;
    let evaluator = args.evaluation.load(&game)?;
    let (settings, roll) = (args.search.settings()?, args.search.roll(&game)?);
    if let Some(path) = &args.fens {
        let source = if path == Path::new(STDIN) {
            batch::Source::stdin()
        } else {
            batch::Source::file(path)?
        };
        let analyser = InterruptibleEngine::new(settings, &evaluator, args.tables.folder()?);
        let batch =
            batch::Batch { analyser, game, evaluator, roll, search: args.search, json: args.json };
        return batch.run(source);
    }
    let subject = args.search.subject(game, &evaluator, roll).map_err(Failure::BadInput)?;
    let mut analyser = InterruptibleEngine::new(settings, &evaluator, args.tables.folder()?);
    if args.json {
        let report = analyser.search(&subject, |_| Ok(()))?;
        return Ok(writeln!(stdout(), "{}", json::object(&subject, &report))?);
    }
    let mut out = anstream::stdout();
    write!(out, "{}", table::heading(&subject))?;
    let report = analyser
        .search(&subject, |report| Ok(write!(out, "{}", table::rows(&subject, report))?))?;
    Ok(write!(out, "{}", table::conclusion(&subject, &report))?)
}

impl AnalyseArgs {
    /// The game before `--moves`.
    fn start(&self) -> Result<Game, Failure> {
        let Some(path) = &self.pgn else { return self.position.load() };
        let variant = self.position.variant.load_if_given()?;
        let file =
            if path == Path::new(STDIN) { GameFile::from_stdin() } else { GameFile::read(path) };
        let number = self.game.or(Some(NonZeroUsize::MIN));
        let choice = GameChoice { number, plies: self.ply, variant: variant.as_ref() };
        Ok(load_game(&file?, choice)?.game())
    }
}
