//! One leg as written, and the directions, ranges and landings that it allows
//! after the legs before it.

use super::atom::{Atom, AtomShape};
use super::direction::directions;
use super::modifiers::Modifiers;
use super::{Leg, Needs, Range, Takes};

/// A leg as written, with its choices still open.
#[derive(Clone)]
pub struct Pattern {
    pub modifiers: Modifiers,
    pub atom: Atom,
    pub range: Range,
    /// The leg has its own atom, and goes forward unless it says otherwise.
    pub bracketed: bool,
}

impl Pattern {
    /// Whether this is `nN` with no more than directions and ways to end.
    pub fn is_lame_knight(&self) -> bool {
        let Pattern { modifiers, atom, range, .. } = self;
        (atom.short, atom.long, *range) == (1, 2, Range::ONCE)
            && modifiers.has('n')
            && !modifiers.marks_leap()
            && modifiers.offset_of(&['p', 'g', 'y', 'j', 'o', 'u']).is_none()
    }
}

/// What the legs so far mean for the next.
#[derive(Clone, Copy)]
pub struct PatternProgress {
    pub start: Needs,
    pub takes: Takes,
    /// The latest leg's direction, in sixteenths of a circle.
    pub bearing: Option<usize>,
    pub turned_right: Option<bool>,
    /// An odd number of `y` and `g` legs has swapped steps and slides.
    pub flipped: bool,
    /// Where the route is and has been, while no leg has slid or wrapped.
    pub extent: Option<Extent>,
}

/// Where a route is, and the corners of the rectangle that it has covered.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub at: (i32, i32),
    pub low: (i32, i32),
    pub high: (i32, i32),
}

impl Extent {
    pub fn after(self, (x, y): (i32, i32)) -> Extent {
        let at = (self.at.0 + x, self.at.1 + y);
        let low = (self.low.0.min(at.0), self.low.1.min(at.1));
        Extent { at, low, high: (self.high.0.max(at.0), self.high.1.max(at.1)) }
    }
}

pub fn points_of(set: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |point| set >> point & 1 != 0)
}

pub fn flip(range: Range) -> Range {
    if range == Range::ONCE { Range::UNLIMITED } else { Range::ONCE }
}

pub fn plain_leg(start: Needs, (x, y): (i32, i32)) -> Leg {
    Leg {
        start,
        step: (x as i8, y as i8),
        range: Range::ONCE,
        under: Needs::Nothing,
        skips_first: false,
        sets_ep: false,
        wraps_files: false,
        wraps_ranks: false,
        takes: Takes::Nothing,
        unloads: false,
    }
}

pub fn concrete_leg(pattern: &Pattern, point: usize, so_far: PatternProgress) -> Leg {
    let modifiers = &pattern.modifiers;
    let range = match so_far.bearing {
        Some(_) if modifiers.has('i') => Range::SameAsSlide,
        _ if so_far.flipped && !pattern.bracketed => flip(pattern.range),
        _ => pattern.range,
    };
    let is_step = pattern.atom.long == 1;
    let under = match (modifiers.has('n'), modifiers.has('j')) {
        (true, _) if !is_step => Needs::Empty,
        (_, true) if !is_step => Needs::Occupied,
        _ => Needs::Nothing,
    };
    let marks = modifiers.has('n') && (is_step || modifiers.marks_leap());
    Leg {
        range,
        under,
        skips_first: is_step && modifiers.has('j') && range != Range::ONCE,
        sets_ep: marks || range == Range::OwnHalf,
        wraps_files: modifiers.has('o'),
        wraps_ranks: modifiers.count('o') > 1,
        takes: so_far.takes,
        unloads: modifiers.has('u'),
        ..plain_leg(so_far.start, pattern.atom.step(point))
    }
}

/// What a leg that is not the last may land on, and what it does there.
pub fn landings(modifiers: &Modifiers) -> Vec<(Needs, Takes)> {
    let takers = [('c', Takes::Enemy), ('d', Takes::Friend), ('x', Takes::Over)];
    let takers = takers.into_iter().filter(|taker| modifiers.has(taker.0));
    let mut landings: Vec<_> = takers.map(|taker| (Needs::Occupied, taker.1)).collect();
    let needs = match (modifiers.hops(), modifiers.has('m') || modifiers.has('y')) {
        (true, true) => Some(Needs::Nothing),
        (true, false) => Some(Needs::Occupied),
        (false, moves) => (moves || landings.is_empty()).then_some(Needs::Empty),
    };
    landings.extend(needs.map(|needs| (needs, Takes::Nothing)));
    landings
}

/// For a `z` or `q` straight after it, a diagonal first leg in brackets counts as a turn away from
/// the rank, so that the ship `[F?fqR]` goes on along the file. True for a turn to the right.
pub fn opening_turn(patterns: &[Pattern], point: usize, so_far: PatternProgress) -> Option<bool> {
    let [first, Pattern { modifiers: next, .. }, ..] = patterns else { return None };
    let opens =
        so_far.bearing.is_none() && first.bracketed && first.atom.shape == AtomShape::Diagonal;
    let (files, ranks) = first.atom.step(point);
    (opens && (next.has_direction('z') || next.has_direction('q'))).then_some(files * ranks < 0)
}

/// A warning for `y` or `g` where the notation gives it no agreed meaning.
pub fn doubtful_flip(pattern: &Pattern, is_last: bool) -> Option<&'static str> {
    let modifiers = &pattern.modifiers;
    if is_last && modifiers.has('y') {
        Some(if modifiers.hops() {
            "y on a last leg has no agreed meaning; with the hop it is played as g"
        } else {
            "y on a last leg has no agreed meaning, and is ignored"
        })
    } else {
        (!is_last && pattern.bracketed && modifiers.flips()).then_some(
            "y and g in brackets swap no step and slide: the next leg keeps its own range",
        )
    }
}

/// The compass points of the pattern's atom that its leg may take.
pub fn allowed_points(pattern: &Pattern, so_far: PatternProgress) -> u8 {
    let atom = pattern.atom;
    // z and q stand for a side, which depends on the latest turn.
    let mut runs = pattern.modifiers.direction_runs.clone();
    for letter in runs.iter_mut().flatten().filter(|letter| "zq".contains(**letter)) {
        *letter = match so_far.turned_right {
            None => 's',
            Some(right) if right == (*letter == 'q') => 'r',
            Some(_) => 'l',
        };
    }
    let Some(bearing) = so_far.bearing else {
        return directions(&runs, atom.shape).unwrap_or(0xFF) & atom.points();
    };
    let turns = directions(&runs, AtomShape::Both);
    if !pattern.bracketed {
        let any_way_but_back = 0xEF;
        return turns.unwrap_or(any_way_but_back).rotate_left(bearing as u32 / 2);
    }
    // Another atom may have no leap that way, and then takes the nearest ones.
    let mut allowed = 0;
    for wanted in points_of(turns.unwrap_or(1)).map(|turn| bearing + 2 * turn) {
        let gap = |point: usize| {
            let clockwise = (atom.bearing(point) + 32 - wanted) % 16;
            clockwise.min(16 - clockwise)
        };
        let nearest = points_of(atom.points()).map(gap).min();
        for point in points_of(atom.points()).filter(|&point| Some(gap(point)) == nearest) {
            allowed |= 1 << point;
        }
    }
    allowed
}
