//! Proves the answers in epd/tactics by trying every move, with none of the engine's search.

mod finder;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::case::Case;
use super::suite::Suite;
use crate::board::Color;
use crate::game::{Ending, Game, Move};

/// The ways to win, with the word that an `id` has for each.
const THEMES: [(Ending, &str); 3] =
    [(Ending::Checkmate, "mate"), (Ending::Stalemate, "stalemate"), (Ending::Baring, "baring")];

/// A win for one side.
#[derive(Clone, Copy)]
struct Goal {
    winner: Color,
    /// An ending that does not count.
    barred: Option<Ending>,
}

impl Goal {
    fn of_mover(game: &Game) -> Goal {
        Goal { winner: game.side_to_move(), barred: None }
    }

    /// Whether the winner can force it in at most this many moves of its own.
    fn is_forced(self, game: &mut Game, moves: u32) -> bool {
        if let Some(outcome) = game.outcome() {
            outcome.winner == Some(self.winner) && Some(outcome.ending) != self.barred
        } else if moves == 0 {
            false
        } else if game.side_to_move() == self.winner {
            game.legal_moves(None).into_iter().any(|own| self.follows(game, own, moves - 1))
        } else {
            game.legal_moves(None).into_iter().all(|reply| self.follows(game, reply, moves))
        }
    }

    fn follows(self, game: &mut Game, mv: Move, moves: u32) -> bool {
        game.play(mv);
        let is_forced = self.is_forced(game, moves);
        game.undo();
        is_forced
    }
}

/// Every move that wins in at most this many.
fn winning_moves(game: &mut Game, moves: u32) -> Vec<Move> {
    let (goal, mut legal) = (Goal::of_mover(game), game.legal_moves(None));
    legal.retain(|&first| goal.follows(game, first, moves - 1));
    legal
}

/// The word for the rarest ending that a win cannot do without.
fn theme(game: &mut Game, moves: u32) -> Option<&'static str> {
    let goal = Goal::of_mover(game);
    let without = |ending| Goal { barred: Some(ending), ..goal };
    let needed = THEMES.iter().rev().find(|theme| !without(theme.0).is_forced(game, moves));
    needed.map(|theme| theme.1)
}

fn suite_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("epd/tactics/{name}.epd"))
}

fn prove(case: &Case, rules: &Game) {
    let (id, moves) = (case.id.as_ref().unwrap(), case.mate.unwrap().unsigned_abs());
    let game = &mut rules.with_fen(&case.fen).unwrap().0;
    assert!(!Goal::of_mover(game).is_forced(game, moves - 1), "{id} has a quicker win");
    let winning = winning_moves(game, moves);
    let spelled = |moves: &[Move]| {
        moves.iter().map(|&m| game.coordinates(m)).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(!winning.is_empty(), "{id} has no win");
    assert_eq!(spelled(&case.best), spelled(&winning), "{id}");
    let theme = theme(game, moves).unwrap();
    assert!(id.contains(&format!(" {theme} in {moves}")), "{id} is a win by {theme}");
}

#[test]
fn every_answer_is_proved() {
    for (name, ..) in finder::WISHES {
        let rules = Game::load(name).unwrap();
        let suite = Suite::read(&std::fs::read_to_string(suite_path(name)).unwrap(), &rules, 1);
        assert_eq!((suite.bad_lines, suite.warnings.len()), (0, 0), "{name}");
        assert!(suite.cases.len() >= 12, "{name}");
        suite.cases.par_iter().for_each(|case| prove(case, &rules));
    }
}

#[test]
fn the_prover_solves_a_known_problem() {
    // Paul Morphy's mate in two.
    let chess = Game::load("chess").unwrap();
    let game = &mut chess.with_fen("kbK5/pp6/1P6/8/8/8/8/R7 w").unwrap().0;
    assert_eq!(winning_moves(game, 1), []);
    assert_eq!(winning_moves(game, 2), [game.parse_move("Ra6", None).unwrap()]);
    assert_eq!(theme(game, 2), Some("mate"));
}
