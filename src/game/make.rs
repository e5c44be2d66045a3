//! Making moves and taking them back. A plain move is made here, and any other by its delta.

use super::{Move, Position};
use crate::board::{Bitboard, Piece, Square, cpu};

impl<B: Bitboard> Position<B> {
    /// Makes a legal move.
    pub fn make(&mut self, mv: Move) {
        cpu::fastest(
            #[inline(always)]
            || self.make_inline(mv),
        );
    }

    /// Takes the last move back and returns it, if there is one.
    #[inline(never)]
    pub fn unmake(&mut self) -> Option<Move> {
        self.unmake_inline()
    }

    #[inline(always)]
    pub(super) fn make_inline(&mut self, mv: Move) {
        self.make_before_turn_rules(mv);
        if self.tables.has_turn_rules {
            self.apply_turn_rules();
        }
    }

    #[inline(always)]
    pub(super) fn make_before_turn_rules(&mut self, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let mut ep_squares = B::EMPTY;
        if let Some(piece) = self.board[from].filter(|_| mv.is_plain() && !self.has_effects(mv)) {
            ep_squares = self.ep_squares_of(piece, mv);
            self.begin(mv);
            self.move_piece(piece, from, to);
        } else if mv.is_pass() {
            self.begin(mv);
        } else {
            ep_squares = self.make_by_delta(mv);
        }
        self.switch_side();
        if ep_squares.any() {
            self.set_ep_squares(ep_squares, to);
        }
    }

    /// Whether a legal move changes no more on the board than to move one piece and take another.
    #[inline(always)]
    pub fn is_simple(&self, mv: Move) -> bool {
        mv.is_plain() && !(self.tables.has_board_effects && self.has_effects(mv))
    }

    /// Whether a plain move does more than move one piece and take another.
    #[inline(always)]
    fn has_effects(&self, mv: Move) -> bool {
        let tables = &self.tables;
        tables.has_effects
            && (self.board[mv.to()].is_some()
                || (self.promoted | self.of_kinds(tables.delta_movers)).has(mv.from()))
    }

    #[inline(always)]
    fn move_piece(&mut self, piece: Piece, from: Square, to: Square) {
        if let Some(victim) = self.board[to] {
            self.remove_hashed(victim, to);
            self.state.captured = Some(victim);
            (self.state.halfmove_clock, self.state.repeat_window) = (0, 0);
        }
        let zobrist = &self.tables.zobrist;
        self.hash_change(piece, zobrist.piece(piece, from) ^ zobrist.piece(piece, to));
        self.relocate(piece, from, to);
        let tables = self.tables.piece(piece);
        self.state.halfmove_clock *= u32::from(!tables.resets_clock);
        self.state.repeat_window *= u16::from(!tables.always_advances);
        self.touch(B::single(from) | B::single(to));
    }

    /// Hands the turn over, to see what the opponent threatens. No position repeats across it.
    pub fn make_null(&mut self) {
        self.begin(Move::PASS);
        self.state.repeat_window = 0;
        self.switch_side();
        if self.tables.has_turn_rules {
            self.apply_turn_rules();
        }
    }

    #[inline(always)]
    pub(super) fn unmake_inline(&mut self) -> Option<Move> {
        let (last, captured) = (self.state.last_move?, self.state.captured);
        let (from, to) = (last.from(), last.to());
        self.side = !self.side;
        if self.state.has_undo {
            self.unmake_by_delta();
        } else if let Some(piece) = self.board[to].filter(|_| !last.is_pass()) {
            self.relocate(piece, to, from);
            if let Some(victim) = captured {
                self.put(victim, to);
            }
        }
        self.state = self.history.pop()?;
        Some(last)
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, mv: Move) {
        // `push` would copy the state twice, by way of the stack.
        self.history.extend_from_slice(std::slice::from_ref(&self.state));
        if self.state.ep_squares.any() {
            self.state.key ^= self.ep_key();
            self.state.ep_squares = B::EMPTY;
        }
        self.state.last_move = Some(mv);
        self.state.has_undo = false;
        self.state.captured = None;
        self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
        self.state.repeat_window = self.state.repeat_window.saturating_add(1);
    }

    #[inline(always)]
    fn switch_side(&mut self) {
        self.side = !self.side;
        self.state.key ^= self.tables.zobrist.black_to_move;
        self.state.check_info = self.compute_check_info();
    }

    #[inline(always)]
    pub(super) fn remove_hashed(&mut self, piece: Piece, square: Square) {
        self.remove(piece, square);
        self.hash_piece(piece, square);
    }

    #[inline(always)]
    pub(super) fn put_hashed(&mut self, piece: Piece, square: Square) {
        self.put(piece, square);
        self.hash_piece(piece, square);
    }

    /// The pieces on these squares have moved or gone, or have lost their rights.
    #[inline(always)]
    pub(super) fn touch(&mut self, squares: B) {
        if (self.state.unmoved & squares).any() {
            self.lose_rights(squares);
        }
    }

    pub(super) fn lose_rights(&mut self, touched: B) {
        let kept = self.meaningful_rights(self.state.unmoved & !touched);
        for square in (self.state.unmoved ^ kept).squares() {
            self.state.key ^= self.tables.zobrist.unmoved[square];
        }
        self.state.unmoved = kept;
    }
}
