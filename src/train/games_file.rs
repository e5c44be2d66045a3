//! The file of self-play games. docs/training.md has the format.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::{GamesFault, TrainError};
use super::record::TrainingGame;
use crate::game::Game;
use crate::rules::Rules;

const MAGIC: &[u8; 14] = b"caravan-games\n";
/// Version 2 has drops and turned pieces. A game with neither is written as version 1.
const VERSION: u16 = 3;
const HEADER_BYTES: usize = MAGIC.len() + 2 + 8;
const FRAME_BYTES: u32 = 12;
/// Far more than the longest game that self-play writes.
const MAX_RECORD_BYTES: u32 = 1 << 20;

/// Where a game lies in its file.
#[derive(Clone, Copy)]
pub struct GameFrame {
    pub start: u64,
    pub length: u32,
    pub checksum: u32,
}

/// Open for appending, and locked so that two runs cannot mix their writes.
pub struct GamesFile {
    file: File,
    path: PathBuf,
    end: u64,
    games: u64,
}

impl GameFrame {
    pub fn decode(&self, bytes: &[u8], initial: &Game) -> Result<TrainingGame, GamesFault> {
        TrainingGame::decode(bytes, initial).ok_or(GamesFault::IllegalMove(self.start))
    }

    /// The game's bytes.
    pub fn read(&self, mut file: &File) -> Result<Vec<u8>, GamesFault> {
        file.seek(SeekFrom::Start(self.start + u64::from(FRAME_BYTES)))?;
        let bytes = read_up_to(&mut file, self.length)?;
        if crc32fast::hash(&bytes) == self.checksum {
            Ok(bytes)
        } else {
            Err(GamesFault::Damaged(self.start))
        }
    }
}

impl GamesFile {
    /// Creates the file, or hands each of its games to `visit`. A last game that was cut short is dropped.
    pub fn open(
        path: &Path,
        rules: &Rules,
        mut visit: impl FnMut(GameFrame, &[u8]) -> Result<(), GamesFault>,
    ) -> Result<GamesFile, TrainError> {
        let mut open = || {
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                return Err(GamesFault::Locked);
            }
            let mut games = 0;
            let found = scan(&file, rules, |frame, bytes| {
                games += 1;
                visit(frame, bytes)
            })?;
            if found.is_none() {
                file.rewind()?;
                file.write_all(&header(rules))?;
            }
            let end = found.unwrap_or(HEADER_BYTES as u64);
            file.set_len(end)?;
            Ok(GamesFile { file, path: path.into(), end, games })
        };
        open().map_err(|fault| fault.in_file(path))
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn append(&mut self, record: &TrainingGame) -> Result<GameFrame, TrainError> {
        let bytes = record.encode();
        let (length, checksum) = (bytes.len() as u32, crc32fast::hash(&bytes));
        let words = [length, !length, checksum].map(u32::to_le_bytes);
        (self.file.seek(SeekFrom::Start(self.end)))
            .and_then(|_| self.file.write_all(&[words.as_flattened(), &bytes].concat()))
            .map_err(|cause| TrainError::Append { path: self.path.clone(), cause })?;
        let start = self.end;
        self.end += u64::from(FRAME_BYTES + length);
        self.games += 1;
        Ok(GameFrame { start, length, checksum })
    }

    /// For reading games back. Windows lets no other handle read a locked file.
    pub fn reader(&self) -> Result<File, TrainError> {
        self.file.try_clone().map_err(|error| GamesFault::Io(error).in_file(&self.path))
    }
}

/// Hands each whole game to `visit` and returns where the last ends; `None` if the file ends within its header.
pub fn scan(
    file: impl Read,
    rules: &Rules,
    mut visit: impl FnMut(GameFrame, &[u8]) -> Result<(), GamesFault>,
) -> Result<Option<u64>, GamesFault> {
    let (mut reader, expected) = (BufReader::new(file), header(rules));
    let found = read_up_to(&mut reader, HEADER_BYTES as u32)?;
    // Nothing shows that a file of zeros alone is ours.
    let written = without_zeros(&found);
    let is_cut = found != expected
        && written.is_empty() == found.is_empty()
        && expected.starts_with(written);
    if is_cut && only_zeros_follow(&mut reader)? {
        return Ok(None);
    }
    check_header(&found, &expected)?;
    let mut end = HEADER_BYTES as u64;
    while let Some((frame, bytes)) = next_game(&mut reader, end)? {
        visit(frame, &bytes)?;
        end += u64::from(FRAME_BYTES + frame.length);
    }
    Ok(Some(end))
}

fn header(rules: &Rules) -> Vec<u8> {
    let has_turned = rules.pieces.iter().any(|piece| piece.turned_from.is_some());
    let version = match super::record::has_prefixes(rules) {
        true => VERSION,
        false => 1 + u16::from(has_turned || rules.drops.is_some()),
    };
    [&MAGIC[..], &version.to_le_bytes(), &rules.fingerprint().0.to_le_bytes()].concat()
}

fn check_header(found: &[u8], expected: &[u8]) -> Result<(), GamesFault> {
    let Some([low, high, ..]) = found.strip_prefix(MAGIC).filter(|_| found.len() == HEADER_BYTES)
    else {
        return Err(GamesFault::Foreign);
    };
    match u16::from_le_bytes([*low, *high]) {
        _ if found == expected => Ok(()),
        1..=VERSION => Err(GamesFault::OtherRules),
        found => Err(GamesFault::Version { found, known: VERSION }),
    }
}

fn read_up_to(reader: &mut impl Read, count: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count.into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `None` at the end of the file, even in mid-game. After a power cut that end can be followed by
/// zeros that were never written. The length is stored twice so that a damaged one is not taken
/// for the end.
fn next_game(
    reader: &mut impl BufRead,
    start: u64,
) -> Result<Option<(GameFrame, Vec<u8>)>, GamesFault> {
    let words = read_up_to(reader, FRAME_BYTES)?;
    let &[length, complement, checksum] = words.as_chunks::<4>().0 else { return Ok(None) };
    let [length, complement, checksum] = [length, complement, checksum].map(u32::from_le_bytes);
    let may_be_cut = if length != !complement || length > MAX_RECORD_BYTES {
        // Only zeros that reach into the complement explain this.
        without_zeros(&words).len() < 8
    } else {
        let bytes = read_up_to(reader, length)?;
        if bytes.len() < length as usize {
            return Ok(None);
        }
        if crc32fast::hash(&bytes) == checksum {
            return Ok(Some((GameFrame { start, length, checksum }, bytes)));
        }
        zeros_explain(&bytes, checksum)
    };
    if may_be_cut && only_zeros_follow(reader)? {
        Ok(None)
    } else {
        Err(GamesFault::Damaged(start))
    }
}

/// Whether other bytes in place of a game's last zeros would give it this checksum. A game can end
/// in a few zeros of its own, and damage before those is not to be taken for a power cut.
fn zeros_explain(bytes: &[u8], checksum: u32) -> bool {
    let written = without_zeros(bytes);
    let (zeros, so_far) = (bytes.len() - written.len(), crc32fast::hash(written));
    let (hasher, fills) = (crc32fast::Hasher::new_with_initial(so_far), 1u32 << (8 * zeros.min(3)));
    let fits = |fill: u32| {
        let mut hasher = hasher.clone();
        hasher.update(&fill.to_le_bytes()[..zeros]);
        hasher.finalize() == checksum
    };
    // Four free bytes can give any checksum.
    zeros >= 4 || (0..fills).any(fits)
}

/// The bytes before the zeros at the end.
fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

fn only_zeros_follow(reader: &mut impl BufRead) -> io::Result<bool> {
    Ok(reader.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;

    fn sample_record(chess: &Game) -> TrainingGame {
        let (start, _) = chess.with_fen("r3k3/1P1p4/8/4P3/8/8/8/4K2R b Kq").unwrap();
        let mut game = start.clone();
        let play = |(text, score)| {
            let mv = game.parse_move(text, None).unwrap();
            game.play(mv);
            (mv, score)
        };
        let plies =
            [("d5", 1), ("exd6", -300), ("Kd7", 0), ("O-O", 9), ("Kc6", 7), ("bxa8=N", 32000)]
                .map(play);
        TrainingGame { start, plies: plies.into(), winner: Some(Color::White) }
    }

    fn read(path: &Path, initial: &Game) -> Result<Vec<TrainingGame>, TrainError> {
        let mut records = Vec::new();
        GamesFile::open(path, initial.rules(), |frame, bytes| {
            records.push(frame.decode(bytes, initial)?);
            Ok(())
        })?;
        Ok(records)
    }

    #[test]
    fn a_games_own_last_zeros_do_not_hide_damage() {
        let checksum = crc32fast::hash(b"game\x01\0\0");
        assert!(zeros_explain(b"game\0\0\0", checksum));
        assert!(!zeros_explain(b"gone\x01\0\0", checksum));
    }

    #[test]
    fn a_cut_loses_one_game_at_most_and_damage_is_refused() {
        let (folder, chess) = (tempfile::tempdir().unwrap(), Game::load("chess").unwrap());
        let (path, record) = (folder.path().join("games"), sample_record(&chess));
        let mut file = GamesFile::open(&path, chess.rules(), |_, _| Ok(())).unwrap();
        (0..2).for_each(|_| _ = file.append(&record).unwrap());
        drop(file);
        let whole = std::fs::read(&path).unwrap();
        let first = &read(&path, &chess).unwrap()[0];
        assert_eq!(
            (&first.plies, first.winner, first.start.fen()),
            (&record.plies, record.winner, record.start.fen())
        );
        assert!(
            read(&path, &Game::load("almost").unwrap())
                .err()
                .unwrap()
                .to_string()
                .contains("other rules")
        );

        std::fs::write(&path, [&whole[..], &[0; 5000]].concat()).unwrap();
        assert_eq!(read(&path, &chess).unwrap().len(), 2, "a power cut can leave zeros");

        let game_bytes = (whole.len() - HEADER_BYTES) / 2;
        for place in 0..whole.len() {
            std::fs::write(&path, &whole[..place]).unwrap();
            assert_eq!(
                read(&path, &chess).unwrap().len(),
                place.saturating_sub(HEADER_BYTES) / game_bytes
            );
            for length in [whole.len(), whole.len() + 5000].into_iter().filter(|_| place > 0) {
                let mut zeroed = whole[..place].to_vec();
                zeroed.resize(length, 0);
                std::fs::write(&path, &zeroed).unwrap();
                let games = place.saturating_sub(HEADER_BYTES) / game_bytes;
                assert_eq!(read(&path, &chess).unwrap().len(), games, "zeros from byte {place}");
                assert_eq!(
                    std::fs::read(&path).unwrap(),
                    whole[..HEADER_BYTES + games * game_bytes]
                );
                zeroed.extend(&whole[HEADER_BYTES..]);
                std::fs::write(&path, &zeroed).unwrap();
                assert!(read(&path, &chess).is_err(), "games follow the zeros from byte {place}");
                assert_eq!(std::fs::read(&path).unwrap(), zeroed);
            }
            let mut damaged = whole.clone();
            damaged[place] ^= 4;
            std::fs::write(&path, &damaged).unwrap();
            assert!(read(&path, &chess).is_err(), "byte {place}");
            assert_eq!(std::fs::read(&path).unwrap(), damaged);
        }
    }
}
