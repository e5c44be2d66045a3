//! Keeps the game in progress in a PGN file.

use std::io;
use std::path::{Path, PathBuf};

use super::origin::Origin;
use crate::files::{PgnFile, today};
use crate::notation::pgn::MoveForm;
use crate::notation::{GameRecord, GameResult};

pub struct Saver {
    file: Option<PgnFile>,
    /// Of the game in progress, if it was loaded.
    origin: Option<Origin>,
    /// Without one, a game that is continued in its file keeps its form, and any other is in SAN.
    form: Option<MoveForm>,
}

impl Saver {
    pub fn new(form: Option<MoveForm>) -> Saver {
        Saver { file: None, origin: None, form }
    }

    pub fn begin_game(&mut self, origin: Option<Origin>) {
        self.file.iter_mut().for_each(PgnFile::begin_game);
        self.origin = origin;
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| &*file.path)
    }

    /// Where `save` without a file saves.
    pub fn usual_path(&self) -> Option<PathBuf> {
        Some(self.path().or(self.origin.as_ref().map(|origin| &*origin.path))?.into())
    }

    pub fn pgn(&self, game: &GameRecord, form: Option<MoveForm>) -> String {
        game.to_pgn(form.or(self.form).unwrap_or(MoveForm::San), today())
    }

    /// Saves a game that is left, and says where it is. If it is in no file, that is its PGN.
    pub fn put_away(&mut self, game: &GameRecord) -> Option<String> {
        let is_as_loaded = self.origin.as_ref().is_some_and(|origin| origin.holds(game));
        let notice = match (self.save(game), self.path()) {
            _ if is_blank(game) || is_as_loaded => return None,
            (Ok(()), Some(path)) => return Some(format!("The game is in {}.", path.display())),
            (Ok(()), None) => String::new(),
            (Err(why), _) => format!("Error: {why}\n"),
        };
        Some(format!("{notice}The game is not saved, so here it is:\n\n{}", self.pgn(game, None)))
    }

    /// Saves there, now and from now on. A failure leaves the earlier file and form in use.
    pub fn keep_in(
        &mut self,
        path: PathBuf,
        form: Option<MoveForm>,
        game: &GameRecord,
    ) -> Result<(), String> {
        let is_new = !self.file.as_ref().is_some_and(|file| file.is_at(&path));
        let earlier_file = is_new.then(|| self.file.replace(PgnFile::new(path)));
        let earlier_form = self.form;
        self.form = form.or(earlier_form);
        self.save(game).inspect_err(|_| {
            self.form = earlier_form;
            if let Some(file) = earlier_file {
                self.file = file;
            }
        })
    }

    pub fn save(&mut self, game: &GameRecord) -> Result<(), String> {
        let text = self.pgn(game, None);
        let Some(file) = &mut self.file else { return Ok(()) };
        let origin = self.origin.as_mut().filter(|origin| file.is_at(&origin.path));
        let is_in_place: io::Result<bool> =
            origin.map_or(Ok(false), |origin| origin.update(game, self.form));
        is_in_place
            .and_then(|is_in_place| {
                file.save(if is_in_place || is_blank(game) { "" } else { &text })
            })
            .map_err(|error| format!("cannot save to {}: {error}", file.path.display()))
    }
}

/// Nobody has moved or resigned. A position that is set up as finished has a result all the same.
fn is_blank(game: &GameRecord) -> bool {
    game.moves.is_empty()
        && (game.result == GameResult::Unfinished || game.start.outcome().is_some())
}
