//! Rounds of self-play, each followed by fitting the weights to the games so far.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rand::SeedableRng;

use super::crew::{Crew, SeededRng, Until};
use super::files;
use super::games_file::GamesFile;
use super::record::Record;
use super::self_play::{SelfPlay, Style};
use super::weights::{self, Sample};
use crate::engine::Game;
use crate::eval::{EvalFile, Term, WeightsFile};

/// Only the latest positions are kept, which bounds the memory at about 600 MiB.
const MOST_SAMPLES: usize = 1_200_000;
/// One game in this many is kept out of the fitting, to judge it by.
const HELD_OUT: usize = 16;

pub struct Tuning {
    /// Judged with the latest weights.
    rules: Game,
    out: PathBuf,
    file: GamesFile,
    pool: Pool,
    prior: weights::Prior,
}

#[derive(Default)]
struct Pool {
    games: usize,
    /// Each with whether it is held out.
    samples: VecDeque<(Sample, bool)>,
}

pub struct Progress {
    pub games: usize,
    pub positions: usize,
    /// The share of the derived weights' error that is gone, on games that were not fitted.
    pub gain: Option<f64>,
}

impl Pool {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        let is_held_out = self.games.is_multiple_of(HELD_OUT);
        self.samples.extend(Sample::of(record, 1).into_iter().map(|sample| (sample, is_held_out)));
        self.samples.drain(..self.samples.len().saturating_sub(MOST_SAMPLES));
    }

    fn part(&self, held_out: bool) -> Vec<&Sample> {
        self.samples.iter().filter(|entry| entry.1 == held_out).map(|entry| &entry.0).collect()
    }
}

impl Tuning {
    /// Begins a run, or takes up the one that wrote to `out`.
    pub fn open(rules: Game, out: &Path) -> Result<Tuning, String> {
        super::check_learnable(&rules)?;
        let earlier = files::earlier_result(&rules, out)?;
        if earlier.as_ref().is_some_and(Game::has_network) {
            return Err(format!("{} holds a network; it will not be overwritten", out.display()));
        }
        let (rules, mut pool) =
            (earlier.unwrap_or_else(|| rules.without_network()), Pool::default());
        let file = GamesFile::open(&files::games_path(out), rules.variant(), |frame, bytes| {
            frame.decode(bytes, &rules).map(|record| pool.add(&record))
        })?;
        let prior = weights::Prior { weights: rules.derived_weights(), spreads: Term::spreads() };
        Ok(Tuning { prior, out: out.into(), rules, file, pool })
    }

    pub fn games(&self) -> u64 {
        self.file.games()
    }

    /// The game as the latest weights judge it.
    pub fn game(&self) -> &Game {
        &self.rules
    }

    /// Writes each game as it ends.
    pub fn play(&mut self, crew: Crew, until: Until<'_>) -> Result<(), String> {
        let self_play = SelfPlay { rules: &self.rules, style: Style::TUNING, crew };
        self_play.run(self.file.games()..u64::MAX, until, &mut |record| {
            self.file.append(record).map(|_| self.pool.add(record))
        })
    }

    /// Fits the weights to the games so far, and writes them.
    pub fn fit(&mut self) -> Result<Progress, String> {
        let mut rng = SeededRng::seed_from_u64(self.pool.games as u64);
        let fitted =
            weights::fit(&mut self.pool.part(false), &self.rules.weights(), &self.prior, &mut rng);
        let text = WeightsFile::text(self.rules.variant(), &fitted);
        self.rules = self
            .rules
            .judged_by(&EvalFile::parse(text.as_bytes(), "the fitted weights")?.into())?;
        files::replace(&self.out, text.as_bytes())?;
        let held_out = self.pool.part(true);
        let gain = 1.0
            - weights::error(&held_out, &fitted) / weights::error(&held_out, &self.prior.weights);
        Ok(Progress {
            games: self.pool.games,
            positions: self.pool.samples.len(),
            gain: gain.is_finite().then_some(gain),
        })
    }
}
