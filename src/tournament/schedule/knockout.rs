//! Single elimination. The same results give the same games, in whatever order they come.

use std::collections::HashMap;
use std::io::{self, Write};

use rand::seq::SliceRandom;

use super::pairing::{Meeting, Pairing};
use crate::tournament::plan::{Plan, Policy, RandomStream, Seed};

/// Engines that always draw would never finish. After these the one listed first goes through.
const MOST_TIE_BREAKS: u64 = 20;

pub struct Bracket<'a> {
    plan: &'a Plan,
    /// The first round's seats, from the top; an empty one is a bye.
    seats: Vec<Option<usize>>,
    /// Round by round. Number `n` is between the winners at `2n` and `2n + 1` of the seats and
    /// then the encounters.
    encounters: Vec<Encounter>,
    started: u64,
}

#[derive(Clone, Default)]
struct Encounter {
    engines: Option<[usize; 2]>,
    winner: Option<usize>,
    started: u64,
    /// Of the games before the first that is still running.
    half_points: [u64; 2],
    /// The first engine's half points in the later games, by their places in the encounter.
    waiting: HashMap<u64, u64>,
}

impl Encounter {
    fn counted(&self) -> u64 {
        self.half_points.iter().sum::<u64>() / 2
    }

    fn leaders_half_points(&self) -> u64 {
        self.half_points[0].max(self.half_points[1])
    }

    /// The winner needs more than half the points of `games`. If that is even, a lead of one
    /// point is enough only after an even number of games.
    fn is_over(&self, games: u64) -> bool {
        let lead = self.half_points[0].abs_diff(self.half_points[1]);
        let is_fair = games % 2 == 1 || self.counted().is_multiple_of(2) || lead > 2;
        self.leaders_half_points() > games && lead > 0 && is_fair
            || self.counted() == games + MOST_TIE_BREAKS
    }

    /// Whether another game is needed, however the running ones end.
    fn needs_game(&self, games: u64) -> bool {
        let running = self.started - self.counted();
        self.winner.is_none() && (running == 0 || self.leaders_half_points() + 2 * running <= games)
    }
}

impl<'a> Bracket<'a> {
    pub fn new(plan: &'a Plan, seed: Seed) -> Self {
        let count = plan.engines.len();
        let mut ranked: Vec<usize> = (0..count).collect();
        ranked[plan.seeds.min(count)..].shuffle(&mut seed.stream(RandomStream::Bracket, 0));
        // The best meets the worst, so the byes go to the best and they meet as late as can be.
        let mut ranks = vec![0];
        while ranks.len() < count {
            let worst = 2 * ranks.len() - 1;
            ranks = ranks.iter().flat_map(|&rank| [rank, worst - rank]).collect();
        }
        let seats: Vec<_> = ranks.iter().map(|&rank| ranked.get(rank).copied()).collect();
        let encounters = vec![Encounter::default(); seats.len() - 1];
        let mut bracket = Bracket { plan, seats, encounters, started: 0 };
        bracket.advance_winners();
        bracket
    }

    /// The games planned, or those started once tie-breaks have made them more.
    pub fn total(&self) -> u64 {
        self.started.max(self.plan.games * (self.plan.engines.len() as u64 - 1))
    }

    pub fn slots(&self) -> u64 {
        (self.plan.games + MOST_TIE_BREAKS) * self.encounters.len() as u64
    }

    pub fn next(&mut self) -> Option<Pairing> {
        let (plan, encounters) = (self.plan, self.encounters.len() as u64);
        let (place, engines) = self.encounters.iter().enumerate().find_map(|(place, each)| {
            Some((place, each.engines.filter(|_| each.needs_game(plan.games))?))
        })?;
        let earlier = self.encounters[place].started;
        self.encounters[place].started += 1;
        self.started += 1;
        let meeting = Meeting { engines, earlier, place: place as u64, encounters };
        let mut pairing = meeting.pairing(plan, self.started, self.round_of(place));
        match plan.openings.as_ref().map(|file| file.policy) {
            Some(Policy::Default) => pairing.opening = meeting.group(plan.repeat.unwrap_or(1)),
            Some(Policy::Encounter) => pairing.opening = meeting.place,
            Some(Policy::Round) => pairing.opening = pairing.round - 1,
            None => {}
        }
        Some(pairing)
    }

    /// Takes White's half points in a game that [`Bracket::next`] gave.
    pub fn add(&mut self, pairing: &Pairing, whites: u64) {
        let count = self.encounters.len() as u64;
        let encounter = &mut self.encounters[(pairing.slot % count) as usize];
        let Some([first, second]) = encounter.engines else { return };
        let firsts = if pairing.engines[0] == first { whites } else { 2 - whites };
        encounter.waiting.insert(pairing.slot / count, firsts);
        while let Some(firsts) = encounter.waiting.remove(&encounter.counted()) {
            encounter.half_points[0] += firsts;
            encounter.half_points[1] += 2 - firsts;
        }
        if encounter.is_over(self.plan.games) {
            let [ours, theirs] = encounter.half_points;
            let wins = ours > theirs || ours == theirs && first < second;
            encounter.winner = Some(if wins { first } else { second });
            self.advance_winners();
        }
    }

    fn advance_winners(&mut self) {
        for place in 0..self.encounters.len() {
            let entrant = |n: usize| match self.seats.get(n) {
                Some(&seat) => seat,
                None => self.encounters[n - self.seats.len()].winner,
            };
            match [entrant(2 * place), entrant(2 * place + 1)] {
                [Some(first), Some(second)] => {
                    self.encounters[place].engines = Some([first, second])
                }
                [seated, None] if self.round_of(place) == 1 => {
                    self.encounters[place].winner = seated
                }
                _ => {}
            }
        }
    }

    fn round_of(&self, place: usize) -> u64 {
        (self.seats.len().ilog2() - (self.encounters.len() - place).ilog2()).into()
    }

    /// The tree as cutechess-cli draws it: each winner stands between the two that it came from.
    pub fn write(&self, names: &[String], out: &mut dyn Write) -> io::Result<()> {
        let mut lines = vec![String::new(); 2 * self.seats.len() - 1];
        let mut rows: Vec<usize> = (0..lines.len()).step_by(2).collect();
        for (seat, &row) in self.seats.iter().zip(&rows) {
            lines[row] += seat.map_or("bye", |engine| &names[engine]);
        }
        for (place, encounter) in self.encounters.iter().enumerate() {
            let row = (rows[2 * place] + rows[2 * place + 1]) / 2;
            rows.push(row);
            lines[row] = "\t\t".repeat(self.round_of(place) as usize);
            lines[row] += encounter.winner.map_or("...", |engine| &names[engine]);
            if encounter.counted() > 0 {
                let [first, second] = encounter.half_points.map(|halves| halves as f64 / 2.0);
                lines[row] += &format!(" ({first}-{second})");
            }
        }
        writeln!(out, "{}", lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tree, when all the games that can start do so and then end last first.
    fn tree(engines: usize, games: u64, whites: impl Fn(&Pairing) -> u64) -> String {
        let line = format!("{}-each proto=uci depth=1", "-engine cmd=e ".repeat(engines));
        let words: Vec<String> = line.split_whitespace().map(Into::into).collect();
        let plan = Plan { games, seeds: engines, ..crate::tournament::parse(&words).unwrap() };
        let (mut bracket, mut running) = (Bracket::new(&plan, Seed(1)), Vec::new());
        loop {
            running.extend(std::iter::from_fn(|| bracket.next()));
            let Some(pairing) = running.pop() else { break };
            bracket.add(&pairing, whites(&pairing));
        }
        let mut shown = Vec::new();
        bracket.write(&["a", "b", "c"].map(String::from), &mut shown).unwrap();
        String::from_utf8(shown).unwrap().replace("\t\t", ">").replace('\n', "|")
    }

    #[test]
    fn the_best_seed_gets_the_bye_and_an_encounter_ends_once_it_is_won() {
        let later_wins = |game: &Pairing| 2 * u64::from(game.engines[0] > game.engines[1]);
        assert_eq!(tree(3, 4, later_wins), "a|>a|bye|>>c (0-3)|b|>c (0-3)|c|");
    }

    #[test]
    fn a_tie_is_played_off_but_not_for_ever() {
        let black_wins_the_third = |game: &Pairing| u64::from(game.slot != 2);
        assert_eq!(tree(2, 2, black_wins_the_third), "a|>b (1.5-2.5)|b|");
        assert_eq!(tree(2, 1, black_wins_the_third), "a|>b (1-2)|b|");
        assert_eq!(tree(2, 2, |_| 1), "a|>a (11-11)|b|");
    }
}
