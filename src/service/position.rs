//! A position as the page shows it.

use serde_json::{Map, Value, json};

use super::games::ReplayedLine;
use super::{move_steps, side_name};
use crate::board::{Bitboard, Color, Square};
use crate::game::Game;
use crate::render::{Holdings, last_move_squares};

pub fn describe(ReplayedLine { game, roll, warnings }: &ReplayedLine) -> Value {
    let (rules, outcome) = (game.rules(), game.outcome());
    let names = |squares: Vec<Square>| {
        squares.into_iter().map(|at| rules.geometry.name(at)).collect::<Value>()
    };
    let pieces = game.placement().pieces();
    let pieces = pieces.map(|(at, piece)| (rules.geometry.name(at), rules.symbol(piece).into()));
    let holdings = Holdings::of(game).unwrap_or_default();
    let [white, black] = Color::BOTH.map(|side| {
        let held = &holdings[side.index()];
        let hand = held.hand.as_ref().map(|hand| {
            hand.iter()
                .map(|&(piece, count)| json!([rules.symbol(piece), count]))
                .collect::<Value>()
        });
        json!({ "hand": hand, "checks": held.checks() })
    });
    let legal = if outcome.is_none() { game.legal_moves(*roll) } else { Vec::new() };
    json!({
        "fen": game.fen(),
        "turn": side_name(game.side_to_move()),
        "moveNumber": game.move_number(),
        "pieces": pieces.collect::<Map<_, _>>(),
        "promoted": names(game.setup().promoted.squares().collect()),
        "holdings": { "white": white, "black": black },
        "check": names(if game.in_check() { game.royals(game.side_to_move()) } else { Vec::new() }),
        "lastSquares": names(last_move_squares(game)),
        "lastMove": last_move(game),
        "outcome": outcome.map(|end| json!([end.result(), end.to_string()])),
        "moves": move_steps::of_all(game, &legal),
        "warnings": warnings,
    })
}

fn last_move(game: &Game) -> Option<Value> {
    let mut before = game.clone();
    let mv = before.undo()?;
    Some(json!({ "move": before.coordinates(mv), "san": before.san(mv) }))
}
