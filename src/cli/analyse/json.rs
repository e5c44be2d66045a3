//! An analysis for programs.

use serde_json::{Value, json};

use super::subject::Subject;
use crate::game::Game;
use crate::search::{PvLine, Report};

pub(super) fn object(subject: &Subject, report: &Report) -> Value {
    let (game, overall_chance) = (&subject.game, subject.overall_chance(report));
    // Before the roll no one move is best.
    let best = report.best_move().filter(|_| overall_chance.is_none());
    let mut object = json!({
        "variant": game.rules().name,
        "fen": game.fen(),
        "bestmove": best.map(|best| game.coordinates(best)),
        "depth": report.depth,
        "nodes": report.nodes,
        "time_ms": report.time.as_millis() as u64,
        "result": game.outcome().map(|outcome| outcome.result()),
        "lines": report.lines.iter().map(|found| line(game, found)).collect::<Value>(),
    });
    if let Some(chance) = overall_chance {
        object["win"] = rounded(chance);
    }
    if subject.shows_terms {
        object["terms"] =
            subject.evaluator.terms(game).iter().map(|term| (term.name, term.score)).collect();
    }
    object
}

fn line(game: &Game, line: &PvLine) -> Value {
    let moves = game.spell_line(&line.moves, |game, mv| game.coordinates(mv));
    let san = game.spell_line(&line.moves, Game::san);
    let mut object =
        json!({ "score": line.score.to_json(), "pv": moves, "san": san, "wdl": line.wdl });
    if let Some((chance, roll)) = line.win.zip(line.roll) {
        object["score"]["win"] = rounded(chance);
        object["roll"] = roll.face().into();
    }
    object
}

pub fn rounded(chance: f64) -> Value {
    ((chance * 1e5).round() / 1e5).into()
}
