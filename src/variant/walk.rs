//! A piece's routes laid on a board: from each square, a tree of the squares
//! that it visits and what each must hold for it to go on.

use super::xbetza::{Ends, Leg, Needs, Range, Route};
use super::{PieceType, Problem};
use crate::board::{Bitboard, Color, Geometry, Square, U256};

/// The most squares on all paths of all pieces of one game.
const MAX_STEPS: usize = 6_000_000;
/// The most squares on one path.
const MAX_PATH_LENGTH: usize = 250;

/// A node of the tree. A tree is stored with each step before those that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub square: Square,
    /// How a move may end here.
    pub ends: Ends,
    /// What the square must hold for the walk to go on past it.
    pub needs: Needs,
    /// Going on past it makes it an en passant square.
    pub leaves_trail: bool,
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
    pub trail: U256,
}

/// The trees of one piece, by starting square.
#[derive(Clone, Debug, Default)]
pub struct Walks(Vec<Box<[Step]>>);

/// What is left of a game's allowance of steps.
pub struct WalkBudget(usize);

impl Default for WalkBudget {
    fn default() -> Self {
        WalkBudget(MAX_STEPS)
    }
}

/// What about a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WalkError {
    #[error("a move that ends where it began")]
    EndsAtStart,
    #[error("a path of more than {MAX_PATH_LENGTH} squares")]
    PathTooLong,
    /// A fault of the whole game: no later piece can be laid either.
    #[error("paths of {MAX_STEPS} steps or more, counted over all pieces and squares")]
    BudgetSpent,
}

impl WalkError {
    pub fn problem(self, piece: &PieceType) -> Problem {
        Problem::new(piece.line, format!("{}: not supported: {self}", piece.name))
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
        self.trail &= others;
        (self.ends != Ends::NONE).then_some(self)
    }
}

impl Walks {
    /// Lays the routes on the board, from every square.
    pub fn lay<'a>(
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
        for origin in geometry.squares() {
            let mut builder =
                TreeBuilder { geometry, color, origin, steps: Vec::new(), depth: 0, budget };
            let start = Arrival { square: origin, slide: 1, remainder: 0 };
            branches.iter().try_for_each(|branch| builder.begin_leg(branch, start))?;
            trees[origin.index()] = builder.steps.into();
        }
        Ok(Walks(trees))
    }

    /// Adds `other`'s tree from one square to this one's.
    pub fn graft(&mut self, other: &Walks, from: Square) {
        self.0[from.index()] = [self.steps(from), other.steps(from)].concat().into();
    }

    #[inline(always)]
    pub fn steps(&self, from: Square) -> &[Step] {
        self.0.get(from.index()).map_or(&[], |steps| steps)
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
                if step.leaves_trail {
                    path.trail |= U256::single(step.square);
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
struct Arrival {
    square: Square,
    /// The length of the latest sliding leg.
    slide: u8,
    /// The unused range of the leg before.
    remainder: u8,
}

/// A leg under way.
#[derive(Clone, Copy)]
struct Ride<'a> {
    branch: &'a Branch,
    start: Arrival,
    /// The number of leaps after which it may stop, and must stop.
    fewest: u8,
    most: u8,
}

/// Lays the tree of one starting square.
struct TreeBuilder<'a> {
    geometry: &'a Geometry,
    color: Color,
    origin: Square,
    steps: Vec<Step>,
    depth: usize,
    budget: &'a mut WalkBudget,
}

type Laid = Result<(), WalkError>;

impl TreeBuilder<'_> {
    fn begin_leg(&mut self, branch: &Branch, start: Arrival) -> Laid {
        let leg = branch.leg;
        let most = match leg.range {
            Range::UpTo(most) => most,
            Range::SameAsSlide => start.slide,
            Range::Remainder => start.remainder,
            Range::OwnHalf => {
                let rank = self.geometry.relative_rank(self.color, start.square);
                let room = i32::from(self.geometry.ranks / 2) - 1 - rank;
                if leg.step.1 > 0 { (room / i32::from(leg.step.1)).max(1) as u8 } else { 1 }
            }
        };
        let fewest = if leg.range == Range::SameAsSlide { most } else { 1 };
        self.leap(Ride { branch, start, fewest, most }, start.square, 1)
    }

    /// Lays leap number `count` of a ride, from `from`, and all that follows it.
    fn leap(&mut self, ride: Ride<'_>, from: Square, count: u8) -> Laid {
        self.spend()?;
        let leg = ride.branch.leg;
        let (x, y) = (i32::from(leg.step.0), i32::from(leg.step.1));
        let Some(to) = self.shifted(from, leg, (x, y)).filter(|_| count <= ride.most) else {
            return Ok(());
        };
        // A ride round a cylinder ends before it comes back.
        if leg.wraps_files && (to == ride.start.square || to == self.origin) {
            return Ok(());
        }
        if leg.skips_first && count == 1 {
            return self.leap(ride, to, 2);
        }
        let length = if leg.under == Needs::Nothing { 0 } else { x.abs().max(y.abs()) };
        let under: Option<Vec<Square>> = (1..length)
            .map(|part| self.shifted(from, leg, (x.signum() * part, y.signum() * part)))
            .collect();
        under.map_or(Ok(()), |under| self.pass_over(&under, ride, to, count))
    }

    fn pass_over(&mut self, under: &[Square], ride: Ride<'_>, to: Square, count: u8) -> Laid {
        let Some((&square, later)) = under.split_first() else { return self.land(ride, to, count) };
        let leg = ride.branch.leg;
        self.step(square, Ends::NONE, leg.under, leg.leaves_trail, |builder| {
            builder.pass_over(later, ride, to, count)
        })
    }

    fn land(&mut self, ride: Ride<'_>, square: Square, count: u8) -> Laid {
        let Branch { leg, ends, next } = ride.branch;
        let may_stop = count >= ride.fewest;
        let slide = if leg.range == Range::ONCE { ride.start.slide } else { count };
        let arrival = Arrival { square, slide, remainder: ride.most - count };
        let turn = |builder: &mut Self, needs: Needs| {
            let mut branches = next.iter().filter(|branch| may_stop && branch.leg.start == needs);
            branches.try_for_each(|branch| builder.begin_leg(branch, arrival))
        };
        let ends = if may_stop { *ends } else { Ends::NONE };
        self.step(square, ends, Needs::Empty, leg.leaves_trail, |builder| {
            if count < ride.most {
                builder.leap(ride, square, count + 1)?;
            }
            if leg.leaves_trail { Ok(()) } else { turn(builder, Needs::Empty) }
        })?;
        for needs in [Needs::Empty, Needs::Occupied, Needs::Nothing] {
            let laid_above = needs == Needs::Empty && !leg.leaves_trail;
            if !laid_above && next.iter().any(|branch| branch.leg.start == needs) {
                self.step(square, Ends::NONE, needs, false, |builder| turn(builder, needs))?;
            }
        }
        Ok(())
    }

    /// Adds a step and what `beyond` lays after it, unless no move comes of them.
    fn step(
        &mut self,
        square: Square,
        mut ends: Ends,
        mut needs: Needs,
        leaves_trail: bool,
        beyond: impl FnOnce(&mut Self) -> Laid,
    ) -> Laid {
        self.spend()?;
        if self.geometry.is_hole(square) {
            return Ok(());
        }
        // The mover has left its own square.
        if square == self.origin {
            if ends.has(Ends::MOVE) {
                return Err(WalkError::EndsAtStart);
            }
            if needs == Needs::Occupied {
                return Ok(());
            }
            (ends, needs) = (Ends::NONE, Needs::Nothing);
        }
        if self.depth == MAX_PATH_LENGTH {
            return Err(WalkError::PathTooLong);
        }
        let index = self.steps.len();
        self.steps.push(Step { square, ends, needs, leaves_trail, beyond: 0 });
        self.depth += 1;
        beyond(self)?;
        self.depth -= 1;
        self.steps[index].beyond = (self.steps.len() - index - 1) as u32;
        if self.steps[index].beyond == 0 && ends == Ends::NONE {
            self.steps.pop();
        }
        Ok(())
    }

    fn shifted(&self, from: Square, leg: Leg, (x, y): (i32, i32)) -> Option<Square> {
        let geometry = self.geometry;
        let wrap =
            |value: i32, size: u8, wraps| if wraps { value.rem_euclid(size.into()) } else { value };
        geometry.at(
            wrap(geometry.file(from) + x * self.color.sign(), geometry.files, leg.wraps_files),
            wrap(geometry.rank(from) + y * self.color.sign(), geometry.ranks, leg.wraps_ranks),
        )
    }

    fn spend(&mut self) -> Laid {
        self.budget.0 = self.budget.0.checked_sub(1).ok_or(WalkError::BudgetSpent)?;
        Ok(())
    }
}
