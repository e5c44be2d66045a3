//! The running totals, which do not depend on the order of the games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::entry::{EndingKind, GameEntry};
use crate::statistics::{GameCounts, Pairs, Sample, Sprt, white_score_range};

#[derive(Default)]
pub struct Standings {
    pub names: Vec<String>,
    pub engines: Vec<Totals>,
    /// Of the first engine against the second.
    pub sprt: Option<Sprt>,
    /// Whether Elo and the SPRT count pairs rather than games.
    pub by_pairs: bool,
    pub white: GameCounts,
    /// The kinds of openings, in words.
    pub openings: BTreeSet<String>,
    white_pairs: Pairs,
    endings: BTreeMap<String, u64>,
    /// White's results outside complete pairs.
    white_singles: GameCounts,
    /// White's half points in each game whose pair is not complete yet.
    waiting: HashMap<u64, usize>,
    distinct: HashSet<u64>,
    /// The same, with the players.
    distinct_by_players: HashSet<(u64, [usize; 2])>,
}

#[derive(Clone, Default)]
pub struct Totals {
    pub results: GameCounts,
    /// As White and as Black.
    pub by_color: [GameCounts; 2],
    pub by_opponent: BTreeMap<usize, GameCounts>,
    pub pairs: Pairs,
    /// Pairs of two draws.
    pub drawn_pairs: u64,
    /// By the engine's half points and the ending.
    pub outcomes: BTreeMap<(usize, String), u64>,
    kinds: HashMap<EndingKind, GameCounts>,
}

/// An engine against the field. What is not known yet is NaN.
pub struct Rating {
    pub elo: f64,
    /// Half the 95% range.
    pub margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Rating {
    pub fn of_games(results: GameCounts) -> Rating {
        Rating::of(results.sample(), results.los())
    }

    fn of(sample: Sample, los: f64) -> Rating {
        let Some(elo) = sample.elo() else {
            return Rating { elo: f64::NAN, margin: f64::NAN, los };
        };
        let (low, high) = elo.range.unwrap_or((elo.estimate, elo.estimate));
        Rating { elo: elo.estimate, margin: (high - low) / 2.0, los }
    }
}

impl Totals {
    /// The games with these half points and an ending that passes `test`.
    pub fn count(&self, half_points: usize, test: impl Fn(EndingKind) -> bool) -> u64 {
        self.kinds.iter().filter(|entry| test(*entry.0)).map(|entry| entry.1.0[half_points]).sum()
    }

    pub fn time_losses(&self) -> u64 {
        self.count(0, |kind| kind == EndingKind::Time)
    }

    pub fn other_forfeits(&self) -> u64 {
        self.count(0, EndingKind::is_forfeit) - self.time_losses()
    }
}

impl Standings {
    pub fn new(names: Vec<String>, sprt: Option<Sprt>, by_pairs: bool) -> Standings {
        let engines = vec![Totals::default(); names.len()];
        Standings { names, engines, sprt, by_pairs, ..Standings::default() }
    }

    /// Two games with one `pair` have the same engines with opposite colours.
    pub fn add(&mut self, engines: [usize; 2], pair: Option<u64>, game: &GameEntry) {
        self.white.0[game.whites] += 1;
        *self.endings.entry(game.ending.clone()).or_default() += 1;
        self.openings.insert(game.openings.clone());
        self.distinct.insert(game.moves);
        self.distinct_by_players.insert((game.moves, engines));
        for (side, half_points) in [game.whites, 2 - game.whites].into_iter().enumerate() {
            let totals = &mut self.engines[engines[side]];
            totals.results.0[half_points] += 1;
            totals.by_color[side].0[half_points] += 1;
            totals.by_opponent.entry(engines[1 - side]).or_default().0[half_points] += 1;
            totals.kinds.entry(game.kind).or_default().0[half_points] += 1;
            *totals.outcomes.entry((half_points, game.ending.clone())).or_default() += 1;
        }
        match pair.and_then(|pair| self.waiting.remove(&pair)) {
            Some(earlier) => self.add_pair(engines, game.whites, earlier),
            None => {
                self.white_singles.0[game.whites] += 1;
                self.waiting.extend(pair.map(|pair| (pair, game.whites)));
            }
        }
    }

    /// Takes White's half points in the pair's later game, which had these engines, and its earlier.
    fn add_pair(&mut self, engines: [usize; 2], later: usize, earlier: usize) {
        self.white_singles.0[earlier] -= 1;
        self.white_pairs.0[later + earlier] += 1;
        for (engine, half_points) in
            engines.into_iter().zip([later + 2 - earlier, earlier + 2 - later])
        {
            self.engines[engine].pairs.0[half_points] += 1;
            self.engines[engine].drawn_pairs += u64::from([later, earlier] == [1, 1]);
        }
    }

    pub fn games(&self) -> u64 {
        self.white.games()
    }

    pub fn unpaired_games(&self) -> u64 {
        self.white_singles.games()
    }

    pub fn distinct_games(&self) -> u64 {
        self.distinct.len() as u64
    }

    /// A game that is played again with the same colours adds nothing, but is counted as if it did.
    pub fn warning_of_repeats(&self) -> Option<String> {
        let (games, distinct) = (self.games(), self.distinct_games());
        (games > self.distinct_by_players.len() as u64).then(|| {
            format!("repeated games make the ranges too narrow: {distinct} distinct of {games}")
        })
    }

    pub fn white_score_range(&self) -> (f64, f64) {
        white_score_range(self.white_pairs, self.white_singles)
    }

    /// The commonest first.
    pub fn endings(&self) -> Vec<(&str, u64)> {
        let mut endings: Vec<_> =
            self.endings.iter().map(|(text, &n)| (text.as_str(), n)).collect();
        endings.sort_by_key(|&(_, count)| Reverse(count));
        endings
    }

    /// The engines, the best score first and those without a game last.
    pub fn ranking(&self) -> Vec<usize> {
        let key = |engine: usize| {
            let results = self.engines[engine].results;
            if results.games() == 0 { -1.0 } else { results.score() }
        };
        let mut ranked: Vec<usize> = (0..self.names.len()).collect();
        ranked.sort_by(|&a, &b| key(b).total_cmp(&key(a)));
        ranked
    }

    pub fn sample(&self, engine: usize) -> Sample {
        let Totals { pairs, results, .. } = self.engines[engine];
        if self.by_pairs { pairs.sample() } else { results.sample() }
    }

    /// From single games as long as the pairs give no range.
    pub fn rating(&self, engine: usize) -> Rating {
        let sample = self.sample(engine);
        match sample.los().filter(|_| self.by_pairs) {
            Some(los) => Rating::of(sample, los),
            None => Rating::of_games(self.engines[engine].results),
        }
    }

    /// The SPRT and its log-likelihood ratio.
    pub fn test(&self) -> Option<(Sprt, f64)> {
        let sprt = self.sprt?;
        Some((sprt, sprt.log_likelihood_ratio(self.sample(0), self.engines[0].results)))
    }

    pub fn is_decided(&self) -> bool {
        self.test().is_some_and(|(sprt, ratio)| sprt.accepted(ratio).is_some())
    }
}
