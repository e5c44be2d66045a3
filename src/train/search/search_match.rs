//! A match between two sets of tunables, in one process and over several games at once.

use std::ops::{ControlFlow, Range};

use crate::arena::{JobSource, OpeningStyle, WorkerPool};
use crate::eval::Evaluator;
use crate::game::Game;
use crate::search::{Limits, STACK_BYTES, Tunables};
use crate::train::deadline::Deadline;
use crate::train::error::TrainError;
use crate::train::eval_match::half_points;
use crate::train::runner::{GameRunner, SeededRng, rng_for};
use crate::train::self_play::SelfPlayWorker;

/// Low, since both sides have one evaluation and a game's last moves say little of a search.
const RESIGN_THRESHOLD: i32 = 400;

pub struct SearchMatch {
    games: Vec<(Game, Evaluator)>,
    limits: Limits,
    runner: GameRunner,
}

/// One opening, played with both colours.
pub struct PairResult {
    /// Which of the match's games it was of.
    pub game: usize,
    pub sides: [Tunables; 2],
    /// The first side's, from 0 to 4.
    pub half_points: usize,
}

/// Chooses who plays each pair, and hears how it went.
pub trait TunableSource {
    fn sides(&mut self, rng: &mut SeededRng) -> [Tunables; 2];
    fn finish(&mut self, pair: &PairResult) -> Result<(), TrainError>;
}

struct PairJobs<'a, P> {
    contest: &'a SearchMatch,
    numbers: Range<u64>,
    deadline: Deadline<'a>,
    pairing: &'a mut P,
}

impl SearchMatch {
    /// Each game has its own evaluation. A move has at most `nodes`.
    pub fn new(games: &[Game], nodes: u64, runner: GameRunner) -> Result<Self, TrainError> {
        if let Some(game) = games.iter().find(|game| game.rules().dice.is_some()) {
            return Err(TrainError::DiceSearch(game.rules().name.clone()));
        }
        // A hard limit as well, or a search would gain by making each depth cost more.
        let limits =
            Limits { enough_nodes: Some(nodes * 2 / 3), nodes: Some(nodes), ..Limits::default() };
        let games = games.iter().map(|game| (game.clone(), Evaluator::built_in(game, true)));
        Ok(SearchMatch { games: games.collect(), limits, runner })
    }

    /// Plays the pairs with these numbers, which take the games in turn, as far as time allows.
    pub fn run(
        &self,
        numbers: Range<u64>,
        deadline: Deadline<'_>,
        pairing: &mut impl TunableSource,
    ) -> Result<(), TrainError> {
        let new_worker = || {
            let for_game = |(game, _): &(Game, _)| {
                SelfPlayWorker::new(game, OpeningStyle::Balanced, self.limits.clone())
            };
            let mut workers: Vec<_> = self.games.iter().map(for_game).collect();
            move |(game, sides, mut rng): (usize, [Tunables; 2], SeededRng)| {
                let (worker, evaluator) = (&mut workers[game], &self.games[game].1);
                let start = worker.opening(&mut rng);
                let pair = [sides, [sides[1], sides[0]]].map(|sides| {
                    worker.set_tunables(sides);
                    worker.play(&start, &[evaluator; 2], RESIGN_THRESHOLD, &mut rng)
                });
                PairResult { game, sides, half_points: half_points(&pair) }
            }
        };
        let pool = WorkerPool { threads: self.runner.threads, stack_bytes: STACK_BYTES };
        pool.run(&mut PairJobs { contest: self, numbers, deadline, pairing }, new_worker)
    }
}

impl<P: TunableSource> JobSource for PairJobs<'_, P> {
    type Job = (usize, [Tunables; 2], SeededRng);
    type Output = PairResult;
    type Error = TrainError;

    fn next_job(&mut self) -> Result<Option<Self::Job>, TrainError> {
        Ok(self.numbers.next().filter(|_| !self.deadline.has_passed()).map(|number| {
            let mut rng = rng_for(self.contest.runner.seed, number);
            let game = (number % self.contest.games.len() as u64) as usize;
            (game, self.pairing.sides(&mut rng), rng)
        }))
    }

    fn finish(&mut self, pair: PairResult) -> Result<ControlFlow<()>, TrainError> {
        self.pairing.finish(&pair).map(ControlFlow::Continue)
    }
}
