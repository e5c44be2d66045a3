//! Where pieces may move, promote, be dropped and capture en passant, and their moves from a zone.

use super::KeyReader;
use super::reader::sides;
use crate::board::{Bitboard, Color, KindSet, Piece, U256};
use crate::rules::{PieceRegions, ZoneMove};
use crate::variant::diagram::parameters::DiagramParameter;

/// The most zones with further moves that one piece may have.
const MOST_ZONE_MOVES: usize = 8;

/// Whether the move must also end in the region, as on the lines of janggi's palace.
fn is_on_lines(parameter: DiagramParameter<'_>) -> bool {
    parameter.key.starts_with("lineMove")
}

impl KeyReader<'_, '_> {
    pub(super) fn read_regions(&mut self) {
        self.read_region("moveRegion", |regions| &mut regions.mobility);
        self.read_region("enPassantRegion", |regions| &mut regions.en_passant);
        self.read_region("dropRegion", |regions| &mut regions.drop);
        self.read_promotion_regions();
        let mut uses =
            [self.uses_by_piece("zoneMove", 2), self.uses_by_piece("lineMove", 2)].concat();
        uses.sort_by_key(|(_, parameter)| parameter.generation);
        for (kinds, parameter) in uses {
            if parameter.value == "none" {
                self.remove_zone_moves(kinds, parameter);
            } else {
                self.add_zone_move(kinds, parameter);
            }
        }
    }

    fn read_region(&mut self, key: &str, field: fn(&mut PieceRegions) -> &mut [U256; 2]) {
        for (kinds, parameter) in self.uses_by_piece(key, 1) {
            for (color, region) in self.regions(parameter) {
                for kind in kinds {
                    field(&mut self.game.pieces[kind.index()].regions)[color.index()] = region;
                }
            }
        }
    }

    fn read_promotion_regions(&mut self) {
        for (kinds, parameter) in self.uses_by_piece("promoRegion", 1) {
            let regions = self.regions(parameter);
            for kind in kinds.common(self.game.promotion.promoters) {
                let game = &*self.game;
                let mut zones: [U256; 2] = Color::BOTH.map(|color| {
                    let piece = Piece::new(color, kind);
                    game.geometry.squares_where(|square| game.in_promotion_zone(piece, square))
                });
                regions.iter().for_each(|&(color, region)| zones[color.index()] = region);
                self.game.pieces[kind.index()].regions.promotion = Some(zones);
            }
            if kinds.common(self.game.promotion.promoters).is_empty()
                && !parameter.item.is_inherited
            {
                let why = "none of these pieces promotes; name them in promoters or turnOver";
                parameter.reject(self.findings, why);
            }
        }
    }

    fn remove_zone_moves(&mut self, kinds: KindSet, parameter: DiagramParameter<'_>) {
        for kind in kinds {
            let zones = &mut self.game.pieces[kind.index()].regions.zone_moves;
            let is_line = |zone: &ZoneMove| zone.to != [U256::ALL; 2];
            for zone in zones.iter_mut().filter(|zone| is_line(zone) == is_on_lines(parameter)) {
                sides(&parameter).for_each(|color| zone.from[color.index()] = U256::EMPTY);
            }
            zones.retain(|zone| zone.from != [U256::EMPTY; 2]);
        }
    }

    fn add_zone_move(&mut self, kinds: KindSet, parameter: DiagramParameter<'_>) {
        let Some((region, betza)) = parameter.pair("P:*2:ifmnD", self.findings) else { return };
        if region.value.starts_with(char::is_uppercase) {
            return parameter
                .reject(self.findings, "expected pieces, a region and a move: P:*2:ifmnD");
        }
        let mut from = [U256::EMPTY; 2];
        self.regions(region).into_iter().for_each(|(color, zone)| from[color.index()] = zone);
        let Some(movement) = betza.movement(&self.game.geometry, self.findings) else { return };
        if !movement.side_routes.is_empty()
            || !movement.imitations.is_empty()
            || !movement.drops.is_empty()
        {
            let why = "not supported: a move from a zone that drops, captures on the way or uses \
                       another piece";
            return betza.reject(self.findings, why);
        }
        if movement.routes.is_empty() || !movement.castling.is_empty() {
            return betza.reject(self.findings, "expected a move other than castling");
        }
        // The zone takes the place of "has not moved", and `in` still leaves en passant squares.
        let to = if is_on_lines(parameter) { from } else { [U256::ALL; 2] };
        let mut zone = ZoneMove { from, to, betza: betza.value.into(), movement };
        zone.movement.routes.iter_mut().for_each(|route| route.initial = false);
        for kind in kinds {
            let zones = &mut self.game.pieces[kind.index()].regions.zone_moves;
            if zones.len() == MOST_ZONE_MOVES {
                let why = format!("a piece may have {MOST_ZONE_MOVES} of these");
                return parameter.reject(self.findings, why);
            }
            zones.push(zone.clone());
        }
    }
}
