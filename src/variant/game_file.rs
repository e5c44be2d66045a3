//! Takes one game out of a PGN file, under the rules that its `Variant` tag names.

use std::collections::hash_map::{Entry, HashMap};
use std::io;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::builtin;
use super::load::LoadError;
use crate::game::Game;
use crate::notation::GameRecord;
use crate::notation::pgn::{self, PgnError, PgnGame, variant};
use crate::rules::Rules;
use crate::text::{decode, excerpt};

pub(super) const MOST_BYTES: u64 = 128 << 20;

pub struct GameFile {
    /// What messages call it.
    name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
pub struct GameChoice<'a> {
    /// Counted from 1. Without it, the last game.
    pub number: Option<NonZeroUsize>,
    /// Only so many of its plies.
    pub plies: Option<usize>,
    /// The rules that it must be played by. Without them its `Variant` tag names a built-in game.
    pub variant: Option<&'a Game>,
}

pub struct LoadedGame {
    pub record: GameRecord,
    /// Counted from 1.
    pub number: usize,
    /// Where it stands in the file, counted from 1.
    pub lines: RangeInclusive<usize>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum GameFileError {
    #[error("cannot read {name}: {source}")]
    Unreadable { name: String, source: io::Error },
    #[error("{0} holds no game")]
    Empty(String),
    #[error("{name} has no game {number}: its last is game {count}")]
    NoSuchGame { name: String, number: usize, count: usize },
    #[error("game {number} of {name} has no ply {ply}: its last is ply {count}")]
    NoSuchPly { name: String, number: usize, ply: usize, count: usize },
    #[error(
        "{name}, line {line}: the Variant tag says '{tag}', which is not a built-in game; \
         give its definition with --variant"
    )]
    UnknownVariant { name: String, line: usize, tag: String },
    #[error("{name}, {error}")]
    Pgn { name: String, error: Box<PgnError> },
    #[error(transparent)]
    Variant(#[from] LoadError),
}

impl GameFile {
    pub fn pasted(text: &str) -> Result<GameFile, GameFileError> {
        GameFile::new("the PGN".into(), Ok(text.into()))
    }

    pub(super) fn new(name: String, read: io::Result<Vec<u8>>) -> Result<GameFile, GameFileError> {
        let source = match read {
            Ok(bytes) if bytes.len() as u64 <= MOST_BYTES => return Ok(GameFile { name, bytes }),
            Ok(_) => io::Error::other(format!("it is over the limit of {} MiB", MOST_BYTES >> 20)),
            Err(source) => source,
        };
        Err(GameFileError::Unreadable { name, source })
    }

    pub fn load(&self, choice: GameChoice) -> Result<LoadedGame, GameFileError> {
        let text = decode(&self.bytes);
        let (number, written) = self.find(&text, choice.number)?;
        self.resolve(&text, number, &written, choice)
    }

    /// Every game. Those of one built-in game share its tables.
    pub fn load_all(&self, variant: Option<&Game>) -> Result<Vec<LoadedGame>, GameFileError> {
        let (text, mut built_in, mut games) = (decode(&self.bytes), HashMap::new(), Vec::new());
        for (number, written) in (1..).zip(pgn::games(&text)) {
            let variant = match variant {
                Some(game) => game,
                None => match built_in.entry(self.built_in_name(&written)?) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(place) => {
                        let game = built_in_game(place.key())?;
                        place.insert(game)
                    }
                },
            };
            games.push(self.resolve(
                &text,
                number,
                &written,
                GameChoice { variant: Some(variant), ..GameChoice::default() },
            )?);
        }
        if games.is_empty() { Err(GameFileError::Empty(self.name.clone())) } else { Ok(games) }
    }

    fn resolve(
        &self,
        text: &str,
        number: usize,
        written: &PgnGame,
        choice: GameChoice,
    ) -> Result<LoadedGame, GameFileError> {
        let (name, count) = (self.name.clone(), written.moves.len());
        if let Some(ply) = choice.plies.filter(|&ply| ply > count && written.error.is_none()) {
            return Err(GameFileError::NoSuchPly { name, number, ply, count });
        }
        let game = match choice.variant {
            Some(game) => game.restarted(),
            None => built_in_game(self.built_in_name(written)?)?,
        };
        let (record, warnings) = match written.resolve_up_to(&game, choice.plies.unwrap_or(count)) {
            Ok(resolved) => resolved,
            Err(error) => return Err(GameFileError::Pgn { name, error: error.into() }),
        };
        let last_line = written.line + text[written.range.clone()].matches('\n').count();
        let warnings = warnings.iter().map(|warning| format!("{name}, {warning}")).collect();
        Ok(LoadedGame { record, number, lines: written.line..=last_line, warnings })
    }

    fn find<'a>(
        &self,
        text: &'a str,
        wanted: Option<NonZeroUsize>,
    ) -> Result<(usize, PgnGame<'a>), GameFileError> {
        let name = self.name.clone();
        let last = (1..=wanted.map_or(usize::MAX, usize::from)).zip(pgn::games(text)).last();
        match (last, wanted.map(usize::from)) {
            (None, _) => Err(GameFileError::Empty(name)),
            (Some((count, _)), Some(number)) if count < number => {
                Err(GameFileError::NoSuchGame { name, number, count })
            }
            (Some(found), _) => Ok(found),
        }
    }

    /// The tag is never taken for a path: a game from elsewhere must not make us open files.
    fn built_in_name(&self, written: &PgnGame) -> Result<&'static str, GameFileError> {
        let Some(tag) = written.tag("Variant") else { return Ok(builtin::DEFAULT) };
        let mut names = builtin::GAMES.iter().map(|game| game.name);
        let fits =
            |name: &&str| Rules::built_in(name).is_ok_and(|rules| variant::fits(tag, &rules));
        let found = names.clone().find(|name| variant::is_name(tag, name));
        let alias = || builtin::ALIASES.iter().find(|alias| variant::is_name(tag, alias.0));
        found.or_else(|| Some(alias()?.1)).or_else(|| names.find(fits)).ok_or_else(|| {
            GameFileError::UnknownVariant {
                name: self.name.clone(),
                line: written.line,
                tag: excerpt(tag),
            }
        })
    }
}

fn built_in_game(name: &str) -> Result<Game, LoadError> {
    Ok(Game::new(Rules::built_in(name)?)?)
}
