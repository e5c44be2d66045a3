//! The race to castle, where that wins and losing the right loses.

use super::Army;
use crate::board::{Bitboard, Color, Square};
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::{Move, Position};
use crate::rules::{Castling, Rules};

fn is_goal(rules: &Rules, castling: &Castling) -> bool {
    rules.castling_goals.wins[castling.color.index()][usize::from(!castling.is_kingside())]
}

fn goals<B: Bitboard>(position: &Position<B>, color: Color) -> impl Iterator<Item = &Castling> {
    position.castling_rights(color).filter(|castling| is_goal(position.rules(), castling))
}

pub fn wins_by_castling<B: Bitboard>(position: &Position<B>, mv: Move) -> bool {
    mv.castling(position.side_to_move())
        .is_some_and(|castling| is_goal(position.rules(), &castling))
}

/// The partner in a side's only way left to win.
pub fn last_partner<B: Bitboard>(position: &Position<B>, color: Color) -> B {
    let partners = B::from_squares(goals(position, color).map(|castling| castling.partner_from));
    if partners.several() { B::EMPTY } else { partners }
}

pub fn derive(derived: &mut DerivedWeights<'_>) {
    let by_obstacles = [700.0, 380.0, 220.0, 120.0, 50.0, 0.0];
    derived.fill(Term::CastlingWay, &by_obstacles.map(|weight| [weight; 2]));
}

#[inline(always)]
pub fn add_features<B: Bitboard>(
    position: &Position<B>,
    own: &Army<B>,
    enemy: &Army<B>,
    sink: &mut impl FeatureSink,
) {
    let obstacles = |castling: &Castling| {
        let (king, partner) = (castling.king_from.0, castling.partner_from.0);
        let between = B::from_squares((king.min(partner) + 1..king.max(partner)).map(Square));
        let attacked = castling.king_path().resized::<B>() & enemy.by_all;
        (between & position.occupied()).count() + attacked.count()
    };
    if let Some(fewest) = goals(position, own.color).map(obstacles).min() {
        sink.add(Term::CastlingWay.at(fewest as usize), 1);
    }
}
