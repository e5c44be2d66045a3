//! `iron`, `protected`, `counterStrike` and `antiTrade`. They pass over pieces that are never in play.

use super::ids;
use super::parameters::{DiagramParameter, DiagramParameters};
use super::rules::Roster;
use crate::rules::{Definition, Findings};

const LAST_GROUP: i32 = 3;

pub fn read(
    game: &mut Definition,
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) {
    let [iron, protected, counter_strike] = ["iron", "protected", "counterStrike"].map(|key| {
        let uses = parameters.all(key).iter().filter(|parameter| !parameter.is_off());
        let lines: Vec<usize> =
            uses.flat_map(|used| ids::named_types(used, roster.lines, findings)).collect();
        roster.types_in_play(&lines, game)
    });
    let groups = anti_trade_groups(parameters, roster, findings);
    let groups = groups.iter().map(|lines| roster.types_in_play(lines, game));
    let groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
    let limits = &mut game.capture_limits;
    (limits.iron, limits.protected, limits.counter_strike) = (iron, protected, counter_strike);
    limits.anti_trade = groups;
    if let Some(threshold) = parameters.get("tradeThreshold")
        && !threshold.is_off()
        && !protected.is_empty()
    {
        let why = "not supported: it lifts protected by the script's estimate of piece values, so \
                   it has no exact meaning; remove it to keep the ban always";
        threshold.reject(findings, why);
    }
}

/// Before the piece lines the key names types, which make one group. After one it numbers a group.
fn anti_trade_groups(
    parameters: &DiagramParameters<'_>,
    roster: &Roster<'_>,
    findings: &mut Findings,
) -> [Vec<usize>; LAST_GROUP as usize + 2] {
    let [mut marked, mut numbered @ ..] = [const { Vec::new() }; LAST_GROUP as usize + 2];
    let uses = parameters.all("antiTrade");
    let is_switched_off = uses.iter().all(DiagramParameter::is_off);
    for parameter in uses {
        let names_group = parameter.piece_before.is_some() && parameter.value.parse::<u8>().is_ok();
        if names_group && is_switched_off {
            let what = "antiTrade: 0 alone is taken to mean off; for a group, write antiTrade=1";
            findings.warn(parameter.item.line, what);
        } else if names_group {
            let group = parameter.number(0..=LAST_GROUP, findings).unwrap_or(0);
            numbered[group as usize].extend(parameter.owner(roster.lines, findings));
        } else if !parameter.is_off() {
            marked.extend(ids::named_types(parameter, roster.lines, findings));
        }
    }
    let [a, b, c, d] = numbered;
    [marked, a, b, c, d]
}
