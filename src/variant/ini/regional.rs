//! The keys of the regional games and of rules that one game has. They attach to piece types.

use super::keys::IniKey;
use super::lineup::Lineup;
use super::settings::IniSettings;
use super::types::TypeSlot;
use crate::board::{Color, KindSet};
use crate::rules::{
    CastlingGoals, Chasing, Counting, CountingStyle, Definition, Findings, Petrifying, ShatarMate,
    TieBreak,
};

const POINTS: [(&str, u8); 6] = [
    ("rook", 13),
    ("janggiCannon", 7),
    ("horse", 5),
    ("janggiElephant", 3),
    ("wazir", 3),
    ("soldier", 2),
];
/// Black's start in janggi, in half points.
const KOMI: u8 = 3;

pub fn read(
    definition: &mut Definition,
    settings: &IniSettings,
    lineup: &Lineup,
    findings: &mut Findings,
) {
    let named = |keys: &str| -> KindSet {
        keys.split(' ').filter_map(TypeSlot::of_key).flat_map(|slot| lineup.of_type(slot)).collect()
    };
    let has_king = definition.royal.is_some();
    let with_king = |key| has_king && settings.is_on(key);
    definition.chasing = (has_king && settings.is_set(IniKey::ChasingRule)).then(|| Chasing {
        soldiers: named("soldier"),
        chariots: named("rook"),
        cannons: named("cannon"),
        horses: named("horse"),
        guards: named("fers elephant"),
    });
    definition.counting = counting_style(settings).map(|style| Counting {
        style,
        pawns: named("pawn"),
        rooks: named("rook"),
        silvers: named("silver"),
        knights: named("knight"),
    });
    definition.capture_limits.unhoppable = named("janggiCannon");
    definition.checks.bikjang = with_king(IniKey::BikjangRule);
    definition.checks.king_stands_ground = with_king(IniKey::MakpongRule);
    definition.results.shuttling_loses =
        settings.is_on(IniKey::MoveRepetitionIllegal) && definition.repetitions.is_some();
    definition.results.shatar_mate = with_king(IniKey::ShatarMateRule)
        .then(|| ShatarMate { shak: named("rook knight bers"), forbidden: named("knight") });
    if settings.text(IniKey::MaterialCounting) == "janggi" {
        definition.results.tie_break = Some(TieBreak::Points { komi: KOMI });
        for (key, points) in POINTS {
            named(key).for_each(|kind| definition.pieces[kind.index()].points = points);
        }
    }
    definition.lists_unmoved_files = definition.gating || has_cambodian_moves(settings);
    if has_cambodian_moves(settings) && has_king {
        definition.leap_cancellers = named("rook");
    }
    definition.castling_goals = castling_goals(definition, settings, findings);
    read_walls(definition, settings, lineup);
}

pub fn has_gating(settings: &IniSettings) -> bool {
    settings.is_on(IniKey::Gating) && settings.is_on(IniKey::SeirawanGating)
}

pub fn has_cambodian_moves(settings: &IniSettings) -> bool {
    settings.is_on(IniKey::Gating) && settings.is_on(IniKey::CambodianMoves)
}

pub fn has_duck(settings: &IniSettings) -> bool {
    settings.text(IniKey::WallingRule) == "duck"
}

fn counting_style(settings: &IniSettings) -> Option<CountingStyle> {
    match settings.text(IniKey::CountingRule) {
        "makruk" => Some(CountingStyle::Makruk),
        "cambodian" => Some(CountingStyle::Cambodian),
        "asean" => Some(CountingStyle::Asean),
        _ => None,
    }
}

fn castling_goals(
    definition: &Definition,
    settings: &IniSettings,
    findings: &mut Findings,
) -> CastlingGoals {
    let key = IniKey::CastlingWins;
    let written = if settings.is_set(key) { settings.text(key) } else { "" };
    if written.contains(|letter| !"KQkq -".contains(letter)) {
        findings.warnings.push(
            settings.problem(key, "only K, Q, k and q count, up to the first other character"),
        );
    }
    let letters: Vec<char> =
        written.chars().take_while(|&letter| "KQkq ".contains(letter)).collect();
    let wings = |color| if color == Color::White { ['K', 'Q'] } else { ['k', 'q'] };
    CastlingGoals {
        wins: Color::BOTH.map(|color| wings(color).map(|wing| letters.contains(&wing))),
        is_opposite: definition.castling_rule.is_some() && settings.is_on(IniKey::OppositeCastling),
    }
}

fn read_walls(definition: &mut Definition, settings: &IniSettings, lineup: &Lineup) {
    let rule = Petrifying {
        capturers: lineup.of_types(settings.slots(IniKey::PetrifyOnCaptureTypes)[0]),
        bystanders: definition.blast.is_some() && settings.is_on(IniKey::PetrifyBlastPieces),
    };
    definition.petrifying = Some(rule).filter(|&rule| rule != Petrifying::default());
    definition.has_duck = has_duck(settings);
    if definition.has_duck || definition.petrifying.is_some() {
        definition.add_wall(if definition.has_duck { "duck" } else { "stone" });
    }
}
