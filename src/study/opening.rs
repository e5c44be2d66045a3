//! The start of a game: its best first moves, their threats, and the quickest win with the loser's help.

use std::collections::HashSet;

use super::TimeLimit;
use crate::board::Bitboard;
use crate::engine::Engine;
use crate::eval::Evaluator;
use crate::game::{Endings, Game, Move, Position, each_width};
use crate::rules::Setup;
use crate::search::{Limits, PvLine, Score};

const BEST_MOVES: u32 = 5;
const THREAT_NODES: u64 = 3000;
/// A move threatens if a second one in a row would gain this much.
const THREAT_CENTIPAWNS: i32 = 120;
const MOST_THREATS: usize = 8;
/// The search for the quickest win remembers no more positions than this.
const MOST_REMEMBERED: usize = 4_000_000;

#[derive(Default)]
pub struct OpeningStudy {
    pub first_moves: usize,
    /// Empty in a game with dice, where the roll chooses.
    pub best: Vec<PvLine>,
    pub depth: u32,
    /// The greatest first. `None` if there was no time to try every move.
    pub threats: Option<Vec<Threat>>,
    /// A shortest game that has a winner.
    pub quickest_win: Option<Vec<Move>>,
    /// No game of this many plies or fewer has one.
    pub plies_without_win: usize,
}

pub struct Threat {
    /// In SAN.
    pub first: String,
    pub line: Vec<String>,
    pub score: Score,
}

impl OpeningStudy {
    pub fn new(game: &Game, evaluator: &Evaluator, limit: TimeLimit) -> OpeningStudy {
        let mut study =
            OpeningStudy { first_moves: game.legal_moves(None).len(), ..OpeningStudy::default() };
        if game.rules().dice.is_none() {
            let mut engine = Engine::new(0);
            engine.use_evaluator(evaluator);
            engine.settings.multi_pv = BEST_MOVES;
            let report = engine
                .think(game, &Limits { move_time: Some(limit.left() / 3), ..Limits::default() });
            (study.best, study.depth, engine.settings.multi_pv) = (report.lines, report.depth, 1);
            study.threats = threats(game, &mut engine, limit.part(0.6));
        }
        while study.quickest_win.is_none() && study.plies_without_win < 64 {
            let plies = study.plies_without_win + 1;
            let found = each_width!(game.position(), position => {
                let mut search = HelpSearch { position: Position::clone(position), seen: HashSet::new(), limit, lists: Vec::new() };
                search.wins_in(plies).map(|wins| wins.then(|| search.position.moves_made().collect()))
            });
            match found {
                None => break,
                Some(None) => study.plies_without_win = plies,
                Some(line) => study.quickest_win = line,
            }
        }
        study
    }
}

fn threats(game: &Game, engine: &mut Engine, limit: TimeLimit) -> Option<Vec<Threat>> {
    let mut search = |game: &Game| {
        engine
            .think(game, &Limits { nodes: Some(THREAT_NODES), ..Limits::default() })
            .lines
            .into_iter()
            .next()
    };
    let size = |score| match score {
        Score::Centipawns(value) => value,
        Score::Mate(moves) => moves.signum() * 100_000 - moves,
    };
    let (usual, mut found) = (search(game).map_or(0, |line| size(line.score)), Vec::new());
    for mv in game.legal_moves(None) {
        if limit.is_over() {
            return None;
        }
        let mut after = game.clone();
        after.play(mv);
        // The same side moves again. After a check that is no position.
        let again = Setup { side: game.side_to_move(), ep_squares: Vec::new(), ..after.setup() };
        let Ok((again, _)) = game.with_setup(&again) else { continue };
        if let Some(line) =
            search(&again).filter(|line| size(line.score) - usual >= THREAT_CENTIPAWNS)
        {
            let shown = again.spell_line(&line.moves[..line.moves.len().min(3)], Game::san);
            found.push(Threat { first: game.clone().san(mv), line: shown, score: line.score });
        }
    }
    found.sort_by_key(|threat| std::cmp::Reverse(size(threat.score)));
    found.truncate(MOST_THREATS);
    Some(found)
}

/// Both sides work towards any win, as in the fool's mate.
struct HelpSearch<'a, B> {
    position: Position<B>,
    /// Positions, each with the plies that were left there.
    seen: HashSet<(u64, usize)>,
    limit: TimeLimit<'a>,
    /// Spare lists of moves.
    lists: Vec<Vec<Move>>,
}

impl<B: Bitboard> HelpSearch<'_, B> {
    /// Leaves the winning moves made. `None` if time runs out.
    fn wins_in(&mut self, plies: usize) -> Option<bool> {
        if plies == 0 {
            return Some(
                self.position
                    .terminal(Endings::Losses)
                    .is_some_and(|outcome| outcome.winner.is_some()),
            );
        } else if plies > 1 && self.limit.is_over() {
            return None;
        }
        let entry = (self.position.key(), plies);
        if self.seen.contains(&entry) {
            return Some(false);
        } else if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(entry);
        }
        let mut moves = self.lists.pop().unwrap_or_default();
        moves.clear();
        self.position.list_all(&mut moves);
        for &mv in &moves {
            self.position.make(mv);
            if self.wins_in(plies - 1)? {
                return Some(true);
            }
            self.position.unmake();
        }
        self.lists.push(moves);
        Some(false)
    }
}
