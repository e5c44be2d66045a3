//! The tests of the rules, and the positions and random games that other tests start from.

mod endings;
mod fen;
mod generation;
mod notation;
mod plain;
pub mod random_definition;

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::{Move, Position, Tables};
use crate::board::Bitboard;
use crate::variant::Variant;

/// A position of a built-in game, or of a definition given as text.
pub fn position<B: Bitboard>(game: &str, fen: Option<&str>) -> Position<B> {
    let variant = if game.contains('\n') {
        Variant::parse(game, "test", "test").unwrap()
    } else {
        Variant::load(game).unwrap()
    };
    let tables = Arc::new(Tables::new(Arc::new(variant)).unwrap());
    match fen {
        Some(fen) => Position::from_fen(tables, fen).unwrap().0,
        None => Position::start(tables.clone(), &tables.variant.start).unwrap().0,
    }
}

/// Makes a random move, more often than not a capture if there is one. False once the game is over.
pub fn play_randomly<B: Bitboard>(position: &mut Position<B>, rng: &mut SmallRng) -> bool {
    let moves = position.legal_moves();
    let rare: Vec<Move> = moves.iter().copied().filter(|m| !m.is_plain() && !m.is_pass()).collect();
    let captures: Vec<Move> =
        moves.iter().copied().filter(|&m| position.victim(m).is_some()).collect();
    let pool = match rng.random_range(0..10) {
        0..3 if !rare.is_empty() => &rare,
        3 if !captures.is_empty() => &captures,
        _ => &moves,
    };
    pool.choose(rng).map(|&chosen| position.make(chosen)).is_some()
}
