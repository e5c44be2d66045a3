//! What a picture shows, whichever way it is drawn.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::area::{self, Area, AreaKind};
use super::holdings::Holdings;
use super::mark::{Mark, MarkPurpose, MarkWay, Occasion};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::{Extra, Game, Move};
use crate::rules::Rules;

#[derive(Clone)]
pub struct Scene<'a> {
    pub(super) rules: &'a Rules,
    /// Indexed by square.
    cells: Vec<Cell>,
    /// Pairs of squares that follow each other on a path that can be blocked.
    pub(super) links: BTreeSet<(Square, Square)>,
    pub(super) areas: Vec<Area>,
    /// By colour.
    pub(super) holdings: Option<[Holdings; 2]>,
    /// The side at the bottom.
    pub(super) viewer: Color,
    /// The part of the board that is drawn.
    files: RangeInclusive<i32>,
    ranks: RangeInclusive<i32>,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub piece: Option<Piece>,
    /// FEN would write the piece with `~`.
    pub is_promoted: bool,
    pub tint: Option<Tint>,
    /// At most two: one for moving here and one for capturing here.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tint {
    /// A square of the last move, or the piece whose moves are shown.
    Focus,
    Check,
}

impl<'a> Scene<'a> {
    pub(super) fn empty(rules: &'a Rules) -> Self {
        let geometry = &rules.geometry;
        Scene {
            rules,
            cells: vec![Cell::default(); geometry.area()],
            links: BTreeSet::new(),
            areas: Vec::new(),
            holdings: None,
            viewer: Color::White,
            files: 0..=i32::from(geometry.files) - 1,
            ranks: 0..=i32::from(geometry.ranks) - 1,
        }
    }

    /// The squares, with what the rules draw on them.
    pub fn board(rules: &'a Rules) -> Self {
        Scene { links: area::lines(rules), areas: area::of_game(rules), ..Scene::empty(rules) }
    }

    /// The position, with the last move and a check marked.
    pub fn position(game: &'a Game) -> Self {
        let mut scene = Scene::pieces_only(game);
        for square in last_move_squares(game) {
            scene.cell_mut(square).tint = Some(Tint::Focus);
        }
        if game.in_check() {
            for royal in game.royals(game.side_to_move()) {
                scene.cell_mut(royal).tint = Some(Tint::Check);
            }
        }
        scene
    }

    /// The position, with the squares of some legal moves marked.
    pub fn choices(game: &'a Game, moves: &[Move]) -> Self {
        let mut scene = Scene::pieces_only(game);
        for &mv in moves.iter().filter(|mv| !mv.is_pass()) {
            let purpose =
                if game.victim(mv).is_some() { MarkPurpose::Capture } else { MarkPurpose::Move };
            if mv.dropped().is_none() {
                scene.cell_mut(mv.from()).tint = Some(Tint::Focus);
            }
            let in_place = game.castling(mv).filter(|_| mv.from() == mv.to());
            scene.cell_mut(in_place.map_or(mv.to(), |castling| castling.partner_from)).marks =
                vec![Mark::Target { occasion: Occasion::Always, way: MarkWay::Path, purpose }];
        }
        for &mv in moves {
            let Some(Extra::Side(effect)) = game.extra(mv) else { continue };
            for square in effect.victims.squares() {
                let marks = &mut scene.cell_mut(square).marks;
                marks.extend(marks.is_empty().then_some(Mark::Victim));
            }
        }
        scene
    }

    fn pieces_only(game: &'a Game) -> Self {
        let mut scene = Scene::board(game.rules());
        for (square, piece) in game.placement().pieces() {
            scene.cell_mut(square).piece = Some(piece);
        }
        game.setup()
            .promoted
            .squares()
            .for_each(|square| scene.cell_mut(square).is_promoted = true);
        Scene { holdings: Holdings::of(game), ..scene }
    }

    pub fn seen_by(self, viewer: Color) -> Self {
        Scene { viewer, ..self }
    }

    /// Only the squares with something on them, and a rim of one more.
    pub(super) fn cropped(self) -> Self {
        let geometry = &self.rules.geometry;
        let is_used = |cell: &Cell| cell.piece.is_some() || !cell.marks.is_empty();
        let used: Vec<Square> = geometry.squares().filter(|&s| is_used(self.cell(s))).collect();
        let span = |place: &dyn Fn(Square) -> i32, size: u8| {
            let places = used.iter().map(|&square| place(square));
            let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
            (low - 1).max(0)..=(high + 1).min(i32::from(size) - 1)
        };
        Scene {
            files: span(&|square| geometry.file(square), geometry.files),
            ranks: span(&|square| geometry.rank(square), geometry.ranks),
            ..self
        }
    }

    /// The squares as they are drawn, from the top left, missing ones included.
    pub(super) fn rows(&self) -> Vec<Vec<Square>> {
        let at = |file, rank| self.rules.geometry.at(file, rank);
        let row = |rank| self.files.clone().filter_map(|file| at(file, rank)).collect();
        let mut rows: Vec<Vec<Square>> = self.ranks.clone().map(row).collect();
        match self.viewer {
            Color::White => rows.reverse(),
            Color::Black => rows.iter_mut().for_each(|row| row.reverse()),
        }
        rows
    }

    /// Each mark that is used, for a legend.
    pub(super) fn marks(&self) -> BTreeSet<Mark> {
        self.cells.iter().flat_map(|cell| &cell.marks).copied().collect()
    }

    /// The area that colours a square. Those that are drawn as lines colour none.
    pub(super) fn area_on(&self, square: Square) -> Option<AreaKind> {
        let mut areas = self.areas.iter().filter(|area| !area.is_band(&self.rules.geometry));
        areas.find(|area| area.squares.iter().any(|side| side.has(square))).map(|area| area.kind)
    }

    pub(super) fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub(super) fn cell_mut(&mut self, square: Square) -> &mut Cell {
        &mut self.cells[square.index()]
    }
}

pub fn last_move_squares(game: &Game) -> Vec<Square> {
    let Some(last) = game.moves_made().pop().filter(|last| !last.is_pass()) else {
        return Vec::new();
    };
    // In Chess960 the partner may be all that moves.
    let in_place = last.castling(!game.side_to_move()).filter(|_| last.from() == last.to());
    vec![last.from(), in_place.map_or(last.to(), |castling| castling.partner_to)]
}
