//! Castling in words.

use super::{king_name, list, name, names};
use crate::board::{Color, Piece, Square};
use crate::rules::{Castling, Rules};

pub fn castling(rules: &Rules) -> String {
    let trip = |from: Square, to: Square| {
        let piece = rules.start.board[from].map(|piece| name(rules, piece.kind()));
        let (from, to) = (rules.geometry.name(from), rules.geometry.name(to));
        format!("{} {from}-{to}", piece.unwrap_or_default())
    };
    let spell = |c: &Castling| {
        format!("{} with {}", trip(c.king_from, c.king_to), trip(c.partner_from, c.partner_to))
    };
    let [white, black] = Color::BOTH.map(|color| {
        let own = rules.castlings.iter().filter(|castling| castling.color == color);
        let own = own.map(spell).collect::<Vec<_>>().join(", or ");
        if own.is_empty() { "none".into() } else { own }
    });
    let is_granted = rules.drops.as_ref().is_some_and(|drops| drops.grants_castling);
    if let Some(rule) = rules.castling_rule.filter(|_| is_granted && rules.castlings.is_empty()) {
        let (kings, partners) =
            (names(rules, rule.kings[0], "or"), names(rules, rule.partners[0], "or"));
        let file = char::from(b'a' + rule.king_file);
        return format!(
            "As in chess, if the {kings} was dropped on file {file} and the {partners} in a corner."
        );
    }
    if rules.castlings.is_empty() {
        let castlers = rules.kinds().filter(|&k| !rules.piece(k).movement.castling.is_empty());
        return match names(rules, castlers, "or").as_str() {
            "" => "None.".into(),
            castlers => format!("None: the start position gives the {castlers} no way to castle."),
        };
    }
    let mut text = format!(
        "White: {white}. Black: {black}. Neither piece may have moved, and the squares between \
         them must be empty."
    );
    if let Some(rule) =
        rules.castling_rule.filter(|rule| rule.is_chess960 || rules.castles_by_model())
    {
        let [long, short] = [rule.queenside_file, rule.kingside_file].map(|f| char::from(b'a' + f));
        text += &format!(
            " From any other array it is as in Chess960: both pieces end on the same squares, with \
             the king on file {long} or {short}, and no other piece may stand in their way."
        );
    }
    let castlers =
        rules.castlings.iter().filter_map(|castling| rules.start.board[castling.king_from]);
    let is_pseudo_royal = |piece: Piece| {
        rules
            .pseudo_royals
            .iter()
            .flat_map(|rule| &rule.groups)
            .any(|group| group.has(piece.kind()))
    };
    let pseudo_royal = castlers.into_iter().find(|&piece| is_pseudo_royal(piece));
    if let Some(king) =
        pseudo_royal.map(Piece::kind).or(rules.royal).filter(|_| !rules.king_capture)
    {
        let royal = name(rules, king);
        text += &format!(" The {royal} may not castle out of, through or into check.");
    } else if rules.several_royals.is_some() {
        let royal = king_name(rules);
        text +=
            &format!(" No {royal} may castle out of, through or into attack, even a spare one.");
    }
    if rules.castling_goals.is_opposite {
        text += " Castling takes away the opponent's right on that wing.";
    }
    text
}

pub fn goals(rules: &Rules) -> Option<String> {
    let wings = |wins: [bool; 2]| {
        let named = ["kingside", "queenside"].into_iter().zip(wins).filter(|wing| wing.1);
        list(named.map(|wing| wing.0.into()), "or")
    };
    let sides = Color::BOTH.into_iter().zip(rules.castling_goals.wins);
    let sides = sides.filter(|side| side.1 != [false; 2]).map(|(color, wins)| {
        Some(format!("{color} wins by castling {}, and loses on losing that right.", wings(wins)))
    });
    super::sentences(sides)
}
