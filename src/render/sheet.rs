//! A game's description: what `check` and `show --piece` say, whichever way it is drawn.

use super::words::{self, Rule};
use super::{Scene, diagram};
use crate::board::{Kind, KindSet};
use crate::eval::Evaluator;
use crate::game::Game;
use crate::rules::Rules;
use crate::text::excerpt;

/// What a value of 1 is. No pawn need be worth that: it depends on the board and on training.
pub(super) const VALUE_UNIT: &str = "1.0 is a score of +1.00 in analysis";

/// One kind of piece.
pub struct Card<'a> {
    pub kind: Kind,
    pub symbol: String,
    pub name: String,
    /// Its estimated value, such as `3.2`, or that it is royal.
    pub worth: String,
    /// How the definition writes it.
    pub notation: String,
    pub sentences: Vec<String>,
    pub diagram: Scene<'a>,
}

/// A whole game.
pub struct Sheet<'a> {
    pub title: String,
    pub start: Scene<'a>,
    pub fen: String,
    /// One for each piece.
    pub cards: Vec<Card<'a>>,
    pub rules: Vec<Rule>,
}

impl<'a> Card<'a> {
    pub fn new(game: &'a Game, evaluator: &Evaluator, kind: Kind) -> Self {
        Card::with_value(game, kind, evaluator.piece_values()[kind.index()])
    }

    fn with_value(game: &'a Game, kind: Kind, centipawns: i32) -> Self {
        let rules = game.rules();
        let piece = rules.piece(kind);
        let mut notation = format!("XBetza {}", excerpt(&piece.betza));
        for zone in &piece.regions.zone_moves {
            notation += &format!(", from a zone {}", excerpt(&zone.betza));
        }
        if let Some(letter) = piece.second_letter {
            notation += &format!("; also written {letter}");
        }
        if piece.id != piece.letter.to_string() && piece.turned_from.is_none() {
            notation += &format!("; its id '{}' is written {}", excerpt(&piece.id), piece.letter);
        }
        Card {
            kind,
            symbol: words::symbol(rules, kind),
            name: words::name(rules, kind),
            worth: if rules.royal_kinds().has(kind) {
                "royal".into()
            } else {
                format!("value {:.1}", f64::from(centipawns) / 100.0)
            },
            notation: words::printable(&notation),
            sentences: words::moves(rules, kind).into_iter().chain(faces(rules, kind)).collect(),
            diagram: diagram::of(rules, kind),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(game: &'a Game, evaluator: &Evaluator) -> Self {
        let rules = game.rules();
        let values = rules.kinds().zip(evaluator.piece_values());
        let listed = words::listed_kinds(rules);
        let values = values.filter(|&(kind, _)| listed.has(kind));
        Sheet {
            title: words::title(rules),
            start: Scene::position(game),
            fen: game.fen(),
            cards: values.map(|(kind, value)| Card::with_value(game, kind, value)).collect(),
            rules: words::rules(game),
        }
    }

    /// The cards with a diagram: one for each set of faces that move alike.
    pub fn distinct_cards(&self) -> Vec<&Card<'a>> {
        let is_first =
            |card: &&Card<'_>| lookalikes(self.start.rules, card.kind).next() == Some(card.kind);
        self.cards.iter().filter(is_first).collect()
    }
}

/// The pieces of a kind's type that move exactly as it does, itself among them.
fn lookalikes(rules: &Rules, kind: Kind) -> KindSet {
    let moves = |kind| {
        let piece = rules.piece(kind);
        (&piece.movement, piece.regions.mobility, &piece.regions.zone_moves)
    };
    let same_type = rules.same_type(kind).common(words::listed_kinds(rules).with(kind));
    same_type.filter(|&other| moves(other) == moves(kind)).collect()
}

fn faces(rules: &Rules, kind: Kind) -> Option<String> {
    let others = lookalikes(rules, kind).without(kind).map(|other| words::symbol(rules, other));
    let others = others.collect::<Vec<_>>().join(" ");
    (!others.is_empty()).then(|| format!("These move in the same way: {others}."))
}
