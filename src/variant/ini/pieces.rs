//! Gives each kind its name, its moves and its regions.

use super::keys::IniKey;
use super::lineup::{Face, Lineup};
use super::settings::IniSettings;
use super::types::{self, TypeSlot};
use super::values::IniArea;
use super::{betza, regional, spelling};
use crate::board::{Bitboard, Color, Geometry, U256};
use crate::rules::xbetza::{self, Movement};
use crate::rules::{DropLimits, Findings, PieceRegions, PieceType, ZoneMove};

pub struct PieceMaker<'a> {
    pub settings: &'a IniSettings<'a>,
    pub lineup: &'a Lineup,
    pub geometry: Geometry,
}

impl PieceMaker<'_> {
    pub fn pieces(&self, findings: &mut Findings) -> Vec<PieceType> {
        self.lineup.faces.iter().map(|&face| self.piece(face, findings)).collect()
    }

    fn piece(&self, face: Face, findings: &mut Findings) -> PieceType {
        let (settings, slot) = (self.settings, face.slot);
        let declared = settings.pieces[&slot];
        let is_crossing =
            slot == TypeSlot::SOLDIER && settings.number(IniKey::SoldierPromotionRank) > 1;
        let (rays, doubts) = betza::read(if is_crossing { "fW" } else { declared.betza });
        if self.lineup.of_type(slot).next().is_some_and(|k| self.lineup.faces[k.index()] == face) {
            findings.warnings.extend(doubts.iter().map(|doubt| declared.origin.problem(doubt)));
        }
        let en_passant = self.en_passant_region(slot);
        let takes_en_passant = en_passant != [U256::EMPTY; 2] && self.has_double_steps();
        let betza = spelling::ordinary_moves(&rays, takes_en_passant) + self.first_leap(slot);
        let mut movement = |betza: &str| {
            let parsed = xbetza::parse(betza, self.geometry.files, self.geometry.ranks);
            let movement = parsed.unwrap_or_else(|errors| {
                findings.errors.extend(errors.iter().map(|error| declared.origin.problem(error)));
                Movement::default()
            });
            // This dialect leaves no doubt about the horse's path.
            Movement { assumptions: Vec::new(), ..movement }
        };
        let zones = self.zone_moves(slot, &rays, is_crossing).into_iter();
        let lines = self.squares(IniKey::DiagonalLines, U256::EMPTY);
        let zone_moves = (zones.map(|(from, betza)| (from, [U256::ALL; 2], betza)))
            .chain([(lines, lines, self.palace_move(slot).into())])
            .filter(|(from, _, betza)| *from != [U256::EMPTY; 2] && !betza.is_empty())
            .map(|(from, to, betza)| ZoneMove { from, to, movement: movement(&betza), betza })
            .collect();
        let mobility = [0, 1].map(|side| match settings.mobility.get(&(slot, side)) {
            Some(&area) if area != IniArea::NONE => self.or_all(area.on(&self.geometry)),
            _ => U256::ALL,
        });
        let regions = PieceRegions {
            mobility,
            en_passant: if betza.contains('e') { en_passant } else { [U256::ALL; 2] },
            promotion: None,
            drop: self.drop_region(face),
            zone_moves,
        };
        let limit = settings.promotion_limits.get(&slot).filter(|&&limit| limit > 0);
        let origin_letter = |origin| format!("+{}", settings.pieces[&origin].letter);
        PieceType {
            name: self.name(face),
            id: face.turned_from.map_or(declared.letter.into(), origin_letter),
            letter: declared.letter.into(),
            second_letter: declared.second_letter.map(Into::into),
            turned_from: face.turned_from.and_then(|origin| self.lineup.native(origin)),
            image: self.image(slot).into(),
            movement: movement(&betza),
            betza,
            regions,
            promotion_limit: limit.and_then(|&limit| limit.try_into().ok()),
            drop_limits: DropLimits { file: self.most_on_file(face), ..DropLimits::default() },
            line: declared.origin.line,
            ..PieceType::default()
        }
    }

    /// What a type gains between the squares of `diagonalLines`.
    fn palace_move(&self, slot: TypeSlot) -> &'static str {
        let declared = self.settings.pieces[&slot];
        match slot {
            TypeSlot::KING if declared.origin.is_built_in && declared.betza == "W" => "F",
            TypeSlot::WAZIR => "F",
            TypeSlot::SOLDIER => "fF",
            TypeSlot::ROOK => "B",
            TypeSlot::JANGGI_CANNON => "pB",
            _ => "",
        }
    }

    fn first_leap(&self, slot: TypeSlot) -> &'static str {
        match slot {
            _ if !regional::has_cambodian_moves(self.settings) => "",
            TypeSlot::KING => "imfsN",
            TypeSlot::FERS => "imfD",
            _ => "",
        }
    }

    fn most_on_file(&self, face: Face) -> Option<u8> {
        let settings = self.settings;
        let is_limited = settings.is_on(IniKey::PieceDrops)
            && face.turned_from.is_none()
            && settings.slots(IniKey::DropNoDoubled)[0].has(face.slot);
        settings.number(IniKey::DropNoDoubledCount).try_into().ok().filter(|_| is_limited)
    }

    fn name(&self, face: Face) -> String {
        let declared = self.settings.pieces[&face.slot];
        if let Some(origin) =
            face.turned_from.filter(|_| self.lineup.of_type(face.slot).count() > 1)
        {
            return format!("promoted {}", self.name(Face { turned_from: None, slot: origin }));
        }
        let is_pawn =
            self.settings.slots(IniKey::PromotionPawnTypes).iter().any(|s| s.has(face.slot));
        let name = (declared.name)
            .or(self.stands_for_king(face.slot).then_some("king"))
            .or(face.slot.built_in().map(|[name, ..]| name))
            .or_else(|| types::usual_name(declared.betza))
            .or((is_pawn && declared.letter == 'P').then_some("pawn"));
        name.map_or_else(|| format!("piece {}", declared.letter), Into::into)
    }

    fn image(&self, slot: TypeSlot) -> &'static str {
        let is_pawn = self.settings.slots(IniKey::PromotionPawnTypes).iter().any(|s| s.has(slot));
        match slot.built_in() {
            _ if self.stands_for_king(slot) => "king",
            Some([_, image, _]) => image,
            None if is_pawn => "pawn",
            None => "",
        }
    }

    /// A king that may be captured is written as a commoner.
    fn stands_for_king(&self, slot: TypeSlot) -> bool {
        slot == TypeSlot::COMMONER && self.settings.pieces[&slot].letter == 'K'
    }

    /// A region that is the whole board is left at its default, which costs nothing in play.
    fn or_all(&self, region: U256) -> U256 {
        if self.geometry.squares().all(|square| region.has(square)) { U256::ALL } else { region }
    }

    fn squares(&self, key: IniKey, otherwise: U256) -> [U256; 2] {
        self.settings.squares(key, &self.geometry, otherwise)
    }

    fn has_double_steps(&self) -> bool {
        [IniKey::DoubleStepRegion, IniKey::TripleStepRegion]
            .iter()
            .any(|&k| self.settings.is_set(k))
    }

    /// A `pawn` captures en passant whether or not it is listed.
    fn en_passant_region(&self, slot: TypeSlot) -> [U256; 2] {
        let regions = self.squares(IniKey::EnPassantRegion, U256::ALL);
        let types = self.settings.slots(IniKey::EnPassantTypes);
        let may_capture =
            |side: usize| slot == TypeSlot::PAWN || types[side].has(slot) && slot != TypeSlot::KING;
        [0, 1].map(|side| if may_capture(side) { self.or_all(regions[side]) } else { U256::EMPTY })
    }

    fn zone_moves(
        &self,
        slot: TypeSlot,
        rays: &betza::Rays,
        is_crossing: bool,
    ) -> Vec<([U256; 2], String)> {
        let has_en_passant = || {
            self.lineup
                .faces
                .iter()
                .any(|face| self.en_passant_region(face.slot) != [U256::EMPTY; 2])
        };
        let double = self.squares(IniKey::DoubleStepRegion, U256::EMPTY);
        if slot == TypeSlot::PAWN {
            let lame = if has_en_passant() { "fmnn" } else { "fmn" };
            let triple = self.squares(IniKey::TripleStepRegion, U256::EMPTY);
            vec![(double, format!("{lame}D")), (triple, format!("{lame}H"))]
        } else if is_crossing {
            let first = self.settings.number(IniKey::SoldierPromotionRank);
            let beyond = |color| IniArea::ranks(color, first, u32::MAX, self.geometry.ranks.into());
            vec![(Color::BOTH.map(|color| beyond(color).on(&self.geometry)), "sW".into())]
        } else if rays.keys().any(|ray| ray.0 == betza::RayUse::Initial) {
            vec![(double, spelling::initial_moves(rays, has_en_passant()))]
        } else {
            Vec::new()
        }
    }

    /// A piece that is dropped with its other face up goes by the rules for the one in hand.
    fn drop_region(&self, face: Face) -> [U256; 2] {
        let (settings, geometry) = (self.settings, &self.geometry);
        if !settings.is_on(IniKey::PieceDrops) && !regional::has_gating(settings) {
            return [U256::ALL; 2];
        }
        let slot = face.turned_from.unwrap_or(face.slot);
        let zones = self.squares(IniKey::PromotionRegion, U256::EMPTY);
        let regions = self.squares(IniKey::DropRegion, U256::ALL);
        Color::BOTH.map(|color| {
            let first_rank: U256 =
                geometry.squares_where(|s| geometry.relative_rank(color, s) == 0);
            let is_pawn_without = |key| slot == TypeSlot::PAWN && !settings.is_on(key);
            let bans = [
                (is_pawn_without(IniKey::FirstRankPawnDrops), first_rank),
                (is_pawn_without(IniKey::PromotionZonePawnDrops), zones[color.index()]),
                (slot == TypeSlot::ROOK && settings.is_on(IniKey::SittuyinRookDrop), !first_rank),
            ];
            let banned = bans.iter().filter(|ban| ban.0).fold(U256::EMPTY, |all, ban| all | ban.1);
            self.or_all(regions[color.index()] & !banned)
        })
    }
}
