//! Weights for a game that nobody has tuned: chess lore, scaled by what its pieces can do.

use super::derived::DerivedWeights;
use super::families::{Families, starting_army};
use super::profile::Profile;
use super::terms::{HEAVIEST, PAWN_STEPS, Term, Weights};
use crate::board::{Color, Kind, Square};
use crate::rules::Rules;

/// What promotion gains in orthodox chess, which the pawn terms below assume.
const ORTHODOX_PROMOTION_GAIN: f32 = 900.0;

pub fn weights(
    rules: &Rules,
    profiles: &[Profile],
    main_pawn: Kind,
    families: &Families,
) -> Weights {
    let (king, weights) = (families.king, vec![[0.0; 2]; Term::SLOTS]);
    let mut derived = DerivedWeights { rules, profiles, main_pawn, king, weights };
    if derived.has_king() {
        derived.king(king);
    }
    for kind in derived.common_kinds() {
        if rules.is_pawn(kind) {
            derived.pawn(kind, kind == main_pawn);
        } else {
            derived.non_pawn(kind);
        }
    }
    derived.king_safety();
    derived.fill(Term::LastPieces, &[[0.0, 0.0], [-60.0, -60.0], [-20.0, -20.0], [0.0, 0.0]]);
    derived.fill(Term::Tempo, &[[20.0, 12.0]]);
    families.derive(&mut derived);
    // A file must be able to hold them, however strong a piece is.
    derived
        .weights
        .iter()
        .map(|pair| pair.map(|weight| weight.clamp(-HEAVIEST, HEAVIEST)))
        .collect()
}

impl DerivedWeights<'_> {
    /// From 0 on the owner's edge to 1 on the far one.
    fn advance(&self) -> impl Fn(Square) -> f32 + use<> {
        let geometry = self.rules.geometry;
        move |square| geometry.rank(square) as f32 / f32::from(geometry.ranks.max(2) - 1)
    }

    /// From 0 on an outer file to 1 in the middle.
    fn centrality(&self) -> impl Fn(Square) -> f32 + use<> {
        let geometry = self.rules.geometry;
        move |square| {
            geometry.edge_distance(square) as f32 / f32::from(((geometry.files - 1) / 2).max(3))
        }
    }

    fn promotion_gain(&self, kind: Kind) -> f32 {
        let value = |kind: Kind| self.profiles[kind.index()].value[1];
        let results = self.rules.promotes_to(kind).chain(self.rules.morphs_to(kind));
        results.map(|result| value(result) - value(kind)).fold(0.0, f32::max)
    }

    fn non_pawn(&mut self, kind: Kind) {
        let profile = &self.profiles[kind.index()];
        let Profile { moves, value, coverage, stride, .. } = *profile;
        let (advance, gain) = (self.advance(), self.promotion_gain(kind));
        let is_fast = stride * 2 >= i32::from(self.rules.geometry.ranks);
        let per_root = if value[0] > 800.0 { [12.0, 24.0] } else { [24.0, 30.0] };
        // Mobility is counted from nothing, so take its usual share out of the material.
        let usual = [0, 1].map(|phase| per_root[phase] * (0.7 * moves[phase]).sqrt());
        let material = [0.97 * value[0] - usual[0], 0.25 * value[0] + 0.75 * value[1] - usual[1]];
        self.set(Term::Material, kind, &[material.map(|worth| worth.max(10.0) + 0.05 * gain)]);
        self.set(Term::Mobility, kind, &[per_root]);
        let placing = if is_fast { 25.0 } else { 35.0 };
        let activity = |square: Square, phase: usize| {
            placing * (profile.moves_from[phase][square] / moves[phase].max(0.5) - 1.0)
        };
        self.by_square(Term::File, kind, activity);
        self.by_square(Term::Rank, kind, |square, phase| {
            let forward = if is_fast { [0.0, 20.0][phase] } else { 50.0 };
            activity(square, phase)
                + forward * (advance(square).min(0.7) - 0.35)
                + 0.15 * gain * advance(square).powi(2)
        });
        let is_colour_bound = (0.4..0.6).contains(&coverage);
        self.set(
            Term::Pair,
            kind,
            &[if is_colour_bound { [0.08 * value[0], 0.15 * value[0]] } else { [0.0; 2] }],
        );
        if is_fast && !is_colour_bound && value[0] < 800.0 {
            self.set(Term::OpenFile, kind, &[[12.0, 4.0], [16.0, 0.0]]);
        }
        if value[0] < 450.0 {
            self.set(Term::Outpost, kind, &[[22.0, 10.0]]);
        }
        self.set(
            Term::KingDistance,
            kind,
            &if is_fast { [[0.0, 0.0], [-1.0, -1.0]] } else { [[-2.0, -1.0], [-2.0, -3.0]] },
        );
        let exposure = (value[0] / 350.0).sqrt().min(1.3);
        self.set(
            Term::Threatened,
            kind,
            &[[-48.0, -30.0], [-36.0, -26.0], [-18.0, -16.0]].map(|w| w.map(|w| w * exposure)),
        );
        self.set(Term::KingRing, kind, &[[7.0, 0.0]]);
        self.set(Term::SafeCheck, kind, &[[if is_colour_bound { 18.0 } else { 36.0 }, 6.0]]);
    }

    fn pawn(&mut self, kind: Kind, is_main: bool) {
        let (rules, geometry) = (self.rules, self.rules.geometry);
        let promise = (self.promotion_gain(kind) / ORTHODOX_PROMOTION_GAIN).min(1.0);
        let own = self.profiles[kind.index()].value[0].max(60.0);
        self.set(Term::Material, kind, &[[own * 0.9, own * (1.0 + 0.3 * promise)]]);
        self.set(Term::Threatened, kind, &[[0.0; 2], [0.0; 2], [-6.0, -18.0]]);
        let centrality = self.centrality();
        self.by_square(Term::File, kind, |square, phase| {
            [20.0, 0.0][phase] * (centrality(square).min(0.7) - 0.5)
        });
        let home = rules
            .start
            .board
            .squares_of(crate::board::Piece::new(Color::White, kind))
            .map(|s| geometry.rank(s))
            .min();
        let goal = i32::from(geometry.ranks) - i32::from(rules.promotion.zone.max(1));
        self.by_square(Term::Rank, kind, |square, phase| {
            let home = home.unwrap_or(1);
            let progress = ((geometry.rank(square) - home) as f32
                / (goal - home - 1).max(1) as f32)
                .clamp(0.0, 1.0);
            // Only the main pawn has the terms for passed pawns.
            let late = if is_main { [20.0, 50.0] } else { [70.0, 150.0] };
            14.0 * progress + late[phase] * promise.max(0.3) * progress.powi(3)
        });
        if is_main {
            self.pawn_structure(promise);
        }
    }

    fn pawn_structure(&mut self, promise: f32) {
        let mut by_steps = |term, scale: f32, middle: [i8; PAWN_STEPS], end: [i8; PAWN_STEPS]| {
            let pair =
                |step: usize| [middle[step], end[step]].map(|weight| f32::from(weight) * scale);
            self.fill(term, &std::array::from_fn::<_, PAWN_STEPS, _>(pair));
        };
        by_steps(
            Term::Supported,
            promise.max(0.6),
            [50, 25, 13, 11, 10, 8, 8, 8],
            [45, 30, 13, 7, 7, 6, 6, 6],
        );
        by_steps(
            Term::Phalanx,
            promise.max(0.5),
            [70, 45, 18, 9, 5, 3, 3, 3],
            [100, 60, 20, 6, 2, 1, 1, 1],
        );
        by_steps(
            Term::Passed,
            promise,
            [70, 35, 12, 0, -4, -4, -4, -4],
            [95, 55, 32, 18, 10, 8, 6, 6],
        );
        by_steps(
            Term::PassedFree,
            promise,
            [55, 20, 6, 2, 0, 0, 0, 0],
            [110, 55, 24, 10, 3, 2, 0, 0],
        );
        by_steps(Term::PassedOwnKing, promise, [0; PAWN_STEPS], [-13, -12, -9, -6, -2, -1, 0, 0]);
        by_steps(Term::PassedEnemyKing, promise, [0; PAWN_STEPS], [26, 22, 15, 8, 2, 1, 0, 0]);
        self.fill(Term::Doubled, &[[-8.0, -20.0 * promise.max(0.4)]]);
        self.fill(Term::Isolated, &[[-7.0, -9.0]]);
        self.fill(Term::PawnPushThreat, &[[16.0, 12.0]]);
    }

    fn king(&mut self, kind: Kind) {
        let (advance, centrality, danger) = (self.advance(), self.centrality(), self.danger());
        if !self.rules.is_royal(kind) {
            // A side may have a spare one.
            self.set(Term::Material, kind, &[self.profiles[kind.index()].value]);
        }
        self.by_square(Term::Rank, kind, |square, phase| {
            let from_middle = (advance(square) - 0.55).abs();
            [-150.0 * danger * (advance(square) - 0.08).clamp(0.0, 0.6), -70.0 * from_middle][phase]
        });
        self.by_square(Term::File, kind, |square, phase| {
            [-50.0 * danger * (centrality(square) - 0.3).abs(), 35.0 * centrality(square).min(0.8)]
                [phase]
        });
    }

    /// How much a king has to fear from the armies at the start, up to 1 for orthodox ones.
    fn danger(&self) -> f32 {
        if self.rules.captures_to_hand() {
            return 1.0;
        }
        let non_pawns = starting_army(self.rules);
        let non_pawns = non_pawns.filter(|&kind| kind != self.king && !self.rules.is_pawn(kind));
        let material: f32 = non_pawns.map(|kind| self.profiles[kind.index()].value[0]).sum();
        (material / 6400.0).min(1.0).powi(2)
    }

    fn king_safety(&mut self) {
        let danger = self.danger();
        let scaled = |middle: f32| [middle * danger, 0.0];
        self.fill(
            Term::KingAttackers,
            &[0.0, 0.0, 12.0, 40.0, 85.0, 130.0, 170.0, 200.0].map(scaled),
        );
        self.fill(Term::WeakRing, &[0.0, 6.0, 18.0, 28.0].map(scaled));
        self.fill(Term::Shelter, &[16.0, 9.0, -14.0, -8.0].map(scaled));
    }
}
