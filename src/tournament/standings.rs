//! The running totals of a tournament, and how they are shown.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::schedule::Fixture;
use super::verdict::{Cause, Fault, Verdict};
use crate::board::Color;
use crate::statistics::{Elo, Pairs, Sprt};

pub struct Standings<'a> {
    names: &'a [String],
    sprt: Option<Sprt>,
    engines: Vec<Totals>,
    white: Results,
    endings: BTreeMap<String, u64>,
    /// White's half points in each game whose pair is not complete yet.
    unpaired: HashMap<u64, usize>,
}

#[derive(Clone, Default)]
struct Totals {
    results: Results,
    pairs: Pairs,
    time_losses: u64,
    other_forfeits: u64,
}

/// Losses, draws and wins: the games by their half points.
#[derive(Clone, Copy, Default)]
struct Results([u64; 3]);

impl Results {
    fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    fn score(&self) -> f64 {
        self.0[2] as f64 / self.games().max(1) as f64 + self.draw_rate() / 2.0
    }

    fn draw_rate(&self) -> f64 {
        self.0[1] as f64 / self.games().max(1) as f64
    }

    fn wins_losses_draws(&self) -> String {
        format!("{} - {} - {}", self.0[2], self.0[0], self.0[1])
    }
}

impl<'a> Standings<'a> {
    pub fn new(names: &'a [String], sprt: Option<Sprt>) -> Self {
        Standings {
            names,
            sprt,
            engines: vec![Totals::default(); names.len()],
            white: Results::default(),
            endings: BTreeMap::new(),
            unpaired: HashMap::new(),
        }
    }

    pub fn add(&mut self, fixture: &Fixture, verdict: &Verdict) {
        let half_points = |color| verdict.winner.map_or(1, |won| 2 * usize::from(won == color));
        let ([white, black], whites) = (fixture.engines, half_points(Color::White));
        self.white.0[whites] += 1;
        *self.endings.entry(verdict.kind()).or_default() += 1;
        for color in Color::BOTH {
            let totals = &mut self.engines[fixture.engines[color.index()]];
            totals.results.0[half_points(color)] += 1;
            match verdict.cause {
                _ if verdict.winner == Some(color) => {}
                Cause::Forfeit(Fault::Time) => totals.time_losses += 1,
                Cause::Forfeit(_) => totals.other_forfeits += 1,
                _ => {}
            }
        }
        if let Some(opponents_as_white) = self.unpaired.remove(&fixture.pair) {
            let in_both = whites + 2 - opponents_as_white;
            self.engines[white].pairs.0[in_both] += 1;
            self.engines[black].pairs.0[4 - in_both] += 1;
        } else {
            self.unpaired.insert(fixture.pair, whites);
        }
    }

    /// Whether the SPRT has ended.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted(&self.engines[0].pairs).is_some())
    }

    /// What is shown after each game of a match between two engines.
    pub fn write_progress(&self, out: &mut dyn Write) -> io::Result<()> {
        let [first, second] = self.names else { return Ok(()) };
        let Totals { results, pairs, .. } = &self.engines[0];
        let (tally, score, games) = (results.wins_losses_draws(), results.score(), results.games());
        writeln!(out, "Score of {first} vs {second}: {tally}  [{score:.3}] {games}")?;
        let Some(sprt) = self.sprt else { return Ok(()) };
        let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(pairs), sprt.bounds());
        let state =
            sprt.accepted(pairs).map_or("undecided".into(), |h| format!("{h} was accepted"));
        writeln!(out, "SPRT: llr {ratio:.3}, lbound {lower:.2}, ubound {upper:.2} - {state}")
    }

    pub fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.white.games() == 0 {
            return writeln!(out, "No game was finished");
        }
        writeln!(out)?;
        if self.names.len() == 2 {
            self.write_progress(out)?;
            self.write_elo(out)?;
        } else {
            self.write_table(out)?;
        }
        let (score, draws) = (100.0 * self.white.score(), 100.0 * self.white.draw_rate());
        writeln!(out, "White's score: {score:.1}% ({})", self.white.wins_losses_draws())?;
        writeln!(out, "Draw rate: {draws:.1}%")?;
        writeln!(out, "Losses on time: {}", self.by_engine(|totals| totals.time_losses))?;
        writeln!(out, "Other forfeits: {}", self.by_engine(|totals| totals.other_forfeits))?;
        writeln!(out, "Endings:")?;
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, &count)| Reverse(count));
        endings.iter().try_for_each(|(ending, count)| writeln!(out, "{count:>7}  {ending}"))
    }

    fn by_engine(&self, count: impl Fn(&Totals) -> u64) -> String {
        let named = self.names.iter().zip(&self.engines);
        let counts: Vec<_> = named.map(|(name, each)| format!("{name} {}", count(each))).collect();
        counts.join(", ")
    }

    fn write_elo(&self, out: &mut dyn Write) -> io::Result<()> {
        let pairs = self.engines[0].pairs;
        let Some(Elo { estimate, range }) = pairs.elo() else {
            return writeln!(out, "Elo difference: unknown until a pair of games is complete");
        };
        write!(out, "Elo difference: {estimate:.1}")?;
        match range {
            Some((low, high)) => {
                let error = (high - low) / 2.0;
                writeln!(out, " +/- {error:.1} (95% range {low:.1} to {high:.1})")?;
            }
            None => writeln!(out, " (no range: all pairs ended alike)")?,
        }
        let counts = pairs.0.map(|count| count.to_string()).join(", ");
        writeln!(out, "Pairs with 0, 0.5, 1, 1.5, 2 points: {counts}")
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut ranked: Vec<_> = self.names.iter().zip(&self.engines).collect();
        ranked.sort_by(|a, b| b.1.results.score().total_cmp(&a.1.results.score()));
        let width = self.names.iter().map(|name| name.chars().count()).fold(4, usize::max);
        writeln!(out, "Rank {:width$}     Elo          95% range   Games   Score   Draws", "Name")?;
        for ((name, Totals { results, pairs, .. }), rank) in ranked.into_iter().zip(1..) {
            let elo = pairs.elo();
            let estimate = elo.as_ref().map_or("-".into(), |elo| format!("{:.1}", elo.estimate));
            let range = elo.and_then(|elo| elo.range);
            let range = range.map_or("-".into(), |(low, high)| format!("{low:.1} to {high:.1}"));
            let (score, draws) = (100.0 * results.score(), 100.0 * results.draw_rate());
            write!(out, "{rank:>4} {name:width$} {estimate:>7} {range:>18}")?;
            writeln!(out, " {:>7} {score:>6.1}% {draws:>6.1}%", results.games())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let names = ["new".to_owned(), "old".to_owned()];
        let mut standings = Standings::new(&names, None);
        let (white, black) = (Some(Color::White), Some(Color::Black));
        for (pair, engines, winner, cause) in [
            (1, [1, 0], black, Cause::Forfeit(Fault::Time)),
            (0, [0, 1], white, Cause::Scores),
            (2, [0, 1], black, Cause::Forfeit(Fault::Exit)),
            (1, [0, 1], None, Cause::Scores),
            (0, [1, 0], white, Cause::Scores),
        ] {
            let fixture = Fixture { number: 1, round: 1, engines, pair, opening: pair };
            standings.add(&fixture, &Verdict::new(winner, cause));
        }
        let mut shown = Vec::new();
        standings.write_summary(&mut shown).unwrap();
        // The pairs score 0.5 and 0.75: 0.625 +/- 1.96 * 0.125 / sqrt(2).
        assert_eq!(
            String::from_utf8(shown).unwrap(),
            "
Score of new vs old: 2 - 2 - 1  [0.500] 5
Elo difference: 88.7 +/- 136.3 (95% range -33.6 to 238.9)
Pairs with 0, 0.5, 1, 1.5, 2 points: 0, 0, 1, 1, 0
White's score: 50.0% (2 - 2 - 1)
Draw rate: 20.0%
Losses on time: new 0, old 1
Other forfeits: new 1, old 0
Endings:
      2  White wins by adjudication
      1  Draw by adjudication
      1  White disconnects
      1  White loses on time
"
        );
    }
}
