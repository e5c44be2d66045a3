//! The games of any number of files, left on disk and read a batch at a time.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::error::{GamesFault, TrainError};
use super::games_file::{self, GameFrame, GamesFile};
use super::record::TrainingGame;
use crate::game::Game;
use crate::rules::Rules;

/// The list takes 24 bytes a game. When it is this long, a random half of all games is passed over.
const MOST_GAMES: usize = 2 << 20;
/// One game in this many is kept out of the fitting, for validation.
const HELD_OUT: u32 = 32;

pub struct Archive {
    /// Each with the handle to read it by, if it is locked.
    files: Vec<(PathBuf, Option<File>)>,
    entries: Vec<ArchiveEntry>,
    /// Games with a higher checksum are passed over.
    highest_checksum: u32,
    most_games: usize,
}

#[derive(Clone, Copy)]
pub struct ArchiveEntry {
    file: u32,
    frame: GameFrame,
}

impl ArchiveEntry {
    pub fn plies(&self) -> usize {
        TrainingGame::plies_in(self.frame.length)
    }
}

impl Default for Archive {
    fn default() -> Self {
        Archive {
            files: Vec::new(),
            entries: Vec::new(),
            highest_checksum: u32::MAX,
            most_games: MOST_GAMES,
        }
    }
}

impl Archive {
    /// Adds a file that is only read.
    pub fn add_file(&mut self, path: &Path, rules: &Rules) -> Result<(), TrainError> {
        self.files.push((path.into(), None));
        let scan = |file| {
            games_file::scan(&file, rules, |frame, _| {
                self.add(frame);
                Ok(())
            })
        };
        File::open(path)
            .map_err(GamesFault::Io)
            .and_then(scan)
            .map(drop)
            .map_err(|fault| fault.in_file(path))
    }

    /// Adds the file that [`Archive::add`] will be told about, which must be the last.
    pub fn open_file(&mut self, path: &Path, rules: &Rules) -> Result<GamesFile, TrainError> {
        self.files.push((path.into(), None));
        let file = GamesFile::open(path, rules, |frame, _| {
            self.add(frame);
            Ok(())
        })?;
        self.files.pop();
        self.files.push((path.into(), Some(file.reader()?)));
        Ok(file)
    }

    /// Takes note of a game in the last file.
    pub fn add(&mut self, frame: GameFrame) {
        if frame.checksum <= self.highest_checksum {
            self.entries.push(ArchiveEntry { file: self.files.len() as u32 - 1, frame });
        }
        if self.entries.len() >= self.most_games {
            self.drop_copies();
            self.entries.truncate(self.most_games / 2);
            if self.entries.len() == self.most_games / 2 {
                self.highest_checksum = self.entries[self.entries.len() - 1].frame.checksum;
            }
        }
    }

    /// How many games there are to learn from, counting any that are in two files twice.
    pub fn games(&self) -> usize {
        self.entries.len()
    }

    /// Two runs with one seed play the same games. This also sorts them by checksum.
    fn drop_copies(&mut self) {
        let identity = |entry: &ArchiveEntry| (entry.frame.checksum, entry.frame.length);
        self.entries.sort_unstable_by_key(identity);
        self.entries.dedup_by_key(|entry| identity(entry));
    }

    /// The games to fit and those held out, in no order that means anything.
    pub(super) fn split(&mut self) -> (Vec<ArchiveEntry>, Vec<ArchiveEntry>) {
        self.drop_copies();
        self.entries.iter().partition(|entry| !entry.frame.checksum.is_multiple_of(HELD_OUT))
    }

    /// What `convert` makes of some games, on all threads. Each thread has its own `State`.
    pub(super) fn read<State: Default, T: Send>(
        &self,
        entries: &[ArchiveEntry],
        initial: &Game,
        convert: impl Fn(&mut State, &TrainingGame) -> Vec<T> + Sync,
    ) -> Result<Vec<T>, TrainError> {
        /// Enough games to be worth a thread's while.
        const SHARE: usize = 64;
        let mut entries = entries.to_vec();
        entries.sort_unstable_by_key(|entry| (entry.file, entry.frame.start));
        let mut games = Vec::new();
        for entries in entries.chunk_by(|a, b| a.file == b.file) {
            let (path, locked) = &self.files[entries[0].file as usize];
            let file = locked.as_ref().map_or_else(|| File::open(path), File::try_clone);
            let mut read = |file: File| {
                entries.iter().try_for_each(|ArchiveEntry { frame, .. }| {
                    frame.read(&file).map(|bytes| games.push((path, *frame, bytes)))
                })
            };
            file.map_err(GamesFault::Io)
                .and_then(&mut read)
                .map_err(|fault| fault.in_file(path))?;
        }
        let shares = games.par_chunks(SHARE).map(|games| {
            let (mut state, mut converted) = (State::default(), Vec::new());
            for (path, frame, bytes) in games {
                let record = frame.decode(bytes, initial).map_err(|fault| fault.in_file(path))?;
                converted.extend(convert(&mut state, &record));
            }
            Ok(converted)
        });
        Ok(shares.collect::<Result<Vec<_>, TrainError>>()?.into_iter().flatten().collect())
    }
}

/// Cuts a list of games into equal runs of no more than about this many plies.
pub fn batches(entries: &[ArchiveEntry], plies: usize) -> std::slice::Chunks<'_, ArchiveEntry> {
    let count = entries.iter().map(ArchiveEntry::plies).sum::<usize>().div_ceil(plies.max(1));
    entries.chunks(entries.len().div_ceil(count.max(1)).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_stays_short_and_every_file_has_its_share() {
        let mut archive = Archive { most_games: 1000, ..Archive::default() };
        for file in 0..4u32 {
            archive.files.push((PathBuf::new(), None));
            for game in (0..20_000u32).flat_map(|game| [game; 2]) {
                let checksum =
                    crc32fast::hash(&(u64::from(game) << 32 | u64::from(file)).to_le_bytes());
                archive.add(GameFrame { start: 0, length: 1, checksum });
                assert!(archive.entries.len() < 1000);
            }
        }
        let (fitted, held_out) = archive.split();
        assert!(fitted.len() >= 450 && !held_out.is_empty());
        assert!(fitted.is_sorted_by(|a, b| a.frame.checksum < b.frame.checksum), "no copies");
        for file in 0..4 {
            assert!(fitted.iter().filter(|entry| entry.file == file).count() > fitted.len() / 6);
        }
    }
}
