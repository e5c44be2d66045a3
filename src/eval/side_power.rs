//! What a piece can do beyond its own table of moves, as a number of ordinary moves.

use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::game::Tables;
use crate::rules::xbetza::Ends;

/// A capture that need not end on its victim is safe from guards, and may take a second piece.
/// This makes a lion half as strong again as a queen.
const IN_PASSING: f32 = 1.1;
const NEW_CAPTURE: f32 = 2.0 / 3.0;
const NEW_MOVE: f32 = 1.0 / 3.0;
/// For a move that shifts another piece, or takes a friend.
const SHIFTING: f32 = 0.15;
/// The chance that a square within reach holds a friend with moves to lend.
const LENDER: f32 = 0.07;
/// The opponent chooses what an imitator may do.
const IMITATION: f32 = 0.8;

#[derive(Clone, Copy, Default)]
pub struct SidePower {
    pub moves: f32,
    /// How many average pieces' moves it has besides, by borrowing or imitating.
    pub lent: f32,
}

impl SidePower {
    /// The mean over some squares and some ways to fill the board.
    pub fn of<B: Bitboard>(tables: &Tables<B>, kind: Kind, home: B, boards: &[B]) -> SidePower {
        let mut power = SidePower::default();
        if !tables.rules.has_side_moves(kind) {
            return power;
        }
        let samples = (home.count() as usize * boards.len()).max(1) as f32;
        for from in home.squares() {
            for &occupied in boards {
                let here = SidePower::from(tables, Piece::new(Color::White, kind), from, occupied);
                power.moves += here.moves / samples;
                power.lent += here.lent / samples;
            }
        }
        let imitations = &tables.rules.piece(kind).movement.imitations;
        let share = |ends, share| {
            if imitations.iter().any(|imitation| imitation.ends.has(ends)) { share } else { 0.0 }
        };
        power.lent += IMITATION * (share(Ends::CAPTURE, NEW_CAPTURE) + share(Ends::MOVE, NEW_MOVE));
        power
    }

    fn from<B: Bitboard>(tables: &Tables<B>, piece: Piece, from: Square, occupied: B) -> SidePower {
        let [mut passed, mut captures, mut quiets, mut shifts, mut lenders] = [B::EMPTY; 5];
        for path in tables.side_paths(piece, from, !B::EMPTY) {
            let missing = (path.occupied | path.friends | B::single(path.mover)) & !occupied;
            if path.initial || (path.empty & occupied | missing & !B::single(from)).any() {
                continue;
            }
            let to = B::single(path.to) & !B::single(from);
            let if_it_ends = |ends| if path.ends.has(ends) { to } else { B::EMPTY };
            lenders |= if_it_ends(Ends::BORROW);
            if path.enemies.any() {
                passed |= path.enemies;
            } else if path.mover != from || path.unloads_on.is_some() || path.friends.any() {
                shifts |= to;
            } else {
                captures |= if_it_ends(Ends::CAPTURE);
                quiets |= if_it_ends(Ends::MOVE) & !occupied;
                shifts |= if_it_ends(Ends::FRIEND) & occupied;
            }
        }
        let (own_captures, own_quiets) =
            tables.move_table(piece).attacks_and_quiets(from, occupied);
        let weighted = [
            (passed, IN_PASSING),
            ((captures | passed) & !own_captures, NEW_CAPTURE),
            (quiets & !own_quiets, NEW_MOVE),
            (shifts, SHIFTING),
        ];
        SidePower {
            moves: weighted.iter().map(|(squares, weight)| squares.count() as f32 * weight).sum(),
            lent: (LENDER * lenders.count() as f32).min(1.5),
        }
    }
}
