//! From games to a network file: first the terms' weights, then a network for what they leave.

use std::path::Path;

use rand::SeedableRng;

use super::archive::{self, Archive, Entry};
use super::crew::{SeededRng, Until};
use super::{files, network, weights};
use crate::engine::Game;
use crate::eval::network::{Layout, Parameters};
use crate::eval::{EvalFile, Term, Weights};

/// The most that the samples in memory take, at either stage.
const SAMPLE_BYTES: usize = 160 << 20;
/// The terms' weights are few, and neighbouring positions are alike, so they are shown one in this many.
const THINNING: usize = 3;
/// A network slows the search, so it is left out unless it removes this share of the terms' error.
const WORTHWHILE_GAIN: f64 = 0.02;

pub struct Learned {
    /// The game, judged by what was learned.
    pub game: Game,
    bytes: Vec<u8>,
    pub games: usize,
    /// The share of the terms' error that the network removes, in games that it was not fitted to.
    /// Absent if the file has no network.
    pub network_gain: Option<f64>,
}

impl Learned {
    /// A file that judges as `game` does now.
    pub fn as_it_is(game: &Game) -> Result<Learned, String> {
        Learned::from_parts(game, &game.weights(), game.network().as_ref())
    }

    fn from_parts(
        rules: &Game,
        weights: &Weights,
        network: Option<&Parameters>,
    ) -> Result<Learned, String> {
        let bytes = EvalFile::bytes(rules.variant(), weights, network);
        let game = rules.judged_by(&EvalFile::parse(&bytes, "the fitted network")?.into())?;
        Ok(Learned { game, bytes, games: 0, network_gain: None })
    }

    /// Fails if there is something at `out` that is not a network or weights for this game.
    pub fn check_destination(rules: &Game, out: &Path) -> Result<(), String> {
        files::earlier_result(rules, out).map(drop)
    }

    pub fn write(&self, out: &Path) -> Result<(), String> {
        files::replace(out, &self.bytes)
    }
}

/// Whatever the games say little about stays as `origin` has it.
pub fn learn(origin: &Game, archive: &mut Archive, until: Until<'_>) -> Result<Learned, String> {
    let (mut fitted, held_out) = archive.split();
    let (games, mut rng) = (fitted.len() + held_out.len(), SeededRng::seed_from_u64(0));
    let start = origin.network();
    // A network has learned to correct its own weights, and no others.
    let weights = match start {
        Some(_) => origin.weights(),
        None => fit_weights(origin, archive, &fitted, until.within(until.left() / 3), &mut rng)?,
    };
    let terms = Learned::from_parts(origin, &weights, None)?;
    let start = match &start {
        Some(start) => {
            network::Model::from_quantised(Layout::new(origin.variant(), start.symmetry), start)
        }
        None => network::Model::blank(Layout::new(origin.variant(), origin.symmetry()), &mut rng),
    };
    let most_plies = SAMPLE_BYTES / network::Sample::bytes(origin.men().len());
    let read = |entries: &[Entry]| archive.read(entries, &terms.game, network::Sample::all_of);
    let model = network::fit(&start, &mut fitted, most_plies, read, until, &mut rng)?;
    let unseen = read(archive::batches(&held_out, most_plies / 4).next().unwrap_or_default())?;
    let gain = 1.0 - network::error(Some(&model), &unseen) / network::error(None, &unseen);
    if gain >= WORTHWHILE_GAIN || origin.has_network() {
        let learned = Learned::from_parts(origin, &weights, Some(&model.quantised()))?;
        Ok(Learned {
            games,
            network_gain: Some(if gain.is_finite() { gain } else { 0.0 }),
            ..learned
        })
    } else {
        Ok(Learned { games, ..terms })
    }
}

fn fit_weights(
    origin: &Game,
    archive: &Archive,
    games: &[Entry],
    until: Until<'_>,
    rng: &mut SeededRng,
) -> Result<Weights, String> {
    const PLIES_AT_ONCE: usize = 50_000;
    let (mut samples, mut bytes, reading) = (Vec::new(), 0, until.within(until.left() / 2));
    for batch in archive::batches(games, PLIES_AT_ONCE) {
        let more =
            archive.read(batch, origin, |(), record| weights::Sample::of(record, THINNING))?;
        bytes += more.iter().map(weights::Sample::bytes).sum::<usize>();
        samples.extend(more);
        if bytes >= SAMPLE_BYTES || reading.has_come() {
            break;
        }
    }
    let prior = weights::Prior { weights: origin.weights(), spreads: Term::spreads() };
    Ok(weights::fit(&mut samples.iter().collect::<Vec<_>>(), &prior.weights, &prior, rng))
}
