//! The keys about how a game ends.

use super::keys::IniKey;
use super::lineup::Lineup;
use super::settings::IniSettings;
use super::types::SlotSet;
use crate::board::{Bitboard, Color, KindSet, U256};
use crate::rules::{
    Definition, Extinction, Findings, Flag, Passing, PseudoRoyals, Results, TieBreak, Wdl,
};

pub fn read(
    definition: &mut Definition,
    settings: &IniSettings,
    lineup: &Lineup,
    findings: &mut Findings,
) {
    read_extinction(definition, settings, lineup, findings);
    definition.flag = flag(definition, settings, lineup);
    let mut needed = |key| {
        result(settings, key).unwrap_or_else(|| {
            findings
                .errors
                .push(settings.problem(key, "expected win, loss or draw, and nothing more"));
            Wdl::Draw
        })
    };
    definition.results = Results {
        checkmate: needed(IniKey::CheckmateValue),
        stalemate: needed(IniKey::StalemateValue),
        stalemate_by_count: settings.is_on(IniKey::StalematePieceCount),
        repetition: needed(IniKey::NFoldValue),
        repetition_for_white: settings.is_on(IniKey::NFoldValueAbsolute),
        perpetual_check_loses: settings.is_on(IniKey::PerpetualCheckIllegal),
        two_passes_end: definition.passing != [Passing::Never; 2],
        tie_break: match settings.text(IniKey::MaterialCounting) {
            "unweighted" => Some(TieBreak::MorePieces),
            "whitedrawodds" => Some(TieBreak::DrawOdds(Color::White)),
            "blackdrawodds" => Some(TieBreak::DrawOdds(Color::Black)),
            _ => None,
        },
        ..Results::default()
    };
    let unless_zero = |key| Some(settings.number(key)).filter(|&number| number > 0);
    definition.draw_moves = unless_zero(IniKey::NMoveRule);
    definition.repetitions = unless_zero(IniKey::NFoldRule);
    definition.clock_resetters =
        Some(settings.slots(IniKey::NMoveRuleTypes).map(|set| lineup.of_types(set)));
}

fn result(settings: &IniSettings, key: IniKey) -> Option<Wdl> {
    match settings.text(key) {
        "win" => Some(Wdl::Win),
        "loss" => Some(Wdl::Loss),
        "draw" => Some(Wdl::Draw),
        _ => None,
    }
}

fn read_extinction(
    definition: &mut Definition,
    settings: &IniSettings,
    lineup: &Lineup,
    findings: &mut Findings,
) {
    let types = settings.slots(IniKey::ExtinctionPieceTypes)[0];
    let all = types.has_star.then(|| lineup.of_types(types));
    let mut groups: Vec<KindSet> =
        all.into_iter().chain(types.slots().map(|slot| lineup.of_type(slot))).collect();
    let lacks_a_type = groups.contains(&KindSet::EMPTY);
    groups.retain(|group| !group.is_empty());
    // No board has room for more.
    let count = |key| settings.number(key).min(1000) as u16;
    let at_most = count(IniKey::ExtinctionPieceCount);
    let opponent_needs = count(IniKey::ExtinctionOpponentPieceCount);
    let is_royal = settings.is_on(IniKey::ExtinctionPseudoRoyal);
    if is_royal && !groups.is_empty() {
        let (groups, duple_check) = (groups.clone(), settings.is_on(IniKey::DupleCheck));
        definition.pseudo_royals = Some(PseudoRoyals { groups, at_most: at_most + 1, duple_check });
    }
    let is_tested = !is_royal || definition.blast.is_some();
    let Some(result) = result(settings, IniKey::ExtinctionValue).filter(|_| is_tested) else {
        return;
    };
    if lacks_a_type && opponent_needs == 0 {
        let why = "it has a piece that the game lacks, so the game is over before it starts";
        findings.errors.push(settings.problem(IniKey::ExtinctionPieceTypes, why));
    }
    let allows_reply = settings.is_on(IniKey::ExtinctionClaim);
    definition.extinction = (!groups.is_empty()).then_some(Extinction {
        groups,
        result,
        at_most,
        opponent_needs,
        allows_reply,
    });
}

fn flag(definition: &Definition, settings: &IniSettings, lineup: &Lineup) -> Option<Flag> {
    let regions = settings.squares(IniKey::FlagRegion, &definition.geometry, U256::EMPTY);
    let kinds = settings.slots(IniKey::FlagPiece).map(|set| {
        lineup.kinds_where(|face| set.has_star || set == SlotSet::default() || set.has(face.slot))
    });
    (regions != [U256::EMPTY; 2]).then(|| Flag {
        kinds,
        regions,
        count: settings.number(IniKey::FlagPieceCount).clamp(1, u8::MAX.into()) as u8,
        wins_when_blocked: settings.is_on(IniKey::FlagPieceBlockedWin),
        allows_reply: settings.is_on(IniKey::FlagMove),
        needs_safety: settings.is_on(IniKey::FlagPieceSafe),
    })
}
