//! The change in each weight, as a sum of parts that Adam fits one by one.
//!
//! One part is a row's own. The others are shared among like rows, so that what holds for any enemy
//! on a cell, or for a kind at any distance, is learned from all the positions that show it.

use std::collections::HashMap;

use super::model::Row;
use crate::eval::network::{LANES, Layout, Sight};
use crate::train::adam::{AdamStep, Moments};

/// Large, to damp the steps of weights that few positions use.
const EPSILON: f32 = 0.02;

/// How a part learns.
#[derive(Clone, Copy)]
struct AdamConfig {
    /// At the start. It falls to nothing at the end.
    learning_rate: f32,
    /// Over one epoch at the full learning rate, a part that no position holds in place shrinks by
    /// a factor of e to this power. Positions of one game share their luck, and without this the
    /// network would overfit to it.
    weight_decay: f32,
}

const OWN: AdamConfig = AdamConfig { learning_rate: 0.003, weight_decay: 15.0 };
const IMAGES: AdamConfig = AdamConfig { learning_rate: 0.003, weight_decay: 5.0 };
const SHARED: AdamConfig = AdamConfig { learning_rate: 0.0015, weight_decay: 1.6 };
const SQUARES: AdamConfig = AdamConfig { learning_rate: 0.003, weight_decay: 4.5 };
const OUTPUTS: AdamConfig = AdamConfig { learning_rate: 0.013, weight_decay: 0.15 };

/// Rows with the same key share a part.
type SharingKey = fn(&Sight) -> [usize; 3];

const SHARINGS: [(AdamConfig, SharingKey); 6] = [
    (IMAGES, |sight| [sight.viewer, sight.other, sight.mirrored]),
    (IMAGES, |sight| [sight.viewer, sight.other, sight.octant]),
    (SHARED, |sight| [sight.viewer, 0, sight.cell]),
    (SHARED, |sight| [0, sight.other, sight.cell]),
    (SHARED, |sight| [sight.viewer, sight.other, sight.ring]),
    (SHARED, |sight| [sight.viewer, sight.other, 0]),
];

/// Parts for a run of rows.
pub struct Factor {
    config: AdamConfig,
    first_row: usize,
    /// By row, counted from the first.
    part_of: Vec<usize>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Default)]
struct Part {
    value: Row,
    gradient: Row,
    moments: Moments<LANES>,
}

/// One step of the descent.
pub struct DescentStep {
    /// From 1.
    pub number: i32,
    /// The share of the full learning rate.
    pub rate_share: f32,
    /// The share of an epoch that it covers.
    pub epochs: f32,
}

impl Factor {
    pub fn all(layout: &Layout) -> Vec<Factor> {
        let sights: Vec<Sight> = (0..).map_while(|row| layout.sight(row)).collect();
        let shared = SHARINGS.map(|(config, key)| {
            let mut numbers = HashMap::new();
            let number = |sight: &Sight| {
                let next = numbers.len();
                *numbers.entry((key(sight), sight.is_enemy)).or_insert(next)
            };
            Factor::new(config, 0, sights.iter().map(number).collect())
        });
        let (squares, outputs) = (sights.len(), layout.first_output_row());
        let own =
            [(OWN, 0..squares), (SQUARES, squares..outputs), (OUTPUTS, outputs..layout.rows())]
                .map(|(config, rows)| Factor::new(config, rows.start, (0..rows.len()).collect()));
        own.into_iter().chain(shared).collect()
    }

    fn new(config: AdamConfig, first_row: usize, part_of: Vec<usize>) -> Factor {
        let parts = vec![Part::default(); part_of.iter().max().map_or(0, |last| last + 1)];
        Factor { config, first_row, part_of, parts }
    }

    /// Moves each part against the gradient of its rows.
    #[inline(always)]
    pub fn follow(&mut self, gradient: &[Row], step: &DescentStep) {
        /// With few games, more would leave nothing of a step by the next few.
        const MOST_DECAY: f32 = 0.05;
        for (slopes, &part) in gradient[self.first_row..].iter().zip(&self.part_of) {
            self.parts[part].gradient.add(slopes);
        }
        let AdamConfig { learning_rate, weight_decay } = self.config;
        let decay = step.rate_share * (weight_decay * step.epochs).min(MOST_DECAY);
        let adam = AdamStep::new(step.number, step.rate_share * learning_rate, EPSILON, decay);
        for Part { value, gradient, moments } in &mut self.parts {
            adam.update(&mut value.0, std::mem::take(gradient).0, moments);
        }
    }

    #[inline(always)]
    pub fn add_to(&self, rows: &mut [Row]) {
        for (row, &part) in rows[self.first_row..].iter_mut().zip(&self.part_of) {
            row.add(&self.parts[part].value);
        }
    }
}
