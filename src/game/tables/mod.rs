//! A game compiled into the tables that move generation runs on.

mod by_square;
mod castlings;
mod compile;
mod dead;
mod hops;
mod lines;
mod move_table;
mod origins;
mod pawns;
mod piece;
mod reach;
mod side_moves;
mod summary;
mod switches;
mod zobrist;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

pub use by_square::BySquare;
pub(super) use castlings::{CastlingSquares, Castlings};
#[cfg(test)]
pub(super) use compile::home_rank;
pub use move_table::MoveTable;
pub use origins::{FIRST_KINDS, KINDS_AT_ONCE};
pub use piece::PieceTables;
pub use reach::Shape;

use super::blast::BlastTable;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::rules::{DefinitionError, Rules, SidePath};
use lines::{Lines, STRAIGHT};
use origins::Origins;
use pawns::Pawns;
use side_moves::SideMoves;
pub use switches::Switches;
use zobrist::Zobrist;

pub struct Tables<B> {
    pub rules: Arc<Rules>,
    /// The squares that exist.
    pub board: B,
    pub kinds: KindSet,
    /// The king's kind, or [`Kind::NONE`].
    pub royal: Kind,
    /// The king's kind, or those of several royals.
    pub royal_kinds: KindSet,
    pieces: Box<[PieceTables<B>; Piece::SLOTS]>,
    pub pawns: Pawns<B>,
    /// By attacking colour and target, where each kind could attack from.
    pub origins: [Origins<B>; 2],
    /// Likewise for attacks on any square that a king on the target could go to.
    pub(super) king_zone_origins: [Origins<B>; 2],
    pub(super) castlings: Arc<Castlings<B>>,
    /// The start squares of pieces whose first moves must be kept track of.
    pub(super) first_movers: B,
    pub(super) en_passant_kinds: KindSet,
    /// The kinds whose number in hand matters.
    pub(super) stocked: KindSet,
    /// Those of them that a promotion may have to take from there.
    pub(super) promotion_stock: KindSet,
    /// The kinds that may be dropped with either face up.
    pub(super) two_faced: KindSet,
    pub(super) side_moves: Option<SideMoves<B>>,
    pub(super) blast_zones: Option<[MoveTable<B>; 2]>,
    /// By square, its whole file.
    pub(super) files: BySquare<B>,
    pub(super) first_ranks: [B; 2],
    pub(super) dark_squares: B,
    pub blast: Option<BlastTable<B>>,
    /// The lines along which kings may not face each other.
    pub(super) facing: Option<Lines<B>>,
    /// The same lines, also where facing is bikjang.
    pub(super) king_lines: Option<Lines<B>>,
    pub flag_regions: [B; 2],
    switches: Switches,
    pub(super) zobrist: Zobrist,
    dead_material: OnceLock<dead::DeadMaterial>,
}

impl<B> Deref for Tables<B> {
    type Target = Switches;

    #[inline(always)]
    fn deref(&self) -> &Switches {
        &self.switches
    }
}

impl<B: Bitboard> Tables<B> {
    pub fn new(rules: Arc<Rules>) -> Result<Self, DefinitionError> {
        let geometry = &rules.geometry;
        assert!(geometry.area() <= B::SQUARES, "the bitboard is too narrow for the board");
        let move_tables = compile::move_tables::<B>(&rules)?;
        let move_table = |piece: Piece| &move_tables[piece.index()];
        let side_moves = SideMoves::new(&rules, |piece| move_table(piece).can_return())?;
        let pieces: Box<[PieceTables<B>; Piece::SLOTS]> = Box::new(std::array::from_fn(|slot| {
            // Unused slots repeat real pieces, so that every slot holds something.
            let slot = slot % move_tables.len();
            let piece = Piece::new(Color::BOTH[slot % 2], Kind(slot as u8 / 2));
            PieceTables::new(&rules, &move_tables, side_moves.as_ref(), piece)
        }));
        let origins = Color::BOTH.map(|color| origins::of_attacks(&rules, &move_tables, color));
        let takes_en_passant =
            |piece| geometry.squares().any(|s| move_table(piece).en_passant_origins[s].any());
        let first_movers = pieces.iter().filter(|piece| piece.has_first_moves);
        let switches = Switches::new(&rules, pieces.as_slice());
        let first_ranks: [B; 2] =
            Color::BOTH.map(|c| geometry.squares_where(|s| geometry.relative_rank(c, s) == 0));
        let mut first_movers =
            first_movers.fold(B::EMPTY, |squares, piece| squares | piece.unmoved_on);
        if rules.lists_unmoved_files && first_movers.any() {
            first_movers |= first_ranks[0] | first_ranks[1];
        }
        let file_of = |s| geometry.squares_where(|other| geometry.file(other) == geometry.file(s));
        Ok(Tables {
            board: geometry.squares_where(|_| true),
            kinds: rules.kinds().collect(),
            royal: rules.royal.unwrap_or(Kind::NONE),
            pawns: Pawns::find(&rules, pieces.as_slice()),
            king_zone_origins: Color::BOTH.map(|color| {
                let king = rules
                    .royal
                    .or(switches.atomic_royal)
                    .map(|royal| &**move_table(Piece::new(!color, royal)));
                origins::near_king(&rules, king, &origins[color.index()])
            }),
            castlings: Arc::new(Castlings::new(&rules.castlings)),
            first_movers,
            en_passant_kinds: (rules.kinds())
                .filter(|&kind| {
                    Color::BOTH.iter().any(|&color| takes_en_passant(Piece::new(color, kind)))
                })
                .collect(),
            stocked: if rules.drops.is_some() {
                rules.kinds().collect()
            } else {
                rules.stocked_kinds()
            },
            promotion_stock: rules.stocked_kinds(),
            two_faced: (rules.kinds().map(|kind| (kind, rules.dropped_from(kind))))
                .filter_map(|(kind, held)| (held != kind).then_some(held))
                .collect(),
            files: BySquare::from_fn(geometry, file_of),
            blast: BlastTable::new(&rules),
            facing: rules.checks.bans_facing.then(|| Lines::whole(geometry, STRAIGHT)),
            flag_regions: [0, 1].map(|side| {
                let region = rules.flag.as_ref().map(|flag| flag.regions[side]);
                geometry.squares_where(|square| region.is_some_and(|region| region.has(square)))
            }),
            royal_kinds: rules.royal_kinds(),
            king_lines: (rules.checks.bans_facing || rules.checks.bikjang)
                .then(|| Lines::whole(geometry, STRAIGHT)),
            blast_zones: compile::blast_zones(&rules)?,
            dark_squares: geometry.squares_where(|square| geometry.is_dark(square)),
            first_ranks,
            side_moves,
            switches,
            zobrist: Zobrist::new(),
            dead_material: OnceLock::new(),
            origins,
            pieces,
            rules,
        })
    }

    #[inline(always)]
    pub fn piece(&self, piece: Piece) -> &PieceTables<B> {
        &self.pieces[piece.index()]
    }

    #[inline(always)]
    pub fn move_table(&self, piece: Piece) -> &MoveTable<B> {
        &self.piece(piece).move_table
    }

    /// A piece's side paths from a square whose victims on the way are among `enemies`.
    pub fn side_paths(
        &self,
        piece: Piece,
        from: Square,
        enemies: B,
    ) -> impl Iterator<Item = &SidePath<B>> {
        self.side_moves.iter().flat_map(move |all| all.paths(piece, from, enemies)).map(|at| at.0)
    }

    /// The pieces whose number in hand matters, White's first.
    pub(super) fn stocked_pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        let of_color = |color| self.stocked.map(move |kind| Piece::new(color, kind));
        Color::BOTH.into_iter().flat_map(of_color)
    }
}
