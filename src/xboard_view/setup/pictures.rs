//! Gives each kind of piece one of XBoard's pictures.

use super::moves_as;
use crate::board::Kind;
use crate::variant::Variant;

/// Places in XBoard's list of pictures.
const PAWN: usize = 0;
const QUEEN: usize = 4;
/// Drawn as a king, but not royal.
const PRINCE: usize = 50;
const OTHER_PAWN: usize = 55;

/// XBoard draws a game when only these are left, so they go to no piece that moves otherwise.
const MINOR_PIECES: [(usize, &str); 5] = [(1, "N"), (2, "B"), (5, "F"), (6, "A"), (9, "W")];

/// A place, the usual move of what it shows, and the words for which it is a fair picture.
/// Left out are the lion and the lance, for which XBoard has special rules.
const PICTURES: [(usize, &str, &[&str]); 35] = [
    (7, "BN", &["archbishop", "cardinal", "janus", "princess"]),
    (8, "RN", &["chancellor", "marshal", "empress"]),
    (3, "R", &["rook", "chariot"]),
    (QUEEN, "Q", &["queen"]),
    (24, "C", &["camel", "giraffe"]),
    (23, "Z", &["zebra"]),
    (11, "mRcpR", &["cannon", "pao"]),
    (12, "NN", &["nightrider"]),
    (10, "K", &["man", "commoner", "guard"]),
    (31, "NC", &["gnu", "wildebeest"]),
    (35, "FC", &["wizard", "mage", "moon"]),
    (13, "BW", &["bishop", "vao"]),
    (14, "RF", &["crownedrook", "rook"]),
    (20, "", &["unicorn", "knight", "horse", "mao"]),
    (15, "", &["amazon", "queen"]),
    (17, "", &["hawk", "falcon", "eagle", "gryphon", "griffon", "bird", "phoenix"]),
    (19, "", &["cobra", "snake", "serpent"]),
    (25, "D", &["tower", "warmachine", "dabbaba"]),
    (28, "", &["duck"]),
    (30, "", &["dragon"]),
    (32, "", &["lion"]),
    (53, "", &["elephant", "alfil"]),
    (26, "", &["wolf", "dog", "fox"]),
    (42, "", &["leopard", "tiger", "cat", "panther"]),
    (34, "", &["pegasus"]),
    (22, "", &["sword", "champion"]),
    (38, "", &["viking"]),
    (40, "", &["axe"]),
    (41, "", &["dolphin", "fish", "whale"]),
    (45, "", &["butterfly", "grasshopper"]),
    (36, "", &["copper", "ferz", "silver"]),
    (37, "", &["iron", "wazir", "gold"]),
    (39, "", &["flag", "banner"]),
    (43, "", &["claw"]),
    (27, "", &["hat"]),
];

/// The letter for each picture in turn and then the king's, for White and then for Black.
pub fn table(variant: &Variant, pawn: Option<Kind>, hides_king: bool) -> String {
    let mut places = [None; OTHER_PAWN + 1];
    places[PAWN] = pawn;
    places[PRINCE] = hides_king.then_some(variant.royal);
    let mut assign = |place: usize, suits: &dyn Fn(Kind) -> bool| {
        let mut homeless =
            variant.kinds().filter(|&kind| kind != variant.royal && !places.contains(&Some(kind)));
        places[place] = places[place].or_else(|| homeless.find(|&kind| suits(kind)));
    };
    let called = |kind, test: &dyn Fn(&str) -> bool| {
        let piece = variant.piece(kind);
        test(&piece.image.to_lowercase()) || test(&piece.name.to_lowercase())
    };

    let usual_moves = PICTURES.iter().map(|&(place, moves, _)| (place, moves));
    for (place, moves) in MINOR_PIECES.into_iter().chain(usual_moves) {
        assign(place, &|kind| !moves.is_empty() && moves_as(variant, kind, moves));
    }
    // A pawn that is dragged into a deep zone becomes whatever has the queen's picture.
    let first_choice = variant.promotion.choices.first().map(|choice| choice.kind);
    assign(QUEEN, &|kind| variant.promotion.zone > 1 && Some(kind) == first_choice);
    for (place, _, words) in PICTURES {
        assign(place, &|kind| called(kind, &|name| words.contains(&name)));
    }
    assign(OTHER_PAWN, &|kind| variant.is_pawn(kind));
    for (place, _, words) in PICTURES {
        assign(place, &|kind| called(kind, &|name| words.iter().any(|word| name.contains(word))));
    }
    for (place, ..) in PICTURES.iter().rev() {
        assign(*place, &|_| true);
    }

    let used = places.iter().rposition(Option::is_some).unwrap_or(0).max(QUEEN);
    let king = (!hides_king).then_some(variant.royal);
    let letter = |kind: &Option<Kind>| kind.map_or('.', |kind| variant.piece(kind).letter);
    let white: String = places[..=used].iter().chain([&king]).map(letter).collect();
    format!("{white}{}", white.to_ascii_lowercase())
}
