//! Finds the pairs among games from files, in whatever order and file they are.

use std::collections::{HashMap, VecDeque};

use super::entry::hash_of;
use crate::notation::pgn::PgnGame;
use crate::tournament::tags::GameStamp;

/// Most openings are this long, and the games of a pair seldom differ before.
const LIKELY_OPENING_PLIES: usize = 6;
const ROLLS_COMPARED: usize = 8;

/// What a game shares with the other game of its pair.
pub struct PairClues {
    /// Hashes to match on, the surest first.
    keys: [Option<u64>; 3],
    pub round: u64,
}

impl PairClues {
    pub fn read(game: &PgnGame, stamp: Option<GameStamp>) -> PairClues {
        let round = game.tag("Round").unwrap_or_default();
        let keys = match stamp {
            Some(stamp) => [stamp.pair.map(|pair| hash_of((stamp.id, pair))), None, None],
            None => guessed_keys(game, round).map(Some),
        };
        PairClues { keys, round: round.split('.').next().and_then(|n| n.parse().ok()).unwrap_or(0) }
    }
}

/// A pair has one opening and the same rolls, and often one round.
fn guessed_keys(game: &PgnGame, round: &str) -> [u64; 3] {
    let comments = || game.moves.iter().map(|mv| mv.comments.first().copied().unwrap_or_default());
    let moves = |plies| game.moves.iter().take(plies).map(|mv| &*mv.text).collect::<Vec<_>>();
    let book = comments().take_while(|text| text.starts_with("book")).count();
    let rolls = comments().filter_map(|text| text.strip_prefix("roll ")?.get(..1));
    let rolls: Vec<_> = rolls.take(ROLLS_COMPARED).collect();
    let opening = hash_of((game.tag("Variant"), game.tag("FEN"), moves(book), rolls));
    // Without comments, only the moves themselves can show where the book ended.
    let is_bare = comments().all(str::is_empty) && game.moves.len() >= LIKELY_OPENING_PLIES;
    let start = moves(if is_bare { LIKELY_OPENING_PLIES } else { 0 });
    [hash_of((opening, round, start)), hash_of((opening, round)), opening]
}

/// For each game, given White, Black and its clues, the other game of its pair. Of several that
/// fit, it is the earliest.
pub fn partners(games: &[([usize; 2], &PairClues)]) -> Vec<Option<usize>> {
    let mut partners = vec![None; games.len()];
    for pass in 0..3 {
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (game, &([white, black], clues)) in games.iter().enumerate() {
            let Some(key) = clues.keys[pass].filter(|_| partners[game].is_none()) else { continue };
            match waiting.get_mut(&(key, black, white)).and_then(VecDeque::pop_front) {
                Some(other) => (partners[game], partners[other]) = (Some(other), Some(game)),
                None => waiting.entry((key, white, black)).or_default().push_back(game),
            }
        }
    }
    partners
}
