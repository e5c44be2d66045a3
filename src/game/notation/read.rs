//! Finds the legal move that a text in coordinates or SAN means.

use super::description::Description;
use super::{MoveError, UNWRITTEN_LETTER};
use crate::board::{Bitboard, Square};
use crate::game::{Move, Position, Roll};
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    /// With a roll, only the moves that it allows are legal.
    pub fn parse_move(&self, text: &str, roll: Option<Roll>) -> Result<Move, MoveError> {
        let refuse = |reason| MoveError { text: excerpt(text.trim()), reason };
        let plain: String = text.trim().chars().filter_map(crate::text::plain_character).collect();
        let find = |legal: &[Move]| {
            // People also type nf3 and E2E4, but the exact spelling comes first: bxc3 is not Bxc3.
            let mut capitalised = plain.clone();
            capitalised.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            let respelled = [capitalised, plain.to_ascii_lowercase()];
            self.find_move(&plain, legal).or_else(|reason| {
                let is_coordinates = plain.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
                let mut respelled = respelled.iter().skip(usize::from(is_coordinates));
                let may_respell = !self.names_a_piece_that_can_be_meant(&plain);
                respelled
                    .find_map(|text| self.find_move(text, legal).ok().filter(|_| may_respell))
                    .ok_or(reason)
            })
        };
        find(&self.legal_moves_for(roll)).map_err(|reason| {
            refuse(match (roll, find(&self.legal_moves())) {
                (Some(roll), Ok(other)) if !other.is_pass() => {
                    format!(
                        "the die shows {roll}, which moves {}",
                        roll.piece_names(self.variant())
                    )
                }
                _ => reason,
            })
        })
    }

    /// Whether the text, read as written, points at a piece of the side to move.
    /// A slip such as an illegal bxc3 must not then be played as Bxc3.
    fn names_a_piece_that_can_be_meant(&self, text: &str) -> bool {
        let geometry = &self.variant().geometry;
        Description::read(text, self.variant()).is_ok_and(|said| {
            let is_near = |from| {
                said.kind != self.variant().kind_of(UNWRITTEN_LETTER)
                    || geometry.distance(from, said.to) == 1
            };
            self.of_color(self.side).squares().any(|from| self.fits(&said, from) && is_near(from))
        })
    }

    fn find_move(&self, text: &str, legal: &[Move]) -> Result<Move, String> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        match text.replace(['0', 'o'], "O").as_str() {
            "OOOO" | "--" | "pass" if legal.contains(&Move::PASS) => return Ok(Move::PASS),
            "OOOO" | "--" | "pass" => return Err("passing is not allowed here".into()),
            "O-O" | "OO" => return self.find_castling(true, legal),
            "O-O-O" | "OOO" => return self.find_castling(false, legal),
            _ => {}
        }
        let said = Description::read(text, self.variant())?;
        let fitting = legal.iter().copied().filter(|m| !m.is_pass() && self.fits(&said, m.from()));
        let fitting = fitting.filter(|m| !said.castles || m.castling_index().is_some());
        let mut found: Vec<Move> = fitting.clone().filter(|m| m.to() == said.to).collect();
        if found.is_empty() {
            let partner = |index: usize| self.variant().castlings[index].partner_from;
            found = fitting.filter(|m| m.castling_index().map(partner) == Some(said.to)).collect();
            found = self.spelled_with_partner(found);
        }
        if found.is_empty() {
            return Err(self.why_not(&said));
        }
        let offered = found.clone();
        found.retain(|m| {
            m.promotion() == said.promotion || said.promotion.is_none() && offered.len() == 1
        });
        // Where moves look alike, the bare spelling is the plain one.
        prefer(&mut found, |m| m.castling_index().is_none());
        let origins_differ = found.iter().any(|m| m.from() != found[0].from());
        if !origins_differ {
            prefer(&mut found, |m| m.is_en_passant() == said.en_passant);
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.promotion_hint(&offered)),
            _ => Err(self.ambiguity(&found)),
        }
    }

    /// Of several castlings with one partner, the one that is written with the partner's square.
    fn spelled_with_partner(&self, mut castlings: Vec<Move>) -> Vec<Move> {
        let name = |square| self.variant().geometry.name(square);
        prefer(&mut castlings, |&m| self.coordinates(m) != name(m.from()) + &name(m.to()));
        castlings
    }

    fn find_castling(&self, kingside: bool, legal: &[Move]) -> Result<Move, String> {
        let castlings = &self.variant().castlings;
        let on_that_side =
            |m: &Move| m.castling_index().is_some_and(|i| castlings[i].is_kingside() == kingside);
        let found: Vec<Move> = legal.iter().copied().filter(on_that_side).collect();
        match found[..] {
            [only] => Ok(only),
            [] if castlings.is_empty() => Err("this game has no castling".into()),
            [] => Err(format!("{} cannot castle on that side now", self.side)),
            _ => Err(self.ambiguity(&found)),
        }
    }

    pub(super) fn fits(&self, said: &Description, from: Square) -> bool {
        let geometry = &self.variant().geometry;
        said.file.is_none_or(|file| file == geometry.file(from))
            && said.rank.is_none_or(|rank| rank == geometry.rank(from))
            && said.kind.is_none_or(|kind| self.of_kind(kind).has(from))
    }
}

/// Keeps the moves that pass `test`, if any does.
fn prefer(moves: &mut Vec<Move>, test: impl Fn(&Move) -> bool) {
    if moves.iter().any(&test) {
        moves.retain(test);
    }
}
