//! How far a tournament has come: its standings, and the games that it still lacks.

use std::collections::HashMap;

use super::plan::{Plan, Seed};
use super::schedule::{Pairing, Schedule};
use super::standings::{GameEntry, Standings};
use super::tags::GameStamp;

/// A game from an earlier run of the match.
pub struct SavedGame {
    pub stamp: GameStamp,
    pub entry: GameEntry,
}

pub struct Progress<'a> {
    pub schedule: Schedule<'a>,
    pub standings: Standings,
    /// The engines and White's half points in the saved games that the schedule has not reached.
    saved: HashMap<u64, ([usize; 2], usize)>,
    /// One more than the highest slot that has a result.
    reach: u64,
}

impl<'a> Progress<'a> {
    /// The saved games must have different slots, and engines that are among the `names`.
    pub fn new(plan: &'a Plan, seed: Seed, names: &[String], saved: &[SavedGame]) -> Self {
        let by_pairs = plan.report_penta && !plan.no_swap;
        let mut progress = Progress {
            schedule: Schedule::new(plan, seed),
            standings: Standings::new(names.to_vec(), plan.sprt, by_pairs),
            saved: HashMap::new(),
            reach: 0,
        };
        for SavedGame { stamp, entry } in saved {
            progress.count(stamp, entry);
            progress.saved.insert(stamp.slot, (stamp.engines, entry.whites));
        }
        progress
    }

    /// The next game that has to be played.
    pub fn next(&mut self) -> Result<Option<Pairing>, String> {
        while !self.is_decided()
            && let Some(pairing) = self.schedule.next()
        {
            match self.saved.remove(&pairing.slot) {
                None => return Ok(Some(pairing)),
                Some((engines, whites)) if engines == pairing.engines => {
                    self.schedule.add(&pairing, whites);
                }
                Some(_) => {
                    let number = pairing.number;
                    return Err(format!(
                        "the saved game {number} has other players than the schedule"
                    ));
                }
            }
        }
        Ok(None)
    }

    pub fn add(&mut self, pairing: &Pairing, stamp: &GameStamp, entry: &GameEntry) {
        self.count(stamp, entry);
        self.schedule.add(pairing, entry.whites);
    }

    fn count(&mut self, stamp: &GameStamp, entry: &GameEntry) {
        self.standings.add(stamp.engines, stamp.pair, entry);
        self.reach = self.reach.max(stamp.slot + 1);
    }

    /// Whether the SPRT has ended. It does not while an earlier game is missing: short games
    /// end first, and would bias it.
    pub fn is_decided(&self) -> bool {
        self.reach == self.standings.games() && self.standings.is_decided()
    }
}
