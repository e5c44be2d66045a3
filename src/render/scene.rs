//! What a picture shows, whichever way it is drawn.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::mark::{Mark, Purpose, Way};
use crate::board::{Color, Piece, Square};
use crate::engine::Game;
use crate::game::Move;
use crate::variant::Variant;

#[derive(Clone)]
pub struct Scene<'a> {
    pub(super) variant: &'a Variant,
    /// Indexed by square.
    cells: Vec<Cell>,
    /// Pairs of squares that follow each other on a path that can be blocked.
    pub(super) links: BTreeSet<(Square, Square)>,
    /// The side at the bottom.
    viewer: Color,
    /// The part of the board that is drawn.
    files: RangeInclusive<i32>,
    ranks: RangeInclusive<i32>,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub piece: Option<Piece>,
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
    pub(super) fn empty(variant: &'a Variant) -> Self {
        let geometry = &variant.geometry;
        Scene {
            variant,
            cells: vec![Cell::default(); geometry.area()],
            links: BTreeSet::new(),
            viewer: Color::White,
            files: 0..=i32::from(geometry.files) - 1,
            ranks: 0..=i32::from(geometry.ranks) - 1,
        }
    }

    /// The position, with the last move and a check marked.
    pub fn position(game: &'a Game) -> Self {
        let mut scene = Scene::pieces_only(game);
        if let Some(last) = game.moves_made().pop().filter(|last| !last.is_pass()) {
            scene.cell_mut(last.from()).tint = Some(Tint::Focus);
            scene.cell_mut(last.to()).tint = Some(Tint::Focus);
        }
        if game.in_check() {
            scene.cell_mut(game.king(game.side_to_move())).tint = Some(Tint::Check);
        }
        scene
    }

    /// The position, with the squares of some legal moves marked.
    pub fn choices(game: &'a Game, moves: &[Move]) -> Self {
        let mut scene = Scene::pieces_only(game);
        for &chosen in moves.iter().filter(|chosen| !chosen.is_pass()) {
            let purpose =
                if game.victim(chosen).is_some() { Purpose::Capture } else { Purpose::Move };
            scene.cell_mut(chosen.from()).tint = Some(Tint::Focus);
            scene.cell_mut(chosen.to()).marks =
                vec![Mark::Target { first: false, way: Way::Path, purpose }];
        }
        scene
    }

    fn pieces_only(game: &'a Game) -> Self {
        let mut scene = Scene::empty(game.variant());
        for (square, piece) in game.placement().pieces() {
            scene.cell_mut(square).piece = Some(piece);
        }
        scene
    }

    pub fn seen_by(self, viewer: Color) -> Self {
        Scene { viewer, ..self }
    }

    /// Only the squares with something on them, and a rim of one more.
    pub(super) fn cropped(self) -> Self {
        let geometry = &self.variant.geometry;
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
        let at = |file, rank| self.variant.geometry.at(file, rank);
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

    pub(super) fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub(super) fn cell_mut(&mut self, square: Square) -> &mut Cell {
        &mut self.cells[square.index()]
    }
}
