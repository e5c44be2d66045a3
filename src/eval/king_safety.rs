//! Finds the features of a king's shelter, and of the attack on it.

use super::Model;
use super::features::{AttackInfo, MOST_CHECKS};
use super::sink::FeatureSink;
use super::terms::Term;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::Position;

impl<B: Bitboard> Model<B> {
    #[inline(always)]
    pub(super) fn add_king_features(
        &self,
        position: &Position<B>,
        color: Color,
        king: Option<Square>,
        sink: &mut impl FeatureSink,
    ) {
        let (regions, piece) = (&self.regions, Piece::new(color, self.families.king));
        let Some(king) = king else {
            let kings = self.stand_ins(position, color);
            return kings.squares().for_each(|square| sink.placement(piece, square));
        };
        let (own, enemy) = (self.pawns(position, color), self.pawns(position, !color));
        let [close, second, approach] = regions.shelter[color.index()][king];
        sink.placement(piece, king);
        sink.add(Term::Shelter.at(0), (own & close).count().min(3) as i32);
        sink.add(Term::Shelter.at(1), (own & second).count() as i32);
        sink.add(
            Term::Shelter.at(2),
            (own & regions.file[king] & regions.ahead[color.index()][king]).none().into(),
        );
        sink.add(Term::Shelter.at(3), (enemy & approach).count() as i32);
    }

    #[inline(always)]
    pub(super) fn add_king_attack_features(
        &self,
        color: Color,
        own: &AttackInfo<B>,
        enemy: &AttackInfo<B>,
        sink: &mut impl FeatureSink,
    ) {
        let Some(king) = enemy.king else { return };
        let ring = self.regions.ring[(!color).index()][king];
        sink.add(Term::KingAttackers.at(own.attackers), 1);
        sink.add(
            Term::WeakRing.at(own.attackers),
            (ring & own.by_all & !enemy.by_non_kings).count() as i32,
        );
        // A list that has overflowed depends on the order of the squares, which differs by colour.
        for &(kind, square) in own
            .checks
            .get(..own.check_count)
            .filter(|list| list.len() < MOST_CHECKS)
            .unwrap_or_default()
        {
            sink.add(Term::SafeCheck.of(kind, 0), (!enemy.by_all.has(square)).into());
        }
    }
}
