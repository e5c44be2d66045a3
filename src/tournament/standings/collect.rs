//! Standings from PGN files, of this program or any other.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::{GameEntry, hash_of};
use super::pairs::{PairClues, partners};
use super::totals::Standings;
use crate::notation::pgn::{self, PgnGame};
use crate::statistics::Sprt;
use crate::text::excerpt;
use crate::tournament::tags::GameStamp;

pub const LARGEST_PGN: u64 = 1 << 30;
/// A warning of mixed variants names no more than these.
const VARIANTS_NAMED: usize = 10;

pub struct StandingsRequest {
    pub files: Vec<PathBuf>,
    pub sprt: Option<Sprt>,
    /// The player from whose side a match is seen.
    pub first: Option<String>,
    pub allows_pairs: bool,
}

pub struct FileStandings {
    pub standings: Standings,
    /// How many games each variant has.
    pub variants: BTreeMap<String, u64>,
    pub unfinished: u64,
    pub duplicates: u64,
    pub warnings: Vec<String>,
}

struct FoundGame {
    /// Their places in the order of first appearance.
    players: [usize; 2],
    stamp: Option<GameStamp>,
    clues: PairClues,
    /// An unfinished game has none. It is kept so that its partner takes no other.
    entry: Option<GameEntry>,
}

/// Games that are left out for one reason.
#[derive(Default)]
struct LeftOut {
    count: u64,
    first: String,
}

#[derive(Default)]
struct Collector {
    players: HashMap<String, usize>,
    games: Vec<FoundGame>,
    seen: HashSet<(u64, u64)>,
    variants: BTreeMap<String, u64>,
    /// The checksums of the rules and start positions that this program's tags give.
    rules: HashSet<u32>,
    unfinished: LeftOut,
    duplicates: LeftOut,
    unnamed: LeftOut,
}

pub fn read_standings(request: &StandingsRequest) -> Result<FileStandings, String> {
    let mut collector = Collector::default();
    request.files.iter().try_for_each(|path| collector.read(path))?;
    collector.games.sort_by_key(|game| game.clues.round);
    let standings = collector.standings(request)?;
    let mut warnings = collector.warnings();
    match standings.unpaired_games() {
        unpaired @ 1.. if standings.by_pairs => warnings.push(format!(
            "{unpaired} unpaired: counted in the scores, but not in the figures from pairs"
        )),
        unpaired @ 1.. => {
            warnings.push(format!("{unpaired} unpaired: the figures are from single games"))
        }
        0 => {}
    }
    warnings.extend(standings.warning_of_repeats());
    let (unfinished, duplicates) = (collector.unfinished.count, collector.duplicates.count);
    Ok(FileStandings { standings, variants: collector.variants, unfinished, duplicates, warnings })
}

impl LeftOut {
    fn add(&mut self, path: &Path, game: &PgnGame) {
        if self.count == 0 {
            self.first = format!("{}, line {}", path.display(), game.line);
        }
        self.count += 1;
    }

    fn warning(&self, what: &str) -> Option<String> {
        let LeftOut { count, first } = self;
        (*count > 0).then(|| format!("{count} {what}: not counted (the first is in {first})"))
    }
}

impl Collector {
    fn read(&mut self, path: &Path) -> Result<(), String> {
        let text = crate::files::read_text(path, LARGEST_PGN)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let (mut copies, mut has_players) = (HashMap::new(), false);
        for game in pgn::games(&text) {
            has_players |= game.tag("White").is_some();
            self.add(path, &game, &mut copies);
        }
        if !has_players && !text.trim().is_empty() {
            return Err(format!("{} has no PGN games that name their players", path.display()));
        }
        Ok(())
    }

    /// `copies` counts the games of this file that are written alike.
    fn add(&mut self, path: &Path, game: &PgnGame, copies: &mut HashMap<u64, u64>) {
        let (stamp, entry) = (GameStamp::read(game), GameEntry::read(game));
        let names = ["White", "Black"].map(|side| game.tag(side).unwrap_or("?").trim());
        let are_named = names[0] != names[1] && names.iter().all(|name| !["", "?"].contains(name));
        match &entry {
            None => self.unfinished.add(path, game),
            Some(_) if !are_named => self.unnamed.add(path, game),
            Some(entry) if !self.seen.insert(identity(game, stamp, entry, copies)) => {
                return self.duplicates.add(path, game);
            }
            Some(_) => {
                let variant =
                    game.tag("Variant").filter(|tag| !pgn::variant::is_name(tag, "chess"));
                *self.variants.entry(variant.unwrap_or("chess").to_lowercase()).or_default() += 1;
                self.rules.extend(stamp.map(|stamp| stamp.id.checksums[0]));
            }
        }
        // This program's own unfinished game is played again when its match is resumed.
        if are_named && (entry.is_some() || game.termination.is_some() && stamp.is_none()) {
            let players = names.map(|name| {
                let next = self.players.len();
                *self.players.entry(name.into()).or_insert(next)
            });
            let clues = PairClues::read(game, stamp);
            self.games.push(FoundGame { players, stamp, clues, entry });
        }
    }

    /// The players with a result, in the order of their match's command line as far as it is known.
    fn order(&self, first: Option<&str>) -> Result<Vec<(&String, usize)>, String> {
        let mut keys = HashMap::new();
        for (place, game) in self.games.iter().enumerate().filter(|game| game.1.entry.is_some()) {
            for side in 0..2 {
                let listed = game.stamp.map_or(usize::MAX, |stamp| stamp.engines[side]);
                keys.entry(game.players[side]).or_insert((listed, place, side));
            }
        }
        let mut order: Vec<_> = self.players.iter().map(|(name, &player)| (name, player)).collect();
        order.retain(|(_, player)| keys.contains_key(player));
        order.sort_by_key(|(name, player)| (Some(name.as_str()) != first, keys[player]));
        match first.filter(|&first| order.first().is_none_or(|found| found.0 != first)) {
            Some(first) => {
                Err(format!("--first: no finished game has a player '{}'", excerpt(first)))
            }
            None => Ok(order),
        }
    }

    fn standings(&self, request: &StandingsRequest) -> Result<Standings, String> {
        let order = self.order(request.first.as_deref())?;
        if request.sprt.is_some() && order.len() > 2 {
            return Err(format!(
                "an SPRT needs exactly two players, and there are {}",
                order.len()
            ));
        }
        let places: HashMap<usize, usize> = order.iter().map(|found| found.1).zip(0..).collect();
        let names: Vec<String> = order.iter().map(|found| found.0.clone()).collect();
        let sprt = request.sprt.filter(|_| !names.is_empty());
        let mut standings = Standings::new(names, sprt, false);
        let clues: Vec<_> = self.games.iter().map(|game| (game.players, &game.clues)).collect();
        let mut meant_for_pairs = 0;
        for (number, (game, partner)) in self.games.iter().zip(partners(&clues)).enumerate() {
            let Some(entry) = &game.entry else { continue };
            let pair = partner.map(|other| other.min(number) as u64);
            standings.add(game.players.map(|player| places[&player]), pair, entry);
            meant_for_pairs +=
                u64::from(pair.or(game.stamp.and_then(|stamp| stamp.pair)).is_some());
        }
        // Where pairs are only an accident, as in people's events, most games would be left out.
        standings.by_pairs = request.allows_pairs && 4 * meant_for_pairs >= 3 * standings.games();
        Ok(standings)
    }

    fn warnings(&self) -> Vec<String> {
        let named = self.variants.iter().take(VARIANTS_NAMED);
        let named: Vec<_> =
            named.map(|(name, games)| format!("{} {games}", excerpt(name))).collect();
        let count = self.variants.len().max(self.rules.len());
        let mixed =
            format!("the games mix {count} variants, counted together: {}", named.join(", "));
        let warnings = [
            self.unfinished.warning("unfinished or cut short"),
            self.duplicates.warning("given twice"),
            self.unnamed.warning("without two different players' names"),
            (count > 1).then_some(mixed),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// What is the same in two copies of a game. Other programs can write two games of one match
/// alike, so theirs are copies only if they are in different files.
fn identity(
    game: &PgnGame,
    stamp: Option<GameStamp>,
    entry: &GameEntry,
    copies: &mut HashMap<u64, u64>,
) -> (u64, u64) {
    let tags =
        |names: &[&str]| hash_of(names.iter().map(|name| game.tag(name)).collect::<Vec<_>>());
    let played = (entry.moves, entry.whites, tags(&["White", "Black"]));
    if let Some(stamp) = stamp {
        return (hash_of((stamp.id, played)), stamp.slot);
    }
    let written = hash_of((played, tags(&["Event", "Site", "Date", "Round", "GameStartTime"])));
    let earlier = copies.entry(written).or_default();
    *earlier += 1;
    (written, *earlier)
}
