//! Castling rights, which here tell of every piece that has not moved.

use super::SetupWarning;
use crate::board::{Bitboard, Color, Square};
use crate::game::Position;
use crate::game::tables::Castlings;
use crate::rules::{Castling, Right};
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    /// Rights that are left open give all that the array can have.
    pub(super) fn set_up_rights(
        &mut self,
        rights: Option<&[Right]>,
        warnings: &mut Vec<SetupWarning>,
    ) {
        if self.rules().lists_unmoved_files {
            return self.set_up_unmoved_files(rights, warnings);
        }
        let Some(rule) = self.rules().castling_rule else {
            self.state.unmoved = match rights {
                Some(rights) => self.unmoved_by(rights, warnings),
                None => self.meaningful_rights(self.on_start_squares()),
            };
            return;
        };
        let (castlings, others) = rule.castlings(&self.rules().geometry, &self.board, rights);
        // The other rights can only be about first moves, so they are read with no castlings.
        self.castlings = Castlings::new(&[]).into();
        let pairs = castlings.iter().flat_map(|c| [c.king_from, c.partner_from]);
        let first_movers = match rights {
            Some(_) => self.unmoved_by(&others, warnings),
            None => self.meaningful_rights(self.on_start_squares()),
        };
        self.state.unmoved = first_movers | B::from_squares(pairs);
        self.set_castlings(castlings);
    }

    /// Keeps the castlings that there are rights to, and those to which a drop could give one.
    pub(super) fn set_castlings(&mut self, mut castlings: Vec<Castling>) {
        let rules = self.rules();
        let grants = rules.drops.as_ref().is_some_and(|drops| drops.grants_castling);
        for rule in rules.castling_rule.iter().filter(|_| grants) {
            let granted = rule.with_corners(&rules.geometry).filter(|c| !castlings.contains(c));
            castlings.extend(granted.collect::<Vec<_>>());
        }
        castlings.sort_by_key(|castling| (castling.color.index(), !castling.is_kingside()));
        self.castlings = Castlings::new(&castlings).into();
    }

    /// The squares that hold what they can have held at the start.
    pub(super) fn on_start_squares(&self) -> B {
        let stayed = self
            .board
            .pieces()
            .filter(|&(square, piece)| self.tables.piece(piece).unmoved_on.has(square));
        B::from_squares(stayed.map(|(square, _)| square))
    }

    fn unmoved_by(&self, rights: &[Right], warnings: &mut Vec<SetupWarning>) -> B {
        let (tables, rules, possible) = (&self.tables, self.rules(), self.on_start_squares());
        let mut unmoved = possible & tables.first_movers & !self.of_kind(tables.royal);
        let (mut moved, mut dropped) = (B::EMPTY, String::new());
        for &right in rights {
            if let Right::Moved(square) = right {
                moved |= B::single(square);
                continue;
            }
            let claimed = self.claimed_by(right, possible);
            // A side's letter says that its king is unmoved even where the partner is gone.
            let is_by_side = matches!(right, Right::Kingside(_) | Right::Queenside(_));
            if claimed.none() || is_by_side && !claimed.several() {
                dropped += &right.name(&rules.geometry);
            }
            unmoved |= claimed;
        }
        warnings.extend((!dropped.is_empty()).then(|| SetupWarning::Rights(excerpt(&dropped))));
        self.meaningful_rights(unmoved & !moved)
    }

    /// The pieces that a right says are unmoved, if they are among the `possible` ones.
    fn claimed_by(&self, right: Right, possible: B) -> B {
        let file_of = |square| self.rules().geometry.file(square) as u8;
        let leaper =
            |color| self.pieces(color, self.tables.royal) & possible & self.tables.first_movers;
        let pairs = |color, test: &dyn Fn(&Castling) -> bool| {
            let named =
                self.castlings_among(color, possible).filter(|(castling, _)| test(castling));
            named.fold(B::EMPTY, |claimed, (_, pair)| claimed | pair)
        };
        match right {
            Right::Kingside(color) => leaper(color) | pairs(color, &Castling::is_kingside),
            Right::Queenside(color) => leaper(color) | pairs(color, &|c| !c.is_kingside()),
            Right::File(color, file)
                if self.has_king(color) && file == file_of(self.king(color)) =>
            {
                leaper(color)
            }
            Right::File(color, file) => pairs(color, &|c| file_of(c.partner_from) == file),
            Right::Unmoved(square) => B::single(square) & possible,
            Right::Moved(_) => B::EMPTY,
        }
    }

    /// A side's castlings whose two pieces are among some, each with the pieces' squares.
    fn castlings_among(&self, color: Color, pieces: B) -> impl Iterator<Item = (&Castling, B)> {
        let all = self.castlings.list.iter().map(|squares| (&squares.castling, squares.pair));
        all.filter(move |&(castling, pair)| castling.color == color && (pair & !pieces).none())
    }

    pub(super) fn rights(&self) -> Vec<Right> {
        if self.rules().lists_unmoved_files {
            return Color::BOTH.into_iter().flat_map(|color| self.unmoved_files(color)).collect();
        }
        let unmoved = self.state.unmoved;
        let mut rights: Vec<Right> =
            Color::BOTH.into_iter().flat_map(|color| self.kings_rights(color)).collect();
        let mut implied = self.unmoved_by(&rights, &mut Vec::new());
        if self.rules().castling_rule.is_some() {
            let intact = Color::BOTH.into_iter().flat_map(|c| self.castlings_among(c, unmoved));
            implied = intact.fold(self.unmoved_by(&[], &mut Vec::new()), |all, pair| all | pair.1);
        }
        let mark = |square: Square| {
            if unmoved.has(square) { Right::Unmoved(square) } else { Right::Moved(square) }
        };
        rights.extend((implied ^ unmoved).squares().map(mark));
        rights
    }

    fn kings_rights(&self, color: Color) -> Vec<Right> {
        let (unmoved, rules, king) = (self.state.unmoved, self.rules(), self.king(color));
        if let Some(rule) = &rules.castling_rule {
            let right = |(castling, _)| rule.right(&rules.geometry, &self.board, castling);
            return self.castlings_among(color, unmoved).map(right).collect();
        }
        let can_castle = |kingside| {
            self.castlings_among(color, unmoved).any(|(c, _)| c.is_kingside() == kingside)
        };
        let sides = [(true, Right::Kingside(color)), (false, Right::Queenside(color))];
        let mut rights: Vec<Right> =
            sides.iter().filter(|side| can_castle(side.0)).map(|side| side.1).collect();
        let can_leap = self.has_king(color) && (unmoved & self.tables.first_movers).has(king);
        // The letter of the k-file would be read as the king's side.
        if rights.is_empty() && can_leap && rules.geometry.file_letter(king) != 'k' {
            rights.push(Right::File(color, rules.geometry.file(king) as u8));
        }
        rights
    }
}
