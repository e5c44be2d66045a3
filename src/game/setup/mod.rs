//! From an unchecked [`Setup`] to a legal position, and back.

mod en_passant;
mod error;
mod hands;
mod rights;
mod unmoved_files;

use std::sync::Arc;

pub use error::{SetupError, SetupWarning};

use super::{Delta, Position, Tables};
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::rules::{RareState, Setup};

impl<B: Bitboard> Position<B> {
    /// Also returns a warning for each right that had to be dropped.
    pub fn from_setup(
        tables: Arc<Tables<B>>,
        setup: &Setup,
    ) -> Result<(Self, Vec<SetupWarning>), SetupError> {
        let mut position = Position::arrange(tables, &setup.board, setup.side);
        let mut warnings = Vec::new();
        position.check_holes()?;
        position.set_up_hands(setup);
        position.check_kings()?;
        position.check_promotions()?;
        position.set_up_rights(setup.rights.as_deref(), &mut warnings);
        let checks = position.rules().checks.to_win.map(|all| setup.checks_left.unwrap_or(all));
        position.state.checks_left = checks.unwrap_or_default();
        position.set_up_rare_state(setup.rare);
        position.check_waiting_king()?;
        position.state.check_info = position.compute_check_info();
        warnings.extend(position.set_up_en_passant(&setup.ep_squares).err());
        position.state.halfmove_clock = setup.halfmove_clock;
        position.start_ply += 2 * setup.fullmove_number.saturating_sub(1);
        position.rehash();
        if position.tables.has_turn_rules {
            position.apply_turn_rules();
        }
        Ok((position, warnings))
    }

    /// The shortest setup that gives this position again.
    pub fn setup(&self) -> Setup {
        Setup {
            board: self.board.clone(),
            promoted: self.promoted.resized(),
            hands: self.listed_hands(),
            side: self.side,
            rights: Some(self.rights()),
            ep_squares: self.listed_ep_squares(),
            checks_left: self.rules().checks.to_win.map(|_| self.state.checks_left),
            rare: self.rare_state(),
            halfmove_clock: self.state.halfmove_clock,
            fullmove_number: self.move_number(),
        }
    }

    /// Keeps what the game has a rule for.
    fn set_up_rare_state(&mut self, given: RareState) {
        let (rules, imitators) = (&self.tables.rules, self.tables.imitators);
        let marked = rules.capture_limits.counter_strike;
        if rules.counting.is_some() || !imitators.union(marked).is_empty() {
            self.rare.push(RareState {
                count: rules.counting.and(given.count),
                imitated: given.imitated.filter(|&k| !imitators.is_empty() && !imitators.has(k)),
                shielded: given.shielded.common(marked),
            });
        }
    }

    fn check_holes(&self) -> Result<(), SetupError> {
        let stray = (self.occupied() & !self.tables.board).squares().next();
        stray.map_or(Ok(()), |hole| Err(SetupError::PieceOnHole(self.rules().geometry.name(hole))))
    }

    fn check_kings(&self) -> Result<(), SetupError> {
        if self.rules().has_duck && self.walls().several() {
            return Err(SetupError::Ducks(self.walls().count()));
        }
        if self.rules().several_royals.is_some() && self.of_kinds(self.tables.royal_kinds).none() {
            return Err(SetupError::NoRoyals);
        }
        let (rules, Some(royal)) = (self.rules(), self.rules().royal) else { return Ok(()) };
        for color in Color::BOTH {
            let count = self.count_with_hand(color, KindSet::EMPTY.with(royal));
            let letter = rules.letter(Piece::new(color, royal));
            let was_just_captured = count == 0 && rules.king_capture && color == self.side;
            if !rules.has_king(color) && count > 0 {
                return Err(SetupError::UnwantedKing { color, letter });
            } else if rules.has_king(color) && count != 1 && !was_just_captured {
                return Err(SetupError::Kings { color, letter, count });
            }
        }
        Ok(())
    }

    fn check_waiting_king(&self) -> Result<(), SetupError> {
        let (rules, color) = (self.rules(), !self.side);
        if rules.several_royals.is_some() {
            let mut waiting = self.with_history(0);
            waiting.side = color;
            if !waiting.royals_are_safe(&Delta::default()) {
                let square = rules.geometry.name(self.royal_pieces(color).first());
                return Err(SetupError::OppositeCheck { color, square });
            }
        }
        // A side may accept bikjang by passing in check.
        let has_passed = rules.checks.bikjang && self.kings_face(&Delta::default());
        if rules.king_capture || has_passed || !self.king_is_attacked(color) {
            return Ok(());
        }
        if self.facing_squares(color, self.occupied()).has(self.king(color)) {
            return Err(SetupError::FacingKings);
        }
        Err(SetupError::OppositeCheck { color, square: rules.geometry.name(self.king(color)) })
    }

    fn check_promotions(&self) -> Result<(), SetupError> {
        let (rules, geometry) = (self.rules(), &self.rules().geometry);
        for (square, piece) in self.board.pieces() {
            let choices = rules.promotion_choices(piece, square, KindSet::ALL);
            let had_to_promote = self.tables.piece(piece).zone.has(square)
                && self.tables.piece(piece).chooses
                && self.tables.side_moves.is_none()
                && self.tables.changers.is_empty()
                && !(self.tables.has_drops && self.tables.piece(piece).drop_region.has(square))
                && !rules.promotion.upgrades.iter().any(|pair| pair.1 == piece.kind())
                && !choices.has(piece.kind());
            // A piece may start in its zone, and castling may take it there.
            let mut starts = rules.start.board.squares_of(piece);
            let may_stand_there = starts.any(|start| geometry.rank(start) == geometry.rank(square));
            if had_to_promote && !may_stand_there && rules.shuffle.is_none() {
                return Err(SetupError::Unpromoted {
                    color: piece.color(),
                    piece: rules.piece(piece.kind()).name.clone(),
                    square: geometry.name(square),
                });
            }
        }
        Ok(())
    }
}
