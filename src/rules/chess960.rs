//! Castling from any array, as in Chess960: the king goes to a fixed file wherever it began, and a
//! position's rights name its partners.

use super::{Castling, Definition, Placement, Right};
use crate::board::{Color, Geometry, KindSet, Square};

/// Files and the rank count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastlingRule {
    /// By colour, the kinds that castle.
    pub kings: [KindSet; 2],
    pub partners: [KindSet; 2],
    /// From each side's own edge.
    pub rank: u8,
    /// Where the king ends.
    pub kingside_file: u8,
    pub queenside_file: u8,
    /// Picks among several kings.
    pub king_file: u8,
    /// `K` and `Q` mean the first partner found going inward from these files.
    pub kingside_partner_file: u8,
    pub queenside_partner_file: u8,
    /// FEN names the partners' files, and UCI has the king take its partner.
    pub is_chess960: bool,
}

impl CastlingRule {
    /// The castlings that some rights stand for, and the rights that the array cannot have.
    /// Rights that are left open give all that it can.
    pub fn castlings(
        &self,
        geometry: &Geometry,
        board: &Placement,
        rights: Option<&[Right]>,
    ) -> (Vec<Castling>, Vec<Right>) {
        let all = Color::BOTH.map(|color| [Right::Kingside(color), Right::Queenside(color)]);
        let (mut castlings, mut dropped) = (Vec::<Castling>::new(), Vec::new());
        for &right in rights.unwrap_or(all.as_flattened()) {
            let wing = |castling: &Castling| (castling.color, castling.is_kingside());
            match self.castling(geometry, board, right) {
                Some(castling) if castlings.contains(&castling) => {}
                Some(castling) if castlings.iter().all(|other| wing(other) != wing(&castling)) => {
                    castlings.push(castling);
                }
                _ => dropped.extend(rights.map(|_| right)),
            }
        }
        castlings.sort_by_key(|castling| (castling.color.index(), !castling.is_kingside()));
        (castlings, dropped)
    }

    /// The castlings of a king on its file with a partner in either corner.
    pub fn with_corners(&self, geometry: &Geometry) -> impl Iterator<Item = Castling> {
        let wings = [(geometry.files - 1, self.kingside_file), (0, self.queenside_file)];
        Color::BOTH.into_iter().flat_map(move |color| {
            wings.into_iter().filter_map(move |(corner, target)| {
                let on_file = |file: u8| geometry.at(file.into(), self.rank_of(color, geometry));
                let (king, partner) = (on_file(self.king_file)?, on_file(corner)?);
                Some(Castling::new(color, king, on_file(target)?, partner))
                    .filter(|_| king != partner)
            })
        })
    }

    fn rank_of(&self, color: Color, geometry: &Geometry) -> i32 {
        let rank = i32::from(self.rank);
        if color == Color::White { rank } else { i32::from(geometry.ranks) - 1 - rank }
    }

    /// The right that stands for a castling: its wing if that is enough, or else the partner's file.
    pub fn right(&self, geometry: &Geometry, board: &Placement, castling: &Castling) -> Right {
        let Castling { color, partner_from, .. } = *castling;
        let wing =
            if castling.is_kingside() { Right::Kingside(color) } else { Right::Queenside(color) };
        // The letter of the k-file would be read as the king's side.
        let needs_file = (self.is_chess960
            || self.castling(geometry, board, wing).as_ref() != Some(castling))
            && geometry.file_letter(partner_from) != 'k';
        if needs_file { Right::File(color, geometry.file(partner_from) as u8) } else { wing }
    }

    fn castling(&self, geometry: &Geometry, board: &Placement, right: Right) -> Option<Castling> {
        let (Right::Kingside(color) | Right::Queenside(color) | Right::File(color, _)) = right
        else {
            return None;
        };
        let rank = self.rank_of(color, geometry);
        let on_file = |file: u8| geometry.at(file.into(), rank).filter(|&s| !geometry.is_hole(s));
        let holding = |kinds: [KindSet; 2], file: u8| {
            on_file(file).filter(|&square| {
                board[square].is_some_and(|piece| {
                    piece.color() == color && kinds[color.index()].has(piece.kind())
                })
            })
        };
        let kings: Vec<Square> =
            (0..geometry.files).filter_map(|file| holding(self.kings, file)).collect();
        let king = match kings[..] {
            [king] => king,
            [first, ..] if self.is_chess960 => holding(self.kings, self.king_file).unwrap_or(first),
            _ => holding(self.kings, self.king_file)?,
        };
        let (king_file, partner_on) = (geometry.file(king) as u8, |f| holding(self.partners, f));
        let partner = match right {
            Right::Kingside(_) => {
                (king_file + 1..=self.kingside_partner_file).rev().find_map(partner_on)?
            }
            Right::File(_, file) => partner_on(file).filter(|&partner| partner != king)?,
            _ => (self.queenside_partner_file..king_file).find_map(partner_on)?,
        };
        let (file, inward) =
            if partner > king { (self.kingside_file, -1) } else { (self.queenside_file, 1) };
        on_file(file.checked_add_signed(inward)?)?;
        Some(Castling::new(color, king, on_file(file)?, partner))
    }
}

impl Definition {
    pub fn is_chess960(&self) -> bool {
        self.castling_rule.is_some_and(|rule| rule.is_chess960)
    }

    /// Lets the game be played from shuffled arrays, with the squares that its own castlings end
    /// on. Nothing changes unless it has one castling on each wing of each side, all alike.
    pub fn allow_chess960(&mut self) {
        let rule = self.castling_rule.or_else(|| self.own_castling_rule());
        self.castling_rule = rule.map(|rule| CastlingRule { is_chess960: true, ..rule });
        if rule.is_some() {
            self.pieces.iter_mut().for_each(|piece| piece.movement.castling.clear());
        }
    }

    /// The rule by which every shuffled array castles as the written one does, if there is one.
    pub(super) fn castling_rule_of_model(&self) -> Option<CastlingRule> {
        let castlers = self.kinds().filter(|&kind| !self.piece(kind).movement.castling.is_empty());
        let castlers = castlers.collect::<KindSet>().common(self.kinds_in_play());
        let rule = self.own_castling_rule()?;
        (rule.partners[0].count() == 1 && rule.kings[0] == castlers).then_some(rule)
    }

    /// Whether the game's rule only carries the pieces' own castling moves over to other arrays.
    pub fn castles_by_model(&self) -> bool {
        self.castling_rule.is_some()
            && self.shuffle.is_some()
            && self.pieces.iter().any(|piece| !piece.movement.castling.is_empty())
    }

    fn own_castling_rule(&self) -> Option<CastlingRule> {
        let (geometry, board) = (&self.geometry, &self.start.board);
        let own = super::castling::find(self);
        let white =
            |kingside| own.iter().find(|c| c.color == Color::White && c.is_kingside() == kingside);
        let (short, long) = (white(true)?, white(false)?);
        let kinds = |squares: [Square; 2]| {
            [squares.into_iter().filter_map(|square| Some(board[square]?.kind())).collect(); 2]
        };
        let rule = CastlingRule {
            kings: kinds([short.king_from, long.king_from]),
            partners: kinds([short.partner_from, long.partner_from]),
            rank: geometry.rank(short.king_from) as u8,
            kingside_file: geometry.file(short.king_to) as u8,
            queenside_file: geometry.file(long.king_to) as u8,
            king_file: geometry.file(short.king_from) as u8,
            kingside_partner_file: geometry.files - 1,
            queenside_partner_file: 0,
            is_chess960: false,
        };
        let derived = rule.castlings(geometry, board, None).0;
        (derived.len() == own.len() && own.iter().all(|c| derived.contains(c))).then_some(rule)
    }
}
