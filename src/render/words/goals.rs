//! The ways to win, in words.

use super::checks::{check_count, mate};
use super::extinction::extinction;
use super::flag::flag;
use super::{castling, regional, sentences};
use crate::rules::{Rules, Wdl};

pub fn winning(rules: &Rules) -> String {
    let ways = sentences([
        mate(rules),
        regional::shatar_mate(rules),
        check_count(rules),
        extinction(rules),
        flag(rules),
        castling::goals(rules),
    ]);
    ways.unwrap_or_else(|| match rules.results.stalemate {
        Wdl::Draw => "No piece can be mated, and no other goal is set.".into(),
        Wdl::Loss if !rules.results.stalemate_by_count => "Leave the opponent with no move.".into(),
        _ => "By stalemate.".into(),
    })
}
