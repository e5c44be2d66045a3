//! Finds the game and the position that a request is about.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::request::{GameLine, RequestedGame};
use super::{ServiceRefusal, lock};
use crate::game::{Game, Roll};
use crate::rules::Rules;
use crate::variant::DefinitionFile;

/// Compiling a game takes milliseconds, and an engine starts afresh for each copy.
const KEPT_GAMES: usize = 8;
pub const MOST_MOVES: usize = 20_000;

#[derive(Default)]
pub struct GameCache {
    /// From the user's files. They hide built-in games of the same name.
    pub own: Vec<Game>,
    /// The most recently used is last.
    recent: Mutex<VecDeque<(RequestedGame, Game)>>,
}

pub struct ReplayedLine {
    pub game: Game,
    pub roll: Option<Roll>,
    /// About its FEN.
    pub warnings: Vec<String>,
}

impl GameCache {
    pub fn open(&self, source: &RequestedGame) -> Result<Game, ServiceRefusal> {
        let kept = {
            let mut recent = lock(&self.recent);
            recent.iter().position(|kept| kept.0 == *source).and_then(|at| recent.remove(at))
        };
        let game = kept.map_or_else(|| self.compile(source), |kept| Ok(kept.1))?;
        let mut recent = lock(&self.recent);
        recent.push_back((source.clone(), game.clone()));
        if recent.len() > KEPT_GAMES {
            recent.pop_front();
        }
        Ok(game)
    }

    fn compile(&self, source: &RequestedGame) -> Result<Game, ServiceRefusal> {
        match source {
            RequestedGame::Named { name } => {
                match self.own.iter().find(|game| game.rules().name == *name) {
                    Some(own) => Ok(own.clone()),
                    None => Ok(Game::new(Rules::built_in(name)?)?),
                }
            }
            RequestedGame::Pasted { text, section } => {
                let file = DefinitionFile::pasted(text)?;
                let game = file.rules(section.as_deref()).and_then(|rules| Ok(Game::new(rules)?));
                game.map_err(|why| ServiceRefusal::of_definition(&why, &file))
            }
        }
    }

    pub fn set_up(
        &self,
        source: &RequestedGame,
        fen: Option<&str>,
    ) -> Result<(Game, Vec<String>), ServiceRefusal> {
        let game = self.open(source)?;
        let Some(fen) = fen else { return Ok((game, Vec::new())) };
        let (game, warnings) = game.with_fen(fen.trim())?;
        Ok((game, warnings.iter().map(ToString::to_string).collect()))
    }

    pub fn replay(&self, line: &GameLine) -> Result<ReplayedLine, ServiceRefusal> {
        if line.moves.len() > MOST_MOVES {
            return Err(format!("a game may have {MOST_MOVES} moves").into());
        }
        let (mut game, warnings) = self.set_up(&line.game, line.fen.as_deref())?;
        for written in &line.moves {
            game.play(game.parse_move(written, None)?);
        }
        Ok(ReplayedLine { roll: read_roll(line.roll, &game)?, game, warnings })
    }
}

pub fn read_roll(face: Option<u8>, game: &Game) -> Result<Option<Roll>, ServiceRefusal> {
    Ok(face.map(|face| Roll::parse(&face.to_string(), game.rules())).transpose()?)
}
