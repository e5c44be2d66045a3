//! Definitions that no reader has looked at get every check.

use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square, U256};
use crate::rules::shuffle::{ArmySymmetry, Shuffle, ShuffleGroup};
use crate::rules::{Definition, DefinitionError, Findings, Rules};

fn chess_with(change: impl FnOnce(&mut Definition)) -> Result<Rules, DefinitionError> {
    let mut definition = Definition::clone(&Rules::load("chess").unwrap());
    change(&mut definition);
    Rules::new(definition, Findings::default())
}

fn only(kind: Kind) -> KindSet {
    KindSet::EMPTY.with(kind)
}

#[test]
fn each_check_is_made_without_a_reader() {
    type Change = fn(&mut Definition);
    let changes: [(Change, &str); 12] = [
        (|d| d.other_royals = only(Kind(1)), "knight: not supported: several royals (this and"),
        (
            |d| d.start.board[Square(20)] = Some(Piece::new(Color::Black, d.royal.unwrap())),
            "Black has 2",
        ),
        (|d| d.start.board[Square(4)] = None, "White has none on the board"),
        (|d| d.promotion.promoters = only(d.royal.unwrap()), "a royal that promotes"),
        (|d| d.promotion.choices[0].kind = d.royal.unwrap(), "several royals (by promotion)"),
        (|d| d.dice = Some([KindSet::ALL; 6]), "dice need kingCapture=1"),
        (|d| d.repetitions = Some(1), "at least 2"),
        (|d| d.repetitions = Some(100), "from 0 to 99"),
        (|d| d.draw_moves = Some(u32::MAX), "from 0 to 10000"),
        (|d| d.geometry.holes = U256::single(Square(0)), "a1, which is a hole"),
        (|d| d.pieces[1].letter = 'P'.into(), "knight: its letter 'P' is not a capital of its own"),
        (|d| d.pieces.resize(65, d.pieces[0].clone()), "65 piece types; the limit is 64"),
    ];
    for (change, words) in changes {
        let message = chess_with(change).expect_err(words).to_string();
        assert!(message.contains(words), "expected '{words}' in: {message}");
    }
}

#[test]
fn one_refusal_lists_every_problem() {
    let refusal = chess_with(|definition| {
        definition.repetitions = Some(1);
        definition.start.board[Square(4)] = None;
        definition.draw_moves = Some(u32::MAX);
    });
    assert_eq!(refusal.unwrap_err().problems.len(), 3);
}

#[test]
fn castlings_follow_from_the_array() {
    let without_kingside =
        |d: &mut Definition| (5..8).for_each(|i| d.start.board[Square(i)] = None);
    assert_eq!(chess_with(|_| {}).unwrap().castlings.len(), 4);
    assert_eq!(chess_with(without_kingside).unwrap().castlings.len(), 3);
}

#[test]
fn a_shuffled_king_castles_as_in_the_written_array() {
    let rules = chess_with(|definition| {
        let group =
            ShuffleGroup { kinds: only(definition.royal.unwrap()), ..ShuffleGroup::default() };
        definition.shuffle = Some(Shuffle { groups: vec![group], symmetry: ArmySymmetry::Mirror });
    });
    let rules = rules.unwrap();
    assert!(rules.castles_by_model() && rules.warnings.is_empty());
}
