//! From games to a network file: first the terms' weights, then a network for what they leave.

use rand::SeedableRng;

use super::archive::{self, Archive, ArchiveEntry};
use super::deadline::Deadline;
use super::error::TrainError;
use super::learned::Learned;
use super::network::{self, DescentSchedule, FloatNetwork, Labels, NetworkSample};
use super::runner::SeededRng;
use super::weights::{self, Prior};
use crate::eval::network::Layout;
use crate::eval::{Evaluator, Weights};
use crate::game::Game;

/// The most that the samples in memory take, at either stage.
const SAMPLE_BYTES: usize = 160 << 20;
/// The terms' weights are few, and neighbouring positions are alike, so they are shown one in this many.
const THINNING: usize = 3;
/// A network slows the search, so it is left out unless it removes this share of the terms' error.
const WORTHWHILE_GAIN: f64 = 0.02;

/// Whatever the games say little about stays as `origin` has it.
pub fn learn(
    initial: &Game,
    origin: &Evaluator,
    archive: &mut Archive,
    deadline: Deadline<'_>,
) -> Result<Learned, TrainError> {
    let (mut fitted, held_out) = archive.split();
    let (games, mut rng) = (fitted.len() + held_out.len(), SeededRng::seed_from_u64(0));
    let start = FloatNetwork::of(origin);
    // A network has learned to correct its own weights, and no others. With dice they count for little.
    let weights = match start {
        Some(_) => origin.weights().clone(),
        None if initial.rules().dice.is_some() => origin.weights().clone(),
        None => fit_weights(
            initial,
            origin,
            archive,
            &fitted,
            deadline.within(deadline.left() / 3),
            &mut rng,
        )?,
    };
    let terms = Learned::network_file(initial, &weights, None)?;
    let start = start.unwrap_or_else(|| {
        FloatNetwork::blank(Layout::new(origin.rules(), origin.symmetry()), &mut rng)
    });
    let (labels, layout) = (Labels::for_fitting(origin, games), &start.layout);
    let read = |entries: &[ArchiveEntry], model: &FloatNetwork| {
        archive.read(entries, initial, |cache, record| {
            let mut game =
                NetworkSample::all_of(&terms.evaluator, layout, cache, record, labels.lambda);
            labels.bootstrap(&mut game, model);
            game
        })
    };
    let schedule = DescentSchedule::starting_from(origin);
    let model =
        network::fit(&start, &mut fitted, most_plies(initial), schedule, read, deadline, &mut rng)?;
    let unseen = validation_samples(initial, &terms.evaluator, labels, archive, &held_out)?;
    let gain = 1.0 - network::error(Some(&model), &unseen) / network::error(None, &unseen);
    if gain >= WORTHWHILE_GAIN || origin.has_network() {
        let learned = Learned::network_file(initial, &weights, Some(&model.quantised()))?;
        Ok(Learned {
            games,
            network_gain: Some(if gain.is_finite() { gain } else { 0.0 }),
            ..learned
        })
    } else {
        Ok(Learned { games, ..terms })
    }
}

/// An evaluator's mean squared error in the games that no fit is shown, if there are any. The
/// targets are those that suit `fitted`, so that its rivals are held to the same.
pub fn held_out_error(
    initial: &Game,
    evaluator: &Evaluator,
    fitted: &Evaluator,
    archive: &mut Archive,
) -> Result<Option<f64>, TrainError> {
    let (_, held_out) = archive.split();
    let labels = Labels::for_fitting(fitted, archive.games());
    let unseen = validation_samples(initial, evaluator, labels, archive, &held_out)?;
    Ok((!unseen.is_empty()).then(|| network::error(FloatNetwork::of(evaluator).as_ref(), &unseen)))
}

/// As many as fit in memory at once.
fn most_plies(initial: &Game) -> usize {
    SAMPLE_BYTES / NetworkSample::bytes(initial.piece_list().len())
}

fn validation_samples(
    initial: &Game,
    terms: &Evaluator,
    labels: Labels,
    archive: &Archive,
    held_out: &[ArchiveEntry],
) -> Result<Vec<NetworkSample>, TrainError> {
    let games = archive::batches(held_out, most_plies(initial) / 4).next().unwrap_or_default();
    let layout = Layout::new(initial.rules(), terms.symmetry());
    archive.read(games, initial, |cache, record| {
        NetworkSample::all_of(terms, &layout, cache, record, labels.validation_lambda())
    })
}

fn fit_weights(
    initial: &Game,
    origin: &Evaluator,
    archive: &Archive,
    games: &[ArchiveEntry],
    deadline: Deadline<'_>,
    rng: &mut SeededRng,
) -> Result<Weights, TrainError> {
    const PLIES_AT_ONCE: usize = 50_000;
    let (mut samples, mut bytes, reading) = (Vec::new(), 0, deadline.within(deadline.left() / 2));
    for batch in archive::batches(games, PLIES_AT_ONCE) {
        let more = archive
            .read(batch, initial, |(), record| weights::TermSample::of(origin, record, THINNING))?;
        bytes += more.iter().map(weights::TermSample::bytes).sum::<usize>();
        samples.extend(more);
        if bytes >= SAMPLE_BYTES || reading.has_passed() {
            break;
        }
    }
    let prior = Prior::around(origin.weights().clone());
    Ok(weights::fit(&mut samples.iter().collect::<Vec<_>>(), &prior.weights, &prior, rng))
}
