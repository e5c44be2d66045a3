//! The tests of the rules, and the positions and random games that other tests start from.

mod endings;
mod families;
mod generation;
mod plain;
pub mod random_definition;
pub mod random_families;
pub mod random_rare_families;
mod rare_endings;
mod rare_moves;
pub mod seeded;

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::{Move, Position, Tables};
use crate::board::{Bitboard, U256};
use crate::rules::{Definition, Findings, Rules};

/// A position of a built-in game, or of a definition given as text.
pub fn position<B: Bitboard>(game: &str, fen: Option<&str>) -> Position<B> {
    let rules = if game.contains('\n') {
        Rules::parse(game, "test", "test").unwrap()
    } else {
        Rules::load(game).unwrap()
    };
    let tables = Arc::new(Tables::new(Arc::new(rules)).unwrap());
    match fen {
        Some(fen) => Position::from_fen(tables, fen).unwrap().0,
        None => Position::from_setup(tables.clone(), &tables.rules.start).unwrap().0,
    }
}

/// A position of chess with some rules changed.
fn changed_chess(fen: &str, change: impl FnOnce(&mut Definition)) -> Position<U256> {
    let mut game = Definition::clone(&Rules::load("chess").unwrap());
    change(&mut game);
    let rules = Rules::new(game, Findings::default()).unwrap();
    Position::from_fen(Arc::new(Tables::new(Arc::new(rules)).unwrap()), fen).unwrap().0
}

fn played(mut position: Position<U256>, moves: &str) -> Position<U256> {
    for text in moves.split_whitespace() {
        position.make(position.parse_move(text, None).unwrap_or_else(|e| panic!("{text}: {e}")));
    }
    position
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
    pool.choose(rng).map(|&mv| position.make(mv)).is_some()
}
