//! Quick games of the engine against itself, each from a start that no other game has.

use std::ops::Range;

use rand::RngExt;

use super::deadline::Deadline;
use super::error::TrainError;
use super::record::TrainingGame;
use super::runner::{GameRunner, GameSink, SeededRng};
use super::targets::{self, WON};
use crate::arena::{
    Adjudication, Adjudicator, Agreement, DrawRule, OpeningGenerator, OpeningStyle, ResignRule,
};
use crate::engine::Engine;
use crate::eval::Evaluator;
use crate::game::{Game, Roll};
use crate::rules::Wdl;
use crate::search::{Limits, Score, Tunables};

/// In centipawns. This much wins about 97 games in 100, and resigning there saves a fifth of the time.
const RESIGN_THRESHOLD: i32 = 620;
pub const SAFE_RESIGN_THRESHOLD: i32 = 1200;

#[derive(Clone, Copy)]
pub struct SelfPlayConfig {
    /// The soft limit: no new depth is begun after this many.
    pub nodes: u64,
    /// The share of games in which each side starts without some pieces.
    pub odds_share: f64,
    /// The share of games that go on to the safe resign threshold, in case the evaluation is wrong.
    pub played_out_share: f64,
}

impl SelfPlayConfig {
    /// At first a network gains more from the number of games than from their quality.
    pub const TRAINING: Self = Self { nodes: 40, odds_share: 0.2, played_out_share: 0.125 };
    /// For gating, and for a run that has games enough.
    pub const DEEPER: Self = Self { nodes: 150, ..Self::TRAINING };
    /// Luck hides most of what a deeper search would see.
    pub const WITH_DICE: Self = Self { nodes: 30, ..Self::TRAINING };
    pub const TUNING: Self = Self { nodes: 500, odds_share: 0.4, played_out_share: 1.0 };

    pub(super) fn limits(self) -> Limits {
        Limits { enough_nodes: Some(self.nodes), nodes: Some(8 * self.nodes), ..Limits::default() }
    }
}

pub struct SelfPlay<'a> {
    /// The game in its start position.
    pub initial: &'a Game,
    pub evaluator: &'a Evaluator,
    pub config: SelfPlayConfig,
    pub runner: GameRunner,
}

impl SelfPlay<'_> {
    /// Plays the games with these numbers, as far as time allows, and hands each to `keep`.
    pub fn run(
        &self,
        numbers: Range<u64>,
        deadline: Deadline<'_>,
        keep: GameSink<'_>,
    ) -> Result<(), TrainError> {
        let SelfPlay { initial, evaluator, config, runner } = *self;
        let style = OpeningStyle::Wild { odds_share: config.odds_share };
        let new_worker = || {
            let mut worker = SelfPlayWorker::new(initial, style, config.limits());
            move |mut rng: SeededRng| {
                let start = worker.opening(&mut rng);
                let is_played_out = rng.random_bool(config.played_out_share);
                let threshold =
                    if is_played_out { SAFE_RESIGN_THRESHOLD } else { RESIGN_THRESHOLD };
                vec![worker.play(&start, &[evaluator], threshold, &mut rng)]
            }
        };
        runner.run(numbers, deadline, new_worker, |games| games.iter().try_for_each(&mut *keep))
    }
}

/// What one thread keeps from game to game.
pub struct SelfPlayWorker {
    openings: OpeningGenerator,
    engines: [Engine; 2],
    limits: Limits,
}

impl SelfPlayWorker {
    pub fn new(initial: &Game, style: OpeningStyle, limits: Limits) -> SelfPlayWorker {
        let engines = [(); 2].map(|()| {
            let mut engine = Engine::default();
            (engine.settings.hash_mb, engine.settings.move_overhead) = (1, 0);
            engine
        });
        SelfPlayWorker { openings: OpeningGenerator::new(initial, style), engines, limits }
    }

    /// White's and Black's, for games with two evaluators.
    pub fn set_tunables(&mut self, tunables: [Tunables; 2]) {
        for (engine, tunables) in self.engines.iter_mut().zip(tunables) {
            engine.settings.tunables = tunables;
        }
    }

    pub fn opening(&mut self, rng: &mut SeededRng) -> Game {
        let game = self.openings.generate(rng);
        // Read afresh, as it will be from the file, with no history to repeat.
        game.with_fen(&game.fen()).map_or(game, |(read, _)| read)
    }

    /// `evaluators` are White's and Black's, or one for both, which then share an engine.
    pub fn play(
        &mut self,
        start: &Game,
        evaluators: &[&Evaluator],
        resign_threshold: i32,
        die: &mut SeededRng,
    ) -> TrainingGame {
        for (engine, evaluator) in self.engines.iter_mut().zip(evaluators) {
            engine.use_evaluator(evaluator);
            engine.new_game();
        }
        let (mut game, mut plies, mut adjudicated) = (start.clone(), Vec::new(), None);
        let mut adjudicator = Adjudicator::new(adjudication(start, resign_threshold));
        let winner = loop {
            if let Some(winner) = game.outcome().map(|outcome| outcome.winner).or(adjudicated) {
                break winner;
            }
            let mover = game.side_to_move();
            self.limits.roll = game.rules().dice.map(|_| Roll::random(die));
            let report = self.engines[mover.index() % evaluators.len()].think(&game, &self.limits);
            let Some(line) = report.lines.first() else { break None };
            let score = match (line.win, line.score) {
                (Some(expected), _) => targets::centipawns(expected),
                (None, Score::Centipawns(value)) => {
                    value.clamp((1 - WON).into(), (WON - 1).into()) as i16
                }
                (None, Score::Mate(moves)) => WON * moves.signum() as i16,
            };
            plies.push((line.moves[0], score * mover.sign() as i16));
            game.play(line.moves[0]);
            let ending = adjudicator.after_move(&game, plies.len() as u64, Some(line.score));
            adjudicated = ending.map(|ending| ending.winner());
        };
        TrainingGame { start: start.clone(), plies, winner }
    }
}

/// Ends a game that has nothing more to teach.
fn adjudication(game: &Game, resign_threshold: i32) -> Adjudication {
    let agreement = Agreement::TwoSidedEveryPly;
    let draw = DrawRule { after_move: 0, moves: 15, score: 25, min_halfmove_clock: 30 };
    let results = game.rules().results;
    Adjudication {
        // Where going nowhere loses for somebody, the rules must decide.
        draw: Some(draw).filter(|_| results.tie_break.is_none() && results.repetition == Wdl::Draw),
        // With dice even a bare king wins some games.
        resign: Some(ResignRule { moves: 2, score: resign_threshold, agreement })
            .filter(|_| game.rules().dice.is_none()),
        max_moves: Some(300),
    }
}
