//! The rules of regional games, and those that one game each has, in words.

use super::{king_name, list, names, sentences};
use crate::board::KindSet;
use crate::rules::{Counting, CountingStyle, Rules};

pub fn chasing(rules: &Rules) -> Option<String> {
    let rule = rules.chasing?;
    let king = king_name(rules);
    let free = list([king].into_iter().chain(rule.soldiers.map(|k| super::name(rules, k))), "or");
    Some(format!(
        "A player who has chased one piece with every move of a repetition loses, as the Asian \
         Xiangqi Federation has it. To chase is to attack anew a piece that is unprotected or \
         stronger. The {free} may chase freely."
    ))
}

pub fn counting(rules: &Rules) -> Option<String> {
    let Counting { style, pawns, rooks, silvers, knights } = rules.counting?;
    let limits: &[(u8, KindSet, u8)] = match style {
        CountingStyle::Asean => &[(1, rooks, 16), (1, silvers, 44), (1, knights, 64)],
        _ => &[(2, rooks, 8), (1, rooks, 16), (2, silvers, 22), (2, knights, 32), (1, silvers, 44)],
    };
    let fewer = u8::from(style == CountingStyle::Cambodian);
    let limits = limits.iter().filter(|limit| !limit.1.is_empty()).map(|&(count, kinds, moves)| {
        format!("{} against {count} {}", moves - fewer, names(rules, kinds, "or"))
    });
    let (limits, pawns) = (limits.collect::<Vec<_>>().join(", "), names(rules, pawns, "or"));
    let bare = format!("a bare {} must be mated within a number of moves", king_name(rules));
    let rest = format!(
        "{limits}, or else {}. That count starts from the number of pieces on the board",
        64 - fewer
    );
    let rule = match style {
        CountingStyle::Asean => format!("Once no {pawns} is left, {bare}: {limits}"),
        CountingStyle::Makruk => {
            format!("Once no {pawns} is left, mate must come within 64 moves, and {bare}: {rest}")
        }
        CountingStyle::Cambodian => format!(
            "A side with three pieces or fewer must be mated within 63 moves. Once no {pawns} is \
             left, {bare}: {rest}"
        ),
    };
    Some(format!("{rule}. When a count runs out, the game is drawn."))
}

pub fn shatar_mate(rules: &Rules) -> Option<String> {
    let rule = rules.results.shatar_mate?;
    let shak = format!(
        "Mate wins only if the unbroken run of checks that ends with it has one by the {}; any \
         other mate draws.",
        names(rules, rule.shak, "or")
    );
    let loses = format!("Mate by the {} alone loses.", names(rules, rule.forbidden, "or"));
    sentences([
        rules.kinds().any(|kind| !rule.shak.has(kind)).then_some(shak),
        (!rule.forbidden.is_empty()).then_some(loses),
    ])
}

pub fn duck(rules: &Rules) -> Option<String> {
    let text = "Each move ends by putting the duck on another empty square. It belongs to neither \
                side, blocks like any piece and cannot be captured. FEN writes it as *.";
    rules.has_duck.then(|| text.into())
}

pub fn petrifying(rules: &Rules) -> Option<String> {
    let rule = rules.petrifying?;
    let capturers =
        format!("The {} turns to stone where it captures.", names(rules, rule.capturers, "or"));
    sentences([
        (!rule.capturers.is_empty()).then_some(capturers),
        rule.bystanders.then(|| "The pieces next to a blast turn to stone.".into()),
        Some("A stone blocks its square for good. FEN writes it as *.".into()),
    ])
}
