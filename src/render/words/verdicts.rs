//! What an endgame table says.

use crate::endgame::TableVerdict;
use crate::rules::Wdl;

pub fn moves_count(moves: i32) -> String {
    format!("{moves} {}", if moves == 1 { "move" } else { "moves" })
}

/// `wins in 12 moves`, of the side that is to move or makes the move.
pub fn verdict(verdict: TableVerdict) -> String {
    let Some(moves) = verdict.value.moves() else { return "draws".into() };
    let result = if verdict.value.result() == Wdl::Win { "wins" } else { "loses" };
    let when =
        if moves == 0 { "at once".into() } else { format!("in {}", moves_count(moves.abs())) };
    let rule = if verdict.within_move_rule == Some(false) {
        ", but the move-count rule draws first"
    } else {
        ""
    };
    format!("{result} {when}{rule}")
}

/// How a move has changed its maker's result, given the best that was to be had.
pub fn verdict_change(best: TableVerdict, played: TableVerdict) -> String {
    let (outcome, slip) = (verdict(played), played.value.moves().zip(best.value.moves()));
    match slip
        .filter(|_| played.value.result() == best.value.result())
        .map(|(now, then)| now - then)
    {
        _ if played.value == best.value => format!("That is best: it {outcome}."),
        Some(0) => format!("That is as good as any: it {outcome}."),
        Some(change) if played.value.result() == Wdl::Win => {
            format!("That {outcome}, {change} more than the best.")
        }
        Some(change) => format!("That {outcome}, {change} fewer than the best defence."),
        None => format!("That {outcome}; the best move {}.", verdict(best)),
    }
}
