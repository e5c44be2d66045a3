//! Openings from an EPD or PGN file.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use rand::seq::SliceRandom;

use crate::game::Game;
use crate::notation::epd::{self, EpdRecord};
use crate::notation::pgn::{self, PgnError, PgnNotice, PgnWarning};
use crate::tournament::plan::{OpeningFile, RandomStream, Seed};

pub const LARGEST_FILE: u64 = 1 << 30;

/// Keeps the file's text, and reads an opening when it is asked for.
pub struct OpeningBook {
    game: Game,
    path: String,
    text: String,
    /// The openings' first lines and their places in the text, in the order of play.
    entries: Vec<(usize, Range<usize>)>,
    /// The most plies to take from a game; none for EPD.
    pgn_plies: Option<usize>,
    /// The first of each kind, among the openings to be played.
    pub warnings: Vec<String>,
}

impl OpeningBook {
    /// Reads the file and checks the first `needed` openings to be played.
    pub fn read(
        file: &OpeningFile,
        game: &Game,
        seed: Seed,
        needed: u64,
    ) -> Result<OpeningBook, String> {
        let path = file.path.display().to_string();
        let text = crate::files::read_text(&file.path, LARGEST_FILE)
            .map_err(|error| format!("cannot read {path}: {error}"))?;
        let mut entries = split(&text, file.is_pgn).map_err(|error| format!("{path}, {error}"))?;
        let count = entries.len();
        if count == 0 {
            return Err(format!("{path} has no openings"));
        } else if file.shuffled {
            entries.shuffle(&mut seed.stream(RandomStream::OpeningOrder, 0));
        } else {
            entries.rotate_left((file.start - 1) % count);
        }
        let (game, pgn_plies) = (game.clone(), file.is_pgn.then_some(file.plies));
        let mut book = OpeningBook { game, path, text, entries, pgn_plies, warnings: Vec::new() };
        let mut kinds = HashSet::new();
        for number in 0..needed.min(count as u64) {
            for warning in book.opening(number)?.1 {
                let dropped = match &warning.notice {
                    PgnNotice::Dropped(what) => Some(discriminant(what)),
                    _ => None,
                };
                if kinds.insert((discriminant(&warning.notice), dropped)) {
                    book.warnings.push(format!("{}, {warning}", book.path));
                }
            }
        }
        Ok(book)
    }

    /// After the last opening comes the first again.
    pub fn get(&self, number: u64) -> Result<Game, String> {
        Ok(self.opening(number)?.0)
    }

    fn opening(&self, number: u64) -> Result<(Game, Vec<PgnWarning>), String> {
        let (line, range) = self.entries[(number % self.entries.len() as u64) as usize].clone();
        let (path, text) = (&self.path, &self.text[range]);
        let (game, warnings) = match self.pgn_plies {
            Some(plies) => main_line(text, line, &self.game, plies)
                .map_err(|error| format!("{path}, {error}"))?,
            None => {
                let read = EpdRecord::read(text).position(&self.game);
                let (game, dropped) = read.map_err(|why| format!("{path}, line {line}: {why}"))?;
                let warning = |what| PgnWarning { line, notice: PgnNotice::Dropped(what) };
                (game, dropped.into_iter().map(warning).collect())
            }
        };
        match game.outcome() {
            Some(end) => Err(format!("{path}, line {line}: the game is already over: {end}")),
            None => Ok((game, warnings)),
        }
    }
}

/// What is left open in one game may hide others, so it refuses the file wherever it is.
fn split(text: &str, is_pgn: bool) -> Result<Vec<(usize, Range<usize>)>, PgnError> {
    if !is_pgn {
        return Ok(epd::entries(text).map(|entry| (entry.line, entry.range)).collect());
    }
    pgn::games(text).map(|game| game.error.map_or(Ok((game.line, game.range)), Err)).collect()
}

/// Plays at most `plies` of one game's moves, and never one that ends the game.
fn main_line(
    text: &str,
    line: usize,
    game: &Game,
    plies: usize,
) -> Result<(Game, Vec<PgnWarning>), PgnError> {
    let written = pgn::games_from_line(text, line).next().unwrap_or_default();
    let (record, warnings) = written.resolve_up_to(game, plies)?;
    let mut game = record.start;
    for recorded in record.moves {
        game.play(recorded.mv);
        if game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    Ok((game, warnings))
}
