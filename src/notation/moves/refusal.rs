//! Says why a text is not one legal move.

use super::description::Description;
use super::error::MoveFault;
use super::way::Way;
use crate::board::{Bitboard, KindSet, Piece, Square};
use crate::game::{Move, Position};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    pub(super) fn ambiguity(&self, found: &[Move]) -> MoveFault {
        MoveFault::Ambiguous(found.iter().map(|&mv| self.coordinates(mv)).collect())
    }

    pub(super) fn promotion_hint(&self, offered: &[Move]) -> MoveFault {
        let letter = |&mv: &Move| {
            self.turning_sign(mv)
                .map(Into::into)
                .or(Some(self.rules().piece(mv.promotion()?).letter))
        };
        let mut promotions = offered.to_vec();
        promotions.sort_by_key(|mv| mv.promotion());
        let mut letters: Vec<String> =
            promotions.iter().filter_map(letter).map(String::from).collect();
        letters.dedup();
        if letters.is_empty() {
            MoveFault::DoesNotPromote
        } else {
            MoveFault::NeedsPromotion(letters)
        }
    }

    pub(super) fn why_not(&self, said: &Description, way: &Way) -> MoveFault {
        let (rules, us) = (self.rules(), self.side_to_move());
        let name = |square| rules.geometry.name(square);
        if rules.geometry.is_hole(said.to) {
            return MoveFault::Hole(name(said.to));
        }
        let origin =
            said.file.zip(said.rank).and_then(|(file, rank)| rules.geometry.at(file, rank));
        let mut named = origin.into_iter().chain([said.to]);
        if let Some((square, wall)) = named.find(|&s| self.walls().has(s)).zip(rules.wall) {
            return MoveFault::Wall { wall: rules.piece(wall).name.clone(), square: name(square) };
        } else if self.must_drop() {
            return MoveFault::MustDrop(us);
        } else if rules.promotion.is_own_turn && said.promotion.is_some() {
            return MoveFault::NoPromotionTurn;
        }
        let meant = self
            .placement()
            .pieces()
            .filter(|&(from, piece)| piece.color() == us && self.fits(said, from));
        let reaching =
            meant.clone().filter(|&(from, piece)| self.reach(piece, from, true).has(said.to));
        let mut tries = self.untried_side_moves();
        tries.retain(|mv| mv.to() == said.to && self.fits(said, mv.from()));
        tries.extend(reaching.map(|(from, _)| Move::new(from, said.to)));
        let ways = tries.iter().filter(|&&mv| self.goes_by(way, mv));
        if let Some(&mv) = ways.min_by_key(|&&mv| self.side_effect(mv).victims.count()) {
            return self.broken_rule(self.moved_piece(mv), mv);
        } else if !tries.is_empty() {
            return MoveFault::NoSuchWay(name(said.to));
        }
        let is_confined = |&(_, piece): &(Square, Piece)| {
            !rules.piece(piece.kind()).regions.mobility[us.index()].has(said.to)
        };
        if let Some((_, piece)) = meant.clone().find(is_confined) {
            let piece = rules.piece(piece.kind()).name.clone();
            return MoveFault::OutsideRegion { piece, to: name(said.to) };
        }
        match (origin, origin.and_then(|from| self.placement()[from])) {
            (Some(from), None) => MoveFault::EmptySquare(name(from)),
            (Some(from), Some(piece)) if piece.color() != us => {
                MoveFault::OpponentsPiece { square: name(from), mover: us }
            }
            (Some(from), Some(piece)) if self.fits(said, from) => MoveFault::Unreachable {
                piece: rules.piece(piece.kind()).name.clone(),
                from: name(from),
                to: name(said.to),
            },
            _ => {
                let piece = said
                    .kinds
                    .and_then(|mut kinds| kinds.next())
                    .map_or("piece", |kind| &rules.piece(kind).name);
                MoveFault::NoSuchPiece { mover: us, piece: piece.into(), to: name(said.to) }
            }
        }
    }

    /// Why a piece may not go where its way of moving would take it.
    fn broken_rule(&self, piece: Piece, mv: Move) -> MoveFault {
        let (rules, us) = (self.rules(), self.side_to_move());
        let is_same_type = |victim: Piece| rules.same_type(piece.kind()).has(victim.kind());
        if self.of_color(us).has(mv.to()) && !mv.is_extended() {
            MoveFault::Occupied(rules.geometry.name(mv.to()))
        } else if self.arrivals(piece, mv).is_empty() {
            MoveFault::NothingToPromoteTo
        } else if rules.mutually_immune.has(piece.kind())
            && self.victim(mv).is_some_and(is_same_type)
        {
            MoveFault::Immune(rules.piece(piece.kind()).name.clone())
        } else {
            (self.broken_capture_limit(piece, mv))
                .or_else(|| self.broken_turn_rule(mv))
                .or_else(|| self.barred_trade(piece, mv))
                .unwrap_or(MoveFault::NotNow(us))
        }
    }

    fn broken_capture_limit(&self, piece: Piece, mv: Move) -> Option<MoveFault> {
        let (rules, limits) = (self.rules(), &self.rules().capture_limits);
        let name = |kind| rules.piece(kind).name.clone();
        let first_of = |kinds: KindSet, squares: B| {
            let square = (squares & self.of_kinds(kinds)).squares().next()?;
            Some(name(self.piece_at(square)?.kind()))
        };
        let (victims, enemies) = (self.victims(mv), self.of_color(!piece.color()));
        if let Some(victim) = first_of(limits.iron, victims) {
            Some(MoveFault::Iron(victim))
        } else if let Some(victim) = first_of(rules.barred_victims(piece.kind()), victims) {
            Some(MoveFault::BarredVictim { piece: name(piece.kind()), victim })
        } else if self.unhopped(piece, mv.from(), B::single(mv.to())).none() {
            let screen = first_of(limits.unhoppable, self.occupied() & !B::single(mv.from()))?;
            Some(MoveFault::BarredScreen { piece: name(piece.kind()), screen })
        } else {
            first_of(self.rare_state().shielded, victims & enemies).map(MoveFault::Counterstrike)
        }
    }

    /// For a capture that breaks no other rule.
    fn barred_trade(&self, piece: Piece, mv: Move) -> Option<MoveFault> {
        let (rules, protected) = (self.rules(), self.rules().capture_limits.protected);
        let square = (self.victims(mv) & self.of_kinds(protected)).squares().next()?;
        let name = |piece: Piece| rules.piece(piece.kind()).name.clone();
        let victim = name(self.piece_at(square)?);
        protected.has(piece.kind()).then(|| MoveFault::Protected { piece: name(piece), victim })
    }

    /// The rule about captures or kings that a move or a drop would break.
    fn broken_turn_rule(&self, mv: Move) -> Option<MoveFault> {
        let (rules, us) = (self.rules(), self.side_to_move());
        if self.must_capture() && self.victim(mv).is_none() {
            return Some(MoveFault::MustCapture(us));
        }
        let delta = self.delta(mv);
        let royals = self.guarded_pieces(us) | self.pieces(us, self.tables().royal);
        let after_move = |square| if square == mv.from() { mv.to() } else { square };
        let occupied = delta.occupied(self.occupied());
        let is_attacked =
            |square| self.is_attacked_after(after_move(square), !us, &delta, Ends::CHECK);
        let bans_check = rules.checks.is_banned
            || mv.dropped().is_some()
                && rules.drops.as_ref().is_some_and(|drops| drops.bans_checks);
        if royals.squares().any(|square| !occupied.has(after_move(square))) {
            Some(MoveFault::BlowsUpKing(us))
        } else if royals.squares().any(|square| delta.walls.has(after_move(square))) {
            Some(MoveFault::PetrifiesKing(us))
        } else if !rules.king_capture && royals.squares().any(is_attacked) {
            Some(if royals.several() {
                MoveFault::LeavesRoyalAttacked(us)
            } else {
                MoveFault::LeavesCheck(us)
            })
        } else if self.is_bikjang() {
            Some(MoveFault::Bikjang(us))
        } else if rules.checks.king_stands_ground && self.in_check() && royals.has(mv.from()) {
            Some(MoveFault::KingStands)
        } else if self.has_king(us)
            && self.facing_squares(us, occupied).has(after_move(self.king(us)))
        {
            Some(MoveFault::FacingKings)
        } else if bans_check && self.gives_check(&delta) {
            Some(MoveFault::GivesCheck)
        } else {
            self.in_check().then_some(MoveFault::LeavesCheck(us))
        }
    }

    pub(super) fn why_no_drop(&self, kinds: KindSet, to: Square) -> MoveFault {
        let (rules, mover) = (self.rules(), self.side_to_move());
        let Some(drops) = &rules.drops else { return MoveFault::NoDrops };
        let held =
            kinds.into_iter().find(|&kind| self.in_hand(mover).has(rules.dropped_from(kind)));
        let kind = held.or(kinds.into_iter().next()).unwrap_or_default();
        let (piece, square) = (rules.piece(kind).name.clone(), rules.geometry.name(to));
        let own = self.of_kinds(rules.same_type(kind)) & self.of_color(mover);
        let on_file = own.squares().filter(|&s| rules.geometry.file(s) == rules.geometry.file(to));
        let is_full = |most| on_file.count() >= usize::from(most);
        let limits = rules.piece(kind).drop_limits;
        let shade = rules
            .geometry
            .squares_where(|s| rules.geometry.is_dark(s) == rules.geometry.is_dark(to));
        let holds = |squares: B, most: u8| (own & squares).count() >= most.into();
        let compulsory = self.in_hand(mover).common(drops.compulsory);
        if held.is_none() {
            MoveFault::NotInHand { mover, piece }
        } else if self.occupied().has(to) {
            MoveFault::Occupied(square)
        } else if !self.tables().piece(Piece::new(mover, kind)).drop_region.has(to) {
            MoveFault::OutsideDropRegion { piece, to: square }
        } else if limits.file.is_some_and(is_full) {
            MoveFault::FullFile { mover, piece, file: rules.geometry.file_letter(to) }
        } else if limits.board.is_some_and(|most| holds(own, most)) {
            MoveFault::DropLimit { mover, piece, place: "the board" }
        } else if limits.shade.is_some_and(|most| holds(shade, most)) {
            MoveFault::DropLimit { mover, piece, place: "that shade" }
        } else if !compulsory.is_empty() && !compulsory.has(rules.dropped_from(kind)) {
            MoveFault::MustDrop(mover)
        } else if let Some(fault) = self.broken_turn_rule(Move::drop(kind, to)) {
            fault
        } else if drops.bans_mate_by.has(kind) {
            MoveFault::DropMates(piece)
        } else if let Some(split) = drops.split_by_shade.into_iter().next() {
            MoveFault::BothShades { mover, piece: rules.piece(split).name.clone() }
        } else {
            MoveFault::NotNow(mover)
        }
    }
}
