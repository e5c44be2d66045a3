//! The moves that need more than a table look-up: those of kings, of pinned,
//! promoting, unmoved and intricate pieces, en passant and castling.

use super::movegen::Sink;
use super::tables::CastlingSquares;
use super::{Move, Position};
use crate::board::{Bitboard, KindSet, Piece, Square, cpu};
use crate::variant::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    /// Where the piece could go if its own king did not matter.
    #[inline(always)]
    pub(super) fn reach(&self, piece: Piece, from: Square, with_first_moves: bool) -> B {
        let (mover, occupied) = (self.tables.mover(piece), self.occupied());
        let (mut attacks, mut quiets) = mover.attacks_and_quiets(from, occupied);
        let unmoved = with_first_moves && mover.has_first_moves && self.state.unmoved.has(from);
        if unmoved {
            quiets |= mover.first_targets(from, occupied, Ends::MOVE);
        }
        if mover.is_intricate() {
            if unmoved {
                attacks |= mover.first_targets(from, occupied, Ends::CAPTURE);
            }
            let kings = self.of_kind(self.variant().royal);
            attacks &= !kings;
            if self.variant().rules.king_capture {
                attacks |= kings & mover.walked_targets(from, occupied, unmoved, Ends::CHECK);
            }
        }
        attacks & self.of_color(!piece.color()) | quiets & !occupied
    }

    /// Adds the moves of any piece but the king: plain ones that end on
    /// `plain`, and promotions that end on `promotions`.
    #[inline(always)]
    pub(super) fn add_special_moves(
        &self,
        piece: Piece,
        from: Square,
        plain: B,
        promotions: B,
        sink: &mut impl Sink<B>,
    ) {
        cpu::fastest(
            #[inline(always)]
            || {
                let tables = self.tables.piece(piece);
                let may_promote = tables.promotes_from.has(from);
                let wanted = if may_promote { plain | promotions } else { plain };
                let targets = self.safe_targets(from, self.reach(piece, from, true) & wanted);
                if !may_promote {
                    return sink.add_from(from, targets);
                }
                for to in targets.squares() {
                    self.add_arrivals(
                        piece,
                        Move::new(from, to),
                        plain.has(to),
                        promotions.has(to),
                        sink,
                    );
                }
            },
        );
    }

    /// Adds the ways in which a move may end: as the same piece, and promoted.
    fn add_arrivals(
        &self,
        piece: Piece,
        base: Move,
        plain: bool,
        promoted: bool,
        sink: &mut impl Sink<B>,
    ) {
        let results = self.arrivals(piece, base);
        if plain && results.has(piece.kind()) {
            sink.add(base);
        }
        if promoted {
            results.without(piece.kind()).for_each(|kind| sink.add(base.promoting_to(kind)));
        }
    }

    /// The kinds that a piece may be after a move.
    pub(super) fn arrivals(&self, piece: Piece, base: Move) -> KindSet {
        let (variant, zone) = (self.variant(), self.tables.piece(piece).zone);
        let (promotion, unchanged) = (&variant.promotion, KindSet::EMPTY.with(piece.kind()));
        let (starts_inside, ends_inside) = (zone.has(base.from()), zone.has(base.to()));
        if promotion.upgrades.is_empty() {
            let choices =
                || variant.promotion_choices(piece.color(), base.to(), self.in_hand(piece.color()));
            return if ends_inside { choices() } else { unchanged };
        }
        let offered = if starts_inside {
            promotion.upgrades_inside || self.victim(base).is_some()
        } else {
            ends_inside
        };
        if offered { variant.promotes_to(piece.kind()).with(piece.kind()) } else { unchanged }
    }

    #[inline(always)]
    pub(super) fn add_king_moves(&self, wanted: B, sink: &mut impl Sink<B>) {
        let (from, king) = (self.king(self.side), Piece::new(self.side, self.variant().royal));
        let may_leap = !self.in_check() || self.variant().rules.leap_in_check;
        let mut targets = self.unattacked(self.reach(king, from, may_leap) & wanted);
        if self.tables.mover(king).trails[from].any() {
            targets &= self.reached_without_passing_check(king, from, may_leap);
        }
        sink.add_from(from, targets);
    }

    /// A king may not pass a square on which it could be taken en passant.
    #[cold]
    fn reached_without_passing_check(&self, king: Piece, from: Square, may_leap: bool) -> B {
        let (mover, occupied) = (self.tables.mover(king), self.occupied());
        let safe = self.unattacked(mover.trails[from]);
        let mut reached = B::EMPTY;
        mover.for_each_open_path(
            from,
            occupied,
            may_leap && self.state.unmoved.has(from),
            |path| {
                if path.ends.has(self.ends_on(path.to))
                    && (path.trail.resized::<B>() & !safe).none()
                {
                    reached |= B::single(path.to);
                }
            },
        );
        reached
    }

    /// How a move must be able to end to go to this square.
    pub(super) fn ends_on(&self, square: Square) -> Ends {
        match self.board[square] {
            None => Ends::MOVE,
            Some(piece) if piece.kind() == self.variant().royal => Ends::CHECK,
            Some(_) => Ends::CAPTURE,
        }
    }

    #[cold]
    pub(super) fn add_en_passant(&self, kinds: KindSet, sink: &mut impl Sink<B>) {
        let (us, occupied, state) = (self.side, self.occupied(), &self.state);
        for kind in kinds.common(self.tables.en_passant_kinds) {
            let piece = Piece::new(us, kind);
            let mover = self.tables.mover(piece);
            let is_banned = kind == self.variant().royal
                && self.in_check()
                && !self.variant().rules.leap_in_check;
            for to in state.trail.squares() {
                for from in (mover.en_passant_origins[to] & self.pieces(us, kind)).squares() {
                    let unmoved = state.unmoved.has(from) && !is_banned;
                    if mover.walked_targets(from, occupied, unmoved, Ends::EN_PASSANT).has(to)
                        && !self.exposes_king(from, to, state.trail_maker)
                    {
                        self.add_arrivals(
                            piece,
                            Move::new(from, to).en_passant(),
                            true,
                            true,
                            sink,
                        );
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_castlings(&self, kinds: KindSet, sink: &mut impl Sink<B>) {
        let unmoved = self.state.unmoved & self.of_color(self.side);
        if (unmoved & self.tables.castlers[self.side.index()]).none() {
            return;
        }
        let occupied = self.occupied();
        for (index, squares) in self.tables.castlings.iter().enumerate() {
            let castling = &squares.castling;
            if (squares.pair & !unmoved | squares.gap & occupied).none()
                && self.board[castling.king_from].is_some_and(|king| kinds.has(king.kind()))
                && self.castling_is_safe(squares)
            {
                sink.add(Move::castling(castling.king_from, castling.king_to, index));
            }
        }
    }

    fn castling_is_safe(&self, squares: &CastlingSquares<B>) -> bool {
        if self.variant().rules.king_capture {
            return true;
        }
        let (castling, us) = (&squares.castling, self.side);
        let is_checked = |king, occupied| self.is_checked_on(king, us, occupied, B::EMPTY);
        let after = self.occupied() & !squares.pair
            | B::from_squares([castling.king_to, castling.partner_to]);
        let king = self.king(us);
        if king != castling.king_from {
            return !is_checked(
                if king == castling.partner_from { castling.partner_to } else { king },
                after,
            );
        }
        let lifted = self.occupied() ^ B::single(king);
        !self.in_check()
            && !is_checked(castling.king_to, after)
            && !squares
                .passed
                .squares()
                .any(|square| is_checked(square, lifted | B::single(square)))
    }
}
