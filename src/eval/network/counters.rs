//! What a network sees off the board: the hands, and the checks that each side still needs.

use crate::board::{Bitboard, Color, Piece};
use crate::game::Position;
use crate::rules::Rules;

/// More of a kind in hand than this look the same, and so do more checks to go than that.
const MOST_HELD: usize = 3;
const MOST_CHECKS: usize = 4;

/// One fact about one side. Every piece on the board adds a row for it.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub owner: Color,
    pub number: u8,
}

/// A game's counters: for each kind that the first, second and third is held, and then that one,
/// two, three or more checks are needed.
#[derive(Clone)]
pub struct Counters {
    /// By kind, its place in the alphabet.
    places: Vec<usize>,
    for_hands: usize,
    for_checks: usize,
}

impl Counters {
    pub fn new(rules: &Rules, places: Vec<usize>) -> Counters {
        Counters {
            for_hands: rules.drops.as_ref().map_or(0, |_| MOST_HELD * places.len()),
            for_checks: rules.checks.to_win.map_or(0, |_| MOST_CHECKS),
            places,
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.for_hands + self.for_checks
    }

    /// Replaces a list with those that hold in a position.
    pub fn list<B: Bitboard>(&self, position: &Position<B>, list: &mut Vec<Counter>) {
        list.clear();
        for owner in Color::BOTH {
            let counter = |number: usize| Counter { owner, number: number as u8 };
            for kind in position.in_hand(owner).filter(|_| self.for_hands > 0) {
                let held = usize::from(position.count_in_hand(Piece::new(owner, kind)));
                let first = MOST_HELD * self.places[kind.index()];
                list.extend((first..first + held.min(MOST_HELD)).map(counter));
            }
            let number = |left: u8| self.for_hands + usize::from(left).clamp(1, MOST_CHECKS) - 1;
            list.extend(position.checks_left(owner).map(number).map(counter));
        }
    }
}
