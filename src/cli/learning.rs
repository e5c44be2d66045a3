//! The flags and reports that `train`, `self-play`, `fit` and `tune` share.

use std::io::{self, IsTerminal, Write, stderr, stdout};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::failure::warn;
use super::{Failure, Finished};
use crate::engine::{Game, SpinOption};
use crate::render::words;
use crate::statistics::Elo;
use crate::train::{Crew, Duel, Learned, Pace, Until, games_path};

/// The time for a move in the match that measures a network.
const MOVE_TIME: Duration = Duration::from_millis(3);

#[derive(clap::Args)]
pub struct CrewArgs {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(SpinOption::THREADS.max)))]
    threads: Option<u32>,
    /// Decides the openings
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl CrewArgs {
    /// Also gives fitting that many threads. With no seed, each run has its own.
    pub fn crew(&self) -> Result<Crew, Failure> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or(cores, |threads| threads as usize);
        super::use_threads(threads)?;
        Ok(Crew { threads, seed: self.seed.unwrap_or_else(rand::random) })
    }
}

/// After a length of time, or at Ctrl-C.
pub fn until(length: Duration) -> Until<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let interrupted = crate::input::interrupt_flag().inspect_err(|why| warn(why));
    Until::after(length, interrupted.unwrap_or(&NEVER))
}

/// One line on a terminal that says what is going on. A log gets none.
pub struct Status {
    began: Instant,
    shown: Option<Instant>,
}

impl Status {
    pub fn new() -> Status {
        Status { began: Instant::now(), shown: None }
    }

    /// The time so far.
    pub fn clock(&self) -> String {
        let seconds = self.began.elapsed().as_secs();
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    pub fn show(&mut self, text: &str) {
        if stderr().is_terminal() {
            let _ = write!(stderr(), "\r{:60}\r", format!("{}  {text}", self.clock()));
            self.shown = Some(Instant::now());
        }
    }

    pub fn show_games(&mut self, games: u64) {
        if self.shown.is_none_or(|shown| shown.elapsed() >= Duration::from_millis(250)) {
            self.show(&format!("Playing: {games} games"));
        }
    }

    pub fn clear(&mut self) {
        if self.shown.take().is_some() {
            let _ = write!(stderr(), "\r{:60}\r", "");
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.clear();
    }
}

pub fn describe_fit(learned: &Learned) -> String {
    match learned.network_gain {
        Some(gain) => format!("the network takes {:.1}% off the terms' error", 100.0 * gain),
        None => "weights only, as a network does not help yet".into(),
    }
}

pub fn describe_duel(duel: &Duel) -> String {
    let signed = |elo: f64| if elo.is_finite() { format!("{elo:+.0}") } else { format!("{elo:+}") };
    let gain = match duel.pairs.elo() {
        Some(Elo { estimate, range: Some((low, high)) }) => {
            format!("{} Elo ({} to {})", signed(estimate), signed(low), signed(high))
        }
        Some(Elo { estimate, .. }) => format!("{} Elo", signed(estimate)),
        None => "no result".into(),
    };
    format!("{gain} in {} games", duel.games())
}

/// Plays what was learned against the game's evaluation with no network, and gives the verdict.
pub fn measure([learned, rules]: [&Game; 2], crew: Crew, pairs: u64, until: Until<'_>) -> Finished {
    let (mut status, mut games) = (Status::new(), 0);
    let mut count = |_: &_| {
        games += 1;
        status.show(&format!("Measuring: {games} games"));
        Ok(())
    };
    // No opening here is one that was learned from.
    let numbers = u64::MAX / 2..u64::MAX / 2 + pairs;
    let duel = Duel::play(
        [learned, &rules.without_network()],
        Pace::Time(MOVE_TIME),
        crew,
        numbers,
        until,
        &mut count,
    );
    drop(status);
    let duel = duel.map_err(Failure::Failed)?;
    let mut out = stdout();
    let pace = MOVE_TIME.as_millis();
    writeln!(out, "\nAgainst no network, at {pace} ms a move: {}", describe_duel(&duel))?;
    Ok(writeln!(out, "{}", verdict(&duel))?)
}

fn verdict(duel: &Duel) -> &'static str {
    /// The range means little with fewer games.
    const ENOUGH_GAMES: u64 = 20;
    let is_beyond_chance = |elo: Elo| elo.range.is_none_or(|(low, _)| low > 0.0);
    if !duel.is_won() {
        "The network is no better than none. It needs more games."
    } else if duel.games() >= ENOUGH_GAMES && duel.pairs.elo().is_some_and(is_beyond_chance) {
        "The network is better than none."
    } else {
        "The network may be no better than none: its lead could be chance."
    }
}

pub fn show_piece_values(game: &Game) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "\nPiece values")?;
    let values = game.variant().pieces.iter().zip(game.piece_values());
    for (piece, value) in values.filter(|pair| pair.1 != 0) {
        let (pawns, name) = (f64::from(value) / 100.0, words::printable(&piece.name));
        writeln!(out, "  {} {pawns:6.2}  {name}", piece.letter)?;
    }
    Ok(())
}

pub fn show_earlier_games(games: u64, out: &Path) -> io::Result<()> {
    if games > 0 {
        writeln!(stdout(), "Going on from {games} games in {}", games_path(out).display())?;
    }
    Ok(())
}

pub fn show_how_to_load(out: &Path) -> io::Result<()> {
    writeln!(
        stdout(),
        "\nWrote {}; load it with --eval-file or the option EvalFile.",
        out.display()
    )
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
            assert!(verdict(&Duel { pairs: Pairs(pairs) }).contains(words), "{pairs:?}");
        }
    }
}
