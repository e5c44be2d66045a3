//! Which rules a game has, in the form that the generator asks. Each switch guards a cold path, so
//! that a game does not pay for rules that it lacks.

use super::PieceTables;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece};
use crate::game::atomic;
use crate::rules::{CastlingGoals, Rules};

pub struct Switches {
    /// The kinds that reset the halfmove clock with some moves and not with others.
    pub(in crate::game) retracers: KindSet,
    /// The kinds that have a morph or a row of the capture matrix.
    pub changers: KindSet,
    /// The kinds whose quiet moves must be made by their deltas.
    pub(in crate::game) delta_movers: KindSet,
    /// The kinds that have moves beyond their own tables, and those of them that imitate.
    pub side_movers: KindSet,
    pub(in crate::game) imitators: KindSet,
    /// The kinds that can remove a piece which their tables do not attack.
    pub(in crate::game) odd_attackers: KindSet,
    /// The kinds whose capture some rule may forbid.
    pub(in crate::game) limited_victims: KindSet,
    /// The pseudo-royal's kind, in a game with blasts where pin masks can guard it.
    pub(in crate::game) atomic_royal: Option<Kind>,
    /// The game has hands to drop or gate from.
    pub has_drops: bool,
    pub(in crate::game) drops_by_turn: bool,
    pub(in crate::game) has_demotion: bool,
    pub(in crate::game) marks_promoted: bool,
    /// Some plain moves must be made by their deltas.
    pub(in crate::game) has_effects: bool,
    /// Some of those change more on the board than the origin and the target.
    pub(in crate::game) has_board_effects: bool,
    pub(in crate::game) has_rare_effects: bool,
    pub(in crate::game) has_goals: bool,
    pub(in crate::game) has_hoppers: bool,
    pub(in crate::game) limits_captures: bool,
    /// Whether a piece is attacked depends on more than the tables and the occupied squares.
    pub(in crate::game) has_odd_attacks: bool,
    /// Royals are kept safe by trial, and get no pin masks.
    pub(in crate::game) tries_royals: bool,
    /// The direct generator lets a king step into an attack.
    pub(in crate::game) king_ignores_attacks: bool,
    /// Some positions have moves that the direct generator does not know.
    pub(in crate::game) has_extra_moves: bool,
    /// In every position, and in some.
    pub(in crate::game) needs_trial: bool,
    pub(in crate::game) may_need_trial: bool,
    pub(in crate::game) has_rare_rules: bool,
    pub(in crate::game) has_turn_rules: bool,
}

impl Switches {
    pub(super) fn new<B: Bitboard>(rules: &Rules, pieces: &[PieceTables<B>]) -> Self {
        let (geometry, drops, limits) =
            (&rules.geometry, rules.drops.as_ref(), &rules.capture_limits);
        let kinds_where = |test: &dyn Fn(Kind, &PieceTables<B>) -> bool| -> KindSet {
            let passes = |kind, color| test(kind, &pieces[Piece::new(color, kind).index()]);
            rules.kinds().filter(|&kind| Color::BOTH.iter().any(|&c| passes(kind, c))).collect()
        };
        let (retracers, changers) =
            (kinds_where(&|_, piece| piece.retraces), rules.changing_kinds());
        let side_movers =
            kinds_where(&|kind, piece| rules.has_side_moves(kind) || piece.move_table.can_return());
        let barred: KindSet = rules.kinds().flat_map(|kind| rules.barred_victims(kind)).collect();
        let limited_victims = barred.union(limits.protected).union(limits.counter_strike);
        let has_odd_attacks = !side_movers.union(changers).is_empty()
            || barred.into_iter().any(|k| Some(k) != rules.wall);
        let tries_royals = rules.several_royals.is_some()
            || rules.royal.is_some() && (has_odd_attacks || rules.petrifying.is_some());
        let always_tries = tries_royals || has_odd_attacks || !limited_victims.is_empty();
        let sometimes_tries = rules.gating
            || rules.checks.bikjang
            || rules.promotion.is_own_turn
            || rules.leap_needs_safe_way
            || drops.is_some_and(|drops| !drops.compulsory.is_empty());
        let has_rare_rules = always_tries
            || sometimes_tries
            || rules.counting.is_some()
            || rules.results.shatar_mate.is_some()
            || rules.results.shuttling_loses
            || rules.castling_goals != CastlingGoals::default()
            || rules.checks.king_stands_ground
            || !rules.leap_cancellers.is_empty()
            || drops.is_some_and(|drops| drops.grants_castling);
        let has_board_effects =
            rules.blast.is_some() || rules.petrifying.is_some() || !changers.is_empty();
        let needs_trial = always_tries
            || rules.pseudo_royals.is_some()
            || rules.checks.is_banned
            || drops.is_some_and(|drops| drops.bans_checks)
            || !rules.mutually_immune.is_empty();
        let lacks_king = Color::BOTH.into_iter().any(|color| {
            rules.royal.is_none_or(|royal| {
                rules.start.board.squares_of(Piece::new(color, royal)).next().is_none()
            })
        });
        let has_hoppers = pieces.iter().any(|piece| piece.move_table.needs_path_walk());
        let has_extended_moves = !side_movers.is_empty() || rules.has_duck || rules.gating;
        Switches {
            retracers,
            changers,
            delta_movers: retracers.union(changers),
            side_movers,
            imitators: kinds_where(&|kind, _| !rules.piece(kind).movement.imitations.is_empty()),
            odd_attackers: kinds_where(&|_, piece| {
                geometry.squares().any(|s| piece.odd_range(s).any())
            }),
            limited_victims,
            atomic_royal: atomic::royal_kind(rules).filter(|_| !has_hoppers && !has_rare_rules),
            has_drops: drops.is_some(),
            drops_by_turn: drops.is_some_and(|drops| !drops.only_by_gating),
            has_demotion: rules.has_demotion(),
            marks_promoted: rules.marks_promoted(),
            has_effects: has_board_effects
                || rules.marks_promoted()
                || !retracers.is_empty()
                || pieces.iter().any(|piece| piece.to_hand[0].is_some()),
            has_board_effects,
            has_rare_effects: has_extended_moves || rules.wall.is_some() || !changers.is_empty(),
            has_goals: rules.has_goals(),
            has_hoppers,
            limits_captures: !limited_victims.union(changers).is_empty(),
            has_odd_attacks,
            tries_royals,
            king_ignores_attacks: rules.king_capture || tries_royals,
            has_extra_moves: has_extended_moves || rules.promotion.is_own_turn,
            needs_trial,
            may_need_trial: needs_trial || sometimes_tries,
            has_rare_rules,
            has_turn_rules: needs_trial
                || has_rare_rules
                || lacks_king
                || rules.has_goals()
                || rules.must_capture
                || rules.checks.bans_facing,
        }
    }
}
