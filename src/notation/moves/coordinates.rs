//! Spells legal moves in coordinates.

use super::description::{CASTLING_SUFFIX, EN_PASSANT_SUFFIX};
use super::way::UNLOADING_SIGNS;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::{Extra, Move, Position};

impl<B: Bitboard> Position<B> {
    /// As in UCI: `e2e4`, `b7b8q`, `c7c8+`, `P@e4`, the king's move for castling, `0000` for a pass.
    pub fn coordinates(&self, mv: Move) -> String {
        let (rules, geometry) = (self.rules(), &self.rules().geometry);
        if mv.is_pass() {
            return self.passing_square().map_or("0000".into(), |s| geometry.name(s).repeat(2));
        }
        if let Some(kind) = mv.dropped() {
            let symbol = rules.symbol(Piece::new(Color::White, kind));
            return format!("{symbol}@{}", geometry.name(mv.to()));
        }
        match self.extra(mv) {
            Some(Extra::Duck(duck)) => {
                // As if the duck came from where the piece has gone.
                let base = self.base_coordinates(mv);
                let to = self.partner_as_target(mv).unwrap_or(mv.to());
                format!("{base},{}{}", geometry.name(to), geometry.name(duck))
            }
            Some(Extra::Gate { kind, square }) => {
                let letter = rules.piece(kind).letter.to_ascii_lowercase();
                match square == mv.from() {
                    true => format!("{}{letter}", self.base_coordinates(mv)),
                    false => {
                        format!("{}{}{letter}", geometry.name(square), geometry.name(mv.from()))
                    }
                }
            }
            Some(Extra::Side(effect)) => {
                let victims =
                    effect.victims.squares().map(|square| format!("x{}", geometry.name(square)));
                let unloading = effect
                    .unloads_on
                    .map(|square| format!("{}{}", UNLOADING_SIGNS[0], geometry.name(square)));
                self.base_coordinates(mv) + &String::from_iter(victims.chain(unloading))
            }
            None => self.base_coordinates(mv),
        }
    }

    pub(super) fn base_coordinates(&self, mv: Move) -> String {
        let (rules, geometry) = (self.rules(), &self.rules().geometry);
        let (to, suffix) = match self.partner_as_target(mv) {
            Some(partner) if self.is_claimed(partner, mv) => (mv.to(), CASTLING_SUFFIX),
            partner => (partner.unwrap_or(mv.to()), ""),
        };
        let mut text = geometry.name(mv.from()) + &geometry.name(to) + suffix;
        let letter = |kind| rules.piece(kind).letter.to_ascii_lowercase();
        text.extend(self.turning_sign(mv).map(Into::into).or(mv.promotion().map(letter)));
        if mv.is_en_passant() && self.has_lookalike(mv) {
            text += EN_PASSANT_SUFFIX;
        }
        text
    }

    /// `+` if the move turns its piece over, and `-` if it turns it back.
    pub fn turning_sign(&self, mv: Move) -> Option<char> {
        let (rules, after) = (self.rules(), mv.promotion()?);
        let before = self.moved_piece(mv).kind();
        if rules.piece(after).turned_from.is_some_and(|from| rules.same_type(from).has(before)) {
            return Some('+');
        }
        (rules.piece(before).turned_from == Some(after)).then_some('-')
    }

    /// Fairy-Stockfish passes by moving the king, or else the first piece, to where it stands.
    pub(super) fn passing_square(&self) -> Option<Square> {
        let us = self.side_to_move();
        let king = self.has_king(us).then(|| self.king(us));
        let square = king.or_else(|| (self.of_color(us) & !self.walls()).squares().next());
        // A side move may be spelled so too.
        let is_free = || self.tables().side_movers.is_empty();
        square.filter(|_| self.rules().results.two_passes_end && is_free())
    }

    /// The partner's square, which stands for a castling in Chess960, and for one that looks like
    /// another move.
    fn partner_as_target(&self, mv: Move) -> Option<Square> {
        let partner = mv.castling(self.side_to_move())?.partner_from;
        let looks_like_pass = mv.from() == mv.to() && self.passing_square().is_some();
        (self.rules().is_chess960() || looks_like_pass || self.has_lookalike(mv)).then_some(partner)
    }

    /// Whether another move of the same piece could be spelled as ending on this square.
    fn is_claimed(&self, square: Square, mv: Move) -> bool {
        let mut others = self.legal_moves().into_iter().filter(|&other| other.base() != mv.base());
        others.any(|other| {
            other.from() == mv.from()
                && (other.to() == square || self.partner_as_target(other) == Some(square))
        })
    }

    /// Whether another legal move has the same squares and promotion.
    pub(super) fn has_lookalike(&self, mv: Move) -> bool {
        let look = |candidate: Move| (candidate.from(), candidate.to(), candidate.promotion());
        let mut others =
            self.legal_moves().into_iter().filter(|&m| m.base() != mv.base() && !m.is_pass());
        others.any(|other| look(other) == look(mv))
    }
}
