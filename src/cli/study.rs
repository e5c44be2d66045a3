//! `caravan study`: reports on a game's design.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use super::game_args::{EvaluationArgs, TablesArg};
use super::output_file::{cannot_write, check_replaceable};
use super::{Failure, Finished, VariantArg, minutes};
use crate::eval::Evaluator;
use crate::files;
use crate::study::{self, Study, StudyPlan};

#[derive(clap::Args)]
pub struct StudyArgs {
    #[command(flatten)]
    variant: VariantArg,
    /// How long the whole study takes
    #[arg(long, default_value = "2", value_parser = minutes, allow_negative_numbers = true)]
    minutes: Duration,
    /// Another version of the rules to compare with; each has half of the time
    #[arg(long, value_name = "NAME|FILE")]
    against: Option<String>,
    /// Also write the study as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// For the openings and the dice [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    tables: TablesArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// No clock can be set further ahead on every system.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

pub fn run(args: StudyArgs) -> Finished {
    let game = args.variant.load()?;
    let evaluator = args.evaluation.load(&game)?;
    let other = args.against.map(|variant| VariantArg { variant }.load()).transpose()?;
    args.html.as_deref().map_or(Ok(()), check_page)?;
    super::use_threads(args.threads.map_or(0, usize::from))?;
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let plan = StudyPlan {
        time: args.minutes.min(LONGEST) / (1 + u32::from(other.is_some())),
        threads: rayon::current_num_threads(),
        seed: args.seed.unwrap_or_else(rand::random),
        tables: args.tables.folder()?,
        interrupted: crate::input::interrupt_flag().map_err(Failure::Failed)?,
        progress: &|message| bar.set_message(message),
    };
    let run = |game, evaluator: &Evaluator, plan: &StudyPlan| {
        Study::new(game, evaluator, plan).map_err(|why| Failure::Failed(why.to_string()))
    };
    let first = run(&game, &evaluator, &plan)?;
    // The ranges of the differences take the two sets of games to be independent.
    let plan = StudyPlan { seed: plan.seed ^ 1 << 63, ..plan };
    let with_network = args.evaluation.with_network();
    let second = other.as_ref().map(|other| {
        let own = Evaluator::own(other, with_network)?;
        if own.has_network() != evaluator.has_network() {
            bar.suspend(|| super::failure::warn("only one version is played with a network, which may itself make a difference; see --no-network"));
        }
        run(other, &own, &plan)
    });
    let second = second.transpose()?;
    bar.finish_and_clear();
    let page = args.html.as_deref().map(|path| {
        files::replace(path, study::html(&first, second.as_ref()).as_bytes())
            .map_err(|error| cannot_write(path, error))
    });
    match args.json {
        true => writeln!(stdout(), "{}", study::json(&first, second.as_ref()))?,
        false => write!(stdout(), "{}", study::text(&first, second.as_ref()))?,
    }
    page.unwrap_or(Ok(()))
}

/// Only an earlier study may be replaced.
fn check_page(path: &Path) -> Finished {
    check_replaceable(path, "study", |old| old.contains(study::GENERATOR))
}
