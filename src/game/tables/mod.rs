//! A game compiled into the tables that move generation runs on.

mod by_square;
mod dead;
mod keys;
mod laying;
mod mover;
mod origins;
mod pawns;
mod reach;
mod survey;

use std::sync::{Arc, OnceLock};

pub use by_square::BySquare;
pub use mover::Mover;
pub use origins::KINDS_AT_ONCE;

use crate::board::{Bitboard, Color, Kind, KindSet, Piece};
use crate::variant::{Castling, DefinitionError, Variant};
use keys::Keys;
use origins::Origins;
use pawns::Pawns;

pub struct Tables<B> {
    pub variant: Arc<Variant>,
    /// The squares that exist.
    pub board: B,
    pub kinds: KindSet,
    pieces: Box<[PieceTables<B>; Piece::SLOTS]>,
    pub pawns: Pawns<B>,
    /// By attacking colour and target, where each kind could attack from.
    pub origins: [Origins<B>; 2],
    /// Likewise for attacks on any square that a king on the target could go to.
    pub(super) king_zone_origins: [Origins<B>; 2],
    pub(super) castlings: Vec<CastlingSquares<B>>,
    /// By colour, the start squares of pieces that castle.
    pub(super) castlers: [B; 2],
    /// The start squares of pieces whose first moves must be kept track of.
    pub(super) first_movers: B,
    pub(super) en_passant_kinds: KindSet,
    /// The kinds whose number in hand matters.
    pub(super) stocked: KindSet,
    pub(super) keys: Keys,
    dead_material: OnceLock<dead::DeadMaterial>,
}

pub struct PieceTables<B> {
    /// The squares on which it can count as never having moved.
    pub(super) unmoved_on: B,
    pub mover: Arc<Mover<B>>,
    /// The squares from which it could promote.
    pub promotes_from: B,
    /// Its promotion zone; empty if it does not promote.
    pub zone: B,
    pub is_pawn: bool,
    /// None of its moves can ever be taken back.
    pub(super) always_advances: bool,
    /// By origin, where an enemy must stand to answer its move en passant.
    pub(super) trail_watchers: Option<BySquare<B>>,
}

pub(super) struct CastlingSquares<B> {
    pub castling: Castling,
    /// The king's and the partner's start squares.
    pub pair: B,
    pub gap: B,
    /// The squares between the king's start and finish.
    pub passed: B,
}

impl<B: Bitboard> Tables<B> {
    pub fn new(variant: Arc<Variant>) -> Result<Self, DefinitionError> {
        let geometry = &variant.geometry;
        assert!(geometry.area() <= B::SQUARES, "the bitboard is too narrow for the board");
        let movers = laying::movers::<B>(&variant)?;
        let mover = |piece: Piece| &movers[piece.index()];
        let pieces: Box<[PieceTables<B>; Piece::SLOTS]> = Box::new(std::array::from_fn(|slot| {
            // Unused slots repeat real pieces, so that every slot holds something.
            let slot = slot % movers.len();
            let piece = Piece::new(Color::BOTH[slot % 2], Kind(slot as u8 / 2));
            PieceTables::new(&variant, &movers, piece)
        }));
        let origins = Color::BOTH.map(|color| origins::of_attacks(&variant, &movers, color));
        let takes_en_passant =
            |piece| geometry.squares().any(|s| mover(piece).en_passant_origins[s].any());
        let first_movers = pieces.iter().filter(|piece| piece.mover.has_first_moves);
        Ok(Tables {
            board: geometry.squares_where(|_| true),
            kinds: variant.kinds().collect(),
            pawns: Pawns::find(&variant, pieces.as_slice()),
            king_zone_origins: Color::BOTH.map(|color| {
                let king = mover(Piece::new(!color, variant.royal));
                origins::near_king(&variant, king, &origins[color.index()])
            }),
            castlings: variant.castlings.iter().map(CastlingSquares::new).collect(),
            castlers: Color::BOTH.map(|color| {
                let own = variant.castlings.iter().filter(|castling| castling.color == color);
                B::from_squares(own.map(|castling| castling.king_from))
            }),
            first_movers: first_movers.fold(B::EMPTY, |squares, piece| squares | piece.unmoved_on),
            en_passant_kinds: (variant.kinds())
                .filter(|&kind| {
                    Color::BOTH.iter().any(|&color| takes_en_passant(Piece::new(color, kind)))
                })
                .collect(),
            stocked: variant.stocked_kinds(),
            keys: Keys::new(),
            dead_material: OnceLock::new(),
            origins,
            pieces,
            variant,
        })
    }

    #[inline(always)]
    pub fn piece(&self, piece: Piece) -> &PieceTables<B> {
        &self.pieces[piece.index()]
    }

    #[inline(always)]
    pub fn mover(&self, piece: Piece) -> &Mover<B> {
        &self.piece(piece).mover
    }

    /// The pieces whose number in hand matters, White's first.
    pub(super) fn stocked_pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        let of_color = |color| self.stocked.map(move |kind| Piece::new(color, kind));
        Color::BOTH.into_iter().flat_map(of_color)
    }

    /// Keeps those of the unmoved pieces that still have a move that depends on it.
    pub(super) fn meaningful_rights(&self, unmoved: B) -> B {
        let pairs = self.castlings.iter().map(|castling| castling.pair);
        let intact = pairs.filter(|&pair| unmoved & pair == pair);
        intact.fold(unmoved & self.first_movers, |rights, pair| rights | pair)
    }
}

impl<B: Bitboard> PieceTables<B> {
    fn new(variant: &Variant, movers: &[Arc<Mover<B>>], piece: Piece) -> Self {
        let (geometry, color, kind) = (&variant.geometry, piece.color(), piece.kind());
        let mover = movers[piece.index()].clone();
        let promotes = variant.promotion.promoters.has(kind);
        let zone: B = geometry.squares_where(|s| promotes && variant.in_promotion_zone(color, s));
        let mut watchers = BySquare::<B>::default();
        for from in geometry.squares().filter(|_| kind != variant.royal) {
            for square in mover.trails[from].squares() {
                for enemy in variant.kinds().map(|kind| Piece::new(!color, kind)) {
                    watchers[from] |= movers[enemy.index()].en_passant_origins[square];
                }
            }
        }
        // No piece that castles is shuffled.
        let is_tracked = mover.has_first_moves || !variant.is_shuffled(kind);
        PieceTables {
            unmoved_on: if is_tracked { variant.start_squares(piece).resized() } else { B::EMPTY },
            promotes_from: geometry.squares_where(|from| {
                promotes && (zone.has(from) || (mover.all_targets(from) & zone).any())
            }),
            is_pawn: variant.is_pawn(kind),
            always_advances: laying::always_advances(variant, kind),
            trail_watchers: geometry.squares().any(|from| watchers[from].any()).then_some(watchers),
            zone,
            mover,
        }
    }
}

impl<B: Bitboard> CastlingSquares<B> {
    fn new(castling: &Castling) -> Self {
        let ends = B::from_squares([castling.king_from, castling.king_to]);
        CastlingSquares {
            castling: *castling,
            pair: B::from_squares([castling.king_from, castling.partner_from]),
            gap: castling.gap().resized(),
            passed: castling.king_path().resized::<B>() & !ends,
        }
    }
}
