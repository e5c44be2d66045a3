//! What a move changes. Making, unmaking, hashing, trying a move out and the network all read this.

use super::{Extra, Move, MoveKind, Position};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};

/// The removals come first, so a piece may be added where another was removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delta<B> {
    /// Every square that loses its piece, the origin included.
    pub removed: B,
    /// Those of them whose pieces are captured, and may go to a hand.
    pub captured: B,
    /// The mover as it arrives, unless it is gone; its castling partner or the piece that it
    /// unloads; and the piece that it gates in.
    pub added: [Option<(Piece, Square)>; 3],
    /// The squares that gain a wall. They are not among the `added`.
    pub walls: B,
    /// What a drop, a promotion or gating takes from the hand.
    pub from_hand: Option<Piece>,
    /// What the mover was before.
    pub mover: Option<Kind>,
}

#[derive(Clone, Copy)]
pub(super) struct Undo<B> {
    delta: Delta<B>,
    promoted: B,
    /// The length of the list of removals before the move.
    removals: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Removal {
    piece: Piece,
    square: Square,
    to_hand: Option<Piece>,
}

impl<B: Bitboard> Delta<B> {
    #[inline(always)]
    pub fn added(&self) -> impl Iterator<Item = (Piece, Square)> + use<B> {
        self.added.into_iter().flatten()
    }

    /// The occupied squares after the move, given those before.
    #[inline(always)]
    pub fn occupied(&self, before: B) -> B {
        let single = |added: Option<(Piece, Square)>| added.map_or(B::EMPTY, |a| B::single(a.1));
        before & !self.removed | self.added.into_iter().fold(self.walls, |all, a| all | single(a))
    }
}

impl<B: Bitboard> Position<B> {
    /// What a move would change. It need only be one that the piece could make.
    #[inline(always)]
    pub fn delta(&self, mv: Move) -> Delta<B> {
        let (piece, from, to) = (self.moved_piece(mv), mv.from(), mv.to());
        let (added, mover) = ([Some((piece, to)), None, None], Some(piece.kind()));
        let mut delta = Delta { added, mover, ..Delta::default() };
        match mv.kind() {
            MoveKind::Pass => return Delta::default(),
            MoveKind::Drop(_) => delta.from_hand = Some(self.tables.piece(piece).dropped_from),
            MoveKind::Castling { partner } => {
                let partner_to = mv.castling(self.side).map(|castling| castling.partner_to);
                delta.removed = B::single(from) | B::single(partner);
                delta.added[1] = self.board[partner].zip(partner_to);
            }
            MoveKind::Plain | MoveKind::Promotion(_) | MoveKind::EnPassant { .. } => {
                let target = if mv.is_en_passant() { self.state.ep_victim } else { to };
                delta.captured = B::single(target) & self.occupied() & !B::single(from);
                delta.removed = delta.captured | B::single(from);
                if let Some(kind) = mv.promotion() {
                    let arriving = Piece::new(self.side, kind);
                    delta.added[0] = Some((arriving, to));
                    delta.from_hand = self.needs_stock(piece, kind, to).then_some(arriving);
                }
                if let Some(blast) = self.tables.blast.as_ref().filter(|_| delta.captured.any()) {
                    self.explode(blast, mv, &mut delta);
                }
            }
        }
        if self.tables.has_rare_effects {
            self.add_rare_effects(mv, &mut delta);
        }
        delta
    }

    #[inline(never)]
    fn add_rare_effects(&self, mv: Move, delta: &mut Delta<B>) {
        if let Some(rule) = self.rules().petrifying.filter(|_| delta.captured.any()) {
            self.petrify(rule, mv, delta);
        }
        match self.extra(mv) {
            Some(Extra::Duck(square)) => self.move_duck(square, delta),
            Some(Extra::Side(effect)) => self.apply_side_effect(mv, effect, delta),
            Some(Extra::Gate { kind, square }) => {
                let piece = Piece::new(self.side, kind);
                (delta.added[2], delta.from_hand) = (Some((piece, square)), Some(piece));
            }
            None => {}
        }
        if mv.dropped().is_none() && self.tables.changers.has(self.moved_piece(mv).kind()) {
            self.change_mover(mv, delta);
        }
    }

    /// Every piece that a move puts on the board, walls too.
    #[inline(always)]
    pub fn additions(&self, delta: &Delta<B>) -> impl Iterator<Item = (Piece, Square)> + use<B> {
        let wall = self.rules().wall_piece();
        delta.added().chain(delta.walls.squares().filter_map(move |square| Some((wall?, square))))
    }

    /// What the piece that made the last move was before it.
    pub(super) fn last_mover(&self) -> Option<Kind> {
        let last = self.state.last_move.filter(|last| !last.is_pass())?;
        match self.undos.last().filter(|_| self.state.has_undo) {
            Some(undo) => undo.delta.mover,
            None => self.board[last.to()].map(Piece::kind),
        }
    }

    /// Every piece that the last move captured.
    pub(super) fn last_victims(&self) -> impl Iterator<Item = Piece> {
        let undo = self.undos.last().filter(|_| self.state.has_undo);
        let removals = undo.into_iter().flat_map(|undo| {
            self.removals[undo.removals..]
                .iter()
                .filter(|gone| undo.delta.captured.has(gone.square))
        });
        removals.map(|gone| gone.piece).chain(self.state.captured)
    }

    /// A promotion uses up a piece in hand unless it is also on offer for free.
    #[inline(always)]
    fn needs_stock(&self, promoter: Piece, result: Kind, square: Square) -> bool {
        let rules = self.rules();
        self.tables.promotion_stock.has(result)
            && rules.chooses(promoter)
            && !rules.promotion_choices(promoter, square, KindSet::EMPTY).has(result)
    }

    /// What a hand gains when the piece on a square is captured.
    #[inline(always)]
    pub fn hand_gain(&self, piece: Piece, square: Square) -> Option<Piece> {
        self.tables.piece(piece).to_hand[usize::from(self.promoted.has(square))]
    }

    /// All of a move but the change of turn. Returns the en passant squares that it leaves.
    #[inline(never)]
    pub(super) fn make_by_delta(&mut self, mv: Move) -> B {
        let (piece, delta, victim) = (self.moved_piece(mv), self.delta(mv), self.victim(mv));
        let is_side_move = mv.is_extended() && self.tables.side_moves.is_some();
        let may_be_taken = mv.is_one_piece_move()
            && !is_side_move
            && delta.added[0].is_some_and(|added| !self.tables.royal_kinds.has(added.0.kind()));
        let ep_squares = if may_be_taken { self.ep_squares_of(piece, mv) } else { B::EMPTY };
        self.begin(mv);
        (self.state.has_undo, self.state.captured) = (true, victim);
        self.undos.push(Undo { delta, promoted: self.promoted, removals: self.removals.len() });
        for square in delta.removed.squares() {
            let Some(piece) = self.board[square] else { continue };
            let to_hand = self.hand_gain(piece, square).filter(|_| delta.captured.has(square));
            self.removals.push(Removal { piece, square, to_hand });
            self.remove_hashed(piece, square);
            if let Some(gain) = to_hand {
                self.change_hand(gain, 1);
            }
        }
        for (piece, square) in delta.added() {
            self.put_hashed(piece, square);
        }
        if let Some(wall) = self.rules().wall_piece() {
            delta.walls.squares().for_each(|square| self.put_hashed(wall, square));
        }
        self.use_hand(&delta, -1);
        if self.tables.marks_promoted {
            self.move_marks(piece, mv, &delta);
        }
        self.update_clocks(piece, mv, delta.captured.any());
        self.touch(delta.removed);
        ep_squares
    }

    #[inline(never)]
    pub(super) fn unmake_by_delta(&mut self) {
        let Some(Undo { delta, promoted, removals }) = self.undos.pop() else { return };
        for (piece, square) in delta.added() {
            self.remove(piece, square);
        }
        if let Some(wall) = self.rules().wall_piece() {
            delta.walls.squares().for_each(|square| self.remove(wall, square));
        }
        while self.removals.len() > removals
            && let Some(Removal { piece, square, to_hand }) = self.removals.pop()
        {
            self.put(piece, square);
            if let Some(gain) = to_hand {
                self.change_hand(gain, -1);
            }
        }
        self.use_hand(&delta, 1);
        self.promoted = promoted;
    }

    #[inline(always)]
    fn use_hand(&mut self, delta: &Delta<B>, change: i16) {
        let Some(piece) = delta.from_hand else { return };
        self.change_hand(piece, change);
        if piece.kind() == self.tables.royal {
            self.find_kings();
        }
    }

    /// The mark of a promotion by choice goes with its piece, until that turns over.
    fn move_marks(&mut self, piece: Piece, mv: Move, delta: &Delta<B>) {
        let is_marked = match mv.promotion() {
            Some(kind) => !self.tables.piece(piece).upgrades.has(kind),
            None => self.promoted.has(mv.from()),
        };
        let mut promoted = self.promoted & !delta.removed;
        if is_marked && delta.added[0].is_some() {
            promoted |= B::single(mv.to());
        }
        if let Some((_, unloaded)) =
            delta.added[1].filter(|_| !mv.is_castling() && self.promoted.has(mv.to()))
        {
            promoted |= B::single(unloaded);
        }
        for square in (promoted ^ self.promoted).squares() {
            self.state.key ^= self.tables.zobrist.promoted[square];
        }
        self.promoted = promoted;
    }

    #[inline(always)]
    fn update_clocks(&mut self, piece: Piece, mv: Move, captures: bool) {
        let (tables, own) = (&self.tables, self.tables.piece(piece));
        let changes_material = captures || mv.dropped().is_some();
        let promotes =
            mv.promotion().is_some_and(|kind| !(tables.has_demotion && own.upgrades.has(kind)));
        let resets_clock = changes_material
            || own.resets_clock && mv.from() != mv.to()
            || promotes && tables.rules.clock_resetters.is_some()
            || tables.retracers.has(piece.kind()) && own.is_for_good(mv.from(), mv.to());
        let is_for_good = (changes_material || promotes) && !tables.rules.captures_to_hand();
        self.state.halfmove_clock *= u32::from(!resets_clock);
        self.state.repeat_window *= u16::from(!(is_for_good || own.always_advances));
    }
}
