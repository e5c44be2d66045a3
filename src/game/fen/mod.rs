//! FEN, in and out. docs/notation.md describes the fields.

mod en_passant;
mod fields;
mod hands;
mod rights;

use std::sync::Arc;

use super::{Position, Tables};
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::variant::Placement;
use fields::Fields;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {0}")]
pub struct FenError(pub String);

impl<B: Bitboard> Position<B> {
    /// The start of a game from this array, with every right that the array gives.
    /// Also returns a warning for each right in the definition's FEN that had to be dropped.
    pub fn start(
        tables: Arc<Tables<B>>,
        array: &Placement,
    ) -> Result<(Self, Vec<String>), FenError> {
        let variant = tables.variant.clone();
        let board = array.to_fen(&variant.geometry, |piece| variant.letter(piece));
        let text = format!("{board} {}", variant.start_fields.as_deref().unwrap_or_default());
        let fields = Fields::split(&text).map_err(FenError)?;
        let (mut position, warnings) = Self::from_fields(tables, &fields).map_err(FenError)?;
        if fields.rights.is_none() {
            position.state.unmoved = position.tables.meaningful_rights(position.on_start_squares());
            position.state.safety = position.assess_safety();
            position.rehash();
        }
        Ok((position, warnings))
    }

    /// Reads a FEN. Also returns a warning for each right that had to be dropped.
    pub fn from_fen(tables: Arc<Tables<B>>, text: &str) -> Result<(Self, Vec<String>), FenError> {
        let plain: String = text.chars().filter_map(crate::text::plain_character).collect();
        Fields::split(&plain)
            .and_then(|fields| Self::from_fields(tables, &fields))
            .map_err(FenError)
    }

    fn from_fields(
        tables: Arc<Tables<B>>,
        fields: &Fields<'_>,
    ) -> Result<(Self, Vec<String>), String> {
        let variant = tables.variant.clone();
        let geometry = &variant.geometry;
        let (placement, holes) =
            Placement::parse(fields.board, geometry, |letter| variant.kind_of(letter))?;
        if let Some(square) = (holes & !geometry.holes).squares().next() {
            return Err(format!(
                "{} is marked '*', but the game has that square",
                geometry.name(square)
            ));
        }
        if let Some((square, _)) = placement.pieces().find(|&(square, _)| geometry.is_hole(square))
        {
            return Err(format!(
                "a piece stands on {}, which is not part of the board",
                geometry.name(square)
            ));
        }
        let mut position = Position::arrange(tables, &placement, fields.side);
        let mut warnings = Vec::new();
        position.check_kings()?;
        position.check_promotions()?;
        position.hands = position.read_hands(fields.hands)?;
        position.state.unmoved =
            position.read_rights(fields.rights.unwrap_or("-"), &mut warnings)?;
        if !variant.rules.king_capture && position.king_is_attacked(!position.side) {
            let (waiting, king) = (!position.side, geometry.name(position.king(!position.side)));
            return Err(format!(
                "{waiting}'s king on {king} is in check, but it is {}'s move",
                position.side
            ));
        }
        position.state.safety = position.assess_safety();
        position.read_en_passant(fields.en_passant, &mut warnings)?;
        position.state.quiet_plies = fields.quiet_plies;
        position.earlier_plies += 2 * u64::from(fields.move_number.max(1) - 1);
        position.rehash();
        Ok((position, warnings))
    }

    pub fn fen(&self) -> String {
        let variant = self.variant();
        format!(
            "{}{} {} {} {} {} {}",
            self.board.to_fen(&variant.geometry, |piece| variant.letter(piece)),
            self.write_hands(),
            if self.side == Color::White { 'w' } else { 'b' },
            self.write_rights(),
            self.write_en_passant(),
            self.state.quiet_plies,
            self.move_number(),
        )
    }

    fn check_kings(&self) -> Result<(), String> {
        let variant = self.variant();
        for color in Color::BOTH {
            let count = self.pieces(color, variant.royal).count();
            let was_just_captured = count == 0 && variant.rules.king_capture && color == self.side;
            if count != 1 && !was_just_captured {
                let letter = variant.letter(Piece::new(color, variant.royal));
                return Err(format!("{color} must have one king ({letter}), but has {count}"));
            }
        }
        Ok(())
    }

    fn check_promotions(&self) -> Result<(), String> {
        let variant = self.variant();
        for (square, piece) in self.board.pieces() {
            let choices = variant.promotion_choices(piece.color(), square, KindSet::ALL);
            let had_to_promote = self.tables.piece(piece).zone.has(square)
                && variant.promotion.upgrades.is_empty()
                && !choices.has(piece.kind());
            // A piece may start in its zone, and castling may take it there.
            let may_stand_there = variant
                .start
                .squares_of(piece)
                .any(|start| variant.geometry.rank(start) == variant.geometry.rank(square));
            if had_to_promote && !may_stand_there && variant.shuffle.is_none() {
                let (name, square) =
                    (&variant.piece(piece.kind()).name, variant.geometry.name(square));
                return Err(format!(
                    "{}'s {name} on {square} would have had to promote",
                    piece.color()
                ));
            }
        }
        Ok(())
    }
}
