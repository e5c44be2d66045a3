//! A study for programs.

use serde_json::{Map, Value, json};

use super::comparison::Difference;
use super::{Estimate, Study};
use crate::game::Game;
use crate::render::words;

pub fn json(study: &Study, against: Option<&Study>) -> Value {
    let mut object = object(study);
    if let Some(other) = against {
        let difference = |difference: Difference| {
            let mut change = estimate(difference.change);
            change["real"] = difference.is_real().into();
            (difference.key, change)
        };
        object["against"] = self::object(other);
        object["differences"] =
            Difference::all([study, other]).into_iter().map(difference).collect();
    }
    object
}

fn object(study: &Study) -> Value {
    let Study { game, balance, opening, mating, .. } = study;
    let (rules, mut pieces) = (game.rules(), Map::new());
    for &kind in &study.kinds {
        let value = study.values[kind.index()].map(|value| value.measured);
        let piece = json!({
            "name": words::name(rules, kind),
            "value": value.map(|value| rounded(value.value)),
            "low": value.map(|value| rounded(value.low)),
            "high": value.map(|value| rounded(value.high)),
            "colour_bound": game.is_colour_bound(kind),
            "mates_alone": mating.wins_alone(rules, kind),
        });
        pieces.insert(words::symbol(rules, kind), piece);
    }
    let endings = mating.endings.iter().map(|ending| json!({"material": ending.name, "won": rounded(100.0 * ending.won), "longest": ending.longest}));
    let first_moves = opening.best.iter().map(|line| {
        json!({"move": game.coordinates(line.moves[0]), "score": line.score.to_json(), "san": game.spell_line(&line.moves, Game::san)})
    });
    let threat = |threat: &super::opening::Threat| json!({"san": threat.first, "score": threat.score.to_json(), "line": threat.line});
    let [losses, draws, wins] = balance.results.0;
    json!({
        "variant": rules.name,
        "games": balance.results.games(),
        "nodes_per_move": study.nodes,
        "results": {"white": wins, "draw": draws, "black": losses},
        "white_score": estimate(balance.white_score()),
        "draw_rate": estimate(balance.draw_rate()),
        "median_length": balance.length_at(0.5),
        "endings": balance.endings.iter().cloned().collect::<Value>(),
        "unprotected_pawns": Vec::from_iter(game.unprotected_pawns().into_iter().map(|square| rules.geometry.name(square))),
        "pieces": pieces,
        "against_bare_king": endings.collect::<Value>(),
        "first_moves": first_moves.collect::<Value>(),
        "threats": opening.threats.as_ref().map(|threats| threats.iter().map(threat).collect::<Value>()),
        "quickest_win": opening.quickest_win.as_ref().map(|line| game.spell_line(line, Game::san)),
    })
}

fn estimate(estimate: Estimate) -> Value {
    json!({"value": rounded(estimate.value), "low": rounded(estimate.low), "high": rounded(estimate.high)})
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
