//! A piece's move diagram, from the same paths that the move generator is built on.

use std::collections::BTreeSet;

use super::mark::{Mark, MarkPurpose, MarkWay, Occasion};
use super::scene::Tint;
use super::{Scene, area};
use crate::board::{Bitboard, Color, Geometry, Kind, Piece, Square, U256};
use crate::rules::xbetza::{Ends, Needs, Range, Route};
use crate::rules::{MovePath, Rules, SidePath, WalkBudget, Walks};

const ANY_CAPTURE: Ends = Ends::ATTACK.with(Ends::EN_PASSANT);

/// White's piece alone on the board, with every square that it could reach marked.
pub fn of(rules: &Rules, kind: Kind) -> Scene<'_> {
    let (geometry, routes) = (&rules.geometry, &rules.piece(kind).movement.routes);
    let walks = walks(rules, kind);
    let origin = best_origin(rules, kind, &walks);
    let mut scene = Scene::empty(rules);
    scene.areas = area::of_piece(rules, kind);
    for (square, marks) in marks(geometry, &walks, origin) {
        scene.cell_mut(square).marks = marks;
    }
    for (square, mark) in side_marks(rules, kind, origin) {
        let marks = &mut scene.cell_mut(square).marks;
        marks.retain(|&known| known != Mark::Passed);
        let is_reached = marks.iter().any(|known| matches!(known, Mark::Target { .. }));
        if marks.len() < 2 && !(is_reached && mark == Mark::Landing) {
            marks.push(mark);
        }
    }
    scene.links.extend(walks.iter().flat_map(|walks| links(walks, origin)));
    if routes.iter().flat_map(|route| &route.legs).any(|leg| leg.wraps_files || leg.wraps_ranks) {
        // A step round the edge would be drawn right across the board.
        let is_short = |a: i32, b: i32, size: u8| 2 * (a - b).abs() <= i32::from(size);
        scene.links.retain(|&(from, to)| {
            is_short(geometry.file(from), geometry.file(to), geometry.files)
                && is_short(geometry.rank(from), geometry.rank(to), geometry.ranks)
        });
    }
    let cell = scene.cell_mut(origin);
    (cell.piece, cell.tint) = (Some(Piece::new(Color::White, kind)), Some(Tint::Focus));
    scene
}

/// What its side routes do to the squares that they visit.
fn side_marks(rules: &Rules, kind: Kind, origin: Square) -> BTreeSet<(Square, Mark)> {
    let (piece, mut marks) = (rules.piece(kind), BTreeSet::new());
    let (swaps, mut budget) =
        (!rules.successors.is_empty() && rules.royal_kinds().has(kind), WalkBudget::default());
    for route in piece.movement.side_routes.iter().filter(|r| !(swaps && r.ends == Ends::FRIEND)) {
        let paths = SidePath::trace(route, origin, &rules.geometry, Color::White, &mut budget);
        for path in paths.unwrap_or_default() {
            let (to, is_own) = (U256::single(path.to), path.mover == origin);
            let only_if = |ends| if is_own && path.ends.has(ends) { to } else { U256::EMPTY };
            let friends = path.friends | U256::single(path.mover);
            for (squares, mark) in [
                (path.enemies, Mark::Victim),
                (friends | only_if(Ends::FRIEND.with(Ends::BORROW)), Mark::Friend),
                (only_if(Ends::MOVE.with(Ends::ATTACK)) & piece.regions.mobility[0], Mark::Landing),
            ] {
                marks.extend(squares.squares().filter(|&s| s != origin).map(|s| (s, mark)));
            }
        }
    }
    marks
}

/// White's moves, for each [`Occasion`].
fn walks(rules: &Rules, kind: Kind) -> [Walks; 3] {
    let (geometry, piece) = (&rules.geometry, rules.piece(kind));
    // The game has been compiled, so this cannot fail.
    let compile = |routes: &[Route], first| {
        let routes = routes.iter().filter(|route| route.initial == first);
        Walks::compile(routes, geometry, Color::White, &mut WalkBudget::default())
            .unwrap_or_default()
    };
    let [always, first] = [false, true].map(|first| compile(&piece.movement.routes, first));
    let mut in_zones = compile(&[], false);
    for zone in &piece.regions.zone_moves {
        let mut walks = compile(&zone.movement.routes, false);
        walks.clip(zone.to[0], U256::ALL);
        geometry.squares().filter(|&s| zone.from[0].has(s)).for_each(|s| in_zones.graft(&walks, s));
    }
    let mut all = [always, first, in_zones];
    all.iter_mut().for_each(|walks| walks.clip(piece.regions.mobility[0], U256::ALL));
    all
}

/// The most central square from which every leap stays on the board. A pawn whose move depends
/// on where it stands is drawn on a start square, and any piece inside its region and its zone.
fn best_origin(rules: &Rules, kind: Kind, walks: &[Walks; 3]) -> Square {
    let (geometry, routes) = (&rules.geometry, &rules.piece(kind).movement.routes);
    let depends_on_place =
        |route: &Route| route.initial || route.legs.iter().any(|leg| leg.range == Range::OwnHalf);
    let mut candidates = Vec::new();
    if rules.is_pawn(kind) && routes.iter().any(depends_on_place) {
        candidates.extend(rules.start.board.squares_of(Piece::new(Color::White, kind)));
    }
    if candidates.is_empty() {
        candidates.extend(geometry.squares());
    }
    let regions = &rules.piece(kind).regions;
    for region in
        [regions.mobility[0]].into_iter().chain(regions.zone_moves.iter().map(|z| z.from[0]))
    {
        if candidates.iter().any(|&square| region.has(square)) {
            candidates.retain(|&square| region.has(square));
        }
    }
    let off_centre = |place: i32, size: u8| (2 * place + 1 - i32::from(size)).pow(2);
    candidates.sort_by_key(|&square| {
        off_centre(geometry.file(square), geometry.files)
            + off_centre(geometry.rank(square), geometry.ranks)
    });
    let shape = |x: i32, y: i32| (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let shows_every_leap = |&from: &Square| {
        let steps = walks.iter().flat_map(|walks| walks.steps(from));
        let visited = U256::from_squares(steps.map(|step| step.square));
        let shown = visited.squares().map(|to| {
            shape(geometry.file(to) - geometry.file(from), geometry.rank(to) - geometry.rank(from))
        });
        let shown: Vec<_> = shown.collect();
        let mut leaps = routes.iter().filter_map(|route| route.legs.first());
        leaps.all(|leg| shown.contains(&shape(leg.step.0.into(), leg.step.1.into())))
    };
    if geometry.squares().any(|square| !regions.mobility[0].has(square)) {
        let reach =
            |from| marks(geometry, walks, from).iter().filter(|on| !on.1.is_empty()).count();
        candidates.sort_by_cached_key(|&square| std::cmp::Reverse(reach(square)));
    }
    candidates.iter().copied().find(shows_every_leap).unwrap_or(candidates[0])
}

fn marks(geometry: &Geometry, walks: &[Walks; 3], origin: Square) -> Vec<(Square, Vec<Mark>)> {
    // For each square, the surest way to move there and the surest way to capture there.
    let mut surest = vec![[None::<(Occasion, MarkWay)>; 2]; geometry.area()];
    let mut passed = U256::EMPTY;
    for (occasion, walks) in Occasion::ALL.into_iter().zip(walks) {
        walks.for_each_path(origin, |path| {
            let found = (occasion, way(geometry, origin, path));
            for (known, ends) in surest[path.to.index()].iter_mut().zip([Ends::MOVE, ANY_CAPTURE]) {
                if path.ends.has(ends) {
                    *known = Some(known.map_or(found, |known| known.min(found)));
                }
            }
            if found.1 == MarkWay::Path {
                passed |= path.empty;
            }
        });
    }
    let target = |(occasion, way), purpose| Mark::Target { occasion, way, purpose };
    let marks_of = |square: Square| match surest[square.index()] {
        [None, None] if passed.has(square) => vec![Mark::Passed],
        [Some(moving), Some(taking)] if moving == taking => {
            vec![target(moving, MarkPurpose::Either)]
        }
        ways => (ways.into_iter().zip([MarkPurpose::Move, MarkPurpose::Capture]))
            .filter_map(|(way, purpose)| Some(target(way?, purpose)))
            .collect(),
    };
    geometry.squares().map(|square| (square, marks_of(square))).collect()
}

fn way(geometry: &Geometry, origin: Square, path: &MovePath) -> MarkWay {
    if path.occupied.any() {
        MarkWay::Hop
    } else if path.empty.any() || geometry.distance(origin, path.to) == 1 {
        MarkWay::Path
    } else {
        MarkWay::Leap
    }
}

/// The stretches of every path that can be blocked and is no hop.
fn links(walks: &Walks, origin: Square) -> Vec<(Square, Square)> {
    let (steps, mut links) = (walks.steps(origin), Vec::new());
    // The steps that lead to the present one.
    let mut behind: Vec<usize> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        behind.retain(|&earlier| earlier + steps[earlier].beyond as usize >= index);
        let needing = |needs| behind.iter().map(|&i| steps[i]).filter(move |s| s.needs == needs);
        if step.ends != Ends::NONE && needing(Needs::Occupied).next().is_none() {
            let mut squares = vec![origin];
            squares.extend(needing(Needs::Empty).map(|gate| gate.square).chain([step.square]));
            if squares.len() > 2 {
                links.extend(squares.windows(2).map(|pair| (pair[0], pair[1])));
            }
        }
        behind.push(index);
    }
    links
}
