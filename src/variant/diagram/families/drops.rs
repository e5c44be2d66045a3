//! Drops, their bans, and the hands that a game starts with.

use super::KeyReader;
use crate::board::{Color, Piece};
use crate::rules::{Definition, Findings};
use crate::variant::diagram::holdings;
use crate::variant::diagram::parameters::DiagramParameters;

const ADJUSTMENTS: [&str; 11] = [
    "capturesToHand",
    "dropRegion",
    "keepPromoted",
    "dropEitherFace",
    "noDropCheck",
    "noDropMate",
    "dropsPerFile",
    "mustDrop",
    "dropOnBothShades",
    "dropsGrantCastling",
    "twoBoards",
];

/// Whether the keys turn drops or gating on. Errors are left to the reading proper.
pub fn has_drops(parameters: &DiagramParameters<'_>) -> bool {
    let quiet = &mut Findings::default();
    let captures_to_hand = parameters.switch("capturesToHand", false, quiet);
    parameters.switch("gating", false, quiet)
        || parameters.switch(
            "drops",
            captures_to_hand || holdings::fills_captors_hand(parameters),
            quiet,
        )
}

/// Fills the hands from the piece lines, unless the start position has filled them.
pub fn stock_hands(game: &mut Definition) {
    if game.drops.is_some() && game.start.hands.as_ref().is_none_or(Vec::is_empty) {
        let pieces = Color::BOTH.into_iter().flat_map(|c| game.kinds().map(move |k| (c, k)));
        let held = pieces.flat_map(|(color, kind)| {
            let count = game.piece(kind).hand[color.index()];
            std::iter::repeat_n(Piece::new(color, kind), count.into())
        });
        game.start.hands = Some(held.collect());
    }
}

impl KeyReader<'_, '_> {
    pub(super) fn read_drops(&mut self) {
        let had_drops = self.game.drops.as_ref().is_some_and(|drops| !drops.only_by_gating);
        let gating = self.switch("gating", self.game.gating);
        if std::mem::replace(&mut self.game.gating, gating) != gating {
            self.game.lists_unmoved_files = gating;
        }
        let mut drops = self.game.drops.take().unwrap_or_default();
        drops.captures_to_hand = self.switch("capturesToHand", drops.captures_to_hand);
        let fills_hands = drops.captures_to_hand && self.get("capturesToHand").is_some();
        drops.two_boards = self.switch("twoBoards", drops.two_boards);
        drops.only_by_gating = !self.switch("drops", had_drops || fills_hands);
        if drops.only_by_gating && !gating {
            return self.refuse_without("drops=1", &ADJUSTMENTS);
        }
        drops.keeps_promotion = self.switch("keepPromoted", drops.keeps_promotion);
        drops.either_face = self.switch("dropEitherFace", drops.either_face);
        drops.bans_checks = self.switch("noDropCheck", drops.bans_checks);
        drops.bans_mate_by = self.pieces_or("noDropMate", drops.bans_mate_by);
        drops.compulsory = self.pieces_or("mustDrop", drops.compulsory);
        drops.split_by_shade = self.pieces_or("dropOnBothShades", drops.split_by_shade);
        drops.grants_castling = self.switch("dropsGrantCastling", drops.grants_castling);
        if drops.only_by_gating {
            self.refuse_without("drops=1", &["mustDrop", "dropOnBothShades", "dropsGrantCastling"]);
        }
        if let Some(parameter) = self.get("dropsPerFile") {
            let pair = (!parameter.is_off()).then(|| parameter.pair("P:1", self.findings));
            let limit = pair.flatten().and_then(|(piece, most)| {
                Some((self.one_piece(piece)?, most.number(0..=16, self.findings)? as u8))
            });
            for (kind, piece) in self.game.kinds().zip(&mut self.game.pieces) {
                piece.drop_limits.file = limit.filter(|limit| limit.0 == kind).map(|limit| limit.1);
            }
        }
        if !drops.captures_to_hand {
            self.refuse_without("capturesToHand=1", &["keepPromoted"]);
        }
        let promotion = &self.game.promotion;
        if (promotion.captures_restock || !self.game.stocked_kinds().is_empty())
            && let Some(parameter) = ["drops", "capturesToHand", "gating", "holdingsType"]
                .iter()
                .find_map(|key| self.get(key))
        {
            let why = "not supported: drops beside a stock for promotions (holdingsType=1, or * \
                       in promoChoice); promoLimit can limit promotions";
            parameter.reject(self.findings, why);
        }
        self.game.drops = Some(drops);
    }
}
