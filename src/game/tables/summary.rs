//! Summarises a piece's paths by origin and target, to see which tables can stand in for them.

use std::collections::BTreeMap;

use crate::board::{Bitboard, Geometry, Square, U256};
use crate::rules::Walks;
use crate::rules::xbetza::Ends;

/// All the paths from one square to another.
#[derive(Clone, Copy, PartialEq)]
pub struct PathsBetween {
    /// Every square that a path looks at.
    pub touched: U256,
    /// The squares that every path needs empty.
    shared: U256,
    /// What the shortest path that hops nothing needs empty.
    shortest: Option<U256>,
}

impl PathsBetween {
    /// If the move is possible exactly when certain squares are empty, those squares.
    pub fn sole_path(&self) -> Option<U256> {
        self.shortest.filter(|&shortest| shortest == self.shared)
    }
}

/// The ways that end in some manner, by origin and then target.
#[derive(PartialEq)]
pub struct PathSummary(Vec<BTreeMap<Square, PathsBetween>>);

impl PathSummary {
    pub fn of(walks: &[&Walks], ends: Ends, geometry: &Geometry) -> PathSummary {
        let mut summary = vec![BTreeMap::new(); geometry.area()];
        for from in geometry.squares() {
            for walk in walks {
                walk.for_each_path(from, |path| {
                    if !path.ends.has(ends) {
                        return;
                    }
                    let fresh =
                        PathsBetween { touched: U256::EMPTY, shared: path.empty, shortest: None };
                    let ways = summary[from.index()].entry(path.to).or_insert(fresh);
                    ways.touched |= path.empty | path.occupied;
                    ways.shared &= path.empty;
                    let is_plain = path.occupied.none();
                    if is_plain && ways.shortest.is_none_or(|old| path.empty.count() < old.count())
                    {
                        ways.shortest = Some(path.empty);
                    }
                });
            }
        }
        PathSummary(summary)
    }

    pub fn from(&self, from: Square) -> &BTreeMap<Square, PathsBetween> {
        &self.0[from.index()]
    }

    /// Every origin and target, with the ways between them.
    pub fn moves(&self) -> impl Iterator<Item = (Square, Square, &PathsBetween)> {
        let origins = (0..=u8::MAX).map(Square).zip(&self.0);
        origins.flat_map(|(from, targets)| targets.iter().map(move |(&to, ways)| (from, to, ways)))
    }

    pub fn has_sole_paths(&self) -> bool {
        self.moves().all(|(_, _, ways)| ways.sole_path().is_some())
    }
}
