//! The race to a flag.

use super::Army;
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::eval::Model;
use crate::eval::derived::DerivedWeights;
use crate::eval::sink::FeatureSink;
use crate::eval::terms::Term;
use crate::game::{BySquare, Move, Position, Tables};
use crate::rules::Flag;

/// More moves than this count as never.
const FAR: u8 = 15;

/// By piece and square, the moves to the flag on an empty board; [`FAR`] for a piece that does not count.
pub struct FlagSteps {
    steps: Vec<BySquare<u8>>,
    kinds: [KindSet; 2],
}

impl FlagSteps {
    pub fn new<B: Bitboard>(tables: &Tables<B>, flag: &Flag) -> FlagSteps {
        let kinds = flag.kinds.map(|kinds| kinds.common(tables.kinds));
        let of_piece = |piece: Piece| {
            let (side, move_table) = (piece.color().index(), tables.move_table(piece));
            let mut steps = BySquare::from_fn(&tables.rules.geometry, |_| FAR);
            let (mut reached, mut fringe) = (B::EMPTY, tables.flag_regions[side]);
            for count in (0..FAR).filter(|_| kinds[side].has(piece.kind())) {
                fringe.squares().for_each(|square| steps[square] = count);
                reached |= fringe;
                let leads_on = |&from: &_| (move_table.all_targets(from) & fringe).any();
                fringe = B::from_squares((tables.board & !reached).squares().filter(leads_on));
            }
            steps
        };
        let pieces = tables.kinds.flat_map(|kind| Color::BOTH.map(|c| Piece::new(c, kind)));
        FlagSteps { steps: pieces.map(of_piece).collect(), kinds }
    }

    #[inline(always)]
    pub(super) fn add_features<B: Bitboard>(
        &self,
        position: &Position<B>,
        own: &Army<B>,
        enemy: &Army<B>,
        sink: &mut impl FeatureSink,
    ) {
        let pieces = position.of_color(own.color);
        let (mut nearest, mut leaders, mut progress) = (FAR, B::EMPTY, 0);
        for square in (position.of_group(self.kinds[own.color.index()]) & pieces).squares() {
            let Some(piece) = position.piece_at(square) else { continue };
            let steps = self.steps[piece.index()][square];
            progress += i32::from(FAR - steps);
            if steps < nearest {
                (nearest, leaders) = (steps, B::EMPTY);
            }
            if steps == nearest {
                leaders |= B::single(square);
            }
        }
        let can_close_in = |from| {
            position.piece_at(from).is_some_and(|piece| {
                let safe = position.reach(piece, from, false) & !enemy.by_all;
                safe.squares().any(|to| self.steps[piece.index()][to] < nearest)
            })
        };
        let (column, is_open) = (usize::from(nearest), leaders.squares().any(can_close_in));
        let is_to_move = own.color == position.side_to_move();
        sink.add(Term::FlagSteps.at(column), 1);
        sink.add(Term::FlagOpen.at(column), is_open.into());
        sink.add(Term::FlagTempo.at(column), (is_open && is_to_move).into());
        sink.add(Term::FlagProgress.at(0), progress);
    }
}

pub fn derive(derived: &mut DerivedWeights<'_>, flag: &Flag) {
    let rules = derived.rules;
    if flag.count > 1 {
        return derived.fill(Term::FlagProgress, &[[20.0; 2]]);
    }
    let scaled = |weights: [i16; 8], scales: [f32; 2]| {
        weights.map(|weight| scales.map(|scale| scale * f32::from(weight)))
    };
    // With no mate to fear, nothing holds the runner back, and no side of the board is home.
    let is_pure_race = rules.checks.is_banned;
    if is_pure_race {
        [Term::Rank, Term::File, Term::KingDistance]
            .into_iter()
            .for_each(|t| derived.scale(t, 0.0));
        derived.common_kinds().for_each(|kind| derived.revalue(kind, |worth| 0.6 * worth));
    }
    let scales = if is_pure_race { [2.0; 2] } else { [0.7, 1.2] };
    let finish = if flag.allows_reply { 200 } else { 700 };
    derived.fill(Term::FlagSteps, &scaled([400, 220, 115, 60, 30, 12, 4, 0], scales));
    derived.fill(Term::FlagOpen, &scaled([0, 90, 35, 18, 10, 6, 4, 0], scales));
    derived.fill(Term::FlagTempo, &scaled([0, finish, 40, 15, 8, 4, 2, 0], scales));
    derived.fill(Term::FlagProgress, &[[if is_pure_race { 60.0 } else { 2.0 }; 2]]);
}

impl<B: Bitboard> Model<B> {
    /// The moves that a piece still needs to reach the flag after this one, if this brings it nearer.
    #[inline(always)]
    pub fn nears_flag(&self, piece: Piece, mv: Move) -> Option<u8> {
        let steps = &self.families.flag.as_ref()?.steps[piece.index()];
        (steps[mv.to()] < steps[mv.from()]).then(|| steps[mv.to()])
    }
}
