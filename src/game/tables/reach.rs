//! A piece's targets by table look-up, for pieces whose every move needs just
//! one set of squares to be empty.

use std::collections::BTreeMap;

use super::by_square::{ByPair, BySquare};
use super::survey::Survey;
use crate::board::{Bitboard, Geometry, Square, U256};

const STRAIGHT: [(i32, i32); 2] = [(1, 0), (0, 1)];
const DIAGONAL: [(i32, i32); 2] = [(1, 1), (-1, 1)];

pub struct Reach<B> {
    /// The targets on an empty board other than those of `straight` and `diagonal`.
    others: BySquare<B>,
    /// `others` is all that there is, and nothing blocks it.
    only_leaps: bool,
    straight: Option<BySquare<[Line<B>; 2]>>,
    diagonal: Option<BySquare<[Line<B>; 2]>>,
    bent: Option<Bent<B>>,
}

/// A slide both ways along one line: its squares below and above the origin.
#[derive(Clone, Copy, Default)]
struct Line<B> {
    lower: B,
    upper: B,
    both: B,
}

/// Paths of any other shape.
struct Bent<B> {
    /// The squares that can cut a path.
    blockers: BySquare<B>,
    /// By origin and blocker, the targets that are lost.
    behind: ByPair<B>,
}

impl<B: Bitboard> Reach<B> {
    /// `None` if some move hops or has a choice of paths.
    pub fn new(survey: &Survey, geometry: &Geometry) -> Option<Self> {
        if !survey.has_sole_paths() {
            return None;
        }
        let straight = lines::<B>(survey, geometry, STRAIGHT);
        let diagonal = lines(survey, geometry, DIAGONAL);
        let (mut others, mut blockers) = (BySquare::<B>::default(), BySquare::<B>::default());
        let mut behind: BTreeMap<(Square, Square), U256> = BTreeMap::new();
        for (from, to, ways) in survey.moves() {
            let mut on_lines = straight.iter().chain(&diagonal).flat_map(|lines| &lines[from]);
            if on_lines.any(|line| line.both.has(to)) {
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
        Some(Reach { others, only_leaps, straight, diagonal, bent })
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
            targets |= lines[from][0].slide(occupied) | lines[from][1].slide(occupied);
        }
        if let Some(lines) = &self.diagonal {
            targets |= lines[from][0].slide(occupied) | lines[from][1].slide(occupied);
        }
        targets
    }
}

impl<B: Bitboard> Line<B> {
    #[inline(always)]
    fn slide(&self, occupied: B) -> B {
        B::span(self.lower & occupied, self.upper & occupied) & self.both
    }
}

/// The piece's slides along two lines, if it anywhere slides more than a step.
fn lines<B: Bitboard>(
    survey: &Survey,
    geometry: &Geometry,
    directions: [(i32, i32); 2],
) -> Option<BySquare<[Line<B>; 2]>> {
    let (mut lines, mut slides) = (BySquare::default(), false);
    for from in geometry.squares() {
        let mut ray = |x: i32, y: i32| {
            let mut passed = U256::EMPTY;
            for steps in 1.. {
                let to =
                    geometry.at(geometry.file(from) + x * steps, geometry.rank(from) + y * steps);
                let Some(to) = to else { break };
                if survey.from(from).get(&to).and_then(|ways| ways.sole_path()) != Some(passed) {
                    break;
                }
                passed |= U256::single(to);
            }
            slides |= passed.several();
            passed.resized()
        };
        lines[from] = directions.map(|(x, y)| {
            let (lower, upper): (B, B) = (ray(-x, -y), ray(x, y));
            Line { lower, upper, both: lower | upper }
        });
    }
    slides.then_some(lines)
}
