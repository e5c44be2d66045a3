//! Writes epd/tactics from seeded random games.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Goal, suite_path, theme, winning_moves};
use crate::game::{Game, Move};

/// A way to win, and a letter for each position wanted: the piece that starts the win, or `*`.
type Wish = (&'static str, &'static str);

/// A game, how many random ones to play, and what to look for as a win in 2 and as a win in 3.
pub const WISHES: [(&str, u64, &[Wish]); 4] = [
    ("modern-kamil", 2000, &[("mate", "CCCQRBNP")]),
    ("jamal", 2000, &[("mate", "CCCQR"), ("stalemate", "CK*")]),
    ("camelopard", 400, &[("mate", "THLZGAS")]),
    ("oblong", 2000, &[("mate", "EGRN"), ("baring", "EGRN")]),
];
/// A win in 3 is looked for only after moves that leave so few.
const FEW_REPLIES: usize = 8;
/// With more, a position is no puzzle.
const MOST_SOLUTIONS: usize = 2;

struct Wanted {
    theme: &'static str,
    moves: u32,
    letter: char,
}

#[test]
#[ignore = "takes minutes"]
fn write_missing_suites() {
    for (name, games, wishes) in WISHES.into_iter().filter(|row| !suite_path(row.0).exists()) {
        let mut wanted = Vec::new();
        for moves in [2, 3] {
            for &(theme, letters) in wishes {
                wanted.extend(letters.chars().map(|letter| Wanted { theme, moves, letter }));
            }
        }
        let (start, mut found) = (Game::load(name).unwrap(), Vec::new());
        for seed in 0..games {
            if !wanted.is_empty() {
                let tactic = find_in_game(start.clone(), seed, &mut wanted);
                found.extend(tactic.inspect(|(_, line)| print!("{line}")));
            }
        }
        found.sort();
        let lines: String = found.into_iter().map(|(_, line)| line).collect();
        std::fs::write(suite_path(name), lines).unwrap();
    }
}

/// The first wanted position of a game, as its length of win and its line of EPD.
fn find_in_game(mut game: Game, seed: u64, wanted: &mut Vec<Wanted>) -> Option<(u32, String)> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut fens = Vec::new();
    while game.outcome().is_none() {
        fens.push(game.fen().split(' ').take(4).collect::<Vec<_>>().join(" "));
        // Long wins are dear to look for, and most often come soon before a win in 1.
        if Goal::of_mover(&game).is_forced(&mut game, 1) {
            let earlier = fens.iter().rev().step_by(2).skip(1);
            for (fen, moves) in earlier.take(2).flat_map(|fen| [(fen, 2), (fen, 3)]) {
                let position = &mut game.with_fen(fen).unwrap().0;
                if let Some(answer) = grant(position, moves, wanted) {
                    return Some((moves, format!("{fen} {answer}, seed {seed}\";\n")));
                }
            }
        }
        let legal = game.legal_moves(None);
        let captures: Vec<Move> =
            legal.iter().copied().filter(|&m| game.victim(m).is_some()).collect();
        let pool = if !captures.is_empty() && rng.random_bool(0.5) { captures } else { legal };
        game.play(*pool.choose(&mut rng)?);
    }
    None
}

/// Takes the wish that the position meets off the list, and returns the start of its operations.
fn grant(game: &mut Game, moves: u32, wanted: &mut Vec<Wanted>) -> Option<String> {
    let (goal, start) = (Goal::of_mover(game), game.clone());
    let fits = |wish: &Wanted, first: &Move| {
        let piece = start.rules().piece(start.placement()[first.from()].unwrap().kind());
        wish.moves == moves && (piece.letter == wish.letter || wish.letter == '*')
    };
    let mut tries = game.legal_moves(None);
    tries.retain(|first| wanted.iter().any(|wish| fits(wish, first)));
    tries.retain(|&first| moves < 3 || replies(game, first) <= FEW_REPLIES);
    if tries.is_empty()
        || goal.is_forced(game, 1)
        || !tries.into_iter().any(|first| goal.follows(game, first, moves - 1))
        || goal.is_forced(game, moves - 1)
    {
        return None;
    }
    let winning = winning_moves(game, moves);
    if !(1..=MOST_SOLUTIONS).contains(&winning.len()) {
        return None;
    }
    let theme = theme(game, moves)?;
    let met = wanted
        .iter()
        .position(|wish| wish.theme == theme && winning.iter().all(|first| fits(wish, first)));
    wanted.remove(met?);
    let best: Vec<String> = winning.iter().map(|&first| game.san(first)).collect();
    let name = &game.rules().name;
    Some(format!("bm {}; dm {moves}; id \"{name} {theme} in {moves}", best.join(" ")))
}

fn replies(game: &mut Game, first: Move) -> usize {
    game.play(first);
    let count = game.legal_moves(None).len();
    game.undo();
    count
}
