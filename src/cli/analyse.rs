//! `caravan analyse`: searches one position.

mod json;
mod table;

use std::io::{Write, stdout};
use std::time::Duration;

use crossbeam_channel::{never, select};

use super::failure::warn;
use super::game_args::EvaluationArgs;
use super::{Failure, Finished, PositionArgs};
use crate::engine::{Engine, Event, Game, SpinOption};
use crate::game::Roll;
use crate::search::{Limits, Report, Settings};
use crate::text::excerpt;

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves to make first, in SAN or coordinates
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    moves: Vec<String>,
    /// Stop after this many plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this long [default: 3, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Stop after this many moves have been tried
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Show this many best lines
    #[arg(long, value_name = "N")]
    multipv: Option<String>,
    /// Search on this many threads
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The size of the hash table
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// What the die shows, in a game with dice [default: give a move for each face]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    roll: Option<String>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    /// Also show the evaluation's terms
    #[arg(long)]
    terms: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

/// What is analysed.
struct Subject {
    game: Game,
    roll: Option<Roll>,
    shows_terms: bool,
}

impl Subject {
    /// In a dice game with no roll given, the mean over the faces.
    fn overall_chance(&self, report: &Report) -> Option<f64> {
        let chances = report.lines.iter().filter_map(|line| line.win);
        let (sum, count) = (chances.clone().sum::<f64>(), chances.count());
        (self.roll.is_none() && count > 0).then(|| sum / count as f64)
    }
}

pub fn run(args: Args) -> Finished {
    let game = args.game()?;
    let roll = args.roll.as_deref().map(|text| Roll::parse(text, game.variant())).transpose()?;
    let is_over = game.outcome().is_some();
    let subject = Subject { game, roll, shows_terms: args.terms && !is_over };
    let mut engine = Engine::default();
    engine.settings = args.settings()?;
    let mut out = anstream::stdout();
    if !args.json {
        write!(out, "{}", table::heading(&subject))?;
    }
    let report = if is_over {
        Report::default()
    } else {
        search(&mut engine, &subject.game, args.limits(roll), |report| {
            if args.json { Ok(()) } else { Ok(write!(out, "{}", table::rows(&subject, report))?) }
        })?
    };
    if args.json {
        return Ok(writeln!(stdout(), "{}", json::object(&subject, &report))?);
    }
    Ok(write!(out, "{}", table::conclusion(&subject, &report))?)
}

impl Args {
    fn game(&self) -> Result<Game, Failure> {
        let mut game = self.position.load()?;
        for (text, number) in self.moves.iter().flat_map(|text| text.split_whitespace()).zip(1..) {
            let refusal = |why| Failure::BadInput(format!("move {number} of --moves: {why}"));
            let chosen = game.parse_move(text, None).map_err(|error| match game.outcome() {
                Some(outcome) => {
                    refusal(format!("'{}' comes after the end: {outcome}", excerpt(text)))
                }
                None => refusal(error.to_string()),
            })?;
            game.play(chosen);
        }
        self.evaluation.apply(game)
    }

    fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings { move_overhead: 0, ..Settings::default() };
        for (flag, option, text) in [
            ("multipv", SpinOption::MULTI_PV, &self.multipv),
            ("threads", SpinOption::THREADS, &self.threads),
            ("hash", SpinOption::HASH, &self.hash),
        ] {
            if let Some(text) = text {
                option
                    .set(&mut settings, text)
                    .map_err(|why| Failure::BadInput(format!("--{flag}: {why}")))?;
            }
        }
        Ok(settings)
    }

    fn limits(&self, roll: Option<Roll>) -> Limits {
        let (depth, nodes) = (self.depth, self.nodes);
        let move_time = self.time.or((depth.is_none() && nodes.is_none()).then_some(DEFAULT_TIME));
        Limits { depth, nodes, move_time, roll, ..Limits::default() }
    }
}

/// Searches until a limit or Ctrl-C.
fn search(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
    mut show: impl FnMut(&Report) -> Finished,
) -> Result<Report, Failure> {
    let interrupts =
        crate::input::interrupts().inspect_err(|why| warn(why)).unwrap_or_else(|_| never());
    engine.prepare(game).unwrap_or_else(warn);
    let search = engine.start(game, limits);
    loop {
        select! {
            recv(interrupts) -> _ => search.stop(),
            recv(search.events) -> event => match event {
                Ok(Event::Progress(report)) => show(&report)?,
                Ok(Event::Done(report)) => return Ok(report),
                Err(_) => return Err(Failure::Failed("the search ended without a result".into())),
            },
        }
    }
}
