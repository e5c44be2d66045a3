//! Corrects the sum of the terms where one side has no pawns left.

use super::Model;
use crate::board::{Bitboard, Color, Square};
use crate::game::Position;

/// Without pawns, a lead of less than this rarely mates.
const MATING_LEAD: i32 = 400;
/// Makes trading down to a bare king attractive.
const BARE_KING_BONUS: i32 = 400;
/// Material that cannot win keeps a little of its worth, so that it is not thrown away.
const HOPELESS_DIVISOR: i32 = 32;
const PER_STEP_FROM_CENTRE: i32 = 14;
const PER_STEP_BETWEEN_KINGS: i32 = 10;

impl<B: Bitboard> Model<B> {
    /// Takes and returns a score for White.
    #[inline(always)]
    pub(super) fn scale_endgame(
        &self,
        position: &Position<B>,
        score: i32,
        material: [i32; 2],
    ) -> i32 {
        let strong = if score > 0 { Color::White } else { Color::Black };
        let rules = position.rules();
        let lead = material[strong.index()] - material[(!strong).index()];
        if self.families.needs_mating_material
            && lead < MATING_LEAD
            && (position.of_kinds(rules.promotion.promoters) & position.of_color(strong)).none()
        {
            return score / if material[strong.index()] < MATING_LEAD { 16 } else { 4 };
        }
        if !self.army(position, !strong).several()
            && self.army(position, strong).several()
            && lead > 0
            && self.families.corners_bare_king
            && (self.families.has_reserves
                || !self.tables.has_drops
                || position.in_hand(!strong).is_empty())
            && !position.must_drop()
            && let Some(weak_king) = self.kings(position)[(!strong).index()]
        {
            return self.drive_bare_king(position, strong, weak_king, lead) * strong.sign();
        }
        score
    }

    /// The other terms would only distract from this.
    #[cold]
    fn drive_bare_king(
        &self,
        position: &Position<B>,
        strong: Color,
        weak_king: Square,
        lead: i32,
    ) -> i32 {
        let (rules, geometry) = (position.rules(), &position.rules().geometry);
        if self.families.mating_material.cannot_win(position, strong) {
            return lead / HOPELESS_DIVISOR;
        }
        let strong_king = self.kings(position)[strong.index()].unwrap_or(weak_king);
        let off_centre = |place: i32, size: u8| (2 * place + 1 - i32::from(size)).abs() / 2;
        let cornered = off_centre(geometry.file(weak_king), geometry.files)
            + off_centre(geometry.rank(weak_king), geometry.ranks);
        let apart = (geometry.file(strong_king) - geometry.file(weak_king)).abs()
            + (geometry.rank(strong_king) - geometry.rank(weak_king)).abs();
        let mut score = 2 * lead + BARE_KING_BONUS + PER_STEP_FROM_CENTRE * cornered
            - PER_STEP_BETWEEN_KINGS * apart;
        for square in (self.army(position, strong) & !B::single(strong_king)).squares() {
            let Some(piece) = position.piece_at(square) else { continue };
            score += if rules.is_pawn(piece.kind()) {
                self.value(piece.kind()) + 12 * geometry.relative_rank(strong, square)
            } else {
                -2 * self.regions.distance(square, weak_king)
            };
        }
        score
    }
}
