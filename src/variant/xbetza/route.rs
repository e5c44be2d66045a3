//! What a move string means, with every choice in it spelled out.

use std::collections::BTreeMap;

/// Everything that one kind of piece can do, as White. Black's moves are
/// these turned half round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    pub routes: Vec<Route>,
    pub castling: Vec<CastlingStep>,
    /// A doubtful reading that the user should be told of.
    pub assumption: Option<&'static str>,
}

impl Movement {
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
    pub leaves_trail: bool,
    /// The left and right edges join.
    pub wraps_files: bool,
    /// The top and bottom edges join.
    pub wraps_ranks: bool,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    /// On any enemy.
    pub const ATTACK: Ends = Ends::CAPTURE.with(Ends::CHECK);

    pub const fn with(self, other: Ends) -> Ends {
        Ends(self.0 | other.0)
    }

    pub const fn common(self, other: Ends) -> Ends {
        Ends(self.0 & other.0)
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
