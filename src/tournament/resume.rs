//! Finds a match's earlier games in its PGN file.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::plan::{Plan, Seed};
use super::progress::{Progress, SavedGame};
use super::schedule::Schedule;
use super::standings::{GameEntry, LARGEST_PGN};
use super::tags::{ASPECTS, GameStamp, MatchId};
use crate::files::{PgnFile, read_shared};
use crate::notation::pgn::{self, PgnGame};
use crate::text::{excerpt, plain};

/// A larger file is not read only to see whether `-resume` could be suggested.
const LARGEST_FOR_HINT: u64 = 64 << 20;

/// What a PGN file holds of a match.
pub struct EarlierRun {
    /// With the file's seed, unless the command line gives one.
    pub id: MatchId,
    pub games: Vec<SavedGame>,
    /// How many games are of other matches, or repeat a slot.
    pub left_out: usize,
    /// Why the last game of another match is not of this one.
    mismatch: Option<String>,
    /// Where a half-written game starts, and its bytes.
    torn: Option<(u64, Vec<u8>)>,
}

impl EarlierRun {
    /// Changes nothing. A file that does not exist has no games.
    pub fn read(path: &Path, plan: &Plan, id: MatchId, names: &[String]) -> Result<Self, String> {
        let refusal = |why: String| format!("cannot resume from {}: {why}", path.display());
        let bytes = match read_shared(path, LARGEST_PGN) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| refusal(error.to_string()))?,
        };
        let run = EarlierRun::of(&bytes, plan, id, names);
        let slots = Schedule::new(plan, Seed(run.id.seed)).slots();
        match &run.mismatch {
            Some(why) if run.games.is_empty() => Err(refusal(why.clone())),
            _ if run.games.iter().any(|game| game.stamp.slot >= slots) => {
                Err(refusal("its match has more rounds than this one".into()))
            }
            _ => Ok(run),
        }
    }

    fn of(bytes: &[u8], plan: &Plan, mut id: MatchId, names: &[String]) -> EarlierRun {
        let whole = torn_game_start(bytes, id).unwrap_or(bytes.len());
        let torn = (whole < bytes.len()).then(|| (whole as u64, bytes[whole..].to_vec()));
        let text = String::from_utf8_lossy(&bytes[..whole]);
        let found: Vec<_> =
            pgn::games(&text).map(|game| (game.line, saved(&game, id, names))).collect();
        let last_seed = found.iter().rev().find_map(|game| Some(game.1.as_ref().ok()?.0.id.seed));
        id.seed = last_seed.filter(|_| !plan.seed_given).unwrap_or(id.seed);
        let mut run = EarlierRun { id, games: Vec::new(), left_out: 0, mismatch: None, torn };
        let mut slots = HashSet::new();
        for (line, game) in found {
            let why = match game {
                Ok((stamp, _)) if stamp.id != id => format!("has the seed {}", stamp.id.seed),
                Ok((stamp, Some(entry))) if slots.insert(stamp.slot) => {
                    run.games.push(SavedGame { stamp, entry });
                    continue;
                }
                Ok(_) => {
                    run.left_out += 1;
                    continue;
                }
                Err(why) => why,
            };
            run.left_out += 1;
            run.mismatch = Some(format!("the game at line {line} {why}"));
        }
        run
    }

    /// Takes out the half of a game that a killed run left at the file's end, if there is one.
    pub fn remove_torn_game(&self, path: &Path) -> io::Result<bool> {
        let Some((start, bytes)) = &self.torn else { return Ok(false) };
        PgnFile::cut(path, *start, bytes)
    }
}

/// How many games the file has of a run of this match that did not reach its end.
pub fn unfinished_run(path: &Path, plan: &Plan, id: MatchId, names: &[String]) -> Option<usize> {
    let run = EarlierRun::of(&read_shared(path, LARGEST_FOR_HINT).ok()?, plan, id, names);
    let missing = Progress::new(plan, Seed(run.id.seed), names, &run.games).next().ok()?;
    missing.map(|_| run.games.len()).filter(|&games| games > 0)
}

/// The game, if it is of this match with any seed, or else what tells it apart.
fn saved(
    game: &PgnGame,
    id: MatchId,
    names: &[String],
) -> Result<(GameStamp, Option<GameEntry>), String> {
    let Some(stamp) = GameStamp::read(game) else {
        let why = if GameStamp::is_on(game) {
            "this version cannot read"
        } else {
            "say nothing of its match"
        };
        return Err(format!("has tags that {why}"));
    };
    let differing = (0..ASPECTS.len()).filter(|&n| stamp.id.checksums[n] != id.checksums[n]);
    let differing: Vec<_> = differing.map(|n| ASPECTS[n]).collect();
    if !differing.is_empty() {
        return Err(format!("is from a match that differs in its {}", differing.join(" and ")));
    }
    for (side, engine) in ["White", "Black"].into_iter().zip(stamp.engines) {
        let name = game.tag(side).unwrap_or_default();
        if names.get(engine).is_none_or(|own| plain(own).trim() != plain(name).trim()) {
            return Err(format!("was played by another engine, '{}'", excerpt(name)));
        }
    }
    Ok((stamp, GameEntry::read(game)))
}

/// Where the file's last game starts, if it is this match's and stops before its end.
fn torn_game_start(bytes: &[u8], id: MatchId) -> Option<usize> {
    const FIRST_TAG: &[u8] = b"[Event \"";
    let start = bytes.windows(3).rposition(|three| three == b"\n\n[").map_or(0, |gap| gap + 2);
    let text = String::from_utf8_lossy(&bytes[start..]);
    let mut games = pgn::games(&text);
    let game = games.next()?;
    let is_torn = match GameStamp::read(&game) {
        Some(stamp) => stamp.id.checksums == id.checksums && game.termination.is_none(),
        // It stops among its tags, before those that name its match.
        None => text.lines().all(|line| line.starts_with('[')) && game.termination.is_none(),
    };
    let starts_as_ours = FIRST_TAG.iter().zip(&bytes[start..]).all(|(ours, found)| ours == found);
    (is_torn && starts_as_ours && games.next().is_none()).then_some(start)
}
