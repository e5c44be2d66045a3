//! Generations of self-play, learning, and a match against the best so far.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::crew::{Crew, Until};
use super::duel::{Duel, Pace};
use super::files;
use super::games_file::GamesFile;
use super::learning::{Learned, learn};
use super::record::Record;
use super::self_play::{SelfPlay, Style};
use crate::engine::Game;

/// The first generation has this share of the time. A weak player's games teach less, so it is short.
const FIRST_GENERATION: f64 = 1.0 / 16.0;
/// Each later one takes this share of the time so far, since a new network needs that much new data.
const GROWTH: f64 = 0.7;
const SHORTEST_GENERATION: Duration = Duration::from_secs(8);
/// The most of a generation that goes to learning and to its match. Self-play has the rest.
const LEARNING_SHARE: f64 = 0.4;
const MATCH_SHARE: f64 = 0.1;
const MOST_PAIRS: u64 = 1000;

pub struct Training {
    /// Judged as it is with no file.
    rules: Game,
    best: Game,
    out: PathBuf,
    file: GamesFile,
    archive: Archive,
    crew: Crew,
}

pub enum Event<'a> {
    /// Self-play goes on. This is the number of games in the file.
    Played(u64),
    Learning,
    Matching,
    Generation {
        number: u32,
        learned: &'a Learned,
        duel: Duel,
    },
}

impl Training {
    /// Begins a run, or takes up the one that wrote to `out`. It also learns from the games in `data`.
    pub fn open(rules: Game, out: &Path, data: &[PathBuf], crew: Crew) -> Result<Training, String> {
        super::check_learnable(&rules)?;
        let (earlier, mut archive) = (files::earlier_result(&rules, out)?, Archive::default());
        data.iter().try_for_each(|path| archive.add_file(path, rules.variant()))?;
        let file = archive.open_file(&files::games_path(out), rules.variant())?;
        if earlier.is_none() {
            Learned::as_it_is(&rules)?.write(out)?;
        }
        let best = earlier.unwrap_or_else(|| rules.clone());
        Ok(Training { rules, best, out: out.into(), file, archive, crew })
    }

    /// The number in the run's own file.
    pub fn games(&self) -> u64 {
        self.file.games()
    }

    /// The game as the file at `out` judges it.
    pub fn best(&self) -> &Game {
        &self.best
    }

    /// Writes each game as it ends, and each network that wins its match.
    pub fn run(&mut self, until: Until<'_>, tell: &mut dyn FnMut(Event<'_>)) -> Result<(), String> {
        let (began, whole) = (Instant::now(), until.left());
        let mut learning = Duration::MAX;
        for number in 1.. {
            let length = generation_length(whole, began.elapsed(), until.left());
            let is_last = length >= until.left();
            let (most_learning, matching) =
                (length.mul_f64(LEARNING_SHARE), length.mul_f64(MATCH_SHARE));
            let playing = length - matching - learning.saturating_mul(2).min(most_learning / 2);
            self.play(until.within(playing), tell)?;

            tell(Event::Learning);
            let learning_began = Instant::now();
            let learned = learn(
                &self.rules,
                &mut self.archive,
                Until::after(most_learning, until.interrupted),
            )?;
            learning = learning_began.elapsed();
            if until.is_interrupted() {
                break;
            }

            tell(Event::Matching);
            let duel = self.challenge(&learned, Until::after(matching, until.interrupted))?;
            if until.is_interrupted() {
                break;
            }
            if duel.is_won() {
                learned.write(&self.out)?;
                self.best = learned.game.clone();
            }
            tell(Event::Generation { number, learned: &learned, duel });
            if is_last || until.has_come() {
                break;
            }
        }
        Ok(())
    }

    fn play(&mut self, until: Until<'_>, tell: &mut dyn FnMut(Event<'_>)) -> Result<(), String> {
        let self_play = SelfPlay { rules: &self.best, style: Style::TRAINING, crew: self.crew };
        self_play.run(self.file.games()..u64::MAX, until, &mut |record| {
            self.archive.add(self.file.append(record)?);
            tell(Event::Played(self.file.games()));
            Ok(())
        })
    }

    fn challenge(&mut self, learned: &Learned, until: Until<'_>) -> Result<Duel, String> {
        let numbers = self.file.games()..self.file.games() + MOST_PAIRS;
        let keep =
            &mut |record: &Record| self.file.append(record).map(|frame| self.archive.add(frame));
        Duel::play([&learned.game, &self.best], Pace::Nodes, self.crew, numbers, until, keep)
    }
}

/// A generation that would leave too little for another takes all that is left.
fn generation_length(whole: Duration, spent: Duration, left: Duration) -> Duration {
    let length =
        whole.mul_f64(FIRST_GENERATION).max(spent.mul_f64(GROWTH)).max(SHORTEST_GENERATION);
    if left < 2 * length { left } else { length }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_grow_and_fill_the_time() {
        for (seconds, expected) in [(1, 1), (27, 3), (1800, 6), (1_000_000, 6)] {
            let (whole, mut lengths) = (Duration::from_secs(seconds), Vec::<Duration>::new());
            while lengths.iter().sum::<Duration>() < whole {
                let spent = lengths.iter().sum();
                lengths.push(generation_length(whole, spent, whole - spent));
            }
            assert!(lengths.is_sorted() && lengths.len() == expected, "{lengths:?}");
            assert_eq!(lengths.iter().sum::<Duration>(), whole);
        }
    }
}
