//! The castling field of games in which it lists the first rank's unmoved pieces by their files:
//! `KQBCDFG` with gating, and `DE` for the Cambodian leaps.

use super::SetupWarning;
use crate::board::{Bitboard, Color, Square};
use crate::game::Position;
use crate::rules::{Castling, Right};
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    pub(super) fn set_up_unmoved_files(
        &mut self,
        rights: Option<&[Right]>,
        warnings: &mut Vec<SetupWarning>,
    ) {
        let rules = self.tables.rules.clone();
        let own = |color: Color| self.tables.first_ranks[color.index()] & self.of_color(color);
        let castlings_of = |rights: Option<&[Right]>| {
            let rule = rules.castling_rule;
            rule.map_or(Vec::new(), |rule| rule.castlings(&rules.geometry, &self.board, rights).0)
        };
        let pair =
            |castling: &Castling| B::from_squares([castling.king_from, castling.partner_from]);
        let mut unmoved =
            if rights.is_none() { own(Color::White) | own(Color::Black) } else { B::EMPTY };
        let (mut for_castling, mut dropped) = (Vec::new(), String::new());
        for &right in rights.unwrap_or_default() {
            let claimed = match right {
                // Once no piece can be gated, a file can only name a castling partner.
                Right::File(color, file) if !rules.gating || self.gate_rank(color).any() => {
                    own(color)
                        & rules
                            .geometry
                            .squares_where(|s| rules.geometry.file(s) == i32::from(file))
                }
                _ => {
                    for_castling.push(right);
                    castlings_of(Some(&[right])).first().map_or(B::EMPTY, pair)
                }
            };
            if claimed.none() {
                dropped += &right.name(&rules.geometry);
            }
            unmoved |= claimed;
        }
        // A king and a partner that are both unmoved may castle.
        let file = |color, square| Right::File(color, rules.geometry.file(square) as u8);
        let files = Color::BOTH
            .into_iter()
            .flat_map(|c| (own(c) & unmoved).squares().map(move |s| file(c, s)));
        let mut castlings =
            castlings_of(Some(&for_castling.into_iter().chain(files).collect::<Vec<_>>()));
        castlings.retain(|castling| (pair(castling) & !unmoved).none());
        warnings.extend((!dropped.is_empty()).then(|| SetupWarning::Rights(excerpt(&dropped))));
        self.set_castlings(castlings);
        // The field cannot speak of first moves from other ranks, such as a Diagram's pawns have.
        let [white, black] = self.tables.first_ranks;
        unmoved |= self.on_start_squares() & self.tables.first_movers & !(white | black);
        self.state.unmoved = self.meaningful_rights(unmoved);
    }

    pub(super) fn unmoved_files(&self, color: Color) -> Vec<Right> {
        let (rules, mut rights) = (self.rules(), Vec::new());
        let mut listed = self.state.unmoved & self.tables.first_ranks[color.index()];
        for (castling, rule) in self.castling_rights(color).zip(rules.castling_rule.iter().cycle())
        {
            let right = rule.right(&rules.geometry, &self.board, castling);
            listed &= !B::single(castling.partner_from);
            if !matches!(right, Right::File(..)) || self.gate_rank(color).none() {
                listed &= !B::single(castling.king_from);
            }
            rights.push(right);
        }
        let file = |square: Square| Right::File(color, rules.geometry.file(square) as u8);
        rights.into_iter().chain(listed.squares().map(file)).collect()
    }
}
