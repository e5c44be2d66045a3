//! A position, with the history that is needed to take moves back and to see repetitions.

use std::sync::Arc;

use super::attacks::CheckInfo;
use super::delta::{Removal, Undo};
use super::tables::Castlings;
use super::{Extra, Move, Tables};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::rules::{Placement, RareState, Rules};

/// How many of each piece its owner holds, to drop or as a stock for promotions.
pub(super) type Hands = [u16; Piece::SLOTS];

#[derive(Clone)]
pub struct Position<B> {
    pub(super) tables: Arc<Tables<B>>,
    pub(super) board: Placement,
    by_color: [B; 2],
    pub(super) by_kind: [B; Kind::SLOTS],
    /// Where each king stands, or last stood.
    pub(super) kings: [Square; 2],
    /// By colour, whether it has a king that may not be left in check.
    pub(super) can_be_checked: [bool; 2],
    /// By colour, whether pin masks keep it out of check.
    pub(super) has_pin_masks: [bool; 2],
    pub(super) side: Color,
    pub(super) hands: Hands,
    /// By colour, the kinds of which it holds at least one.
    pub(super) held: [KindSet; 2],
    /// The pieces that were promoted by choice, where a capture undoes that.
    pub(super) promoted: B,
    /// The castlings that the first position had the rights to, or more.
    pub(super) castlings: Arc<Castlings<B>>,
    /// The plies played before the first position, going by its move number.
    pub(super) start_ply: u64,
    pub(super) state: State<B>,
    pub(super) history: Vec<State<B>>,
    /// For each move that was made by its delta, and each piece that those removed.
    pub(super) undos: Vec<Undo<B>>,
    pub(super) removals: Vec<Removal>,
    /// By the length of the history, in games that have such state. Later entries are stale.
    pub(super) rare: Vec<RareState>,
}

/// What cannot be worked out again when a move is taken back.
#[derive(Clone, Copy, Default)]
pub(super) struct State<B> {
    pub check_info: CheckInfo<B>,
    /// The pieces that have never moved and still have a move that depends on it.
    pub unmoved: B,
    /// The squares on which a legal en passant capture can end.
    pub ep_squares: B,
    /// The piece that such a capture takes.
    pub ep_victim: Square,
    pub key: u64,
    /// Hashes of White's other pieces, Black's, and all pawns.
    pub part_keys: [u64; 3],
    pub halfmove_clock: u32,
    /// How many plies back this position could have occurred.
    pub repeat_window: u16,
    /// By colour, the checks still needed to win, where they are counted.
    pub checks_left: [u8; 2],
    pub last_move: Option<Move>,
    /// The last move was made by its delta.
    pub has_undo: bool,
    pub captured: Option<Piece>,
}

impl<B: Bitboard> Position<B> {
    /// A position with no rights or history. The caller checks that it is legal.
    pub(super) fn arrange(tables: Arc<Tables<B>>, placement: &Placement, side: Color) -> Self {
        let mut position = Position {
            castlings: tables.castlings.clone(),
            tables,
            can_be_checked: [false; 2],
            has_pin_masks: [false; 2],
            rare: Vec::new(),
            held: [KindSet::EMPTY; 2],
            promoted: B::EMPTY,
            undos: Vec::new(),
            removals: Vec::new(),
            board: Placement::EMPTY,
            by_color: [B::EMPTY; 2],
            by_kind: [B::EMPTY; Kind::SLOTS],
            kings: [Square(0); 2],
            side,
            hands: [0; Piece::SLOTS],
            start_ply: side.index() as u64,
            state: State::default(),
            history: Vec::new(),
        };
        placement.pieces().for_each(|(square, piece)| position.put(piece, square));
        position.find_kings();
        position
    }

    pub(super) fn find_kings(&mut self) {
        self.can_be_checked = Color::BOTH.map(|c| self.has_king(c) && !self.rules().king_capture);
        self.has_pin_masks = self.can_be_checked.map(|is_so| is_so && !self.tables.tries_royals);
    }

    /// The position after a move, without its history. For the rare rules that must look ahead.
    pub fn after(&self, mv: Move) -> Self {
        let mut after = self.with_history(0);
        after.make(mv);
        after
    }

    /// A copy that can take back so many plies at most.
    pub(super) fn with_history(&self, plies: usize) -> Self {
        let first = self.history.len().saturating_sub(plies);
        Position {
            tables: self.tables.clone(),
            castlings: self.castlings.clone(),
            board: self.board.clone(),
            history: self.history[first..].to_vec(),
            undos: if plies > 0 { self.undos.clone() } else { Vec::new() },
            removals: if plies > 0 { self.removals.clone() } else { Vec::new() },
            rare: self.rare.get(first..=self.history.len()).unwrap_or_default().to_vec(),
            ..*self
        }
    }

    #[inline(always)]
    pub fn tables(&self) -> &Arc<Tables<B>> {
        &self.tables
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        &self.tables.rules
    }

    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn placement(&self) -> &Placement {
        &self.board
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.by_color[0] | self.by_color[1]
    }

    /// Every piece on the board.
    #[inline(always)]
    pub fn piece_list(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().squares().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> B {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> B {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn of_kinds(&self, kinds: KindSet) -> B {
        let mut squares = B::EMPTY;
        for kind in kinds {
            squares |= self.of_kind(kind);
        }
        squares
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> B {
        self.of_color(color) & self.of_kind(kind)
    }

    /// Where the king stands, or stood when it was captured. Any square for a side with none.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    #[inline(always)]
    pub fn has_king(&self, color: Color) -> bool {
        self.board[self.king(color)] == Some(Piece::new(color, self.tables.royal))
    }

    /// Whether the king or a pseudo-royal of the side to move must get out of an attack.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.state.check_info.in_check
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.key
    }

    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.state.part_keys[2]
    }

    /// A hash of one side's pieces other than pawns.
    #[inline(always)]
    pub fn non_pawn_key(&self, color: Color) -> u64 {
        self.state.part_keys[color.index()]
    }

    /// Plies since the last capture, drop or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    /// The plies until the halfmove clock or a count draws the game, if nothing resets them.
    /// `u32::MAX` for never.
    #[inline(always)]
    pub fn plies_to_draw(&self) -> u32 {
        let by_clock = self.plies_on_clock();
        self.plies_to_count_out().map_or(by_clock, |by_count| by_count.min(by_clock))
    }

    #[inline(always)]
    pub(super) fn plies_on_clock(&self) -> u32 {
        let left = |moves: u32| (2 * moves).saturating_sub(self.state.halfmove_clock);
        self.rules().draw_moves.map_or(u32::MAX, left)
    }

    /// The number of the move about to be made, from 1.
    pub fn move_number(&self) -> u64 {
        (self.start_ply + self.history.len() as u64) / 2 + 1
    }

    /// The moves made since the position was set up.
    pub fn moves_made(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        self.history.iter().chain([&self.state]).filter_map(|state| state.last_move)
    }

    /// What the last move captured.
    #[inline(always)]
    pub fn last_captured(&self) -> Option<Piece> {
        self.state.captured
    }

    /// The square whose piece a capture takes.
    #[inline(always)]
    pub fn capture_square(&self, capture: Move) -> Square {
        if capture.is_plain() {
            capture.to()
        } else {
            self.victim_square(capture).unwrap_or(capture.to())
        }
    }

    /// The square on which a move that is not plain could capture an enemy.
    #[inline(always)]
    fn victim_square(&self, mv: Move) -> Option<Square> {
        if let Some(Extra::Side(effect)) = self.extra(mv) {
            self.side_victim(mv, effect)
        } else if mv.is_en_passant() {
            Some(self.state.ep_victim)
        } else {
            Some(mv.to()).filter(|&to| mv.is_one_piece_move() && to != mv.from())
        }
    }

    /// The enemy that a legal move captures. Of several, the one that it lands on comes first.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        if mv.is_plain() {
            return self.board[mv.to()];
        }
        self.board[self.victim_square(mv)?]
    }

    /// Whether a legal move captures or promotes. Turning over is quiet where pieces turn back.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.victim(mv).is_some() || mv.promotion().is_some() && !self.tables.has_demotion
    }

    /// The piece that a legal move moves or drops. A pass counts as the king's, or the first kind's.
    #[inline(always)]
    pub fn moved_piece(&self, mv: Move) -> Piece {
        match self.board[mv.from()] {
            Some(piece) if !mv.is_pass() => piece,
            _ => Piece::new(self.side, mv.dropped().or(self.rules().royal).unwrap_or_default()),
        }
    }

    /// Whether a side has a piece other than its king and main pawns.
    #[inline(always)]
    pub fn has_non_pawns(&self, color: Color) -> bool {
        let others = self.of_kind(self.tables.pawns.kind) | self.of_kind(self.tables.royal);
        (self.of_color(color) & !others).any()
    }

    /// The hash after a move, unless the move is special or changes any rights.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (zobrist, piece, to) = (&self.tables.zobrist, self.moved_piece(mv), mv.to());
        let taken = self.board[to].map_or(0, |victim| zobrist.piece(victim, to));
        self.state.key
            ^ zobrist.black_to_move
            ^ zobrist.piece(piece, mv.from())
            ^ zobrist.piece(piece, to)
            ^ taken
    }

    /// The kinds of which a side holds at least one.
    #[inline(always)]
    pub fn in_hand(&self, color: Color) -> KindSet {
        self.held[color.index()]
    }

    #[inline(always)]
    pub fn count_in_hand(&self, piece: Piece) -> u16 {
        self.hands[piece.index()]
    }

    #[inline(always)]
    pub(super) fn change_hand(&mut self, piece: Piece, change: i16) {
        let (count, held) = (&mut self.hands[piece.index()], &mut self.held[piece.color().index()]);
        self.state.key ^= self.tables.zobrist.hand(piece, *count);
        *count = count.wrapping_add_signed(change);
        self.state.key ^= self.tables.zobrist.hand(piece, *count);
        *held = if *count > 0 { held.with(piece.kind()) } else { held.without(piece.kind()) };
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, B::single(square));
        self.put_in_mailbox(piece, square);
    }

    #[inline(always)]
    fn put_in_mailbox(&mut self, piece: Piece, square: Square) {
        self.board[square] = Some(piece);
        if piece.kind() == self.tables.royal {
            self.kings[piece.color().index()] = square;
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, B::single(square));
        self.board[square] = None;
    }

    /// To an empty square.
    #[inline(always)]
    pub(super) fn relocate(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(piece, B::single(from) ^ B::single(to));
        self.board[from] = None;
        self.put_in_mailbox(piece, to);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: B) {
        self.by_color[piece.color().index()] ^= squares;
        self.by_kind[piece.kind().index()] ^= squares;
    }

    /// Adds a piece on a square to the hashes, or takes it out.
    #[inline(always)]
    pub(super) fn hash_piece(&mut self, piece: Piece, square: Square) {
        self.hash_change(piece, self.tables.zobrist.piece(piece, square));
    }

    #[inline(always)]
    pub(super) fn hash_change(&mut self, piece: Piece, key: u64) {
        let part = if self.tables.piece(piece).is_pawn { 2 } else { piece.color().index() };
        self.state.key ^= key;
        self.state.part_keys[part] ^= key;
    }

    /// The en passant state's share of the hash.
    pub(super) fn ep_key(&self) -> u64 {
        let (zobrist, state) = (&self.tables.zobrist, &self.state);
        let victim = state.ep_squares.any().then_some(state.ep_victim);
        state
            .ep_squares
            .squares()
            .chain(victim)
            .fold(0, |key, square| key ^ zobrist.ep_squares[square])
    }

    /// Computes the hashes from nothing.
    pub(super) fn rehash(&mut self) {
        let tables = self.tables.clone();
        self.state.part_keys = [0; 3];
        self.state.key = self.ep_key() ^ (tables.zobrist.black_to_move * self.side.index() as u64);
        self.board.clone().pieces().for_each(|(square, piece)| self.hash_piece(piece, square));
        self.state.unmoved.squares().for_each(|s| self.state.key ^= tables.zobrist.unmoved[s]);
        self.promoted.squares().for_each(|s| self.state.key ^= tables.zobrist.promoted[s]);
        self.state.key ^= tables.zobrist.checks(self.state.checks_left);
        self.state.key ^= tables.zobrist.rare(self.rare_state());
        for piece in tables.stocked_pieces() {
            self.state.key ^= tables.zobrist.hand(piece, self.hands[piece.index()]);
        }
    }
}
