//! Threats, as move ordering sees them: where a piece is attacked, and where it would make a threat.

use super::Model;
use crate::board::{Bitboard, Kind, Piece};
use crate::game::Position;

/// Pieces are told apart by value into this many classes, from the pawn's up. Dearer ones share the last.
const CLASSES: usize = 5;

/// The army of the side that has just moved. The default has no threats.
#[derive(Default)]
pub struct Dangers<B> {
    attacked: B,
    /// By class, what the pieces of lower classes attack.
    by_cheaper: [B; CLASSES],
    /// By class, the pieces that are dearer or undefended.
    victims: [B; CLASSES],
}

/// [`Dangers`] for one kind of piece of the side to move.
#[derive(Clone, Copy, Default)]
pub struct KindDangers<B> {
    pub attacked: B,
    pub by_cheaper: B,
    /// Where it would attack a dearer or undefended piece, if the enemy's moves mirror its own.
    pub threatening: B,
}

/// By kind. The main pawn and the kings have the lowest.
pub(super) fn classes(non_pawns: &[(Kind, bool)]) -> [u8; Kind::SLOTS] {
    let (mut classes, mut class) = ([0; Kind::SLOTS], 0);
    for &(kind, is_dearer) in non_pawns {
        class = (class + u8::from(is_dearer)).min(CLASSES as u8 - 1);
        classes[kind.index()] = class;
    }
    classes
}

impl<B: Bitboard> Model<B> {
    #[inline(always)]
    pub fn dangers(&self, position: &Position<B>) -> Dangers<B> {
        let (them, occupied) = (!position.side_to_move(), position.occupied());
        let pawns = self.pawns(position, them);
        let (mut attacked, mut cheaper) = (self.pawn_attacks(pawns, them), pawns);
        let (mut dangers, mut class) = (Dangers::<B>::default(), 0);
        let army = self.army(position, them) & !position.of_kind(self.families.king);
        for kind in self.non_pawns.iter().map(|entry| entry.0).chain([self.families.king]) {
            if self.class(kind) > class {
                dangers.victims[class] = army & !cheaper;
                class = self.class(kind);
                dangers.by_cheaper[class] = attacked;
            }
            let (table, pieces) =
                (self.tables.move_table(Piece::new(them, kind)), position.pieces(them, kind));
            for from in pieces.squares() {
                attacked |= table.attacks(from, occupied);
            }
            cheaper |= pieces;
        }
        dangers.attacked = attacked;
        dangers.victims.iter_mut().for_each(|victims| *victims |= army & !attacked);
        dangers
    }

    #[inline(always)]
    pub fn dangers_for(
        &self,
        position: &Position<B>,
        dangers: &Dangers<B>,
        kind: Kind,
    ) -> KindDangers<B> {
        let (them, class, mut threatening) = (!position.side_to_move(), self.class(kind), B::EMPTY);
        if kind == self.tables.pawns.kind {
            threatening = self.pawn_attacks(dangers.victims[class], them);
        } else if kind != self.families.king {
            let backwards = self.tables.move_table(Piece::new(them, kind));
            for victim in dangers.victims[class].squares() {
                threatening |= backwards.attacks(victim, position.occupied());
            }
        }
        KindDangers {
            attacked: dangers.attacked,
            by_cheaper: dangers.by_cheaper[class],
            threatening,
        }
    }

    #[inline(always)]
    fn class(&self, kind: Kind) -> usize {
        usize::from(self.classes[kind.index()]).min(CLASSES - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::position;

    #[test]
    fn a_piece_sees_cheaper_attackers_and_what_it_could_threaten() {
        // Only Black's knight is undefended.
        let position = position::<u64>("chess", Some("6kr/6p1/8/8/8/n7/8/4K3 w"));
        let model = Model::tuned(position.tables().clone());
        let (rules, dangers) = (position.rules(), model.dangers(&position));
        let of = |letter| {
            let kind = rules.kinds().find(|&kind| rules.piece(kind).letter == letter).unwrap();
            model.dangers_for(&position, &dangers, kind)
        };
        let names = |squares: u64| {
            squares.squares().map(|at| rules.geometry.name(at)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names(of('P').by_cheaper), "");
        assert_eq!(names(of('B').by_cheaper), "f6 h6");
        assert_eq!(names(of('R').by_cheaper), "b1 c2 c4 b5 f6 h6");
        assert_eq!(names(of('Q').by_cheaper), "b1 h1 c2 h2 h3 c4 h4 b5 h5 f6 h6 h7 g8");
        assert_eq!(names(of('P').threatening), "b2 g7");
        assert_eq!(names(of('N').threatening), "b1 c2 c4 b5 g6 f7");
        assert_eq!(names(of('K').threatening), "");
    }
}
