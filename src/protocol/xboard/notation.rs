//! Moves, squares and positions as XBoard spells them.

use super::host::Host;
use crate::board::{Geometry, Square};
use crate::engine::Game;
use crate::game::{FenError, Move, Roll};
use crate::variant::Variant;
use crate::xboard_view::setup::Setup;

const PASS: &str = "@@@@";

pub struct Notation<'a> {
    host: &'a Host,
    setup: &'a Setup,
    geometry: &'a Geometry,
    /// The number of White's back rank.
    pub first_rank: i32,
}

impl<'a> Notation<'a> {
    pub fn new(host: &'a Host, setup: &'a Setup, variant: &'a Variant) -> Self {
        let geometry = &variant.geometry;
        let first_rank = 1 - i32::from(geometry.ranks == 10) - host.rank_offset;
        Notation { host, setup, geometry, first_rank }
    }

    pub fn read_square(&self, text: &str) -> Option<Square> {
        // A comma says that another leg will follow.
        let (square, rest) = self.geometry.split_square(text, self.first_rank)?;
        ["", ","].contains(&rest).then_some(square)
    }

    /// The square of a second piece that the move must name for XBoard to touch it.
    pub fn detour(&self, game: &Game, chosen: Move) -> Option<Square> {
        self.setup.detour(game, chosen).filter(|_| !self.host.is_runner())
    }

    /// One leg, or two with a comma between them.
    pub fn write(&self, game: &Game, chosen: Move) -> String {
        if chosen.is_pass() {
            return PASS.into();
        }
        let name = |square| self.geometry.name(square);
        let (from, to) = (name(chosen.from()), name(chosen.to()));
        let ours = match (self.detour(game, chosen).map(name), game.castling(chosen)) {
            (None, _) => game.coordinates(chosen),
            (Some(partner), Some(castling)) => {
                format!("{from}{to},{partner}{}", name(castling.partner_to))
            }
            (Some(victim), None) => {
                let letter = |kind| game.variant().piece(kind).letter.to_ascii_lowercase();
                let promotion: String = chosen.promotion().map(letter).into_iter().collect();
                format!("{from}{victim},{victim}{to}{promotion}")
            }
        };
        renumbered(&ours, self.first_rank - 1)
    }

    pub fn write_line(&self, game: &Game, line: &[Move]) -> String {
        game.spell_line(line, |game, chosen| self.write(game, chosen)).join(" ")
    }

    /// The error says why the move is not legal.
    pub fn read(&self, game: &Game, text: &str, roll: Option<Roll>) -> Result<Move, String> {
        let ours = if text == PASS { "--".into() } else { renumbered(text, 1 - self.first_rank) };
        let in_their_ranks = |text: &str| renumbered(text, self.first_rank - 1);
        if let Some((first_leg, _)) = ours.split_once(',') {
            let mut legal = game.legal_moves(roll).into_iter();
            let castles = game.parse_move(first_leg, roll).ok().filter(|&chosen| {
                game.castling(chosen).is_some_and(|castling| {
                    let squares = [castling.partner_from, castling.partner_to];
                    ours.ends_with(&squares.map(|square| self.geometry.name(square)).concat())
                })
            });
            let found = castles.or_else(|| legal.find(|&chosen| self.write(game, chosen) == text));
            return found.ok_or_else(|| "no legal move has these two legs".into());
        }
        let chosen = game.parse_move(&ours, roll).map_err(|error| in_their_ranks(&error.reason))?;
        match self.detour(game, chosen).filter(|_| self.host.is_xboard()) {
            // XBoard has moved only one piece.
            Some(square) => Err(in_their_ranks(&format!(
                "click the piece, then {}, then {}",
                self.geometry.name(square),
                self.geometry.name(chosen.to())
            ))),
            None => Ok(chosen),
        }
    }

    /// Reads a FEN, and mends the fields that XBoard gets wrong in games that it does not know.
    pub fn read_fen(&self, game: &Game, fen: &str) -> Result<(Game, Vec<String>), FenError> {
        let mut fields: Vec<String> = fen.split_whitespace().map(String::from).collect();
        let is_start = game.restarted().fen().split(' ').next() == fen.split(' ').next();
        let may_be_xboard = self.host.is_xboard() || is_start && !self.host.is_runner();
        if self.setup.loses_rights && may_be_xboard {
            match fields.get(2).map(String::as_str) {
                Some("-") => fields[2] = "KQkq".into(),
                Some(count) if count.parse::<u32>().is_ok() => fields.insert(2, "KQkq".into()),
                _ => {}
            }
        }
        // Off the orthodox board, only the file of XBoard's en passant square is right.
        let file = fields.get(3).filter(|field| field.len() == 2 && self.geometry.ranks != 8);
        if let Some(file) =
            file.and_then(|field| field.chars().next()).filter(char::is_ascii_lowercase)
        {
            let on_file = (1..=self.geometry.ranks).map(|rank| format!("{file}{rank}"));
            for square in std::iter::once(fields[3].clone()).chain(on_file) {
                fields[3] = square;
                let read = game.with_fen(&fields.join(" "));
                let can_take =
                    |game: &Game| game.legal_moves(None).iter().any(|m| m.is_en_passant());
                if read.as_ref().is_ok_and(|(game, _)| can_take(game)) {
                    return read;
                }
            }
            fields[3] = "-".into();
        }
        game.with_fen(&fields.join(" "))
    }
}

/// Adds to the rank of every square in a text.
fn renumbered(text: &str, by: i32) -> String {
    let (mut shifted, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let length = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let (before, digits) = (&rest[..start], &rest[start..start + length]);
        shifted += before;
        match digits.parse::<u8>() {
            Ok(rank) if before.ends_with(|c: char| c.is_ascii_lowercase()) => {
                shifted += &(i32::from(rank) + by).to_string();
            }
            _ => shifted += digits,
        }
        rest = &rest[start + length..];
    }
    shifted + rest
}
