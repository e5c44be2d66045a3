mod built_in;
mod format;
mod moves;

use super::IniFile;
use crate::game::Game;
use crate::rules::{DefinitionError, Rules};

/// The game of the last section.
fn read(text: &str) -> Result<Rules, DefinitionError> {
    let file = IniFile::read(text, "test.ini")?;
    file.rules(file.names().len() - 1)
}

fn load(text: &str) -> Rules {
    read(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> String {
    read(text).err().unwrap_or_else(|| panic!("{text} is accepted")).to_string()
}

fn perft(game: &Game, depth: u32) -> u64 {
    game.perft_by_move(depth, None).iter().map(|count| count.1).sum()
}

/// The legal moves that begin with `prefix`.
fn moves(game: &Game, prefix: &str) -> String {
    let all = game.legal_moves(None).into_iter().map(|mv| game.coordinates(mv));
    let mut found: Vec<String> = all.filter(|text| text.starts_with(prefix)).collect();
    found.sort();
    found.join(" ")
}

fn position(text: &str, fen: &str) -> Game {
    Game::new(load(text)).unwrap().with_fen(fen).unwrap().0
}
