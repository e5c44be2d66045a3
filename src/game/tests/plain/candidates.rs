//! The moves before anything's safety is considered: promotions, castlings, drops, gates and the duck.

use std::collections::HashSet;

use super::{Plain, PlainMove};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};
use crate::game::Move;
use crate::rules::xbetza::Ends;

impl Plain<'_> {
    pub fn candidates(&self) -> HashSet<PlainMove> {
        let own = self.squares_of(self.side, KindSet::ALL).into_iter();
        let bases = own.flat_map(|from| self.base_moves(from));
        let others = self.castling_moves().chain(self.drops()).chain(self.promotion_turns());
        bases.flat_map(|(mv, _)| self.with_promotions(mv)).chain(others.map(Into::into)).collect()
    }

    /// The squares that are empty once the pieces have moved, before any blast.
    pub fn duck_squares(&self, mv: &PlainMove) -> Vec<Square> {
        let (mut left, mut filled) = (self.victims(mv), vec![mv.base.to()]);
        left.push(mv.base.from());
        if let Some(castling) = mv.base.castling(self.side) {
            left.push(castling.partner_from);
            filled.push(castling.partner_to);
        }
        let is_free =
            |s: &Square| (self.board[*s].is_none() || left.contains(s)) && !filled.contains(s);
        self.rules.geometry.squares().filter(is_free).collect()
    }

    /// Each piece that a move can bring in, and where.
    pub fn gates(&self, base: Move) -> Vec<(Kind, Square)> {
        let (rules, us) = (self.rules, self.side);
        let (left, filled) = match base.castling(us) {
            _ if !rules.gating => return Vec::new(),
            Some(c) => (vec![c.king_from, c.partner_from], vec![c.king_to, c.partner_to]),
            None if base.is_plain() => (vec![base.from()], Vec::new()),
            None => return Vec::new(),
        };
        let gates = left.into_iter().filter(|&square| {
            rules.geometry.relative_rank(us, square) == 0
                && self.unmoved.contains(&square)
                && !filled.contains(&square)
        });
        let entries = gates.flat_map(|gate| self.in_hand().map(move |kind| (kind, gate)));
        let may_stand = |&(kind, gate): &(Kind, Square)| {
            let regions = &rules.piece(kind).regions;
            (regions.drop[us.index()] & regions.mobility[us.index()]).has(gate)
                && !self.is_dead_end(Piece::new(us, kind), gate)
        };
        entries.filter(may_stand).collect()
    }

    /// Sittuyin's promotions. That they may not give check is left to the trial.
    fn promotion_turns(&self) -> Vec<Move> {
        let (rules, us, mut moves) = (self.rules, self.side, Vec::new());
        let pawns = self.squares_of(us, rules.promotion.choosers[us.index()]);
        for &from in pawns.iter().filter(|_| rules.promotion.is_own_turn) {
            let pawn = self.board[from].unwrap();
            if pawns.len() > 1 && !rules.in_promotion_zone(pawn, from) {
                continue;
            }
            for kind in
                rules.all_choices(pawn).without(pawn.kind()).filter(|&kind| self.has_room(kind))
            {
                let attacks = |square: Square| -> Vec<Square> {
                    let (mut after, piece) = (self.clone(), Piece::new(us, kind));
                    after.board[from] = None;
                    after.board[square] = Some(piece);
                    let trips = after.trips(square, piece, false, None).into_iter();
                    trips.filter(|trip| trip.ends.has(Ends::CAPTURE)).map(|trip| trip.at).collect()
                };
                let enemies = self.squares_of(!us, KindSet::ALL);
                let steps = attacks(from).into_iter().filter(|&to| self.board[to].is_none());
                for to in steps.chain([from]) {
                    let is_harmless = !attacks(to).iter().any(|square| enemies.contains(square));
                    moves.extend(is_harmless.then(|| Move::new(from, to).promoting_to(kind)));
                }
            }
        }
        moves
    }

    fn has_room(&self, kind: Kind) -> bool {
        let limit = self.rules.piece(kind).promotion_limit;
        limit.is_none_or(|limit| self.count_of_type(kind) < limit.into())
    }

    fn count_of_type(&self, kind: Kind) -> usize {
        self.squares_of(self.side, self.rules.same_type(kind)).len()
    }

    fn is_dead_end(&self, piece: Piece, square: Square) -> bool {
        self.rules.promotion.bans_dead_ends
            && !self.rules.is_royal(piece.kind())
            && self.free_steps(piece, square).is_empty()
    }

    fn with_promotions(&self, mv: PlainMove) -> Vec<PlainMove> {
        let base = mv.base;
        let (rules, piece) = (self.rules, self.board[base.from()].unwrap());
        let (promotion, kind) = (&rules.promotion, piece.kind());
        let [starts_inside, ends_inside] =
            [base.from(), base.to()].map(|square| rules.in_promotion_zone(piece, square));
        let mut results = vec![kind];
        if rules.chooses(piece) && ends_inside && !promotion.is_own_turn {
            let choices = rules.promotion_choices(piece, base.to(), self.in_hand());
            results = choices.filter(|&result| result == kind || self.has_room(result)).collect();
        }
        let (captures, as_pawn) = (self.victim(&mv).is_some(), promotion.pawn_upgrades.has(kind));
        let may_turn = (captures || !promotion.upgrades_need_capture)
            && if starts_inside && !as_pawn {
                captures || promotion.upgrades_inside
            } else {
                ends_inside
            };
        let turns: Vec<Kind> = (rules.upgrades_of(kind).filter(|_| may_turn))
            .filter(|&to| as_pawn || self.has_room(to) || rules.piece(kind).turned_from == Some(to))
            .collect();
        if promotion.forced_upgrades.has(kind) && !turns.is_empty()
            || self.is_dead_end(piece, base.to())
        {
            results.retain(|&result| result != kind);
        }
        let spelled = |result| if result == kind { base } else { base.promoting_to(result) };
        results
            .into_iter()
            .chain(turns)
            .map(spelled)
            .map(|base| PlainMove { base, ..mv.clone() })
            .collect()
    }

    fn castling_moves(&self) -> impl Iterator<Item = Move> {
        self.castling_rights(self.side).into_iter().filter_map(|castling| {
            let (king, partner) = (castling.king_from, castling.partner_from);
            let ends =
                [king, partner, castling.king_to, castling.partner_to].map(|square| square.0);
            let mut needed = (*ends.iter().min()?..=*ends.iter().max()?).map(Square);
            needed
                .all(|s| self.board[s].is_none() || s == king || s == partner)
                .then(|| Move::castle(&castling))
        })
    }

    /// Whether a side's pieces of a kind could still share the shades evenly after a drop.
    fn keeps_split(&self, split: Kind, dropped: Kind, to: Square) -> bool {
        let (geometry, piece) = (&self.rules.geometry, Piece::new(self.side, split));
        let placed: Vec<Square> = self.board.squares_of(piece).collect();
        let all = placed.len() + self.count_in_hand(piece) as usize;
        if dropped == split {
            let alike = placed.iter().filter(|&&s| geometry.is_dark(s) == geometry.is_dark(to));
            return alike.count() < all.div_ceil(2);
        }
        let (regions, side) = (&self.rules.piece(split).regions, self.side.index());
        let is_free = |&square: &Square| {
            self.board[square].is_none()
                && square != to
                && (regions.drop[side] & regions.mobility[side]).has(square)
                && !self.is_dead_end(piece, square)
        };
        let room: Vec<Square> = geometry.squares().filter(is_free).chain(placed).collect();
        let dark = room.iter().filter(|&&square| geometry.is_dark(square)).count();
        dark.min(room.len() - dark) >= all / 2
    }

    fn drops(&self) -> Vec<Move> {
        let (rules, Some(drops)) = (self.rules, &self.rules.drops) else { return Vec::new() };
        let (geometry, side, mut moves) = (&rules.geometry, self.side.index(), Vec::new());
        for held in self.in_hand().filter(|_| !drops.only_by_gating) {
            let regions = &rules.piece(held).regions;
            let same_type = self.squares_of(self.side, rules.same_type(held));
            let is_open = |&to: &Square| {
                let limits = rules.piece(held).drop_limits;
                let has_room = |limit: Option<u8>, is_near: &dyn Fn(Square) -> bool| {
                    limit.is_none_or(|most| {
                        same_type.iter().filter(|&&s| is_near(s)).count() < most.into()
                    })
                };
                self.board[to].is_none()
                    && (regions.drop[side] & regions.mobility[side]).has(to)
                    && has_room(limits.file, &|square| geometry.file(square) == geometry.file(to))
                    && has_room(limits.shade, &|s| geometry.is_dark(s) == geometry.is_dark(to))
                    && has_room(limits.board, &|_| true)
                    && drops
                        .split_by_shade
                        .into_iter()
                        .all(|split| self.keeps_split(split, held, to))
            };
            let other_face = rules.turned_over(held).filter(|_| drops.either_face);
            for kind in [held].into_iter().chain(other_face) {
                let targets = geometry.squares().filter(is_open);
                let alive =
                    targets.filter(|&to| !self.is_dead_end(Piece::new(self.side, kind), to));
                moves.extend(alive.map(|to| Move::drop(kind, to)));
            }
        }
        moves
    }
}
