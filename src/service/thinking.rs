//! Searches, and the review of a move.

use std::time::Duration;

use serde_json::{Value, json};

use super::games::ReplayedLine;
use super::request::RequestedLimits;
use super::{ServiceAnswer, move_steps};
use crate::api::Canceller;
use crate::engine::{Engine, SpinOption};
use crate::game::{Game, Roll};
use crate::review::{Judgement, ReviewedMove};
use crate::search::{Clock, Limits, PvLine, Report, Settings, Signals};

/// For each position. A whole game then takes seconds.
const REVIEW_NODES: u64 = 100_000;
/// Milliseconds for a move's way to the page and onto its clock.
const MOVE_OVERHEAD: u32 = 60;

pub fn search(
    engine: &mut Engine,
    ReplayedLine { game, roll, .. }: &ReplayedLine,
    asked: &RequestedLimits,
    canceller: &Canceller,
    progress: &mut dyn FnMut(Value),
) -> ServiceAnswer {
    set_up(engine, asked.level.unwrap_or(Settings::FULL_SKILL), asked.lines.unwrap_or(1))?;
    let describe = |report: &Report| {
        let lines: Value = report.lines.iter().map(|found| line(game, found)).collect();
        json!({ "depth": report.depth, "nodes": report.nodes, "speed": report.nodes_per_second(), "lines": lines })
    };
    if game.outcome().is_some() {
        return Ok(describe(&Report::default()));
    }
    let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
    let clock = asked.clock.map(|clock| clock.map(duration));
    let limits = Limits {
        depth: asked.depth.map(|depth| depth.max(1)),
        move_time: asked.time.map(duration),
        clock: clock.map(|[remaining, increment]| Clock {
            remaining,
            increment,
            moves_to_go: None,
        }),
        roll: *roll,
        ..Limits::default()
    };
    engine.settings.move_overhead = if clock.is_some() { MOVE_OVERHEAD } else { 0 };
    let signals = Signals::new(&limits).cancelled_by(canceller.0.clone());
    Ok(describe(
        &engine.think_aloud(game, &limits, &signals, &mut |so_far| progress(describe(so_far))),
    ))
}

/// Null in a game with dice where the roll is not known.
pub fn review(
    engine: &mut Engine,
    ReplayedLine { game, roll, .. }: &ReplayedLine,
    played: &str,
) -> ServiceAnswer {
    set_up(engine, Settings::FULL_SKILL, 1)?;
    // One thread gives the same review each time.
    engine.settings.threads = 1;
    let limits = Limits { nodes: Some(REVIEW_NODES), ..Limits::default() };
    let reviewed = ReviewedMove::new(engine, game, game.parse_move(played, *roll)?, *roll, &limits);
    let describe = |reviewed: ReviewedMove| {
        json!({
            "judgement": reviewed.judgement().map(Judgement::name),
            "played": line(game, &reviewed.played),
            "best": line(game, &reviewed.best),
        })
    };
    Ok(reviewed.map(describe).into())
}

fn set_up(engine: &mut Engine, level: u32, lines: u32) -> Result<(), super::ServiceRefusal> {
    SpinOption::SKILL.set(&mut engine.settings, &level.to_string())?;
    Ok(SpinOption::MULTI_PV.set(&mut engine.settings, &lines.to_string())?)
}

fn line(game: &Game, found: &PvLine) -> Value {
    json!({
        "score": found.score.to_json(),
        "expected": found.expected_result(),
        "roll": found.roll.map(Roll::face),
        "move": game.coordinates(found.moves[0]),
        "arrow": move_steps::arrow(game, found.moves[0]),
        "san": game.spell_line(&found.moves, Game::san),
    })
}
