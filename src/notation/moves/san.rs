//! Spells legal moves in SAN.

use super::castling::is_short_castling_queenside;
use super::description::{EN_PASSANT_SUFFIX, UNWRITTEN_LETTER, keeps_letter};
use super::way::UNLOADING_SIGNS;
use crate::board::{Bitboard, Color, Kind, Letter, Piece};
use crate::game::{Extra, Move, Position};
use crate::rules::{Castling, Rules};

impl<B: Bitboard> Position<B> {
    /// Standard algebraic notation. The position is the same afterwards.
    pub fn san(&mut self, mv: Move) -> String {
        let mut text = self.san_without_check(mv);
        self.make(mv);
        if self.in_check() {
            text.push(if self.has_legal_move() { '+' } else { '#' });
        }
        self.unmake();
        text
    }

    pub(super) fn san_without_check(&self, mv: Move) -> String {
        let (rules, name) = (self.rules(), |square| self.rules().geometry.name(square));
        if mv.dropped().is_some() {
            return self.coordinates(mv);
        }
        let Some(piece) = self.placement()[mv.from()].filter(|_| !mv.is_pass()) else {
            let king = self.passing_square().filter(|_| self.has_king(self.side_to_move()));
            let king = king.zip(rules.royal);
            return king.map_or("--".into(), |(at, kind)| {
                format!("{}{}", san_letter(rules, kind), name(at))
            });
        };
        let mut others = self.legal_moves();
        others.retain(|&other| other != mv && !other.is_pass() && self.has_same_extra(mv, other));
        let is_unloading_in_doubt = others.iter().any(|other| {
            (other.from(), other.to()) == (mv.from(), mv.to())
                && other.extra_byte() != mv.extra_byte()
        });
        others.retain(|other| other.base() != mv.base());
        let text = match mv.castling(piece.color()) {
            Some(castling) => self.castling_san(mv, &castling, piece, &others),
            None => self.piece_san(mv, piece, &others),
        };
        text + &match self.extra(mv) {
            Some(Extra::Duck(square)) => format!(",{}", name(square)),
            Some(Extra::Gate { kind, square }) => {
                let square = if mv.is_castling() { name(square) } else { String::new() };
                format!("/{}{square}", rules.piece(kind).letter)
            }
            Some(Extra::Side(effect)) => {
                let square = effect.unloads_on.filter(|_| is_unloading_in_doubt);
                square.map(|at| format!("{}{}", UNLOADING_SIGNS[1], name(at))).unwrap_or_default()
            }
            None => String::new(),
        }
    }

    /// Whether what SAN always says of a move beyond its base would fit another move too.
    fn has_same_extra(&self, mv: Move, other: Move) -> bool {
        match self.extra(mv) {
            Some(Extra::Duck(_) | Extra::Gate { .. }) => mv.extra_byte() == other.extra_byte(),
            _ => self.side_effect(mv).victims == self.side_effect(other).victims,
        }
    }

    fn piece_san(&self, mv: Move, piece: Piece, others: &[Move]) -> String {
        let (rules, from) = (self.rules(), mv.from());
        let geometry = &rules.geometry;
        let is_own_turn = |mv: Move| rules.promotion.is_own_turn && mv.promotion().is_some();
        let same_type = self.of_kinds(rules.same_type(piece.kind()));
        let rivals: Vec<_> = (others.iter().copied())
            .filter(|&other| other.to() == mv.to() && other.is_one_piece_move())
            .filter(|&other| !is_own_turn(other))
            .map(Move::from)
            .filter(|&rival| rival != from && same_type.has(rival))
            .collect();
        let (letter, victims) = (san_letter(rules, piece.kind()), self.victims(mv));
        let is_whole = is_own_turn(mv) && from != mv.to();
        let shares_file = rivals.iter().any(|&rival| geometry.file(rival) == geometry.file(from));
        let shares_rank = rivals.iter().any(|&rival| geometry.rank(rival) == geometry.rank(from));
        let is_unwritten = letter == UNWRITTEN_LETTER && !keeps_letter(rules, piece.kind());
        let needs_origin = !rivals.is_empty() || is_unwritten && victims.any();

        let mut text: String = (!is_unwritten).then_some(letter).into_iter().collect();
        if is_whole || needs_origin && (!shares_file || shares_rank || is_unwritten) {
            text.push(geometry.file_letter(from));
        }
        if is_whole || shares_file {
            text += &(geometry.rank(from) + 1).to_string();
        }
        let mut on_the_way: Vec<_> = self.side_effect(mv).victims.squares().collect();
        on_the_way.sort_by_key(|&square| geometry.distance(from, square));
        text.extend(on_the_way.iter().map(|&square| format!("x{}", geometry.name(square))));
        if victims.has(mv.to()) || mv.is_en_passant() {
            text.push('x');
        } else if !on_the_way.is_empty() {
            text.push('-');
        }
        text += &geometry.name(mv.to());
        if let Some(kind) = mv.promotion() {
            let is_namesake = |other: &Move| {
                (other.from(), other.to()) == (from, mv.to())
                    && other.promotion().is_some_and(|result| rules.same_type(kind).has(result))
            };
            text.push('=');
            if self.turning_sign(mv) == Some('+') && others.iter().any(is_namesake) {
                text += &rules.symbol(Piece::new(Color::White, kind));
            } else {
                text.extend([rules.piece(kind).letter]);
            }
        }
        if mv.is_en_passant() && self.has_lookalike(mv) {
            text += EN_PASSANT_SUFFIX;
        }
        text
    }

    fn castling_san(&self, mv: Move, castling: &Castling, king: Piece, others: &[Move]) -> String {
        let (rules, kingside) = (self.rules(), castling.is_kingside());
        let letter = rules.piece(king.kind()).letter;
        let mut other_castlings = others.iter().filter_map(|other| other.castling(king.color()));
        let shares_side = other_castlings.any(|other| other.is_kingside() == kingside);
        if !shares_side && !is_short_castling_queenside(rules) {
            return if kingside { "O-O" } else { "O-O-O" }.into();
        }
        let is_rival =
            |other: &Move| other.to() == mv.to() && self.placement()[other.from()] == Some(king);
        if shares_side || others.iter().any(is_rival) {
            format!("{letter}{}", self.base_coordinates(mv))
        } else {
            format!("{letter}{}", rules.geometry.name(mv.to()))
        }
    }
}

fn san_letter(rules: &Rules, kind: Kind) -> Letter {
    rules.piece(kind).second_letter.unwrap_or(rules.piece(kind).letter)
}
