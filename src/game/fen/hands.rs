//! The stock of pieces that promotions draw on, written in brackets after the board.

use crate::board::{Bitboard, Color, Piece};
use crate::game::Position;
use crate::game::position::Hands;

/// Leaves room in the counter for every piece on the board to be captured.
const MOST_IN_HAND: u16 = 10_000;

impl<B: Bitboard> Position<B> {
    /// The hands that the board suggests: the game's whole set, less what is on the board.
    fn implied_hands(&self) -> Hands {
        let (variant, mut hands) = (self.variant(), [0; Piece::SLOTS]);
        for piece in self.tables.stocked_pieces() {
            let at_start = variant.start.squares_of(piece).count() as u16;
            let given = u16::from(variant.piece(piece.kind()).hand[piece.color().index()]);
            let on_board = self.pieces(piece.color(), piece.kind()).count() as u16;
            let left = (given + at_start).saturating_sub(on_board);
            hands[piece.index()] =
                if variant.promotion.captures_restock { left } else { left.min(given) };
        }
        hands
    }

    pub(super) fn read_hands(&self, field: Option<&str>) -> Result<Hands, String> {
        let Some(letters) = field else { return Ok(self.implied_hands()) };
        let mut hands = [0; Piece::SLOTS];
        for letter in letters.chars().filter(|&letter| letter != '-') {
            let kind = self.variant().kind_of(letter);
            let kind = kind.ok_or_else(|| format!("unknown piece letter '{letter}' in hand"))?;
            let color = Color::of_letter(letter);
            if self.tables.stocked.has(kind) {
                let count = &mut hands[Piece::new(color, kind).index()];
                *count = MOST_IN_HAND.min(*count + 1);
            }
        }
        Ok(hands)
    }

    pub(super) fn write_hands(&self) -> String {
        if self.hands == self.implied_hands() {
            return String::new();
        }
        let held = |piece: Piece| {
            std::iter::repeat_n(self.variant().letter(piece), self.hands[piece.index()].into())
        };
        format!("[{}]", self.tables.stocked_pieces().flat_map(held).collect::<String>())
    }
}
