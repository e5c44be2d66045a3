//! Standings as one JSON object. A figure that is infinite or unknown is null.

use serde_json::{Map, Value, json};

use crate::statistics::GameCounts;
use crate::tournament::standings::{FileStandings, Rating, Standings};

pub fn to_json(read: &FileStandings) -> Value {
    let standings = &read.standings;
    let (low, high) = standings.white_score_range();
    let players = standings.ranking().into_iter().map(|engine| player(standings, engine));
    let endings =
        standings.endings().into_iter().map(|(ending, games)| (ending.into(), games.into()));
    let sprt = standings.test().map(|(sprt, ratio)| {
        json!({
            "model": format!("{:?}", sprt.model).to_lowercase(),
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": ratio,
            "lower": sprt.bounds().0,
            "upper": sprt.bounds().1,
            "accepted": sprt.accepted(ratio),
        })
    });
    json!({
        "games": standings.games(),
        "distinct_games": standings.distinct_games(),
        "unpaired_games": standings.unpaired_games(),
        "unfinished_games": read.unfinished,
        "duplicate_games": read.duplicates,
        "variants": read.variants,
        "counted_in": if standings.by_pairs { "pairs" } else { "games" },
        "first": standings.names.first(),
        "players": players.collect::<Value>(),
        "white_score": {"value": standings.white.score(), "low": low, "high": high},
        "openings": standings.openings,
        "draw_ratio": standings.white.draw_rate(),
        "endings": endings.collect::<Map<_, _>>(),
        "sprt": sprt,
        "warnings": read.warnings,
    })
}

fn player(standings: &Standings, engine: usize) -> Value {
    let (totals, Rating { elo, margin, los }) =
        (&standings.engines[engine], standings.rating(engine));
    let range = standings.sample(engine).elo().and_then(|elo| elo.range);
    let opponents = totals.by_opponent.iter();
    let opponents =
        opponents.map(|(&other, &results)| (standings.names[other].clone(), tally(results)));
    json!({
        "name": standings.names[engine],
        "results": tally(totals.results),
        "elo": {
            "value": elo,
            "margin": margin,
            "low": range.map(|range| range.0),
            "high": range.map(|range| range.1),
        },
        "los": los,
        "pairs": totals.pairs.0,
        "time_losses": totals.time_losses(),
        "other_forfeits": totals.other_forfeits(),
        "opponents": opponents.collect::<Map<_, _>>(),
    })
}

fn tally(results: GameCounts) -> Value {
    let GameCounts([losses, draws, wins]) = results;
    json!({
        "games": results.games(),
        "wins": wins,
        "losses": losses,
        "draws": draws,
        "score": results.score(),
    })
}
