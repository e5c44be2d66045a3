//! Makes openings from random moves.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::board::{Color, Piece};
use crate::engine::Engine;
use crate::game::{Extra, Game, Move};
use crate::search::{Limits, Score};

/// A quiet opening grows until it is one of this many move sequences, so that a game with few
/// moves to choose from gets longer openings rather than repeated ones.
const VARIETY: f64 = 4e9;
const MOST_QUIET_MOVES: usize = 8;
const BALANCED_CENTIPAWNS: u32 = 60;
const NODES: u64 = 4000;
/// After so many lopsided openings the most level of them has to do.
const ATTEMPTS: usize = 24;
const WILD_PLIES: RangeInclusive<u32> = 4..=11;

#[derive(Clone, Copy, PartialEq)]
pub enum OpeningStyle {
    /// Quiet moves, after which a short search finds the game level.
    Balanced,
    /// Quiet moves that no search has seen, so that a game's own imbalance stays.
    Unfiltered,
    /// Any legal moves, which may even end the game. In a share of the openings each side first
    /// gives material odds, so that unlike pieces meet.
    Wild { odds_share: f64 },
}

pub struct OpeningGenerator {
    initial: Game,
    style: OpeningStyle,
    /// Present if openings are to be balanced.
    engine: Option<Engine>,
}

impl OpeningGenerator {
    /// `initial` is the game in its start position.
    pub fn new(initial: &Game, style: OpeningStyle) -> OpeningGenerator {
        // The die varies a game enough, and every move then has its roll.
        let is_searched = style == OpeningStyle::Balanced && initial.rules().dice.is_none();
        let engine = is_searched.then(|| {
            let mut engine = Engine::default();
            engine.settings.hash_mb = 1;
            engine
        });
        OpeningGenerator { initial: initial.clone(), style, engine }
    }

    /// A game with the opening's moves made. It depends on `rng` alone.
    pub fn generate(&mut self, rng: &mut impl Rng) -> Game {
        match self.style {
            OpeningStyle::Wild { odds_share } => self.wild(odds_share, rng),
            OpeningStyle::Balanced | OpeningStyle::Unfiltered => self.quiet(rng),
        }
    }

    fn wild(&self, odds_share: f64, rng: &mut impl Rng) -> Game {
        let mut game = self.initial.shuffled(rng);
        if rng.random_bool(odds_share) {
            game = with_odds(game, rng);
        }
        for _ in 0..rng.random_range(WILD_PLIES) {
            play_random_move(&mut game, |_, _| true, rng);
        }
        // A game that has ended by a goal may have lost its king, and be no position to start from.
        let may_lose_king = game.rules().has_goals() || game.rules().dice.is_some();
        while may_lose_king && game.outcome().is_some() && game.undo().is_some() {}
        game
    }

    fn quiet(&mut self, rng: &mut impl Rng) -> Game {
        let mut best = (u32::MAX, self.initial.clone());
        for _ in 0..ATTEMPTS {
            let mut game = self.initial.shuffled(rng);
            if game.rules().dice.is_none() {
                play_quiet_moves(&mut game, rng);
            }
            if game.outcome().is_some() {
                continue;
            }
            let imbalance = self.engine.as_mut().map_or(0, |engine| imbalance(engine, &game));
            if imbalance <= BALANCED_CENTIPAWNS {
                return game;
            }
            if imbalance < best.0 {
                best = (imbalance, game);
            }
        }
        best.1
    }
}

fn imbalance(engine: &mut Engine, game: &Game) -> u32 {
    // The score must not depend on the openings that were searched before.
    engine.new_game();
    let report = engine.think(game, &Limits { nodes: Some(NODES), ..Limits::default() });
    match report.lines.first().map(|line| line.score) {
        Some(Score::Centipawns(score)) => score.unsigned_abs(),
        _ => u32::MAX,
    }
}

/// Takes one or two pieces from each side, unless that leaves no game to play.
fn with_odds(game: Game, rng: &mut impl Rng) -> Game {
    let mut array = game.placement().clone();
    for color in Color::BOTH.repeat(rng.random_range(1..=2)) {
        let (rules, spares_pawns) = (game.rules(), rng.random_bool(0.7));
        let royals = game.royals(color);
        let may_go = |&(square, piece): &(_, Piece)| {
            let is_spared = royals.contains(&square) || spares_pawns && rules.is_pawn(piece.kind());
            piece.color() == color && !is_spared && Some(piece.kind()) != rules.wall
        };
        if let Some((square, _)) = array.pieces().filter(may_go).choose(rng) {
            array[square] = None;
        }
    }
    let goes_on = |odds: &Game| !odds.rules().has_goals() || odds.outcome().is_none();
    game.starting_from(array).ok().filter(goes_on).unwrap_or(game)
}

fn play_quiet_moves(game: &mut Game, rng: &mut impl Rng) {
    // An early king move spoils a position in ways that a short search does not see.
    let is_quiet = |game: &Game, mv: Move| {
        let moves_a_royal = game.royals(game.side_to_move()).contains(&mv.from());
        // A side move may go nowhere, or take a friend.
        let is_side_move = matches!(game.extra(mv), Some(Extra::Side(_)));
        !mv.is_pass() && !moves_a_royal && !is_side_move && game.victim(mv).is_none()
    };
    let mut sequences = 1.0;
    for ply in 0..2 * MOST_QUIET_MOVES {
        if ply % 2 == 0 && sequences >= VARIETY || game.outcome().is_some() {
            return;
        }
        sequences *= play_random_move(game, is_quiet, rng) as f64;
    }
}

/// Plays a preferred move, or else any. Returns how many there were to choose from.
fn play_random_move(
    game: &mut Game,
    is_preferred: impl Fn(&Game, Move) -> bool,
    rng: &mut impl Rng,
) -> usize {
    let legal = game.legal_moves(None);
    let preferred: Vec<Move> = legal.iter().copied().filter(|&mv| is_preferred(game, mv)).collect();
    let choices = if preferred.is_empty() { legal } else { preferred };
    if let Some(&mv) = choices.choose(rng) {
        game.play(mv);
    }
    choices.len()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn odds_spare_the_royals_and_no_opening_ends_at_a_goal() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for name in ["atomic", "coregal", "extinction", "threekings"] {
            let initial = Game::load(name).unwrap();
            let mut wild = OpeningGenerator::new(&initial, OpeningStyle::Wild { odds_share: 1.0 });
            for _ in 0..60 {
                let game = wild.generate(&mut rng);
                let royals = |game: &Game| Color::BOTH.map(|color| game.royals(color));
                assert_eq!(royals(&game.rewound()), royals(&initial), "{name}");
                assert!(game.outcome().is_none(), "{name} {}", game.fen());
            }
        }
    }

    #[test]
    fn only_balanced_openings_are_levelled() {
        let (chess, mut engine) = (Game::load("chess").unwrap(), Engine::default());
        engine.settings.hash_mb = 1;
        let [balanced, unfiltered] =
            [OpeningStyle::Balanced, OpeningStyle::Unfiltered].map(|style| {
                let mut generator = OpeningGenerator::new(&chess, style);
                let is_level = |&seed: &u64| {
                    let game = generator.generate(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
                    assert!(game.outcome().is_none() && game.moves_made().len() >= 6);
                    imbalance(&mut engine, &game) <= BALANCED_CENTIPAWNS
                };
                (0..20).filter(is_level).count()
            });
        assert!(balanced == 20 && unfiltered < 16, "{balanced} and {unfiltered}");
    }
}
