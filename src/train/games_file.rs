//! The file of self-play games. docs/training.md has the format.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::record::Record;
use crate::engine::Game;
use crate::variant::Variant;

const MAGIC: &[u8; 14] = b"caravan-games\n";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 2 + 8;
const FRAME_BYTES: u32 = 12;
/// Far more than the longest game that self-play writes.
const MAX_RECORD_BYTES: u32 = 1 << 20;

/// Where a game lies in its file.
#[derive(Clone, Copy)]
pub struct Frame {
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

impl Frame {
    pub fn decode(&self, bytes: &[u8], rules: &Game) -> io::Result<Record> {
        Record::decode(bytes, rules).ok_or_else(|| {
            // Castling and first moves depend on the start array, which the fingerprint leaves out.
            let why = "has a move that is not legal with this game's start array";
            io::Error::other(format!("the game at byte {} {why}", self.start))
        })
    }

    /// The game's bytes.
    pub fn read(&self, mut file: &File) -> io::Result<Vec<u8>> {
        file.seek(SeekFrom::Start(self.start + u64::from(FRAME_BYTES)))?;
        let bytes = read_up_to(&mut file, self.length)?;
        if crc32fast::hash(&bytes) == self.checksum { Ok(bytes) } else { Err(damaged(self.start)) }
    }
}

impl GamesFile {
    /// Creates the file, or hands each of its games to `visit`. A last game that was cut short is dropped.
    pub fn open(
        path: &Path,
        variant: &Variant,
        mut visit: impl FnMut(Frame, &[u8]) -> io::Result<()>,
    ) -> Result<GamesFile, String> {
        let mut open = || {
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another run is using it"));
            }
            let mut games = 0;
            let found = scan(&file, variant, |frame, bytes| {
                games += 1;
                visit(frame, bytes)
            })?;
            if found.is_none() {
                file.rewind()?;
                file.write_all(&header(variant))?;
            }
            let end = found.unwrap_or(HEADER_BYTES as u64);
            file.set_len(end)?;
            Ok(GamesFile { file, path: path.into(), end, games })
        };
        open().map_err(|error| unusable(path, &error))
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn append(&mut self, record: &Record) -> Result<Frame, String> {
        let bytes = record.encode();
        let (length, checksum) = (bytes.len() as u32, crc32fast::hash(&bytes));
        let words = [length, !length, checksum].map(u32::to_le_bytes);
        (self.file.seek(SeekFrom::Start(self.end)))
            .and_then(|_| self.file.write_all(&[words.as_flattened(), &bytes].concat()))
            .map_err(|error| format!("cannot add to {}: {error}", self.path.display()))?;
        let start = self.end;
        self.end += u64::from(FRAME_BYTES + length);
        self.games += 1;
        Ok(Frame { start, length, checksum })
    }

    /// For reading games back. Windows lets no other handle read a locked file.
    pub fn reader(&self) -> Result<File, String> {
        self.file.try_clone().map_err(|error| unusable(&self.path, &error))
    }
}

/// Hands each whole game to `visit` and returns where the last ends; `None` if the file ends within its header.
pub fn scan(
    file: impl Read,
    variant: &Variant,
    mut visit: impl FnMut(Frame, &[u8]) -> io::Result<()>,
) -> io::Result<Option<u64>> {
    let (mut reader, expected) = (BufReader::new(file), header(variant));
    let found = read_up_to(&mut reader, HEADER_BYTES as u32)?;
    if found.len() < HEADER_BYTES && expected.starts_with(&found) {
        return Ok(None);
    }
    check_header(&found, &expected).map_err(io::Error::other)?;
    let mut end = HEADER_BYTES as u64;
    while let Some((frame, bytes)) = next_game(&mut reader, end)? {
        visit(frame, &bytes)?;
        end += u64::from(FRAME_BYTES + frame.length);
    }
    Ok(Some(end))
}

pub fn unusable(path: &Path, error: &io::Error) -> String {
    format!("cannot use {}: {error}", path.display())
}

fn damaged(start: u64) -> io::Error {
    io::Error::other(format!("the game at byte {start} is damaged"))
}

fn header(variant: &Variant) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &variant.fingerprint().0.to_le_bytes()].concat()
}

fn check_header(found: &[u8], expected: &[u8]) -> Result<(), String> {
    let Some([low, high, ..]) = found.strip_prefix(MAGIC).filter(|_| found.len() == HEADER_BYTES)
    else {
        return Err("it is not a file of Caravan's self-play games".into());
    };
    match u16::from_le_bytes([*low, *high]) {
        VERSION if found == expected => Ok(()),
        VERSION => Err("its games were played under other rules".into()),
        other => {
            Err(format!("it has format version {other}, but this Caravan reads only {VERSION}"))
        }
    }
}

fn read_up_to(reader: &mut impl Read, count: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count.into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `None` at the end of the file, even in mid-game. The length is stored twice so that a damaged
/// one is not taken for the end.
fn next_game(reader: &mut impl Read, start: u64) -> io::Result<Option<(Frame, Vec<u8>)>> {
    let words = read_up_to(reader, FRAME_BYTES)?;
    let &[length, complement, checksum] = words.as_chunks::<4>().0 else { return Ok(None) };
    let [length, complement, checksum] = [length, complement, checksum].map(u32::from_le_bytes);
    if length != !complement || length > MAX_RECORD_BYTES {
        // After a power cut a file can end in zeros that were never written.
        let other = BufReader::new(words.chain(reader)).bytes().find(|byte| !matches!(byte, Ok(0)));
        return other.transpose()?.map_or(Ok(None), |_| Err(damaged(start)));
    }
    let bytes = read_up_to(reader, length)?;
    if bytes.len() < length as usize {
        return Ok(None);
    }
    if crc32fast::hash(&bytes) != checksum {
        return Err(damaged(start));
    }
    Ok(Some((Frame { start, length, checksum }, bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;

    fn sample_record(chess: &Game) -> Record {
        let (start, _) = chess.with_fen("r3k3/1P1p4/8/4P3/8/8/8/4K2R b Kq").unwrap();
        let mut game = start.clone();
        let play = |(text, score)| {
            let chosen = game.parse_move(text, None).unwrap();
            game.play(chosen);
            (chosen, score)
        };
        let plies =
            [("d5", 1), ("exd6", -300), ("Kd7", 0), ("O-O", 9), ("Kc6", 7), ("bxa8=N", 32000)]
                .map(play);
        Record { start, plies: plies.into(), winner: Some(Color::White) }
    }

    fn read(path: &Path, rules: &Game) -> Result<Vec<Record>, String> {
        let mut records = Vec::new();
        GamesFile::open(path, rules.variant(), |frame, bytes| {
            records.push(frame.decode(bytes, rules)?);
            Ok(())
        })?;
        Ok(records)
    }

    #[test]
    fn a_cut_loses_one_game_at_most_and_damage_is_refused() {
        let (folder, chess) = (tempfile::tempdir().unwrap(), Game::load("chess").unwrap());
        let (path, record) = (folder.path().join("games"), sample_record(&chess));
        let mut file = GamesFile::open(&path, chess.variant(), |_, _| Ok(())).unwrap();
        (0..2).for_each(|_| _ = file.append(&record).unwrap());
        drop(file);
        let whole = std::fs::read(&path).unwrap();
        let first = &read(&path, &chess).unwrap()[0];
        assert_eq!(
            (&first.plies, first.winner, first.start.fen()),
            (&record.plies, record.winner, record.start.fen())
        );
        assert!(read(&path, &Game::load("almost").unwrap()).err().unwrap().contains("other rules"));

        std::fs::write(&path, [&whole[..], &[0; 5000]].concat()).unwrap();
        assert_eq!(read(&path, &chess).unwrap().len(), 2, "a power cut can leave zeros");

        let game_bytes = (whole.len() - HEADER_BYTES) / 2;
        for place in 0..whole.len() {
            std::fs::write(&path, &whole[..place]).unwrap();
            assert_eq!(
                read(&path, &chess).unwrap().len(),
                place.saturating_sub(HEADER_BYTES) / game_bytes
            );
            let mut damaged = whole.clone();
            damaged[place] ^= 4;
            std::fs::write(&path, &damaged).unwrap();
            assert!(read(&path, &chess).is_err(), "byte {place}");
            assert_eq!(std::fs::read(&path).unwrap(), damaged);
        }
    }
}
