//! The standings at the end of a match, or of PGN files.

use std::io::{self, Write};

use super::columns::percent;
use super::cutechess::{self, RankTable, wins_losses_draws};
use crate::statistics::Elo;
use crate::tournament::standings::{Standings, Totals};

/// A crosstable grows with the square of the players.
const MOST_IN_CROSSTABLE: usize = 40;

pub fn write_summary(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    if standings.games() == 0 {
        return writeln!(out, "No game was finished");
    }
    write_ranges(standings, out)?;
    cutechess::write_ratings(standings, &RankTable::default(), out)?;
    write_details(standings, out)
}

pub fn write_sprt(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let Some((sprt, ratio)) = standings.test() else { return Ok(()) };
    let (lower, upper) = sprt.bounds();
    let state = sprt.accepted(ratio).map_or("undecided".into(), |h| format!("{h} was accepted"));
    writeln!(out, "SPRT: llr {ratio:.3}, lbound {lower:.2}, ubound {upper:.2} - {state}")
}

/// Elo with both ends of its range, which cutechess-cli's lines have no place for.
pub fn write_ranges(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    if standings.names.len() != 2 {
        return write_table(standings, out).and_then(|()| writeln!(out));
    }
    cutechess::write_score(standings, out)?;
    write_sprt(standings, out)?;
    let Some(Elo { estimate, range }) = standings.sample(0).elo() else {
        return writeln!(out, "Elo difference: unknown until a pair of games is complete");
    };
    write!(out, "Elo difference: {estimate:.1}")?;
    match range {
        Some((low, high)) => {
            let error = (high - low) / 2.0;
            writeln!(out, " +/- {error:.1} (95% range {low:.1} to {high:.1})")?;
        }
        None if standings.by_pairs => writeln!(out, " (no range: all pairs ended alike)")?,
        None => writeln!(out, " (no range: all games ended alike)")?,
    }
    if standings.by_pairs {
        let counts = standings.engines[0].pairs.0.map(|count| count.to_string()).join(", ");
        writeln!(out, "Pairs with 0, 0.5, 1, 1.5, 2 points: {counts}")?;
    }
    Ok(())
}

/// All that is not Elo.
pub fn write_details(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    write_crosstable(standings, out)?;
    let (white, (low, high)) = (standings.white, standings.white_score_range());
    let [score, low, high] = [white.score(), low, high].map(percent);
    let openings = standings.openings.iter().map(String::as_str).collect::<Vec<_>>().join(" and ");
    let tally = wins_losses_draws(white);
    writeln!(out, "White's score: {score} ({tally}), 95% range {low} to {high}, with {openings}")?;
    writeln!(out, "Draw rate: {}", percent(white.draw_rate()))?;
    writeln!(out, "Distinct games: {} of {}", standings.distinct_games(), standings.games())?;
    if let Some(warning) = standings.warning_of_repeats() {
        writeln!(out, "Warning: {warning}")?;
    }
    writeln!(out, "Losses on time: {}", by_engine(standings, Totals::time_losses))?;
    writeln!(out, "Other forfeits: {}", by_engine(standings, Totals::other_forfeits))?;
    writeln!(out, "Endings:")?;
    standings.endings().iter().try_for_each(|(ending, count)| writeln!(out, "{count:>7}  {ending}"))
}

fn by_engine(standings: &Standings, count: fn(&Totals) -> u64) -> String {
    let named = standings.names.iter().zip(&standings.engines);
    let counts: Vec<_> = named.map(|(name, each)| format!("{name} {}", count(each))).collect();
    counts.join(", ")
}

fn name_width(standings: &Standings) -> usize {
    /// A longer name only pushes its own line out.
    const WIDEST: usize = 100;
    standings.names.iter().map(|name| name.chars().count()).fold(4, usize::max).min(WIDEST)
}

fn write_table(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let width = name_width(standings);
    writeln!(out, "Rank {:width$}     Elo          95% range   Games   Score   Draws", "Name")?;
    for (engine, rank) in standings.ranking().into_iter().zip(1..) {
        let (name, results) = (&standings.names[engine], standings.engines[engine].results);
        let elo = standings.sample(engine).elo();
        let estimate = elo.as_ref().map_or("-".into(), |elo| format!("{:.1}", elo.estimate));
        let range = elo.and_then(|elo| elo.range);
        let range = range.map_or("-".into(), |(low, high)| format!("{low:.1} to {high:.1}"));
        let [score, draws] = [results.score(), results.draw_rate()].map(percent);
        write!(out, "{rank:>4} {name:width$} {estimate:>7} {range:>18}")?;
        writeln!(out, " {:>7} {score:>7} {draws:>7}", results.games())?;
    }
    Ok(())
}

/// Each row's points and games against each column's engine.
fn write_crosstable(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    if standings.names.len() > MOST_IN_CROSSTABLE {
        return writeln!(out, "Crosstable: not shown for over {MOST_IN_CROSSTABLE} players");
    }
    let (ranked, width) = (standings.ranking(), name_width(standings));
    let cell = |engine: usize, opponent: &usize| {
        let results = standings.engines[engine].by_opponent.get(opponent);
        results.map_or("-".into(), |results| format!("{}/{}", results.points(), results.games()))
    };
    let mut rows = vec![(String::new(), "", (1..=ranked.len()).map(|n| format!("#{n}")).collect())];
    for (&engine, rank) in ranked.iter().zip(1..) {
        let cells: Vec<String> = ranked.iter().map(|opponent| cell(engine, opponent)).collect();
        rows.push((format!("#{rank}"), &standings.names[engine], cells));
    }
    let cell_width = rows.iter().flat_map(|row| &row.2).map(String::len).max().unwrap_or(0) + 2;
    writeln!(out, "Crosstable:")?;
    rows.iter().try_for_each(|(rank, name, cells)| {
        let cells: String = cells.iter().map(|text| format!("{text:>cell_width$}")).collect();
        writeln!(out, "{rank:>4} {name:width$}{cells}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::standings::{EndingKind, GameEntry};

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let mut standings = Standings::new(vec!["new".into(), "old".into()], None, true);
        let games = [
            (1, [1, 0], 0, "White loses on time", EndingKind::Time),
            (0, [0, 1], 2, "White wins by adjudication", EndingKind::Adjudication),
            (2, [0, 1], 0, "White disconnects", EndingKind::Disconnection),
            (1, [0, 1], 1, "Draw by adjudication", EndingKind::Adjudication),
            (0, [1, 0], 2, "White wins by adjudication", EndingKind::Adjudication),
        ];
        for ((pair, engines, whites, ending, kind), moves) in games.into_iter().zip(0..) {
            let (ending, openings) = (ending.into(), "balanced openings".into());
            standings.add(
                engines,
                Some(pair),
                &GameEntry { whites, ending, kind, moves, openings },
            );
        }
        let mut shown = Vec::new();
        write_summary(&standings, &mut shown).unwrap();
        // The pairs score 0.5 and 0.75: 0.625 +/- 1.96 * 0.125 / sqrt(2). White's 2, 0.5 and 0
        // points in 2, 2 and 1 games have a variance of 1.5 / 25, as 25 / 6 tosses of a coin do.
        assert_eq!(
            String::from_utf8(shown).unwrap(),
            "\
Score of new vs old: 2 - 2 - 1  [0.500] 5
Elo difference: 88.7 +/- 136.3 (95% range -33.6 to 238.9)
Pairs with 0, 0.5, 1, 1.5, 2 points: 0, 0, 1, 1, 0
...      new playing White: 1 - 1 - 1  [0.500] 3
...      new playing Black: 1 - 1 - 0  [0.500] 2
...      White vs Black: 2 - 2 - 1  [0.500] 5
Elo difference: 88.7 +/- 136.3, LOS: 92.1 %, DrawRatio: 20.0 %
Crosstable:
              #1     #2
  #1 new       -  2.5/5
  #2 old   2.5/5      -
White's score: 50.0% (2 - 2 - 1), 95% range 15.4% to 84.6%, with balanced openings
Draw rate: 20.0%
Distinct games: 5 of 5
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
