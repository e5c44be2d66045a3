//! A piece's targets by table look-up, for pieces whose every move needs just
//! one set of squares to be empty.

use std::collections::BTreeMap;

use super::by_square::{ByPair, BySquare};
use super::lines::{DIAGONAL, LinePair, Lines, STRAIGHT};
use super::summary::PathSummary;
use crate::board::{Bitboard, Geometry, Square, U256};

pub struct AttackTable<B> {
    /// The targets on an empty board other than those of `straight` and `diagonal`.
    others: BySquare<B>,
    /// `others` is all that there is, and nothing blocks it.
    only_leaps: bool,
    /// `others` is empty.
    only_slides: bool,
    straight: Option<Lines<B>>,
    diagonal: Option<Lines<B>>,
    bent: Option<Bent<B>>,
}

/// The commonest kinds of table, whose targets take fewer steps to find.
pub enum Shape<'a, B> {
    Leaper(&'a BySquare<B>),
    /// Along two lines, as a rook or a bishop.
    Slider(&'a Lines<B>),
    /// Along the straight lines and the diagonals.
    Queen(&'a Lines<B>, &'a Lines<B>),
}

/// Paths of any other shape.
struct Bent<B> {
    /// The squares that can cut a path.
    blockers: BySquare<B>,
    /// By origin and blocker, the targets that are lost.
    behind: ByPair<B>,
}

impl<B: Bitboard> AttackTable<B> {
    /// `None` if some move hops or has a choice of paths.
    pub fn new(summary: &PathSummary, geometry: &Geometry) -> Option<Self> {
        if !summary.has_sole_paths() {
            return None;
        }
        let straight = lines::<B>(summary, geometry, STRAIGHT);
        let diagonal = lines(summary, geometry, DIAGONAL);
        let (mut others, mut blockers) = (BySquare::<B>::default(), BySquare::<B>::default());
        let mut behind: BTreeMap<(Square, Square), U256> = BTreeMap::new();
        for (from, to, ways) in summary.moves() {
            if straight.iter().chain(&diagonal).any(|lines| lines.slide(from, B::EMPTY).has(to)) {
                continue;
            }
            others[from] |= B::single(to);
            for blocker in ways.sole_path()?.squares() {
                blockers[from] |= B::single(blocker);
                *behind.entry((from, blocker)).or_default() |= U256::single(to);
            }
        }
        let bent = (!behind.is_empty()).then(|| {
            let entries = behind.into_iter().map(|((from, blocker), lost)| (from, blocker, lost));
            Bent { blockers, behind: ByPair::new(geometry.area(), entries) }
        });
        let only_leaps = straight.is_none() && diagonal.is_none() && bent.is_none();
        let only_slides = geometry.squares().all(|from| others[from].none());
        Some(AttackTable { others, only_leaps, only_slides, straight, diagonal, bent })
    }

    #[inline(always)]
    pub fn shape(&self) -> Option<Shape<'_, B>> {
        match (&self.straight, &self.diagonal) {
            _ if self.only_leaps => Some(Shape::Leaper(&self.others)),
            _ if !self.only_slides => None,
            (Some(straight), Some(diagonal)) => Some(Shape::Queen(straight, diagonal)),
            (straight, diagonal) => straight.as_ref().or(diagonal.as_ref()).map(Shape::Slider),
        }
    }

    /// The squares reached, whatever stands on them.
    #[inline(always)]
    pub fn targets(&self, from: Square, occupied: B) -> B {
        let mut targets = self.others[from];
        if self.only_leaps {
            return targets;
        }
        if let Some(bent) = &self.bent {
            for blocker in (bent.blockers[from] & occupied).squares() {
                targets &= !bent.behind.get(from, blocker);
            }
        }
        if let Some(lines) = &self.straight {
            targets |= lines.slide(from, occupied);
        }
        if let Some(lines) = &self.diagonal {
            targets |= lines.slide(from, occupied);
        }
        targets
    }
}

/// The piece's slides along two lines, if it anywhere slides more than a step.
fn lines<B: Bitboard>(
    summary: &PathSummary,
    geometry: &Geometry,
    directions: LinePair,
) -> Option<Lines<B>> {
    let lines = Lines::new(geometry, directions, |from, to, passed| {
        summary.from(from).get(&to).and_then(|ways| ways.sole_path()) == Some(passed)
    });
    lines.slides(geometry).then_some(lines)
}
