//! Finds the legal move that a text in coordinates or SAN means.

use super::description::{Description, figurine_letter, unwritten_kinds};
use super::error::{MoveError, MoveFault};
use super::way::Way;
use crate::board::{Bitboard, Letter, Piece, Square};
use crate::game::{Move, MoveKind, Position, Roll};
use crate::text::{excerpt, plain_character};

impl<B: Bitboard> Position<B> {
    /// With a roll, only the moves that it allows are legal.
    pub fn parse_move(&self, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        let refuse = |reason| MoveError { text: excerpt(text.trim()), reason };
        let plain: String = text.trim().chars().filter_map(in_ascii).collect();
        let find = |legal: &[Move]| self.find_whole_move(&plain, legal);
        find(&self.legal_moves_for(roll)).map_err(|reason| {
            refuse(match (roll, find(&self.legal_moves())) {
                (Some(roll), Ok(other)) if !other.is_pass() => {
                    MoveFault::OtherRoll { roll, pieces: roll.piece_names(self.rules()) }
                }
                _ => reason,
            })
        })
    }

    /// People also type nf3 and E2E4, but the exact spelling comes first: bxc3 is not Bxc3.
    pub(super) fn find_as_typed(
        &self,
        text: &str,
        way: &Way,
        legal: &[Move],
    ) -> Result<Move, MoveFault> {
        self.find_move(text, way, legal).or_else(|reason| {
            let mut capitalised = text.to_string();
            capitalised.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            let respelled = [capitalised, text.to_ascii_lowercase()];
            let is_coordinates = text.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
            let mut respelled = respelled.iter().skip(usize::from(is_coordinates));
            let may_respell = !self.names_a_piece_that_can_be_meant(text);
            respelled
                .find_map(|text| self.find_move(text, way, legal).ok().filter(|_| may_respell))
                .ok_or(reason)
        })
    }

    /// Whether the text, read as written, points at a piece of the side to move.
    /// A slip such as an illegal bxc3 must not then be played as Bxc3.
    fn names_a_piece_that_can_be_meant(&self, text: &str) -> bool {
        let geometry = &self.rules().geometry;
        Description::read(text, self.rules()).is_ok_and(|said| {
            let is_near = |from| {
                said.kinds != unwritten_kinds(self.rules()).ok()
                    || geometry.distance(from, said.to) == 1
            };
            self.of_color(self.side_to_move())
                .squares()
                .any(|from| self.fits(&said, from) && is_near(from))
        })
    }

    fn find_move(&self, text: &str, way: &Way, legal: &[Move]) -> Result<Move, MoveFault> {
        if let Some(outcome) = self.goal() {
            return Err(MoveFault::GameOver(outcome));
        }
        match text.trim_end_matches(['+', '#', '!', '?']).replace(['0', 'o'], "O").as_str() {
            "OOOO" | "--" | "pass" if legal.contains(&Move::PASS) => return Ok(Move::PASS),
            "OOOO" | "--" | "pass" => return Err(MoveFault::NoPassing),
            "O-O" | "OO" => return self.find_castling(true, legal),
            "O-O-O" | "OOO" => return self.find_castling(false, legal),
            other => {
                if let Some(kingside) = self.side_named_by_piece(other) {
                    return self.find_castling(kingside, legal);
                }
            }
        }
        let said = Description::read(text, self.rules())?;
        if said.drops {
            return self.find_drop(&said, legal);
        }
        let on_board = legal.iter().copied().filter(|m| !m.is_pass() && m.dropped().is_none());
        let fitting = on_board.filter(|m| self.fits(&said, m.from()));
        let fitting = fitting.filter(|m| !said.castles || m.is_castling());
        let fitting = fitting.filter(|&mv| self.goes_by(way, mv));
        let mut found: Vec<Move> = fitting.clone().filter(|m| m.to() == said.to).collect();
        if found.is_empty() {
            found =
                fitting.filter(|m| m.kind() == MoveKind::Castling { partner: said.to }).collect();
            found = self.spelled_with_partner(found);
        }
        let stays = self.of_color(self.side_to_move()).has(said.to) && self.fits(&said, said.to);
        let may_pass = stays && said.promotion.is_none() && self.passing_square().is_some();
        if may_pass && found.iter().all(|m| m.from() == m.to()) {
            if legal.contains(&Move::PASS) {
                return Ok(Move::PASS);
            } else if found.is_empty() {
                return Err(MoveFault::NoPassing);
            }
        }
        if found.is_empty() {
            return Err(self.why_not(&said, way));
        }
        prefer(&mut found, |&mv| self.side_effect(mv).victims.none());
        let offered = found.clone();
        self.keep_promotion_meant(&said, &mut found);
        // Where moves look alike, the bare spelling is the plain one.
        prefer(&mut found, |m| !m.is_castling());
        prefer(&mut found, |&mv| self.shows_first_face(mv));
        let origins_differ = found.iter().any(|m| m.from() != found[0].from());
        if !origins_differ {
            prefer(&mut found, |m| m.is_en_passant() == said.en_passant);
            prefer(&mut found, |&mv| self.side_effect(mv).unloads_on.is_none());
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.promotion_hint(&offered)),
            _ => Err(self.ambiguity(&found)),
        }
    }

    fn keep_promotion_meant(&self, said: &Description, found: &mut Vec<Move>) {
        // A promotion that takes a turn of its own is too easily played by a slip.
        let is_only = found.len() == 1 && !self.rules().promotion.is_own_turn;
        let has_sign = |mv: &Move| said.sign.is_some() && self.turning_sign(*mv) == said.sign;
        // In SAN a `+` is a check, if the move gives one without promoting.
        let is_check = |&mv: &Move| {
            said.kinds.is_some()
                && said.sign == Some('+')
                && mv.promotion().is_none()
                && self.after(mv).in_check()
        };
        if let Some(kinds) = said.promotion {
            found.retain(|mv| mv.promotion().is_some_and(|kind| kinds.has(kind)));
            prefer(found, |&mv| self.turning_sign(mv) != Some('+'));
        } else if said.sign == Some('-')
            || found.iter().any(has_sign) && !found.iter().any(is_check)
        {
            found.retain(has_sign);
        } else {
            found.retain(|mv| mv.promotion().is_none() || is_only && said.sign != Some('='));
        }
    }

    /// To programs that write `+P`, `G` is only a piece that began as one.
    fn shows_first_face(&self, mv: Move) -> bool {
        self.rules().piece(self.moved_piece(mv).kind()).turned_from.is_none()
    }

    fn find_drop(&self, said: &Description, legal: &[Move]) -> Result<Move, MoveFault> {
        let kinds = said.kinds.unwrap_or_default();
        let fits = |mv: &Move| mv.to() == said.to && mv.dropped().is_some_and(|k| kinds.has(k));
        let mut found: Vec<Move> = legal.iter().copied().filter(fits).collect();
        prefer(&mut found, |&mv| self.shows_first_face(mv));
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.why_no_drop(kinds, said.to)),
            _ => Err(self.ambiguity(&found)),
        }
    }

    /// Whether `O-Q-O`, castling towards the side where the queen starts, is to the kingside.
    fn side_named_by_piece(&self, text: &str) -> Option<bool> {
        let (rules, us) = (self.rules(), self.side_to_move());
        let letter = text.strip_prefix("O-")?.strip_suffix("-O").and_then(Letter::parse)?;
        let king = rules.castlings.iter().find(|castling| castling.color == us)?.king_from;
        let starts = rules.start.board.squares_of(Piece::new(us, rules.kind_of(letter)?));
        match starts.collect::<Vec<_>>()[..] {
            [only] if only != king => Some(rules.geometry.file(only) > rules.geometry.file(king)),
            _ => None,
        }
    }

    /// Of several castlings with one partner, the one that is written with the partner's square.
    fn spelled_with_partner(&self, mut castlings: Vec<Move>) -> Vec<Move> {
        let name = |square| self.rules().geometry.name(square);
        prefer(&mut castlings, |&m| self.coordinates(m) != name(m.from()) + &name(m.to()));
        castlings
    }

    fn find_castling(&self, kingside: bool, legal: &[Move]) -> Result<Move, MoveFault> {
        let castlings = &self.rules().castlings;
        let on_that_side =
            |m: &Move| m.castling(self.side_to_move()).is_some_and(|c| c.is_kingside() == kingside);
        let found: Vec<Move> = legal.iter().copied().filter(on_that_side).collect();
        match found[..] {
            [only] => Ok(only),
            [] if castlings.is_empty() && self.rules().castling_rule.is_none() => {
                Err(MoveFault::NoCastling)
            }
            [] if self.must_drop() => Err(MoveFault::MustDrop(self.side_to_move())),
            [] => Err(MoveFault::CannotCastle(self.side_to_move())),
            _ => Err(self.ambiguity(&found)),
        }
    }

    pub(super) fn fits(&self, said: &Description, from: Square) -> bool {
        let geometry = &self.rules().geometry;
        said.file.is_none_or(|file| file == geometry.file(from))
            && said.rank.is_none_or(|rank| rank == geometry.rank(from))
            && said.kinds.is_none_or(|kinds| self.of_kinds(kinds).has(from))
    }
}

/// What a character of a printed move stands for, if anything.
fn in_ascii(character: char) -> Option<char> {
    match character {
        '×' => Some('x'),
        // These choose between a figurine's text and emoji forms.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ if character.is_ascii_graphic() => Some(character),
        _ => figurine_letter(character).or_else(|| plain_character(character)),
    }
}

/// Keeps the moves that pass `test`, if any does.
fn prefer(moves: &mut Vec<Move>, test: impl Fn(&Move) -> bool) {
    if moves.iter().any(&test) {
        moves.retain(test);
    }
}
