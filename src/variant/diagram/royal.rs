//! Which pieces are royal, and who succeeds them.

use super::changes::TypeChanges;
use super::ids;
use super::parameters::DiagramParameters;
use super::pieces::PieceLine;
use super::rules::Roster;
use crate::rules::xbetza::Ends;
use crate::rules::{Definition, Findings};

/// The royal piece lines, of which only `royal=none` leaves none. Those on the board come first.
pub fn lines(
    parameters: &DiagramParameters<'_>,
    lines: &[PieceLine<'_>],
    on_board: &[bool],
    changes: &TypeChanges<'_>,
    findings: &mut Findings,
) -> Vec<usize> {
    let mut royals = Vec::new();
    if parameters.text("royal") == Some("none") && parameters.all("royal").len() == 1 {
        return royals;
    }
    for parameter in parameters.all("royal") {
        if parameter.is_off() {
            parameter
                .reject(findings, "a game without a royal piece says royal=none, and only that");
        } else {
            royals.extend(ids::named_types(parameter, lines, findings));
        }
    }
    if royals.is_empty() {
        let last = &lines[lines.len() - 1];
        if last.name != "king" && lines.iter().any(|line| line.name == "king") {
            let what = "as the last piece it is the royal one, not the king, unless royal= says so";
            findings.warn(last.line(), format!("{}: {what}", last.name));
        }
        royals.push(lines.len() - 1);
    }
    royals.sort_unstable();
    royals.dedup();
    // Two types with one id that change into each other are one piece.
    let becomes = |from: usize, to: usize| changes.results(from, lines).contains(&to);
    for royal in royals.clone() {
        let namesakes = (0..lines.len()).filter(|&line| lines[line].id == lines[royal].id);
        royals.extend(namesakes.filter(|&line| becomes(royal, line) && becomes(line, royal)));
    }
    royals.sort_by_key(|&line| (!on_board[line], line));
    royals.dedup();
    royals
}

/// Lets the game have several royals if it needs to. All promotions and changes must be known.
pub fn settle(game: &mut Definition, parameters: &DiagramParameters<'_>, findings: &mut Findings) {
    // With one royal a side the key means nothing, whatever its value.
    let mut faults = Findings::default();
    let may_lose_spares = parameters.number("extinction", 0..=3, 3, &mut faults);
    game.allow_several_royals([1, 2].map(|bit| may_lose_spares & bit == 0));
    if let Some(royals) = game.several_royals {
        findings.errors.extend(faults.errors);
        let unnamed = royals.kinds.filter(|_| parameters.get("royal").is_none());
        let pieces = unnamed.map(|kind| game.piece(kind));
        if pieces.clone().all(|piece| piece.name != "king") {
            let what = "it is royal as the last piece, though a side can have several or none of \
                        it; royal= names the royal types";
            findings.warnings.extend(pieces.take(1).map(|piece| piece.problem(what)));
        }
        game.baring = game.baring.filter(|&kind| !royals.kinds.has(kind)).collect();
    }
}

pub fn read_succession(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) {
    let mut routes = game.royal_kinds().flat_map(|kind| &game.piece(kind).movement.side_routes);
    let can_swap = routes.any(|route| route.ends.has(Ends::FRIEND));
    for parameter in parameters.all("succession").iter().filter(|used| !used.is_off()) {
        let lines = ids::named_types(parameter, roster.lines, findings);
        game.successors = game.successors.union(roster.kinds_of(&lines));
        if !can_swap {
            let why = "the royal needs a move that lands on its successor, such as dU";
            parameter.reject(findings, why);
        }
    }
}
