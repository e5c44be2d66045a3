//! A position, with the history that is needed to take moves back and to see repetitions.

use std::sync::Arc;

use super::attacks::Safety;
use super::{Move, Tables};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::variant::{Placement, Variant};

/// How many of each piece its owner holds, as a stock for promotions.
pub(super) type Hands = [u16; Piece::SLOTS];

#[derive(Clone)]
pub struct Position<B> {
    pub(super) tables: Arc<Tables<B>>,
    pub(super) board: Placement,
    by_color: [B; 2],
    pub(super) by_kind: [B; Kind::SLOTS],
    /// Where each king stands, or last stood.
    pub(super) kings: [Square; 2],
    pub(super) side: Color,
    pub(super) hands: Hands,
    /// The plies played before the first position, going by its move number.
    pub(super) earlier_plies: u64,
    pub(super) state: State<B>,
    pub(super) history: Vec<State<B>>,
}

/// What cannot be worked out again when a move is taken back.
#[derive(Clone, Copy, Default)]
pub(super) struct State<B> {
    pub safety: Safety<B>,
    /// The pieces that have never moved and still have a move that depends on it.
    pub unmoved: B,
    /// The squares on which a legal en passant capture can end.
    pub trail: B,
    /// The piece that such a capture takes.
    pub trail_maker: Square,
    pub key: u64,
    /// Hashes of White's other pieces, Black's, and all pawns.
    pub part_keys: [u64; 3],
    /// Plies since a capture or pawn move.
    pub quiet_plies: u32,
    /// How many plies back this position could have occurred.
    pub repeat_window: u32,
    pub last_move: Option<Move>,
    /// The piece that made the last move, before any promotion.
    pub moved: Option<Piece>,
    pub captured: Option<Piece>,
}

impl<B: Bitboard> Position<B> {
    /// A position with no rights or history. The caller checks that it is legal.
    pub(super) fn arrange(tables: Arc<Tables<B>>, placement: &Placement, side: Color) -> Self {
        let mut position = Position {
            tables,
            board: Placement::EMPTY,
            by_color: [B::EMPTY; 2],
            by_kind: [B::EMPTY; Kind::SLOTS],
            kings: [Square(0); 2],
            side,
            hands: [0; Piece::SLOTS],
            earlier_plies: side.index() as u64,
            state: State::default(),
            history: Vec::new(),
        };
        placement.pieces().for_each(|(square, piece)| position.put(piece, square));
        position
    }

    #[inline(always)]
    pub fn tables(&self) -> &Arc<Tables<B>> {
        &self.tables
    }

    #[inline(always)]
    pub fn variant(&self) -> &Variant {
        &self.tables.variant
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
    pub fn men(&self) -> impl Iterator<Item = (Piece, Square)> {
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

    /// Where the king stands, or stood when it was captured.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    #[inline(always)]
    pub fn has_king(&self, color: Color) -> bool {
        self.board[self.king(color)] == Some(Piece::new(color, self.variant().royal))
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.state.safety.in_check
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
    pub fn officer_key(&self, color: Color) -> u64 {
        self.state.part_keys[color.index()]
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.state.quiet_plies
    }

    /// The number of the move about to be made, from 1.
    pub fn move_number(&self) -> u64 {
        (self.earlier_plies + self.history.len() as u64) / 2 + 1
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
        if capture.is_en_passant() { self.state.trail_maker } else { capture.to() }
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn victim(&self, chosen: Move) -> Option<Piece> {
        if chosen.is_plain() {
            return self.board[chosen.to()];
        }
        let may_capture = !chosen.is_pass() && chosen.castling_index().is_none();
        self.board[self.capture_square(chosen)].filter(|_| may_capture)
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, chosen: Move) -> bool {
        self.victim(chosen).is_some() || chosen.promotion().is_some()
    }

    /// The piece that makes a legal move. A pass counts as the king's.
    #[inline(always)]
    pub fn mover_of(&self, chosen: Move) -> Piece {
        match self.board[chosen.from()] {
            Some(piece) if !chosen.is_pass() => piece,
            _ => Piece::new(self.side, self.variant().royal),
        }
    }

    /// Whether a side has a piece other than its king and main pawns.
    #[inline(always)]
    pub fn has_officers(&self, color: Color) -> bool {
        (self.of_color(color) & !self.of_kind(self.tables.pawns.kind)).several()
    }

    /// The hash after a move, unless the move is special or changes any rights.
    #[inline(always)]
    pub fn likely_key_after(&self, chosen: Move) -> u64 {
        let (keys, piece, to) = (&self.tables.keys, self.mover_of(chosen), chosen.to());
        let taken = self.board[to].map_or(0, |victim| keys.piece(victim, to));
        self.state.key
            ^ keys.black_to_move
            ^ keys.piece(piece, chosen.from())
            ^ keys.piece(piece, to)
            ^ taken
    }

    /// The kinds of which a side holds at least one.
    pub(super) fn in_hand(&self, color: Color) -> KindSet {
        self.tables
            .stocked
            .filter(|&kind| self.hands[Piece::new(color, kind).index()] > 0)
            .collect()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, B::single(square));
        self.board[square] = Some(piece);
        if piece.kind() == self.tables.variant.royal {
            self.kings[piece.color().index()] = square;
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, B::single(square));
        self.board[square] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: B) {
        self.by_color[piece.color().index()] ^= squares;
        self.by_kind[piece.kind().index()] ^= squares;
    }

    /// Adds a piece on a square to the hashes, or takes it out.
    #[inline(always)]
    pub(super) fn hash_piece(&mut self, piece: Piece, square: Square) {
        let key = self.tables.keys.piece(piece, square);
        let part = if self.tables.piece(piece).is_pawn { 2 } else { piece.color().index() };
        self.state.key ^= key;
        self.state.part_keys[part] ^= key;
    }

    /// The en passant state's share of the hash.
    pub(super) fn trail_key(&self) -> u64 {
        let (keys, state) = (&self.tables.keys, &self.state);
        let maker = state.trail.any().then_some(state.trail_maker);
        state.trail.squares().chain(maker).fold(0, |key, square| key ^ keys.trail[square])
    }

    /// Computes the hashes from nothing.
    pub(super) fn rehash(&mut self) {
        let tables = self.tables.clone();
        self.state.part_keys = [0; 3];
        self.state.key = self.trail_key() ^ (tables.keys.black_to_move * self.side.index() as u64);
        self.board.clone().pieces().for_each(|(square, piece)| self.hash_piece(piece, square));
        self.state.unmoved.squares().for_each(|s| self.state.key ^= tables.keys.unmoved[s]);
        for piece in tables.stocked_pieces() {
            self.state.key ^= tables.keys.hand(piece, self.hands[piece.index()]);
        }
    }
}
