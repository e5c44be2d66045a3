//! A game's description: what `check` and `show --piece` say, whichever way it is drawn.

use super::words::{self, Rule};
use super::{Scene, diagram};
use crate::board::Kind;
use crate::engine::Game;
use crate::text::excerpt;

/// One kind of piece.
pub struct Card<'a> {
    pub(super) kind: Kind,
    pub(super) letter: char,
    pub(super) name: String,
    /// Its estimated value, such as `3.2`, or that it is royal.
    pub(super) worth: String,
    /// How the definition writes it.
    pub(super) notation: String,
    pub(super) sentences: Vec<String>,
    pub(super) diagram: Scene<'a>,
}

/// A whole game.
pub struct Sheet<'a> {
    pub(super) title: String,
    pub(super) start: Scene<'a>,
    pub(super) fen: String,
    pub(super) cards: Vec<Card<'a>>,
    pub(super) rules: Vec<Rule>,
}

impl<'a> Card<'a> {
    pub fn new(game: &'a Game, kind: Kind) -> Self {
        Card::with_value(game, kind, game.piece_values()[kind.index()])
    }

    fn with_value(game: &'a Game, kind: Kind, centipawns: i32) -> Self {
        let variant = game.variant();
        let piece = variant.piece(kind);
        let mut notation = format!("XBetza {}", excerpt(&piece.betza));
        if piece.id != piece.letter.to_string() {
            notation += &format!("; its id '{}' is written {}", excerpt(&piece.id), piece.letter);
        }
        Card {
            kind,
            letter: piece.letter,
            name: words::name(variant, kind),
            worth: if kind == variant.royal {
                "royal".into()
            } else {
                format!("value {:.1}", f64::from(centipawns) / 100.0)
            },
            notation: words::printable(&notation),
            sentences: words::moves(variant, kind),
            diagram: diagram::of(variant, kind),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(game: &'a Game) -> Self {
        let variant = game.variant();
        let values = variant.kinds().zip(game.piece_values());
        Sheet {
            title: words::title(variant),
            start: Scene::position(game),
            fen: game.fen(),
            cards: values.map(|(kind, value)| Card::with_value(game, kind, value)).collect(),
            rules: words::rules(game),
        }
    }
}
