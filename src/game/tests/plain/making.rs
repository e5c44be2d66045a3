//! What a move does to the board, the hands and the rights.

use super::{Plain, PlainMove};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::rules::CaptureEffect;

impl Plain<'_> {
    pub fn make(&mut self, mv: &PlainMove) {
        let (base, mut ep_squares) = (mv.base, Vec::new());
        if base.is_one_piece_move() && !self.royals(self.side).contains(&base.from()) {
            let is_wanted = |other: &PlainMove| {
                (other.base.from(), other.base.to()) == (base.from(), base.to())
                    && other.base.is_en_passant() == base.is_en_passant()
                    && (&other.on_the_way, other.unloads_on) == (&mv.on_the_way, mv.unloads_on)
            };
            let ways = self.base_moves(base.from()).into_iter().filter(|way| is_wanted(&way.0));
            ep_squares.extend(ways.flat_map(|(_, left)| left));
        }
        self.was_bikjang = self.is_bikjang();
        self.move_pieces(mv);
        let stays = self.squares_of(self.side, KindSet::ALL).contains(&base.to());
        ep_squares.retain(|_| stays && !self.royals(self.side).contains(&base.to()));
        self.ep_squares = (ep_squares, base.to());
        self.passes = if base.is_pass() { self.passes + 1 } else { 0 };
        self.castled = base.castling(self.side);
        let gave_check = self.in_check(!self.side);
        if let Some(left) = &mut self.checks_left {
            left[self.side.index()] -= u8::from(gave_check);
        }
        self.side = !self.side;
    }

    /// Returns the squares whose pieces were captured. A mover that is gone counts at its origin.
    pub fn move_pieces(&mut self, mv: &PlainMove) -> Vec<Square> {
        let (rules, base, us) = (self.rules, mv.base, self.side);
        let mut captured = Vec::new();
        self.shielded = KindSet::EMPTY;
        if base.is_pass() {
            return captured;
        }
        let mover = base.dropped().unwrap_or_else(|| self.kind_on(base.from()));
        if base.dropped().is_some() {
            *self.hand(us, rules.dropped_from(mover)) -= 1;
            self.board[base.to()] = Some(Piece::new(us, mover));
        } else {
            captured = self.move_on_board(mv);
        }
        if rules.piece(mover).movement.imitations.is_empty() {
            self.imitated = Some(mover);
        }
        self.update_rights(mv, mover);
        captured
    }

    fn move_on_board(&mut self, mv: &PlainMove) -> Vec<Square> {
        let (rules, base, us) = (self.rules, mv.base, self.side);
        let (from, to, mover) = (base.from(), base.to(), self.board[base.from()].unwrap());
        let (captured, stones) = self.losses(mv);
        let arriving = self.arriving_kind(mv);
        if base.promotion().is_some_and(|kind| {
            rules.chooses(mover)
                && rules.stocked_kinds().has(kind)
                && !rules.promotion_choices(mover, to, KindSet::EMPTY).has(kind)
        }) {
            *self.hand(us, base.promotion().unwrap()) -= 1;
        }
        let marked = rules.capture_limits.counter_strike;
        if !marked.has(mover.kind()) {
            let lost = self.squares_of(!us, marked).into_iter().filter(|s| captured.contains(s));
            self.shielded = lost.map(|square| self.kind_on(square)).collect();
        }
        captured.iter().for_each(|&square| self.capture(square));
        let other = (base.castling(us).map(|c| (c.partner_from, c.partner_to)))
            .or(mv.unloads_on.map(|square| (to, square)));
        let other = other.map(|(from, to)| (self.lift(from).unwrap(), to));
        if let Some((_, was_marked)) = self.lift(from) {
            let is_chosen = |kind| !rules.upgrades_of(mover.kind()).has(kind);
            self.board[to] = Some(Piece::new(us, arriving));
            self.promoted.extend(base.promotion().map_or(was_marked, is_chosen).then_some(to));
        }
        if let Some(((piece, is_marked), square)) = other {
            self.board[square] = Some(piece);
            self.promoted.extend(is_marked.then_some(square));
        }
        if let Some((kind, square)) = mv.gate {
            *self.hand(us, kind) -= 1;
            self.board[square] = Some(Piece::new(us, kind));
        }
        if mv.duck.is_some() {
            self.walls().into_iter().for_each(|square| self.board[square] = None);
        }
        stones.into_iter().chain(mv.duck).for_each(|s| self.board[s] = rules.wall_piece());
        captured
    }

    /// The capture matrix acts first, and then the morph of the kind that it leaves.
    fn arriving_kind(&self, mv: &PlainMove) -> Kind {
        let kind = match self.capture_effect(mv) {
            Some(CaptureEffect::Becomes(kind)) => kind,
            _ => mv.base.promotion().unwrap_or(self.kind_on(mv.base.from())),
        };
        let mut morphs = self.rules.piece(kind).morphs.iter();
        let morph = morphs.find(|morph| morph.region[self.side.index()].has(mv.base.to()));
        morph.filter(|_| mv.base.promotion().is_none()).map_or(kind, |morph| morph.into)
    }

    /// The squares whose pieces are captured, and those on which stones appear.
    fn losses(&self, mv: &PlainMove) -> (Vec<Square>, Vec<Square>) {
        let (rules, from, to) = (self.rules, mv.base.from(), mv.base.to());
        let (mut captured, mover) = (self.victims(mv), self.kind_on(from));
        let arriving = mv.base.promotion().unwrap_or(mover);
        let petrifying = rules.petrifying.filter(|_| !captured.is_empty()).unwrap_or_default();
        let (mut bystanders, mut dies) = (Vec::new(), petrifying.capturers.has(mover));
        if let Some(blast) = rules.blast.filter(|_| !captured.is_empty()) {
            let spared = blast.sheltered.union(blast.immune).union(rules.capture_limits.iron);
            let is_hit = |&(square, piece): &(Square, Piece)| {
                rules.geometry.distance(square, to) == 1
                    && square != from
                    && !captured.contains(&square)
                    && !spared.has(piece.kind())
                    && Some(piece.kind()) != rules.wall
            };
            bystanders.extend(self.board.pieces().filter(is_hit).map(|(square, _)| square));
            dies = !blast.immune.has(arriving);
        }
        match self.capture_effect(mv) {
            Some(CaptureEffect::Dies) => dies = true,
            Some(CaptureEffect::Explodes) => {
                bystanders = self.blast_victims(mv);
                dies = rules.blast_zone.as_ref().unwrap().removes_mover;
            }
            _ => {}
        }
        let mut stones = if petrifying.bystanders { bystanders.clone() } else { Vec::new() };
        stones.extend((dies && petrifying.capturers.has(arriving)).then_some(to));
        captured.extend(bystanders.into_iter().chain(dies.then_some(from)));
        (captured, stones)
    }

    /// Takes a piece off its square, and says whether it had the mark of promotion.
    fn lift(&mut self, square: Square) -> Option<(Piece, bool)> {
        self.unmoved.remove(&square);
        Some((self.board[square].take()?, self.promoted.remove(&square)))
    }

    fn capture(&mut self, square: Square) {
        let (rules, (piece, is_marked)) = (self.rules, self.lift(square).unwrap());
        if rules.captures_to_hand() && !rules.is_royal(piece.kind()) {
            let kind = rules.kind_in_hand(piece, is_marked && rules.marks_promoted());
            *self.hand(!piece.color(), kind) += 1;
        } else if rules.promotion.captures_restock && !rules.captures_to_hand() {
            let is_stocked = rules.stocked_kinds().has(piece.kind());
            *self.hand(piece.color(), piece.kind()) += u32::from(is_stocked);
        }
    }

    fn hand(&mut self, color: Color, kind: Kind) -> &mut u32 {
        self.hands.get_mut(&(color.index(), kind)).unwrap()
    }

    /// The rights that a move gives or takes away without touching their pieces.
    fn update_rights(&mut self, mv: &PlainMove, mover: Kind) {
        let (rules, geometry, us, to) = (self.rules, &self.rules.geometry, self.side, mv.base.to());
        if let Some(king) = self.king(!us).filter(|_| rules.leap_cancellers.has(mover))
            && (geometry.file(king) == geometry.file(to)
                || geometry.rank(king) == geometry.rank(to))
        {
            self.unmoved.remove(&king);
        }
        if let Some(castled) = mv.base.castling(us).filter(|_| rules.castling_goals.is_opposite) {
            for closed in self.castling_rights(!us) {
                if closed.is_kingside() == castled.is_kingside() {
                    self.unmoved.remove(&closed.partner_from);
                }
            }
        }
        let grants = mv.base.dropped().and(rules.drops.as_ref()).is_some_and(|d| d.grants_castling);
        let Some(rule) = rules.castling_rule.filter(|_| grants) else { return };
        for castling in rule.with_corners(geometry).filter(|castling| castling.color == us) {
            let pair = [castling.king_from, castling.partner_from];
            if pair.contains(&to)
                && self.squares_of(us, rule.kings[us.index()]).contains(&pair[0])
                && self.squares_of(us, rule.partners[us.index()]).contains(&pair[1])
            {
                self.unmoved.extend(pair);
                self.castlings.push(castling);
            }
        }
    }
}
