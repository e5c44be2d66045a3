//! Sides without a king, and pieces that are guarded as kings because their loss ends the game.

use super::{extinction, shedding};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::eval::Model;
use crate::eval::profile::Profile;
use crate::game::Position;
use crate::rules::Rules;

/// In a game with no king, the weakest kind that some side cannot afford to lose from the start.
pub fn stand_in(rules: &Rules, profiles: &[Profile]) -> Option<Kind> {
    let pseudo_royal = rules.pseudo_royals.iter().map(|rule| (&rule.groups, rule.at_most.into()));
    let extinct =
        extinction::loses(rules).map(|rule| (&rule.groups, usize::from(rule.at_most) + 1));
    let mut vital = KindSet::EMPTY;
    for (groups, at_most) in pseudo_royal.chain(extinct).filter(|_| !shedding::applies(rules)) {
        for (&group, color) in groups.iter().flat_map(|g| Color::BOTH.map(|color| (g, color))) {
            let pieces = rules.start.board.pieces().map(|(_, piece)| piece);
            let own = pieces.filter(|piece| piece.color() == color && group.has(piece.kind()));
            let kinds: Vec<Kind> = own.map(Piece::kind).collect();
            if kinds.len() <= at_most {
                vital = vital.chain(kinds).collect();
            }
        }
    }
    let rank = |&kind: &Kind| (profiles[kind.index()].value[0] as i32, rules.piece(kind).letter);
    vital.filter(|&kind| !rules.is_pawn(kind)).min_by_key(rank)
}

impl<B: Bitboard> Model<B> {
    /// By colour, the square of its one king or stand-in for a king.
    #[inline(always)]
    pub fn kings(&self, position: &Position<B>) -> [Option<Square>; 2] {
        if self.families.has_plain_kings {
            return [Some(position.king(Color::White)), Some(position.king(Color::Black))];
        }
        let only = |kings: B| (kings.any() && !kings.several()).then(|| kings.first());
        [only(self.stand_ins(position, Color::White)), only(self.stand_ins(position, Color::Black))]
    }

    /// A side's pieces that are placed as kings.
    #[inline(always)]
    pub(in crate::eval) fn stand_ins(&self, position: &Position<B>, color: Color) -> B {
        let kings =
            position.of_kind(self.families.king) | position.of_kinds(self.families.other_royals);
        kings & position.of_color(color)
    }

    /// What a side's stand-ins for a king attack, if it has several.
    #[inline(never)]
    pub(in crate::eval) fn attacks_of_kings(&self, position: &Position<B>, color: Color) -> B {
        let attacks = |from| {
            Some(
                self.tables.move_table(position.piece_at(from)?).attacks(from, position.occupied()),
            )
        };
        self.stand_ins(position, color).squares().filter_map(attacks).fold(B::EMPTY, |a, b| a | b)
    }
}
