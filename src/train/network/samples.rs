//! A position as the network is shown it.

use crate::board::{Color, Piece, Square};
use crate::eval::network::{Counter, Layout};
use crate::eval::{EvalCache, Evaluator};
use crate::game::each_width;
use crate::train::record::TrainingGame;

pub struct NetworkSample {
    pub pieces: Box<[(Piece, Square)]>,
    pub counters: Box<[Counter]>,
    pub side: Color,
    /// The sum of the terms, in centipawns for the side to move.
    pub terms: f32,
    /// The middle game's share.
    pub middle: f32,
    /// The expected result of the side to move.
    pub target: f32,
}

impl NetworkSample {
    /// The most bytes that one takes, with this many pieces.
    pub fn bytes(pieces: usize) -> usize {
        // The list of samples is copied once, and the allocator has its own overhead.
        2 * size_of::<NetworkSample>() + 2 * pieces + 48
    }

    pub fn all_of(
        evaluator: &Evaluator,
        layout: &Layout,
        cache: &mut EvalCache,
        record: &TrainingGame,
        lambda: f32,
    ) -> Vec<NetworkSample> {
        let mut samples = Vec::new();
        record.for_each_target(lambda, |game, for_white| {
            let Some((terms, middle)) = evaluator.network_input(game, cache) else { return };
            let (side, mut counters) = (game.side_to_move(), Vec::new());
            each_width!(game.position(), position => layout.counters.list(position, &mut counters));
            samples.push(NetworkSample {
                pieces: game.piece_list().into(),
                counters: counters.into(),
                target: if side == Color::White { for_white } else { 1.0 - for_white },
                terms: terms as f32,
                middle,
                side,
            });
        });
        samples
    }
}
