//! Saving and loading.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{Halt, PlaySession};
use crate::notation::GameRecord;
use crate::notation::pgn::MoveForm;
use crate::play::origin::Origin;
use crate::play::record::PlayedGame;
use crate::play::view;
use crate::render::words;
use crate::variant::{GameChoice, GameFile, LoadedGame};

impl PlaySession {
    /// Saves the game, now and after every move.
    pub fn keep_in(&mut self, path: PathBuf, form: Option<MoveForm>) -> Result<(), String> {
        self.saver.keep_in(path, form, &self.to_record())
    }

    /// One of a file's games, if it can be played here. Changes nothing.
    pub fn find_game(
        &self,
        file: &GameFile,
        number: Option<NonZeroUsize>,
    ) -> Result<LoadedGame, String> {
        let variant = self.options.keeps_variant.then_some(&self.start);
        let game = file.load(GameChoice { number, plies: None, variant });
        let game = game.map_err(|why| why.to_string())?;
        self.opponent.accept(&game.record.start).map_err(|why| why.to_string())?;
        Ok(game)
    }

    pub fn resume(&mut self, path: PathBuf, file: &GameFile, game: LoadedGame) {
        let start = &game.record.start;
        if start.rules().name != self.start.rules().name {
            (self.start, self.options.may_shuffle) = (start.restarted(), true);
        }
        let players = self.options.players.resuming(&game.record);
        self.choose_players(Some(players.seat), Some(players.level));
        self.opponent.engine.new_game();
        self.saver.begin_game(Some(Origin::new(path, file, &game)));
        self.record = PlayedGame::resumed(game.record);
    }

    pub(super) fn obey_save(
        &mut self,
        path: Option<PathBuf>,
        form: Option<MoveForm>,
    ) -> Result<(), Halt> {
        let path = path.or_else(|| self.saver.usual_path());
        let path = path.ok_or("save needs a file, as in: save game.pgn".to_owned())?;
        let done = format!("The game is in {}, and is kept up to date there.", path.display());
        self.keep_in(path, form)?;
        self.answer(done)
    }

    pub(super) fn obey_load(
        &mut self,
        path: PathBuf,
        number: Option<NonZeroUsize>,
    ) -> Result<(), Halt> {
        // A device or a pipe might never end, and Ctrl-C could not then put the game away.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(
                format!("cannot read {}: it is not an ordinary file", path.display()).into()
            );
        }
        let file = GameFile::read(&path).map_err(|why| why.to_string())?;
        let game = self.find_game(&file, number)?;
        self.put_away()?;
        for warning in &game.warnings {
            self.console.say(format!("Warning: {}", words::printable(warning)))?;
        }
        self.console.say(format!("Game {} of {} is loaded.", game.number, path.display()))?;
        self.resume(path, &file, game);
        self.answer(view::greeting(&self.start, &self.terms()))
    }

    pub(super) fn to_record(&self) -> GameRecord {
        self.record.to_record(self.options.players.names())
    }

    pub(super) fn put_away(&mut self) -> io::Result<()> {
        self.saver.put_away(&self.to_record()).map_or(Ok(()), |notice| self.console.say(notice))
    }
}
