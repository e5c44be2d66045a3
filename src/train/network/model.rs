//! The network in floating point, and the gradient of its error.

use std::array::from_fn;

use rand::{Rng, RngExt};

use super::samples::NetworkSample;
use crate::board::cpu;
use crate::eval::Evaluator;
use crate::eval::network::{
    HEADS, I16x16, LANES, Layout, NetworkWeights, OUTPUT_UNIT, PlacedPiece, SCALED_LEAD, SUM_UNIT,
};
use crate::train::targets::{SCALE, expected_result};

/// The engine's sums wrap at twice this. A clipped sum has no gradient to stop its drift, so one
/// that passes this is pulled back, which leaves room for positions unlike those of the games.
const SAFE_SUM: f32 = 2.0;
const SUM_PENALTY: f32 = 0.01;

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; LANES]);

#[derive(Clone)]
pub struct FloatNetwork {
    pub layout: Layout,
    pub rows: Vec<Row>,
}

/// What a prediction leaves behind for the gradient.
#[derive(Default)]
pub struct Trace {
    pieces: Vec<PlacedPiece>,
    sums: Vec<Row>,
    /// For each piece in turn, the row that it added for each piece.
    sights: Vec<u32>,
}

impl Row {
    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        self.0 = from_fn(|lane| self.0[lane] + other.0[lane]);
    }

    #[inline(always)]
    fn times(&self, other: &Row) -> Row {
        Row(from_fn(|lane| self.0[lane] * other.0[lane]))
    }

    #[inline(always)]
    fn scaled(&self, factor: f32) -> Row {
        Row(from_fn(|lane| self.0[lane] * factor))
    }

    /// How far each lane is past [`SAFE_SUM`], with its sign.
    #[inline(always)]
    fn excess(&self) -> Row {
        Row(from_fn(|lane| self.0[lane] - self.0[lane].clamp(-SAFE_SUM, SAFE_SUM)))
    }

    /// Between 0 and 1.
    #[inline(always)]
    fn clipped(&self) -> Row {
        Row(from_fn(|lane| self.0[lane].clamp(0.0, 1.0)))
    }
}

impl FloatNetwork {
    /// A network that has learned nothing. Its lanes differ, so that they can learn different things.
    pub fn blank(layout: Layout, rng: &mut impl Rng) -> FloatNetwork {
        let mut rows = vec![Row::default(); layout.rows()];
        for bias in layout.bias_rows() {
            rows[bias] = Row(from_fn(|_| rng.random_range(0.05..0.4)));
        }
        for sets in rows[layout.first_output_row()..].chunks_mut(2 * HEADS) {
            // Like pieces cancel out, and the terms' sum is left as it is.
            let own = Row(from_fn(|lane| rng.random_range(0.02..0.1) * [1.0, -1.0][lane % 2]));
            sets[..2].fill(own);
            sets[HEADS..][..2].fill(own.scaled(-1.0));
        }
        FloatNetwork { layout, rows }
    }

    fn unit(layout: &Layout, row: usize) -> f32 {
        f32::from(if row < layout.first_output_row() { SUM_UNIT } else { OUTPUT_UNIT })
    }

    /// An evaluator's network, if it has one.
    pub fn of(evaluator: &Evaluator) -> Option<FloatNetwork> {
        let weights = evaluator.network()?;
        Some(FloatNetwork::from_quantised(
            Layout::new(evaluator.rules(), weights.symmetry),
            &weights,
        ))
    }

    fn from_quantised(layout: Layout, parameters: &NetworkWeights) -> FloatNetwork {
        let row = |(index, lanes): (usize, &I16x16)| {
            Row(lanes.0.map(|weight| f32::from(weight) / FloatNetwork::unit(&layout, index)))
        };
        FloatNetwork { rows: parameters.rows.iter().enumerate().map(row).collect(), layout }
    }

    pub fn quantised(&self) -> NetworkWeights {
        let lanes =
            |(index, row): (usize, &Row)| {
                I16x16(row.0.map(|weight| {
                    (weight * FloatNetwork::unit(&self.layout, index)).round() as i16
                }))
            };
        NetworkWeights {
            symmetry: self.layout.symmetry,
            rows: self.rows.iter().enumerate().map(lanes).collect(),
        }
    }

    /// What each head's output is multiplied by, to give centipawns.
    #[inline(always)]
    fn head_shares(sample: &NetworkSample) -> [f32; HEADS] {
        let (most, divisor) = (SCALED_LEAD.0 as f32, SCALED_LEAD.1 as f32);
        let lead = sample.terms.clamp(-most, most) / divisor;
        [SCALE * sample.middle, SCALE * (1.0 - sample.middle), lead]
    }

    #[inline(always)]
    fn first_output(&self, placed: &PlacedPiece, sample: &NetworkSample) -> usize {
        self.layout.first_output_row() + HEADS * placed.output(sample.side)
    }

    /// The centipawns that each of a piece's activated lanes is worth.
    #[inline(always)]
    fn worth(&self, placed: &PlacedPiece, sample: &NetworkSample) -> Row {
        let (mut worth, first) = (Row::default(), self.first_output(placed, sample));
        for (weights, share) in self.rows[first..].iter().zip(FloatNetwork::head_shares(sample)) {
            worth.add(&weights.scaled(share));
        }
        worth
    }

    /// The evaluation, in centipawns for the side to move.
    pub fn score(&self, sample: &NetworkSample, trace: &mut Trace) -> f32 {
        cpu::fastest(
            #[inline(always)]
            || {
                let (Trace { pieces, sums, sights }, rows) = (trace, &self.rows[..]);
                pieces.clear();
                pieces.extend(
                    sample.pieces.iter().map(|&(piece, square)| self.layout.placed(piece, square)),
                );
                sums.resize(pieces.len(), Row::default());
                sights.resize(pieces.len() * pieces.len(), 0);
                let mut total = Row::default();
                for ((placed, kept), sights) in
                    pieces.iter().zip(sums).zip(sights.chunks_mut(pieces.len().max(1)))
                {
                    let mut sums = rows[placed.square_row()];
                    for (other, sight) in pieces.iter().zip(sights) {
                        let row = placed.sight_row(other);
                        sums.add(&rows[row]);
                        *sight = row as u32;
                    }
                    for &counter in &sample.counters {
                        sums.add(&rows[self.layout.counter_row(placed, counter)]);
                    }
                    *kept = sums;
                    let clipped = sums.clipped();
                    total.add(&clipped.times(&clipped).times(&self.worth(placed, sample)));
                }
                sample.terms + total.0.iter().sum::<f32>()
            },
        )
    }

    /// Adds the gradient of the predicted result's Huber loss, which is the squared error up to a
    /// miss of `delta`, and grows only in proportion past it.
    pub fn add_gradient(
        &self,
        sample: &NetworkSample,
        delta: f32,
        trace: &mut Trace,
        gradient: &mut [Row],
    ) {
        let predicted = expected_result(self.score(sample, trace));
        let miss = predicted - sample.target;
        let slope = 2.0 * miss.clamp(-delta, delta) * predicted * (1.0 - predicted) / SCALE;
        cpu::fastest(
            #[inline(always)]
            || {
                let Trace { pieces, sums, sights } = &*trace;
                for ((placed, sums), sights) in
                    pieces.iter().zip(sums).zip(sights.chunks(pieces.len().max(1)))
                {
                    let (clipped, first) = (sums.clipped(), self.first_output(placed, sample));
                    for (row, share) in
                        gradient[first..].iter_mut().zip(FloatNetwork::head_shares(sample))
                    {
                        row.add(&clipped.times(&clipped).scaled(slope * share));
                    }
                    let rise = Row(clipped.0.map(|sum| if sum < 1.0 { 2.0 * sum } else { 0.0 }));
                    let mut by_sums = rise.times(&self.worth(placed, sample)).scaled(slope);
                    by_sums.add(&sums.excess().scaled(SUM_PENALTY));
                    gradient[placed.square_row()].add(&by_sums);
                    for &counter in &sample.counters {
                        gradient[self.layout.counter_row(placed, counter)].add(&by_sums);
                    }
                    for &row in sights {
                        gradient[row as usize].add(&by_sums);
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::SmallRng;

    use super::*;
    use crate::eval::{EvalCache, EvalFile};
    use crate::game::{Game, each_width};

    /// A network with every weight in use, and a position as it is shown it.
    fn example(name: &str, fen: &str) -> (Game, FloatNetwork, NetworkSample) {
        let game = Game::load(name).unwrap().with_fen(fen).unwrap().0;
        let evaluator = Evaluator::built_in(&game, false);
        let mut rng = SmallRng::seed_from_u64(5);
        let mut model =
            FloatNetwork::blank(Layout::new(game.rules(), evaluator.symmetry()), &mut rng);
        for row in &mut model.rows {
            row.add(&Row(from_fn(|_| rng.random_range(-0.1..0.1))));
        }
        let (terms, middle) = evaluator.network_input(&game, &mut EvalCache::default()).unwrap();
        let (pieces, side) = (game.piece_list().into(), game.side_to_move());
        let mut counters = Vec::new();
        each_width!(game.position(), at => model.layout.counters.list(at, &mut counters));
        let (counters, terms) = (counters.into(), terms as f32);
        (game, model, NetworkSample { pieces, counters, side, terms, middle, target: 0.9 })
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const NUDGE: f32 = 0.002;
        let (_, mut model, sample) =
            example("crazyhouse", "1k1r4/1pp2n2/8/3P4/8/1N6/5PR1/4K3[Np] b");
        let (mut trace, mut gradient) = (Trace::default(), vec![Row::default(); model.rows.len()]);
        model.add_gradient(&sample, 1.0, &mut trace, &mut gradient);
        let (mut miss, mut size) = (0.0, 0.0);
        for (row, slopes) in gradient.iter().enumerate() {
            for (lane, &slope) in slopes.0.iter().enumerate() {
                let weight = model.rows[row].0[lane];
                let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|change| {
                    model.rows[row].0[lane] = weight + change;
                    (expected_result(model.score(&sample, &mut trace)) - sample.target).powi(2)
                });
                let measured = (above - below) / (2.0 * NUDGE);
                (miss, size) = (miss + (measured - slope).abs(), size + measured.abs());
            }
        }
        assert!(size > 1.0 && miss < 0.01 * size, "{miss} of {size}");
    }

    #[test]
    fn a_far_target_pulls_no_harder_than_one_just_past_hubers_delta() {
        let (_, model, mut sample) = example("chess", "1k1r4/1pp2n2/8/3P4/8/1N6/5PR1/4K3 b");
        let predicted = expected_result(model.score(&sample, &mut Trace::default()));
        let [near, past, far] = [0.015, 0.04, 0.4].map(|miss| {
            let mut gradient = vec![Row::default(); model.rows.len()];
            sample.target = predicted - miss;
            model.add_gradient(&sample, 0.03, &mut Trace::default(), &mut gradient);
            gradient.iter().flat_map(|row| row.0).map(f32::abs).sum::<f32>()
        });
        assert!(past == far && (past / near - 2.0).abs() < 0.01, "{near} {past} {far}");
    }

    #[test]
    fn a_sum_that_nears_the_end_of_its_range_is_pulled_back() {
        let (_, mut model, sample) = example("chess", "1k6/p7/8/8/8/8/P7/4K2R b");
        let (piece, square) = sample.pieces[0];
        let row = model.layout.placed(piece, square).square_row();
        model.rows[row].0[..4].copy_from_slice(&[-3.5, 3.5, -1.0, 1.5]);
        let mut gradient = vec![Row::default(); model.rows.len()];
        model.add_gradient(&sample, 0.03, &mut Trace::default(), &mut gradient);
        let [low, high, dead, full, ..] = gradient[row].0;
        assert!(low < 0.0 && high > 0.0 && dead == 0.0 && full == 0.0);
    }

    #[test]
    fn the_engine_evaluates_as_the_trainer_does() {
        for (name, fen) in [
            ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq"),
            ("crazyhouse", "r3k2r/ppp2pp1/2n5/4p3/3P4/2P2B2/P4PPP/R1B2RK1[QNNpqb] b"),
            ("camelopard", "k11/12/2s9/12/12/5p6/4PT6/12/12/9G2/12/H10K w"),
        ] {
            let (game, model, sample) = example(name, fen);
            let file = EvalFile::bytes(
                game.rules(),
                Evaluator::built_in(&game, false).weights(),
                Some(&model.quantised()),
            );
            let evaluator =
                Evaluator::from_file(&game, &EvalFile::parse(&file, "test").unwrap(), true)
                    .unwrap();
            let quantised = evaluator.terms(&game).last().unwrap().score * sample.side.sign();
            let exact = model.score(&sample, &mut Trace::default()) - sample.terms;
            assert!(
                exact.abs() > 10.0 && (quantised as f32 - exact).abs() < 3.0,
                "{quantised} {exact}"
            );
            let read_back = FloatNetwork::from_quantised(model.layout.clone(), &model.quantised());
            assert_eq!(read_back.quantised(), model.quantised());
        }
    }
}
