//! Works out which material can never checkmate, in games where only checkmate wins.

use super::Tables;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::rules::Results;

#[derive(Default)]
pub struct DeadMaterial {
    /// Two kings alone are a draw.
    pub bare_kings: bool,
    /// So are two kings and one of these.
    pub lone: KindSet,
    /// So are two kings and any number of these, all on one colour.
    pub colour_bound: KindSet,
}

impl<B: Bitboard> Tables<B> {
    pub fn dead_material(&self) -> &DeadMaterial {
        self.dead_material.get_or_init(|| {
            let rules = &self.rules;
            let only_mate_wins = rules.results == Results::default()
                && !rules.king_capture
                && rules.baring.is_empty()
                && !(self.has_turn_rules || self.has_drops);
            if !only_mate_wins || !self.kings_keep_apart() {
                return DeadMaterial::default();
            }
            let steady = rules.kinds().filter(|&kind| {
                kind != self.royal
                    && rules.promotes_to(kind).is_empty()
                    && Color::BOTH
                        .iter()
                        .all(|&color| !self.move_table(Piece::new(color, kind)).needs_path_walk())
            });
            let cannot_mate =
                |&kind: &Kind| Color::BOTH.iter().all(|&color| !self.can_mate(color, kind));
            // A checked king has a flight square of the other colour that only the enemy
            // king could cover, and it cannot cover them all.
            let roomy = self.king_is_orthodox();
            DeadMaterial {
                bare_kings: true,
                lone: steady.clone().filter(cannot_mate).collect(),
                colour_bound: steady.filter(|&kind| roomy && self.is_colour_bound(kind)).collect(),
            }
        })
    }

    fn king(&self, color: Color) -> &super::MoveTable<B> {
        self.move_table(Piece::new(color, self.royal))
    }

    /// Whether the kings are leapers that can never check each other.
    fn kings_keep_apart(&self) -> bool {
        Color::BOTH.iter().all(|&color| {
            let king = self.king(color);
            king.has_tables()
                && self.board.squares().all(|from| {
                    let attackers =
                        self.origins[(!color).index()].by_kind(from)[self.royal.index()];
                    king.attacks_and_quiets(from, self.board) == (attackers, attackers)
                        && king.range[from] == attackers
                })
        })
    }

    fn king_is_orthodox(&self) -> bool {
        let geometry = &self.rules.geometry;
        let neighbours = |from| geometry.squares_where::<B>(|to| geometry.distance(from, to) == 1);
        geometry.holes.none()
            && geometry.files.min(geometry.ranks) > 1
            && geometry
                .squares()
                .all(|from| self.king(Color::White).range[from] == neighbours(from))
    }

    pub fn is_colour_bound(&self, kind: Kind) -> bool {
        let geometry = &self.rules.geometry;
        Color::BOTH.iter().all(|&color| {
            let move_table = self.move_table(Piece::new(color, kind));
            let keeps = |from| {
                move_table
                    .all_targets(from)
                    .squares()
                    .all(|to| geometry.is_dark(to) == geometry.is_dark(from))
            };
            geometry.squares().all(keeps)
        })
    }

    /// Whether a king and this piece can checkmate a bare king in any position.
    fn can_mate(&self, color: Color, kind: Kind) -> bool {
        let (piece, king) = (self.move_table(Piece::new(color, kind)), self.king(color));
        let mates = |victim: Square, from: Square| {
            let flights = self.king(!color).range[victim];
            let uncovered = flights & !piece.attacks(from, B::single(from));
            // The helping king must cover the first flight that the piece does not.
            let helpers = uncovered
                .squares()
                .next()
                .map_or(self.board, |flight| self.king(!color).range[flight]);
            (helpers & !flights & !B::from_squares([victim, from])).squares().any(|helper| {
                let covered = piece.attacks(from, B::from_squares([from, helper]));
                covered.has(victim) && (flights & !covered & !king.range[helper]).none()
            })
        };
        self.board
            .squares()
            .any(|from| piece.range[from].squares().any(|victim| mates(victim, from)))
    }
}
