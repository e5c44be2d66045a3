//! Several royals, and succession, in words.

use super::{king_name, names};
use crate::rules::Rules;

pub fn several(rules: &Rules) -> Option<String> {
    let royals = rules.several_royals?;
    let duty = |guards_each| match guards_each {
        true => "may leave none of them attacked",
        false => "may lose all but one, and is in check only if one reply could take them all",
    };
    let duties = match royals.guards_each {
        [white, black] if white == black => format!("A side {}.", duty(white)),
        [white, black] => format!("White {}. Black {}.", duty(white), duty(black)),
    };
    Some(format!("Every {} is royal. {duties}", names(rules, royals.kinds, "and")))
}

pub fn succession(rules: &Rules) -> Option<String> {
    let (king, heirs) = (king_name(rules), names(rules, rules.successors, "or"));
    (!rules.successors.is_empty())
        .then(|| format!("A {king} that would be mated may instead swap places with its {heirs}."))
}
