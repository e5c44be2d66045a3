//! Puts a game together from its settings.

use super::keys::IniKey;
use super::lineup::Lineup;
use super::pieces::PieceMaker;
use super::settings::IniSettings;
use super::types::TypeSlot;
use super::{goals, lacking, promotion, regional, start};
use crate::board::{Bitboard, KindSet};
use crate::rules::xbetza::Needs;
use crate::rules::{Blast, Citation, Definition, Drops, Findings, Passing, Topic};

/// The game, as yet without a name, if there is enough to make one.
pub fn definition(settings: &IniSettings, findings: &mut Findings) -> Option<Definition> {
    findings.errors.extend(settings.errors.iter().map(|error| (**error).clone()));
    findings.warnings.extend(settings.warnings.iter().map(|warning| (**warning).clone()));
    cite(settings, findings);
    let lineup = &Lineup::new(settings, findings);
    lacking::refuse(settings, findings);
    // What goes wrong after that is mostly its consequence.
    if findings.has_errors() {
        return None;
    }
    if lineup.in_play.is_empty() {
        let why = "it has none of the game's pieces; declare them like rook = r, or name a parent";
        findings.errors.push(settings.problem(IniKey::StartFen, why));
        return None;
    }
    let geometry = start::geometry(settings);
    let pieces = PieceMaker { settings, lineup, geometry }.pieces(findings);
    let kinds = |key| lineup.of_types(settings.slots(key)[0]);
    let (at_will, when_stuck) =
        (settings.switches(IniKey::Pass), settings.switches(IniKey::PassOnStalemate));
    let mut definition = Definition {
        royal: lineup.native(TypeSlot::KING),
        castling_rule: start::castling_rule(&geometry, settings, lineup),
        drops: drops(settings, lineup),
        gating: regional::has_gating(settings),
        blast: settings.is_on(IniKey::BlastOnCapture).then(|| Blast {
            sheltered: lineup.of_type(TypeSlot::PAWN),
            immune: kinds(IniKey::BlastImmuneTypes),
        }),
        mutually_immune: kinds(IniKey::MutuallyImmuneTypes),
        must_capture: settings.is_on(IniKey::MustCapture),
        passing: [0, 1].map(|side| match (at_will[side], when_stuck[side]) {
            (_, true) => Passing::WhenStuck,
            (true, _) => Passing::AtWill,
            _ => Passing::Never,
        }),
        ..Definition::new(geometry, pieces)
    };
    let routes = definition.pieces.iter().flat_map(|piece| piece.all_routes());
    let has_hopper = routes.flat_map(|route| &route.legs).any(|leg| leg.start == Needs::Occupied);
    definition.geometry.holes_screen = has_hopper && geometry.holes.any();
    let has_king = definition.royal.is_some();
    definition.checks.is_banned = has_king && !settings.is_on(IniKey::Checking);
    definition.checks.bans_facing = has_king && settings.is_on(IniKey::FlyingGeneral);
    promotion::read(&mut definition, settings, lineup);
    goals::read(&mut definition, settings, lineup, findings);
    regional::read(&mut definition, settings, lineup, findings);
    if settings.is_on(IniKey::CapturesToHand) && definition.drops.is_none() {
        let what = "it is ignored without pieceDrops = true";
        findings.warnings.push(settings.problem(IniKey::CapturesToHand, what));
    }
    start::read(&mut definition, settings, findings).then_some(definition)
}

fn drops(settings: &IniSettings, lineup: &Lineup) -> Option<Drops> {
    let by_turn = settings.is_on(IniKey::PieceDrops);
    let kinds_if = |key, kinds| if by_turn && settings.is_on(key) { kinds } else { KindSet::EMPTY };
    let compulsory = settings.slots(IniKey::MustDropType)[0];
    let compulsory =
        lineup.kinds_where(|face| compulsory.slots().next().is_none_or(|slot| slot == face.slot));
    let bans_mate = settings.is_on(IniKey::ShogiPawnDropMateIllegal);
    (by_turn || regional::has_gating(settings)).then(|| Drops {
        captures_to_hand: settings.is_on(IniKey::CapturesToHand),
        keeps_promotion: settings.is_on(IniKey::DropLoop),
        either_face: settings.is_on(IniKey::DropPromoted),
        bans_checks: !settings.is_on(IniKey::DropChecks),
        bans_mate_by: if bans_mate { lineup.of_type(TypeSlot::SHOGI_PAWN) } else { KindSet::EMPTY },
        compulsory: kinds_if(IniKey::MustDrop, compulsory),
        split_by_shade: kinds_if(
            IniKey::DropOppositeColoredBishop,
            lineup.native(TypeSlot::BISHOP).into_iter().collect(),
        ),
        grants_castling: by_turn && settings.is_on(IniKey::CastlingDroppedPiece),
        two_boards: settings.is_on(IniKey::TwoBoards),
        only_by_gating: !by_turn,
    })
}

/// Tells the validation where its topics were written.
fn cite(settings: &IniSettings, findings: &mut Findings) {
    for (topic, key) in [
        (Topic::Start, IniKey::StartFen),
        (Topic::Blast, IniKey::BlastOnCapture),
        (Topic::DrawMoves, IniKey::NMoveRule),
        (Topic::Repetitions, IniKey::NFoldRule),
    ] {
        if let Some(origin) = settings.origin(key) {
            let citation = Citation { key: origin.key.into(), line: origin.line, pointer: None };
            findings.citations.insert(topic, citation);
        }
    }
    findings.hints.insert(Topic::StrandedPawn, "see promotionRegionWhite and promotionRegionBlack");
}
