//! What an inventor wants to know of a game, found by play, search and endgame tables.

mod charts;
mod comparison;
mod games;
mod html;
mod json;
mod mating;
mod opening;
mod piece_values;
mod sections;
mod text;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use html::{GENERATOR, html};
pub use json::json;
pub use text::text;

use crate::arena::{OpeningStyle, SpawnError};
use crate::board::Kind;
use crate::endgame::TableFolder;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::render::words;
use games::{Balance, StudyMatch};
use mating::MatingTable;
use opening::OpeningStudy;
use piece_values::MeasuredValue;

/// Where in the time the first parts must end. The games have what is left.
const MATING_ENDS: f64 = 0.2;
const OPENING_SHARE: f64 = 0.12;
/// The share of the games' time that goes to games at odds, for the pieces' values.
const ODDS_SHARE: f64 = 0.35;

pub struct StudyPlan<'a> {
    pub time: Duration,
    pub threads: usize,
    pub seed: u64,
    pub tables: Option<TableFolder>,
    pub interrupted: &'a AtomicBool,
    /// Hears what is being done.
    pub progress: &'a (dyn Fn(String) + Sync),
}

pub struct Study {
    game: Game,
    /// The pieces that are reported on.
    kinds: Vec<Kind>,
    /// For each move of the games.
    nodes: u64,
    balance: Balance,
    /// By kind.
    values: Vec<Option<MeasuredValue>>,
    games_at_odds: usize,
    mating: MatingTable,
    opening: OpeningStudy,
}

/// A value with its 95% range.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Estimate {
    value: f64,
    low: f64,
    high: f64,
}

/// When one part of the work must end.
#[derive(Clone, Copy)]
struct TimeLimit<'a> {
    end: Instant,
    interrupted: &'a AtomicBool,
}

impl TimeLimit<'_> {
    fn is_over(self) -> bool {
        self.left().is_zero()
    }

    fn left(self) -> Duration {
        if self.interrupted.load(Ordering::Relaxed) {
            Duration::ZERO
        } else {
            self.end.saturating_duration_since(Instant::now())
        }
    }

    /// This share of what is left.
    fn part(self, share: f64) -> Self {
        TimeLimit { end: Instant::now() + self.left().mul_f64(share), ..self }
    }
}

impl Study {
    pub fn new(game: &Game, evaluator: &Evaluator, plan: &StudyPlan) -> Result<Study, SpawnError> {
        let (rules, whole) = (
            game.rules(),
            TimeLimit { end: Instant::now() + plan.time, interrupted: plan.interrupted },
        );
        let in_play = rules.kinds_in_play().common(words::listed_kinds(rules));
        let kinds: Vec<Kind> = in_play.filter(|&kind| Some(kind) != rules.wall).collect();
        let mating = MatingTable::new(game, &kinds, plan, whole.part(MATING_ENDS));
        (plan.progress)("Searching the opening".into());
        let opening = OpeningStudy::new(game, evaluator, whole.part(OPENING_SHARE));
        // More time buys both more games and better ones.
        let nodes = (200.0 * (plan.time.as_secs_f64() * plan.threads as f64).sqrt())
            .clamp(500.0, 50_000.0) as u64
            / 100
            * 100;
        let study_match = StudyMatch { game, evaluator, nodes, plan };
        let mut games = study_match.run(OpeningStyle::Unfiltered, whole.part(1.0 - ODDS_SHARE))?;
        let balance = Balance::of(&games);
        let at_odds = StudyMatch { nodes: nodes / 2, ..study_match }
            .run(OpeningStyle::Wild { odds_share: 1.0 }, whole)?;
        let games_at_odds = at_odds.len();
        games.extend(at_odds);
        let values = piece_values::measure(game, evaluator, &games);
        Ok(Study {
            game: game.clone(),
            kinds,
            nodes,
            balance,
            values,
            games_at_odds,
            mating,
            opening,
        })
    }
}
