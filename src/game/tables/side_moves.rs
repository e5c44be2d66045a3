//! The side routes of all pieces, compiled to lists of paths.

use std::collections::BTreeMap;

use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::game::SideEffect;
use crate::rules::xbetza::{Ends, Route};
use crate::rules::{DefinitionError, Rules, SidePath, WalkBudget, WalkError};

pub struct SideMoves<B> {
    /// By piece and origin.
    paths: Vec<Vec<Box<[PathGroup<B>]>>>,
    /// By origin and target, all that any piece's move could do. A move holds its place in the list.
    effects: Vec<Box<[SideEffect<B>]>>,
    area: usize,
}

/// The paths that take the same enemies on the way, each with the number of its effect.
struct PathGroup<B> {
    enemies: B,
    paths: Box<[(SidePath<B>, u8)]>,
}

/// An effect in a form that sorts the same way at any width. Stored games depend on the order.
type EffectKey = (Vec<Square>, Option<Square>);

impl<B: Bitboard> SideMoves<B> {
    /// `returns` says whether some ordinary route of a piece can end where it began.
    pub fn new(
        rules: &Rules,
        returns: impl Fn(Piece) -> bool,
    ) -> Result<Option<Self>, DefinitionError> {
        let (geometry, mut budget) = (&rules.geometry, WalkBudget::default());
        let pieces = rules.kinds().flat_map(|kind| Color::BOTH.map(|c| Piece::new(c, kind)));
        if !pieces.clone().any(|piece| rules.has_side_moves(piece.kind()) || returns(piece)) {
            return Ok(None);
        }
        // A move has no room for both. The rules have refused those that are seen without tables.
        for piece in pieces.clone().filter(|&piece| returns(piece)) {
            if rules.has_duck || rules.gating || rules.petrifying.is_some() {
                let why = "not supported: a move that can end where it began, together with gating or walls";
                let problems = vec![rules.piece(piece.kind()).problem(why)];
                return Err(DefinitionError { source: rules.source.clone(), problems });
            }
        }
        let (area, mut traced) = (geometry.area(), Vec::new());
        let mut keys = vec![Vec::<EffectKey>::new(); area * area];
        for piece in pieces {
            let refusal = |why: WalkError| DefinitionError {
                source: rules.source.clone(),
                problems: vec![why.problem(rules.piece(piece.kind()))],
            };
            let by_origin = trace(rules, piece, returns(piece), &mut budget).map_err(refusal)?;
            for path in by_origin.iter().flatten() {
                let known = &mut keys[path.mover.index() * area + path.to.index()];
                if let Err(place) = known.binary_search(&key(path)) {
                    known.insert(place, key(path));
                }
                if known.len() > 256 {
                    return Err(refusal(WalkError::TooManyEffects));
                }
            }
            traced.push(by_origin);
        }
        let number = |path: &SidePath<U256>| {
            let known = &keys[path.mover.index() * area + path.to.index()];
            known.binary_search(&key(path)).unwrap_or_default() as u8
        };
        let grouped = |paths: &Vec<SidePath<U256>>| {
            let mut groups = BTreeMap::<Vec<Square>, Vec<_>>::new();
            for path in paths {
                let group = groups.entry(path.enemies.squares().collect()).or_default();
                group.push((path.resized(), number(path)));
            }
            let group = |(enemies, paths): (_, Vec<_>)| PathGroup {
                enemies: B::from_squares(enemies),
                paths: paths.into(),
            };
            groups.into_iter().map(group).collect()
        };
        let effect = |key: &EffectKey| SideEffect {
            victims: B::from_squares(key.0.clone()),
            unloads_on: key.1,
        };
        Ok(Some(SideMoves {
            paths: traced.iter().map(|by_origin| by_origin.iter().map(grouped).collect()).collect(),
            effects: keys.iter().map(|known| known.iter().map(effect).collect()).collect(),
            area,
        }))
    }

    /// The paths from a square whose victims on the way are among `enemies`.
    pub fn paths(
        &self,
        piece: Piece,
        from: Square,
        enemies: B,
    ) -> impl Iterator<Item = (&SidePath<B>, u8)> {
        let groups = self.paths[piece.index()][from.index()].iter();
        let open = groups.filter(move |group| (group.enemies & !enemies).none());
        open.flat_map(|group| &group.paths).map(|(path, effect)| (path, *effect))
    }

    pub fn effect(&self, from: Square, to: Square, number: u8) -> Option<SideEffect<B>> {
        self.effects.get(from.index() * self.area + to.index())?.get(usize::from(number)).copied()
    }
}

fn key(path: &SidePath<U256>) -> EffectKey {
    ((path.enemies | path.friends).squares().collect(), path.unloads_on)
}

/// A piece's paths, by origin.
fn trace(
    rules: &Rules,
    piece: Piece,
    returns: bool,
    budget: &mut WalkBudget,
) -> Result<Vec<Vec<SidePath<U256>>>, WalkError> {
    let (geometry, color, own) = (&rules.geometry, piece.color(), rules.piece(piece.kind()));
    let swaps = !rules.successors.is_empty() && rules.royal_kinds().has(piece.kind());
    let mut by_origin = vec![Vec::new(); geometry.area()];
    for from in geometry.squares() {
        let zones = own.regions.zone_moves.iter().filter(|zone| zone.from[color.index()].has(from));
        let zones = zones.map(|zone| (&zone.movement, zone.to[color.index()]));
        for (movement, region) in zones.chain([(&own.movement, U256::ALL)]) {
            let region = region & own.regions.mobility[color.index()];
            let ordinary =
                movement.routes.iter().filter(|route: &&Route| returns && route.legs.len() > 1);
            for (route, is_side) in
                ordinary.map(|r| (r, false)).chain(movement.side_routes.iter().map(|r| (r, true)))
            {
                for mut path in SidePath::trace(route, from, geometry, color, budget)? {
                    if swaps && path.ends == Ends::FRIEND {
                        path.unloads_on = Some(from);
                    }
                    // A friend that lends its moves or makes the move may be anywhere.
                    if !region.has(path.to) && path.mover == from {
                        path.ends = path.ends.common(Ends::BORROW);
                    }
                    if is_side || path.to == from {
                        by_origin[from.index()].push(path);
                    }
                }
            }
        }
    }
    Ok(by_origin)
}
