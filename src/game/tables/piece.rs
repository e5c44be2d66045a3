//! What the rules come to for one kind of piece in one colour.

use std::sync::Arc;

use super::{BySquare, MoveTable, SideMoves, compile};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};
use crate::rules::xbetza::Ends;
use crate::rules::{CaptureEffect, DropLimits, PieceType, Rules, SidePath};

pub struct PieceTables<B> {
    /// The squares on which it can count as never having moved.
    pub(in crate::game) unmoved_on: B,
    pub move_table: Arc<MoveTable<B>>,
    /// The squares from which it could promote, or come to a dead end.
    pub promotes_from: B,
    /// Its promotion zone; empty if it does not promote.
    pub zone: B,
    /// It takes a choice by ending a move there.
    pub(in crate::game) chooses: bool,
    pub is_pawn: bool,
    /// Every move of it resets the halfmove clock.
    pub(in crate::game) resets_clock: bool,
    /// Only those do that it cannot retrace.
    pub(super) retraces: bool,
    /// No position can come again once it has moved.
    pub(in crate::game) always_advances: bool,
    /// By origin, where an enemy must stand to answer its move en passant.
    pub(in crate::game) ep_capturers: Option<BySquare<B>>,
    /// The squares that are no dead end for it, or all if the game allows those.
    pub(in crate::game) has_future: B,
    /// What it may turn into, and those of them whose number is limited.
    pub upgrades: KindSet,
    pub(in crate::game) limited_upgrades: KindSet,
    pub same_type: KindSet,
    /// What a hand gains by its capture: as a native piece, and with the mark of promotion.
    pub to_hand: [Option<Piece>; 2],
    pub drop_region: B,
    /// What leaves the hand when it is dropped.
    pub dropped_from: Piece,
    /// Its drops depend on more than the square.
    pub(in crate::game) has_drop_limits: bool,
    /// The kinds that it may never capture.
    pub barred_victims: KindSet,
    /// What it becomes, and where.
    pub morphs: Vec<(Kind, B)>,
    capture_effects: Vec<(Option<Kind>, CaptureEffect)>,
    pub(in crate::game) explodes: bool,
    /// By origin, where it could remove a piece by a move that is not in its table. Absent for nowhere.
    odd_ranges: Option<BySquare<B>>,
    /// It has moves that depend on its not having moved.
    pub(super) has_first_moves: bool,
}

impl<B: Bitboard> PieceTables<B> {
    pub(super) fn new(
        rules: &Rules,
        move_tables: &[Arc<MoveTable<B>>],
        side_moves: Option<&SideMoves<B>>,
        piece: Piece,
    ) -> Self {
        let (geometry, color, kind) = (&rules.geometry, piece.color(), piece.kind());
        let (move_table, promotion) = (move_tables[piece.index()].clone(), &rules.promotion);
        let upgrades = rules.upgrades_of(kind);
        let promotes = rules.chooses(piece) || !upgrades.is_empty();
        let zone: B = geometry.squares_where(|s| promotes && rules.in_promotion_zone(piece, s));
        let has_future: B = geometry.squares_where(|square| {
            !promotion.bans_dead_ends
                || rules.is_royal(kind)
                || move_table.quiet_range(square).any()
        });
        let (resets_clock, retraces) = clock_resets(rules, &move_table, piece);
        let held = rules.dropped_from(kind);
        let held_regions = &rules.piece(held).regions;
        let droppable = held_regions.drop[color.index()] & held_regions.mobility[color.index()];
        let is_limited = |&result: &Kind| {
            rules.piece(result).promotion_limit.is_some()
                && rules.piece(kind).turned_from != Some(result)
                && !promotion.pawn_upgrades.has(kind)
        };
        // No piece that castles is shuffled, unless by a rule that needs no start squares.
        let own = rules.piece(kind);
        let borrows = own.movement.side_routes.iter().any(|route| route.ends.has(Ends::BORROW))
            || !own.movement.imitations.is_empty();
        let has_first_side_moves =
            |piece: &PieceType| piece.movement.side_routes.iter().any(|route| route.initial);
        let has_first_moves = move_table.has_first_moves
            || has_first_side_moves(own)
            || borrows && move_tables.iter().any(|table| table.has_first_moves)
            || borrows && rules.pieces.iter().any(has_first_side_moves);
        let explodes = own.capture_effects.iter().any(|entry| entry.1 == CaptureEffect::Explodes);
        let odd_range = |from| {
            let paths = side_moves.into_iter().flat_map(|all| all.paths(piece, from, !B::EMPTY));
            let taken = |(path, _): (&SidePath<B>, u8)| {
                path.enemies
                    | if path.ends.has(Ends::ATTACK) { B::single(path.to) } else { B::EMPTY }
            };
            // A friend that makes the move may explode.
            let reaches_anywhere =
                borrows || explodes || own.movement.involves_others() && rules.blast_zone.is_some();
            if reaches_anywhere {
                !B::EMPTY
            } else {
                paths.map(taken).fold(B::EMPTY, |all, s| all | s)
            }
        };
        let chooses = rules.chooses(piece) && !promotion.is_own_turn;
        let is_tracked = has_first_moves || !rules.is_shuffled(kind);
        PieceTables {
            unmoved_on: if is_tracked { rules.start_squares(piece).resized() } else { B::EMPTY },
            promotes_from: geometry.squares_where(|from| {
                let zone =
                    if promotion.is_own_turn && upgrades.is_empty() { B::EMPTY } else { zone };
                zone.has(from) || (move_table.all_targets(from) & (zone | !has_future)).any()
            }),
            is_pawn: rules.is_pawn(kind),
            always_advances: compile::always_advances(rules, kind)
                && !rules.captures_to_hand()
                && !rules.has_demotion(),
            ep_capturers: ep_capturers(rules, move_tables, piece),
            limited_upgrades: upgrades.filter(is_limited).collect(),
            same_type: rules.same_type(kind),
            to_hand: [false, true].map(|is_marked| hand_gain(rules, piece, is_marked)),
            drop_region: has_future & geometry.squares_where(|square| droppable.has(square)),
            dropped_from: Piece::new(color, held),
            has_drop_limits: rules.drops.as_ref().is_some_and(|drops| {
                rules.piece(held).drop_limits != DropLimits::default()
                    || !drops.split_by_shade.is_empty()
                    || drops.bans_mate_by.has(kind)
                    || rules.is_royal(kind)
            }),
            barred_victims: rules.barred_victims(kind),
            morphs: (own.morphs.iter())
                .map(|morph| {
                    (morph.into, geometry.squares_where(|s| morph.region[color.index()].has(s)))
                })
                .collect(),
            capture_effects: own.capture_effects.clone(),
            odd_ranges: (explodes || rules.has_side_moves(kind))
                .then(|| BySquare::from_fn(geometry, odd_range)),
            explodes,
            has_first_moves,
            chooses,
            resets_clock,
            retraces,
            has_future,
            upgrades,
            zone,
            move_table,
        }
    }

    /// Its entry in the capture matrix.
    pub fn capture_effect(&self, victim: Option<Piece>) -> Option<CaptureEffect> {
        let victim = victim.map(Piece::kind);
        self.capture_effects.iter().find(|entry| entry.0 == victim).map(|entry| entry.1)
    }

    #[inline(always)]
    pub fn odd_range(&self, from: Square) -> B {
        self.odd_ranges.as_ref().map_or(B::EMPTY, |ranges| ranges[from])
    }

    /// Whether a move resets the halfmove clock because it cannot be retraced.
    pub(in crate::game) fn is_for_good(&self, from: Square, to: Square) -> bool {
        self.retraces && !self.move_table.quiet_range(to).has(from)
    }
}

/// Whether all of a piece's quiet moves reset the halfmove clock, and whether only some do.
fn clock_resets<B: Bitboard>(rules: &Rules, table: &MoveTable<B>, piece: Piece) -> (bool, bool) {
    let Some(resetters) = rules.clock_resetters else {
        return (rules.is_pawn(piece.kind()), false);
    };
    if !resetters[piece.color().index()].has(piece.kind()) {
        return (false, false);
    }
    let can_retrace = rules
        .geometry
        .squares()
        .any(|from| table.all_targets(from).squares().any(|to| table.quiet_range(to).has(from)));
    (!can_retrace, can_retrace)
}

fn hand_gain(rules: &Rules, piece: Piece, is_marked: bool) -> Option<Piece> {
    if rules.captures_to_hand() {
        let gain = Piece::new(!piece.color(), rules.kind_in_hand(piece, is_marked));
        return Some(gain).filter(|_| !rules.is_royal(piece.kind()));
    }
    Some(piece)
        .filter(|_| rules.promotion.captures_restock && rules.stocked_kinds().has(piece.kind()))
}

fn ep_capturers<B: Bitboard>(
    rules: &Rules,
    move_tables: &[Arc<MoveTable<B>>],
    piece: Piece,
) -> Option<BySquare<B>> {
    let (geometry, mut capturers) = (&rules.geometry, BySquare::<B>::default());
    for from in geometry.squares().filter(|_| !rules.royal_kinds().has(piece.kind())) {
        for square in move_tables[piece.index()].ep_squares[from].squares() {
            for enemy in rules.kinds().map(|kind| Piece::new(!piece.color(), kind)) {
                capturers[from] |= move_tables[enemy.index()].en_passant_origins[square];
            }
        }
    }
    geometry.squares().any(|from| capturers[from].any()).then_some(capturers)
}
