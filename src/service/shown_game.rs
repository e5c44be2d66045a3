//! What does not change during a game: its board, its pieces' pictures, and its rules in words.

use serde_json::{Value, json};

use super::side_name;
use crate::board::{Color, Piece};
use crate::eval::{EvalFile, Evaluator};
use crate::game::{Game, Roll};
use crate::render::svg::parts;
use crate::render::words::{self, Rule};
use crate::render::{Card, Scene, Sheet};

pub fn board(game: &Game) -> Value {
    let (rules, geometry) = (game.rules(), &game.rules().geometry);
    let square = |file, rank| {
        geometry.at(file, rank).filter(|&at| !geometry.is_hole(at)).map(|at| geometry.name(at))
    };
    let row = |rank| (0..geometry.files.into()).map(|file| square(file, rank)).collect::<Value>();
    let listed = words::listed_kinds(rules);
    let pieces = Color::BOTH
        .into_iter()
        .flat_map(|color| rules.kinds().map(move |kind| Piece::new(color, kind)));
    let pieces =
        pieces.filter(|piece| piece.color() == Color::White || rules.wall != Some(piece.kind()));
    let piece = |piece: Piece| {
        json!({
            "symbol": rules.symbol(piece),
            "name": words::name(rules, piece.kind()),
            "side": (rules.wall != Some(piece.kind())).then(|| side_name(piece.color())),
            "royal": rules.is_royal(piece.kind()),
            "listed": listed.has(piece.kind()),
            "picture": parts::piece(rules, piece),
        })
    };
    let [white, black] = Color::BOTH.map(|side| parts::squares(&Scene::board(rules).seen_by(side)));
    let faces = || Roll::all().map(|roll| roll.piece_names(rules)).collect::<Value>();
    json!({
        "name": rules.name,
        "title": words::title(rules),
        "rows": (0..geometry.ranks.into()).rev().map(row).collect::<Value>(),
        "backgrounds": { "white": white, "black": black },
        "pieces": pieces.map(piece).collect::<Value>(),
        "dice": rules.dice.as_ref().map(|_| faces()),
        "network": EvalFile::trained_name(rules),
        "warnings": game.warnings(),
    })
}

pub fn rules(game: &Game, evaluator: &Evaluator) -> Value {
    let (rules, sheet) = (game.rules(), Sheet::new(game, evaluator));
    let card = |card: &Card<'_>| {
        json!({
            "symbol": card.symbol,
            "name": card.name,
            "worth": card.worth,
            "notation": card.notation,
            "sentences": card.sentences,
            "picture": parts::piece(rules, Piece::new(Color::White, card.kind)),
            "diagram": parts::squares(&card.diagram),
            "legend": parts::legend(&card.diagram),
        })
    };
    let listed =
        |all: &[Rule]| all.iter().map(|rule| json!([rule.topic, rule.text])).collect::<Value>();
    json!({
        "title": sheet.title,
        "start": parts::diagram(&sheet.start),
        "legend": parts::legend(&sheet.start),
        "cards": sheet.distinct_cards().into_iter().map(card).collect::<Value>(),
        "rules": listed(&sheet.rules),
        "design": listed(&words::design_notes(game)),
        "warnings": game.warnings(),
    })
}
