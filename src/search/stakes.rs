//! What a move wins in games where more than material is at stake.

use super::style::Exchanges;
use super::worker::SearchWorker;
use super::{blast, irregular, see};
use crate::board::{Bitboard, Square, cpu};
use crate::eval::{KING_VALUE, wins_by_castling};
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Whether the captures that follow from a move leave its maker at least `threshold` up.
    #[inline(always)]
    pub fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        if self.style.exchanges == Exchanges::Material {
            see::see_ge(&self.position, self.model, mv, threshold)
        } else {
            self.see_ge_with_stakes(mv, threshold)
        }
    }

    /// What a move wins if there is no answer.
    #[inline(always)]
    pub fn gain(&self, mv: Move) -> i32 {
        if self.style.exchanges == Exchanges::Material {
            see::gain(&self.position, self.model, mv)
        } else {
            self.gain_with_stakes(mv)
        }
    }

    #[inline(never)]
    fn see_ge_with_stakes(&self, mv: Move, threshold: i32) -> bool {
        let (position, model) = (&self.position, self.model);
        if self.style.exchanges == Exchanges::Unknown {
            return true;
        }
        if mv.is_pass() || mv.is_castling() {
            return threshold <= 0;
        }
        cpu::fastest(
            #[inline(always)]
            || {
                if let Some(table) = &position.tables().blast {
                    return blast::see(position, model, table, mv) >= threshold;
                }
                let (us, gain) = (position.side_to_move(), self.gain_with_stakes(mv));
                if self.style.exchanges == Exchanges::Irregular {
                    return gain >= KING_VALUE
                        || gain >= threshold
                            && gain - irregular::loss(position, model, mv) >= threshold;
                }
                let vital = model.vital_pieces(position, us) | model.vital_pieces(position, !us);
                let value_on = |square: Square| {
                    if vital.has(square) {
                        KING_VALUE
                    } else {
                        see::value_on(position, model, square)
                    }
                };
                let arriving = mv.promotion().unwrap_or(position.moved_piece(mv).kind());
                let standing =
                    if vital.has(mv.from()) { KING_VALUE } else { model.value(arriving) };
                let surplus = gain - threshold;
                gain == KING_VALUE
                    || surplus >= standing
                    || surplus >= 0 && see::swap_off(position, value_on, mv, standing - surplus)
            },
        )
    }

    /// [`KING_VALUE`] for a move that seems to win the game.
    #[inline(never)]
    fn gain_with_stakes(&self, mv: Move) -> i32 {
        let (position, model) = (&self.position, self.model);
        let (piece, captures) = (position.moved_piece(mv), position.victim(mv).is_some());
        let material = if self.style.exchanges == Exchanges::Irregular {
            irregular::gain(position, model, mv)
        } else {
            see::gain(position, model, mv)
        };
        if self.style.exchanges == Exchanges::Unknown {
            return material;
        }
        if captures && self.style.exchanges == Exchanges::Blasts {
            return blast::balance(position, model, position.delta(mv).captured);
        }
        let takes_vital = captures
            && model.vital_pieces(position, !piece.color()).has(position.capture_square(mv));
        if takes_vital || model.nears_flag(piece, mv) == Some(0) || wins_by_castling(position, mv) {
            KING_VALUE
        } else if self.style.counts_checks && position.gives_check(&position.delta(mv)) {
            model.check_gain(position).map_or(KING_VALUE, |gain| material + gain)
        } else {
            material
        }
    }
}
