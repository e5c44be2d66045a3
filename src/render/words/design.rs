//! What can be said of a game's design at once.

use super::{Rule, listed_kinds, names};
use crate::board::KindSet;
use crate::game::Game;

pub fn design_notes(game: &Game) -> Vec<Rule> {
    let rules = game.rules();
    let loose: Vec<String> =
        game.unprotected_pawns().iter().map(|&square| rules.geometry.name(square)).collect();
    let bound: KindSet = listed_kinds(rules).filter(|&kind| game.is_colour_bound(kind)).collect();
    let array = if rules.shuffle.is_some() { "the written array" } else { "the start array" };
    let pawns = match loose[..] {
        [] => format!("None in {array}."),
        _ => format!("The pawns on {} in {array}.", loose.join(" ")),
    };
    let bound = match names(rules, bound, "and") {
        names if names.is_empty() => "No piece.".into(),
        names => format!("The {names}."),
    };
    let has_pawns = game.piece_list().iter().any(|(piece, _)| rules.is_pawn(piece.kind()));
    let pawns = has_pawns.then_some(Rule { topic: "Unprotected", text: pawns });
    pawns.into_iter().chain([Rule { topic: "Colour-bound", text: bound }]).collect()
}
