//! Where each piece can go, by following its routes leg by leg.

use super::Plain;
use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::game::tables::home_rank;
use crate::rules::Placement;
use crate::rules::xbetza::{Ends, Leg, Needs, Range, Route, Takes};

/// A piece part of the way along a route.
#[derive(Clone)]
pub struct Trip {
    /// Where it set out, unless a friend has taken over.
    pub mover: Square,
    pub at: Square,
    pub ends: Ends,
    pub is_first_move: bool,
    pub ep_squares: Vec<Square>,
    pub victims: Vec<Square>,
    pub unloads_on: Option<Square>,
    pub slide: u8,
    pub remainder: u8,
}

impl Plain<'_> {
    fn holds(&self, square: Square, origin: Square, needs: Needs) -> bool {
        let is_empty = square == origin || self.board[square].is_none();
        let is_unhoppable = |square| self.rules.capture_limits.unhoppable.has(self.kind_on(square));
        !self.rules.geometry.is_hole(square)
            && needs != if is_empty { Needs::Occupied } else { Needs::Empty }
            && (is_empty || !is_unhoppable(origin) || !is_unhoppable(square))
    }

    /// Where a leg can end.
    fn ride(&self, leg: &Leg, trip: &Trip, color: Color) -> Vec<Trip> {
        let (geometry, origin) = (&self.rules.geometry, trip.mover);
        let (files, ranks) = (i32::from(geometry.files), i32::from(geometry.ranks));
        let shifted = |from: Square, x: i32, y: i32| {
            let (file, rank) =
                (geometry.file(from) + x * color.sign(), geometry.rank(from) + y * color.sign());
            geometry.at(
                if leg.wraps_files { file.rem_euclid(files) } else { file },
                if leg.wraps_ranks { rank.rem_euclid(ranks) } else { rank },
            )
        };
        let (x, y) = (i32::from(leg.step.0), i32::from(leg.step.1));
        let most = match leg.range {
            Range::UpTo(most) => most,
            Range::SameAsSlide => trip.slide,
            Range::Remainder => trip.remainder,
            Range::OwnHalf if y > 0 => {
                ((ranks / 2 - 1 - geometry.relative_rank(color, trip.at)) / y).max(1) as u8
            }
            Range::OwnHalf => 1,
        };
        let (mut landings, mut at, mut ep_squares) = (Vec::new(), trip.at, trip.ep_squares.clone());
        for count in 1..=most {
            let Some(to) = shifted(at, x, y) else { break };
            if leg.wraps_files && (to == trip.at || to == origin) {
                break;
            }
            if leg.skips_first && count == 1 {
                at = to;
                continue;
            }
            for part in (1..x.abs().max(y.abs())).filter(|_| leg.under != Needs::Nothing) {
                match shifted(at, x.signum() * part, y.signum() * part) {
                    Some(under) if self.holds(under, origin, leg.under) => {
                        ep_squares.extend(leg.sets_ep.then_some(under))
                    }
                    _ => return landings,
                }
            }
            if !geometry.is_hole(to) && (leg.range != Range::SameAsSlide || count == most) {
                let slide = if leg.range == Range::ONCE { trip.slide } else { count };
                landings.push(Trip {
                    at: to,
                    ep_squares: ep_squares.clone(),
                    slide,
                    remainder: most - count,
                    ..trip.clone()
                });
            }
            if !self.holds(to, origin, Needs::Empty) {
                break;
            }
            ep_squares.extend(leg.sets_ep.then_some(to));
            at = to;
        }
        landings
    }

    /// The trip as it sets out on a leg, if the square that it has reached allows that.
    fn begin_leg(&self, leg: &Leg, mut trip: Trip) -> Option<Trip> {
        let color_on = |square: Square| self.board[square].map(Piece::color);
        let is_friend = color_on(trip.at) == color_on(trip.mover) && trip.at != trip.mover;
        let is_enemy = color_on(trip.at) == color_on(trip.mover).map(|color| !color);
        match leg.takes {
            Takes::Nothing if self.holds(trip.at, trip.mover, leg.start) => {}
            Takes::Enemy if is_enemy => trip.victims.push(trip.at),
            Takes::Friend if is_friend => trip.victims.push(trip.at),
            Takes::Over if is_friend => trip.mover = trip.at,
            _ => return None,
        }
        trip.unloads_on = if leg.unloads { Some(trip.at) } else { trip.unloads_on };
        Some(trip)
    }

    /// Every way to complete a route, with `color`'s idea of forward.
    pub fn follow(&self, route: &Route, from: Square, color: Color) -> Vec<Trip> {
        let mut trips = vec![Trip {
            mover: from,
            at: from,
            ends: route.ends,
            is_first_move: route.initial,
            ep_squares: Vec::new(),
            victims: Vec::new(),
            unloads_on: None,
            slide: 1,
            remainder: 0,
        }];
        for leg in &route.legs {
            let begun = trips.into_iter().filter_map(|trip| self.begin_leg(leg, trip));
            trips = begun.flat_map(|trip| self.ride(leg, &trip, color)).collect();
        }
        trips
    }

    fn leads_away(&self, route: &Route, from: Square, aim: Square, color: Color) -> bool {
        let ([leg], geometry) = (&route.legs[..], &self.rules.geometry) else { return false };
        let x = color.sign() * (geometry.file(aim) - geometry.file(from));
        let y = color.sign() * (geometry.rank(aim) - geometry.rank(from));
        let (right, forward) = (i32::from(leg.step.0), i32::from(leg.step.1));
        !(leg.wraps_files || route.ends.has(Ends::BORROW))
            && (x * forward != y * right || x * right + y * forward < 0)
    }

    /// Every completed route of the piece on a square, if it moved as `model` does. Given a
    /// square to aim at, those that plainly lead elsewhere are left out, to save time.
    pub fn trips(
        &self,
        from: Square,
        model: Piece,
        with_first_moves: bool,
        aim: Option<Square>,
    ) -> Vec<Trip> {
        let (own, side) = (self.rules.piece(model.kind()), model.color().index());
        let is_at_home = self.rules.drops.is_some()
            && home_rank(self.rules, model) == Some(self.rules.geometry.rank(from));
        let has_first_moves = is_at_home || with_first_moves && self.unmoved.contains(&from);
        let zones = own.regions.zone_moves.iter().filter(|zone| zone.from[side].has(from));
        let zones = zones.map(|zone| (&zone.movement, zone.to[side]));
        let mut completed = Vec::new();
        for (movement, region) in zones.chain([(&own.movement, U256::ALL)]) {
            let routes = movement.routes.iter().chain(&movement.side_routes);
            for route in routes {
                let leads_away =
                    aim.is_some_and(|aim| self.leads_away(route, from, aim, model.color()));
                if route.initial && !has_first_moves || leads_away {
                    continue;
                }
                for mut trip in self.follow(route, from, model.color()) {
                    if trip.mover == from && !(region & own.regions.mobility[side]).has(trip.at) {
                        trip.ends = trip.ends.common(Ends::BORROW);
                    }
                    completed.push(trip);
                }
            }
        }
        completed
    }

    /// The squares that the piece on a square could go to with no capture on an empty board.
    pub fn free_steps(&self, piece: Piece, from: Square) -> Vec<Square> {
        let mut alone = Plain { board: Placement::EMPTY, ..self.clone() };
        alone.board[from] = Some(piece);
        let trips = alone.trips(from, piece, false, None).into_iter();
        trips.filter(|trip| trip.ends.has(Ends::MOVE) && trip.at != from).map(|t| t.at).collect()
    }
}
