//! Round-robins and gauntlets, whose games do not depend on results.

use super::pairing::{Meeting, Pairing};
use crate::tournament::plan::{Format, Plan, Policy};

pub struct CycleSchedule<'a> {
    plan: &'a Plan,
    /// The encounters in which everyone meets once, each with its round among them, from 0.
    cycle: Vec<(u64, [usize; 2])>,
    last: Option<Pairing>,
    /// How often the last opening has been used.
    uses: u64,
}

impl<'a> CycleSchedule<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let count = plan.engines.len();
        let cycle = if plan.format == Format::Gauntlet {
            let seeds = plan.seeds.clamp(1, count - 1);
            (0..seeds).flat_map(|seed| (seeds..count).map(move |rest| (0, [seed, rest]))).collect()
        } else {
            round_robin(count)
        };
        CycleSchedule { plan, cycle, last: None, uses: 0 }
    }

    pub fn total(&self) -> u64 {
        self.plan.games.saturating_mul(self.plan.rounds).saturating_mul(self.cycle.len() as u64)
    }

    /// Openings from a file are taken one after another, as the policy says.
    fn opening_from_file(&mut self, policy: Policy, round: u64, engines: [usize; 2]) -> u64 {
        let is_used_up = self.uses >= self.plan.repeat.unwrap_or(1);
        self.uses += 1;
        let Some(last) = self.last else { return 0 };
        let is_new_encounter = !engines.iter().all(|engine| last.engines.contains(engine));
        let moves_on = match policy {
            Policy::Default => is_new_encounter || is_used_up,
            Policy::Encounter => is_new_encounter,
            Policy::Round => round != last.round,
        };
        if moves_on {
            self.uses = 1;
        }
        last.opening + u64::from(moves_on)
    }
}

impl Iterator for CycleSchedule<'_> {
    type Item = Pairing;

    fn next(&mut self) -> Option<Pairing> {
        let index = Some(self.last.map_or(0, |last| last.number)).filter(|&n| n < self.total())?;
        let (games, encounters) = (self.plan.games, self.cycle.len() as u64);
        let (cycles, place) = (index / games / encounters, index / games % encounters);
        let (round, engines) = self.cycle[place as usize];
        let round = cycles * (self.cycle.last()?.0 + 1) + round + 1;
        let meeting =
            Meeting { engines, earlier: cycles * games + index % games, place, encounters };
        let mut pairing = meeting.pairing(self.plan, index + 1, round);
        if let Some(file) = &self.plan.openings {
            pairing.opening = self.opening_from_file(file.policy, round, engines);
        }
        self.last = Some(pairing);
        self.last
    }
}

/// The circle method: one seat is fixed and the others move round. An odd field has an empty seat.
fn round_robin(count: usize) -> Vec<(u64, [usize; 2])> {
    let mut seats: Vec<usize> = (0..count.next_multiple_of(2)).collect();
    let mut encounters = Vec::new();
    for round in 0..seats.len() as u64 - 1 {
        let tables = seats.iter().zip(seats.iter().rev()).take(seats.len() / 2);
        let full = tables.filter(|&(&a, &b)| a.max(b) < count);
        encounters.extend(full.map(|(&a, &b)| (round, [a, b])));
        seats[1..].rotate_right(1);
    }
    encounters
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn pairings(engines: usize, flags: &str) -> Vec<Pairing> {
        let line = format!("{}-each proto=uci depth=1 {flags}", "-engine cmd=e ".repeat(engines));
        let words: Vec<String> = line.split_whitespace().map(Into::into).collect();
        CycleSchedule::new(&crate::tournament::parse(&words).unwrap()).collect()
    }

    #[test]
    fn everyone_meets_everyone_in_pairs_of_games() {
        for count in 2..=7 {
            for flags in ["-games 2", "-rounds 2"] {
                let all = pairings(count, flags);
                let sides: HashSet<_> = all.iter().map(|pairing| pairing.engines).collect();
                assert_eq!([all.len(), sides.len()], [count * (count - 1); 2]);
                let mut waiting = HashMap::new();
                for Pairing { engines: [white, black], pair, opening, .. } in all {
                    match waiting.remove(&pair) {
                        Some(first) => assert_eq!(first, (black, white, opening)),
                        None => drop(waiting.insert(pair, (white, black, opening))),
                    }
                }
                assert!(waiting.is_empty());
            }
        }
    }

    #[test]
    fn a_gauntlet_sets_the_first_engine_against_the_rest() {
        let all = pairings(3, "-tournament gauntlet -games 2");
        let sides: Vec<_> = all.iter().map(|pairing| pairing.engines).collect();
        assert_eq!(sides, [[0, 1], [1, 0], [0, 2], [2, 0]]);
    }

    #[test]
    fn seeds_and_colours_follow_the_flags() {
        for (engines, flags, expected) in [
            (4, "-tournament gauntlet -seeds 2", [[0, 2], [0, 3], [1, 2], [1, 3]]),
            (2, "-games 4 -noswap", [[0, 1]; 4]),
            (2, "-games 4 -reverse", [[1, 0], [0, 1], [1, 0], [0, 1]]),
            (2, "-rounds 4 -reverse -noswap", [[1, 0]; 4]),
        ] {
            let sides: Vec<_> = pairings(engines, flags).iter().map(|game| game.engines).collect();
            assert_eq!(sides, expected, "{flags}");
        }
    }

    #[test]
    fn openings_change_as_the_flags_say() {
        for (engines, flags, expected) in [
            (2, "-games 4", [0, 0, 1, 1]),
            (2, "-games 4 -noswap", [0, 1, 2, 3]),
            (2, "-games 4 -repeat 1", [0, 1, 2, 3]),
            (2, "-games 4 -openings file=f", [0, 1, 2, 3]),
            (2, "-rounds 4 -openings file=f -repeat", [0, 0, 1, 1]),
            (2, "-games 4 -openings file=f -repeat 3", [0, 0, 0, 1]),
            (2, "-games 2 -rounds 2 -openings file=f policy=round", [0, 0, 1, 1]),
            (3, "-games 2 -tournament gauntlet -openings file=f -repeat 3", [0, 0, 1, 1]),
            (3, "-games 2 -tournament gauntlet -openings file=f policy=encounter", [0, 0, 1, 1]),
        ] {
            let openings: Vec<_> = pairings(engines, flags).iter().map(|f| f.opening).collect();
            assert_eq!(openings, expected, "{flags}");
        }
    }
}
