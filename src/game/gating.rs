//! Gating, as in Seirawan chess: a first move may bring a piece from the hand onto the square it leaves.

use super::{Extra, Move, MoveKind, Position};
use crate::board::{Bitboard, Color, Kind, Piece};

/// In a move's extra byte, beside the kind: the gate is the castling partner's square.
const AT_PARTNER: u8 = 128;

impl<B: Bitboard> Position<B> {
    /// The squares of a side's pieces that still have the right, whatever its hand holds.
    #[inline(always)]
    pub fn gates(&self, color: Color) -> B {
        self.state.unmoved & self.gate_rank(color)
    }

    /// A side's first rank, while it has a piece to bring in or can gain one.
    #[inline(always)]
    pub(super) fn gate_rank(&self, color: Color) -> B {
        let rules = self.rules();
        let is_open = rules.gating && (!self.in_hand(color).is_empty() || rules.captures_to_hand());
        if is_open { self.tables.first_ranks[color.index()] } else { B::EMPTY }
    }

    /// Calls `visit` with each way in which a legal move can bring a piece in.
    pub(super) fn for_each_gating(&self, base: Move, mut visit: impl FnMut(Move)) {
        let castling = base.castling(self.side);
        let mut gates = self.gates(self.side);
        if let Some(castling) = castling {
            gates &= !B::from_squares([castling.king_to, castling.partner_to]);
        } else if !base.is_plain() {
            return;
        }
        let partner = castling.map(|castling| (castling.partner_from, AT_PARTNER));
        for (gate, mark) in [(base.from(), 0)].into_iter().chain(partner) {
            for kind in self.in_hand(self.side).filter(|_| gates.has(gate)) {
                if self.tables.piece(Piece::new(self.side, kind)).drop_region.has(gate) {
                    visit(base.extended(kind.0 | mark));
                }
            }
        }
    }

    pub(super) fn gate_of(&self, mv: Move, byte: u8) -> Extra<B> {
        let square = match mv.kind() {
            MoveKind::Castling { partner } if byte & AT_PARTNER != 0 => partner,
            _ => mv.from(),
        };
        Extra::Gate { kind: Kind(byte & !AT_PARTNER), square }
    }
}
