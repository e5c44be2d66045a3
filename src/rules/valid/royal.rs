//! A side has one king or none for the whole game, unless the game allows several royals.

use crate::board::{Color, KindSet, Piece};
use crate::rules::{Definition, Findings, Topic, Wdl};

pub fn check(definition: &Definition, findings: &mut Findings) {
    let Some(kind) = definition.royal else {
        if let Some(royals) = definition.several_royals {
            check_several(definition, royals.kinds, findings);
        } else if definition.king_capture || !definition.baring.is_empty() {
            findings.reject(Topic::Royal, "king capture and baring need a king");
        }
        return;
    };
    let (royal, in_play) = (definition.piece(kind), definition.kinds_in_play());
    let others = definition.other_royals.common(in_play);
    for other in others {
        let why = format!("not supported: several royals (this and the {})", royal.name);
        findings.errors.push(definition.piece(other).problem(why));
    }
    let counts = Color::BOTH.map(|color| {
        let king = Piece::new(color, kind);
        let held = definition.start.hands.iter().flatten().filter(|&&piece| piece == king);
        let droppable = if definition.drops.is_some() { held.count() } else { 0 };
        (color, definition.start.board.squares_of(king).count() + droppable)
    });
    if let Some((color, count)) = counts.iter().find(|(_, count)| *count > 1) {
        let why = format!("not supported: several royals ({color} has {count})");
        findings.errors.push(royal.problem(why));
    } else if let Some((color, _)) = counts.iter().find(|(_, count)| *count == 0)
        && others.is_empty()
        && !may_lack_king(definition)
    {
        let why = format!("it is the royal piece, but {color} has none on the board");
        findings.errors.push(royal.problem(findings.with_hint(Topic::Royal, &why)));
    }
    if definition.promotion.promoters.has(kind) {
        let why = findings.with_hint(Topic::Promoters, "not supported: a royal that promotes");
        findings.errors.push(royal.problem(why));
    } else if in_play.into_iter().any(|other| definition.obtainable_by(other).has(kind)) {
        findings.errors.push(royal.problem("not supported: several royals (by promotion)"));
    }
}

fn check_several(definition: &Definition, kinds: KindSet, findings: &mut Findings) {
    for color in Color::BOTH {
        let mut pieces = definition.start.board.pieces().map(|(_, piece)| piece);
        if !pieces.any(|piece| piece.color() == color && kinds.has(piece.kind())) {
            findings.reject(Topic::Royal, format!("{color} has no royal piece on the board"));
        }
    }
}

/// A side without a king is a mistake unless it can lose in some other way.
fn may_lack_king(definition: &Definition) -> bool {
    let has_other_goal = definition.has_goals()
        || definition.pseudo_royals.is_some()
        || definition.results.stalemate == Wdl::Win;
    has_other_goal && !definition.king_capture && definition.baring.is_empty()
}

/// Not even a piece that is only in set-up positions may make a second royal.
pub fn forbid_promotion_to(definition: &mut Definition) {
    let (Some(royal), promotion) = (definition.royal, &mut definition.promotion) else { return };
    promotion.choices.retain(|choice| choice.kind != royal);
    promotion.upgrades.retain(|&(_, result)| result != royal);
    let [white, black] = promotion.choosers;
    promotion.promoters =
        promotion.upgrades.iter().map(|pair| pair.0).chain(white).chain(black).collect();
}
