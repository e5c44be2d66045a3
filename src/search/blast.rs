//! Exchanges where captures explode. Nothing is left to recapture, so one capture is the whole of it.

use crate::board::{Bitboard, Square};
use crate::eval::{KING_VALUE, Model};
use crate::game::{BlastTable, Move, Position};
use crate::rules::xbetza::Ends;

/// What a capture wins, or what the best capture of the piece that has moved then wins back.
#[inline(always)]
pub fn see<B: Bitboard>(
    position: &Position<B>,
    model: &Model<B>,
    blast: &BlastTable<B>,
    mv: Move,
) -> i32 {
    let (us, to) = (position.side_to_move(), mv.to());
    if position.victim(mv).is_some() {
        return balance(position, model, position.delta(mv).captured);
    }
    let (piece, promoted) = (position.moved_piece(mv), mv.promotion());
    let standing = model.value(promoted.unwrap_or(piece.kind()));
    let gain = standing - model.value(piece.kind());
    let occupied = position.occupied() & !B::single(mv.from()) | B::single(to);
    let is_open = |&from: &Square| position.path_is_open(from, to, occupied, Ends::CAPTURE);
    let after_capture = |from| {
        let bystanders = blast.neighbours(to) & occupied & !position.of_kinds(blast.sheltered());
        balance(position, model, bystanders | B::single(from)) - standing
    };
    let captures = position.pseudo_attackers(to, !us).squares().filter(is_open);
    gain + captures.map(after_capture).fold(0, i32::min)
}

/// What the side to move gains if these pieces go.
#[inline(always)]
pub fn balance<B: Bitboard>(position: &Position<B>, model: &Model<B>, pieces: B) -> i32 {
    let us = position.side_to_move();
    for (color, value) in [(us, -KING_VALUE), (!us, KING_VALUE)] {
        if (pieces & model.vital_pieces(position, color)).any() {
            return value;
        }
    }
    let lost = pieces.squares().filter_map(|square| position.piece_at(square));
    lost.map(|piece| -model.value(piece.kind()) * piece.color().sign() * us.sign()).sum()
}
