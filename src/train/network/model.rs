//! The network in floating point, and the gradient of its error.

use std::array::from_fn;

use rand::{Rng, RngExt};

use super::Sample;
use crate::board::cpu;
use crate::eval::network::{
    HEADS, LANES, Lanes, Layout, Man, OUTPUT_UNIT, Parameters, SCALED_LEAD, SUM_UNIT,
};
use crate::train::targets::{SCALE, expected_result};

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; LANES]);

#[derive(Clone)]
pub struct Model {
    pub layout: Layout,
    pub rows: Vec<Row>,
}

/// What a prediction leaves behind for the gradient.
#[derive(Default)]
pub struct Trace {
    men: Vec<Man>,
    sums: Vec<Row>,
    /// For each man in turn, the row that it added for each man.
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

    /// Between 0 and 1.
    #[inline(always)]
    fn clipped(&self) -> Row {
        Row(from_fn(|lane| self.0[lane].clamp(0.0, 1.0)))
    }
}

impl Model {
    /// A network that has learned nothing. Its lanes differ, so that they can learn different things.
    pub fn blank(layout: Layout, rng: &mut impl Rng) -> Model {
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
        Model { layout, rows }
    }

    fn unit(layout: &Layout, row: usize) -> f32 {
        f32::from(if row < layout.first_output_row() { SUM_UNIT } else { OUTPUT_UNIT })
    }

    pub fn from_quantised(layout: Layout, parameters: &Parameters) -> Model {
        let row = |(index, lanes): (usize, &Lanes)| {
            Row(lanes.0.map(|weight| f32::from(weight) / Model::unit(&layout, index)))
        };
        Model { rows: parameters.rows.iter().enumerate().map(row).collect(), layout }
    }

    pub fn quantised(&self) -> Parameters {
        let lanes = |(index, row): (usize, &Row)| {
            Lanes(row.0.map(|weight| (weight * Model::unit(&self.layout, index)).round() as i16))
        };
        Parameters {
            symmetry: self.layout.symmetry,
            rows: self.rows.iter().enumerate().map(lanes).collect(),
        }
    }

    /// What each head's output is multiplied by, to give centipawns.
    #[inline(always)]
    fn head_shares(sample: &Sample) -> [f32; HEADS] {
        let (most, divisor) = (SCALED_LEAD.0 as f32, SCALED_LEAD.1 as f32);
        let lead = sample.terms.clamp(-most, most) / divisor;
        [SCALE * sample.middle, SCALE * (1.0 - sample.middle), lead]
    }

    #[inline(always)]
    fn first_output(&self, man: &Man, sample: &Sample) -> usize {
        self.layout.first_output_row() + HEADS * man.output(sample.side)
    }

    /// The centipawns that each of a man's activated lanes is worth.
    #[inline(always)]
    fn worth(&self, man: &Man, sample: &Sample) -> Row {
        let (mut worth, first) = (Row::default(), self.first_output(man, sample));
        for (weights, share) in self.rows[first..].iter().zip(Model::head_shares(sample)) {
            worth.add(&weights.scaled(share));
        }
        worth
    }

    /// The evaluation, in centipawns for the side to move.
    pub fn score(&self, sample: &Sample, trace: &mut Trace) -> f32 {
        cpu::fastest(
            #[inline(always)]
            || {
                let (Trace { men, sums, sights }, rows) = (trace, &self.rows[..]);
                men.clear();
                men.extend(
                    sample.men.iter().map(|&(piece, square)| self.layout.man(piece, square)),
                );
                sums.resize(men.len(), Row::default());
                sights.resize(men.len() * men.len(), 0);
                let mut total = Row::default();
                for ((man, kept), sights) in men.iter().zip(sums).zip(sights.chunks_mut(men.len()))
                {
                    let mut sums = rows[man.square_row()];
                    for (other, sight) in men.iter().zip(sights) {
                        let row = man.sight_row(other);
                        sums.add(&rows[row]);
                        *sight = row as u32;
                    }
                    *kept = sums;
                    let clipped = sums.clipped();
                    total.add(&clipped.times(&clipped).times(&self.worth(man, sample)));
                }
                sample.terms + total.0.iter().sum::<f32>()
            },
        )
    }

    /// Adds the gradient of the predicted result's squared error.
    pub fn add_gradient(&self, sample: &Sample, trace: &mut Trace, gradient: &mut [Row]) {
        let predicted = expected_result(self.score(sample, trace));
        let slope = 2.0 * (predicted - sample.target) * predicted * (1.0 - predicted) / SCALE;
        cpu::fastest(
            #[inline(always)]
            || {
                let Trace { men, sums, sights } = &*trace;
                for ((man, sums), sights) in men.iter().zip(sums).zip(sights.chunks(men.len())) {
                    let (clipped, first) = (sums.clipped(), self.first_output(man, sample));
                    for (row, share) in gradient[first..].iter_mut().zip(Model::head_shares(sample))
                    {
                        row.add(&clipped.times(&clipped).scaled(slope * share));
                    }
                    let rise = Row(clipped.0.map(|sum| if sum < 1.0 { 2.0 * sum } else { 0.0 }));
                    let by_sums = rise.times(&self.worth(man, sample)).scaled(slope);
                    gradient[man.square_row()].add(&by_sums);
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
    use crate::engine::Game;
    use crate::eval::{EvalFile, Scratch};

    /// A network with every weight in use, and a position as it is shown it.
    fn example(name: &str, fen: &str) -> (Game, Model, Sample) {
        let game = Game::load(name).unwrap().with_fen(fen).unwrap().0.without_network();
        let mut rng = SmallRng::seed_from_u64(5);
        let mut model = Model::blank(Layout::new(game.variant(), game.symmetry()), &mut rng);
        for row in &mut model.rows {
            row.add(&Row(from_fn(|_| rng.random_range(-0.1..0.1))));
        }
        let (terms, middle) = game.network_input(&mut Scratch::default()).unwrap();
        let (men, side) = (game.men().into(), game.side_to_move());
        (game, model, Sample { men, side, terms: terms as f32, middle, target: 0.9 })
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        const NUDGE: f32 = 0.002;
        let (_, mut model, sample) = example("chess", "1k1r4/1pp2n2/8/3P4/8/1N6/5PR1/4K3 b");
        let (mut trace, mut gradient) = (Trace::default(), vec![Row::default(); model.rows.len()]);
        model.add_gradient(&sample, &mut trace, &mut gradient);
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
    fn the_engine_evaluates_as_the_trainer_does() {
        for (name, fen) in [
            ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq"),
            ("camelopard", "k11/12/2s9/12/12/5p6/4PT6/12/12/9G2/12/H10K w"),
        ] {
            let (game, model, sample) = example(name, fen);
            let file = EvalFile::bytes(game.variant(), &game.weights(), Some(&model.quantised()));
            let judged = game.judged_by(&EvalFile::parse(&file, "test").unwrap().into()).unwrap();
            let quantised = judged.evaluation_terms().last().unwrap().score * sample.side.sign();
            let exact = model.score(&sample, &mut Trace::default()) - sample.terms;
            assert!(
                exact.abs() > 10.0 && (quantised as f32 - exact).abs() < 3.0,
                "{quantised} {exact}"
            );
            let read_back = Model::from_quantised(model.layout.clone(), &model.quantised());
            assert_eq!(read_back.quantised(), model.quantised());
        }
    }
}
