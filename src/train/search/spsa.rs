//! SPSA: each pair of games is between two opposite random steps from the present values, which then
//! move a little towards the winner's.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rand::RngExt;

use super::search_match::{PairResult, TunableSource};
use crate::files;
use crate::search::{Tunable, Tunables};
use crate::text::excerpt;
use crate::train::error::TrainError;
use crate::train::runner::SeededRng;

const HEADER: &str = "caravan-spsa 1";
/// The share of its step by which a value moves for a lead of one game, at first.
const LEARNING_RATE: f64 = 0.02;
/// The rate has fallen by a third after this many pairs.
const SETTLING_PAIRS: f64 = 2000.0;
const PAIRS_PER_SAVE: u64 = 16;

pub struct Spsa {
    path: PathBuf,
    pub pairs: u64,
    /// In the order of [`Tunables::ALL`].
    values: Vec<f64>,
}

impl Spsa {
    /// Goes on from the file if there is one, or else begins with the engine's values.
    pub fn open(path: &Path) -> Result<Spsa, TrainError> {
        if path.exists() { Spsa::read(path) } else { Ok(Spsa::new(path)) }
    }

    fn new(path: &Path) -> Spsa {
        let values = Tunables::ALL.iter().map(|tunable| tunable.get(Tunables::default()).into());
        Spsa { path: path.into(), pairs: 0, values: values.collect() }
    }

    pub fn read(path: &Path) -> Result<Spsa, TrainError> {
        let refusal = |why: String| TrainError::Tunables { path: path.into(), why };
        let text = files::read_text(path, 1 << 20).map_err(|cause| refusal(cause.to_string()))?;
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|line| !line.0.is_empty());
        if lines.next().is_none_or(|line| line.0 != HEADER) {
            return Err(refusal(format!("it does not begin with '{HEADER}'")));
        }
        let mut spsa = Spsa::new(path);
        for (line, number) in lines {
            spsa.assign(line).map_err(|why| refusal(format!("line {number}: {why}")))?;
        }
        Ok(spsa)
    }

    fn assign(&mut self, line: &str) -> Result<(), String> {
        match line.strip_prefix("pairs=").map(str::parse) {
            Some(Ok(pairs)) => self.pairs = pairs,
            _ => parse_assignment(line).map(|(index, value)| self.values[index] = value)?,
        }
        Ok(())
    }

    pub fn save(&self) -> Result<(), TrainError> {
        let mut text = format!("{HEADER}\npairs={}\n", self.pairs);
        for (tunable, value) in Tunables::ALL.iter().zip(&self.values) {
            let _ = writeln!(text, "{}={value:.3}", tunable.name);
        }
        files::replace(&self.path, text.as_bytes())
            .map_err(|cause| TrainError::Write { path: self.path.clone(), cause })
    }

    pub fn tunables(&self) -> Tunables {
        self.moved_by(|_| 0.0)
    }

    fn moved_by(&self, mut offset: impl FnMut(&Tunable) -> f64) -> Tunables {
        let mut tunables = Tunables::default();
        for (tunable, value) in Tunables::ALL.iter().zip(&self.values) {
            tunable.set(&mut tunables, (value + offset(tunable)).round() as i32);
        }
        tunables
    }

    fn learn(&mut self, PairResult { sides, half_points, .. }: &PairResult) {
        let rate = LEARNING_RATE / (1.0 + self.pairs as f64 / SETTLING_PAIRS).powf(0.6);
        let lead = *half_points as f64 - 2.0;
        for (tunable, value) in Tunables::ALL.iter().zip(&mut self.values) {
            let direction = (tunable.get(sides[0]) - tunable.get(sides[1])).signum();
            *value = (*value + rate * lead * f64::from(direction * tunable.step))
                .clamp((*tunable.range.start()).into(), (*tunable.range.end()).into());
        }
        self.pairs += 1;
    }
}

impl TunableSource for Spsa {
    fn sides(&mut self, rng: &mut SeededRng) -> [Tunables; 2] {
        let seed = rng.clone();
        [1, -1].map(|side| {
            *rng = seed.clone();
            self.moved_by(|tunable| (tunable.step * if rng.random() { side } else { -side }).into())
        })
    }

    fn finish(&mut self, pair: &PairResult) -> Result<(), TrainError> {
        self.learn(pair);
        if self.pairs.is_multiple_of(PAIRS_PER_SAVE) { self.save() } else { Ok(()) }
    }
}

/// Reads `NAME=VALUE` as a place in [`Tunables::ALL`] and a value in its range.
pub fn parse_assignment(text: &str) -> Result<(usize, f64), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let Some(index) = Tunables::ALL.iter().position(|tunable| tunable.name == name.trim()) else {
        let names: Vec<_> = Tunables::ALL.iter().map(|tunable| tunable.name).collect();
        return Err(format!("'{}' is none of {}", excerpt(name), names.join(", ")));
    };
    let (least, most) = Tunables::ALL[index].range.clone().into_inner();
    let value = value.trim().parse().ok().filter(|v| (least.into()..=most.into()).contains(v));
    value.map(|value| (index, value)).ok_or(format!("{name} must be from {least} to {most}"))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_finds_the_value_that_wins_and_goes_on_from_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        let (mut spsa, mut rng) = (Spsa::open(&path).unwrap(), SeededRng::seed_from_u64(1));
        for _ in 0..2000 {
            let sides = spsa.sides(&mut rng);
            let [first, second] = sides.map(|side| (side.rfp_per_ply - 150).abs());
            let half_points = (2 + (second - first).signum()) as usize;
            spsa.learn(&PairResult { game: 0, sides, half_points });
        }
        spsa.save().unwrap();
        let resumed = Spsa::open(&path).unwrap();
        assert_eq!((resumed.pairs, resumed.tunables()), (2000, spsa.tunables()));
        assert!((spsa.tunables().rfp_per_ply - 150).abs() < 4, "{:?}", spsa.tunables());
        assert_eq!(spsa.tunables().nmp_depth, Tunables::default().nmp_depth);
    }

    #[test]
    fn every_default_is_in_its_range() {
        for tunable in Tunables::ALL {
            assert!(tunable.range.contains(&tunable.get(Tunables::default())), "{}", tunable.name);
        }
    }
}
