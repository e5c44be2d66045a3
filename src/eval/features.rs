//! Finds the features of a position that the terms put a weight on.

use super::Model;
use super::families::Army;
use super::pawns::PawnStructure;
use super::sink::FeatureSink;
use super::terms::Term;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::game::Position;

/// Passed pawns care about kings up to this far away.
const FAR: i32 = 6;

/// What one side attacks.
#[derive(Clone, Copy)]
pub struct AttackInfo<B> {
    pub king: Option<Square>,
    by_pawns: B,
    /// By anything but the king.
    pub by_non_kings: B,
    pub by_all: B,
    /// The enemy non-pawns that a cheaper one attacks.
    outranked: B,
    /// Its non-pawns of the kinds that attack no enemy.
    idle: B,
    /// The number of non-pawns that attack the enemy king's ring.
    pub attackers: usize,
    /// Squares that its non-pawns attack and could give check from.
    pub checks: [(Kind, Square); MOST_CHECKS],
    pub check_count: usize,
}

pub const MOST_CHECKS: usize = 16;

impl<B: Bitboard> Model<B> {
    /// Adds all but what the main pawns alone decide, and returns each side's non-pawn material, and the non-pawns that attack no enemy.
    #[inline(always)]
    pub(super) fn add_piece_features(
        &self,
        position: &Position<B>,
        structure: PawnStructure<B>,
        sink: &mut impl FeatureSink,
    ) -> ([i32; 2], B) {
        let (mut material, walls) = ([0; 2], self.walls(position));
        let kings = self.kings(position);
        let mut attack_info = [
            self.pawn_attack_info(position, Color::White, kings[0]),
            self.pawn_attack_info(position, Color::Black, kings[1]),
        ];
        for color in Color::BOTH {
            let AttackInfo { by_pawns, king, .. } = attack_info[(!color).index()];
            material[color.index()] = self.add_non_pawn_features(
                position,
                color,
                (by_pawns, walls, king),
                structure.files,
                &mut attack_info[color.index()],
                sink,
            );
            sink.flip();
        }
        for color in Color::BOTH {
            let (own, enemy) = (&attack_info[color.index()], &attack_info[(!color).index()]);
            self.add_king_features(position, color, own.king, sink);
            self.add_king_attack_features(color, own, enemy, sink);
            self.add_threat_features(position, color, walls, own, enemy, sink);
            self.add_passed_pawn_features(position, color, structure.passers, own, enemy, sink);
            let baring = position.rules().baring;
            if !baring.is_empty() {
                let pieces = position.of_kinds(baring) & position.of_color(color);
                sink.add(Term::LastPieces.at(pieces.count() as usize), 1);
            }
            sink.add(Term::Tempo.at(0), (color == position.side_to_move()).into());
            sink.flip();
        }
        if self.families.has_terms {
            let armies = Color::BOTH.map(|color| {
                let AttackInfo { king, by_non_kings, by_all, check_count, .. } =
                    attack_info[color.index()];
                Army { color, king, by_non_kings, by_all, checks: check_count }
            });
            sink.lend(|sink| self.add_family_features(position, armies, sink));
            if self.families.has_reserves {
                material =
                    Color::BOTH.map(|c| material[c.index()] + self.reserve_material(position, c));
            }
        }
        (material, attack_info[0].idle | attack_info[1].idle)
    }

    #[inline(always)]
    fn pawn_attack_info(
        &self,
        position: &Position<B>,
        color: Color,
        king: Option<Square>,
    ) -> AttackInfo<B> {
        let by_pawns = self.pawn_attacks(self.pawns(position, color), color);
        let move_table = self.tables.move_table(Piece::new(color, self.families.king));
        AttackInfo {
            king,
            by_pawns,
            by_non_kings: by_pawns,
            by_all: match king {
                Some(king) => move_table.attacks(king, position.occupied()),
                None => self.attacks_of_kings(position, color),
            },
            outranked: B::EMPTY,
            idle: B::EMPTY,
            attackers: 0,
            checks: [(Kind(0), Square(0)); MOST_CHECKS],
            check_count: 0,
        }
    }

    #[inline(always)]
    fn add_non_pawn_features(
        &self,
        position: &Position<B>,
        color: Color,
        (unsafe_squares, walls, enemy_king): (B, B, Option<Square>),
        pawn_files: [u16; 2],
        attacks_of: &mut AttackInfo<B>,
        sink: &mut impl FeatureSink,
    ) -> i32 {
        let (regions, occupied, own) =
            (&self.regions, position.occupied(), position.of_color(color));
        let (own_pawns, enemy_pawns) = (self.pawns(position, color), self.pawns(position, !color));
        let ring = enemy_king.map_or(B::EMPTY, |king| regions.ring[(!color).index()][king]);
        let roomy = !(own_pawns | unsafe_squares | own & position.of_kind(self.families.king));
        let to_own_king = regions.distances_to(attacks_of.king, FAR / 2);
        let to_enemy_king = regions.distances_to(enemy_king, FAR);
        let posts = regions.outposts[color.index()] & attacks_of.by_pawns;
        let check_targets =
            if enemy_king.is_some() { !(own | unsafe_squares | walls) } else { B::EMPTY };
        let enemy_king = enemy_king.unwrap_or_default();
        let check_origins = self.tables.origins[color.index()].by_kind(enemy_king);
        let (mut material, mut by_non_pawns, mut by_cheaper) = (0, B::EMPTY, B::EMPTY);
        for &(kind, is_dearer) in &self.non_pawns {
            if is_dearer {
                by_cheaper = by_non_pawns;
            }
            attacks_of.outranked |= by_cheaper & position.of_kind(kind);
            let (piece, pieces) = (Piece::new(color, kind), own & position.of_kind(kind));
            if pieces.none() {
                continue;
            }
            let (move_table, mut by_kind) = (self.tables.move_table(piece), B::EMPTY);
            for square in pieces.squares() {
                let (attacks, moves) = move_table.attacks_and_moves(square, occupied);
                by_kind |= attacks;
                material += self.material[kind.index()];
                sink.placement(piece, square);
                sink.mobility(kind, (moves & roomy).count());
                let ring_squares = (attacks & ring).count();
                attacks_of.attackers += usize::from(ring_squares > 0);
                sink.add(Term::KingRing.of(kind, 0), ring_squares as i32);
                sink.add(
                    Term::KingDistance.of(kind, 0),
                    i32::from(to_own_king[square.index()]) - FAR / 2,
                );
                sink.add(
                    Term::KingDistance.of(kind, 1),
                    i32::from(to_enemy_king[square.index()]) - FAR,
                );
                let lacks_pawns = |files: u16| i32::from(files & regions.file_bit[square] == 0);
                sink.add(Term::OpenFile.of(kind, 0), lacks_pawns(pawn_files[color.index()]));
                sink.add(Term::OpenFile.of(kind, 1), lacks_pawns(pawn_files[0] | pawn_files[1]));
            }
            if (by_kind & position.of_color(!color)).none() {
                attacks_of.idle |= pieces;
            }
            for square in (pieces & posts).squares() {
                let evictors = enemy_pawns
                    & regions.neighbour_files[square]
                    & regions.ahead[color.index()][square];
                sink.add(Term::Outpost.of(kind, 0), evictors.none().into());
            }
            sink.add(Term::Pair.of(kind, 0), pieces.several().into());
            for square in (by_kind & check_origins[kind.index()] & check_targets).squares() {
                attacks_of.checks[attacks_of.check_count % MOST_CHECKS] = (kind, square);
                attacks_of.check_count +=
                    usize::from((move_table.between(square, enemy_king) & occupied).none());
            }
            by_non_pawns |= by_kind;
        }
        attacks_of.by_non_kings |= by_non_pawns;
        attacks_of.by_all |= attacks_of.by_non_kings;
        material
    }

    #[inline(always)]
    fn add_threat_features(
        &self,
        position: &Position<B>,
        color: Color,
        walls: B,
        own: &AttackInfo<B>,
        enemy: &AttackInfo<B>,
        sink: &mut impl FeatureSink,
    ) {
        let (tables, pawns) = (&self.tables, self.pawns(position, color));
        let pieces = position.of_color(color) & !(walls | position.of_kind(self.families.king));
        let threats = [enemy.by_pawns & !pawns, enemy.outranked, enemy.by_all & !own.by_all];
        for square in (pieces & (threats[0] | threats[1] | threats[2])).squares() {
            let Some(victim) = position.piece_at(square) else { continue };
            for (column, threatened) in threats.iter().enumerate() {
                sink.add(Term::Threatened.of(victim.kind(), column), threatened.has(square).into());
            }
        }
        let pushed = tables.pawns.advance(pawns, color) & tables.board & !position.occupied();
        let safely_pushed = pushed & !enemy.by_pawns & (own.by_all | !enemy.by_all);
        let targets = position.of_color(!color) & !(walls | position.of_kind(tables.pawns.kind));
        sink.add(
            Term::PawnPushThreat.at(0),
            (self.pawn_attacks(safely_pushed, color) & targets).count() as i32,
        );
    }

    #[inline(always)]
    fn add_passed_pawn_features(
        &self,
        position: &Position<B>,
        color: Color,
        passers: B,
        own: &AttackInfo<B>,
        enemy: &AttackInfo<B>,
        sink: &mut impl FeatureSink,
    ) {
        let (regions, pawns) = (&self.regions, &self.tables.pawns);
        for stop in
            (pawns.advance(passers & position.of_color(color), color) & self.tables.board).squares()
        {
            let steps =
                usize::from(regions.steps_left[color.index()][stop.offset(-pawns.forward(color))]);
            let distance = |king| {
                i32::from(regions.distances_to(king, FAR / 2)[stop.index()]).min(FAR) - FAR / 2
            };
            sink.add(
                Term::PassedFree.at(steps),
                (!(position.occupied() | enemy.by_all).has(stop)).into(),
            );
            sink.add(Term::PassedOwnKing.at(steps), distance(own.king));
            sink.add(Term::PassedEnemyKing.at(steps), distance(enemy.king));
        }
    }
}
