//! Where the rarer rules meet, in positions that random play seldom reaches.

use super::{changed_chess, played, position};
use crate::board::{Bitboard, KindSet, Square, U256};
use crate::game::Position;
use crate::rules::{BlastZone, CaptureEffect, Definition, xbetza};

fn set_moves(game: &mut Definition, letter: char, betza: &str) {
    let kind = game.kind_of(letter).unwrap();
    game.pieces[kind.index()].movement = xbetza::parse(betza, 8, 8).unwrap();
}

fn moves_from(position: &Position<U256>, square: &str) -> String {
    let mut moves: Vec<String> =
        position.legal_moves().into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.retain(|text| text.starts_with(square));
    moves.sort();
    moves.join(" ")
}

#[test]
fn en_passant_is_read_back_when_the_duck_has_followed_the_pawn() {
    let after = played(position("duck", Some("4k3/8/8/8/3p4/8/4P3/4K3 w")), "e2e4,e4e2");
    let (reread, warnings) = Position::from_fen(after.tables().clone(), &after.fen()).unwrap();
    assert!(after.fen().contains(" e3 "), "{}", after.fen());
    assert_eq!((reread.key(), warnings), (after.key(), vec![]));
}

#[test]
fn an_explosion_en_passant_may_not_remove_a_single_king() {
    let start = changed_chess("4k3/8/8/8/3p4/8/4PK2/8 w", |game| {
        let pawn = game.kind_of('P').unwrap();
        game.pieces[pawn.index()].capture_effects.push((Some(pawn), CaptureEffect::Explodes));
        let movement = xbetza::parse("K", 8, 8).unwrap();
        game.blast_zone = Some(BlastZone { betza: "K".into(), movement, removes_mover: true });
    });
    assert_eq!(moves_from(&played(start, "e2e4"), "d4"), "d4d3");
}

#[test]
fn a_borrower_keeps_to_its_own_region() {
    let position = changed_chess("4k3/8/8/8/8/8/5N2/K3B3 w", |game| {
        set_moves(game, 'B', "xK");
        let (bishop, two_ranks) = (game.kind_of('B').unwrap(), (0..16).map(Square));
        game.pieces[bishop.index()].regions.mobility[0] = U256::from_squares(two_ranks);
    });
    assert_eq!(moves_from(&position, "e1"), "e1c2 e1g2");
}

#[test]
fn only_a_mated_king_swaps_with_a_successor() {
    let with_succession = |game: &mut Definition| {
        set_moves(game, 'K', "KdN");
        set_moves(game, 'B', "xK");
        game.successors = KindSet::EMPTY.with(game.kind_of('P').unwrap());
    };
    let mated = changed_chess("4k3/8/8/8/8/6P1/6PP/r6K w", with_succession);
    assert_eq!(moves_from(&mated, "h1"), "h1g3uh1");
    let free = changed_chess("4k3/8/8/8/8/5PP1/6PP/6BK w", with_succession);
    assert_eq!(moves_from(&free, "h1"), "");
    assert!(!moves_from(&free, "g1").contains('u'), "a borrower has the king's swap");
}
