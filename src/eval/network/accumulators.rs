//! Each piece's sums along the line being searched, brought up to date only when they are needed.

use super::{Lanes, Man, Network};
use crate::board::{Bitboard, Color, Piece, Square, cpu};
use crate::game::{Move, Position};

#[derive(Default)]
pub struct Accumulators {
    /// By ply.
    levels: Vec<Level>,
    /// The levels before this one are up to date.
    ready: usize,
}

#[derive(Default)]
struct Level {
    /// How it follows from the level before.
    change: Change,
    men: Vec<Man>,
    sums: Vec<Lanes>,
}

#[derive(Clone, Copy, Default)]
enum Change {
    #[default]
    Nothing,
    Move {
        trip: Trip,
        taken: Option<Square>,
    },
    Castling([Trip; 2]),
}

#[derive(Clone, Copy)]
struct Trip {
    from: Square,
    to: Square,
    arriving: Piece,
}

impl Change {
    #[inline(always)]
    fn of<B: Bitboard>(position: &Position<B>, chosen: Move) -> Change {
        let (from, to, mover) = (chosen.from(), chosen.to(), position.mover_of(chosen));
        if chosen.is_pass() {
            return Change::Nothing;
        }
        if let Some(index) = chosen.castling_index() {
            let castling = &position.variant().castlings[index];
            let (partner_from, partner_to) = (castling.partner_from, castling.partner_to);
            let partner = position.piece_at(partner_from).unwrap_or(mover);
            return Change::Castling([
                Trip { from, to: castling.king_to, arriving: mover },
                Trip { from: partner_from, to: partner_to, arriving: partner },
            ]);
        }
        let arriving = chosen.promotion().map_or(mover, |kind| Piece::new(mover.color(), kind));
        let taken = position.victim(chosen).map(|_| position.capture_square(chosen));
        Change::Move { trip: Trip { from, to, arriving }, taken }
    }
}

impl Accumulators {
    /// Makes a position the one at ply 0.
    pub fn begin<B: Bitboard>(&mut self, network: &Network, position: &Position<B>) {
        self.levels.resize_with(self.levels.len().max(1), Level::default);
        let root = &mut self.levels[0];
        root.men.clear();
        root.men.extend(position.men().map(|(piece, square)| network.layout.man(piece, square)));
        root.add_up(network);
        self.ready = 1;
    }

    /// Takes note of a move that is about to be made from the position at a ply.
    #[inline(always)]
    pub fn note<B: Bitboard>(&mut self, position: &Position<B>, ply: usize, chosen: Move) {
        if self.levels.len() <= ply + 1 {
            self.levels.resize_with(ply + 2, Level::default);
        }
        self.levels[ply + 1].change = Change::of(position, chosen);
        self.ready = self.ready.min(ply + 1);
    }

    /// What to add to the terms' sum in the position at a ply, for the side to move.
    pub fn correction(
        &mut self,
        network: &Network,
        ply: usize,
        side: Color,
        terms: i32,
        phase: i32,
    ) -> i32 {
        cpu::fastest(
            #[inline(always)]
            || {
                while self.ready <= ply {
                    let (earlier, later) = self.levels.split_at_mut(self.ready);
                    later[0].follow(&earlier[self.ready - 1], network);
                    self.ready += 1;
                }
                let level = &self.levels[ply];
                network.correction(&level.men, &level.sums, side, terms, phase)
            },
        )
    }
}

impl Level {
    /// Computes the sums from nothing.
    fn add_up(&mut self, network: &Network) {
        let (rows, men) = (&network.rows[..], &self.men);
        self.sums.clear();
        self.sums.extend(men.iter().map(|man| {
            men.iter().fold(rows[man.square_row()], |sums, other| sums + rows[man.sight_row(other)])
        }));
    }

    #[inline(always)]
    fn place_of(&self, square: Square) -> usize {
        self.men.iter().position(|man| man.square == square).expect("the move is legal")
    }

    #[inline(always)]
    fn follow(&mut self, before: &Level, network: &Network) {
        self.men.clone_from(&before.men);
        match self.change {
            Change::Nothing => self.sums.clone_from(&before.sums),
            Change::Move { trip, taken } => self.follow_move(before, network, trip, taken),
            Change::Castling(trips) => {
                for Trip { from, to, arriving } in trips {
                    self.men[before.place_of(from)] = network.layout.man(arriving, to);
                }
                self.add_up(network);
            }
        }
    }

    #[inline(always)]
    fn follow_move(
        &mut self,
        before: &Level,
        network: &Network,
        trip: Trip,
        taken: Option<Square>,
    ) {
        let (rows, place) = (&network.rows[..], before.place_of(trip.from));
        let (left, arrived) = (before.men[place], network.layout.man(trip.arriving, trip.to));
        let mut own = rows[arrived.square_row()] + rows[arrived.sight_row(&arrived)]
            - rows[arrived.sight_row(&left)];
        self.sums.resize(before.sums.len(), Lanes::default());
        for ((sums, &earlier), man) in self.sums.iter_mut().zip(&before.sums).zip(&before.men) {
            *sums = earlier + rows[man.sight_row(&arrived)] - rows[man.sight_row(&left)];
            own = own + rows[arrived.sight_row(man)];
        }
        (self.men[place], self.sums[place]) = (arrived, own);
        if let Some(square) = taken {
            let place = before.place_of(square);
            let victim = self.men.swap_remove(place);
            self.sums.swap_remove(place);
            for (sums, man) in self.sums.iter_mut().zip(&self.men) {
                *sums = *sums - rows[man.sight_row(&victim)];
            }
        }
    }
}
