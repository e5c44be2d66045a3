//! Legality by trial, for the rules that pin masks cannot express. Only the moves that could break
//! one are tried. The moves that the direct generator does not know are added here.

use super::pseudo_royals::Royals;
use super::turn::Turn;
use super::view::BoardView;
use super::{Delta, Move, MoveSink, Position, Stage};
use crate::board::{Bitboard, Color, KindSet, Square, cpu};
use crate::rules::xbetza::Ends;

mod sink;

use sink::Trial;

impl<B: Bitboard> Position<B> {
    /// The legal moves other than a pass, in any game that is not over.
    #[inline(never)]
    pub(super) fn generate_by_trial(
        &self,
        stage: Stage,
        kinds: KindSet,
        sink: &mut dyn MoveSink<B>,
    ) {
        cpu::fastest(
            #[inline(always)]
            || {
                let trial = &mut Trial::new(self, sink);
                if self.must_drop() {
                    return self.add_drops(
                        if stage == Stage::Noisy { KindSet::EMPTY } else { kinds },
                        trial,
                    );
                }
                self.generate_directly(stage, kinds, B::EMPTY, trial);
                if self.tables.side_moves.is_some() {
                    self.add_side_moves(stage, kinds, trial);
                }
                if self.rules().promotion.is_own_turn && stage != Stage::Quiet {
                    self.add_promotion_turns(kinds, trial);
                }
            },
        );
    }

    /// For a move that the direct generator has given.
    pub(super) fn survives_trial(&self, mv: Move) -> bool {
        self.turn() != Turn::Over && self.passes_trial(mv)
    }

    pub(super) fn passes_trial(&self, mv: Move) -> bool {
        !self.tables.may_need_trial || self.try_move(&self.royals(), mv)
    }

    fn try_move(&self, royals: &Royals<B>, mv: Move) -> bool {
        cpu::fastest(
            #[inline(always)]
            || {
                let delta = self.delta(mv);
                self.protects_pseudo_royals(royals, mv, &delta)
                    && !(self.bans_check_by(mv) && self.gives_check(&delta))
                    && !self.victim_is_immune(mv)
                    && (!self.tables.has_rare_rules || self.obeys_rare_rules(mv, &delta))
            },
        )
    }

    #[inline(always)]
    fn obeys_rare_rules(&self, mv: Move, delta: &Delta<B>) -> bool {
        let (tables, rules, us) = (&self.tables, self.rules(), self.side);
        // The pin masks have seen only the moves of the direct generator.
        let is_unmasked = tables.tries_royals || mv.is_extended() || mv.promotion().is_some();
        let must_part = self.is_bikjang() || rules.checks.bans_facing && is_unmasked;
        let tests_way = (tables.tries_royals || rules.leap_needs_safe_way)
            && !rules.king_capture
            && !mv.is_extended()
            && (tables.first_movers.any()
                || mv.is_castling()
                || tables.en_passant_kinds != KindSet::EMPTY)
            && self.royal_pieces(us).has(mv.from());
        let may_succeed =
            || self.state.check_info.may_succeed && self.of_kinds(rules.successors).has(mv.to());
        // An explosion en passant is the one threat that is no check.
        let removes_king = tables.blast_zones.is_some()
            && self.can_be_checked[(!us).index()]
            && delta.captured.has(self.king(!us));
        self.obeys_compulsory_drops(mv)
            && !removes_king
            && !(self.must_capture() && self.victim(mv).is_none())
            && (!self.is_succession(mv, us) || may_succeed())
            && (!tables.limits_captures || self.obeys_capture_limits(mv, delta))
            && (!is_unmasked || self.royals_are_safe(delta))
            && !(must_part && self.kings_face(delta))
            && (!tests_way || self.royal_passes_safely(mv))
    }

    #[inline(always)]
    fn bans_check_by(&self, mv: Move) -> bool {
        let rules = self.rules();
        rules.checks.is_banned
            || mv.dropped().is_some() && rules.drops.as_ref().is_some_and(|drops| drops.bans_checks)
            || rules.promotion.is_own_turn && mv.promotion().is_some()
    }

    #[inline(always)]
    fn victim_is_immune(&self, mv: Move) -> bool {
        let immune = self.rules().mutually_immune;
        !immune.is_empty()
            && self.victim(mv).is_some_and(|victim| {
                immune.has(victim.kind())
                    && self.tables.piece(victim).same_type.has(self.moved_piece(mv).kind())
            })
    }

    /// Whether a side would attack a square after a move.
    #[inline(always)]
    pub fn is_attacked_after(
        &self,
        square: Square,
        by: Color,
        delta: &Delta<B>,
        ends: Ends,
    ) -> bool {
        if self.tables.has_odd_attacks {
            return self.is_oddly_attacked_after(square, by, delta);
        }
        let occupied = delta.occupied(self.occupied());
        for from in (self.pseudo_attackers(square, by) & !delta.removed).squares() {
            if self.path_is_open(from, square, occupied, ends) {
                return true;
            }
        }
        by == self.side
            && delta.added().any(|(piece, from)| {
                let move_table = self.tables.move_table(piece);
                move_table.range[from].has(square)
                    && move_table.reaches(from, square, occupied, false, ends)
            })
    }

    #[inline(never)]
    fn is_oddly_attacked_after(&self, square: Square, by: Color, delta: &Delta<B>) -> bool {
        BoardView::new(self, delta).can_remove(B::single(square), by)
    }
}
