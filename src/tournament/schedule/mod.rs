//! Who plays whom, with which colours and from which opening.

mod cycle;
mod knockout;
mod pairing;

use super::plan::{Format, Plan, Seed};
use cycle::CycleSchedule;
use knockout::Bracket;
pub use pairing::Pairing;

pub enum Schedule<'a> {
    Cycle(CycleSchedule<'a>),
    Knockout(Bracket<'a>),
}

impl<'a> Schedule<'a> {
    pub fn new(plan: &'a Plan, seed: Seed) -> Self {
        match plan.format {
            Format::Knockout => Schedule::Knockout(Bracket::new(plan, seed)),
            Format::RoundRobin | Format::Gauntlet => Schedule::Cycle(CycleSchedule::new(plan)),
        }
    }

    pub fn total(&self) -> u64 {
        match self {
            Schedule::Cycle(cycle) => cycle.total(),
            Schedule::Knockout(bracket) => bracket.total(),
        }
    }

    /// Every game's slot and opening are below this.
    pub fn slots(&self) -> u64 {
        match self {
            Schedule::Cycle(cycle) => cycle.total(),
            Schedule::Knockout(bracket) => bracket.slots(),
        }
    }

    /// A knockout may have more games after `None`, once it has more results.
    pub fn next(&mut self) -> Option<Pairing> {
        match self {
            Schedule::Cycle(cycle) => cycle.next(),
            Schedule::Knockout(bracket) => bracket.next(),
        }
    }

    /// Takes White's half points in a game.
    pub fn add(&mut self, pairing: &Pairing, whites: usize) {
        if let Schedule::Knockout(bracket) = self {
            bracket.add(pairing, whites as u64);
        }
    }
}
