//! One game of the schedule.

use crate::tournament::plan::Plan;

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// From 1, in the order in which the games start.
    pub number: u64,
    /// Its place in the schedule, from 0, which does not depend on when other games end.
    pub slot: u64,
    pub round: u64,
    /// White's and Black's places in the list of engines.
    pub engines: [usize; 2],
    /// Shared by two successive games between the same engines, with opposite colours.
    pub pair: u64,
    /// From 0.
    pub opening: u64,
}

/// One of the games between two engines.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub engines: [usize; 2],
    /// How many games they have had before it.
    pub earlier: u64,
    /// Their encounter's place among all the tournament's `encounters`.
    pub place: u64,
    pub encounters: u64,
}

impl Meeting {
    /// A number that is shared by `size` successive games between these engines.
    pub fn group(&self, size: u64) -> u64 {
        self.earlier / size * self.encounters + self.place
    }

    /// The game, with the opening that it has if there is no opening file.
    pub fn pairing(&self, plan: &Plan, number: u64, round: u64) -> Pairing {
        let [first, second] = self.engines;
        let is_swapped = plan.reverse != (!plan.no_swap && self.earlier % 2 == 1);
        // With the same colours, a second game from one opening would only repeat the first.
        let pair_size = if plan.no_swap { 1 } else { 2 };
        Pairing {
            number,
            slot: self.group(1),
            round,
            engines: if is_swapped { [second, first] } else { [first, second] },
            pair: self.group(pair_size),
            opening: self.group(plan.repeat.unwrap_or(pair_size)),
        }
    }
}
