//! A game in the format's own terms: every key's value, after inheritance.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;

use super::keys::IniKey;
use super::sections::{IniLine, MAX_NOTES};
use super::types::{SlotSet, TypeSlot};
use super::values::{IniArea, IniValue};
use crate::board::{Color, Geometry, U256};
use crate::rules::Problem;

/// Where a value was written.
#[derive(Clone, Copy)]
pub struct KeyOrigin<'a> {
    pub key: &'a str,
    /// For what a built-in parent gave, the line that names it.
    pub line: usize,
    pub is_built_in: bool,
}

impl KeyOrigin<'_> {
    pub fn problem(self, what: impl Display) -> Problem {
        Problem::new(self.line, format!("{}: {what}", crate::text::excerpt(self.key)))
    }
}

#[derive(Clone, Copy)]
pub struct DeclaredPiece<'a> {
    /// A capital.
    pub letter: char,
    pub second_letter: Option<char>,
    pub name: Option<&'a str>,
    /// In Fairy-Stockfish's dialect.
    pub betza: &'a str,
    pub origin: KeyOrigin<'a>,
}

/// Its size is bounded, so that inheriting it takes the same time however deep the family is.
#[derive(Clone, Default)]
pub struct IniSettings<'a> {
    pub values: BTreeMap<(IniKey, usize), (IniValue<'a>, KeyOrigin<'a>)>,
    pub pieces: BTreeMap<TypeSlot, DeclaredPiece<'a>>,
    pub mobility: BTreeMap<(TypeSlot, usize), IniArea>,
    /// `promotedPieceType`.
    pub turns_into: BTreeMap<TypeSlot, (TypeSlot, KeyOrigin<'a>)>,
    pub promotion_limits: BTreeMap<TypeSlot, u32>,
    /// By colour, what a captured piece that was promoted by choice becomes.
    pub main_pawns: [Option<TypeSlot>; 2],
    pub errors: Vec<Rc<Problem>>,
    pub warnings: Vec<Rc<Problem>>,
    /// Whether the lines being read are a built-in game's.
    pub is_built_in: bool,
}

impl<'a> IniSettings<'a> {
    pub fn origin_of(&self, entry: &IniLine<'a>) -> KeyOrigin<'a> {
        KeyOrigin { key: entry.key, line: entry.line, is_built_in: self.is_built_in }
    }

    /// Makes everything so far the doing of the line that inherits it.
    pub fn inherited_at(mut self, line: usize) -> Self {
        let values = self.values.values_mut().map(|value| &mut value.1);
        let pieces = self.pieces.values_mut().map(|piece| &mut piece.origin);
        let turns = self.turns_into.values_mut().map(|turn| &mut turn.1);
        values.chain(pieces).chain(turns).for_each(|origin| origin.line = line);
        self
    }

    pub fn error(&mut self, problem: Problem) {
        self.errors.extend((self.errors.len() < MAX_NOTES).then(|| problem.into()));
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.extend((self.warnings.len() < MAX_NOTES).then(|| problem.into()));
    }

    /// For one side, or for both.
    pub fn set(
        &mut self,
        key: IniKey,
        side: Option<Color>,
        value: IniValue<'a>,
        at: KeyOrigin<'a>,
    ) {
        for color in Color::BOTH.into_iter().filter(|&color| side.is_none_or(|s| s == color)) {
            self.values.insert((key, color.index()), (value, at));
        }
    }

    /// Adds a type to a list of pieces, or strikes it, for both sides.
    pub fn set_member(&mut self, key: IniKey, slot: TypeSlot, is_member: bool) {
        for side in 0..2 {
            if let Some((IniValue::Pieces(set), _)) = self.values.get_mut(&(key, side)) {
                set.set(slot, is_member);
            }
        }
    }

    pub fn slot_of(&self, letter: char) -> Option<TypeSlot> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|(_, piece)| piece.letter == letter).map(|(&slot, _)| slot)
    }

    pub fn origin(&self, key: IniKey) -> Option<KeyOrigin<'a>> {
        (0..2).find_map(|side| self.values.get(&(key, side))).map(|value| value.1)
    }

    /// A message about a key, at its line.
    pub fn problem(&self, key: IniKey, what: impl Display) -> Problem {
        self.origin(key).map_or_else(|| Problem::new(0, what.to_string()), |at| at.problem(&what))
    }

    fn by_side(&self, key: IniKey) -> [Option<IniValue<'a>>; 2] {
        [0, 1].map(|side| self.values.get(&(key, side)).map(|value| value.0))
    }

    pub fn switches(&self, key: IniKey) -> [bool; 2] {
        self.by_side(key).map(|value| value == Some(IniValue::Switch(true)))
    }

    pub fn is_on(&self, key: IniKey) -> bool {
        self.switches(key)[0]
    }

    pub fn number(&self, key: IniKey) -> u32 {
        if let Some(IniValue::Number(number)) = self.by_side(key)[0] { number } else { 0 }
    }

    pub fn text(&self, key: IniKey) -> &'a str {
        if let Some(IniValue::Text(text)) = self.by_side(key)[0] { text } else { "none" }
    }

    pub fn slots(&self, key: IniKey) -> [SlotSet; 2] {
        let set = |value| if let Some(IniValue::Pieces(set)) = value { Some(set) } else { None };
        self.by_side(key).map(|value| set(value).unwrap_or_default())
    }

    pub fn areas(&self, key: IniKey) -> [Option<IniArea>; 2] {
        let area =
            |value| if let Some(IniValue::Squares(area)) = value { Some(area) } else { None };
        self.by_side(key).map(area)
    }

    /// A key's squares by colour, or `otherwise` where it was never given.
    pub fn squares(&self, key: IniKey, geometry: &Geometry, otherwise: U256) -> [U256; 2] {
        self.areas(key).map(|area| area.map_or(otherwise, |area| area.on(geometry)))
    }

    /// Whether the key has a value that switches its rule on.
    pub fn is_set(&self, key: IniKey) -> bool {
        self.by_side(key).into_iter().flatten().any(|value| match value {
            IniValue::Switch(is_on) => is_on,
            IniValue::Number(number) => number > 0,
            IniValue::Squares(area) => area != IniArea::NONE,
            IniValue::Pieces(set) => set != SlotSet::default(),
            IniValue::Text(text) => !["none", "-"].contains(&text),
        })
    }
}
