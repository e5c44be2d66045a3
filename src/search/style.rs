//! Which of the search's assumptions hold in a game. They are those of chess unless a rule says not.

use super::irregular;
use super::tunables::Tunables;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece};
use crate::eval::{Evaluator, Model};
use crate::game::{Tables, each_width};
use crate::rules::{Rules, Wdl};

/// A game is slow if a tempo is worth less than this many centipawns. In chess it is about 17.
const SLOW_TEMPO: i32 = 5;

/// How a capture's worth is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exchanges {
    /// By SEE.
    Material,
    /// By SEE, in which some pieces, checks or squares decide the game.
    WithStakes,
    Blasts,
    /// By what each capture does and whether it is allowed, with the same stakes.
    Irregular,
    /// Not at all: a side may want to lose a piece, or be unable to stop capturing.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct SearchStyle {
    pub exchanges: Exchanges,
    /// Passing would seldom be better than every move. Razoring and ProbCut go with it, since
    /// they too trust the captures to show what a position holds.
    pub has_null_move: bool,
    /// A move changes the evaluation by little more than what it takes and where it goes.
    pub has_lazy_eval: bool,
    /// Captures that are not forced are worth playing out in quiescence search.
    pub seeks_captures: bool,
    /// Quiescence search also tries the checks and gains that are no captures.
    pub seeks_checks: bool,
    /// There are threats as grave as a check on a king.
    pub has_threats: bool,
    /// An attacked piece is in danger. It is not where a side may want to lose it, or the captor is blown up.
    pub fears_attacks: bool,
    /// Captures are forced, so that a piece may be offered to dictate the reply.
    pub has_offers: bool,
    pub has_drops: bool,
    /// The picker gives base moves, whose placements of the duck are searched together.
    pub has_duck: bool,
    /// A side may have to drop, or to answer bikjang.
    pub has_duties: bool,
    pub has_counting: bool,
    /// The kinds whose quiet moves may win material or the game.
    pub quiet_gainers: KindSet,
    pub counts_checks: bool,
    /// Some nodes that are in check or must capture are extended.
    pub extends_forced: bool,
    /// Any piece may be left with no move, and that decides the game.
    pub ends_without_moves: bool,
    /// The fewest plies in which a side that has not reached a goal can win: 0 if having no move wins.
    pub quickest_win: usize,
    /// The kinds that lose no move by turning over.
    pub outgrown: KindSet,
    /// One move can change much, as with drops, blasts or counted checks.
    is_sharp: bool,
    /// One move changes next to nothing, so that scores drift and games are long.
    pub is_slow: bool,
}

/// See [`SearchStyle::is_slow`].
pub fn is_slow(evaluator: &Evaluator) -> bool {
    each_width!(evaluator.model(), model => SearchStyle::of(model.tables(), model).is_slow)
}

impl SearchStyle {
    pub fn of<B: Bitboard>(tables: &Tables<B>, model: &Model<B>) -> SearchStyle {
        let (rules, families) = (&*tables.rules, model.families());
        let (counts_checks, has_flag) = (rules.checks.to_win.is_some(), rules.flag.is_some());
        let is_upside_down = families.sheds || families.only_captures;
        let exchanges = if is_upside_down || rules.must_capture {
            Exchanges::Unknown
        } else if rules.blast.is_some() {
            Exchanges::Blasts
        } else if irregular::applies(tables) {
            Exchanges::Irregular
        } else if families.has_vital_pieces || counts_checks || has_flag {
            Exchanges::WithStakes
        } else {
            Exchanges::Material
        };
        let drops = rules.drops.as_ref();
        let has_drop_attacks =
            drops.is_some_and(|drops| drops.captures_to_hand || drops.two_boards);
        // Elsewhere the duck's square has a say in which other moves are legal.
        let has_duck = rules.has_duck && rules.pseudo_royals.is_none() && !rules.must_capture;
        let quiet_gainers =
            if is_upside_down || has_duck { KindSet::EMPTY } else { quiet_gainers(tables) };
        let has_quiet_gains = !quiet_gainers.is_empty();
        let is_sharp = has_drop_attacks || counts_checks || rules.blast.is_some();
        let may_outgrow = |&kind: &Kind| !is_upside_down && is_outgrown(tables, kind);
        SearchStyle {
            has_null_move: exchanges != Exchanges::Unknown,
            has_lazy_eval: exchanges == Exchanges::Material
                && !rules.gating
                && rules.counting.is_none(),
            seeks_captures: !is_upside_down,
            seeks_checks: !is_upside_down && (counts_checks || has_drop_attacks || has_quiet_gains),
            has_threats: !is_upside_down
                && (families.has_vital_pieces || has_flag || has_quiet_gains),
            fears_attacks: !matches!(exchanges, Exchanges::Unknown | Exchanges::Blasts),
            has_offers: rules.must_capture,
            extends_forced: counts_checks || rules.must_capture,
            has_drops: tables.has_drops,
            has_duties: rules.checks.bikjang
                || drops.is_some_and(|drops| !drops.compulsory.is_empty()),
            has_counting: rules.counting.is_some(),
            ends_without_moves: families.only_captures,
            quickest_win: usize::from(!may_win_without_moving(rules)),
            outgrown: rules.promotion.upgrades.iter().map(|p| p.0).filter(may_outgrow).collect(),
            is_sharp,
            is_slow: exchanges == Exchanges::Material && !is_sharp && model.tempo() < SLOW_TEMPO,
            counts_checks,
            exchanges,
            has_duck,
            quiet_gainers,
        }
    }

    /// The tunables for this kind of game.
    pub fn adapt(&self, tunables: Tunables) -> Tunables {
        let tunables = self.scale_margins(tunables);
        if !self.has_offers {
            return tunables;
        }
        // An attacked square is where an offer is made, and a dearer victim may be no better.
        Tunables {
            order_into_attack: -tunables.order_offer,
            order_victim: if self.seeks_captures { tunables.order_victim } else { 0 },
            order_into_cheaper: 0,
            order_from_attack: 0,
            order_from_cheaper: 0,
            order_threat: 0,
            order_pawn_threat: 0,
            lmr_base: tunables.lmr_base_with_offers,
            ..tunables
        }
    }

    /// Fits the margins to how much a quiet move can change.
    fn scale_margins(&self, tunables: Tunables) -> Tunables {
        let widened = |percent: i32| Tunables {
            rfp_per_ply: tunables.rfp_per_ply * percent / 100,
            futility_per_ply: tunables.futility_per_ply * percent / 100,
            ..tunables
        };
        match self.exchanges {
            Exchanges::Unknown => widened(tunables.forced_margins),
            _ if self.is_sharp => widened(tunables.sharp_margins),
            _ if self.is_slow => Tunables {
                tempo_swing: tunables.slow_tempo_swing,
                history_per_centipawn: tunables.history_per_centipawn * 100 / tunables.slow_margins,
                ..tunables.with_margins(tunables.slow_margins)
            },
            _ => tunables,
        }
    }
}

/// The kinds that may win something by a move that neither captures nor promotes.
fn quiet_gainers<B: Bitboard>(tables: &Tables<B>) -> KindSet {
    if tables.rules.castling_goals.can_win() { tables.kinds } else { tables.changers }
}

/// Whether a side can win by having no move.
pub fn may_win_without_moving(rules: &Rules) -> bool {
    let results = &rules.results;
    results.checkmate == Wdl::Win
        || results.stalemate == Wdl::Win
        || results.stalemate_by_count
        || results.tie_break.is_some()
        || results.shatar_mate.is_some()
}

fn is_outgrown<B: Bitboard>(tables: &Tables<B>, kind: Kind) -> bool {
    let rules = &tables.rules;
    let keeps_moves = |turned: Kind| {
        let (old, new) = (Piece::new(Color::White, kind), Piece::new(Color::White, turned));
        tables.board.squares().all(|from| {
            let (attacks, quiets) = tables.move_table(old).attacks_and_quiets(from, B::EMPTY);
            let (more, more_quiets) = tables.move_table(new).attacks_and_quiets(from, B::EMPTY);
            (attacks & !more | quiets & !more_quiets).none()
        })
    };
    let is_plain = !rules.has_goals()
        && !irregular::applies(tables)
        && !tables.move_table(Piece::new(Color::White, kind)).needs_path_walk();
    is_plain
        && rules
            .turned_over(kind)
            .is_some_and(|turned| rules.upgrades_of(turned).is_empty() && keeps_moves(turned))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::position;

    #[test]
    fn a_game_is_slow_by_its_learned_tempo() {
        let is_slow = |game, model: fn(_) -> Model<u64>| {
            let tables = position::<u64>(game, None).tables().clone();
            SearchStyle::of(&tables, &model(tables.clone())).is_slow
        };
        assert!(is_slow("oblong", Model::new) && is_slow("oblong", Model::tuned));
        assert!(!is_slow("oblong", |tables| Model::weighted(tables, None).unwrap()));
        assert!(!is_slow("chess", Model::new) && !is_slow("shatranj", Model::new));
    }
}
