//! The lines of cutechess-cli.

use std::io::{self, Write};

use super::columns::{TableFormat, TableRow, decimal};
use crate::statistics::GameCounts;
use crate::tournament::standings::{Rating, Standings};

#[derive(Default)]
pub struct RankTable {
    pub format: TableFormat,
    /// Each engine's, if they are known.
    pub time_controls: Vec<String>,
    /// So many engines run a gauntlet. They come first, and the ranks then start from 0.
    pub leaders: usize,
}

pub fn wins_losses_draws(GameCounts([losses, draws, wins]): GameCounts) -> String {
    format!("{wins} - {losses} - {draws}")
}

fn tally(results: GameCounts) -> String {
    format!("{}  [{:.3}] {}", wins_losses_draws(results), results.score(), results.games())
}

/// Nothing, unless there are two engines.
pub fn write_score(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let [first, second] = &standings.names[..] else { return Ok(()) };
    writeln!(out, "Score of {first} vs {second}: {}", tally(standings.engines[0].results))
}

/// The Elo line of a match, or a table if there are more engines.
pub fn write_ratings(
    standings: &Standings,
    table: &RankTable,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [first, _] = &standings.names[..] else { return write_table(standings, table, out) };
    for (color, results) in ["White", "Black"].iter().zip(standings.engines[0].by_color) {
        if results.games() > 0 {
            writeln!(out, "...      {first} playing {color}: {}", tally(results))?;
        }
    }
    writeln!(out, "...      White vs Black: {}", tally(standings.white))?;
    let Rating { elo, margin, los } = standings.rating(0);
    let [elo, margin, los, draws] =
        [elo, margin, 100.0 * los, 100.0 * standings.white.draw_rate()].map(|n| decimal(n, 1));
    writeln!(out, "Elo difference: {elo} +/- {margin}, LOS: {los} %, DrawRatio: {draws} %")
}

fn write_table(standings: &Standings, table: &RankTable, out: &mut dyn Write) -> io::Result<()> {
    let mut ranked = standings.ranking();
    ranked.sort_by_key(|&engine| engine >= table.leaders);
    writeln!(out, "{}", table.format.heading())?;
    for (engine, rank) in ranked.into_iter().zip(usize::from(table.leaders == 0)..) {
        let row = TableRow {
            rank,
            name: &standings.names[engine],
            time_control: table.time_controls.get(engine).map_or("?", String::as_str),
            totals: &standings.engines[engine],
            rating: standings.rating(engine),
        };
        writeln!(out, "{}", table.format.line(&row))?;
    }
    Ok(())
}

/// How each engine's games ended.
pub fn write_outcomes(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    for (name, totals) in standings.names.iter().zip(&standings.engines) {
        writeln!(out, "Player: {name}")?;
        let lines = totals.outcomes.iter().map(|((half_points, ending), count)| {
            format!("   \"{}{ending}\": {count}\n", ["Loss: ", "", "Win: "][*half_points])
        });
        let mut lines: Vec<String> = lines.collect();
        lines.sort();
        write!(out, "{}", lines.concat())?;
    }
    Ok(())
}
