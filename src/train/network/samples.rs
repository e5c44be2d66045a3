//! A position as the network is shown it.

use crate::board::{Color, Piece, Square};
use crate::eval::Scratch;
use crate::train::record::Record;

/// See [`Record::for_each_target`]. A network has many weights, so its targets must be less noisy
/// than the terms'. Each generation passes on what it has learned through its scores.
const FORESIGHT: f32 = 0.9;

pub struct Sample {
    pub men: Box<[(Piece, Square)]>,
    pub side: Color,
    /// The sum of the terms, in centipawns for the side to move.
    pub terms: f32,
    /// The middle game's share.
    pub middle: f32,
    /// The expected result of the side to move.
    pub target: f32,
}

impl Sample {
    /// The most bytes that one takes, with this many men.
    pub fn bytes(men: usize) -> usize {
        // The list of samples is copied once, and the allocator has its own overhead.
        2 * size_of::<Sample>() + 2 * men + 24
    }

    pub fn all_of(scratch: &mut Scratch, record: &Record) -> Vec<Sample> {
        let mut samples = Vec::new();
        record.for_each_target(FORESIGHT, |game, for_white| {
            let Some((terms, middle)) = game.network_input(scratch) else { return };
            let side = game.side_to_move();
            samples.push(Sample {
                men: game.men().into(),
                target: if side == Color::White { for_white } else { 1.0 - for_white },
                terms: terms as f32,
                middle,
                side,
            });
        });
        samples
    }
}
