//! Gives each kind of piece one of XBoard's pictures.

use super::moves_as;
use super::parent::{Parent, turns_pieces};
use crate::board::{Color, Kind, KindSet, Piece};
use crate::rules::Rules;

/// Places in XBoard's list of pictures.
const PAWN: usize = 0;
const ROOK: usize = 3;
const QUEEN: usize = 4;
/// The places below this one each have a shadow so many places on, for a promoted pawn.
const SHADOW: usize = 11;
/// Drawn as a king, but not royal.
const PRINCE: usize = 50;
const OTHER_PAWN: usize = 55;
const PLACES: usize = 61;

/// Shogi's pawn, knight, silver, gold and lance: their moves, their places and those of their
/// other faces. The lance's is free of special rules only under [`Parent::Chu`].
const SHOGI_PIECES: [(&str, usize, Option<usize>); 5] = [
    ("fW", PAWN, Some(OTHER_PAWN)),
    ("fN", 1, Some(56)),
    ("FfW", 5, Some(60)),
    ("WfF", 9, None),
    ("fR", 18, Some(59)),
];

/// XBoard draws a game when only these are left, so they go to no piece that moves otherwise.
const MINOR_PIECES: [(usize, &str); 5] = [(1, "N"), (2, "B"), (5, "F"), (6, "A"), (9, "W")];

/// A place, the usual move of what it shows, and the words for which it is a fair picture.
/// Left out are the lion and the lance, for which XBoard has special rules.
const PICTURES: [(usize, &str, &[&str]); 35] = [
    (7, "BN", &["archbishop", "cardinal", "janus", "princess"]),
    (8, "RN", &["chancellor", "marshal", "empress"]),
    (ROOK, "R", &["rook", "chariot"]),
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

pub struct PictureTable {
    places: [Option<Kind>; PLACES],
    /// The kind that XBoard takes for its king.
    pub king: Option<Kind>,
}

impl PictureTable {
    pub fn new(
        rules: &Rules,
        parent: Parent,
        pawn: Option<Kind>,
        king: Option<Kind>,
        hides_king: bool,
    ) -> PictureTable {
        let mut places = [None; PLACES];
        places[PAWN] = pawn;
        places[PRINCE] = king.filter(|_| hides_king);
        fill(&mut places, rules, parent, king);
        PictureTable { places, king: king.filter(|_| !hides_king) }
    }

    pub fn kinds(&self) -> KindSet {
        self.places.iter().chain([&self.king]).flatten().copied().collect()
    }

    pub fn rook(&self) -> Option<Kind> {
        self.places[ROOK]
    }

    /// A hand has a place for each letter in turn, up to the last that can be held.
    pub fn holdings(&self, rules: &Rules) -> Vec<Kind> {
        let lettered = self.places.iter().flatten().filter(|&&kind| !is_turned(rules, kind));
        let mut holdings: Vec<Kind> = lettered.copied().collect();
        let is_given = |kind| rules.start.hands.iter().flatten().any(|held| held.kind() == kind);
        let can_be_held = |&kind: &Kind| {
            rules.drops.as_ref().is_some_and(|drops| {
                is_given(kind)
                    || (drops.captures_to_hand || drops.two_boards) && !rules.is_royal(kind)
            })
        };
        holdings.truncate(holdings.iter().rposition(can_be_held).map_or(0, |last| last + 1));
        holdings
    }

    /// The letter for each picture in turn and then the king's, for White and then for Black.
    pub fn text(&self, rules: &Rules) -> String {
        let is_shadow = |place: usize| {
            let of = place.checked_sub(SHADOW).filter(|&of| of < SHADOW && rules.marks_promoted());
            let is_choice = |kind| rules.promotion.choices.iter().any(|choice| choice.kind == kind);
            of.and_then(|of| self.places[of]).is_some_and(is_choice)
        };
        let letter = |kind| rules.symbol(Piece::new(Color::White, kind)).replace('+', "^");
        let entry = |place: usize| match self.places[place] {
            Some(kind) => letter(kind),
            None => if is_shadow(place) { "~" } else { "." }.into(),
        };
        let used = (0..PLACES).rposition(|place| entry(place) != ".").unwrap_or(0).max(QUEEN);
        let king = self.king.map_or(".".into(), letter);
        let white: String = (0..=used).map(entry).chain([king]).collect();
        format!("{white}{}", white.to_ascii_lowercase())
    }
}

fn is_turned(rules: &Rules, kind: Kind) -> bool {
    rules.piece(kind).turned_from.is_some()
}

fn fill(places: &mut [Option<Kind>; PLACES], rules: &Rules, parent: Parent, king: Option<Kind>) {
    // Only the first places have shadows, or turn over outside shogi.
    let is_cramped = rules.marks_promoted() || turns_pieces(rules) && parent != Parent::Chu;
    let may_have = |place: usize, kind| match is_turned(rules, kind) {
        // XBoard lets a piece turn back only if the pawn's place has no other face.
        _ if rules.has_demotion() && [PAWN, SHADOW].contains(&place) => false,
        _ if !is_cramped => true,
        true => place >= 2 * SHADOW,
        false => place < SHADOW,
    };
    // A kind that is never in play would take up a place in each hand.
    let wanted = if rules.drops.is_some() { rules.kinds_in_play() } else { KindSet::ALL };
    let wanted = rules.kinds().filter(|&kind| {
        ![king, rules.wall].contains(&Some(kind))
            && wanted.has(rules.piece(kind).turned_from.unwrap_or(kind))
    });
    let mut assign_any = |place: usize, suits: &dyn Fn(Kind) -> bool| {
        let mut homeless = wanted.clone().filter(|&kind| !places.contains(&Some(kind)));
        places[place] = places[place].or_else(|| homeless.find(|&kind| suits(kind)));
    };
    let mut assign = |place: usize, suits: &dyn Fn(Kind) -> bool| {
        assign_any(place, &|kind| may_have(place, kind) && suits(kind));
    };
    let called = |kind, test: &dyn Fn(&str) -> bool| {
        let piece = rules.piece(kind);
        test(&piece.image.to_lowercase()) || test(&piece.name.to_lowercase())
    };

    for (moves, place, turned_place) in SHOGI_PIECES.into_iter().filter(|_| parent == Parent::Chu) {
        let is_it = |kind| !is_turned(rules, kind) && moves_as(rules, kind, moves);
        assign(place, &is_it);
        if let Some(place) = turned_place {
            assign(place, &|kind| rules.piece(kind).turned_from.is_some_and(is_it));
        }
    }
    let usual_moves = PICTURES.iter().map(|&(place, moves, _)| (place, moves));
    for (place, moves) in MINOR_PIECES.into_iter().chain(usual_moves) {
        assign(place, &|kind| !moves.is_empty() && moves_as(rules, kind, moves));
    }
    // A pawn that is dragged into a deep zone becomes whatever has the queen's picture.
    let first_choice = rules.promotion.choices.first().map(|choice| choice.kind);
    assign(QUEEN, &|kind| rules.promotion.zone > 1 && Some(kind) == first_choice);
    for (place, _, words) in PICTURES {
        assign(place, &|kind| called(kind, &|name| words.contains(&name)));
    }
    assign(OTHER_PAWN, &|kind| rules.is_pawn(kind));
    for (place, _, words) in PICTURES {
        assign(place, &|kind| called(kind, &|name| words.iter().any(|word| name.contains(word))));
    }
    for (place, ..) in PICTURES.iter().rev() {
        assign(*place, &|_| true);
    }
    for (place, _) in MINOR_PIECES.into_iter().filter(|_| is_cramped) {
        assign(place, &|_| true);
    }
    for (place, ..) in PICTURES.iter().rev() {
        assign_any(*place, &|_| true);
    }
}
