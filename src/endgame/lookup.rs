//! Looks positions up in the tables that are ready.

use std::collections::HashMap;

use super::layout::PieceSquares;
use super::material::MAX_PIECES;
use super::table::{Metric, TableView};
use super::{Material, TableValue};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::{Move, Position};
use crate::rules::Wdl;

/// Cheap to copy.
#[derive(Clone, Default)]
pub struct TableSet {
    views: HashMap<(Material, Metric), TableView>,
    most_pieces: u32,
}

/// What the tables say of a position or of a move, for the side that is to move or makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableVerdict {
    /// With no move-count rule.
    pub value: TableValue,
    /// Whether that rule lets the result happen. `None` if that takes a table which is not ready.
    pub within_move_rule: Option<bool>,
    /// The plies to the win or the next reset of the clock, where the way to the quickest win is too long.
    to_zeroing: Option<u16>,
}

/// A solved ending's legal placements with one side to move, and that side's longest win.
pub struct EndingSummary {
    /// Won, drawn and lost.
    pub counts: [u64; 3],
    pub longest: Option<(Vec<(Piece, Square)>, TableValue)>,
}

impl TableVerdict {
    /// The result under the move-count rule, if it is known.
    pub fn result(self) -> Option<Wdl> {
        Some(if self.within_move_rule? { self.value.result() } else { Wdl::Draw })
    }

    /// Whether the quickest way to the result fits on the clock.
    pub fn is_direct(self) -> bool {
        self.within_move_rule == Some(true) && self.to_zeroing.is_none()
    }

    /// Orders moves from the worst to the best. A winner who is short of time heads for a reset.
    pub fn merit(self) -> impl Ord + Copy + use<> {
        let sign = |result| match result {
            Wdl::Win => 1,
            Wdl::Draw => 0,
            Wdl::Loss => -1,
        };
        let (ruled, plain) =
            (sign(self.result().unwrap_or(self.value.result())), sign(self.value.result()));
        (ruled, plain, -plain * self.to_zeroing.map_or(0, |plies| 1 + i32::from(plies)), self.value)
    }
}

impl TableSet {
    pub(super) fn insert(&mut self, material: Material, metric: Metric, view: TableView) {
        self.most_pieces = self.most_pieces.max(material.count() as u32);
        self.views.insert((material, metric), view);
    }

    pub(super) fn view(&self, material: &Material, metric: Metric) -> Option<&TableView> {
        self.views.get(&(material.clone(), metric))
    }

    /// No position with more is in the tables.
    pub fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    pub fn summary(&self, material: &Material, side: Color) -> Option<EndingSummary> {
        let view = self.view(material, Metric::ToWin)?;
        let summary = view.summary(side);
        let longest = summary.longest.map(|index| view.position_at(index));
        Some(EndingSummary { counts: [summary.won, summary.drawn, summary.lost], longest })
    }

    pub fn verdict<B: Bitboard>(&self, position: &Position<B>) -> Option<TableVerdict> {
        let (value, left) = (self.value(position, Metric::ToWin)?, position.plies_to_draw());
        if value.plies().is_none_or(|plies| u32::from(plies) <= left) {
            return Some(TableVerdict { value, within_move_rule: Some(true), to_zeroing: None });
        }
        // No move resets a count.
        if position.rules().counting.is_some() && position.rare_state().count.is_some() {
            return Some(TableVerdict { value, within_move_rule: Some(false), to_zeroing: None });
        }
        let to_zeroing = self
            .value(position, Metric::ToZeroing)
            .map(|value| value.plies().filter(|&plies| u32::from(plies) <= left));
        Some(TableVerdict {
            value,
            within_move_rule: to_zeroing.map(|plies| plies.is_some()),
            to_zeroing: to_zeroing.flatten(),
        })
    }

    /// Every legal move's verdict, the best first, if the tables have them all.
    pub fn moves<B: Bitboard>(&self, position: &Position<B>) -> Option<Vec<(Move, TableVerdict)>> {
        let verdict = |mv| {
            let after = position.after(mv);
            let verdict = self.verdict(&after)?;
            let to_zeroing = verdict
                .to_zeroing
                .map(|plies| if after.halfmove_clock() == 0 { 1 } else { plies + 1 });
            Some((mv, TableVerdict { value: verdict.value.before_move(), to_zeroing, ..verdict }))
        };
        let mut moves =
            position.legal_moves().into_iter().map(verdict).collect::<Option<Vec<_>>>()?;
        moves.sort_by_key(|(_, verdict)| std::cmp::Reverse(verdict.merit()));
        Some(moves)
    }

    pub fn value<B: Bitboard>(&self, position: &Position<B>, metric: Metric) -> Option<TableValue> {
        if position.occupied().count() > self.most_pieces || position.has_rights() {
            return None;
        }
        if position.has_en_passant() {
            let value = |mv| {
                let after = position.after(mv);
                let zeroes = metric == Metric::ToZeroing && after.halfmove_clock() == 0;
                self.value(&after, metric).map(if zeroes {
                    TableValue::before_zeroing
                } else {
                    TableValue::before_move
                })
            };
            return position
                .legal_moves()
                .into_iter()
                .map(value)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .max();
        }
        let (mut pieces, mut squares) = ([None; MAX_PIECES], PieceSquares::default());
        for (place, (piece, square)) in position.piece_list().enumerate() {
            (pieces[place], squares[place]) = (Some(piece), square);
        }
        let view = self
            .views
            .get(&(Material::new(position.rules(), pieces.into_iter().flatten()), metric))?;
        let order = view.order(&pieces);
        let value = view
            .holds(&order, &squares)
            .then(|| view.value(&order, &squares, position.side_to_move()));
        value.filter(|&value| value != TableValue::ILLEGAL)
    }
}
