//! `caravan search-match`: plays changed tunables against the engine's own.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::learning::{self, WorkerArgs, bad_input, describe_match, failed};
use super::{Failure, Finished, VariantArg};
use crate::search::Tunables;
use crate::train::{
    MatchScore, PairResult, SearchMatch, SeededRng, Spsa, TrainError, TunableSource,
    parse_assignment,
};

/// What `spsa` takes too.
#[derive(clap::Args)]
pub struct ContestArgs {
    /// The games to play in turn, with commas between them
    #[arg(long, value_name = "NAME|FILE", value_delimiter = ',', required = true)]
    variant: Vec<String>,
    /// The most nodes for a move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(2..=1 << 30))]
    nodes: u64,
    #[command(flatten)]
    workers: WorkerArgs,
}

#[derive(clap::Args)]
pub struct SearchMatchArgs {
    #[command(flatten)]
    contest: ContestArgs,
    /// The number of openings, each played with both colours
    #[arg(long, value_name = "N", default_value_t = 500)]
    pairs: u64,
    /// Values from `caravan spsa`
    #[arg(long, value_name = "FILE")]
    tunables: Option<PathBuf>,
    /// Changes to those, or to the engine's own
    #[arg(value_name = "NAME=VALUE", value_parser = parse_assignment)]
    changes: Vec<(usize, f64)>,
}

struct Challenge {
    challenger: Tunables,
    /// By game, and last for all together.
    scores: Vec<MatchScore>,
    line: ProgressBar,
}

impl ContestArgs {
    pub fn load(&self) -> Result<SearchMatch, Failure> {
        let load = |variant: &String| VariantArg { variant: variant.clone() }.load();
        let games = self.variant.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        SearchMatch::new(&games, self.nodes, self.workers.runner()?).map_err(bad_input)
    }
}

impl TunableSource for Challenge {
    fn sides(&mut self, _: &mut SeededRng) -> [Tunables; 2] {
        [self.challenger, Tunables::default()]
    }

    fn finish(&mut self, pair: &PairResult) -> Result<(), TrainError> {
        for row in [pair.game, self.scores.len() - 1] {
            self.scores[row].pairs.0[pair.half_points] += 1;
        }
        learning::show_games(&self.line, "Playing", self.line.position() + 2);
        Ok(())
    }
}

pub fn run(args: SearchMatchArgs) -> Finished {
    let (contest, names) = (args.contest.load()?, &args.contest.variant);
    let from_file = args.tunables.as_deref().map(Spsa::read).transpose().map_err(bad_input)?;
    let mut challenge = Challenge {
        challenger: from_file.map(|spsa| spsa.tunables()).unwrap_or_default(),
        scores: vec![MatchScore::default(); names.len() + 1],
        line: learning::progress_line(Some(args.pairs.saturating_mul(2)), "Playing"),
    };
    for (index, value) in args.changes {
        Tunables::ALL[index].set(&mut challenge.challenger, value.round() as i32);
    }
    contest
        .run(0..args.pairs, learning::deadline(Duration::MAX), &mut challenge)
        .map_err(failed)?;
    drop(challenge.line);
    for (name, score) in names.iter().map(String::as_str).chain(["all"]).zip(&challenge.scores) {
        writeln!(stdout(), "{name:15} {}", describe_match(score))?;
    }
    Ok(())
}
