//! Time management: decides when a search has used its share of the clock.

use std::time::Duration;

use super::limits::{Clock, Limits, Settings};
use super::signals::Signals;
use super::skill;

/// With no moves-to-go, plan for this many more.
const HORIZON: u32 = 22;
/// The same in a slow game, which is decided long after the usual horizon has spent the clock.
const SLOW_HORIZON: u32 = 60;
/// The plan leaves this many move overheads on the clock, against a host or machine that stalls.
const RESERVE: u32 = 14;
/// One hard move may take this many times the plan.
const MOST_OVERRUN: u32 = 5;
/// The first iteration may run this long despite a hard limit, if the clock has twice that.
const GRACE: Duration = Duration::from_millis(5);

pub struct TimeManager {
    /// No new depth is begun after this, give or take how settled the best move is.
    soft: Option<Duration>,
    hard: Option<Duration>,
    /// How long the first iteration may run whatever the hard limit; `None` if time is told by nodes.
    pub grace: Option<Duration>,
    nodes: u64,
    nodes_per_second: Option<u64>,
    pub depth: i32,
}

impl TimeManager {
    pub fn new(limits: &Limits, settings: &Settings, is_slow: bool) -> TimeManager {
        let real_time = limits.nodes_per_second.is_none_or(|rate| rate == 0);
        let overhead =
            Duration::from_millis(if real_time { settings.move_overhead.into() } else { 0 });
        let horizon = if is_slow { SLOW_HORIZON } else { HORIZON };
        let planned = limits.clock.map(|clock| plan(clock, overhead, horizon));
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let timed = |limit: Option<Duration>| limit.filter(|_| !limits.infinite);
        let most_plies = super::value::MAX_PLY as u32 - 1;
        // A mate in n is n moves of each side away at most.
        let depth = limits.depth.into_iter().chain(limits.mate.map(|n| n.saturating_mul(2))).min();
        TimeManager {
            soft: timed(planned.map(|plan| plan.0)),
            hard: timed(planned.map(|plan| plan.1).into_iter().chain(fixed).min()),
            grace: real_time
                .then(|| limits.clock.map_or(GRACE, |clock| GRACE.min(clock.remaining / 2))),
            nodes: limits.nodes.unwrap_or(u64::MAX).min(skill::most_nodes(settings)),
            nodes_per_second: limits.nodes_per_second.filter(|_| !real_time),
            depth: depth.unwrap_or(most_plies).clamp(1, most_plies) as i32,
        }
    }

    /// `None` while pondering.
    fn spent(&self, signals: &Signals) -> Option<Duration> {
        let by_nodes = |rate: u64| Duration::from_secs_f64(signals.nodes() as f64 / rate as f64);
        signals.on_the_clock().map(|real| self.nodes_per_second.map_or(real, by_nodes))
    }

    pub fn nodes_left(&self, signals: &Signals) -> u64 {
        self.nodes.saturating_sub(signals.nodes())
    }

    pub fn hard_limit_reached(&self, signals: &Signals) -> bool {
        self.hard.is_some_and(|hard| self.spent(signals).is_some_and(|spent| spent >= hard))
    }

    /// Whether to stop between depths. `effort` scales the plan: more when the best move is in doubt.
    pub fn soft_limit_reached(&self, signals: &Signals, effort: f64) -> bool {
        let over = |(soft, spent): (Duration, Duration)| {
            spent.as_secs_f64() >= soft.as_secs_f64() * effort
        };
        self.soft.zip(self.spent(signals)).is_some_and(over)
    }

    /// Whether time that is not used now can be used later, or would only keep an opponent waiting.
    pub fn is_timed(&self, signals: &Signals) -> bool {
        self.hard.is_some() && signals.on_the_clock().is_some()
    }
}

/// The soft and the hard limit.
fn plan(clock: Clock, overhead: Duration, horizon: u32) -> (Duration, Duration) {
    let usable =
        clock.remaining.saturating_sub(overhead.saturating_mul(2)).max(clock.remaining / 8);
    let moves = clock.moves_to_go.map_or(horizon, |moves| moves.clamp(1, 2 * horizon));
    let spendable =
        clock.remaining.saturating_sub(overhead.saturating_mul(RESERVE)).max(usable / 4);
    let share = (spendable / moves).saturating_add(clock.increment / 4 * 3);
    let hard = share.saturating_mul(MOST_OVERRUN).min(if moves == 1 {
        usable / 10 * 8
    } else {
        usable / 2
    });
    ((share / 10 * 7).min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_plan_overdraws_the_clock() {
        let times = [0, 1, 15, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.iter().flat_map(|&a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                for horizon in [HORIZON, SLOW_HORIZON] {
                    let clock = Clock { remaining, increment, moves_to_go };
                    let (soft, hard) = plan(clock, Duration::from_millis(10), horizon);
                    assert!(
                        soft <= hard && hard <= remaining / 10 * 8,
                        "{remaining:?} {increment:?} {moves_to_go:?} {horizon}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_slow_game_plans_for_more_moves_unless_few_are_to_go() {
        let soft = |moves_to_go, is_slow| {
            let remaining = Duration::from_secs(60);
            let clock = Some(Clock { remaining, increment: Duration::ZERO, moves_to_go });
            let limits = Limits { clock, ..Limits::default() };
            TimeManager::new(&limits, &Settings::default(), is_slow).soft.unwrap()
        };
        assert!(soft(None, true) < soft(None, false) / 2);
        assert!(soft(Some(100), true) < soft(Some(100), false) / 2);
        assert_eq!(soft(Some(40), true), soft(Some(40), false));
    }
}
