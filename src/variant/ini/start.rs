//! `startFen`, and the castling that it allows.

use super::keys::IniKey;
use super::lineup::Lineup;
use super::settings::IniSettings;
use super::values::split_number;
use crate::board::{Bitboard, Geometry, U256};
use crate::notation::fen;
use crate::rules::{CastlingRule, Definition, Findings};

/// The board, with the holes that `startFen` marks.
pub fn geometry(settings: &IniSettings) -> Geometry {
    let [files, ranks] = [IniKey::MaxFile, IniKey::MaxRank].map(|key| settings.number(key) as u8);
    let mut geometry = Geometry::new(files, ranks);
    let board = settings.text(IniKey::StartFen).split([' ', '[']).next().unwrap_or_default();
    for (rank, mut row) in (0..ranks.into()).rev().zip(board.split('/')) {
        let mut file = 0;
        while let Some(letter) = row.chars().next() {
            if letter == '*' && !super::regional::has_duck(settings) {
                geometry.holes |= U256::from_squares(geometry.at(file, rank));
            }
            let one = (u32::from(!"+~".contains(letter)), &row[letter.len_utf8()..]);
            let (width, rest) = split_number(row).unwrap_or(one);
            (file, row) = (file + width.min(files.into()) as i32, rest);
        }
    }
    geometry
}

pub fn castling_rule(
    geometry: &Geometry,
    settings: &IniSettings,
    lineup: &Lineup,
) -> Option<CastlingRule> {
    let kinds = |key| settings.slots(key).map(|set| lineup.of_types(set));
    let index = |key| settings.number(key) as u8 - 1;
    let rule = CastlingRule {
        kings: kinds(IniKey::CastlingKingPiece),
        partners: kinds(IniKey::CastlingRookPieces),
        rank: index(IniKey::CastlingRank),
        kingside_file: index(IniKey::CastlingKingsideFile),
        queenside_file: index(IniKey::CastlingQueensideFile),
        king_file: index(IniKey::CastlingKingFile),
        kingside_partner_file: index(IniKey::CastlingRookKingsideFile).min(geometry.files - 1),
        queenside_partner_file: index(IniKey::CastlingRookQueensideFile),
        is_chess960: settings.is_on(IniKey::Chess960),
    };
    let can_castle = |side: usize| !rule.kings[side].is_empty() && !rule.partners[side].is_empty();
    (settings.is_on(IniKey::Castling) && (0..2).any(can_castle)).then_some(rule)
}

/// Reads the start position, once the rules are known. False if there is none.
pub fn read(definition: &mut Definition, settings: &IniSettings, findings: &mut Findings) -> bool {
    let origin = settings.origin(IniKey::StartFen);
    let counts_checks = settings.is_on(IniKey::CheckCounting);
    // Checks that are written as given are out of three.
    definition.checks.to_win = counts_checks.then_some([3; 2]);
    let mut start = match fen::read(settings.text(IniKey::StartFen), definition) {
        Ok(start) => start,
        Err(why) => {
            findings.errors.push(settings.problem(IniKey::StartFen, why));
            return false;
        }
    };
    let mut warn = |what: &str| {
        findings.warnings.extend(origin.filter(|at| !at.is_built_in).map(|at| at.problem(what)));
    };
    let checks = start.checks_left.take();
    definition.checks.to_win = counts_checks.then_some(checks.unwrap_or([1; 2]));
    if checks.is_some() && !counts_checks {
        warn("the check counters are ignored without checkCounting = true");
    }
    if definition.drops.is_none() && start.hands.take().is_some_and(|hands| !hands.is_empty()) {
        warn("the pieces in hand are ignored without pieceDrops = true");
    }
    let mut rights = start.rights.take().unwrap_or_default();
    let geometry = &definition.geometry;
    let dropped = match &definition.castling_rule {
        _ if definition.lists_unmoved_files => Vec::new(),
        Some(rule) => rule.castlings(geometry, &start.board, Some(&rights)).1,
        None => rights.clone(),
    };
    if !dropped.is_empty() && settings.is_on(IniKey::Castling) {
        let names: String = dropped.iter().map(|right| right.name(geometry)).collect();
        warn(&format!("no king and partner stand ready for the castling rights {names}"));
    }
    rights.retain(|right| !dropped.contains(right));
    start.rights = Some(rights);
    definition.start = start;
    if counts_checks && checks.is_none() {
        let what = "the first check wins, since startFen has no counters such as 3+3";
        findings.warnings.push(settings.problem(IniKey::CheckCounting, what));
    }
    true
}
