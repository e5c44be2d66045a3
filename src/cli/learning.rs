//! The flags and reports that `train`, `self-play`, `fit` and `tune` share.

use std::io::{self, Write, stdout};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::warn;
use super::{Failure, Finished};
use crate::board::{Color, Piece};
use crate::engine::SpinOption;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::render::words;
use crate::statistics::Elo;
use crate::train::{
    Deadline, EvalMatch, GameRunner, Gating, Learned, MatchScore, OutputFile, TrainError, Training,
    TrainingEvent, TrainingMode, TuningProgress, games_path,
};

/// The time for a move in the match that measures a network.
const MOVE_TIME: Duration = Duration::from_millis(3);

#[derive(clap::Args)]
pub struct WorkerArgs {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(SpinOption::THREADS.max)))]
    threads: Option<u32>,
    /// Decides the openings
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl WorkerArgs {
    /// Also gives fitting that many threads. With no seed, each run has its own.
    pub fn runner(&self) -> Result<GameRunner, Failure> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or(cores, |threads| threads as usize);
        super::use_threads(threads)?;
        Ok(GameRunner { threads, seed: self.seed.unwrap_or_else(rand::random) })
    }
}

/// After a length of time, or at Ctrl-C.
pub fn deadline(length: Duration) -> Deadline<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let interrupted = crate::input::interrupt_flag().inspect_err(|why| warn(why));
    Deadline::after(length, interrupted.unwrap_or(&NEVER))
}

pub fn bad_input(error: TrainError) -> Failure {
    Failure::BadInput(error.to_string())
}

pub fn failed(error: TrainError) -> Failure {
    Failure::Failed(error.to_string())
}

/// A line on standard error that says what is going on, with a bar if the number of games is known.
/// Only a terminal gets it, and it is cleared when dropped.
pub fn progress_line(games: Option<u64>, message: &'static str) -> ProgressBar {
    let (line, template) = match games {
        Some(games) => (ProgressBar::new(games), "{elapsed_precise}  {msg} {wide_bar} {eta} left"),
        None => (ProgressBar::no_length(), "{elapsed_precise}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let line = line.with_style(style).with_message(message).with_finish(ProgressFinish::AndClear);
    line.enable_steady_tick(Duration::from_millis(250));
    line
}

pub fn show_games(line: &ProgressBar, doing: &str, games: u64) {
    line.set_position(games);
    line.set_message(format!("{doing}: {games} games"));
}

/// Begins a run of `train` or `tune`, or resumes one and says so.
pub fn open_run(
    initial: &Game,
    out: &Path,
    mode: TrainingMode<'_>,
    runner: GameRunner,
) -> Result<Training, Failure> {
    let training = Training::open(initial, out, mode, runner).map_err(bad_input)?;
    if let games @ 1.. = training.games() {
        writeln!(stdout(), "Going on from {games} games in {}", games_path(out).display())?;
    }
    Ok(training)
}

/// Runs it and reports each generation. Returns the last if that was not kept.
pub fn follow_run(
    training: &mut Training,
    deadline: Deadline<'_>,
) -> Result<Option<Learned>, Failure> {
    let line = progress_line(None, "Playing");
    let finished = training.run(deadline, &mut |event| match event {
        TrainingEvent::Played(games) => show_games(&line, "Playing", games),
        TrainingEvent::Learning => line.set_message("Learning"),
        TrainingEvent::Matching => line.set_message("Playing the best so far"),
        TrainingEvent::Generation { number, learned, gating } => {
            let report = match gating {
                Gating::Match(score) => {
                    describe_generation(line.elapsed(), number, learned, &score)
                }
                Gating::HeldOut(progress) => describe_round(learned, progress),
            };
            // The run is worth more than its report, so it outlives a closed pipe.
            let _ = line.suspend(|| writeln!(stdout(), "{report}"));
        }
    });
    finished.map_err(|why| Failure::Failed(format!("{why}; the same command goes on from here")))
}

fn describe_generation(
    spent: Duration,
    number: u32,
    learned: &Learned,
    score: &MatchScore,
) -> String {
    let seconds = spent.as_secs();
    format!(
        "{}:{:02}:{:02}  Generation {number}, from {} games: {}\n         {} against the best so far: {}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        learned.games,
        describe_fit(learned),
        describe_match(score),
        if score.is_won() { "kept" } else { "dropped" }
    )
}

fn describe_round(learned: &Learned, progress: TuningProgress) -> String {
    let verdict = match progress.gain {
        None => "too few games to judge the fit".into(),
        Some(gain) if gain > 0.0 => {
            format!("{:.1}% less error than untuned on unseen games", 100.0 * gain)
        }
        Some(_) => "no better than untuned on unseen games".into(),
    };
    format!("{:7} games {:8} positions: {verdict}", learned.games, progress.positions)
}

pub fn describe_fit(learned: &Learned) -> String {
    match learned.network_gain {
        Some(gain) => format!("the network takes {:.1}% off the terms' error", 100.0 * gain),
        None => "weights only, as a network does not help yet".into(),
    }
}

pub fn describe_match(score: &MatchScore) -> String {
    let signed = |elo: f64| if elo.is_finite() { format!("{elo:+.0}") } else { format!("{elo:+}") };
    let gain = match score.pairs.elo() {
        Some(Elo { estimate, range: Some((low, high)) }) => {
            format!("{} Elo ({} to {})", signed(estimate), signed(low), signed(high))
        }
        Some(Elo { estimate, .. }) => format!("{} Elo", signed(estimate)),
        None => "no result".into(),
    };
    format!("{gain} in {} games", score.games())
}

/// A match on the clock that closes a run.
pub struct ClosingMatch<'a> {
    pub initial: &'a Game,
    pub runner: GameRunner,
    pub pairs: u64,
    pub deadline: Deadline<'a>,
}

impl ClosingMatch<'_> {
    /// Plays it and shows the score against the baseline of this name.
    pub fn play(
        &self,
        candidate: &Evaluator,
        baseline: &Evaluator,
        name: &str,
    ) -> Result<MatchScore, Failure> {
        let ClosingMatch { initial, runner, pairs, deadline } = *self;
        let line = progress_line(Some(2 * pairs), "Measuring");
        let mut count = |_: &_| {
            show_games(&line, "Measuring", line.position() + 1);
            Ok(())
        };
        // No opening here is one that was learned from.
        let numbers = u64::MAX / 2..u64::MAX / 2 + pairs;
        let closing =
            EvalMatch { initial, candidate, baseline, move_time: Some(MOVE_TIME), runner };
        let score = closing.run(numbers, deadline, &mut count).map_err(failed)?;
        drop(line);
        let millis = MOVE_TIME.as_millis();
        writeln!(stdout(), "\nAgainst {name}, at {millis} ms a move: {}", describe_match(&score))?;
        Ok(score)
    }

    /// Plays what was learned against the game's evaluation with no network, and gives the verdict.
    pub fn measure(&self, learned: &Evaluator) -> Finished {
        let score = self.play(learned, &Evaluator::built_in(self.initial, false), "no network")?;
        Ok(writeln!(stdout(), "{}", verdict(&score))?)
    }
}

fn verdict(score: &MatchScore) -> &'static str {
    /// The range means little with fewer games.
    const ENOUGH_GAMES: u64 = 20;
    let is_beyond_chance = |elo: Elo| elo.range.is_none_or(|(low, _)| low > 0.0);
    if !score.is_won() {
        "The network is no better than none. It needs more games."
    } else if score.games() >= ENOUGH_GAMES && score.pairs.elo().is_some_and(is_beyond_chance) {
        "The network is better than none."
    } else {
        "The network may be no better than none: its lead could be chance."
    }
}

pub fn show_piece_values(evaluator: &Evaluator) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "\nPiece values")?;
    let rules = evaluator.rules();
    let symbol = |kind| rules.symbol(Piece::new(Color::White, kind));
    let width = rules.kinds().map(|kind| symbol(kind).len()).max().unwrap_or(1);
    for (kind, value) in rules.kinds().zip(evaluator.piece_values()).filter(|pair| pair.1 != 0) {
        let (pawns, name) = (f64::from(value) / 100.0, words::printable(&rules.piece(kind).name));
        writeln!(out, "  {:>width$} {pawns:6.2}  {name}", symbol(kind))?;
    }
    Ok(())
}

/// Says where the result is, and where the one from before the run. `set_aside` has the result if
/// it did not replace that one.
pub fn show_files(output: &OutputFile, set_aside: Option<&Path>) -> io::Result<()> {
    let (mut out, path) = (stdout(), output.path());
    writeln!(out)?;
    if let Some(backup) = output.backup() {
        writeln!(out, "What {} held before is now in {}.", path.display(), backup.display())?;
    }
    if set_aside.is_some() {
        writeln!(out, "Kept {}, as the new result was not shown to be better.", path.display())?;
    }
    let written = set_aside.unwrap_or(path).display();
    writeln!(out, "Wrote {written}; load it with --eval-file or the option EvalFile.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::Pairs;

    #[test]
    fn only_a_clear_lead_is_called_better() {
        for (pairs, words) in [
            ([5, 10, 30, 10, 5], "is no better"),
            ([9, 0, 0, 0, 0], "is no better"),
            ([5, 10, 30, 11, 5], "may be no better"),
            ([0, 0, 0, 0, 2], "may be no better"),
            ([1, 5, 30, 20, 15], "is better"),
            ([0, 0, 0, 0, 12], "is better"),
        ] {
            assert!(verdict(&MatchScore { pairs: Pairs(pairs) }).contains(words), "{pairs:?}");
        }
    }
}
