//! New positions: a start array, or one that the user has put together.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde_json::Value;

use super::request::EditedSetup;
use super::{ServiceAnswer, side_name};
use crate::board::{Color, Piece};
use crate::game::Game;
use crate::rules::{Placement, Setup};
use crate::text::excerpt;

/// A FEN, in a game that shuffles its array.
pub fn start(game: &Game, seed: u32) -> Value {
    let rng = &mut SmallRng::seed_from_u64(seed.into());
    game.rules().shuffle.as_ref().map(|_| game.shuffled(rng).fen()).into()
}

pub fn fen(game: &Game, edited: &EditedSetup) -> ServiceAnswer {
    let rules = game.rules();
    let piece = |symbol: &String| {
        let of_side = |color| rules.kinds().map(move |kind| Piece::new(color, kind));
        let found =
            Color::BOTH.into_iter().flat_map(of_side).find(|&piece| rules.symbol(piece) == *symbol);
        found.ok_or_else(|| format!("the game has no piece '{}'", excerpt(symbol)))
    };
    let mut board = Placement::EMPTY;
    for (name, symbol) in &edited.pieces {
        let square = rules.geometry.parse_square(name);
        board[square.ok_or_else(|| format!("the board has no square '{}'", excerpt(name)))?] =
            Some(piece(symbol)?);
    }
    let side = Color::BOTH.into_iter().find(|&color| side_name(color) == edited.turn);
    let hands = edited.hands.iter().map(piece).collect::<Result<Vec<_>, _>>()?;
    let setup = Setup {
        side: side.ok_or("the turn is white's or black's")?,
        hands: rules.drops.as_ref().map(|_| hands),
        rights: (!edited.unmoved).then(Vec::new),
        ..Setup::new(board)
    };
    Ok(game.with_setup(&setup)?.0.fen().into())
}
