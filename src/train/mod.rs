//! Learns from games that the engine plays against itself.

mod archive;
mod crew;
mod duel;
mod files;
mod games_file;
mod learning;
mod network;
mod record;
mod self_play;
mod targets;
mod training;
mod tuning;
mod weights;

pub use archive::Archive;
pub use crew::{Crew, Until};
pub use duel::{Duel, Pace};
pub use files::games_path;
pub use games_file::GamesFile;
pub use learning::{Learned, learn};
pub use self_play::{SelfPlay, Style};
pub use training::{Event, Training};
pub use tuning::{Progress, Tuning};

use crate::engine::Game;

/// Refuses a game whose evaluation cannot be learned.
pub fn check_learnable(rules: &Game) -> Result<(), String> {
    let variant = rules.variant();
    if variant.rules.dice.is_none() {
        return Ok(());
    }
    Err(format!(
        "{} is played with dice, and such a game's evaluation has no weights to learn",
        variant.name
    ))
}

/// Reads bytes as a file of games and as one game, as far as learning would.
#[cfg(any(test, fuzzing))]
pub fn read_as_games(bytes: &[u8], rules: &Game) {
    let learn_from = |record: record::Record| {
        let samples = network::Sample::all_of(&mut Default::default(), &record);
        assert!(samples.iter().all(|sample| (0.0..=1.0).contains(&sample.target)));
        assert!(weights::Sample::of(&record, 1).len() <= record.plies.len());
    };
    record::Record::decode(bytes, rules).into_iter().for_each(learn_from);
    let _ = games_file::scan(bytes, rules.variant(), |frame, bytes| {
        frame.decode(bytes, rules).map(learn_from)
    });
}
