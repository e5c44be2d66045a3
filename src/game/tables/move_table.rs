//! How one piece moves: by table where that is exact, and by walking its paths otherwise.

use std::collections::BTreeSet;

use super::by_square::{ByPair, BySquare};
use super::hops::HopTable;
use super::reach::{AttackTable, Shape};
use super::summary::PathSummary;
use crate::board::{Bitboard, Geometry, Square, U256};
use crate::rules::xbetza::{Ends, Needs};
use crate::rules::{MovePath, WalkStep, Walks};

pub struct MoveTable<B> {
    /// Absent if captures must be walked: the piece hops, has several paths to
    /// one square, captures differently on its first move, or treats kings apart.
    captures: Option<AttackTable<B>>,
    /// In its place, for a piece that captures only as a cannon does.
    hops: Option<HopTable<B>>,
    /// It has neither.
    pub is_walked: bool,
    quiets: Quiets<B>,
    always: Walks,
    /// The further moves of a piece that has never moved.
    first: Walks,
    pub has_first_moves: bool,
    /// Every square that it could ever attack from a square.
    pub range: BySquare<B>,
    /// By target and origin, the squares whose contents decide an attack.
    between: ByPair<B>,
    /// By en passant square, where it could capture from.
    pub en_passant_origins: BySquare<B>,
    /// By origin, the squares that a move could leave open to en passant.
    pub ep_squares: BySquare<B>,
}

enum Quiets<B> {
    AsCaptures,
    Table(AttackTable<B>),
    Walked,
}

impl<B: Bitboard> MoveTable<B> {
    pub fn new(always: Walks, first: Walks, geometry: &Geometry) -> Self {
        let summary = |walks: &[&Walks], ends| PathSummary::of(walks, ends, geometry);
        let attacks = summary(&[&always, &first], Ends::ATTACK);
        // A summary is the slow part of loading a game, and most pieces need only one.
        let mut endings = BTreeSet::new();
        for from in geometry.squares() {
            always.for_each_path(from, |path| _ = endings.insert(path.ends));
        }
        let attacks_at_first = (geometry.squares().flat_map(|from| first.steps(from)))
            .any(|step| step.ends.has(Ends::ATTACK));
        let is_as_attacks = |way: Ends| {
            !attacks_at_first && endings.iter().all(|ends| ends.has(way) == ends.has(Ends::ATTACK))
        };
        let is_uniform = [Ends::CAPTURE, Ends::CHECK]
            .into_iter()
            .all(|way| is_as_attacks(way) || summary(&[&always], way) == attacks);
        let captures = is_uniform.then(|| AttackTable::new(&attacks, geometry)).flatten();
        let may_hop = is_uniform && !attacks_at_first && captures.is_none();
        let hops = may_hop.then(|| HopTable::new(&always, geometry)).flatten();
        let quiet_moves = (!is_as_attacks(Ends::MOVE)).then(|| summary(&[&always], Ends::MOVE));
        let quiet_moves = quiet_moves.filter(|quiet_moves| *quiet_moves != attacks);
        let hops_alike = hops.is_some() && is_as_attacks(Ends::MOVE);
        let quiets = if captures.is_some() && quiet_moves.is_none() || hops_alike {
            Quiets::AsCaptures
        } else {
            let reach = AttackTable::new(quiet_moves.as_ref().unwrap_or(&attacks), geometry);
            reach.map_or(Quiets::Walked, Quiets::Table)
        };
        let deciding = attacks.moves().map(|(from, to, ways)| {
            let sole_path = ways.sole_path().filter(|_| captures.is_some());
            (to, from, sole_path.unwrap_or(ways.touched))
        });
        let mut move_table = MoveTable {
            between: ByPair::new(geometry.area(), deciding),
            has_first_moves: geometry.squares().any(|from| !first.steps(from).is_empty()),
            range: BySquare::default(),
            en_passant_origins: BySquare::default(),
            ep_squares: BySquare::default(),
            is_walked: captures.is_none() && hops.is_none(),
            captures,
            hops,
            quiets,
            always,
            first,
        };
        attacks.moves().for_each(|(from, to, _)| move_table.range[from] |= B::single(to));
        for from in geometry.squares() {
            for step in move_table.always.steps(from).iter().chain(move_table.first.steps(from)) {
                if step.ends.has(Ends::EN_PASSANT) {
                    move_table.en_passant_origins[step.square] |= B::single(from);
                }
                if step.sets_ep && step.beyond > 0 {
                    move_table.ep_squares[from] |= B::single(step.square);
                }
            }
        }
        move_table
    }

    /// `None` unless it moves as it captures. First moves are left out.
    #[inline(always)]
    pub fn shape(&self) -> Option<Shape<'_, B>> {
        self.captures.as_ref().filter(|_| matches!(self.quiets, Quiets::AsCaptures))?.shape()
    }

    /// Whether an attack depends on more than [`MoveTable::between`] being empty.
    #[inline(always)]
    pub fn needs_path_walk(&self) -> bool {
        self.captures.is_none()
    }

    #[inline(always)]
    pub fn between(&self, from: Square, to: Square) -> B {
        self.between.get(to, from)
    }

    /// The squares that it could capture on, first moves aside.
    #[inline(always)]
    pub fn attacks(&self, from: Square, occupied: B) -> B {
        match &self.captures {
            Some(reach) => reach.targets(from, occupied),
            None => self.hopping_attacks(from, occupied),
        }
    }

    fn hopping_attacks(&self, from: Square, occupied: B) -> B {
        match &self.hops {
            Some(hops) => hops.targets(from, occupied) & self.range[from],
            None => walk(self.always.steps(from), occupied, Ends::CAPTURE),
        }
    }

    /// Whether it gets to a square that is in its [range](MoveTable::range).
    #[inline(always)]
    pub fn reaches(
        &self,
        from: Square,
        to: Square,
        occupied: B,
        unmoved: bool,
        ends: Ends,
    ) -> bool {
        if !self.needs_path_walk() {
            (self.between(from, to) & occupied).none()
        } else if self.is_walked {
            self.walked_targets(from, occupied, unmoved, ends).has(to)
        } else {
            let screens = self.between(from, to) & occupied;
            screens.any() && !screens.several()
        }
    }

    /// The squares that it attacks and those that it could move to if they were empty.
    #[inline(always)]
    pub fn attacks_and_quiets(&self, from: Square, occupied: B) -> (B, B) {
        let attacks = self.attacks(from, occupied);
        let quiets = match &self.quiets {
            Quiets::AsCaptures => attacks,
            Quiets::Table(reach) => reach.targets(from, occupied),
            Quiets::Walked => walk(self.always.steps(from), occupied, Ends::MOVE),
        };
        (attacks, quiets)
    }

    /// The squares that it attacks, and those that it reaches with the board as it is, whoever stands there.
    #[inline(always)]
    pub fn attacks_and_moves(&self, from: Square, occupied: B) -> (B, B) {
        if let (Some(reach), Quiets::AsCaptures) = (&self.captures, &self.quiets) {
            let targets = reach.targets(from, occupied);
            return (targets, targets);
        }
        self.divergent_attacks_and_moves(from, occupied)
    }

    #[cold]
    fn divergent_attacks_and_moves(&self, from: Square, occupied: B) -> (B, B) {
        let (attacks, quiets) = self.attacks_and_quiets(from, occupied);
        (attacks, attacks & occupied | quiets & !occupied)
    }

    /// Whether some route can end where it began, which the table leaves out.
    pub fn can_return(&self) -> bool {
        self.always.can_return || self.first.can_return
    }

    pub fn has_tables(&self) -> bool {
        self.captures.is_some() && !matches!(self.quiets, Quiets::Walked)
    }

    /// Where a first move may end in one of these ways.
    #[inline(always)]
    pub fn first_targets(&self, from: Square, occupied: B, ends: Ends) -> B {
        walk(self.first.steps(from), occupied, ends)
    }

    /// Where any move may end in one of these ways, found without tables.
    pub fn walked_targets(&self, from: Square, occupied: B, unmoved: bool, ends: Ends) -> B {
        let first = if unmoved { self.first_targets(from, occupied, ends) } else { B::EMPTY };
        first | walk(self.always.steps(from), occupied, ends)
    }

    /// Its paths from a square, first moves aside.
    pub fn paths(&self, from: Square) -> Vec<MovePath> {
        let mut paths = Vec::new();
        self.always.for_each_path(from, |path| paths.push(*path));
        paths
    }

    /// Every square that a move from here could end on.
    pub fn all_targets(&self, from: Square) -> B {
        let steps = self.always.steps(from).iter().chain(self.first.steps(from));
        B::from_squares(steps.filter(|step| step.ends != Ends::NONE).map(|step| step.square))
    }

    /// Every square that it could ever go to from here without a capture, first moves aside.
    pub fn quiet_range(&self, from: Square) -> B {
        let steps = self.always.steps(from).iter().filter(|step| step.ends.has(Ends::MOVE));
        B::from_squares(steps.map(|step| step.square))
    }

    /// Calls `visit` with each path that is open, for the rare rules that ask how a piece got there.
    pub fn for_each_open_path(
        &self,
        from: Square,
        occupied: B,
        unmoved: bool,
        mut visit: impl FnMut(&MovePath),
    ) {
        let holds = |squares: U256, wanted| squares.squares().all(|s| occupied.has(s) == wanted);
        for walks in [&self.always, &self.first].into_iter().take(1 + usize::from(unmoved)) {
            walks.for_each_path(from, |path| {
                if holds(path.empty, false) && holds(path.occupied, true) {
                    visit(path);
                }
            });
        }
    }
}

fn walk<B: Bitboard>(steps: &[WalkStep], occupied: B, ends: Ends) -> B {
    let (mut targets, mut index) = (B::EMPTY, 0);
    while let Some(step) = steps.get(index) {
        if step.ends.has(ends) {
            targets |= B::single(step.square);
        }
        let stopper = if occupied.has(step.square) { Needs::Empty } else { Needs::Occupied };
        index += 1 + if step.needs == stopper { step.beyond as usize } else { 0 };
    }
    targets
}
