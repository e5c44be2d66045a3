//! Mate, check and pseudo-royals in words.

use super::{king_name, list, names, royals, sentences};
use crate::board::Color;
use crate::rules::{PseudoRoyals, Rules, Wdl};

const BIKJANG: &str = "When the kings face each other on an open line (bikjang), the player to move \
                       must part them or pass, which ends the game as a draw.";

pub fn mate(rules: &Rules) -> Option<String> {
    let royal = king_name(rules);
    if rules.king_capture {
        return Some(format!("Capture the {royal}. There is no check."));
    }
    let kings = Color::BOTH.map(|color| rules.has_king(color) && !rules.checks.is_banned);
    let target = match kings {
        _ if rules.pseudo_royals.is_some() => "a royal piece".into(),
        _ if rules.several_royals.is_some() => {
            "the opponent, or leave it with no royal piece".into()
        }
        [true, true] => format!("the {royal}"),
        [true, false] => format!("White's {royal}; Black has none"),
        [false, true] => format!("Black's {royal}; White has none"),
        [false, false] => return None,
    };
    Some(match rules.results.checkmate {
        Wdl::Loss => format!("Checkmate {target}."),
        Wdl::Draw => "Checkmate is only a draw.".into(),
        Wdl::Win => "A player who is checkmated wins.".into(),
    })
}

pub fn check_count(rules: &Rules) -> Option<String> {
    let checks = |count| if count == 1 { "one check".into() } else { format!("{count} checks") };
    Some(match rules.checks.to_win? {
        [white, black] if white == black => format!("A player who gives {} wins.", checks(white)),
        [white, black] => format!("White wins by giving {}, and Black by {black}.", checks(white)),
    })
}

/// What may not be attacked, where that is more or less than in chess.
pub fn check(rules: &Rules) -> Option<String> {
    let has_king = Color::BOTH.into_iter().any(|color| rules.has_king(color));
    let facing = format!(
        "No move may leave the {} facing the other on an open file or rank.",
        king_name(rules)
    );
    sentences([
        royals::several(rules),
        (!has_king && rules.pseudo_royals.is_none() && rules.several_royals.is_none())
            .then(|| "None: no piece is royal.".into()),
        (has_king && rules.pseudo_royals.is_some())
            .then(|| format!("The {} is royal.", king_name(rules))),
        rules.pseudo_royals.as_ref().map(|rule| pseudo_royals(rules, rule)),
        rules.checks.is_banned.then(|| "No move may give check.".into()),
        rules.checks.bans_facing.then_some(facing),
        rules.checks.bikjang.then(|| BIKJANG.into()),
        rules.checks.king_stands_ground.then(|| {
            format!("In check, the {} may move only to capture a lone checker.", king_name(rules))
        }),
        royals::succession(rules),
    ])
}

fn pseudo_royals(rules: &Rules, rule: &PseudoRoyals) -> String {
    let pieces = list(rule.groups.iter().map(|&group| names(rules, group, "or")), "or");
    let mut text = match rule.at_most {
        0 | 1 => format!("A side's {pieces} is royal while it is the only one of its kind"),
        most if usize::from(most) >= rules.geometry.area() => {
            format!("A side's {pieces} is always royal")
        }
        most => format!("A side's {pieces} is royal while there are no more than {most}"),
    };
    text += ": no move may leave it attacked, unless that move removes a royal enemy.";
    if rule.duple_check {
        text += " A side with several may not leave them all attacked at once.";
    }
    text
}
