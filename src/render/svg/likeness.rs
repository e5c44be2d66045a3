//! Which figures stand for a piece: by its name, by its image's name, or by its move.

use super::figures::*;
use crate::board::Kind;
use crate::rules::Rules;

/// The names that call for a picture, the moves that do, and its figures from back to front. A piece
/// with none of these moves takes the first picture whose first move is a part of its own.
const PICTURES: [(&str, &str, &[Figure]); 36] = [
    ("amazon", "QN", &[QUEEN, KNIGHT]),
    ("chancellor marshall marshal empress", "RN", &[ROOK, KNIGHT]),
    ("archbishop cardinal princess paladin", "BN", &[BISHOP, KNIGHT]),
    ("zerdinal zebrabishop", "ZB", &[BISHOP, ZEBRA]),
    ("centaur", "KN WFN", &[MAN, KNIGHT]),
    ("grasshopper", "gQ", &[GRASSHOPPER]),
    ("cannon pao", "pR mRcpR", &[CANNON]),
    ("queen", "Q RB", &[QUEEN]),
    ("dragonking crownedrook", "RF", &[MAN, ROOK]),
    ("dragonhorse crownedbishop", "BW", &[MAN, BISHOP]),
    ("rook chariot", "R", &[ROOK]),
    ("bishop", "B", &[BISHOP]),
    ("nightrider", "NN N0", &[NIGHTRIDER]),
    ("camel", "C L", &[CAMEL]),
    ("zebra", "Z J", &[ZEBRA]),
    ("knight horse mao", "N nN", &[KNIGHT]),
    ("elephant alfil", "A FA nA", &[ELEPHANT]),
    ("warmachine dabbaba dabbabah tribune", "D WD", &[WAR_MACHINE]),
    ("man mann commoner guard prince", "K WF", &[MAN]),
    ("ferz fers general advisor met", "F", &[FERZ]),
    ("wazir vizier", "W", &[WAZIR]),
    ("pawn soldier", "", &[PAWN]),
    ("gold goldgeneral", "WfF", &[GOLD]),
    ("silver silvergeneral", "FfW", &[SILVER]),
    ("lance spear", "fR", &[LANCE]),
    ("giraffe camelopard", "", &[GIRAFFE]),
    ("snake serpent cobra", "", &[SNAKE]),
    ("gryphon griffin griffon aanca eagle hawk falcon phoenix bird", "", &[BIRD]),
    ("duck halfduck goose chick hen", "", &[DUCK]),
    ("tetrarch halfqueen star", "", &[STAR]),
    ("lion tiger leopard", "", &[LION]),
    ("dragon", "", &[DRAGON]),
    ("unicorn rhino rhinoceros", "", &[UNICORN]),
    ("wizard magician sorcerer", "FC", &[WIZARD]),
    ("champion warrior", "WAD", &[HELMET]),
    ("wolf dog fox hound", "", &[WOLF]),
];

/// From the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    PartOfMove,
    Move,
    Image,
    LastWord,
    Name,
}

/// Its figures, and whether they are enough to tell it from every other kind.
pub fn of(rules: &Rules, kind: Kind) -> Option<(&'static [Figure], bool)> {
    let is_face = |&kind: &Kind| rules.piece(kind).turned_from.is_none();
    let faces = || rules.kinds().filter(is_face);
    let named = || faces().find(|&kind| rules.piece(kind).name == "king");
    let king = rules.royal.or_else(named).or_else(|| rules.royal_kinds().next());
    if king == Some(kind) {
        return Some((&[KING], true));
    }
    let (claim, figures) = best_claim(rules, kind)?;
    let rivals = faces().filter(|&other| other != kind && Some(other) != king);
    let mut rivals = rivals.filter_map(|other| Some((other, best_claim(rules, other)?)));
    let is_lost = rivals.any(|(other, (theirs, wanted))| {
        wanted == figures && (theirs > claim || theirs == claim && other < kind)
    });
    Some((figures, is_face(&kind) && claim > Claim::PartOfMove && !is_lost))
}

fn best_claim(rules: &Rules, kind: Kind) -> Option<(Claim, &'static [Figure])> {
    let piece = rules.piece(kind);
    let squeezed = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let last_word = piece.name.rsplit([' ', '-']).next().unwrap_or_default();
    let called =
        [(Claim::Name, &*piece.name), (Claim::LastWord, last_word), (Claim::Image, &piece.image)];
    let called = called.map(|(claim, text)| (claim, squeezed(text)));
    // A turned piece is named after its other face, which it no longer resembles.
    let called = called.iter().filter(|_| piece.turned_from.is_none());
    let own = atoms(&piece.betza);
    let claim = |&(names, moves, figures): &(&str, &str, &'static [Figure])| {
        let by_name = called.clone().find(|(_, text)| names.split(' ').any(|name| name == text));
        let mut moves = moves.split_whitespace().map(atoms);
        let is_part = |usual: Vec<&str>| {
            let mut rest = own.clone();
            usual.iter().all(|atom| {
                let found = rest.iter().position(|own| own.ends_with(atom));
                found.map(|at| rest.remove(at)).is_some()
            })
        };
        let claim = match by_name {
            Some(named) => named.0,
            None if figures == [PAWN] && rules.is_pawn(kind) => Claim::Move,
            None if moves.clone().any(|usual| usual == own) => Claim::Move,
            None if moves.next().is_some_and(is_part) => Claim::PartOfMove,
            None => return None,
        };
        Some((claim, figures))
    };
    PICTURES.iter().rev().filter_map(claim).max_by_key(|found| found.0)
}

/// Each capital of an XBetza with its modifiers, in a fixed order.
fn atoms(betza: &str) -> Vec<&str> {
    let mut atoms: Vec<&str> = betza.split_inclusive(|c: char| c.is_ascii_uppercase()).collect();
    atoms.sort_unstable();
    atoms
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_figures(rules: &Rules) -> Vec<&'static [Figure]> {
        rules
            .kinds()
            .filter_map(|kind| of(rules, kind))
            .filter(|found| found.1)
            .map(|found| found.0)
            .collect()
    }

    #[test]
    fn every_headline_piece_has_a_picture_of_its_own_and_no_game_uses_one_twice() {
        for game in crate::variant::builtin::GAMES {
            let rules = Rules::built_in(game.name).unwrap();
            let mut figures = plain_figures(&rules);
            let count = figures.len();
            figures.sort_unstable();
            figures.dedup();
            assert_eq!(figures.len(), count, "{}", game.name);
            assert!(game.family != "headline" || count == rules.pieces.len(), "{}", game.name);
        }
    }

    #[test]
    fn a_strange_name_gets_the_picture_of_its_move() {
        let text =
            "files=8\nranks=8\nabbot:A:NB::a1\nbeast:B:fRbW::b1\nclerk:C:H::c1\nking:K:K::e1";
        let rules = Rules::parse(text, "game", "game").unwrap();
        let of = |letter| of(&rules, rules.kind_of(letter).unwrap());
        assert_eq!(of('A'), Some((&[BISHOP, KNIGHT][..], true)));
        assert_eq!(of('B'), Some((&[ROOK][..], false)));
        assert_eq!(of('C'), None);
    }
}
