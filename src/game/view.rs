//! The board as a move would leave it, without making the move. It answers who could remove what
//! in the games where that takes more than the attack tables.

use super::{Delta, Position};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::rules::CaptureEffect;
use crate::rules::xbetza::Ends;

pub(super) struct BoardView<'a, B> {
    pub position: &'a Position<B>,
    delta: &'a Delta<B>,
    by_color: [B; 2],
}

impl<'a, B: Bitboard> BoardView<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, delta: &'a Delta<B>) -> Self {
        let mut by_color = Color::BOTH.map(|color| position.of_color(color) & !delta.removed);
        by_color[Color::White.index()] |= delta.walls;
        for (piece, square) in delta.added() {
            by_color[piece.color().index()] |= B::single(square);
        }
        BoardView { position, delta, by_color }
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> B {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn of_kinds(&self, kinds: KindSet) -> B {
        let mut squares = self.position.of_kinds(kinds) & !self.delta.removed;
        for (piece, square) in self.delta.added() {
            squares |= if kinds.has(piece.kind()) { B::single(square) } else { B::EMPTY };
        }
        squares
    }

    /// A wall that the move has made is not seen, but is [occupied](BoardView::occupied).
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let added = self.delta.added().find(|added| added.1 == square).map(|added| added.0);
        added.or(self.position.board[square].filter(|_| !self.delta.removed.has(square)))
    }

    #[inline(always)]
    pub fn is_unmoved(&self, square: Square) -> bool {
        (self.position.state.unmoved & !self.delta.removed).has(square)
    }

    pub fn imitated(&self) -> Option<Kind> {
        let moved = self.delta.mover.filter(|&kind| !self.position.tables.imitators.has(kind));
        moved.or(self.position.rare_state().imitated)
    }

    /// How a move of a side must be able to end to go to a square.
    #[inline(always)]
    pub fn ends_on(&self, square: Square, color: Color) -> Ends {
        if self.of_color(color).has(square) {
            Ends::FRIEND
        } else if !self.occupied().has(square) {
            Ends::MOVE
        } else if self.of_kinds(self.position.tables.royal_kinds).has(square) {
            Ends::CHECK
        } else {
            Ends::CAPTURE
        }
    }

    /// Whether one move of a side could remove all of some pieces, legally or not.
    #[inline(always)]
    pub fn can_remove(&self, victims: B, by: Color) -> bool {
        !victims.several() && self.is_attacked(victims.first(), by)
            || !self.position.tables.odd_attackers.is_empty() && self.can_remove_oddly(victims, by)
    }

    /// By the moves in the attackers' own tables.
    #[inline(always)]
    fn is_attacked(&self, square: Square, by: Color) -> bool {
        let position = self.position;
        let staying = position.pseudo_attackers(square, by) & !self.delta.removed;
        let mut attackers =
            staying.squares().filter_map(|from| Some((position.board[from]?, from)));
        attackers.any(|(piece, from)| self.attacks(piece, from, square))
            || self.delta.added().any(|(piece, from)| {
                piece.color() == by
                    && position.tables.move_table(piece).range[from].has(square)
                    && self.attacks(piece, from, square)
            })
    }

    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, to: Square) -> bool {
        let (tables, occupied) = (&self.position.tables, self.occupied());
        let (move_table, unmoved) = (tables.move_table(piece), self.is_unmoved(from));
        let ends =
            if move_table.is_walked { self.ends_on(to, piece.color()) } else { Ends::ATTACK };
        let reaches = |occupied| move_table.reaches(from, to, occupied, unmoved, ends);
        let unhoppable = tables.rules.capture_limits.unhoppable;
        reaches(occupied)
            && (!unhoppable.has(piece.kind()) || reaches(occupied & !self.of_kinds(unhoppable)))
            && self.may_take(piece, B::single(to))
    }

    #[inline(always)]
    pub fn may_take(&self, piece: Piece, victims: B) -> bool {
        (self.of_kinds(self.position.tables.piece(piece).barred_victims) & victims).none()
    }

    /// Whether one move of one piece could remove another.
    pub fn piece_can_remove(&self, piece: Piece, from: Square, victim: Square) -> bool {
        self.attacks(piece, from, victim) || self.removes_oddly(piece, from, B::single(victim))
    }

    fn can_remove_oddly(&self, wanted: B, by: Color) -> bool {
        let attackers = self.of_kinds(self.position.tables.odd_attackers) & self.of_color(by);
        let mut pieces = attackers.squares().filter_map(|from| Some((self.piece_at(from)?, from)));
        pieces.any(|(piece, from)| self.removes_oddly(piece, from, wanted))
    }

    /// By a side route, by moves of another kind, or by an explosion.
    fn removes_oddly(&self, piece: Piece, from: Square, wanted: B) -> bool {
        let (tables, mut found) = (self.position.tables.piece(piece), false);
        if (wanted & !tables.odd_range(from)).any() {
            return false;
        }
        let mut test = |mover: Square, to: Square, victims: B| {
            let Some(piece) = self.piece_at(mover) else { return };
            found |= (wanted & !(victims | self.blast(piece, mover, to))).none()
                && self.may_take(piece, victims);
        };
        self.for_each_side_move(piece, from, &mut |mv, victims| test(mv.from(), mv.to(), victims));
        if tables.explodes {
            for to in self.targets(piece, from, piece.color()).squares() {
                test(from, to, B::single(to) & self.occupied());
            }
        }
        found
    }

    fn blast(&self, piece: Piece, from: Square, to: Square) -> B {
        let victim = self.piece_at(to).filter(|_| to != from);
        match self.position.tables.piece(piece).capture_effect(victim) {
            Some(CaptureEffect::Explodes) => {
                let iron = self.of_kinds(self.position.rules().capture_limits.iron);
                self.position.blast_zone(piece, to, self.occupied() & !B::single(from)) & !iron
            }
            _ => B::EMPTY,
        }
    }

    /// Where a piece of a side could go by the table of `model`, which may be of the other colour.
    pub fn targets(&self, model: Piece, from: Square, color: Color) -> B {
        let (tables, occupied) = (&self.position.tables, self.occupied());
        let (move_table, unmoved) = (tables.move_table(model), self.is_unmoved(from));
        let royals = self.of_kinds(tables.royal_kinds);
        let by_ends = [
            (Ends::MOVE, !occupied),
            (Ends::CAPTURE, self.of_color(!color) & !royals),
            (Ends::CHECK, self.of_color(!color) & royals),
        ];
        by_ends.into_iter().fold(B::EMPTY, |all, (ends, squares)| {
            all | move_table.walked_targets(from, occupied, unmoved, ends) & squares
        })
    }
}
