//! Moves and squares as XBoard and its engines spell them.

use super::legs::{self, LeggedMove};
use crate::board::{Bitboard, Color, Geometry, Kind, Letter, Piece, Square};
use crate::game::{Game, Move, Roll, each_width};
use crate::notation::moves::{MoveError, MoveFault, figurine_letter};
use crate::rules::Rules;
use crate::text::excerpt;

const PASS: &str = "@@@@";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XBoardSpelling {
    /// The number of White's back rank.
    pub first_rank: i32,
}

impl XBoardSpelling {
    /// On ten ranks, and only there, the protocol counts them from 0.
    pub fn of(rules: &Rules) -> XBoardSpelling {
        XBoardSpelling { first_rank: i32::from(rules.geometry.ranks != 10) }
    }

    /// As under XBoard's `-rankOffset`.
    pub fn lowered(self, rank_offset: i32) -> XBoardSpelling {
        XBoardSpelling { first_rank: self.first_rank - rank_offset }
    }

    /// A move or a message, with its squares renumbered for XBoard.
    pub fn in_their_ranks(self, text: &str) -> String {
        renumbered(text, self.first_rank - 1)
    }

    pub fn in_our_ranks(self, text: &str) -> String {
        renumbered(text, 1 - self.first_rank)
    }

    pub fn read_square(self, geometry: &Geometry, text: &str) -> Option<Square> {
        // A comma says that another leg will follow.
        let (square, rest) = geometry.split_square(text, self.first_rank)?;
        ["", ","].contains(&rest).then_some(square)
    }

    pub fn write_move(self, game: &Game, mv: Move) -> String {
        let rules = game.rules();
        match game.castling(mv) {
            _ if legs::is_idle(game, mv) => PASS.into(),
            Some(castling) if rules.is_chess960() && rules.xboard_name.is_some() => {
                if castling.is_kingside() { "O-O" } else { "O-O-O" }.into()
            }
            _ if rules.has_duck => self.in_their_ranks(&with_suffix_last(&game.coordinates(mv))),
            _ => match &legs::captures_on_the_way(game, mv)[..] {
                stops @ [_, ..] if !legs::unloads(game, mv) => self.write_legs(game, mv, stops),
                _ => self.in_their_ranks(&game.coordinates(mv)),
            },
        }
    }

    /// A move by way of these squares. A castling's second leg is its partner's move.
    pub fn write_legs(self, game: &Game, mv: Move, stops: &[Square]) -> String {
        let name = |square| game.rules().geometry.name(square);
        let (from, to) = (name(mv.from()), name(mv.to()));
        let way: Vec<String> = stops.iter().map(|&stop| format!("{0},{0}", name(stop))).collect();
        let letter = |kind| game.rules().piece(kind).letter.to_ascii_lowercase();
        let letter = |kind| if turns(game, mv) { '+'.into() } else { letter(kind) };
        let promotion: String = mv.promotion().map(letter).into_iter().collect();
        self.in_their_ranks(&match game.castling(mv) {
            Some(castling) => {
                format!("{from}{to},{}{}", name(castling.partner_from), name(castling.partner_to))
            }
            None => format!("{from}{}{to}{promotion}", way.concat()),
        })
    }

    /// Reads coordinates, SAN, a pass or several legs. The error's reason counts ranks from 1.
    pub fn read_move(self, game: &Game, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        let refuse = |reason| MoveError { text: excerpt(text), reason };
        let find =
            |test: &dyn Fn(Move) -> bool| game.legal_moves(roll).into_iter().find(|&mv| test(mv));
        let ours = if text == PASS { "--".into() } else { self.in_our_ranks(text) };
        if text.contains(',') && !game.rules().has_duck {
            let is_meant = |mv| {
                second_square(game, mv)
                    .is_some_and(|stop| self.write_legs(game, mv, &[stop]) == text)
            };
            let by_stops = || {
                LeggedMove::from_protocol(game, &ours)?.find(game, roll).filter(|&mv| {
                    mv.from() == mv.to() || game.is_side_mover(game.moved_piece(mv).kind())
                })
            };
            return find(&is_meant).or_else(by_stops).ok_or_else(|| refuse(MoveFault::Legs));
        }
        game.parse_move(&ours, roll).or_else(|error| {
            let other = match &*ours {
                "--" => find(&|mv| legs::is_idle(game, mv)),
                _ if game.rules().has_duck => find(&|mv| self.write_move(game, mv) == text),
                _ => read_detour(game, &ours, roll)
                    .or_else(|| read_gating(game, &ours, roll))
                    .or_else(|| LeggedMove::from_saved_game(game, &ours)?.find(game, roll)),
            };
            other.ok_or_else(|| refuse(error.reason))
        })
    }

    /// The `edit` dialogue, for engines without `setboard`. It cannot carry rights or counters.
    pub fn edit_commands(self, game: &Game) -> String {
        let (rules, setup) = (game.rules(), game.setup());
        let mut text = String::from("edit\n#\n");
        for (color, end) in [(Color::White, "c\n"), (Color::Black, ".")] {
            for (square, piece) in game.placement().pieces().filter(|(_, p)| p.color() == color) {
                let origin = rules.piece(piece.kind()).turned_from;
                let letter = own_letter(rules, origin.unwrap_or(piece.kind()));
                let sign = if origin.is_some() || setup.promoted.has(square) { "+" } else { "" };
                text += &format!("{letter}{}{sign}\n", rules.geometry.name(square));
            }
            let held = setup.hands.as_deref().filter(|_| rules.drops.is_some()).unwrap_or_default();
            let own = |run: &&[Piece]| run[0].color() == color;
            for run in held.chunk_by(Piece::eq).filter(own) {
                text += &format!("{}@{}\n", own_letter(rules, run[0].kind()), run.len());
            }
            text += end;
        }
        self.in_their_ranks(&text)
    }
}

/// In its own games XBoard goes by second letters, as `H` for xiangqi's horse.
pub(super) fn own_letter(rules: &Rules, kind: Kind) -> Letter {
    let piece = rules.piece(kind);
    piece.second_letter.filter(|_| rules.xboard_name.is_some()).unwrap_or(piece.letter)
}

/// Whether a move turns its piece over, or back.
pub fn turns(game: &Game, mv: Move) -> bool {
    mv.promotion().is_some() && game.coordinates(mv).ends_with(['+', '-'])
}

/// The square of the castling partner or the en passant victim.
pub(super) fn second_square(game: &Game, mv: Move) -> Option<Square> {
    if !mv.is_en_passant() {
        return game.castling(mv).map(|castling| castling.partner_from);
    }
    Some(each_width!(game.position(), position => position.capture_square(mv)))
}

/// A saved game's move by way of its second piece, such as `Kg1xl1-k1`.
fn read_detour(game: &Game, text: &str, roll: Option<Roll>) -> Option<Move> {
    let (first_leg, arrival) = text.rsplit_once(['-', 'x'])?;
    let (mover, way) = first_leg.split_at(first_leg.rfind(|c: char| c.is_ascii_lowercase())?);
    let way = game.rules().geometry.parse_square(way)?;
    ["oo", "ep"].into_iter().find_map(|suffix| {
        let mv = game.parse_move(&format!("{mover}{arrival}{suffix}"), roll).ok()?;
        (second_square(game, mv) == Some(way)).then_some(mv)
    })
}

/// A saved game's gating, such as `Rh1-e1/H` or `Rxe1/H` for a castling that gates on the rook's square.
fn read_gating(game: &Game, text: &str, roll: Option<Roll>) -> Option<Move> {
    let (squares, letter) = text.trim_start_matches(char::is_uppercase).split_once('/')?;
    let letter = letter.trim_end_matches(['+', '#']);
    let coordinates = squares.replace(['-', 'x'], "") + &letter.to_ascii_lowercase();
    let mut moves = game.legal_moves(roll);
    moves.retain(|&mv| mv.is_castling() && game.coordinates(mv).ends_with(&coordinates));
    let by_partner = moves.first().copied().filter(|_| moves.len() == 1);
    game.parse_move(&coordinates, roll).ok().or(by_partner.filter(|_| text.contains('x')))
}

/// XBoard has a promotion's letter after the last leg: `e7e8,e8e5q`.
fn with_suffix_last(coordinates: &str) -> String {
    let Some((first, second)) = coordinates.split_once(',') else { return coordinates.into() };
    let squares = first.trim_end_matches(|c: char| !c.is_ascii_digit());
    format!("{squares},{second}{}", &first[squares.len()..])
}

/// Adds to every number that follows a letter: a square's rank, or the rank in `N1d2`.
fn renumbered(text: &str, by: i32) -> String {
    let (mut shifted, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()).filter(|_| by != 0) {
        let length = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let (before, digits) = (&rest[..start], &rest[start..start + length]);
        shifted += before;
        let is_letter = |c: char| c.is_ascii_alphabetic() || figurine_letter(c).is_some();
        match digits.parse::<u8>() {
            Ok(rank) if before.ends_with(is_letter) => {
                shifted += &(i32::from(rank) + by).to_string()
            }
            _ => shifted += digits,
        }
        rest = &rest[start + length..];
    }
    shifted + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_move(game: &Game, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        XBoardSpelling::of(game.rules()).read_move(game, text, roll)
    }

    fn write_move(game: &Game, mv: Move) -> String {
        XBoardSpelling::of(game.rules()).write_move(game, mv)
    }

    fn at(rules: &str, fen: &str) -> Game {
        Game::load(rules).unwrap().with_fen(fen).unwrap().0
    }

    #[test]
    fn ranks_count_from_zero_on_ten_ranks_only() {
        let kamil = at("modern-kamil", "R9/10/5k4/1P8/10/10/10/10/5K2R1/10 w K - 0 1");
        for (theirs, ours) in [("a9a0", "a10a1"), ("b6b7c", "b7b8c"), ("f1h1", "f2h2")] {
            let mv = read_move(&kamil, theirs, None).unwrap();
            assert_eq!([kamil.coordinates(mv), write_move(&kamil, mv)], [ours, theirs]);
        }
        for castling in ["O-O", "0-0", "f1h1,i1g1"] {
            assert_eq!(kamil.coordinates(read_move(&kamil, castling, None).unwrap()), "f2h2");
        }
        assert_eq!(read_move(&kamil, "a10a1", None).unwrap_err().text, "a10a1");
        assert!(read_move(&kamil, "f1h1,a9a8", None).is_err());

        let dice = Game::load("oblong-dice").unwrap();
        for text in ["a3a4", "@@@@"] {
            assert_eq!(write_move(&dice, read_move(&dice, text, None).unwrap()), text);
        }
    }

    #[test]
    fn the_duck_moves_in_a_second_leg() {
        let game = at("duck", "k7/4P3/8/8/8/8/8/K7 w - - 0 1");
        for (theirs, ours) in [("a1a2,a2e5", "a1a2,a2e5"), ("e7e8,e8e5r", "e7e8r,e8e5")] {
            let mv = game.parse_move(ours, None).unwrap();
            assert_eq!(write_move(&game, mv), theirs);
            assert_eq!([theirs, ours].map(|text| read_move(&game, text, None)), [Ok(mv), Ok(mv)]);
        }
    }

    #[test]
    fn edit_lists_each_sides_pieces() {
        let game = at("modern-kamil", "k9/10/10/10/10/10/10/10/10/KR8 w - - 0 1");
        assert_eq!(
            XBoardSpelling::of(game.rules()).edit_commands(&game),
            "edit\n#\nKa0\nRb0\nc\nKa9\n."
        );
    }
}
