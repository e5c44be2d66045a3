//! The paths of moves that do more than go from one square to another: they capture on the way,
//! end where they began, or move or use another piece.

use super::walk::{LegStart, WalkBudget, WalkError};
use super::xbetza::{Ends, Leg, Needs, Route, Takes};
use crate::board::{Bitboard, Color, Geometry, Square, U256};

/// One way through one route. Nothing is lifted until the move is complete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SidePath<B> {
    pub initial: bool,
    /// The piece that moves: the one whose route it is, or a friend that it has reached.
    pub mover: Square,
    pub to: Square,
    pub ends: Ends,
    pub empty: B,
    pub occupied: B,
    /// The squares on which it removes an enemy, and a friend.
    pub enemies: B,
    pub friends: B,
    /// Where it puts the piece that it lands on.
    pub unloads_on: Option<Square>,
}

impl SidePath<U256> {
    /// Every path of a route from a square.
    pub fn trace(
        route: &Route,
        origin: Square,
        geometry: &Geometry,
        color: Color,
        budget: &mut WalkBudget,
    ) -> Result<Vec<Self>, WalkError> {
        let mut tracer = PathTracer { geometry, color, origin, budget, found: Vec::new() };
        let (initial, ends) = (route.initial, route.ends);
        let path = SidePath { initial, mover: origin, ends, ..SidePath::default() };
        tracer.follow(&route.legs, LegStart::first(origin), path)?;
        Ok(tracer.found)
    }

    pub fn resized<B: Bitboard>(&self) -> SidePath<B> {
        let SidePath { initial, mover, to, ends, unloads_on, .. } = *self;
        let [empty, occupied, enemies, friends] =
            [self.empty, self.occupied, self.enemies, self.friends].map(U256::resized);
        SidePath { initial, mover, to, ends, empty, occupied, enemies, friends, unloads_on }
    }

    /// Turns what the path needs of its own target into a limit on how it ends. The mover's square
    /// counts as empty.
    fn settled(mut self) -> Option<Self> {
        let (to, mover) = (U256::single(self.to), U256::single(self.mover));
        let filled = self.occupied | self.enemies | self.friends;
        if (filled & (self.empty | mover) | self.enemies & self.friends).any() {
            return None;
        }
        for (squares, ends) in [
            (self.empty | mover, Ends::MOVE),
            (self.occupied, Ends::ATTACK.with(Ends::FRIEND).with(Ends::BORROW)),
            (self.enemies, Ends::ATTACK),
            (self.friends, Ends::FRIEND),
        ] {
            self.ends = if squares.has(self.to) { self.ends.common(ends) } else { self.ends };
        }
        for squares in [&mut self.empty, &mut self.occupied, &mut self.enemies, &mut self.friends] {
            *squares &= !(to | mover);
        }
        (self.ends != Ends::NONE && self.unloads_on != Some(self.to)).then_some(self)
    }
}

struct PathTracer<'a> {
    geometry: &'a Geometry,
    color: Color,
    origin: Square,
    budget: &'a mut WalkBudget,
    found: Vec<SidePath<U256>>,
}

impl PathTracer<'_> {
    fn follow(
        &mut self,
        legs: &[Leg],
        start: LegStart,
        mut path: SidePath<U256>,
    ) -> Result<(), WalkError> {
        let Some((&leg, later)) = legs.split_first() else {
            return self.finish(SidePath { to: start.square, ..path });
        };
        let (geometry, color, here) = (self.geometry, self.color, U256::single(start.square));
        match (leg.takes, leg.start) {
            (Takes::Enemy, _) => path.enemies |= here,
            (Takes::Friend, _) => path.friends |= here,
            (Takes::Over, _) if start.square == self.origin => return Ok(()),
            (Takes::Over, _) => path.mover = start.square,
            (Takes::Nothing, needs) => require(&mut path, start.square, needs),
        }
        path.unloads_on = if leg.unloads { Some(start.square) } else { path.unloads_on };
        let (fewest, most) = start.leaps(leg, geometry, color);
        let mut from = start.square;
        for count in 1..=most {
            self.budget.spend(1)?;
            let Some(to) = leg.leap_from(from, geometry, color) else { break };
            let is_skipped = leg.skips_first && count == 1;
            let Some(under) = leg.squares_under(from, geometry, color) else { break };
            if leg.wraps_files && to == start.square
                || !is_skipped && under.iter().chain([&to]).any(|&s| geometry.is_hole(s))
            {
                break;
            }
            if !is_skipped {
                under.into_iter().for_each(|square| require(&mut path, square, leg.under));
                if count >= fewest {
                    self.follow(later, start.next(leg, to, count, most), path)?;
                }
                path.empty |= U256::single(to);
            }
            from = to;
        }
        Ok(())
    }

    fn finish(&mut self, path: SidePath<U256>) -> Result<(), WalkError> {
        self.budget.spend(WalkBudget::SIDE_PATH)?;
        // On an empty square there is nothing to unload.
        let quiet = SidePath { ends: path.ends.common(Ends::MOVE), unloads_on: None, ..path };
        let landing = SidePath { ends: path.ends.without(Ends::MOVE), ..path };
        let forms = if path.unloads_on.is_some() { vec![quiet, landing] } else { vec![path] };
        self.found.extend(forms.into_iter().filter_map(SidePath::settled));
        Ok(())
    }
}

fn require(path: &mut SidePath<U256>, square: Square, needs: Needs) {
    match needs {
        Needs::Empty => path.empty |= U256::single(square),
        Needs::Occupied => path.occupied |= U256::single(square),
        Needs::Nothing => {}
    }
}
