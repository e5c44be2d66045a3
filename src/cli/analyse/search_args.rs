//! The flags that say how a position is searched.

use std::time::Duration;

use super::subject::Subject;
use crate::cli::{Failure, seconds};
use crate::engine::SpinOption;
use crate::eval::Evaluator;
use crate::game::{Game, Roll};
use crate::search::{Limits, Settings};

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Stop after this many plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this long [default: 3, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Stop after this many moves have been tried
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Look for a forced win in at most this many moves, and stop on finding one
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    mate: Option<u32>,
    /// Consider only these first moves
    #[arg(long, num_args = 1.., value_name = "MOVE")]
    searchmoves: Vec<String>,
    /// Show this many best lines
    #[arg(long, value_name = "N")]
    multipv: Option<String>,
    /// Search on this many threads
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The size of the transposition table
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// What the die shows, in a game with dice [default: give a move for each face]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    roll: Option<String>,
    /// Also show the evaluation's terms
    #[arg(long)]
    terms: bool,
}

impl SearchArgs {
    pub fn settings(&self) -> Result<Settings, Failure> {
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

    pub fn roll(&self, game: &Game) -> Result<Option<Roll>, Failure> {
        Ok(self.roll.as_deref().map(|text| Roll::parse(text, game.rules())).transpose()?)
    }

    pub fn subject(
        &self,
        game: Game,
        evaluator: &Evaluator,
        roll: Option<Roll>,
    ) -> Result<Subject, String> {
        let words = self.searchmoves.iter().flat_map(|text| text.split_whitespace());
        let search_moves = words.map(|text| game.parse_move(text, roll));
        let search_moves: Vec<_> = search_moves
            .collect::<Result<_, _>>()
            .map_err(|why| format!("--searchmoves: {why}"))?;
        if search_moves.is_empty() && !self.searchmoves.is_empty() {
            return Err("--searchmoves needs a move".into());
        }
        if !search_moves.is_empty() && game.rules().dice.is_some() && roll.is_none() {
            return Err("--searchmoves needs --roll in a game with dice".into());
        }
        let Self { depth, nodes, mate, .. } = *self;
        let has_limit = depth.is_some() || nodes.is_some() || mate.is_some();
        let move_time = self.time.or((!has_limit).then_some(DEFAULT_TIME));
        let limits =
            Limits { depth, nodes, mate, move_time, search_moves, roll, ..Limits::default() };
        let shows_terms = self.terms && game.outcome().is_none();
        Ok(Subject { game, evaluator: evaluator.clone(), limits, shows_terms })
    }
}
