//! Extinction in words.

use super::{list, some_of};
use crate::rules::{Rules, Wdl};

pub fn extinction(rules: &Rules) -> Option<String> {
    let rule = rules.extinction.as_ref()?;
    let states = rule.groups.iter().map(|&group| match (rule.at_most, some_of(rules, group)) {
        (0, pieces) => format!("no {pieces}"),
        (1, pieces) => format!("at most one {pieces}"),
        (most, pieces) if pieces == "piece" => format!("at most {most} pieces"),
        (most, pieces) => format!("at most {most} of the type {pieces}"),
    });
    let place = if rules.drops.is_some() { ", on the board or in hand," } else { "" };
    let result = match rule.result {
        Wdl::Win => "wins",
        Wdl::Draw => "draws the game",
        Wdl::Loss => "loses",
    };
    let mut text = format!("A player left with {}{place} {result}", list(states, "or"));
    if rule.opponent_needs > 0 {
        text += &format!(", if the opponent has at least {}", rule.opponent_needs);
    }
    if rule.allows_reply {
        text += &format!(
            "; but first has one move in reply, unless the opponent has {} or more",
            rule.opponent_needs + 1
        );
    }
    Some(text + ".")
}
