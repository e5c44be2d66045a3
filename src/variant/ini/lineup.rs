//! Which kinds of piece a game has: one for each type, and one for each face that a type turns to.

use std::collections::BTreeSet;

use super::keys::IniKey;
use super::settings::IniSettings;
use super::types::{SlotSet, TypeSlot};
use crate::board::{Kind, KindSet};
use crate::rules::Findings;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face {
    /// The type that it was before it turned over.
    pub turned_from: Option<TypeSlot>,
    pub slot: TypeSlot,
}

pub struct Lineup {
    /// Indexed by [`Kind`], in Fairy-Stockfish's order of types, with the turned faces last.
    pub faces: Vec<Face>,
    /// The types that a game from the start position can have.
    pub in_play: BTreeSet<TypeSlot>,
}

impl Lineup {
    pub fn new(settings: &IniSettings, findings: &mut Findings) -> Lineup {
        let playable = faces_in_play(settings, findings);
        let in_play: BTreeSet<TypeSlot> = playable.iter().map(|face| face.slot).collect();
        let mut faces = playable;
        // Set-up positions may use other pieces, but shogi games inherit many that they never have.
        if faces.iter().all(|face| face.turned_from.is_none()) {
            let is_spare = |slot: &&TypeSlot| {
                ![TypeSlot::KING, TypeSlot::JANGGI_CANNON].contains(slot)
                    && !settings.turns_into.contains_key(slot)
            };
            faces.extend(settings.pieces.keys().filter(is_spare).map(|&slot| native(slot)));
        }
        Lineup { faces: faces.into_iter().collect(), in_play }
    }

    pub fn kinds(&self) -> impl Iterator<Item = (Kind, Face)> {
        (0..).map(Kind).zip(self.faces.iter().copied())
    }

    pub fn kinds_where(&self, test: impl Fn(Face) -> bool) -> KindSet {
        self.kinds().filter(|&(_, face)| test(face)).map(|(kind, _)| kind).collect()
    }

    /// The kinds of one type, turned or not.
    pub fn of_type(&self, slot: TypeSlot) -> KindSet {
        self.kinds_where(|face| face.slot == slot)
    }

    pub fn of_types(&self, set: SlotSet) -> KindSet {
        self.kinds_where(|face| set.has_star || set.has(face.slot))
    }

    pub fn native(&self, slot: TypeSlot) -> Option<Kind> {
        self.kinds_where(|face| face == native(slot)).next()
    }

    pub fn turned(&self, slot: TypeSlot) -> Option<Kind> {
        self.kinds_where(|face| face.turned_from == Some(slot)).next()
    }
}

fn native(slot: TypeSlot) -> Face {
    Face { turned_from: None, slot }
}

/// The types whose letters `startFen` has.
fn written_types(settings: &IniSettings) -> Vec<TypeSlot> {
    let field = settings.text(IniKey::StartFen).split_whitespace().next().unwrap_or_default();
    let by_second_letter = |letter: char| {
        let wanted = Some(letter.to_ascii_uppercase());
        settings
            .pieces
            .iter()
            .find(|(_, piece)| piece.second_letter == wanted)
            .map(|found| *found.0)
    };
    field.chars().filter_map(|c| settings.slot_of(c).or_else(|| by_second_letter(c))).collect()
}

fn faces_in_play(settings: &IniSettings, findings: &mut Findings) -> BTreeSet<Face> {
    let (choosers, choices) =
        (settings.slots(IniKey::PromotionPawnTypes), settings.slots(IniKey::PromotionPieceTypes));
    let reverts = settings.is_on(IniKey::PieceDrops) && settings.is_on(IniKey::CapturesToHand);
    let mut waiting: Vec<Face> = written_types(settings).into_iter().map(native).collect();
    // Where kings come only by promotion, being pseudo-royal is all the royalty that they need.
    let may_crown = !waiting.contains(&native(TypeSlot::KING))
        && settings.is_on(IniKey::ExtinctionPseudoRoyal)
        && settings.slots(IniKey::ExtinctionPieceTypes)[0].has(TypeSlot::KING);
    let mut faces = BTreeSet::new();
    while let Some(face) = waiting.pop() {
        let slot = face.slot;
        if !settings.pieces.contains_key(&slot) || !faces.insert(face) {
            continue;
        }
        waiting.extend(face.turned_from.map(native));
        waiting.extend((reverts && settings.is_on(IniKey::DropLoop)).then_some(native(slot)));
        for side in (0..2).filter(|&side| slot == TypeSlot::PAWN || choosers[side].has(slot)) {
            waiting.extend(choices[side].slots().map(native));
            let may_revert = reverts && choices[side] != SlotSet::default();
            waiting.extend(settings.main_pawns[side].filter(|_| may_revert).map(native));
        }
        let Some(&(result, origin)) = settings.turns_into.get(&slot) else { continue };
        if slot == TypeSlot::KING {
            findings.warnings.push(origin.problem("a king never promotes, though a commoner can"));
        } else if result == TypeSlot::KING && !may_crown {
            findings.errors.push(origin.problem("not supported: several royals (by promotion)"));
        } else if !settings.pieces.contains_key(&result) {
            let letter = settings.pieces[&slot].letter;
            findings.errors.push(origin.problem(format!("{letter} turns into a removed piece")));
        } else {
            waiting.push(Face { turned_from: Some(slot), slot: result });
        }
    }
    faces
}
