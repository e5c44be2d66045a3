//! One self-play game, and its bytes. docs/training.md has the format.

use crate::board::{Bitboard, Color, Kind};
use crate::game::{Extra, Game, Move};
use crate::rules::Rules;

const PLY_BYTES: usize = 5;
const CASTLING: u8 = 1;
const EN_PASSANT: u8 = 2;
const PASS: u8 = 3;
const DROP: u8 = 4;
// These tags are for prefixes, which have the form of a ply and say more about the next one.
const DUCK: u8 = 5;
const GATE: u8 = 6;
const VICTIM: u8 = 7;
const UNLOADING: u8 = 8;
const MARK: u8 = 9;
/// Added to the letter of a piece for its other face.
const TURNED: u8 = 128;
const LOWER_CASE: u8 = b'a' - b'A';

pub struct TrainingGame {
    pub start: Game,
    /// Each move, with the search's score for White in centipawns.
    pub plies: Vec<(Move, i16)>,
    pub winner: Option<Color>,
}

impl TrainingGame {
    /// White's result, from 0 to 1.
    pub fn result(&self) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == Color::White))
    }

    /// The number of plies in an encoded game, or more: twice as many with the duck.
    pub fn plies_in(bytes: u32) -> usize {
        bytes as usize / PLY_BYTES
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![(2.0 * self.result()) as u8];
        bytes.extend(self.start.fen().bytes().chain([b'\n']));
        let mut game = self.start.clone();
        for &(mv, score) in &self.plies {
            bytes.extend(prefixes(&game, mv).into_iter().flat_map(|[a, b, tag]| [a, b, tag, 0, 0]));
            bytes.extend(spelling(game.rules(), mv).into_iter().chain(score.to_le_bytes()));
            game.play(mv);
        }
        bytes
    }

    pub fn decode(bytes: &[u8], initial: &Game) -> Option<TrainingGame> {
        let (&result, rest) = bytes.split_first()?;
        let (fen, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
        let (start, _) = initial.with_fen(str::from_utf8(fen).ok()?).ok()?;
        let (mut game, mut plies, mut said) = (start.clone(), Vec::new(), Vec::new());
        for &[from, to, tag, low, high] in rest[1..].as_chunks::<PLY_BYTES>().0 {
            if (DUCK..=MARK).contains(&tag) {
                said.push([from, to, tag]);
                continue;
            }
            let is_meant = |&mv: &Move| {
                spelling(initial.rules(), mv) == [from, to, tag] && prefixes(&game, mv) == said
            };
            let mv = game.legal_moves(None).into_iter().find(is_meant)?;
            said.clear();
            game.play(mv);
            plies.push((mv, i16::from_le_bytes([low, high])));
        }
        let &winner = [Some(Color::Black), None, Some(Color::White)].get(usize::from(result))?;
        said.is_empty().then_some(TrainingGame { start, plies, winner })
    }
}

/// Whether a game's stored moves may have prefixes.
pub fn has_prefixes(rules: &Rules) -> bool {
    let has_side_moves = rules.kinds().any(|kind| rules.has_side_moves(kind));
    rules.has_duck || rules.gating || has_side_moves || rules.has_marked_letters()
}

/// A kind's byte, and the mark of its letter.
fn symbol(rules: &Rules, kind: Kind) -> (u8, Option<char>) {
    let origin = rules.piece(kind).turned_from;
    let letter = rules.piece(origin.unwrap_or(kind)).letter;
    (letter.character() as u8 | origin.map_or(0, |_| TURNED), letter.mark())
}

/// What [`spelling`] has no room for.
fn prefixes(game: &Game, mv: Move) -> Vec<[u8; 3]> {
    let (mut prefixes, mut named) = (Vec::new(), mv.dropped().or(mv.promotion()));
    match game.extra(mv) {
        Some(Extra::Duck(square)) => prefixes.push([square.0, 0, DUCK]),
        Some(Extra::Gate { kind, square }) => {
            prefixes.push([square.0, symbol(game.rules(), kind).0, GATE]);
            named = Some(kind);
        }
        Some(Extra::Side(effect)) => {
            prefixes.extend(effect.victims.squares().map(|square| [square.0, 0, VICTIM]));
            prefixes.extend(effect.unloads_on.map(|square| [square.0, 0, UNLOADING]));
        }
        None => {}
    }
    let mark = named.and_then(|kind| symbol(game.rules(), kind).1);
    prefixes.extend(mark.map(|mark| [mark as u8, 0, MARK]));
    prefixes
}

/// A form of a move that does not depend on the order of the definition's lines.
fn spelling(rules: &Rules, mv: Move) -> [u8; 3] {
    let symbol = |kind| symbol(rules, kind).0;
    if let Some(kind) = mv.dropped() {
        return [symbol(kind), mv.to().0, DROP];
    }
    let tag = match mv.promotion() {
        Some(kind) if mv.is_en_passant() => symbol(kind) | LOWER_CASE,
        Some(kind) => symbol(kind),
        None if mv.is_pass() => PASS,
        None if mv.is_en_passant() => EN_PASSANT,
        None => CASTLING * u8::from(mv.is_castling()),
    };
    [mv.from().0, mv.to().0, tag]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::notation::tests::extended::{LIONS, game, largest_army};

    #[test]
    fn every_sort_of_move_has_a_spelling_of_its_own_and_is_read_back() {
        let mut rng = SmallRng::seed_from_u64(1);
        let names =
            "crazyhouse shogi kyotoshogi fischerandom antichess duck shouse sittuyin janggi";
        for name in names.split(' ').chain([LIONS, &largest_army()]) {
            let start = game(name).shuffled(&mut rng);
            let (mut game, mut plies) = (start.clone(), Vec::new());
            while game.outcome().is_none() && plies.len() < 200 {
                let moves = game.legal_moves(None);
                let spellings =
                    moves.iter().map(|&mv| (spelling(game.rules(), mv), prefixes(&game, mv)));
                assert_eq!(spellings.collect::<std::collections::HashSet<_>>().len(), moves.len());
                plies.push((*moves.choose(&mut rng).unwrap(), -7));
                game.play(plies[plies.len() - 1].0);
            }
            let record = TrainingGame { start, plies, winner: None };
            let read = TrainingGame::decode(&record.encode(), &record.start).unwrap();
            assert_eq!(read.plies, record.plies, "{name}");
        }
    }

    #[test]
    fn prefixes_keep_their_bytes() {
        let (army, swaps) = (largest_army(), "4k3/8/8/3pp3/3L4/8/8/Q3K3 w");
        let promotes = "15k/P15/16/16/16/16/16/16/16/16/16/16/16/16/16/15K w";
        for (name, fen, text, expected) in [
            ("duck", "4k3/8/8/8/8/8/8/4K3 w", "Ke2,b1", &[1, 0, 5, 0, 0, 4, 12, 0][..]),
            ("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K", "O-O/Hh1", &[7, b'H', 6, 0, 0, 4, 6, 1]),
            (LIONS, swaps, "Lxd5xe5", &[35, 0, 7, 0, 0, 27, 36, 0]),
            (LIONS, swaps, "Qd4", &[0, 0, 8, 0, 0, 0, 27, 0]),
            (&army, promotes, "a16=A!", &[b'!', 0, 9, 0, 0, 224, 240, b'A']),
        ] {
            let start = game(name).with_fen(fen).unwrap().0;
            let plies = vec![(start.parse_move(text, None).unwrap(), 0)];
            let record = TrainingGame { start, plies, winner: None };
            let bytes = record.encode();
            assert!(bytes.ends_with(&[expected, &[0, 0]].concat()), "{text}: {bytes:?}");
            assert_eq!(TrainingGame::decode(&bytes, &record.start).unwrap().plies, record.plies);
        }
    }

    #[test]
    fn drops_and_turns_keep_their_bytes() {
        let game = Game::load("kyotoshogi").unwrap().with_fen("4k/5/5/P4/4K[S] w").unwrap().0;
        let spelled = |text| spelling(game.rules(), game.parse_move(text, None).unwrap());
        let expected = [[b'S', 2, 4], [b'S' + 128, 2, 4], [5, 10, b'P' + 128]];
        assert_eq!(["S@c1", "+S@c1", "a2a3+"].map(spelled), expected);
    }
}
