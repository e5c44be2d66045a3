//! Compiles each piece's routes to its move table, for each side.

use std::sync::Arc;

use super::MoveTable;
use crate::board::{Bitboard, Color, Kind, Piece, U256};
use crate::rules::xbetza::{Range, Route};
use crate::rules::{DefinitionError, Problem, Rules, WalkBudget, WalkError, Walks};

/// The move tables in the order of [`Piece::index`]. The sides share one where they can.
pub fn move_tables<B: Bitboard>(rules: &Rules) -> Result<Vec<Arc<MoveTable<B>>>, DefinitionError> {
    // Every path is expanded before any table is built, so that a refusal comes quickly.
    let (mut budget, mut compiled, mut problems) = (WalkBudget::default(), Vec::new(), Vec::new());
    for kind in rules.kinds() {
        let piece = rules.piece(kind);
        let is_shared =
            looks_the_same_turned_round(&piece.movement.routes) && !piece.regions.shape_moves();
        let sides = if is_shared { 1 } else { 2 };
        let compile_side = |&color| compile_piece(rules, Piece::new(color, kind), &mut budget);
        match Color::BOTH[..sides].iter().map(compile_side).collect::<Result<Vec<_>, _>>() {
            Ok(walks) => compiled.push(walks),
            Err(why) => {
                problems.push(why.problem(piece));
                if why == WalkError::BudgetSpent {
                    break;
                }
            }
        }
    }
    if !problems.is_empty() {
        return Err(DefinitionError { source: rules.source.clone(), problems });
    }
    let build = |(always, first)| Arc::new(MoveTable::new(always, first, &rules.geometry));
    let both_sides = |sides: Vec<(Walks, Walks)>| {
        let move_tables: Vec<_> = sides.into_iter().map(build).collect();
        [move_tables[0].clone(), move_tables[move_tables.len() - 1].clone()]
    };
    Ok(compiled.into_iter().flat_map(both_sides).collect())
}

/// By colour, the squares that an explosion reaches, as a piece's attacks.
pub fn blast_zones<B: Bitboard>(
    rules: &Rules,
) -> Result<Option<[MoveTable<B>; 2]>, DefinitionError> {
    let Some(zone) = &rules.blast_zone else { return Ok(None) };
    let (geometry, mut budget) = (&rules.geometry, WalkBudget::default());
    let [white, black] = Color::BOTH.map(|color| {
        let walks = Walks::compile(&zone.movement.routes, geometry, color, &mut budget);
        walks.map(|walks| MoveTable::new(walks, Walks::default(), geometry)).map_err(|why| {
            let problems = vec![Problem::new(0, format!("blastZone: not supported: {why}"))];
            DefinitionError { source: rules.source.clone(), problems }
        })
    });
    Ok(Some([white?, black?]))
}

/// The moves that a piece always has, and those that it has only until it moves.
fn compile_piece(
    rules: &Rules,
    piece: Piece,
    budget: &mut WalkBudget,
) -> Result<(Walks, Walks), WalkError> {
    let (geometry, color, own) = (&rules.geometry, piece.color(), rules.piece(piece.kind()));
    let mut compile_routes = |initial: bool| {
        let routes = own.movement.routes.iter().filter(|route| route.initial == initial);
        Walks::compile(routes, geometry, color, budget)
    };
    let (mut always, mut first) = (compile_routes(false)?, compile_routes(true)?);
    if let Some(rank) = home_rank(rules, piece) {
        for from in geometry.squares().filter(|&from| geometry.rank(from) == rank) {
            always.graft(&first, from);
        }
        first = Walks::default();
    }
    for zone in &own.regions.zone_moves {
        let mut walks = Walks::compile(&zone.movement.routes, geometry, color, budget)?;
        walks.clip(zone.to[color.index()], U256::ALL);
        for from in geometry.squares().filter(|&from| zone.from[color.index()].has(from)) {
            always.graft(&walks, from);
        }
    }
    for walks in [&mut always, &mut first] {
        walks.clip(own.regions.mobility[color.index()], own.regions.en_passant[color.index()]);
    }
    Ok((always, first))
}

/// The rank on which this piece stands exactly when it has never moved, as an
/// orthodox pawn's second. Such a piece needs no record of having moved. With drops
/// this is a rule: a pawn on that rank has its first moves, however it came there.
pub fn home_rank(rules: &Rules, piece: Piece) -> Option<i32> {
    let geometry = &rules.geometry;
    let mut starts = rules.start_squares(piece).squares();
    let square = starts.next()?;
    let can_be_promoted_there = rules.kinds().any(|kind| rules.promotes_to(kind).has(piece.kind()))
        && (rules.in_promotion_zone(piece, square) || !rules.promotion.upgrades.is_empty());
    (always_advances(rules, piece.kind())
        && !can_be_promoted_there
        && starts.all(|other| geometry.rank(other) == geometry.rank(square)))
    .then(|| geometry.rank(square))
}

/// Whether this is a pawn that gains a rank with every move.
pub fn always_advances(rules: &Rules, kind: Kind) -> bool {
    let piece = rules.piece(kind);
    let can_bring_back = |other| {
        rules.piece(other).movement.involves_others() && rules.kinds_in_play().has(other)
            || rules.morphs_to(other).has(kind)
    };
    rules.is_pawn(kind)
        && piece.movement.side_routes.is_empty()
        && !rules.kinds().any(can_bring_back)
        && piece.movement.castling.is_empty()
        && piece.all_routes().all(|route| route.legs.iter().any(|leg| leg.step.1 > 0))
}

fn looks_the_same_turned_round(routes: &[Route]) -> bool {
    let (mut upright, mut turned) = (routes.to_vec(), routes.to_vec());
    for leg in turned.iter_mut().flat_map(|route| &mut route.legs) {
        if leg.range == Range::OwnHalf {
            return false;
        }
        leg.step = (-leg.step.0, -leg.step.1);
    }
    upright.sort_unstable();
    turned.sort_unstable();
    upright == turned
}
