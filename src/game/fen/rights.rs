//! The castling field, which here tells of every piece that has not moved.

use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::Position;
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    /// The squares that hold what they can have held at the start.
    pub(super) fn on_start_squares(&self) -> B {
        let stayed = self
            .board
            .pieces()
            .filter(|&(square, piece)| self.tables.piece(piece).unmoved_on.has(square));
        B::from_squares(stayed.map(|(square, _)| square))
    }

    pub(super) fn read_rights(&self, field: &str, warnings: &mut Vec<String>) -> Result<B, String> {
        let (tables, variant) = (&self.tables, self.variant());
        let possible = self.on_start_squares();
        let mut unmoved = possible & tables.first_movers & !self.of_kind(variant.royal);
        let (mut moved, mut dropped, mut rest) = (B::EMPTY, String::new(), field);
        while let Some(letter) = rest.chars().next() {
            let before = rest;
            rest = &rest[letter.len_utf8()..];
            let claimed = match letter {
                '-' => continue,
                '+' | '~' => {
                    let (square, after) = variant.geometry.split_square(rest, 1).ok_or_else(|| {
                        format!("'{letter}' in the castling field '{}' must be followed by a square", excerpt(field))
                    })?;
                    rest = after;
                    if letter == '~' {
                        moved |= B::single(square);
                        continue;
                    }
                    B::single(square) & possible
                }
                'A'..='Q' | 'a'..='q' => self.claimed_by(letter, possible),
                _ => {
                    return Err(format!(
                        "unknown letter '{letter}' in the castling field '{}'",
                        excerpt(field)
                    ));
                }
            };
            // A side's letter says that its king is unmoved even where the partner is gone.
            let lacks_partner = "KQkq".contains(letter) && !claimed.several();
            if claimed.none() || lacks_partner {
                dropped.push_str(&before[..before.len() - rest.len()]);
            }
            unmoved |= claimed;
        }
        if !dropped.is_empty() {
            warnings.push(format!(
                "dropped the castling rights '{}', which this position cannot have",
                excerpt(&dropped)
            ));
        }
        Ok(tables.meaningful_rights(unmoved & !moved))
    }

    /// The pieces that a letter says are unmoved, if they can be.
    fn claimed_by(&self, letter: char, possible: B) -> B {
        let color = Color::of_letter(letter);
        let (letter, geometry) = (letter.to_ascii_lowercase(), &self.variant().geometry);
        let king = self.king(color);
        let leaping_king = B::single(king) & possible & self.tables.first_movers;
        if !matches!(letter, 'k' | 'q') && geometry.file_letter(king) == letter {
            return leaping_king;
        }
        let named = self.tables.castlings.iter().filter(|squares| {
            let castling = &squares.castling;
            castling.color == color
                && (squares.pair & !possible).none()
                && match letter {
                    'k' | 'q' => castling.is_kingside() == (letter == 'k'),
                    _ => geometry.file_letter(castling.partner_from) == letter,
                }
        });
        let implied = if matches!(letter, 'k' | 'q') { leaping_king } else { B::EMPTY };
        named.fold(implied, |claimed, squares| claimed | squares.pair)
    }

    pub(super) fn write_rights(&self) -> String {
        let (unmoved, geometry) = (self.state.unmoved, &self.variant().geometry);
        let mut field = String::new();
        for color in Color::BOTH {
            let can_castle = |kingside: bool| {
                self.tables.castlings.iter().any(|squares| {
                    let castling = &squares.castling;
                    castling.color == color
                        && castling.is_kingside() == kingside
                        && (squares.pair & !unmoved).none()
                })
            };
            let mut letters: String = [('k', true), ('q', false)]
                .iter()
                .filter(|side| can_castle(side.1))
                .map(|side| side.0)
                .collect();
            let (king, royal) = (self.king(color), Piece::new(color, self.variant().royal));
            let can_leap =
                self.board[king] == Some(royal) && (unmoved & self.tables.first_movers).has(king);
            if letters.is_empty() && can_leap && geometry.file_letter(king) != 'k' {
                letters.push(geometry.file_letter(king));
            }
            field += &if color == Color::White { letters.to_ascii_uppercase() } else { letters };
        }
        let implied = self.read_rights(&field, &mut Vec::new()).unwrap_or(unmoved);
        let mark = |square: Square| {
            format!("{}{}", if unmoved.has(square) { '+' } else { '~' }, geometry.name(square))
        };
        field.extend((implied ^ unmoved).squares().map(mark));
        if field.is_empty() { "-".into() } else { field }
    }
}
