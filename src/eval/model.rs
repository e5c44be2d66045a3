//! A game's weights, baked into the tables that the evaluation reads.

use std::sync::Arc;

use super::error::{Damage, EvalFileError};
use super::families::{Families, starting_army};
use super::network::{Network, NetworkWeights};
use super::profile::Profile;
use super::regions::Regions;
use super::sink::{MOST_MOVES, WeightedSum, mobility_features, placement_features};
use super::tapered::{FULL_PHASE, TaperedScore};
use super::terms::{Term, Weights};
use super::values::PieceValues;
use super::{DiceModel, EvalCache, EvalFile, WeightsFile, danger, defaults, dice};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, cpu};
use crate::game::{Move, Position, Tables};

/// No evaluation is further from zero, so none is taken for a forced win.
const LIMIT: i32 = 20_000;

pub struct Model<B> {
    pub(super) tables: Arc<Tables<B>>,
    pub(super) weights: Weights,
    pub(super) network: Option<Network>,
    pub(super) dice: Option<DiceModel<B>>,
    pub(super) rounded: Box<[TaperedScore; Term::SLOTS]>,
    pub(super) placement: Box<[[TaperedScore; 256]; Piece::SLOTS]>,
    pub(super) mobility: Box<[[TaperedScore; MOST_MOVES as usize + 1]; Kind::SLOTS]>,
    pub(super) regions: Regions<B>,
    pub(super) families: Families,
    pub(super) values: PieceValues,
    /// What each kind adds to the phase; nothing for pawns.
    pub(super) material: [i32; Kind::SLOTS],
    /// With this much or more, the phase is full.
    start_material: i32,
    score_scale: i32,
    /// The phase of a usual position.
    usual_phase: i32,
    /// The kinds that may capture or promote although their tables show no attack on an enemy.
    unforeseen: KindSet,
    /// The kinds other than the king and the main pawn, cheapest first, each
    /// with whether it is worth clearly more than the one before.
    pub(super) non_pawns: Vec<(Kind, bool)>,
    /// By kind, its class of value for move ordering.
    pub(super) classes: [u8; Kind::SLOTS],
}

pub struct Evaluation<B> {
    /// In centipawns, for the side to move.
    pub score: i32,
    /// Pieces that were seen to have no capture or promotion, en passant aside.
    pub idle: B,
    /// The middle game's share, of [`FULL_PHASE`]. Absent where a rule for endings has the last word.
    pub(super) phase: Option<i32>,
}

impl<B: Bitboard> Model<B> {
    /// With the network that was trained for these rules, if one was.
    pub fn new(tables: Arc<Tables<B>>) -> Self {
        match EvalFile::trained_for(&tables.rules) {
            Some(file) => Self::from_file(tables, &file).expect("a game's own network fits it"),
            None => Self::tuned(tables),
        }
    }

    /// With no network, and the weights that were tuned for these rules or else derived ones.
    pub fn tuned(tables: Arc<Tables<B>>) -> Self {
        let tuned = WeightsFile::tuned_for(&tables.rules);
        Self::weighted(tables, tuned.as_ref()).expect("weights with a game's fingerprint fit it")
    }

    pub fn from_file(tables: Arc<Tables<B>>, file: &EvalFile) -> Result<Self, EvalFileError> {
        let model = Self::weighted(tables, Some(&file.weights))?;
        let network = file.network.as_ref().map(|weights| {
            Network::new(&model.tables.rules, weights)
                .ok_or_else(|| Damage::NetworkSize.in_file(&file.weights.source))
        });
        Ok(Model { network: network.transpose()?, ..model })
    }

    /// With no network, and derived weights wherever the file has none.
    pub fn weighted(
        tables: Arc<Tables<B>>,
        file: Option<&WeightsFile>,
    ) -> Result<Self, EvalFileError> {
        let profiles = Profile::of_each_kind(&tables);
        let families = Families::of(&tables, &profiles);
        let mut weights = defaults::weights(&tables.rules, &profiles, tables.pawns.kind, &families);
        file.map_or(Ok(()), |file| file.apply(&tables.rules, &mut weights))?;
        Ok(Self::with_weights(tables, &profiles, families, weights))
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The size of this game's scores, as a percentage of those in chess.
    pub fn score_scale(&self) -> i32 {
        self.score_scale
    }

    pub fn tables(&self) -> &Tables<B> {
        &self.tables
    }

    /// What having the move is worth, in centipawns, in the phase where it counts most.
    pub fn tempo(&self) -> i32 {
        let tempo = self.rounded[Term::Tempo.at(0)];
        tempo.middle().abs().max(tempo.end().abs())
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    pub fn network(&self) -> Option<NetworkWeights> {
        self.network.as_ref().map(Network::weights)
    }

    pub fn derived_weights(&self) -> Weights {
        defaults::weights(
            &self.tables.rules,
            &Profile::of_each_kind(&self.tables),
            self.tables.pawns.kind,
            &self.families,
        )
    }

    fn with_weights(
        tables: Arc<Tables<B>>,
        profiles: &[Profile],
        families: Families,
        weights: Weights,
    ) -> Self {
        let rules = &*tables.rules;
        let worth = |features: &[(usize, f32)]| {
            TaperedScore::rounded([0, 1].map(|phase| {
                features.iter().map(|&(slot, count)| weights[slot][phase] * count).sum()
            }))
        };
        let mut placement = Box::new([[TaperedScore::default(); 256]; Piece::SLOTS]);
        let mut mobility =
            Box::new([[TaperedScore::default(); MOST_MOVES as usize + 1]; Kind::SLOTS]);
        let (mut worths, mut material) = ([0; Kind::SLOTS], [0; Kind::SLOTS]);
        // Where captures come back, the middle game never ends.
        let phase = if rules.captures_to_hand() { FULL_PHASE } else { FULL_PHASE / 2 };
        for (kind, profile) in rules.kinds().zip(profiles) {
            for piece in Color::BOTH.map(|color| Piece::new(color, kind)) {
                for square in tables.board.squares() {
                    placement[piece.index()][square.index()] =
                        worth(&placement_features(rules, piece, square));
                }
            }
            mobility[kind.index()] =
                std::array::from_fn(|moves| worth(&mobility_features(kind, moves as u32)));
            let usual_moves =
                if kind == tables.pawns.kind { 0 } else { (0.7 * profile.moves[0]).round() as u32 };
            let typical = worth(&[(Term::Material.of(kind, 0), 1.0)])
                + worth(&mobility_features(kind, usual_moves));
            worths[kind.index()] = typical.blend(phase);
            if kind != families.king && !families.other_royals.has(kind) && !rules.is_pawn(kind) {
                material[kind.index()] = profile.value[0].min(5000.0) as i32;
            }
        }
        let in_hand = |kind| worth(&[(Term::Hand.of(kind, 0), 1.0)]).blend(phase);
        let values = PieceValues::new(&tables, &families, worths, in_hand);
        let at_start = starting_army(rules).map(|kind| material[kind.index()]).sum();
        let non_pawns = non_pawns(&tables, &families, profiles);
        Model {
            rounded: Box::new(std::array::from_fn(|slot| TaperedScore::rounded(weights[slot]))),
            regions: Regions::new(&tables),
            start_material: if rules.captures_to_hand() { 1 } else { at_start },
            unforeseen: (rules.kinds().filter(|&kind| {
                let needs_path_walk =
                    |color| tables.move_table(Piece::new(color, kind)).needs_path_walk();
                rules.promotion.promoters.has(kind) || Color::BOTH.into_iter().any(needs_path_walk)
            }))
            .collect(),
            classes: danger::classes(&non_pawns),
            non_pawns,
            usual_phase: phase,
            score_scale: values.score_scale(rules),
            network: None,
            dice: rules.dice.map(|_| DiceModel::new(tables.clone(), &values.in_exchange)),
            families,
            placement,
            mobility,
            values,
            material,
            weights,
            tables,
        }
    }

    /// What a piece is worth in an exchange, in centipawns.
    #[inline(always)]
    pub fn value(&self, kind: Kind) -> i32 {
        self.values.in_exchange[kind.index()]
    }

    /// A side's pieces. Walls are among White's on the board, but belong to nobody.
    #[inline(always)]
    pub(super) fn army(&self, position: &Position<B>, color: Color) -> B {
        position.of_color(color) & !self.walls(position)
    }

    /// As [`Position::walls`], with no look at the rules.
    #[inline(always)]
    pub(super) fn walls(&self, position: &Position<B>) -> B {
        self.families.wall.map_or(B::EMPTY, |wall| position.of_kind(wall))
    }

    /// What a piece gains by standing on a move's target instead of its origin.
    #[inline(always)]
    pub fn placement_gain(&self, piece: Piece, mv: Move) -> i32 {
        let worth = &self.placement[piece.index()];
        (worth[mv.to().index()] + -worth[mv.from().index()]).blend(self.usual_phase)
    }

    #[inline(always)]
    pub(super) fn phase(&self, material: [i32; 2]) -> i32 {
        (FULL_PHASE * (material[0] + material[1]) / self.start_material.max(1)).min(FULL_PHASE)
    }

    #[inline(always)]
    pub(super) fn phase_of(&self, position: &Position<B>) -> i32 {
        let worth =
            |kind: Kind| self.material[kind.index()] * position.of_kind(kind).count() as i32;
        self.phase([self.tables.kinds.map(worth).sum(), 0])
    }

    /// From 1 with the armies of the start to 0 with only kings and pawns.
    pub fn middle_share_of(&self, position: &Position<B>) -> f32 {
        self.phase_of(position) as f32 / FULL_PHASE as f32
    }

    /// Evaluates the position at a ply of the line that `cache` has followed. The game must
    /// not have ended with the loss of a king.
    #[inline(always)]
    pub fn evaluate(
        &self,
        position: &Position<B>,
        cache: &mut EvalCache,
        ply: usize,
    ) -> Evaluation<B> {
        let mut evaluation = self.evaluate_terms(position, cache);
        if let (Some(network), Some(phase)) = (&self.network, evaluation.phase) {
            let terms = evaluation.score;
            let correction = cache.accumulators.correction(network, ply, position, terms, phase);
            evaluation.score = (terms + correction).clamp(-LIMIT, LIMIT);
        }
        evaluation
    }

    /// The evaluation of one position, outside any search.
    pub fn score(&self, position: &Position<B>, cache: &mut EvalCache) -> i32 {
        cache.begin(self, position);
        match self.dice {
            Some(_) => dice::log_odds(self.evaluate_before_roll(position, cache, 0)),
            None => self.evaluate(position, cache, 0).score,
        }
    }

    /// The score and the middle game's share that a network would be given, if it would be asked.
    pub fn network_input(
        &self,
        position: &Position<B>,
        cache: &mut EvalCache,
    ) -> Option<(i32, f32)> {
        if let Some(model) = &self.dice {
            return Some((
                dice::log_odds(model.evaluate(position)),
                self.middle_share_of(position),
            ));
        }
        let Evaluation { score, phase, .. } = self.evaluate_terms(position, cache);
        Some((score, phase? as f32 / FULL_PHASE as f32))
    }

    pub(super) fn evaluate_terms(
        &self,
        position: &Position<B>,
        cache: &mut EvalCache,
    ) -> Evaluation<B> {
        cpu::fastest(
            #[inline(always)]
            || {
                let (total, structure) = cache.pawns.look_up(self, position);
                let mut sum = WeightedSum { model: self, total };
                let (material, idle) = self.add_piece_features(position, structure, &mut sum);
                let phase = self.phase(material);
                let blended = sum.total.blend(phase);
                let for_white = self.scale_endgame(position, blended, material);
                // A network would only blur the way to mate a bare king.
                let is_alone = |color| !self.army(position, color).several();
                let is_final = for_white != blended && Color::BOTH.into_iter().any(is_alone);
                Evaluation {
                    score: for_white.clamp(-LIMIT, LIMIT) * position.side_to_move().sign(),
                    idle: idle & !position.of_kinds(self.unforeseen),
                    phase: (!is_final).then_some(phase),
                }
            },
        )
    }
}

fn non_pawns<B: Bitboard>(
    tables: &Tables<B>,
    families: &Families,
    profiles: &[Profile],
) -> Vec<(Kind, bool)> {
    let value = |kind: Kind| profiles[kind.index()].value[0];
    let kinds = tables.kinds.without(families.king).without(tables.pawns.kind);
    let is_common = |&kind: &Kind| Some(kind) != families.wall && !families.other_royals.has(kind);
    let mut kinds: Vec<Kind> = kinds.filter(is_common).collect();
    kinds.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    let mut class_value = 0.0;
    let classify = |kind| {
        let is_dearer = value(kind) > 1.25 * class_value;
        if is_dearer {
            class_value = value(kind);
        }
        (kind, is_dearer)
    };
    kinds.into_iter().map(classify).collect()
}
