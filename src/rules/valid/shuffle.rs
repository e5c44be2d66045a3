//! Castling in shuffled games, and the shuffles that cannot be played.

use crate::board::Piece;
use crate::rules::shuffle::Shuffle;
use crate::rules::{Castling, Definition, Findings, Topic};

pub fn settle(definition: &mut Definition, castlings: &[Castling], findings: &mut Findings) {
    let moves_castlers = moves_castlers(definition, castlings);
    let rule = definition.castling_rule_of_model().filter(|_| moves_castlers);
    if let Some(obstacle) = obstacle(definition, moves_castlers && rule.is_none()) {
        let what = format!("{obstacle} cannot be played, so games start from the written array");
        findings.warn_about(Topic::Shuffle, what);
        definition.shuffle = None;
    } else if rule.is_some() {
        definition.castling_rule = rule;
    }
}

/// Whether the shuffle moves a piece that castles by its own moves, or its partner.
fn moves_castlers(definition: &Definition, castlings: &[Castling]) -> bool {
    let partners = castlings.iter().filter_map(|c| definition.start.board[c.partner_from]);
    // A piece that castles may have no partner in the written array, and gain one in another.
    let castles = |&kind: &_| !definition.piece(kind).movement.castling.is_empty();
    let mut movers = definition.kinds().filter(castles).chain(partners.map(Piece::kind));
    definition.castling_rule.is_none() && movers.any(|kind| definition.is_shuffled(kind))
}

fn obstacle(definition: &Definition, spoils_castling: bool) -> Option<&'static str> {
    let (shuffle, board) = (definition.shuffle.as_ref()?, &definition.start.board);
    let is_shuffled =
        |square| board[square].is_some_and(|piece: Piece| definition.is_shuffled(piece.kind()));
    let lacks_counterpart = |(square, piece): (_, Piece)| {
        let twin = Some(Piece::new(!piece.color(), piece.kind()));
        let counterpart = shuffle.symmetry.counterpart(&definition.geometry, square);
        is_shuffled(square) && counterpart.is_some_and(|other| board[other] != twin)
    };
    if spoils_castling {
        Some("shuffled castling that is not alike for both sides, once each way with one type,")
    } else if board.pieces().any(lacks_counterpart) {
        Some("a symmetric shuffle of unequal arrays")
    } else {
        (shuffle.groups.len() > Shuffle::MAX_GROUPS).then_some("so many groups")
    }
}
