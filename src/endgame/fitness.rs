//! The rules that tables cannot hold.

use super::EndgameError;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece};
use crate::game::Tables;
use crate::rules::xbetza::Ends;
use crate::rules::{MovePath, Passing, Rules, Wdl};

/// A table knows a position by its board and the side to move, and takes endless play for a draw.
pub fn check<B: Bitboard>(tables: &Tables<B>) -> Result<(), EndgameError> {
    let rules = &tables.rules;
    let has_kings = Color::BOTH.into_iter().all(|color| rules.has_king(color));
    let any_path = |test: &dyn Fn(Piece, &MovePath) -> bool| {
        let mut pieces = rules.kinds().flat_map(|kind| Color::BOTH.map(|c| Piece::new(c, kind)));
        pieces.any(|piece| {
            let origins = tables
                .board
                .squares()
                .filter(|&from| tables.move_table(piece).ep_squares[from].any());
            origins.flat_map(|from| tables.paths(piece, from)).any(|path| test(piece, &path))
        })
    };
    let king_passes =
        |piece: Piece, path: &MovePath| rules.is_royal(piece.kind()) && path.ep_squares.any();
    let converts_passing = |piece: Piece, path: &MovePath| {
        path.ep_squares.any()
            && (path.ends.has(Ends::CAPTURE) || tables.piece(piece).zone.has(path.to))
    };
    let obstacles = [
        (rules.dice.is_some(), "dice"),
        (rules.drops.is_some(), "pieces in hand"),
        (rules.blast.is_some() || rules.wall.is_some(), "blasts or walls"),
        (!has_kings || rules.king_capture, "a side without one king that can be mated"),
        (rules.passing != [Passing::Never; 2], "passing"),
        (rules.must_capture, "forced captures"),
        (rules.has_goals(), "a goal other than mate, stalemate and baring"),
        (
            rules.results.tie_break.is_some() || rules.results.repetition != Wdl::Draw,
            "a winner where play would never end",
        ),
        (rules.results.shatar_mate.is_some(), "a mate that depends on the earlier checks"),
        (rules.checks.king_stands_ground, "a king that may not flee"),
        (rules.kinds().any(|kind| can_turn_back(rules, kind)), "promotions that can be undone"),
        (tables.has_moves_beyond_paths(), "moves that depend on more than the pieces' paths"),
        (
            !rules.stocked_kinds().is_empty() && !rules.promotion.captures_restock,
            "a limited stock for promotions",
        ),
    ];
    let rule = obstacles.iter().find(|obstacle| obstacle.0).map(|obstacle| obstacle.1);
    let rule =
        rule.or_else(|| any_path(&king_passes).then_some("a king that may not pass through check"));
    match rule.or_else(|| {
        any_path(&converts_passing)
            .then_some("a capture or promotion that can be answered en passant")
    }) {
        Some(rule) => Err(EndgameError::Rule { game: rules.name.clone(), rule }),
        None => Ok(()),
    }
}

/// The endings would then lead to each other in a circle.
fn can_turn_back(rules: &Rules, kind: Kind) -> bool {
    let mut results = rules.promotes_to(kind);
    loop {
        let more: KindSet =
            results.chain(results.flat_map(|result| rules.promotes_to(result))).collect();
        if std::mem::replace(&mut results, more) == more {
            return results.has(kind);
        }
    }
}
