//! Where one piece can stand, and which symmetries of the board its moves have.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::symmetry::{SquareMap, Transform};
use crate::board::{Bitboard, KindSet, Piece, Square, U256};
use crate::game::Tables;

#[derive(Clone)]
pub struct PieceOutline {
    /// The squares that a table has for it.
    pub domain: U256,
    /// Those of them that count in a table's statistics: a pawn is never behind its start.
    pub in_play: U256,
    /// By transform, a hash of all that it does as seen through that. Never stored.
    signatures: [u64; 8],
}

impl PieceOutline {
    pub fn new<B: Bitboard>(tables: &Tables<B>, piece: Piece) -> PieceOutline {
        let (rules, color, kind) = (&tables.rules, piece.color(), piece.kind());
        let (geometry, starts) = (&rules.geometry, rules.start_squares(piece));
        let is_result = rules.kinds().any(|other| rules.promotes_to(other).has(kind));
        let must_promote = |square| {
            rules.chooses(piece)
                && rules.in_promotion_zone(piece, square)
                && !rules.promotion_choices(piece, square, KindSet::ALL).has(kind)
        };
        let mobility = rules.piece(kind).regions.mobility[color.index()];
        let domain: U256 = geometry
            .squares_where(|s| is_result || starts.has(s) || mobility.has(s) && !must_promote(s));
        let rearmost = starts.squares().map(|start| geometry.relative_rank(color, start)).min();
        let rearmost = rearmost.filter(|_| rules.is_pawn(kind) && !is_result).unwrap_or(0);
        let mut signatures = [0; 8];
        let maps: Vec<SquareMap> = Transform::all(geometry).map(|t| t.map(geometry)).collect();
        for from in domain.squares() {
            let (own, paths) = (tables.piece(piece), tables.paths(piece, from));
            let choices = [KindSet::EMPTY, KindSet::ALL]
                .map(|hand| Vec::from_iter(rules.promotion_choices(piece, from, hand)));
            let facts = hash((own.zone.has(from), rules.chooses(piece).then_some(choices)));
            for (signature, map) in signatures.iter_mut().zip(&maps) {
                *signature = mix([facts, map.apply(from).0.into()]).wrapping_add(*signature);
            }
            for path in paths {
                let zeroes = tables.resets_clock(piece, from, path.to, kind);
                let promotes = rules
                    .chooses(piece)
                    .then(|| Vec::from_iter(rules.promotion_choices(piece, path.to, KindSet::ALL)));
                let facts = hash((path.ends, zeroes, own.zone.has(path.to), promotes));
                for (signature, map) in signatures.iter_mut().zip(&maps) {
                    let key = |square: Square| mix([map.apply(square).0.into()]);
                    let set = |set: U256| set.squares().map(key).fold(0, u64::wrapping_add);
                    let squares = [
                        facts,
                        key(from),
                        key(path.to),
                        set(path.empty),
                        set(path.occupied),
                        set(path.ep_squares),
                    ];
                    *signature = mix(squares).wrapping_add(*signature);
                }
            }
        }
        let stock = rules.stocked_kinds().has(kind).then(|| {
            usize::from(rules.piece(kind).hand[color.index()])
                + rules.start.board.squares_of(piece).count()
        });
        PieceOutline {
            in_play: domain
                & geometry.squares_where(|s| geometry.relative_rank(color, s) >= rearmost),
            signatures: signatures.map(|signature| signature ^ hash(stock)),
            domain,
        }
    }

    /// Whether this piece, seen through a transform, is the other.
    pub fn becomes(&self, other: &PieceOutline, transform: Transform) -> bool {
        self.signatures[usize::from(transform.0)] == other.signatures[0]
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn mix<const N: usize>(numbers: [u64; N]) -> u64 {
    numbers.into_iter().fold(1, |mixed, number| {
        let product = (mixed ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (product ^ product >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(32)
    })
}
