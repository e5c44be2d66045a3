//! Lays a section's lines over the settings of its parent.

use super::keys::{IniKey, ValueForm};
use super::sections::{IniLine, IniSection, MAX_NOTES};
use super::settings::{DeclaredPiece, IniSettings};
use super::types::TypeSlot;
use super::values::{self, IniArea, IniValue};
use crate::board::Color;
use crate::text::excerpt;

/// What a line does. Lines take effect in this order, wherever they stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineEffect {
    BoardSize(IniKey),
    Piece(TypeSlot),
    Mobility(TypeSlot, usize),
    PromotionRank,
    DoubleStepRank,
    DoubleStepRankMin,
    OldName(IniKey, Option<usize>),
    PawnTypes,
    Set(IniKey, Option<usize>),
    PromotionLimit,
    PromotedPieceType,
    /// Only the built-in games have the next two.
    PieceNames,
    SecondLetters,
    /// It is read from the game's own section, and not inherited.
    Heading,
    Unknown,
}

fn effect(key: &str, is_built_in: bool) -> LineEffect {
    let mobility = |(side, prefix): (usize, &str)| {
        let name = key.strip_prefix(prefix)?;
        let first = name.chars().next().filter(char::is_ascii_uppercase)?.to_ascii_lowercase();
        Some(LineEffect::Mobility(TypeSlot::of_key(&format!("{first}{}", &name[1..]))?, side))
    };
    match key {
        "maxRank" => LineEffect::BoardSize(IniKey::MaxRank),
        "promotionRank" => LineEffect::PromotionRank,
        "doubleStepRank" => LineEffect::DoubleStepRank,
        "doubleStepRankMin" => LineEffect::DoubleStepRankMin,
        "whiteFlag" => LineEffect::OldName(IniKey::FlagRegion, Some(0)),
        "blackFlag" => LineEffect::OldName(IniKey::FlagRegion, Some(1)),
        "whiteDropRegion" => LineEffect::OldName(IniKey::DropRegion, Some(0)),
        "blackDropRegion" => LineEffect::OldName(IniKey::DropRegion, Some(1)),
        "castlingRookPiece" => LineEffect::OldName(IniKey::CastlingRookPieces, None),
        "pawnTypes" => LineEffect::PawnTypes,
        "promotionLimit" => LineEffect::PromotionLimit,
        "promotedPieceType" => LineEffect::PromotedPieceType,
        "pieceNames" if is_built_in => LineEffect::PieceNames,
        "secondLetters" if is_built_in => LineEffect::SecondLetters,
        "evalFile" => LineEffect::Heading,
        "title" | "shuffle" if is_built_in => LineEffect::Heading,
        _ => (IniKey::find(key).map(|(key, side)| LineEffect::Set(key, side.map(Color::index))))
            .or_else(|| TypeSlot::of_key(key).map(LineEffect::Piece))
            .or_else(|| {
                (0..).zip(["mobilityRegionWhite", "mobilityRegionBlack"]).find_map(mobility)
            })
            .unwrap_or(LineEffect::Unknown),
    }
}

impl<'a> IniSettings<'a> {
    pub fn apply(&mut self, section: &IniSection<'a>) {
        section.errors.iter().for_each(|error| self.error(error.clone()));
        section.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        let effects = section.entries.values().map(|e| (effect(e.key, self.is_built_in), e));
        let mut effects: Vec<_> = effects.collect();
        effects.sort_by_key(|(effect, entry)| (*effect, entry.line));
        for (effect, entry) in effects {
            self.apply_line(effect, entry, section);
        }
        self.settle_double_step(section);
    }

    fn apply_line(&mut self, effect: LineEffect, entry: &IniLine<'a>, section: &IniSection<'a>) {
        match effect {
            LineEffect::BoardSize(key) => self.set_written(&[key], None, entry),
            LineEffect::Set(key, side) | LineEffect::OldName(key, side) => {
                self.set_written(&[key], side.map(|side| Color::BOTH[side]), entry);
            }
            LineEffect::PawnTypes => {
                use IniKey::{EnPassantTypes, NMoveRuleTypes, PromotionPawnTypes};
                self.set_written(
                    &[PromotionPawnTypes, EnPassantTypes, NMoveRuleTypes],
                    None,
                    entry,
                );
            }
            LineEffect::Piece(slot) => self.declare(slot, entry),
            LineEffect::Mobility(slot, side) => {
                if let Some(IniValue::Squares(area)) = self.read(ValueForm::Squares, entry) {
                    self.mobility.insert((slot, side), area);
                }
            }
            LineEffect::PromotionRank => {
                self.set_ranks(IniKey::PromotionRegion, entry, |rank| (rank, u32::MAX));
            }
            LineEffect::DoubleStepRank => {
                self.set_ranks(IniKey::DoubleStepRegion, entry, |rank| (2, rank));
            }
            LineEffect::DoubleStepRankMin if !section.entries.contains_key("doubleStepRank") => {
                self.set_ranks(IniKey::DoubleStepRegion, entry, |rank| (rank, 2));
            }
            LineEffect::DoubleStepRankMin if entry.value.trim() != "2" => {
                self.warn_at(
                    entry,
                    "it is ignored beside doubleStepRank; use doubleStepRegionWhite",
                );
            }
            LineEffect::DoubleStepRankMin | LineEffect::Heading => {}
            LineEffect::PromotionLimit => self.read_pairs(entry, |settings, slot, text| {
                let (limit, rest) = values::split_number(text)?;
                settings.promotion_limits.insert(slot, limit);
                Some(rest)
            }),
            LineEffect::PromotedPieceType => self.read_pairs(entry, |settings, slot, text| {
                let origin = settings.origin_of(entry);
                match text.chars().next()? {
                    '-' => settings.turns_into.remove(&slot),
                    letter => settings.turns_into.insert(slot, (settings.slot_of(letter)?, origin)),
                };
                Some(&text[1..])
            }),
            LineEffect::PieceNames => self.read_pairs(entry, |settings, slot, text| {
                let (name, rest) = text.split_once(',').unwrap_or((text, ""));
                settings.pieces.get_mut(&slot)?.name = Some(name);
                Some(rest)
            }),
            LineEffect::SecondLetters => self.read_pairs(entry, |settings, slot, text| {
                let letter = text.chars().next()?.to_ascii_uppercase();
                settings.pieces.get_mut(&slot)?.second_letter = Some(letter);
                text.get(1..)
            }),
            LineEffect::Unknown if self.warnings.len() < MAX_NOTES => {
                // Looking for a likely slip is slow, so a heap of unknown keys goes without.
                let similar = (self.warnings.len() < 5).then(|| IniKey::similar(entry.key));
                let hint = similar.flatten().map(|key| format!("; did you mean {key}?"));
                self.warn_at(
                    entry,
                    format!("an unknown key is ignored{}", hint.unwrap_or_default()),
                );
            }
            LineEffect::Unknown => {}
        }
    }

    fn warn_at(&mut self, entry: &IniLine<'a>, what: impl std::fmt::Display) {
        self.warn(self.origin_of(entry).problem(what));
    }

    fn read(&mut self, form: ValueForm, entry: &IniLine<'a>) -> Option<IniValue<'a>> {
        let reading = values::read(form, entry.value, |letter| self.slot_of(letter));
        let origin = self.origin_of(entry);
        let (value, doubt) = reading.map_err(|why| self.error(origin.problem(why))).ok()?;
        doubt.into_iter().for_each(|doubt| self.warn(origin.problem(doubt)));
        Some(value)
    }

    fn set_written(&mut self, keys: &[IniKey], side: Option<Color>, entry: &IniLine<'a>) {
        let Some(value) = self.read(keys[0].form(), entry) else { return };
        keys.iter().for_each(|&key| self.set(key, side, value, self.origin_of(entry)));
        if keys[0] == IniKey::PromotionPawnTypes {
            let letters = entry.value.chars().filter(|letter| !letter.is_whitespace());
            let last = letters.map_while(|letter| self.slot_of(letter)).last();
            for color in Color::BOTH.into_iter().filter(|&color| side.is_none_or(|s| s == color)) {
                self.main_pawns[color.index()] = last;
            }
        }
    }

    fn set_ranks(&mut self, key: IniKey, entry: &IniLine<'a>, span: impl Fn(u32) -> (u32, u32)) {
        let Some(IniValue::Number(rank)) = self.read(ValueForm::Rank, entry) else { return };
        for color in Color::BOTH {
            let area =
                IniArea::ranks(color, span(rank).0, span(rank).1, self.number(IniKey::MaxRank));
            self.set(key, Some(color), IniValue::Squares(area), self.origin_of(entry));
        }
    }

    /// Reads `a:x b:y`. `take` reads what follows a colon, and returns the rest.
    fn read_pairs(
        &mut self,
        entry: &IniLine<'a>,
        take: impl Fn(&mut Self, TypeSlot, &'a str) -> Option<&'a str>,
    ) {
        let mut rest = entry.value.trim();
        while let Some(slot) = rest.chars().next().and_then(|letter| self.slot_of(letter)) {
            let mut after = rest[1..].trim_start().chars();
            after.next();
            let Some(after) = take(self, slot, after.as_str().trim_start()) else { break };
            rest = after.trim_start();
        }
        if let Some(what) = values::ignored(rest).filter(|_| rest != "-") {
            self.warn_at(entry, what);
        }
    }

    fn remove(&mut self, slot: TypeSlot) {
        self.pieces.remove(&slot);
        self.set_member(IniKey::PromotionPieceTypes, slot, false);
    }

    fn declare(&mut self, slot: TypeSlot, entry: &IniLine<'a>) {
        let text = entry.value.trim_end();
        let Some(letter) = text.chars().next().filter(char::is_ascii_alphabetic) else {
            if !text.starts_with('-') {
                self.warn_at(
                    entry,
                    format!("'{}' is no letter, and removes the piece", excerpt(text)),
                );
            }
            return self.remove(slot);
        };
        if let Some(holder) = self.slot_of(letter) {
            self.remove(holder);
        }
        let mut after_colon = text[1..].chars();
        let takes_moves = slot.is_custom() || slot == TypeSlot::KING;
        let betza = match (after_colon.next().filter(|_| takes_moves), slot.built_in()) {
            (Some(_), _) => after_colon.as_str(),
            (None, Some([.., betza])) => {
                values::ignored(&text[1..]).into_iter().for_each(|what| self.warn_at(entry, what));
                betza
            }
            (None, None) => {
                self.warn_at(entry, format!("it has no moves; they are written like {letter}:WF"));
                ""
            }
        };
        if slot.is_custom() && betza.contains('e') {
            self.set_member(IniKey::EnPassantTypes, slot, true);
        }
        let (letter, origin) = (letter.to_ascii_uppercase(), self.origin_of(entry));
        let piece = DeclaredPiece { letter, second_letter: None, name: None, betza, origin };
        self.pieces.insert(slot, piece);
    }

    /// `doubleStep = false` empties the regions, and a child inherits them empty.
    fn settle_double_step(&mut self, section: &IniSection<'a>) {
        let (switch, regions) = (IniKey::DoubleStep, IniKey::DoubleStepRegion);
        let Some(origin) =
            self.origin(switch).filter(|_| !self.is_on(switch) || !self.is_set(regions))
        else {
            return;
        };
        match section.entries.get("doubleStep") {
            Some(entry) if self.is_on(switch) => {
                self.warn_at(entry, "it does nothing without doubleStepRegionWhite or ...Black");
            }
            None if self.is_set(regions) => {
                self.warn(self.problem(regions, "it does nothing without doubleStep = true"));
            }
            _ => {}
        }
        self.set(switch, None, IniValue::Switch(false), origin);
        self.set(regions, None, IniValue::Squares(IniArea::NONE), origin);
    }
}
