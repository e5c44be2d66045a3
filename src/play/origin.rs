//! The place in a file that a game was loaded from, where it is continued.
//!
//! Nothing that the file held is ever taken out: moves are added to an unfinished game's own text,
//! and a game that leaves the loaded moves is another game.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::PathBuf;

use crate::files::{self, today};
use crate::notation::pgn::{self, MoveForm};
use crate::notation::{GameRecord, GameResult};
use crate::text::decode;
use crate::variant::{GameFile, LoadedGame};

const FORMS: [MoveForm; 2] = [MoveForm::San, MoveForm::XBoard];

pub struct Origin {
    pub path: PathBuf,
    loaded: GameRecord,
    /// Of the game's first line, in bytes.
    offset: usize,
    /// Its lines as they were loaded, in the file's own encoding.
    original: Vec<u8>,
    /// What stands in their place now.
    current: Vec<u8>,
}

impl Origin {
    pub fn new(path: PathBuf, file: &GameFile, game: &LoadedGame) -> Origin {
        let lines = file.bytes.split_inclusive(|&byte| byte == b'\n');
        let length_of = |count| lines.clone().take(count).map(<[u8]>::len).sum();
        let (offset, end) = (length_of(game.lines.start() - 1), length_of(*game.lines.end()));
        let original = file.bytes[offset..end].trim_ascii_end().to_vec();
        Origin { path, loaded: game.record.clone(), offset, current: original.clone(), original }
    }

    /// Whether the loaded game has all that this one has.
    pub fn holds(&self, game: &GameRecord) -> bool {
        let is_undone = game.result == GameResult::Unfinished && begins(game, &self.loaded);
        is_undone || is_same(game, &self.loaded)
    }

    /// Brings the game up to date in its place. False if it must be saved as another game.
    pub fn update(&mut self, game: &GameRecord, form: Option<MoveForm>) -> io::Result<bool> {
        let text = if self.holds(game) {
            let converted = form.and_then(|form| self.rewritten(&self.loaded, Some(form)));
            Some(converted.unwrap_or_else(|| self.original.clone()))
        } else if self.loaded.result == GameResult::Unfinished && begins(&self.loaded, game) {
            let extended = || FORMS.iter().map(|&form| self.extended(game, form));
            self.rewritten(game, form).or_else(|| extended().find(|text| reads_as(text, game)))
        } else {
            None
        };
        let is_in_place = text.is_some();
        Ok(self.put(text.unwrap_or_else(|| self.original.clone()))? && is_in_place)
    }

    /// The game written afresh, if the loaded text has nothing that our writer would not give back.
    fn rewritten(&self, game: &GameRecord, form: Option<MoveForm>) -> Option<Vec<u8>> {
        let write = |game: &GameRecord, form| game.to_pgn(form, today()).trim_end().into();
        let is_original = |&form: &MoveForm| self.original == write(&self.loaded, form);
        let own_form = FORMS.into_iter().find(is_original)?;
        Some(write(game, form.unwrap_or(own_form)))
    }

    /// The loaded text, with the new moves and the result in place of its `*`.
    fn extended(&self, game: &GameRecord, form: MoveForm) -> Vec<u8> {
        let moves = game.moves[self.loaded.moves.len()..].to_vec();
        let rest = GameRecord { start: self.loaded.game(), moves, ..game.clone() };
        let rest = rest.to_pgn(form, today());
        let movetext = rest.split_once("\n\n").unwrap_or_default().1.trim_end();
        let mut text = self.original.clone();
        let before = text.strip_suffix(b"*").unwrap_or(&text).trim_ascii_end().len();
        text.truncate(before);
        let plies = [&self.loaded, game].map(|game| game.moves.len().to_string());
        let results = [self.loaded.result, game.result].map(|result| result.to_string());
        for (name, values) in [("Result", results), ("PlyCount", plies)] {
            let [old, new] = values.map(|value| format!("[{name} \"{value}\"]").into_bytes());
            if let Some(at) = text.windows(old.len()).position(|window| window == old) {
                text.splice(at..at + old.len(), new);
            }
        }
        let gap = if text.ends_with(b"]") { "\n\n" } else { "\n" };
        let line_end = if text.contains(&b'\r') { "\r\n" } else { "\n" };
        text.extend(format!("{gap}{movetext}").replace('\n', line_end).bytes());
        text
    }

    /// False if another program has moved or changed the game.
    fn put(&mut self, text: Vec<u8>) -> io::Result<bool> {
        let Ok(GameFile { mut bytes, .. }) = GameFile::read(&self.path) else { return Ok(false) };
        let place = self.offset..self.offset + self.current.len();
        let is_intact = bytes.get(place.clone()) == Some(&self.current[..]);
        if is_intact && text != self.current {
            // Replacing a file would otherwise get round its permissions, and cut a link.
            OpenOptions::new().append(true).open(&self.path)?;
            bytes.splice(place, text.iter().copied());
            files::replace(&fs::canonicalize(&self.path)?, &bytes)?;
            self.current = text;
        }
        Ok(is_intact)
    }
}

/// Whether the moves of `part` are the first of `whole`.
fn begins(part: &GameRecord, whole: &GameRecord) -> bool {
    part.moves.len() <= whole.moves.len()
        && part.moves.iter().zip(&whole.moves).all(|(one, other)| one.mv == other.mv)
}

fn is_same(one: &GameRecord, other: &GameRecord) -> bool {
    one.result == other.result && begins(one, other) && begins(other, one)
}

fn reads_as(text: &[u8], game: &GameRecord) -> bool {
    let read = pgn::read_movetext(&decode(text), &game.start.restarted());
    read.is_ok_and(|(read, _)| is_same(&read, game))
}
