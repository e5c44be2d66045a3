//! A cannon's captures by table look-up: two slides, the second through the screen.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::lines::{DIAGONAL, Lines, STRAIGHT};
use crate::board::{Bitboard, Geometry, Square, U256};
use crate::rules::Walks;
use crate::rules::xbetza::Ends;

pub struct HopTable<B>(Vec<Lines<B>>);

impl<B: Bitboard> HopTable<B> {
    /// `None` unless each capture runs along a line over exactly one piece, wherever that stands.
    pub fn new(walks: &Walks, geometry: &Geometry) -> Option<Self> {
        let mut directions = BTreeSet::new();
        for from in geometry.squares() {
            let (mut screens, mut fits) = (HashMap::<Square, HashSet<U256>>::new(), true);
            walks.for_each_path(from, |path| {
                if fits && path.ends.has(Ends::ATTACK) {
                    fits = path.occupied.count() == 1
                        && line_between(geometry, from, path.to)
                            == Some(path.empty | path.occupied);
                    screens.entry(path.to).or_default().insert(path.occupied);
                }
            });
            for (&to, screens) in &screens {
                fits &= screens.len() as i32 == geometry.distance(from, to) - 1;
                let is_straight = geometry.file(to) == geometry.file(from)
                    || geometry.rank(to) == geometry.rank(from);
                directions.insert(if is_straight { STRAIGHT } else { DIAGONAL });
            }
            if !fits {
                return None;
            }
        }
        Some(HopTable(directions.into_iter().map(|lines| Lines::whole(geometry, lines)).collect()))
    }

    /// The squares beyond each screen, up to and with the next piece.
    #[inline(always)]
    pub fn targets(&self, from: Square, occupied: B) -> B {
        let mut targets = B::EMPTY;
        for lines in &self.0 {
            let near = lines.slide(from, occupied);
            targets |= lines.slide(from, occupied & !near) ^ near;
        }
        targets
    }
}

fn line_between(geometry: &Geometry, from: Square, to: Square) -> Option<U256> {
    let (file, rank) = (geometry.file(from), geometry.rank(from));
    let (x, y) = (geometry.file(to) - file, geometry.rank(to) - rank);
    let passed = (1..geometry.distance(from, to))
        .filter_map(|steps| geometry.at(file + steps * x.signum(), rank + steps * y.signum()));
    (x == 0 || y == 0 || x.abs() == y.abs()).then(|| U256::from_squares(passed))
}
