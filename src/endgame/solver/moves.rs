//! The pieces' paths, in the form that the sweeps need.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::super::layout::TableLayout;
use super::super::symmetry::SetUnmapper;
use super::super::table::Metric;
use crate::board::{Bitboard, Color, KindSet, Piece, Square};
use crate::game::{Move, Tables};
use crate::rules::xbetza::Ends;

/// What a path needs of the squares on its way.
#[derive(Clone, Copy, PartialEq)]
pub struct PathNeeds<B> {
    pub empty: B,
    pub occupied: B,
}

impl<B: Bitboard> PathNeeds<B> {
    /// The squares of Black's king with which the path is open, given the other pieces.
    #[inline(always)]
    pub fn allowed(&self, others: B) -> B {
        let missing = self.occupied & !others;
        if (self.empty & others).any() || missing.any() && missing.several() {
            B::EMPTY
        } else if missing.any() {
            missing
        } else {
            !self.empty
        }
    }

    #[inline(always)]
    pub fn are_met(&self, occupied: B) -> bool {
        (self.empty & occupied | self.occupied & !occupied).none()
    }
}

pub struct EndingPath<B> {
    pub from: Square,
    pub to: Square,
    pub ends: Ends,
    pub needs: PathNeeds<B>,
    pub ep_squares: B,
    /// What the piece may be after a move to an empty square, and after a capture.
    pub quiet_results: KindSet,
    pub capture_results: KindSet,
    /// Those of the quiet results that the sweeps do not follow.
    pub quiet_exits: KindSet,
}

/// A move within the table. Its target is among the squares that must be empty.
pub struct InnerMove<B> {
    pub needs: PathNeeds<B>,
    pub to: Square,
}

pub struct EndingMoves<B> {
    /// By piece and origin.
    pub paths: Vec<Vec<Vec<EndingPath<B>>>>,
    pub inner: Vec<Vec<Vec<InnerMove<B>>>>,
    /// By piece and origin, every target of a capture, and whether any quiet move is an exit.
    pub exit_ranges: Vec<Vec<(B, bool)>>,
    /// Black's king's leaps that nothing blocks: by how far they go up the numbering, from where.
    pub king_leaps: Vec<(i32, B)>,
    /// Its other moves within the table, with their origins.
    pub king_walks: Vec<(Square, InnerMove<B>)>,
    /// By target, the origin and number of each of its paths there.
    pub king_paths_to: Vec<Vec<(Square, usize)>>,
    pub places: [Range<usize>; 2],
    pub unmappers: Vec<SetUnmapper<B>>,
    /// Some moves stay in the table but reset the clock, so that the distance is counted anew.
    pub has_inner_exits: bool,
}

impl<B: Bitboard> EndingMoves<B> {
    pub fn new(tables: &Arc<Tables<B>>, layout: &TableLayout, metric: Metric) -> Self {
        let (area, last) = (tables.rules.geometry.area(), layout.last());
        let origins = || (0..area).map(|index| Square(index as u8));
        let paths: Vec<Vec<Vec<EndingPath<B>>>> = (0..=last)
            .map(|piece| {
                origins().map(|from| paths_of(tables, layout, metric, piece, from)).collect()
            })
            .collect();
        let inner_of = |piece: usize, paths: &Vec<EndingPath<B>>| {
            let kind = layout.pieces[piece].kind();
            let mut moves: Vec<InnerMove<B>> = Vec::new();
            for path in
                paths.iter().filter(|p| p.quiet_results.has(kind) && !p.quiet_exits.has(kind))
            {
                let needs =
                    PathNeeds { empty: path.needs.empty | B::single(path.to), ..path.needs };
                if !moves.iter().any(|known| known.needs == needs && known.to == path.to) {
                    moves.push(InnerMove { needs, to: path.to });
                }
            }
            moves
        };
        let mut inner: Vec<Vec<Vec<InnerMove<B>>>> = (0..=last)
            .map(|piece| paths[piece].iter().map(|paths| inner_of(piece, paths)).collect())
            .collect();
        let (mut king_leaps, mut king_walks) = (BTreeMap::<i32, B>::new(), Vec::new());
        for (from, moves) in origins().zip(inner.pop().unwrap_or_default()) {
            for mv in moves {
                let step = i32::from(mv.to.0) - i32::from(from.0);
                if !mv.needs.empty.several() && mv.needs.occupied.none() && step.abs() < 64 {
                    *king_leaps.entry(step).or_default() |= B::single(from);
                } else {
                    king_walks.push((from, mv));
                }
            }
        }
        let mut king_paths_to = vec![Vec::new(); area];
        for (number, path) in paths[last].iter().flat_map(|paths| paths.iter().enumerate()) {
            king_paths_to[path.to.index()].push((path.from, number));
        }
        let exit_range = |paths: &Vec<EndingPath<B>>| {
            let captures =
                paths.iter().filter(|path| path.ends.has(Ends::CAPTURE)).map(|path| path.to);
            (B::from_squares(captures), paths.iter().any(|path| !path.quiet_exits.is_empty()))
        };
        let first_black =
            layout.pieces.iter().position(|piece| piece.color() == Color::Black).unwrap_or(last);
        let stays = |piece: usize| {
            paths[piece].iter().flatten().any(|p| p.quiet_exits.has(layout.pieces[piece].kind()))
        };
        EndingMoves {
            exit_ranges: paths
                .iter()
                .map(|by_origin| by_origin.iter().map(exit_range).collect())
                .collect(),
            king_leaps: king_leaps.into_iter().collect(),
            places: [0..first_black, first_black..last],
            unmappers: layout.maps.iter().map(|map| SetUnmapper::new(map, area)).collect(),
            has_inner_exits: (0..last).any(stays),
            paths,
            inner,
            king_walks,
            king_paths_to,
        }
    }
}

fn paths_of<B: Bitboard>(
    tables: &Arc<Tables<B>>,
    layout: &TableLayout,
    metric: Metric,
    place: usize,
    from: Square,
) -> Vec<EndingPath<B>> {
    let piece = layout.pieces[place];
    let is_friend =
        |&(index, other): &(usize, &Piece)| index != place && other.color() == piece.color();
    let friends: Vec<Piece> =
        layout.pieces.iter().enumerate().filter(is_friend).map(|found| *found.1).collect();
    let compile = |path: crate::rules::MovePath| {
        let results = |ends, captures| match path.ends.has(ends) {
            true => tables.arrivals_beside(&friends, piece, Move::new(from, path.to), captures),
            false => KindSet::EMPTY,
        };
        let quiet_results = results(Ends::MOVE, false);
        let zeroes = metric == Metric::ToZeroing
            && piece.kind() != tables.royal
            && tables.resets_clock(piece, from, path.to, piece.kind());
        EndingPath {
            from,
            to: path.to,
            ends: path.ends,
            needs: PathNeeds { empty: path.empty.resized(), occupied: path.occupied.resized() },
            ep_squares: path.ep_squares.resized(),
            quiet_exits: if zeroes { quiet_results } else { quiet_results.without(piece.kind()) },
            capture_results: results(Ends::CAPTURE.with(Ends::EN_PASSANT), true),
            quiet_results,
        }
    };
    tables.paths(piece, from).into_iter().map(compile).collect()
}
