//! What each family of rules adds to the evaluation: its features, and how it changes the derived
//! weights. A game that has none of them pays one test.

mod blast;
mod captures;
mod castling_goals;
mod checks;
mod counting;
mod extinction;
mod flag;
mod hands;
mod kings;
mod morphs;
mod palace;
mod points;
mod reserves;
mod royals;
mod shedding;
mod turning;

use super::Model;
use super::derived::DerivedWeights;
use super::mating_material::MatingMaterial;
use super::profile::Profile;
use super::sink::FeatureSink;
use super::terms::Term;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square, cpu};
use crate::game::{Position, Tables};
use crate::rules::{Rules, Wdl};
pub use castling_goals::wins_by_castling;
use flag::FlagSteps;
pub use royals::SPARE as SPARE_ROYAL;

/// What follows from a game's rules, worked out once.
pub struct Families {
    /// The kind that is guarded as a king: the king, or a piece that is as vital, or [`Kind::NONE`].
    pub king: Kind,
    /// With several royals, those of other kinds.
    pub(super) other_royals: KindSet,
    /// The kind of the walls.
    pub(super) wall: Option<Kind>,
    /// The hands only hold pieces back.
    pub(super) has_reserves: bool,
    /// Both sides always have a real king on the board.
    pub(super) has_plain_kings: bool,
    /// A side does well to lose its pieces.
    pub sheds: bool,
    /// No piece moves but to capture, so material tells nothing.
    pub only_captures: bool,
    /// Some side may have pieces other than a king that it cannot afford to lose.
    pub has_vital_pieces: bool,
    /// Without pawns, a small lead is not enough to win.
    pub(super) needs_mating_material: bool,
    /// A bare king is beaten by driving it to a corner.
    pub(super) corners_bare_king: bool,
    pub(super) mating_material: MatingMaterial,
    pub(super) has_terms: bool,
    has_scarcity: bool,
    has_palace: bool,
    flag: Option<FlagSteps>,
}

/// What the common terms have found out about one side.
#[derive(Clone, Copy)]
pub(super) struct Army<B> {
    pub color: Color,
    pub king: Option<Square>,
    pub by_non_kings: B,
    pub by_all: B,
    /// The number of its moves that would give check.
    pub checks: usize,
}

/// The kinds of both sides' pieces at the start, with those that are held back.
pub(super) fn starting_army(rules: &Rules) -> impl Iterator<Item = Kind> {
    let has_reserves = reserves::applies(rules);
    let held = rules.start.hands.iter().flatten().copied().filter(move |_| has_reserves);
    rules.start.board.pieces().map(|(_, piece)| piece).chain(held).map(Piece::kind)
}

impl Families {
    pub(super) fn of<B: Bitboard>(tables: &Tables<B>, profiles: &[Profile]) -> Families {
        let rules = &*tables.rules;
        let starts_with_king =
            |color| rules.start.board.squares_of(Piece::new(color, tables.royal)).next().is_some();
        let has_plain_kings = Color::BOTH.into_iter().all(starts_with_king);
        let has_quiet_move = |kind| {
            let move_table = tables.move_table(Piece::new(Color::White, kind));
            tables.board.squares().any(|from| move_table.quiet_range(from).any())
        };
        let (sheds, results) = (shedding::applies(rules), &rules.results);
        let has_reserves = reserves::applies(rules);
        let is_one_board = rules.drops.as_ref().is_some_and(|drops| drops.two_boards);
        let hands_run_out =
            !tables.has_drops || (has_reserves || is_one_board) && !rules.captures_to_hand();
        let wins_by_force = !sheds && hands_run_out && rules.flag.is_none();
        let king = (rules.royal.or_else(|| royals::stand_in(rules, profiles)))
            .or_else(|| kings::stand_in(rules, profiles))
            .unwrap_or(Kind::NONE);
        Families {
            other_royals: rules.royal_kinds().filter(|&kind| kind != king).collect(),
            wall: rules.wall,
            only_captures: !has_plain_kings
                && !tables.has_drops
                && !rules.kinds_in_play().any(has_quiet_move),
            has_vital_pieces: rules.pseudo_royals.is_some()
                || extinction::loses(rules).is_some()
                || rules.several_royals.is_some()
                || rules.castling_goals.can_win(),
            needs_mating_material: wins_by_force
                && (has_plain_kings
                    || has_reserves && Color::BOTH.into_iter().all(|c| rules.has_king(c)))
                && !is_one_board
                && tables.changers.is_empty()
                && !rules.stalemate_loses()
                && !results.stalemate_by_count
                && rules.baring.is_empty()
                && !rules.has_goals()
                && results.tie_break.is_none(),
            mating_material: MatingMaterial::new(tables),
            corners_bare_king: wins_by_force
                && results.checkmate == Wdl::Loss
                && rules.blast.is_none()
                && !palace::applies(rules),
            has_terms: Term::of_game(rules).any(|term| term.is_for_a_family()),
            has_scarcity: extinction::applies(rules),
            has_palace: palace::applies(rules),
            flag: rules.flag.as_ref().map(|flag| FlagSteps::new(tables, flag)),
            has_plain_kings,
            has_reserves,
            king,
            sheds,
        }
    }

    /// Changes the weights that chess lore gives.
    pub(super) fn derive(&self, derived: &mut DerivedWeights<'_>) {
        let rules = derived.rules;
        turning::derive(derived);
        morphs::derive(derived);
        captures::derive(derived);
        if let Some(rule) = rules.several_royals {
            royals::derive(derived, rule);
        }
        if self.has_palace {
            palace::derive(derived);
        }
        if points::komi(rules).is_some() {
            points::derive(derived);
        }
        if rules.blast.is_some() {
            blast::derive(derived);
        }
        if self.has_reserves {
            reserves::derive(derived);
        } else if rules.drops.is_some() {
            hands::derive(derived);
        }
        checks::derive(derived);
        if self.sheds || self.only_captures {
            shedding::derive(derived, self.sheds);
        }
        if self.has_scarcity {
            extinction::derive(derived);
        }
        if rules.castling_goals.can_win() {
            castling_goals::derive(derived);
        }
        if let Some(flag) = &rules.flag {
            flag::derive(derived, flag);
        }
    }
}

impl Term {
    /// The terms that a game has.
    pub fn of_game(rules: &Rules) -> impl Iterator<Item = Term> + '_ {
        Term::ALL.iter().copied().filter(|term| match term {
            Term::Hand => rules.drops.is_some(),
            Term::DropCheck | Term::Holes | Term::Pressure => {
                rules.drops.is_some() && !reserves::applies(rules)
            }
            Term::SpareGates => reserves::need_gates(rules),
            Term::SpareRoyals | Term::GuardedRoyals => rules.several_royals.is_some(),
            Term::PointsLead => points::komi(rules).is_some(),
            Term::CastlingWay => rules.castling_goals.can_win(),
            Term::Blast | Term::BlastThreat => rules.blast.is_some(),
            Term::ChecksLeft | Term::CheckChances => rules.checks.to_win.is_some(),
            Term::FlagSteps | Term::FlagOpen | Term::FlagTempo | Term::FlagProgress => {
                rules.flag.is_some()
            }
            Term::Spare | Term::VitalAttacked => extinction::applies(rules),
            Term::Aimed => palace::applies(rules),
            _ => true,
        })
    }
}

impl<B: Bitboard> Model<B> {
    pub fn families(&self) -> &Families {
        &self.families
    }

    #[inline(never)]
    pub(super) fn add_family_features(
        &self,
        position: &Position<B>,
        armies: [Army<B>; 2],
        sink: &mut impl FeatureSink,
    ) {
        cpu::fastest(
            #[inline(always)]
            || {
                for (own, enemy) in [(&armies[0], &armies[1]), (&armies[1], &armies[0])] {
                    if self.families.has_reserves {
                        self.add_reserve_features(position, own.color, sink);
                    } else if self.tables.has_drops {
                        self.add_hand_features(position, own, enemy, sink);
                    }
                    if let Some(blast) = &self.tables.blast {
                        self.add_blast_features(position, blast, own, enemy, sink);
                    }
                    if let Some(left) = position.checks_left(own.color) {
                        checks::add_features(left, own, sink);
                    }
                    if let Some(steps) = &self.families.flag {
                        steps.add_features(position, own, enemy, sink);
                    }
                    if self.families.has_scarcity {
                        extinction::add_features(position, own, enemy, sink);
                    }
                    if self.families.has_palace {
                        palace::add_features(position, own, enemy, sink);
                    }
                    let rules = position.rules();
                    if let Some(rule) = rules.several_royals {
                        royals::add_features(position, rule, self.families.king, own.color, sink);
                    }
                    if let Some(komi) = points::komi(rules) {
                        points::add_features(position, komi, own.color, sink);
                    }
                    if rules.castling_goals.can_win() {
                        castling_goals::add_features(position, own, enemy, sink);
                    }
                    sink.flip();
                }
            },
        );
    }
}
