//! The change in each weight, as a sum of parts that Adam fits one by one.
//!
//! One part is a row's own. The others are shared among like rows, so that what holds for any enemy
//! on a cell, or for a kind at any distance, is learned from all the positions that show it.

use std::collections::HashMap;

use super::model::Row;
use crate::eval::network::{LANES, Layout, Sight};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Damps the steps of weights that few positions use.
const LEAST_SLOPE: f32 = 0.02;

/// How a part learns.
#[derive(Clone, Copy)]
struct Habit {
    /// At the start. It falls to nothing at the end.
    step_size: f32,
    /// Over one epoch at the full step size, a part that no position holds in place shrinks by a
    /// factor of e to this power. Positions of one game share their luck, and without this the
    /// network would learn it by heart.
    forgetting: f32,
}

const OWN: Habit = Habit { step_size: 0.002, forgetting: 12.0 };
const SHARED: Habit = Habit { step_size: 0.0005, forgetting: 1.2 };
const SQUARES: Habit = Habit { step_size: 0.002, forgetting: 6.0 };
const OUTPUTS: Habit = Habit { step_size: 0.003, forgetting: 0.2 };

/// Rows with the same key share a part.
const SHARINGS: [fn(&Sight) -> [usize; 3]; 4] = [
    |sight| [sight.viewer, 0, sight.cell],
    |sight| [0, sight.other, sight.cell],
    |sight| [sight.viewer, sight.other, sight.ring],
    |sight| [sight.viewer, sight.other, 0],
];

/// Parts for a run of rows.
pub struct Factor {
    habit: Habit,
    first_row: usize,
    /// By row, counted from the first.
    part_of: Vec<usize>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Default)]
struct Part {
    value: Row,
    slope: Row,
    mean: Row,
    variance: Row,
}

/// One step of the descent.
pub struct Step {
    /// From 1.
    pub number: i32,
    /// The share of the full step size.
    pub pace: f32,
    /// The share of an epoch that it covers.
    pub epochs: f32,
}

impl Factor {
    pub fn all(layout: &Layout) -> Vec<Factor> {
        let sights: Vec<Sight> = (0..).map_while(|row| layout.sight(row)).collect();
        let shared = SHARINGS.map(|key| {
            let mut numbers = HashMap::new();
            let number = |sight: &Sight| {
                let next = numbers.len();
                *numbers.entry((key(sight), sight.is_enemy)).or_insert(next)
            };
            Factor::new(SHARED, 0, sights.iter().map(number).collect())
        });
        let (squares, outputs) = (sights.len(), layout.first_output_row());
        let own =
            [(OWN, 0..squares), (SQUARES, squares..outputs), (OUTPUTS, outputs..layout.rows())]
                .map(|(habit, rows)| Factor::new(habit, rows.start, (0..rows.len()).collect()));
        own.into_iter().chain(shared).collect()
    }

    fn new(habit: Habit, first_row: usize, part_of: Vec<usize>) -> Factor {
        let parts = vec![Part::default(); part_of.iter().max().map_or(0, |last| last + 1)];
        Factor { habit, first_row, part_of, parts }
    }

    /// Moves each part against the gradient of its rows.
    #[inline(always)]
    pub fn follow(&mut self, gradient: &[Row], step: &Step) {
        /// Keeps the moments of unused weights from becoming subnormal, which is slow.
        const TINY: f32 = 1e-20;
        /// With few games, more would leave nothing of a step by the next few.
        const MOST_DECAY: f32 = 0.05;
        for (slopes, &part) in gradient[self.first_row..].iter().zip(&self.part_of) {
            self.parts[part].slope.add(slopes);
        }
        let warmed = 1.0 / (1.0 - VARIANCE_MEMORY.powi(step.number));
        let size = step.pace * self.habit.step_size;
        let kept = 1.0 - step.pace * (self.habit.forgetting * step.epochs).min(MOST_DECAY);
        for Part { value, slope, mean, variance } in &mut self.parts {
            let slopes = std::mem::take(slope);
            for lane in 0..LANES {
                let (slope, mean, variance) =
                    (slopes.0[lane] + TINY, &mut mean.0[lane], &mut variance.0[lane]);
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope + TINY - *variance);
                let change = size * *mean / ((*variance * warmed).sqrt() + LEAST_SLOPE);
                value.0[lane] = kept * value.0[lane] - change;
            }
        }
    }

    #[inline(always)]
    pub fn add_to(&self, rows: &mut [Row]) {
        for (row, &part) in rows[self.first_row..].iter_mut().zip(&self.part_of) {
            row.add(&self.parts[part].value);
        }
    }
}
