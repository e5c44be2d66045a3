//! Hands in a setup: pieces to drop, or the stock that promotions draw on.

use crate::board::{Bitboard, Piece};
use crate::game::Position;
use crate::game::position::Hands;
use crate::rules::Setup;

/// Leaves room in the counter for every piece on the board to be captured.
const MOST_IN_HAND: u16 = 10_000;

impl<B: Bitboard> Position<B> {
    /// The hands that the board suggests: the game's whole set, less what is on the board.
    fn implied_hands(&self) -> Hands {
        let (rules, mut hands) = (self.rules(), [0; Piece::SLOTS]);
        for piece in self.tables.stocked_pieces().filter(|_| !self.tables.has_drops) {
            let at_start = rules.start.board.squares_of(piece).count() as u16;
            let given = u16::from(rules.piece(piece.kind()).hand[piece.color().index()]);
            let on_board = self.pieces(piece.color(), piece.kind()).count() as u16;
            let left = (given + at_start).saturating_sub(on_board);
            hands[piece.index()] =
                if rules.promotion.captures_restock { left } else { left.min(given) };
        }
        hands
    }

    pub(in crate::game) fn set_up_hands(&mut self, setup: &Setup) {
        let (tables, hands) = (self.tables.clone(), self.hands_of(setup.hands.as_deref()));
        tables
            .stocked_pieces()
            .for_each(|piece| self.change_hand(piece, hands[piece.index()] as i16));
        if tables.marks_promoted {
            let can_be_marked = |&(piece, square): &(Piece, _)| {
                setup.promoted.has(square)
                    && piece.kind() != tables.royal
                    && tables.rules.piece(piece.kind()).turned_from.is_none()
            };
            self.promoted = B::from_squares(self.piece_list().filter(can_be_marked).map(|at| at.1));
        }
    }

    /// Pieces that cannot be dropped and that no promotion needs are not counted.
    fn hands_of(&self, listed: Option<&[Piece]>) -> Hands {
        let Some(pieces) = listed else { return self.implied_hands() };
        let mut hands = [0; Piece::SLOTS];
        for piece in pieces.iter().filter(|piece| self.tables.stocked.has(piece.kind())) {
            hands[piece.index()] = MOST_IN_HAND.min(hands[piece.index()] + 1);
        }
        hands
    }

    pub(super) fn listed_hands(&self) -> Option<Vec<Piece>> {
        let held = |piece: Piece| std::iter::repeat_n(piece, self.hands[piece.index()].into());
        if self.tables.has_drops {
            // Each side's last kinds first, which puts the pawns at the end.
            let mut pieces: Vec<Piece> = self.tables.stocked_pieces().flat_map(held).collect();
            pieces.sort_by_key(|piece| (piece.color().index(), std::cmp::Reverse(piece.kind())));
            return Some(pieces);
        }
        (self.hands != self.implied_hands())
            .then(|| self.tables.stocked_pieces().flat_map(held).collect())
    }
}
