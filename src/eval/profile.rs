//! Measures what each piece can do on this board, which is what it is worth.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::side_power::SidePower;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::game::{BySquare, Tables};
use crate::rules::Rules;

/// The share of squares taken in a typical middle game and ending.
const OCCUPANCY: [f64; 2] = [0.28, 0.18];
const SAMPLES: usize = 24;
/// Side paths are slow to follow, and get fewer.
const SIDE_SAMPLES: usize = 6;
/// A move that captures is worth twice one that does not.
const CAPTURE_SHARE: f32 = 2.0 / 3.0;

pub struct Profile {
    /// By phase and square, the number of moves that White's piece has on average.
    pub moves_from: [BySquare<f32>; 2],
    /// By phase, that number over the squares that it may stand on.
    pub moves: [f32; 2],
    /// By phase, in centipawns.
    pub value: [f32; 2],
    /// The share of the board that it can ever get to.
    pub coverage: f32,
    /// The number of ranks that it can cross in one move.
    pub stride: i32,
    /// It captures as a cannon does.
    pub hops: bool,
    /// By phase, what it has beyond `moves`.
    side_power: [SidePower; 2],
}

/// Whether a region keeps a kind off part of the board.
pub fn is_confined(rules: &Rules, kind: Kind) -> bool {
    let region = rules.piece(kind).regions.mobility[Color::White.index()];
    rules.geometry.squares().any(|square| !region.has(square))
}

impl Profile {
    pub fn of_each_kind<B: Bitboard>(tables: &Tables<B>) -> Vec<Profile> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let occupancies = OCCUPANCY.map(|share| {
            let mut occupied =
                || B::from_squares(tables.board.squares().filter(|_| rng.random_bool(share)));
            [(); SAMPLES].map(|()| occupied())
        });
        let rules = &tables.rules;
        let mut profiles: Vec<Profile> =
            rules.kinds().map(|kind| Profile::new(tables, kind, &occupancies)).collect();
        let army = rules.start.board.pieces().map(|(_, piece)| piece.kind());
        let army: Vec<Kind> = army.filter(|&kind| !rules.is_pawn(kind)).collect();
        let average = [0, 1].map(|phase| {
            let moves = army.iter().map(|kind| profiles[kind.index()].moves[phase]);
            moves.sum::<f32>() / army.len().max(1) as f32
        });
        profiles.iter_mut().for_each(|profile| profile.appraise(average));
        profiles
    }

    /// Sets the value, given the moves of an average piece.
    fn appraise(&mut self, average: [f32; 2]) {
        // Fitted to the usual values of the orthodox pieces. Two pieces in one are worth more
        // than their sum, and one that is bound to part of the board is worth less.
        let binding = self.coverage.max(0.1).sqrt().sqrt().sqrt();
        self.value = [0, 1].map(|phase| {
            let side = self.side_power[phase];
            let moves = self.moves[phase] + side.moves + side.lent * average[phase];
            (54.0 * moves + 1.2 * moves.min(30.0) * moves.min(30.0)) * binding
        });
    }

    fn new<B: Bitboard>(
        tables: &Tables<B>,
        kind: Kind,
        occupancies: &[[B; SAMPLES]; 2],
    ) -> Profile {
        let (move_table, geometry) =
            (tables.move_table(Piece::new(Color::White, kind)), &tables.rules.geometry);
        let moves_from = occupancies.each_ref().map(|occupancies| {
            let mut moves = BySquare::<f32>::default();
            for (from, &occupied) in
                tables.board.squares().flat_map(|from| occupancies.iter().map(move |c| (from, c)))
            {
                let (attacks, quiets) = move_table.attacks_and_quiets(from, occupied);
                let count = CAPTURE_SHARE * attacks.count() as f32
                    + (1.0 - CAPTURE_SHARE) * quiets.count() as f32;
                moves[from] += count / SAMPLES as f32;
            }
            moves
        });
        let region = tables.rules.piece(kind).regions.mobility[Color::White.index()];
        let home: B = geometry.squares_where(|square| region.has(square));
        let squares = home.count().max(1) as f32;
        let moves = moves_from
            .each_ref()
            .map(|by_square| home.squares().map(|s| by_square[s]).sum::<f32>() / squares);
        let side_power = occupancies
            .each_ref()
            .map(|boards| SidePower::of(tables, kind, home, &boards[..SIDE_SAMPLES]));
        let coverage = if side_power[0].lent > 0.0 { 1.0 } else { coverage(tables, kind) };
        let climb = |from: Square| {
            move_table.range[from].squares().map(move |to| geometry.rank(to) - geometry.rank(from))
        };
        let stride = tables.board.squares().flat_map(climb).max().unwrap_or(0);
        let hops = move_table.needs_path_walk() && !move_table.is_walked;
        Profile { moves_from, moves, value: [0.0; 2], coverage, stride, hops, side_power }
    }
}

fn coverage<B: Bitboard>(tables: &Tables<B>, kind: Kind) -> f32 {
    if tables.rules.is_pawn(kind) {
        return 1.0;
    }
    let move_table = tables.move_table(Piece::new(Color::White, kind));
    let (mut unseen, mut largest) = (tables.board, 0);
    while unseen.any() {
        let (mut region, mut fringe) = (B::EMPTY, B::single(unseen.first()));
        while fringe.any() {
            region |= fringe;
            fringe =
                fringe.squares().fold(B::EMPTY, |next, from| next | move_table.all_targets(from))
                    & !region;
        }
        largest = largest.max(region.count());
        unseen &= !region;
    }
    largest as f32 / tables.board.count() as f32
}
