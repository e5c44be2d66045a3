//! The die.

use std::fmt;

use rand::{Rng, RngExt};

use crate::board::KindSet;
use crate::rules::{DIE_FACES, Rules};
use crate::text::excerpt;

/// What the die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll(u8);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RollError {
    #[error("bad roll '{0}': the die shows 1 to {DIE_FACES}")]
    NoSuchFace(String),
    #[error("a roll was given, but {0} is played without dice")]
    NoDice(String),
}

impl Roll {
    pub fn all() -> impl Iterator<Item = Roll> {
        (1..=DIE_FACES as u8).map(Roll)
    }

    pub fn random(rng: &mut impl Rng) -> Roll {
        Roll(rng.random_range(1..=DIE_FACES as u8))
    }

    /// Reads a roll for a game, which must have dice.
    pub fn parse(text: &str, rules: &Rules) -> Result<Roll, RollError> {
        if rules.dice.is_none() {
            return Err(RollError::NoDice(rules.name.clone()));
        }
        let face = Roll::all().find(|roll| text.parse() == Ok(roll.0));
        face.ok_or_else(|| RollError::NoSuchFace(excerpt(text)))
    }

    /// From 1.
    pub fn face(self) -> u8 {
        self.0
    }

    /// The kinds that may move. In a game without dice that is all of them.
    pub fn kinds(self, rules: &Rules) -> KindSet {
        rules.dice.map_or(KindSet::ALL, |faces| faces[usize::from(self.0) - 1])
    }

    /// The names of the kinds that may move, such as `rook or queen`.
    pub fn piece_names(self, rules: &Rules) -> String {
        let kinds = rules.kinds().filter(|&kind| self.kinds(rules).has(kind));
        let names: Vec<&str> = kinds.map(|kind| rules.piece(kind).name.as_str()).collect();
        if names.is_empty() { "no piece".into() } else { names.join(" or ") }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
