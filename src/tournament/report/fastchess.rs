//! The block of results that fastchess prints.

use std::io::{self, Write};

use super::columns::{decimal, percent};
use crate::statistics::{GameCounts, Pairs};
use crate::tournament::clock::TimeControl;
use crate::tournament::plan::{EngineSpec, Plan};
use crate::tournament::standings::{Rating, Standings, Totals};

const RULE: &str = "--------------------------------------------------";

pub fn write_block(standings: &Standings, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{RULE}")?;
    match &standings.names[..] {
        [first, second] => {
            writeln!(out, "Results of {first} vs {second} ({}):", conditions(plan))?;
            write_match(standings, out)?;
        }
        _ => write_table(standings, out)?,
    }
    if let Some((sprt, ratio)) = standings.test() {
        let (lower, upper) = sprt.bounds();
        let share = percent(ratio / if ratio < 0.0 { -lower } else { upper });
        let hypotheses = format!("[{:.2}, {:.2}]", sprt.elo0, sprt.elo1);
        writeln!(out, "LLR: {ratio:.2} ({share}) ({lower:.2}, {upper:.2}) {hypotheses}")?;
        if let Some(accepted) = sprt.accepted(ratio) {
            return writeln!(
                out,
                "{RULE}\nSPRT ({hypotheses}) completed - {accepted} was accepted"
            );
        }
    }
    writeln!(out, "{RULE}")
}

/// The limit, threads, hash and book.
fn conditions(plan: &Plan) -> String {
    let both = |describe: &dyn Fn(&EngineSpec) -> String| {
        let mut each: Vec<String> = plan.engines.iter().map(describe).collect();
        each.dedup();
        each.join(" - ")
    };
    let option = |name: &str, unit: &str| {
        both(&|spec| {
            let set = spec.options.iter().rfind(|option| option.0.eq_ignore_ascii_case(name));
            set.map_or("NULL".into(), |option| format!("{}{unit}", option.1))
        })
    };
    let limit = both(&|spec| match (spec.limits.time, spec.limits.depth, spec.limits.nodes) {
        (TimeControl::Unlimited, Some(depth), _) => format!("{depth} plies"),
        (TimeControl::Unlimited, _, Some(nodes)) => format!("{nodes} nodes"),
        (time, ..) => time.to_string(),
    });
    let book = plan.openings.as_ref().and_then(|file| file.path.file_name());
    let book = book.map(|name| format!(", {}", name.display())).unwrap_or_default();
    format!("{limit}, {}, {}{book}", option("Threads", "t"), option("Hash", "MB"))
}

/// Elo, normalised Elo and the margin of each.
fn elos(standings: &Standings, engine: usize) -> [String; 4] {
    let Rating { elo, margin, .. } = standings.rating(engine);
    let normalized = standings.sample(engine).normalized_elo().unwrap_or((f64::NAN, f64::NAN));
    [elo, margin, normalized.0, normalized.1].map(|value| decimal(value, 2))
}

/// fastchess counts the level pairs, when it counts pairs.
fn draw_ratio(standings: &Standings, Totals { pairs, results, .. }: &Totals) -> f64 {
    if standings.by_pairs {
        pairs.0[2] as f64 / pairs.count().max(1) as f64
    } else {
        results.draw_rate()
    }
}

fn write_match(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let totals @ &Totals { results, pairs: Pairs(pairs), drawn_pairs, .. } = &standings.engines[0];
    let ratio = |above: u64, below: u64| decimal(above as f64 / below as f64, 2);
    let [elo, margin, normalized, normalized_margin] = elos(standings, 0);
    writeln!(out, "Elo: {elo} +/- {margin}, nElo: {normalized} +/- {normalized_margin}")?;
    let (los, level) = (100.0 * standings.rating(0).los, 100.0 * draw_ratio(standings, totals));
    write!(out, "LOS: {los:.2} %, DrawRatio: {level:.2} %")?;
    if standings.by_pairs {
        write!(out, ", PairsRatio: {}", ratio(pairs[3] + pairs[4], pairs[0] + pairs[1]))?;
    }
    let GameCounts([losses, draws, wins]) = results;
    write!(out, "\nGames: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}", results.games())?;
    writeln!(out, ", Points: {:.1} ({:.2} %)", results.points(), 100.0 * results.score())?;
    if standings.by_pairs {
        let ratio = ratio(pairs[2] - drawn_pairs, drawn_pairs);
        writeln!(out, "Ptnml(0-2): {pairs:?}, WL/DD Ratio: {ratio}")?;
    }
    Ok(())
}

fn write_table(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let width = standings.names.iter().map(|name| name.chars().count()).fold(25, usize::max);
    let mut line = |rank: &str, name: &str, figures: &[String], pairs: &str| {
        let figures: String = figures.iter().map(|text| format!(" {text:>10}")).collect();
        writeln!(out, "{rank:>4} {name:width$}{figures} {pairs:>20}")
    };
    let headings = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(String::from);
    line("Rank", "Name", &headings, "Ptnml(0-2)")?;
    for (engine, rank) in standings.ranking().into_iter().zip(1..) {
        let totals @ Totals { results, pairs, .. } = &standings.engines[engine];
        let mut figures = elos(standings, engine).to_vec();
        figures.push(results.games().to_string());
        figures.extend([results.score(), draw_ratio(standings, totals)].map(percent));
        let pairs = if standings.by_pairs { format!("{:?}", pairs.0) } else { String::new() };
        line(&format!("{rank}"), &standings.names[engine], &figures, &pairs)?;
    }
    Ok(())
}
