//! The expected result of a position in a game with dice, before the roll.
//!
//! An attack there is a race: the attacker's face against the face that lets
//! the victim get away.

use std::sync::Arc;

use super::network::OUTPUT_CENTIPAWNS;
use super::{EvalCache, Model};
use crate::board::{Bitboard, Color, Kind, Piece, Square, cpu};
use crate::game::{Position, Roll, Tables};
use crate::rules::DIE_FACES;

/// The value of a won game. A draw is 0, and a loss the negative.
pub const CERTAIN: i32 = 30_000;

/// The lead, in centipawns, that gives an expected result of about 85%.
const CLEAR_LEAD: f32 = 900.0;
/// A second piece for one face of the die is worth this share of the first.
const SPARE_SHARE: f32 = 0.7;
/// The worth of a face's nearest piece, by the moves that it needs to take the king.
const MENACE: [f32; 8] = [0.0, 150.0, 150.0, 90.0, 55.0, 30.0, 15.0, 0.0];
/// The chance of rolling one face before the opponent rolls another: moving first, and second.
const RACE: [f32; 2] = [6.0 / 11.0, 5.0 / 11.0];
/// Even a bare king wins some races.
const SUREST: f32 = 0.97;

pub struct DiceModel<B> {
    tables: Arc<Tables<B>>,
    values: [f32; Kind::SLOTS],
    /// For each kind, the faces that move it, as bits.
    faces: [u8; Kind::SLOTS],
    /// By piece, target and origin, the moves needed to capture there on an empty board.
    moves_needed: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct DiceSide<B> {
    worth: f32,
    attacks: B,
    /// The faces that take the enemy king, as bits.
    fatal_faces: u8,
}

impl<B: Bitboard> DiceModel<B> {
    /// `values` are those of the kinds, in centipawns.
    pub fn new(tables: Arc<Tables<B>>, values: &[i32; Kind::SLOTS]) -> Self {
        let mut faces = [0; Kind::SLOTS];
        let rules = &tables.rules;
        for (bit, roll) in Roll::all().enumerate() {
            roll.kinds(rules).for_each(|kind| faces[kind.index()] |= 1 << bit);
        }
        let values = std::array::from_fn(|slot| {
            let kind = Kind(slot as u8);
            if rules.is_royal(kind) { 0.0 } else { values[slot] as f32 }
        });
        let pieces =
            rules.kinds().flat_map(|kind| Color::BOTH.map(|color| Piece::new(color, kind)));
        let moves_needed = pieces.flat_map(|piece| moves_needed(&tables, piece)).collect();
        DiceModel { tables, values, faces, moves_needed }
    }

    /// For the side to move, strictly between a loss and a win. Both kings must be on the board.
    pub fn evaluate(&self, position: &Position<B>) -> i32 {
        cpu::fastest(
            #[inline(always)]
            || {
                let mover = position.side_to_move();
                let (us, them) = (self.side_of(position, mover), self.side_of(position, !mover));
                let lead = us.worth - them.worth
                    + RACE[0] * self.best_capture(position, mover, &us, &them)
                    - RACE[1] * self.best_capture(position, !mover, &them, &us);
                let lead = lead / CLEAR_LEAD;
                let otherwise = SUREST * lead / (1.0 + lead * lead).sqrt();
                let (we_take, they_take) = self.king_race(us.fatal_faces, them.fatal_faces);
                let expected = we_take - they_take + (1.0 - we_take - they_take) * otherwise;
                (expected * (CERTAIN - 1) as f32) as i32
            },
        )
    }

    #[inline(always)]
    fn side_of(&self, position: &Position<B>, color: Color) -> DiceSide<B> {
        let (occupied, target) = (position.occupied(), position.king(!color));
        let area = self.tables.rules.geometry.area();
        let mut side = DiceSide::<B>::default();
        for kind in self.tables.kinds {
            let (piece, pieces) = (Piece::new(color, kind), position.pieces(color, kind));
            if pieces.none() || self.faces[kind.index()] == 0 {
                continue;
            }
            let moves_needed =
                &self.moves_needed[(piece.index() * area + target.index()) * area..][..area];
            let (mut attacks, mut nearest) = (B::EMPTY, u8::MAX);
            for from in pieces.squares() {
                let reached = self.tables.move_table(piece).attacks(from, occupied);
                // A piece that is aimed at the king but blocked still has far to go.
                let blocked = moves_needed[from.index()] <= 2
                    && (reached & self.aiming_squares(piece, target)).none();
                nearest = nearest.min(moves_needed[from.index()].saturating_add(if blocked {
                    2
                } else {
                    0
                }));
                attacks |= reached;
            }
            if attacks.has(target) {
                side.fatal_faces |= self.faces[kind.index()];
                nearest = 1;
            }
            side.attacks |= attacks;
            side.worth +=
                self.values[kind.index()] * (1.0 + SPARE_SHARE * (pieces.count() - 1) as f32);
            if kind != self.tables.royal {
                side.worth += MENACE[usize::from(nearest).min(MENACE.len() - 1)];
            }
        }
        side
    }

    #[inline(always)]
    fn aiming_squares(&self, piece: Piece, target: Square) -> B {
        self.tables.origins[piece.color().index()].by_kind(target)[piece.kind().index()]
    }

    /// What the side stands to gain from its attacks, if it gets to make them.
    #[inline(always)]
    fn best_capture(
        &self,
        position: &Position<B>,
        color: Color,
        own: &DiceSide<B>,
        enemy: &DiceSide<B>,
    ) -> f32 {
        let (mut best, mut sum) = (0.0f32, 0.0);
        for square in (own.attacks & position.of_color(!color)).squares() {
            let value =
                position.piece_at(square).map_or(0.0, |victim| self.values[victim.kind().index()]);
            let gain = if enemy.attacks.has(square) { 0.4 * value } else { 0.8 * value };
            best = best.max(gain);
            sum += gain;
        }
        0.6 * best + 0.4 * sum
    }

    /// The chances that the present attacks take the enemy's king, and ours.
    #[inline(always)]
    fn king_race(&self, our_faces: u8, their_faces: u8) -> (f32, f32) {
        if our_faces | their_faces == 0 {
            return (0.0, 0.0);
        }
        let chance = |faces: u8| faces.count_ones() as f32 / DIE_FACES as f32;
        let king_faces = self.faces[self.tables.royal.index()];
        let flight =
            |attacker: u8, own: u8| if attacker == 0 { 0.0 } else { chance(king_faces & !own) };
        let their_turn = 1.0 - chance(our_faces) - flight(their_faces, our_faces);
        let again = their_turn * (1.0 - chance(their_faces) - flight(our_faces, their_faces));
        (chance(our_faces) / (1.0 - again), their_turn * chance(their_faces) / (1.0 - again))
    }
}

impl<B: Bitboard> Model<B> {
    /// In a game with dice, the expected result for the side to move, with any network's correction.
    #[inline(always)]
    pub fn evaluate_before_roll(
        &self,
        position: &Position<B>,
        cache: &mut EvalCache,
        ply: usize,
    ) -> i32 {
        let value = self.dice.as_ref().expect("the game has dice").evaluate(position);
        let Some(network) = &self.network else { return value };
        let (terms, phase) = (log_odds(value), self.phase_of(position));
        let corrected = terms + cache.accumulators.correction(network, ply, position, terms, phase);
        let odds = (corrected as f32 / OUTPUT_CENTIPAWNS as f32).exp();
        ((CERTAIN - 1) as f32 * (odds - 1.0) / (odds + 1.0)) as i32
    }
}

/// An expected result in the centipawns that a network corrects.
pub(super) fn log_odds(value: i32) -> i32 {
    (OUTPUT_CENTIPAWNS as f32 * ((CERTAIN + value) as f32 / (CERTAIN - value) as f32).ln()) as i32
}

/// By target and origin; `u8::MAX` for never.
fn moves_needed<B: Bitboard>(tables: &Tables<B>, piece: Piece) -> Vec<u8> {
    let (area, move_table) = (tables.rules.geometry.area(), tables.move_table(piece));
    let mut needed = vec![u8::MAX; area * area];
    let steps: Vec<B> = (0..area)
        .map(|from| move_table.attacks_and_quiets(Square(from as u8), B::EMPTY).1)
        .collect();
    for origin in tables.board.squares() {
        let (mut visited, mut fringe, mut attacked) = (B::EMPTY, B::single(origin), B::EMPTY);
        for moves in 1..MENACE.len() as u8 {
            let fresh = fringe.squares().fold(B::EMPTY, |set, from| set | move_table.range[from])
                & !attacked;
            fresh
                .squares()
                .for_each(|target| needed[target.index() * area + origin.index()] = moves);
            attacked |= fresh;
            visited |= fringe;
            fringe =
                fringe.squares().fold(B::EMPTY, |set, from| set | steps[from.index()]) & !visited;
        }
    }
    needed
}
