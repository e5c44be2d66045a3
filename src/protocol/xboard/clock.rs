//! Time controls and other limits on the search.

use std::time::Duration;

use crate::search::{Clock, Limits};

/// A year. Longer times are cut to this, so that sums of them cannot overflow.
const MOST_SECONDS: f64 = 365.0 * 24.0 * 3600.0;
/// Beyond any depth that a search can reach.
const MOST_DEPTH: u64 = 10_000;

#[derive(Clone, Copy)]
enum Level {
    /// `moves` is 0 if the base time is for the whole game.
    XBoardSession {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

pub struct XBoardClock {
    level: Level,
    /// The engine's clock, once the host has told it or a move has been charged to it.
    remaining: Option<Duration>,
    /// The plies that had been played when the level was set. Its moves count from there.
    first_ply: usize,
    depth: Option<u32>,
    nodes_per_second: Option<u64>,
}

impl Default for XBoardClock {
    /// XBoard's own default: 40 moves in 5 minutes.
    fn default() -> Self {
        let base = Duration::from_secs(300);
        let level = Level::XBoardSession { moves: 40, base, increment: Duration::ZERO };
        XBoardClock { level, remaining: None, first_ply: 0, depth: None, nodes_per_second: None }
    }
}

type Set = Result<(), &'static str>;

impl XBoardClock {
    pub fn new_game(&mut self) {
        *self = XBoardClock { level: self.level, ..XBoardClock::default() };
    }

    /// The game has gone back to this many plies.
    pub fn rewind(&mut self, plies: usize) {
        self.first_ply = self.first_ply.min(plies);
    }

    /// `level 40 5 0` or `level 0 0:30 0.5`, after this many plies.
    pub fn set_level(&mut self, text: &str, plies: usize) -> Set {
        let read = || {
            let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            // The protocol reserves what follows the time, as in `25+5`, for later sessions.
            let base = base.split(|c: char| !c.is_ascii_digit() && !".:-".contains(c)).next()?;
            let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
            let base = time(minutes, 60.0)? + time(seconds, 1.0)?;
            Some(Level::XBoardSession {
                moves: moves.parse().ok()?,
                base,
                increment: time(increment, 1.0)?,
            })
        };
        self.level = read().ok_or("it takes moves, minutes[:seconds] and an increment")?;
        (self.remaining, self.first_ply) = (None, plies);
        Ok(())
    }

    pub fn set_seconds_per_move(&mut self, text: &str) -> Set {
        self.level = Level::PerMove(time(text, 1.0).ok_or("it takes a number of seconds")?);
        self.remaining = None;
        Ok(())
    }

    pub fn set_remaining(&mut self, text: &str) -> Set {
        self.remaining = Some(time(text, 0.01).ok_or("it takes a number of centiseconds")?);
        Ok(())
    }

    pub fn set_depth(&mut self, text: &str) -> Set {
        let depth: u64 = text.parse().map_err(|_| "it takes a number of plies")?;
        self.depth = Some(depth.clamp(1, MOST_DEPTH) as u32);
        Ok(())
    }

    pub fn set_node_rate(&mut self, text: &str) -> Set {
        let rate = text.parse().map_err(|_| "it takes a number of nodes")?;
        self.nodes_per_second = Some(rate);
        Ok(())
    }

    /// For the engine's move after this many plies.
    pub fn limits(&self, plies: usize) -> Limits {
        let limits = Limits {
            depth: self.depth,
            nodes_per_second: self.nodes_per_second,
            ..Limits::default()
        };
        match self.level {
            // cutechess-cli rounds `st` down to whole seconds, and tells the truth in `time`.
            Level::PerMove(time) => {
                let told = self.remaining.filter(|&told| told < time || time.is_zero());
                Limits { move_time: told.or(Some(time)), ..limits }
            }
            Level::XBoardSession { moves, base, increment } => {
                let remaining = self.remaining.unwrap_or(base);
                let moves_to_go = self.moves_to_go(moves, plies);
                Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..limits }
            }
        }
    }

    /// Keeps the clock, for hosts that do not send it and for pondering.
    pub fn charge(&mut self, plies: usize, elapsed: Duration, nodes: u64) {
        let by_nodes = |rate| Duration::from_secs_f64(nodes as f64 / rate as f64);
        let spent = self.nodes_per_second.filter(|&rate| rate > 0).map_or(elapsed, by_nodes);
        if let Level::XBoardSession { moves, base, increment } = self.level {
            let bonus =
                if self.moves_to_go(moves, plies) == Some(1) { base } else { Duration::ZERO };
            let left = self.remaining.unwrap_or(base).saturating_sub(spent);
            self.remaining = Some(left + increment + bonus);
        }
    }

    fn moves_to_go(&self, session: u32, plies: usize) -> Option<u32> {
        let made = (plies.saturating_sub(self.first_ply) / 2) as u32;
        made.checked_rem(session).map(|made| session - made)
    }
}

/// A clock that has run out may be sent as negative.
fn time(text: &str, unit_seconds: f64) -> Option<Duration> {
    let count = text.parse().ok().filter(|count: &f64| !count.is_nan())?;
    Some(Duration::from_secs_f64((count * unit_seconds).clamp(0.0, MOST_SECONDS)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &XBoardClock, plies: usize) -> (u128, u128, Option<u32>) {
        let clock = control.limits(plies).clock.unwrap();
        (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
    }

    #[test]
    fn sessions_count_down_and_refill() {
        let mut control = XBoardClock::default();
        control.set_level("2 1:30 0.5", 0).unwrap();
        assert_eq!(clock(&control, 1), (90_000, 500, Some(2)));
        control.charge(1, Duration::from_secs(10), 0);
        assert_eq!(clock(&control, 3), (80_500, 500, Some(1)));
        control.charge(3, Duration::from_secs(80), 0);
        assert_eq!(clock(&control, 5), (91_000, 500, Some(2)));
        control.set_level("0 1 0", 0).unwrap();
        control.set_remaining("-20").unwrap();
        assert_eq!(clock(&control, 5), (0, 0, None));
    }

    #[test]
    fn a_level_in_mid_game_counts_from_there() {
        let mut control = XBoardClock::default();
        control.set_level("30 22/5 0", 81).unwrap();
        assert_eq!(clock(&control, 81), (1_320_000, 0, Some(30)));
        assert_eq!(clock(&control, 85).2, Some(28));
        control.rewind(1);
        assert_eq!(clock(&control, 3).2, Some(29));
    }

    #[test]
    fn a_move_time_yields_to_a_shorter_clock_and_to_any_if_it_is_zero() {
        for (seconds, centiseconds, millis) in
            [("2", "50", 500), ("2", "900", 2000), ("0", "25", 250)]
        {
            let mut control = XBoardClock::default();
            control.set_seconds_per_move(seconds).unwrap();
            control.set_remaining(centiseconds).unwrap();
            assert_eq!(control.limits(0).move_time, Some(Duration::from_millis(millis)));
        }
    }
}
