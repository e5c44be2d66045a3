//! Says why a text is not one legal move.

use super::description::Description;
use crate::board::{Bitboard, KindSet};
use crate::game::{Move, Position};

impl<B: Bitboard> Position<B> {
    pub(super) fn ambiguity(&self, found: &[Move]) -> String {
        let spellings: Vec<String> = found.iter().map(|&m| self.coordinates(m)).collect();
        format!("it is ambiguous: write {}", spellings.join(" or "))
    }

    pub(super) fn promotion_hint(&self, offered: &[Move]) -> String {
        let kinds = offered.iter().filter_map(|m| m.promotion()).collect::<KindSet>();
        let letters: Vec<String> =
            kinds.map(|kind| self.variant().piece(kind).letter.into()).collect();
        if letters.is_empty() {
            return "that move does not promote".into();
        }
        format!("it needs one of the promotion letters {}", letters.join(", "))
    }

    pub(super) fn why_not(&self, said: &Description) -> String {
        let (variant, us) = (self.variant(), self.side);
        let name = |square| variant.geometry.name(square);
        if variant.geometry.is_hole(said.to) {
            return format!("{} is not part of the board", name(said.to));
        }
        let origin =
            said.file.zip(said.rank).and_then(|(file, rank)| variant.geometry.at(file, rank));
        let meant = self
            .board
            .pieces()
            .filter(|&(from, piece)| piece.color() == us && self.fits(said, from));
        let mut reaching =
            meant.clone().filter(|&(from, piece)| self.reach(piece, from, true).has(said.to));
        if let Some((from, piece)) = reaching.next().filter(|_| self.has_king(us)) {
            return if self.arrivals(piece, Move::new(from, said.to)).is_empty() {
                "there is no piece to promote to".into()
            } else if self.exposes_king(from, said.to, said.to) {
                format!("it would leave {us}'s king in check")
            } else {
                format!("{us} may not make that move now")
            };
        }
        match (origin, origin.and_then(|from| self.board[from])) {
            (Some(from), None) => format!("there is no piece on {}", name(from)),
            (Some(from), Some(piece)) if piece.color() != us => {
                format!("the piece on {} is {}'s, and it is {us}'s move", name(from), !us)
            }
            (Some(from), Some(piece)) if self.fits(said, from) => {
                format!(
                    "the {} on {} cannot move to {}",
                    variant.piece(piece.kind()).name,
                    name(from),
                    name(said.to)
                )
            }
            _ => {
                let piece = said.kind.map_or("piece", |kind| &variant.piece(kind).name);
                format!("{us} has no such {piece} that can move to {}", name(said.to))
            }
        }
    }
}
