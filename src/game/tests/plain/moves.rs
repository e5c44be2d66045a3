//! A move as what it does, with nothing packed or numbered.

use crate::board::{Bitboard, Kind, Square};
use crate::game::{Extra, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlainMove {
    pub base: Move,
    /// The squares of the pieces that it takes before it lands, in order.
    pub on_the_way: Vec<Square>,
    pub unloads_on: Option<Square>,
    pub duck: Option<Square>,
    pub gate: Option<(Kind, Square)>,
}

impl From<Move> for PlainMove {
    fn from(base: Move) -> Self {
        PlainMove { base, on_the_way: Vec::new(), unloads_on: None, duck: None, gate: None }
    }
}

impl PlainMove {
    /// What a legal move of the fast generator stands for.
    pub fn of<B: Bitboard>(position: &Position<B>, mv: Move) -> Self {
        let base = PlainMove::from(mv.base());
        match position.extra(mv) {
            None => base,
            Some(Extra::Duck(square)) => PlainMove { duck: Some(square), ..base },
            Some(Extra::Gate { kind, square }) => PlainMove { gate: Some((kind, square)), ..base },
            Some(Extra::Side(effect)) => {
                let on_the_way = effect.victims.squares().collect();
                PlainMove { on_the_way, unloads_on: effect.unloads_on, ..base }
            }
        }
    }
}
