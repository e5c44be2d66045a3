//! The loop of `train` and `tune`: generations of self-play, learning, and gating against the best so far.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::budget::GenerationBudget;
use super::deadline::Deadline;
use super::error::TrainError;
use super::eval_match::{EvalMatch, MatchScore};
use super::files::{OutputFile, games_path};
use super::games_file::GamesFile;
use super::learned::Learned;
use super::learning::learn;
use super::record::TrainingGame;
use super::runner::GameRunner;
use super::self_play::{SelfPlay, SelfPlayConfig};
use super::tuning::{Tuner, TuningProgress};
use crate::eval::Evaluator;
use crate::game::Game;

/// In one gating match.
const MOST_PAIRS: u64 = 1000;
/// Past about this many, fitting the quickest games again and again costs more than playing them.
const SHALLOW_GAMES: usize = 50_000;

pub enum TrainingMode<'a> {
    /// Weights and a network, from the run's games and those in `data`. It refines the game's own
    /// network, if there is one and `refines` is set.
    Network { data: &'a [PathBuf], refines: bool },
    /// The terms' weights alone, as text.
    Weights,
}

pub struct Training {
    /// The game in its start position.
    initial: Game,
    /// That of the output file, once there is one.
    best: Evaluator,
    output: OutputFile,
    data: TrainingData,
    runner: GameRunner,
}

/// The run's games, on disk and as the learner needs them.
struct TrainingData {
    file: GamesFile,
    learner: Learner,
}

enum Learner {
    /// Every generation is fitted from `origin`, the game's own evaluation.
    Network {
        origin: Evaluator,
        archive: Archive,
    },
    Weights(Tuner),
}

/// The test of whether a generation replaces the output file.
#[derive(Clone, Copy)]
pub enum Gating {
    Match(MatchScore),
    HeldOut(TuningProgress),
}

pub enum TrainingEvent<'a> {
    /// Self-play goes on. This is the number of games in the file.
    Played(u64),
    Learning,
    Matching,
    Generation {
        number: u32,
        learned: &'a Learned,
        gating: Gating,
    },
}

type Observer<'a> = &'a mut dyn FnMut(TrainingEvent<'_>);

impl Gating {
    pub fn is_passed(&self) -> bool {
        match self {
            Gating::Match(score) => score.is_won(),
            Gating::HeldOut(progress) => progress.is_improvement,
        }
    }
}

impl TrainingData {
    fn add(&mut self, evaluator: &Evaluator, record: &TrainingGame) -> Result<(), TrainError> {
        let frame = self.file.append(record)?;
        match &mut self.learner {
            Learner::Network { archive, .. } => archive.add(frame),
            Learner::Weights(tuner) => tuner.add(evaluator, record),
        }
        Ok(())
    }
}

impl Training {
    /// Begins a run, or resumes the one that wrote to `out`.
    pub fn open(
        initial: &Game,
        out: &Path,
        mode: TrainingMode<'_>,
        runner: GameRunner,
    ) -> Result<Training, TrainError> {
        if initial.rules().dice.is_some() && matches!(mode, TrainingMode::Weights) {
            return Err(TrainError::Dice(initial.rules().name.clone()));
        }
        let (mut output, rules) = (OutputFile::open(initial, out)?, initial.rules());
        let refines = matches!(mode, TrainingMode::Network { refines: true, .. });
        let origin = Evaluator::built_in(initial, refines);
        let best = output.earlier().unwrap_or(&origin).clone();
        let data = match mode {
            TrainingMode::Network { data, .. } => {
                let mut archive = Archive::default();
                data.iter().try_for_each(|path| archive.add_file(path, rules))?;
                let file = archive.open_file(&games_path(out), rules)?;
                if output.earlier().is_none() {
                    let own =
                        Learned::network_file(initial, best.weights(), best.network().as_ref())?;
                    output.replace(&own.bytes)?;
                }
                TrainingData { file, learner: Learner::Network { origin, archive } }
            }
            TrainingMode::Weights if best.has_network() => {
                return Err(TrainError::HoldsNetwork(out.into()));
            }
            TrainingMode::Weights => {
                let mut tuner = Tuner::new(&best);
                let file = GamesFile::open(&games_path(out), rules, |frame, bytes| {
                    frame.decode(bytes, initial).map(|record| tuner.add(&best, &record))
                })?;
                TrainingData { file, learner: Learner::Weights(tuner) }
            }
        };
        Ok(Training { initial: initial.clone(), best, output, data, runner })
    }

    /// The number in the run's own file.
    pub fn games(&self) -> u64 {
        self.data.file.games()
    }

    pub fn best(&self) -> &Evaluator {
        &self.best
    }

    pub fn output(&self) -> &OutputFile {
        &self.output
    }

    /// Writes each game as it ends, and each generation that passes its gating. Returns the last
    /// generation if it did not.
    pub fn run(
        &mut self,
        deadline: Deadline<'_>,
        tell: Observer<'_>,
    ) -> Result<Option<Learned>, TrainError> {
        let (whole, mut learning_time, mut rejected) = (deadline.left(), Duration::MAX, None);
        for number in 1.. {
            let (config, budget) = match &self.data.learner {
                Learner::Network { origin, archive } => (
                    network_config(origin, archive.games()),
                    GenerationBudget::for_network(whole, deadline.left(), learning_time),
                ),
                Learner::Weights(_) => {
                    (SelfPlayConfig::TUNING, GenerationBudget::for_weights(whole))
                }
            };
            self.play(config, deadline.within(budget.playing), tell)?;

            tell(TrainingEvent::Learning);
            let began = Instant::now();
            let (learned, validation) = self.learn(deadline.renewed(budget.learning))?;
            learning_time = began.elapsed();

            let gating = match validation {
                Some(progress) => Some(Gating::HeldOut(progress)),
                None => self.gating_match(&learned, deadline.renewed(budget.gating), tell)?,
            };
            let Some(gating) = gating else { break };
            if gating.is_passed() {
                self.output.replace(&learned.bytes)?;
                self.best = learned.evaluator.clone();
            }
            tell(TrainingEvent::Generation { number, learned: &learned, gating });
            rejected = (!gating.is_passed()).then_some(learned);
            if budget.is_last || deadline.has_passed() {
                break;
            }
        }
        Ok(rejected)
    }

    fn play(
        &mut self,
        config: SelfPlayConfig,
        deadline: Deadline<'_>,
        tell: Observer<'_>,
    ) -> Result<(), TrainError> {
        let Training { initial, best, data, runner, .. } = self;
        let self_play = SelfPlay { initial, evaluator: best, config, runner: *runner };
        self_play.run(data.file.games()..u64::MAX, deadline, &mut |record| {
            data.add(best, record).map(|()| tell(TrainingEvent::Played(data.file.games())))
        })
    }

    /// The tuner validates its own result. A network needs a match.
    fn learn(
        &mut self,
        deadline: Deadline<'_>,
    ) -> Result<(Learned, Option<TuningProgress>), TrainError> {
        match &mut self.data.learner {
            Learner::Network { origin, archive } => {
                Ok((learn(&self.initial, origin, archive, deadline)?, None))
            }
            Learner::Weights(tuner) => {
                let (learned, progress) =
                    tuner.fit(&self.initial, &self.best, self.output.earlier())?;
                Ok((learned, Some(progress)))
            }
        }
    }

    /// `None` if Ctrl-C cut the learning or the match short.
    fn gating_match(
        &mut self,
        learned: &Learned,
        deadline: Deadline<'_>,
        tell: Observer<'_>,
    ) -> Result<Option<Gating>, TrainError> {
        if deadline.is_interrupted() {
            return Ok(None);
        }
        tell(TrainingEvent::Matching);
        let Training { initial, best, data, runner, .. } = self;
        let (candidate, first) = (&learned.evaluator, data.file.games());
        let gating =
            EvalMatch { initial, candidate, baseline: best, move_time: None, runner: *runner };
        let score = gating
            .run(first..first + MOST_PAIRS, deadline, &mut |record| data.add(best, record))?;
        Ok((!deadline.is_interrupted()).then_some(Gating::Match(score)))
    }
}

/// Deeper labels, once the network has learned most of what the shallow ones can teach.
fn network_config(origin: &Evaluator, games: usize) -> SelfPlayConfig {
    if origin.rules().dice.is_some() {
        SelfPlayConfig::WITH_DICE
    } else if games >= SHALLOW_GAMES {
        SelfPlayConfig::DEEPER
    } else {
        SelfPlayConfig::TRAINING
    }
}
