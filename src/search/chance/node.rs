//! The value of a position before the roll: the mean, over the faces, of the best move for each.
//!
//! Every move searched raises a lower bound on its face. As in Star1, the node
//! stops once the bounds put the mean outside the window, and each move gets
//! the window in which it could still matter. As in Star2, every face is first
//! probed with one move, and a pass is a probe for all six at once.

use crate::board::{Bitboard, KindSet};
use crate::eval::{CERTAIN, EvalCache, Model};
use crate::game::{Endings, Move, Position, Roll, Stage};
use crate::rules::DIE_FACES;
use crate::search::counter::NodeCounter;
use crate::search::see;
use crate::search::shared::SharedSearch;
use crate::search::skill::Handicap;
use crate::search::tt::{Bound, TranspositionTable, TtEntry};
use crate::search::value::MAX_PLY;

const FACES: i32 = DIE_FACES as i32;
/// Turns a skill level's error in centipawns into an error in the expected result.
const VALUE_PER_CENTIPAWN: i32 = 30;

pub struct ChanceSearch<'a, B> {
    pub position: Position<B>,
    ply: usize,
    model: &'a Model<B>,
    cache: &'a mut EvalCache,
    tt: &'a TranspositionTable,
    pub counter: NodeCounter<'a>,
    handicap: Handicap,
    /// By depth and face, the moves other than the pass.
    lists: Vec<[Vec<Move>; DIE_FACES]>,
    /// By colour, origin and target, how often a move has beaten the others for its face.
    history: Vec<i32>,
}

/// What is known about the faces of one node.
struct Faces {
    /// A lower bound on each face's value.
    best: [i32; DIE_FACES],
    /// Whether that bound is the value.
    settled: [bool; DIE_FACES],
}

impl Faces {
    fn least_sum(&self) -> i32 {
        self.best.iter().sum()
    }

    /// The most that the faces other than this one can add up to.
    fn most_of_others(&self, face: usize) -> i32 {
        let others = (0..DIE_FACES).filter(|&other| other != face);
        others.map(|other| if self.settled[other] { self.best[other] } else { CERTAIN }).sum()
    }
}

impl<'a, B: Bitboard> ChanceSearch<'a, B> {
    pub fn new(
        shared: &'a SharedSearch<'a, B>,
        cache: &'a mut EvalCache,
        counter: NodeCounter<'a>,
    ) -> Self {
        let area = shared.position.rules().geometry.area();
        cache.begin(shared.model, shared.position);
        ChanceSearch {
            position: shared.position.clone(),
            ply: 0,
            model: shared.model,
            cache,
            tt: shared.tt,
            counter,
            handicap: shared.handicap,
            lists: vec![Default::default(); MAX_PLY],
            history: vec![0; 2 * area * area],
        }
    }

    /// The value of a move for its maker, or a bound if that lies outside the window.
    pub fn value_after(&mut self, mv: Move, alpha: i32, beta: i32, depth: i32) -> i32 {
        self.cache.push(self.model, &self.position, self.ply, mv);
        self.position.make(mv);
        self.ply += 1;
        self.counter.count_node();
        let value = -self.before_roll(-beta, -alpha, depth - 1);
        self.ply -= 1;
        self.position.unmake();
        value
    }

    pub fn evaluate(&mut self) -> i32 {
        let error = VALUE_PER_CENTIPAWN * self.handicap.eval_error(self.position.key());
        let value = self.model.evaluate_before_roll(&self.position, self.cache, self.ply);
        (value + error).clamp(1 - CERTAIN, CERTAIN - 1)
    }

    /// The value of a finished game, or the evaluation at the end of the search.
    fn leaf_value(&mut self, depth: i32) -> Option<i32> {
        let position = &self.position;
        // With dice nobody can force a position to recur, so only the rules' count of repetitions draws.
        if let Some(outcome) = position.terminal(Endings::InSearch { ply: 0 }) {
            let sign = |winner| if winner == position.side_to_move() { 1 } else { -1 };
            return Some(CERTAIN * outcome.winner.map_or(0, sign));
        }
        (depth == 0).then(|| self.evaluate())
    }

    fn before_roll(&mut self, alpha: i32, beta: i32, depth: i32) -> i32 {
        if let Some(value) = self.leaf_value(depth) {
            return value;
        }
        let key = self.key(depth);
        if let Some(tt_entry) = self.tt.probe(key).filter(|tt_entry| tt_entry.settles(alpha, beta))
        {
            return tt_entry.value;
        }
        let value = self.average_faces(alpha, beta, depth);
        if !self.counter.aborted {
            let bound = Bound::of(value, alpha, beta);
            self.tt.store(key, TtEntry { best: None, value, eval: 0, depth, bound, tt_pv: false });
        }
        value
    }

    /// A value holds for one depth, and for one halfmove clock if the search can reach its end.
    fn key(&self, depth: i32) -> u64 {
        let position = &self.position;
        let left = position.plies_to_draw();
        let horizon = (depth as u64) << 32 | u64::from(left.min(depth as u32 + 1));
        position.key() ^ horizon.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    }

    fn average_faces(&mut self, alpha: i32, beta: i32, depth: i32) -> i32 {
        let counts = self.list_moves(depth);
        let mut faces =
            Faces { best: [-CERTAIN; DIE_FACES], settled: counts.map(|count| count == 0) };
        let may_pass = self.position.rules().passes_at_will();
        if may_pass || faces.settled.contains(&true) {
            let ceiling = if may_pass { beta } else { CERTAIN + 1 };
            let passed = self.value_after(Move::PASS, -CERTAIN - 1, ceiling, depth);
            (0..DIE_FACES)
                .filter(|&face| may_pass || counts[face] == 0)
                .for_each(|face| faces.best[face] = passed);
        }
        let probes = (0..DIE_FACES).map(|face| (face, 0..counts[face].min(1)));
        let the_rest = (0..DIE_FACES).map(|face| (face, 1..counts[face]));
        for (face, indices) in probes.chain(the_rest) {
            for index in indices {
                if faces.least_sum() >= FACES * beta || self.counter.aborted {
                    return faces.least_sum() / FACES;
                }
                // At or below the floor this face sinks the node, and at the ceiling it lifts it.
                let floor = FACES * alpha - faces.most_of_others(face);
                let ceiling = FACES * beta - (faces.least_sum() - faces.best[face]);
                let is_last = index + 1 == counts[face];
                let bar = faces.best[face].max(floor);
                if bar < CERTAIN {
                    let mv = self.lists[depth as usize][face][index];
                    let value = self.value_after(mv, bar, ceiling.min(CERTAIN + 1), depth);
                    if value > bar {
                        faces.best[face] = value;
                        let slot = self.slot(mv);
                        self.history[slot] = self.history[slot].saturating_add(depth * depth);
                    }
                }
                if is_last && faces.best[face] <= floor {
                    return alpha;
                }
                faces.settled[face] |= is_last;
            }
        }
        faces.least_sum() / FACES
    }

    /// Lists each face's moves, likeliest first, and returns their numbers.
    fn list_moves(&mut self, depth: i32) -> [usize; DIE_FACES] {
        let mut lists = std::mem::take(&mut self.lists[depth as usize]);
        for (list, roll) in lists.iter_mut().zip(Roll::all()) {
            let kinds: KindSet = roll.kinds(self.position.rules());
            list.clear();
            self.position.list(Stage::All, kinds, list);
            list.retain(|mv| !mv.is_pass());
            list.sort_unstable_by_key(|&mv| (-self.order_score(mv), Move::pack(Some(mv))));
        }
        let counts = lists.each_ref().map(Vec::len);
        self.lists[depth as usize] = lists;
        counts
    }

    fn slot(&self, mv: Move) -> usize {
        let area = self.position.rules().geometry.area();
        (self.position.side_to_move().index() * area + mv.from().index()) * area + mv.to().index()
    }

    /// Higher for a move that is likelier to be best.
    pub fn order_score(&self, mv: Move) -> i64 {
        const ATTACK_ON_KING: i32 = 400;
        let position = &self.position;
        let attacks_king =
            !mv.is_pass() && position.gives_direct_check(position.moved_piece(mv), mv);
        let gain = see::gain(position, self.model, mv) + ATTACK_ON_KING * i32::from(attacks_king);
        i64::from(gain) << 32 | i64::from(self.history[self.slot(mv)])
    }
}
