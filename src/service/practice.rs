//! Endings to practise, against the tables' defence.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use serde_json::json;

use super::{ServiceAnswer, move_steps};
use crate::board::Color;
use crate::endgame::Material;
use crate::engine::Engine;
use crate::game::Game;
use crate::rules::{Placement, Setup};

/// Placements that are tried for a win that takes some work.
const DRAWS: usize = 300;

/// White's longest win, or with a seed one that is at least half as long.
pub fn exercise(
    engine: &mut Engine,
    game: &Game,
    ending: &str,
    seed: Option<u32>,
    goes_on: &dyn Fn() -> bool,
) -> ServiceAnswer {
    let material = Material::parse(ending, game.rules())?;
    let shares = engine
        .solve(game, goes_on, |tables, host| tables.solve_shares(&material, Color::White, host))?;
    let Some((most_moves, longest)) = shares.longest else {
        return Err(format!("{} cannot be won by force", material.name(game.rules())).into());
    };
    let (pieces, geometry) = (game.with_fen(&longest)?.0.piece_list(), &game.rules().geometry);
    let mut squares: Vec<_> = geometry.squares().collect();
    let drawn = seed.and_then(|seed| {
        let rng = &mut SmallRng::seed_from_u64(seed.into());
        (0..DRAWS).find_map(|_| {
            squares.shuffle(rng);
            let mut board = Placement::EMPTY;
            pieces.iter().zip(&squares).for_each(|(piece, &square)| board[square] = Some(piece.0));
            let setup = Setup { rights: Some(Vec::new()), ..Setup::new(board) };
            let drawn = game.with_setup(&setup).ok()?.0;
            let solved =
                engine.solve(game, goes_on, |tables, host| tables.solve_position(&drawn, host));
            (2 * solved.ok()?.0.value.moves()? >= most_moves.max(1)).then(|| drawn.fen())
        })
    });
    Ok(
        json!({ "fen": drawn.unwrap_or(longest), "won": shares.percentages[0], "longest": most_moves }),
    )
}

pub fn solve(engine: &mut Engine, game: &Game, goes_on: &dyn Fn() -> bool) -> ServiceAnswer {
    let (verdict, moves) =
        engine.solve(game, goes_on, |tables, host| tables.solve_position(game, host))?;
    let best = moves.first().map(
        |&(mv, _)| json!({ "move": game.coordinates(mv), "arrow": move_steps::arrow(game, mv) }),
    );
    Ok(json!({
        "mate": verdict.value.moves(),
        "withinMoveRule": verdict.within_move_rule != Some(false),
        "best": best,
    }))
}
