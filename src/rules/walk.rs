//! A piece's routes compiled for a board: from each square, a tree of the squares
//! that it visits and what each must hold for it to go on.

use super::xbetza::{Ends, Leg, Needs, Range, Route};
use super::{PieceType, Problem, work};
use crate::board::{Bitboard, Color, Geometry, Square, U256};

/// The most squares on all paths of all pieces of one game.
const MAX_STEPS: usize = 6_000_000;
/// The most squares on one path.
const MAX_PATH_LENGTH: usize = 250;

/// A node of the tree. A tree is stored with each step before those that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkStep {
    pub square: Square,
    /// How a move may end here.
    pub ends: Ends,
    /// What the square must hold for the walk to go on past it.
    pub needs: Needs,
    /// Going on past it makes it an en passant square.
    pub sets_ep: bool,
    /// How many of the next steps lie beyond this one.
    pub beyond: u32,
}

/// One way to one target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MovePath {
    pub to: Square,
    pub ends: Ends,
    pub empty: U256,
    pub occupied: U256,
    /// The en passant squares that it leaves.
    pub ep_squares: U256,
}

/// The trees of one piece, by starting square.
#[derive(Clone, Debug, Default)]
pub struct Walks {
    trees: Vec<Box<[WalkStep]>>,
    /// Some move ends where it began. The trees leave it out, since it is a [`super::SidePath`].
    pub can_return: bool,
}

/// What is left of a game's allowance of steps.
pub struct WalkBudget(usize);

impl Default for WalkBudget {
    fn default() -> Self {
        WalkBudget(MAX_STEPS)
    }
}

impl WalkBudget {
    /// A side path takes the room of so many steps.
    pub(super) const SIDE_PATH: usize = 16;

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), WalkError> {
        work::count(1);
        self.0 = self.0.checked_sub(steps).ok_or(WalkError::BudgetSpent)?;
        Ok(())
    }
}

/// What about a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WalkError {
    #[error("more than 256 sets of victims between two squares")]
    TooManyEffects,
    #[error("a path of more than {MAX_PATH_LENGTH} squares")]
    PathTooLong,
    /// A fault of the whole game: no later piece can be compiled either.
    #[error("paths of {MAX_STEPS} steps or more, counted over all pieces and squares")]
    BudgetSpent,
}

impl WalkError {
    /// Why a piece's moves cannot be compiled, if they cannot.
    pub fn find(piece: &PieceType, geometry: &Geometry, budget: &mut WalkBudget) -> Option<Self> {
        let routes = &piece.movement.routes;
        Color::BOTH
            .into_iter()
            .find_map(|color| Walks::compile(routes, geometry, color, budget).err())
    }

    pub fn problem(self, piece: &PieceType) -> Problem {
        piece.problem(format!("not supported: {self}"))
    }
}

impl MovePath {
    /// The path with what it needs of its own target, which it may have crossed
    /// on the way, turned into a limit on how it ends. `None` if it can never be taken.
    fn settled(mut self) -> Option<MovePath> {
        if (self.empty & self.occupied).any() {
            return None;
        }
        if self.empty.has(self.to) {
            self.ends = self.ends.common(Ends::MOVE.with(Ends::EN_PASSANT));
        } else if self.occupied.has(self.to) {
            self.ends = self.ends.common(Ends::ATTACK);
        }
        let others = !U256::single(self.to);
        self.empty &= others;
        self.occupied &= others;
        self.ep_squares &= others;
        (self.ends != Ends::NONE).then_some(self)
    }
}

impl Walks {
    /// Compiles the routes from every square.
    pub fn compile<'a>(
        routes: impl IntoIterator<Item = &'a Route>,
        geometry: &Geometry,
        color: Color,
        budget: &mut WalkBudget,
    ) -> Result<Walks, WalkError> {
        let mut branches = Vec::new();
        for route in routes {
            Branch::insert(&mut branches, &route.legs, route.ends);
        }
        let mut trees = vec![Box::default(); geometry.area()];
        let mut can_return = false;
        for origin in geometry.squares() {
            let (steps, can_return) = (Vec::new(), &mut can_return);
            let mut builder =
                TreeBuilder { geometry, color, origin, steps, depth: 0, can_return, budget };
            let start = LegStart::first(origin);
            branches.iter().try_for_each(|branch| builder.begin_leg(branch, start))?;
            trees[origin.index()] = builder.steps.into();
        }
        Ok(Walks { trees, can_return })
    }

    /// Adds `other`'s tree from one square to this one's.
    pub fn graft(&mut self, other: &Walks, from: Square) {
        self.can_return |= other.can_return;
        self.trees[from.index()] = [self.steps(from), other.steps(from)].concat().into();
    }

    /// Lets moves end only on `landings`, and captures en passant only on `en_passant` too.
    pub fn clip(&mut self, landings: U256, en_passant: U256) {
        for step in self.trees.iter_mut().flatten() {
            if !landings.has(step.square) {
                step.ends = Ends::NONE;
            } else if !en_passant.has(step.square) {
                step.ends = step.ends.common(Ends::MOVE.with(Ends::ATTACK));
            }
        }
    }

    #[inline(always)]
    pub fn steps(&self, from: Square) -> &[WalkStep] {
        self.trees.get(from.index()).map_or(&[], |steps| steps)
    }

    /// Calls `visit` with every path from a square.
    pub fn for_each_path(&self, from: Square, mut visit: impl FnMut(&MovePath)) {
        let mut open: Vec<(usize, MovePath)> = Vec::new();
        for (index, step) in self.steps(from).iter().enumerate() {
            while open.last().is_some_and(|&(last, _)| last < index) {
                open.pop();
            }
            let so_far = open.last().map_or(MovePath::default(), |entry| entry.1);
            let mut path = MovePath { to: step.square, ends: step.ends, ..so_far };
            if let Some(path) = path.settled() {
                visit(&path);
            }
            if step.beyond > 0 {
                match step.needs {
                    Needs::Empty => path.empty |= U256::single(step.square),
                    Needs::Occupied => path.occupied |= U256::single(step.square),
                    Needs::Nothing => {}
                }
                if step.sets_ep {
                    path.ep_squares |= U256::single(step.square);
                }
                open.push((index + step.beyond as usize, path));
            }
        }
    }
}

/// Routes merged where they begin with the same legs.
struct Branch {
    leg: Leg,
    ends: Ends,
    next: Vec<Branch>,
}

impl Branch {
    fn insert(branches: &mut Vec<Branch>, legs: &[Leg], ends: Ends) {
        let Some((&leg, later)) = legs.split_first() else { return };
        let index = branches.iter().position(|branch| branch.leg == leg).unwrap_or_else(|| {
            branches.push(Branch { leg, ends: Ends::NONE, next: Vec::new() });
            branches.len() - 1
        });
        let branch = &mut branches[index];
        if later.is_empty() {
            branch.ends = branch.ends.with(ends);
        }
        Branch::insert(&mut branch.next, later, ends);
    }
}

/// Where a leg begins, and what the legs before it leave to it.
#[derive(Clone, Copy)]
pub(super) struct LegStart {
    pub square: Square,
    /// The length of the latest sliding leg.
    slide: u8,
    /// The unused range of the leg before.
    remainder: u8,
}

impl LegStart {
    pub fn first(origin: Square) -> LegStart {
        LegStart { square: origin, slide: 1, remainder: 0 }
    }

    /// The number of leaps after which a leg from here may stop, and must stop.
    pub fn leaps(self, leg: Leg, geometry: &Geometry, color: Color) -> (u8, u8) {
        let most = match leg.range {
            Range::UpTo(most) => most,
            Range::SameAsSlide => self.slide,
            Range::Remainder => self.remainder,
            Range::OwnHalf => {
                let rank = geometry.relative_rank(color, self.square);
                let room = i32::from(geometry.ranks / 2) - 1 - rank;
                if leg.step.1 > 0 { (room / i32::from(leg.step.1)).max(1) as u8 } else { 1 }
            }
        };
        (if leg.range == Range::SameAsSlide { most } else { 1 }, most)
    }

    /// The start of the next leg, after `count` of this one's `most` leaps.
    pub fn next(self, leg: Leg, square: Square, count: u8, most: u8) -> LegStart {
        let slide = if leg.range == Range::ONCE { self.slide } else { count };
        LegStart { square, slide, remainder: most - count }
    }
}

/// A leg under way.
#[derive(Clone, Copy)]
struct Ride<'a> {
    branch: &'a Branch,
    start: LegStart,
    /// The number of leaps after which it may stop, and must stop.
    fewest: u8,
    most: u8,
}

/// Builds the tree of one starting square.
struct TreeBuilder<'a> {
    geometry: &'a Geometry,
    color: Color,
    origin: Square,
    steps: Vec<WalkStep>,
    depth: usize,
    can_return: &'a mut bool,
    budget: &'a mut WalkBudget,
}

impl TreeBuilder<'_> {
    fn begin_leg(&mut self, branch: &Branch, start: LegStart) -> Result<(), WalkError> {
        let (fewest, most) = start.leaps(branch.leg, self.geometry, self.color);
        self.leap(Ride { branch, start, fewest, most }, start.square, 1)
    }

    /// Adds leap number `count` of a ride, from `from`, and all that follows it.
    fn leap(&mut self, ride: Ride<'_>, from: Square, count: u8) -> Result<(), WalkError> {
        self.budget.spend(1)?;
        let leg = ride.branch.leg;
        let to = leg.leap_from(from, self.geometry, self.color);
        let Some(to) = to.filter(|_| count <= ride.most) else { return Ok(()) };
        // A ride round a cylinder ends before it comes back.
        if leg.wraps_files && (to == ride.start.square || to == self.origin) {
            return Ok(());
        }
        if leg.skips_first && count == 1 {
            return self.leap(ride, to, 2);
        }
        let under = leg.squares_under(from, self.geometry, self.color);
        under.map_or(Ok(()), |under| self.pass_over(&under, ride, to, count))
    }

    fn pass_over(
        &mut self,
        under: &[Square],
        ride: Ride<'_>,
        to: Square,
        count: u8,
    ) -> Result<(), WalkError> {
        let Some((&square, later)) = under.split_first() else { return self.land(ride, to, count) };
        let leg = ride.branch.leg;
        self.step(square, Ends::NONE, leg.under, leg.sets_ep, |builder| {
            builder.pass_over(later, ride, to, count)
        })
    }

    fn land(&mut self, ride: Ride<'_>, square: Square, count: u8) -> Result<(), WalkError> {
        let Branch { leg, ends, next } = ride.branch;
        let may_stop = count >= ride.fewest;
        let arrival = ride.start.next(*leg, square, count, ride.most);
        let turn = |builder: &mut Self, needs: Needs| {
            let mut branches = next.iter().filter(|branch| may_stop && branch.leg.start == needs);
            branches.try_for_each(|branch| builder.begin_leg(branch, arrival))
        };
        let ends = if may_stop { *ends } else { Ends::NONE };
        self.step(square, ends, Needs::Empty, leg.sets_ep, |builder| {
            if count < ride.most {
                builder.leap(ride, square, count + 1)?;
            }
            if leg.sets_ep { Ok(()) } else { turn(builder, Needs::Empty) }
        })?;
        for needs in [Needs::Empty, Needs::Occupied, Needs::Nothing] {
            let added_above = needs == Needs::Empty && !leg.sets_ep;
            if !added_above && next.iter().any(|branch| branch.leg.start == needs) {
                self.step(square, Ends::NONE, needs, false, |builder| turn(builder, needs))?;
            }
        }
        Ok(())
    }

    /// Adds a step and what `beyond` adds after it, unless no move comes of them.
    fn step(
        &mut self,
        square: Square,
        mut ends: Ends,
        mut needs: Needs,
        sets_ep: bool,
        beyond: impl FnOnce(&mut Self) -> Result<(), WalkError>,
    ) -> Result<(), WalkError> {
        self.budget.spend(1)?;
        if self.geometry.is_hole(square) {
            let is_hopped = self.geometry.holes_screen && needs == Needs::Occupied;
            return if is_hopped { beyond(self) } else { Ok(()) };
        }
        // The mover has left its own square.
        if square == self.origin {
            *self.can_return |= ends.has(Ends::MOVE);
            if needs == Needs::Occupied {
                return Ok(());
            }
            (ends, needs) = (Ends::NONE, Needs::Nothing);
        }
        if self.depth == MAX_PATH_LENGTH {
            return Err(WalkError::PathTooLong);
        }
        let index = self.steps.len();
        self.steps.push(WalkStep { square, ends, needs, sets_ep, beyond: 0 });
        self.depth += 1;
        beyond(self)?;
        self.depth -= 1;
        self.steps[index].beyond = (self.steps.len() - index - 1) as u32;
        if self.steps[index].beyond == 0 && ends == Ends::NONE {
            self.steps.pop();
        }
        Ok(())
    }
}
