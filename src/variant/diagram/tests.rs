//! Definitions against the games that they should give.

mod changes;
mod families;
mod format;
mod games;
mod limits;
mod published;
mod refusals;
mod regional;
mod side_moves;
mod text;

use crate::board::KindSet;
use crate::game::Game;
use crate::rules::Rules;

/// Piece lines for tests that are about something else.
const ARMY: &str = "pawn::::a2-h2\nknight:N:::b1,g1\nrook::::a1,h1\nqueen::::d1\nking::::e1\n";

fn load(text: &str) -> Rules {
    Rules::parse(text, "test", "test").unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// Loads `keys` followed by [`ARMY`].
fn load_with_army(keys: &str) -> Rules {
    load(&format!("{keys}\n{ARMY}"))
}

fn refusal(text: &str) -> String {
    match Rules::parse(text, "test", "test") {
        Ok(_) => panic!("this loads: {}", crate::text::excerpt(text)),
        Err(error) => error.to_string(),
    }
}

fn board(rules: &Rules) -> String {
    crate::notation::fen::write_board(&rules.start.board, rules)
}

fn letters(rules: &Rules, kinds: KindSet) -> String {
    kinds.map(|kind| rules.piece(kind).letter).collect()
}

#[track_caller]
fn assert_warns(rules: &Rules, words: &str) {
    let warnings = &rules.warnings;
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{words}: {warnings:?}");
}

/// A position of a game, or with an empty FEN its start.
fn at(text: &str, fen: &str) -> Game {
    let game = Game::new(load(text)).unwrap();
    if fen.is_empty() { game } else { game.with_fen(fen).unwrap().0 }
}

/// The legal moves in coordinates, sorted.
fn moves(game: &Game) -> String {
    moves_from(game, "")
}

fn moves_from(game: &Game, square: &str) -> String {
    let all = game.legal_moves(None).into_iter().map(|mv| game.coordinates(mv));
    let mut found: Vec<String> = all.filter(|mv| mv.starts_with(square)).collect();
    found.sort();
    found.join(" ")
}

/// The board and hands after a move.
#[track_caller]
fn after(game: &Game, mv: &str) -> String {
    let mut game = game.clone();
    game.play(game.parse_move(mv, None).unwrap());
    game.fen().split(' ').next().unwrap().into()
}

/// The counts at each depth up to this one.
fn perft(rules: Rules, depth: u32) -> Vec<u64> {
    let game = Game::new(rules).unwrap();
    (1..=depth).map(|depth| game.perft_by_move(depth, None).iter().map(|mv| mv.1).sum()).collect()
}
