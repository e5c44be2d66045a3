//! Passing, stalemate, repetition and the other draws, in words.

use super::{by_value, list, names, regional, sentences};
use crate::board::{Color, KindSet};
use crate::game::Game;
use crate::rules::{Passing, Rules, TieBreak, Wdl};

pub fn passing(rules: &Rules) -> Option<String> {
    let may = |who: &str, passing| match passing {
        Passing::Never => None,
        Passing::AtWill if rules.king_capture => Some(format!("{who} may always pass.")),
        Passing::AtWill if who == "A player" => {
            Some("A player who is not in check may pass.".into())
        }
        Passing::AtWill => Some(format!("{who} may pass when not in check.")),
        Passing::WhenStuck => Some(format!("{who} must pass when not in check and with no move.")),
    };
    let who = match rules.passing {
        [white, black] if white == black => may("A player", white),
        [white, black] => sentences([may("White", white), may("Black", black)]),
    };
    let is_barred = rules.must_capture && rules.passing.contains(&Passing::AtWill);
    sentences([
        Some(who?),
        is_barred.then(|| "Nobody may pass where a capture is forced.".into()),
        rules.results.two_passes_end.then(|| "Two passes in a row draw.".into()),
    ])
}

pub fn stalemate(rules: &Rules) -> Option<String> {
    let text = match (rules.results.stalemate, rules.results.stalemate_by_count) {
        (Wdl::Draw, _) => "A draw.",
        (Wdl::Loss, false) => "The stalemated player loses.",
        (Wdl::Win, false) => "The stalemated player wins.",
        (Wdl::Loss, true) => "The player with fewer pieces loses; equal numbers draw.",
        (Wdl::Win, true) => "The player with fewer pieces wins; equal numbers draw.",
    };
    // A player who can pass is never stalemated.
    (rules.passing.contains(&Passing::Never) && rules.dice.is_none()).then(|| text.into())
}

/// A repetition that is not simply a draw.
pub fn repetition(rules: &Rules) -> Option<String> {
    let (times, results) = (rules.repetitions?, rules.results);
    let named = if results.repetition_for_white { "White" } else { "the player to move" };
    let ends = |verb| format!("When the same position has occurred {times} times, {named} {verb}.");
    let shuttler = "A player who shuttles a piece onto one square three times in five turns loses.";
    let checker = "A player who has given check with every move of a repetition loses.";
    sentences([
        (results.repetition == Wdl::Win).then(|| ends("wins")),
        (results.repetition == Wdl::Loss).then(|| ends("loses")),
        results.perpetual_check_loses.then(|| checker.into()),
        regional::chasing(rules),
        results.shuttling_loses.then(|| shuttler.into()),
    ])
}

pub fn draws(game: &Game) -> String {
    let rules = game.rules();
    let repetitions = rules.repetitions.filter(|_| rules.results.repetition == Wdl::Draw);
    let causes = sentences([
        repetitions.map(|times| format!("The same position {times} times.")),
        rules.draw_moves.map(|moves| format!("{moves} moves each without {}.", progress(rules))),
        game.has_dead_positions().then(|| "Too little material to mate.".into()),
    ]);
    causes.unwrap_or("None by repetition or move count.".into())
}

pub fn tie_break(rules: &Rules) -> Option<String> {
    let winner = match rules.results.tie_break? {
        TieBreak::DrawOdds(color) => color.to_string(),
        TieBreak::MorePieces => "The player with more pieces on the board".into(),
        TieBreak::Points { .. } => "The player with more points".into(),
    };
    let bikjang = if rules.checks.bikjang { " bikjang," } else { "" };
    let causes = format!("repetition, move count,{bikjang} stalemate or passing");
    sentences([Some(format!("{winner} wins what would be a draw by {causes}.")), points(rules)])
}

fn points(rules: &Rules) -> Option<String> {
    let TieBreak::Points { komi } = rules.results.tie_break? else { return None };
    let points = rules.kinds().map(|kind| (kind, rules.piece(kind).points));
    let points = by_value(points.filter(|entry| entry.1 > 0)).into_iter();
    let points = points.map(|(kinds, points)| format!("{} {points}", names(rules, kinds, "or")));
    let komi = (komi > 0).then(|| format!("{} more for Black", f32::from(komi) / 2.0));
    let points = list(points.chain(komi), "and");
    (!points.is_empty()).then(|| format!("The points are: {points}."))
}

/// What restarts the count of moves.
fn progress(rules: &Rules) -> String {
    let pawns: KindSet = rules.kinds().filter(|&kind| rules.is_pawn(kind)).collect();
    let movers = rules.clock_resetters.unwrap_or([pawns; 2]);
    let moves = |kinds: KindSet, whose: &str| {
        let is_all = kinds.into_iter().all(|kind| pawns.has(kind));
        let what = if is_all { "a move" } else { "an irreversible move" };
        (!kinds.is_empty()).then(|| format!("{what} by {whose} {}", names(rules, kinds, "or")))
    };
    let promotes = rules.clock_resetters.is_some()
        && !rules.has_demotion()
        && !rules.promotion.promoters.is_empty()
        && rules.promotion.promoters.common(movers[0].union(movers[1]))
            != rules.promotion.promoters;
    let mut events = vec!["a capture".to_owned()];
    events.extend(rules.drops.as_ref().map(|_| "a drop".into()));
    events.extend(promotes.then(|| "a promotion".into()));
    if movers[0] == movers[1] {
        events.extend(moves(movers[0], "a"));
    } else {
        events
            .extend(Color::BOTH.iter().filter_map(|c| moves(movers[c.index()], &format!("{c}'s"))));
    }
    list(events, "or")
}

#[cfg(test)]
mod tests {
    use crate::game::Move;
    use crate::game::tests::position;

    #[test]
    fn passing_is_described_as_it_is_played() {
        for (key, in_check_too) in [("kingCapture=0", false), ("kingCapture=1", true)] {
            let game = format!("parent=chess\npassing=1\n{key}");
            let attacked = position::<u64>(&game, Some("4k3/8/8/8/8/8/8/r3K3 w"));
            assert_eq!(attacked.legal_moves().contains(&Move::PASS), in_check_too);
            assert_eq!(super::passing(attacked.rules()).unwrap().contains("always"), in_check_too);
        }
    }
}
