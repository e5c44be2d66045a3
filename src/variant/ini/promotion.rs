//! The keys about promotion.

use super::keys::IniKey;
use super::lineup::Lineup;
use super::settings::IniSettings;
use super::types::TypeSlot;
use crate::board::{Bitboard, Color, KindSet, U256};
use crate::rules::{Definition, Promotion, PromotionChoice};

pub fn read(definition: &mut Definition, settings: &IniSettings, lineup: &Lineup) {
    let pawns = lineup.of_type(TypeSlot::PAWN);
    let choosers = settings.slots(IniKey::PromotionPawnTypes).map(|set| {
        lineup.kinds_where(|face| set.has(face.slot) && face.slot != TypeSlot::KING).union(pawns)
    });
    let offered = settings.slots(IniKey::PromotionPieceTypes);
    let mut choices = Vec::new();
    for (kind, face) in lineup.kinds().filter(|(_, face)| face.turned_from.is_none()) {
        let sides = [0, 1].map(|side| offered[side].has(face.slot) && !choosers[side].is_empty());
        if sides != [false; 2] {
            choices.insert(0, PromotionChoice { sides, ..PromotionChoice::free(kind) });
        }
    }
    let mut upgrades = Vec::new();
    for (kind, face) in lineup.kinds() {
        let turns_back = settings.is_on(IniKey::PieceDemotion) && face.slot != TypeSlot::PAWN;
        let back = face.turned_from.filter(|_| turns_back).and_then(|slot| lineup.native(slot));
        let results = lineup.turned(face.slot).into_iter().chain(back);
        upgrades.extend(results.filter(|&result| result != kind).map(|result| (kind, result)));
    }
    let upgraders: KindSet = upgrades.iter().map(|pair| pair.0).collect();
    let is_forced = settings.is_on(IniKey::MandatoryPiecePromotion);
    let promoters = upgraders.union(choosers[0]).union(choosers[1]);
    let has_choosers = choosers != [KindSet::EMPTY; 2];
    definition.promotion = Promotion {
        promoters,
        choosers,
        choices,
        is_optional: has_choosers && !settings.is_on(IniKey::MandatoryPawnPromotion),
        is_own_turn: has_choosers && settings.is_on(IniKey::SittuyinPromotion),
        upgrades_inside: !upgrades.is_empty(),
        upgrades_need_capture: !upgrades.is_empty()
            && settings.is_on(IniKey::PiecePromotionOnCapture),
        forced_upgrades: upgraders.filter(|&kind| is_forced && !pawns.has(kind)).collect(),
        pawn_upgrades: upgraders.common(pawns),
        upgrades,
        bans_dead_ends: settings.is_on(IniKey::ImmobilityIllegal),
        ..Promotion::default()
    };
    if definition.marks_promoted() {
        definition.promotion.reverts_to = [0, 1].map(|side| {
            let main = settings.main_pawns[side].and_then(|slot| lineup.native(slot));
            main.filter(|_| main != choosers[side].into_iter().next())
        });
    }
    let geometry = definition.geometry;
    let regions = settings.squares(IniKey::PromotionRegion, &geometry, U256::EMPTY);
    let last_ranks = |count: u8| -> [U256; 2] {
        Color::BOTH.map(|color| {
            geometry.squares_where(|s| geometry.relative_rank(!color, s) < count.into())
        })
    };
    match (0..=geometry.ranks).find(|&count| last_ranks(count) == regions) {
        _ if promoters.is_empty() => {}
        Some(count) => definition.promotion.zone = count,
        None => {
            promoters.for_each(|k| definition.pieces[k.index()].regions.promotion = Some(regions))
        }
    }
}
