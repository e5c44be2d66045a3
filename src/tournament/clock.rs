//! Time controls, and a player's clock.

use std::fmt;
use std::time::Duration;

/// All that limits an engine's thinking.
#[derive(Clone, Copy, Debug, Default)]
pub struct EngineLimits {
    pub time: TimeControl,
    /// How far it may overstep its time.
    pub margin: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// `base` for the game, or for each `moves` moves.
    Session {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    /// Reads `inf` or `[moves/][minutes:]seconds[+increment]`.
    pub fn parse(text: &str) -> Option<TimeControl> {
        let is_infinite = |text: &str| ["inf", "infinite"].contains(&text.trim());
        if is_infinite(text) {
            return Some(TimeControl::Unlimited);
        }
        let (text, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (moves, text) = text.split_once('/').unwrap_or(("0", text));
        let (minutes, text) = text.split_once(':').unwrap_or(("0", text));
        let base = seconds(minutes)? * 60 + seconds(text)?;
        let moves = if is_infinite(moves) { 0 } else { moves.trim().parse().ok()? };
        let (moves, increment) = (Some(moves).filter(|&moves| moves > 0), seconds(increment)?);
        (!(base + increment).is_zero()).then_some(TimeControl::Session { moves, base, increment })
    }
}

/// Reads a number of seconds, to the millisecond. fastchess allows an `s` after it.
pub fn seconds(text: &str) -> Option<Duration> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let text = text.trim();
    let text = text.strip_suffix('s').unwrap_or(text);
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=YEAR).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The form with the fewest digits, such as `10` or `0.05`.
pub fn in_seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

impl fmt::Display for TimeControl {
    /// As in PGN's `TimeControl` tag.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            TimeControl::Unlimited => f.write_str("-"),
            TimeControl::PerMove(time) => write!(f, "{}/move", in_seconds(time)),
            TimeControl::Session { moves, base, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}", in_seconds(base))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", in_seconds(increment)) }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlayerClock {
    pub limits: EngineLimits,
    /// None if the time is unlimited.
    pub remaining: Option<Duration>,
    /// The moves to make, the next one included, before more time is added.
    pub moves_to_go: Option<u32>,
}

impl PlayerClock {
    pub fn new(limits: EngineLimits) -> PlayerClock {
        let (remaining, moves_to_go) = match limits.time {
            TimeControl::Unlimited => (None, None),
            TimeControl::PerMove(time) => (Some(time), None),
            // As in cutechess-cli, the first move has its increment too.
            TimeControl::Session { moves, base, increment } => (Some(base + increment), moves),
        };
        PlayerClock { limits, remaining, moves_to_go }
    }

    /// The longest that the next move may take.
    pub fn limit(&self) -> Option<Duration> {
        Some(self.remaining? + self.limits.margin)
    }

    /// Accounts for a move that was made in time.
    pub fn charge(&mut self, spent: Duration) {
        let (TimeControl::Session { moves, base, increment }, Some(remaining)) =
            (self.limits.time, &mut self.remaining)
        else {
            return;
        };
        let ends_session = self.moves_to_go == Some(1);
        let gained = if ends_session { increment + base } else { increment };
        *remaining = (*remaining + gained).saturating_sub(spent);
        self.moves_to_go = if ends_session { moves } else { self.moves_to_go.map(|n| n - 1) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_or_refused() {
        let read = |text| TimeControl::parse(text).map(|control| control.to_string());
        assert_eq!(read("40/1:30+1").unwrap(), "40/90+1");
        assert_eq!(read("0.5+0.005").unwrap(), "0.5+0.005");
        assert_eq!(read("0/60").unwrap(), "60");
        assert_eq!(read("0+0.2").unwrap(), "0+0.2");
        assert_eq!(read(" inf/10s+0.1s ").unwrap(), "10+0.1");
        for bad in ["", "0", "0+0", "-1", "1+", "1+-1", "x/1", "nan", "1e99", "1:2:3", "hg5"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_new_session_adds_its_time() {
        let (time, margin) = (TimeControl::parse("2/10+1").unwrap(), Duration::from_secs(100));
        let mut clock = PlayerClock::new(EngineLimits { time, margin, ..EngineLimits::default() });
        let after = [3, 4, 20].map(|spent| {
            clock.charge(Duration::from_secs(spent));
            (clock.remaining.unwrap().as_secs(), clock.moves_to_go.unwrap())
        });
        assert_eq!(after, [(9, 1), (16, 2), (0, 1)]);
        assert_eq!(clock.limit(), Some(margin));
    }
}
