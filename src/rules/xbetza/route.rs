//! What a move string means, with every choice in it spelled out.

use std::collections::BTreeMap;

use crate::board::{Color, Geometry, Square};

/// Everything that one kind of piece can do, as White. Black's moves are
/// these turned half round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    pub routes: Vec<Route>,
    /// The routes that capture on the way, end where they began, or move or use another piece.
    pub side_routes: Vec<Route>,
    pub imitations: Vec<Imitation>,
    pub drops: Vec<DropTerm>,
    pub castling: Vec<CastlingStep>,
    /// Doubtful readings that the user should be told of.
    pub assumptions: Vec<&'static str>,
}

impl Movement {
    /// Whether it has the moves of other kinds, or makes other pieces move.
    pub fn involves_others(&self) -> bool {
        let involves = |route: &Route| {
            route.ends.has(Ends::BORROW)
                || route.legs.iter().any(|leg| leg.unloads || leg.takes == Takes::Over)
        };
        !self.imitations.is_empty() || self.side_routes.iter().any(involves)
    }

    /// The routes by `initial` and legs, with those that differ only in how they end made one.
    pub fn ends_by_route(&self) -> BTreeMap<(bool, &[Leg]), Ends> {
        let mut merged: BTreeMap<(bool, &[Leg]), Ends> = BTreeMap::new();
        for route in &self.routes {
            let ends = merged.entry((route.initial, &route.legs)).or_default();
            *ends = ends.with(route.ends);
        }
        merged
    }
}

/// One way to move: legs that must all be completed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    /// Only for a piece that has never moved.
    pub initial: bool,
    pub legs: Vec<Leg>,
    /// What the last square may hold.
    pub ends: Ends,
}

/// A leap, possibly repeated in a straight line over empty landings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg {
    /// What the square where this leg begins must hold. The first leg needs nothing.
    pub start: Needs,
    /// Files to the right and ranks forward.
    pub step: (i8, i8),
    pub range: Range,
    /// What the squares under each straight leap must hold.
    pub under: Needs,
    /// The first landing is passed over whatever it holds.
    pub skips_first: bool,
    /// The squares passed become en passant squares.
    pub sets_ep: bool,
    /// The left and right edges join.
    pub wraps_files: bool,
    /// The top and bottom edges join.
    pub wraps_ranks: bool,
    /// What becomes of the piece on the square where this leg begins.
    pub takes: Takes,
    /// The piece that the move lands on is put where this leg began.
    pub unloads: bool,
}

impl Leg {
    /// Where one leap lands, if that is on the board's rectangle.
    pub fn leap_from(self, from: Square, geometry: &Geometry, color: Color) -> Option<Square> {
        self.shifted(from, (self.step.0.into(), self.step.1.into()), geometry, color)
    }

    /// The squares under one leap, if they matter.
    pub fn squares_under(
        self,
        from: Square,
        geometry: &Geometry,
        color: Color,
    ) -> Option<Vec<Square>> {
        let (x, y) = (i32::from(self.step.0), i32::from(self.step.1));
        let length = if self.under == Needs::Nothing { 0 } else { x.abs().max(y.abs()) };
        (1..length)
            .map(|part| self.shifted(from, (x.signum() * part, y.signum() * part), geometry, color))
            .collect()
    }

    fn shifted(
        self,
        from: Square,
        (x, y): (i32, i32),
        geometry: &Geometry,
        color: Color,
    ) -> Option<Square> {
        let wrap =
            |value: i32, size: u8, wraps| if wraps { value.rem_euclid(size.into()) } else { value };
        geometry.at(
            wrap(geometry.file(from) + x * color.sign(), geometry.files, self.wraps_files),
            wrap(geometry.rank(from) + y * color.sign(), geometry.ranks, self.wraps_ranks),
        )
    }
}

/// What a move does with a piece that it reaches before its last leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Takes {
    Nothing,
    /// It must be an enemy, and is removed.
    Enemy,
    /// It must be a friend, and is removed.
    Friend,
    /// It must be a friend, which takes over and makes the remaining legs.
    Over,
}

/// The moves of the kind that moved last, imitators aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Imitation {
    /// They are turned half round.
    pub is_reversed: bool,
    pub ends: Ends,
}

/// An `@` term: where the piece may be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropTerm {
    /// So many ranks from the owner's edge.
    pub ranks: u8,
    pub skips_first_rank: bool,
    pub limits: crate::rules::DropLimits,
}

/// A condition on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    Nothing,
    Empty,
    Occupied,
}

/// How often a leg's leap may be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Range {
    UpTo(u8),
    /// Up to the last rank of the mover's own half, and at least once.
    OwnHalf,
    /// Exactly as often as the latest sliding leg.
    SameAsSlide,
    /// What the previous leg left of its range.
    Remainder,
}

impl Range {
    pub const ONCE: Range = Range::UpTo(1);
    pub const UNLIMITED: Range = Range::UpTo(u8::MAX);
}

/// The ways in which a move may end, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ends(u8);

impl Ends {
    pub const NONE: Ends = Ends(0);
    /// On an empty square.
    pub const MOVE: Ends = Ends(1);
    /// On an enemy other than the king.
    pub const CAPTURE: Ends = Ends(2);
    /// On the enemy king, which is to say that the move gives check.
    pub const CHECK: Ends = Ends(4);
    /// On an en passant square.
    pub const EN_PASSANT: Ends = Ends(8);
    /// On a friend. Only side routes do this.
    pub const FRIEND: Ends = Ends(16);
    /// No move, but the moves of the friend on that square are borrowed. Only side routes do this.
    pub const BORROW: Ends = Ends(32);
    /// On any enemy.
    pub const ATTACK: Ends = Ends::CAPTURE.with(Ends::CHECK);

    pub const fn with(self, other: Ends) -> Ends {
        Ends(self.0 | other.0)
    }

    pub const fn common(self, other: Ends) -> Ends {
        Ends(self.0 & other.0)
    }

    pub const fn without(self, other: Ends) -> Ends {
        Ends(self.0 & !other.0)
    }

    /// Whether the two sets share a way to end.
    #[inline(always)]
    pub fn has(self, other: Ends) -> bool {
        self.0 & other.0 != 0
    }
}

/// A castling move, before the start position says who the partner is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CastlingStep {
    /// How far the piece goes to its owner's right; negative is left.
    pub files: i8,
    /// How many files in from the outermost piece the partner stands.
    pub partner_inset: u8,
}
