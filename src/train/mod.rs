//! Learns from games that the engine plays against itself.

mod adam;
mod archive;
mod budget;
mod deadline;
mod error;
mod eval_match;
mod files;
mod games_file;
mod learned;
mod learning;
mod network;
mod record;
mod runner;
mod search;
mod self_play;
mod targets;
mod training;
mod tuning;
mod weights;

pub use archive::Archive;
pub use deadline::Deadline;
pub use error::TrainError;
pub use eval_match::{EvalMatch, MatchScore};
pub use files::{OutputFile, games_path};
pub use games_file::GamesFile;
pub use learned::Learned;
pub use learning::{held_out_error, learn};
pub use runner::{GameRunner, SeededRng};
pub use search::{PairResult, SearchMatch, Spsa, TunableSource, parse_assignment};
pub use self_play::{SelfPlay, SelfPlayConfig};
pub use training::{Gating, Training, TrainingEvent, TrainingMode};
pub use tuning::TuningProgress;

/// Reads bytes as a file of games and as one game, as far as learning would.
#[cfg(any(test, fuzzing))]
pub fn read_as_games(bytes: &[u8], initial: &crate::game::Game) {
    let evaluator = crate::eval::Evaluator::built_in(initial, false);
    let layout = crate::eval::network::Layout::new(initial.rules(), evaluator.symmetry());
    let learn_from = |record: record::TrainingGame| {
        let samples = network::NetworkSample::all_of(
            &evaluator,
            &layout,
            &mut Default::default(),
            &record,
            0.75,
        );
        assert!(samples.iter().all(|sample| (0.0..=1.0).contains(&sample.target)));
        assert!(weights::TermSample::of(&evaluator, &record, 1).len() <= record.plies.len());
    };
    record::TrainingGame::decode(bytes, initial).into_iter().for_each(learn_from);
    let _ = games_file::scan(bytes, initial.rules(), |frame, bytes| {
        frame.decode(bytes, initial).map(learn_from)
    });
}
