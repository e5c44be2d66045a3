//! The clicks that make a move, so that the page needs no rule of any game.
//!
//! A step is a square, `@` and a piece in hand, `=` and a piece to choose, `?` and a label to choose,
//! or `pass`. A move may have several ways, and no two moves have the same one.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::board::{Bitboard, Kind, Piece, Square};
use crate::game::{Extra, Game, Move};

type Steps = Vec<String>;

pub fn of_all(game: &Game, legal: &[Move]) -> Value {
    let ways: Vec<_> = legal.iter().map(|&mv| ways(game, mv)).collect();
    let (mut usual, mut short) = (HashMap::<&Steps, usize>::new(), HashMap::<&Steps, usize>::new());
    for (first, second) in &ways {
        *usual.entry(first).or_default() += 1;
        second.iter().for_each(|second| *short.entry(second).or_default() += 1);
    }
    let describe = |(&mv, (first, second)): (&Move, &(Steps, Option<Steps>))| {
        let told_apart = |steps: &Steps, sharers: usize| {
            let label = (sharers > 1).then(|| format!("?{}", game.clone().san(mv)));
            steps.iter().cloned().chain(label).collect::<Value>()
        };
        let second = second.iter().filter(|steps| !usual.contains_key(steps));
        let mut all = vec![told_apart(first, usual[first])];
        all.extend(second.map(|steps| told_apart(steps, short[steps])));
        json!({ "move": game.coordinates(mv), "ways": all })
    };
    legal.iter().zip(&ways).map(describe).collect()
}

/// The squares that an arrow for the move joins. A drop has one.
pub fn arrow(game: &Game, mv: Move) -> Vec<String> {
    let (first, second) = ways(game, mv);
    let steps = second.filter(|_| game.castling(mv).is_some()).unwrap_or(first);
    steps.into_iter().filter(|step| game.rules().geometry.parse_square(step).is_some()).collect()
}

/// A way that always works, and perhaps a more natural one, which another move may have.
fn ways(game: &Game, mv: Move) -> (Steps, Option<Steps>) {
    if mv.is_pass() {
        return (vec!["pass".into()], None);
    }
    let (rules, geometry) = (game.rules(), &game.rules().geometry);
    let symbol = |kind: Kind| rules.symbol(Piece::new(game.side_to_move(), kind));
    let (from, to, extra) = (mv.from(), mv.to(), game.extra(mv));
    let mut ending: Steps =
        mv.promotion().map(|kind| format!("={}", symbol(kind))).into_iter().collect();
    ending.extend(match extra {
        Some(Extra::Duck(square)) => Some(geometry.name(square)),
        Some(Extra::Gate { kind, .. }) => Some(format!("={}", symbol(kind))),
        _ => None,
    });
    let through = |squares: &[Square]| -> Steps {
        squares.iter().map(|&square| geometry.name(square)).chain(ending.clone()).collect()
    };
    if let Some(kind) = mv.dropped() {
        let in_hand = rules.piece(kind).turned_from;
        let mut steps = vec![format!("@{}", symbol(in_hand.unwrap_or(kind)))];
        steps.extend(through(&[to]));
        steps.extend(in_hand.map(|_| format!("={}", symbol(kind))));
        return (steps, None);
    }
    let on_the_way: Vec<Square> = match (game.castling(mv), extra) {
        (Some(castling), _) => vec![castling.partner_from],
        (_, Some(Extra::Side(effect))) => {
            let mut victims: Vec<Square> = effect.victims.squares().collect();
            victims.sort_by_key(|&victim| geometry.distance(from, victim));
            [victims, vec![to]].concat()
        }
        _ => vec![to],
    };
    let direct = (from != to && on_the_way != [to]).then(|| through(&[from, to]));
    (through(&[vec![from], on_the_way].concat()), direct)
}
