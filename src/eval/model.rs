//! A game's weights, baked into the tables that the evaluation reads.

use std::sync::Arc;

use super::network::{Network, Parameters};
use super::pair::{FULL_PHASE, Pair};
use super::profile::Profile;
use super::regions::Regions;
use super::tally::{MOST_MOVES, Sum, mobility_features, placement_features};
use super::terms::{Term, Weights};
use super::{EvalFile, Scratch, WeightsFile, defaults};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, cpu};
use crate::game::{Move, Position, Tables};

/// No evaluation is further from zero, so none is taken for a forced win.
const LIMIT: i32 = 20_000;
/// A king outweighs any exchange.
const KING_VALUE: i32 = 30_000;

pub struct Model<B> {
    pub(super) tables: Arc<Tables<B>>,
    pub(super) weights: Weights,
    pub(super) network: Option<Network>,
    pub(super) rounded: Box<[Pair; Term::SLOTS]>,
    pub(super) placement: Box<[[Pair; 256]; Piece::SLOTS]>,
    pub(super) mobility: Box<[[Pair; MOST_MOVES as usize + 1]; Kind::SLOTS]>,
    pub(super) regions: Regions<B>,
    values: [i32; Kind::SLOTS],
    /// What each kind adds to the phase; nothing for pawns.
    pub(super) force: [i32; Kind::SLOTS],
    start_force: i32,
    /// The kinds that may capture or promote although their tables show no attack on an enemy.
    unforeseen: KindSet,
    /// The kinds other than the king and the main pawn, cheapest first, each
    /// with whether it is worth clearly more than the one before.
    pub(super) officers: Vec<(Kind, bool)>,
}

pub struct Judgement<B> {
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
        match EvalFile::trained_for(&tables.variant) {
            Some(file) => Self::from_file(tables, &file).expect("a game's own network fits it"),
            None => Self::tuned(tables),
        }
    }

    /// With no network, and the weights that were tuned for these rules or else derived ones.
    pub fn tuned(tables: Arc<Tables<B>>) -> Self {
        let tuned = WeightsFile::tuned_for(&tables.variant);
        Self::weighted(tables, tuned.as_ref()).expect("weights with a game's fingerprint fit it")
    }

    pub fn from_file(tables: Arc<Tables<B>>, file: &EvalFile) -> Result<Self, String> {
        let model = Self::weighted(tables, Some(&file.weights))?;
        let network = file.network.as_ref().map(|parameters| {
            Network::new(&model.tables.variant, parameters).ok_or_else(|| {
                format!("{} is damaged: its network has the wrong size", file.weights.source)
            })
        });
        Ok(Model { network: network.transpose()?, ..model })
    }

    /// With no network, and derived weights wherever the file has none.
    pub fn weighted(tables: Arc<Tables<B>>, file: Option<&WeightsFile>) -> Result<Self, String> {
        let profiles = Profile::of_each_kind(&tables);
        let mut weights = defaults::weights(&tables.variant, &profiles, tables.pawns.kind);
        file.map_or(Ok(()), |file| file.apply(&tables.variant, &mut weights))?;
        Ok(Self::with_weights(tables, &profiles, weights))
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    pub fn network(&self) -> Option<Parameters> {
        self.network.as_ref().map(Network::parameters)
    }

    pub fn derived_weights(&self) -> Weights {
        defaults::weights(
            &self.tables.variant,
            &Profile::of_each_kind(&self.tables),
            self.tables.pawns.kind,
        )
    }

    fn with_weights(tables: Arc<Tables<B>>, profiles: &[Profile], weights: Weights) -> Self {
        let variant = &*tables.variant;
        let worth = |features: &[(usize, f32)]| {
            Pair::rounded([0, 1].map(|phase| {
                features.iter().map(|&(slot, count)| weights[slot][phase] * count).sum()
            }))
        };
        let mut placement = Box::new([[Pair::default(); 256]; Piece::SLOTS]);
        let mut mobility = Box::new([[Pair::default(); MOST_MOVES as usize + 1]; Kind::SLOTS]);
        let (mut values, mut force) = ([0; Kind::SLOTS], [0; Kind::SLOTS]);
        for (kind, profile) in variant.kinds().zip(profiles) {
            for piece in Color::BOTH.map(|color| Piece::new(color, kind)) {
                for square in tables.board.squares() {
                    placement[piece.index()][square.index()] =
                        worth(&placement_features(variant, piece, square));
                }
            }
            mobility[kind.index()] =
                std::array::from_fn(|moves| worth(&mobility_features(kind, moves as u32)));
            let usual_moves =
                if kind == tables.pawns.kind { 0 } else { (0.7 * profile.moves[0]).round() as u32 };
            let typical = worth(&[(Term::Material.of(kind, 0), 1.0)])
                + worth(&mobility_features(kind, usual_moves));
            values[kind.index()] = typical.blend(FULL_PHASE / 2).clamp(20, 5000);
            if kind != variant.royal && !variant.is_pawn(kind) {
                force[kind.index()] = profile.value[0].min(5000.0) as i32;
            }
        }
        values[variant.royal.index()] = KING_VALUE;
        Model {
            rounded: Box::new(std::array::from_fn(|slot| Pair::rounded(weights[slot]))),
            regions: Regions::new(&tables),
            start_force: variant.start.pieces().map(|(_, piece)| force[piece.kind().index()]).sum(),
            unforeseen: (variant.kinds().filter(|&kind| {
                let is_intricate = |color| tables.mover(Piece::new(color, kind)).is_intricate();
                variant.promotion.promoters.has(kind) || Color::BOTH.into_iter().any(is_intricate)
            }))
            .collect(),
            officers: officers(&tables, profiles),
            network: None,
            placement,
            mobility,
            values,
            force,
            weights,
            tables,
        }
    }

    /// What a piece is worth in an exchange, in centipawns.
    #[inline(always)]
    pub fn value(&self, kind: Kind) -> i32 {
        self.values[kind.index()]
    }

    /// What a piece gains by standing on a move's target instead of its origin.
    #[inline(always)]
    pub fn placement_gain(&self, piece: Piece, chosen: Move) -> i32 {
        let worth = &self.placement[piece.index()];
        (worth[chosen.to().index()] + -worth[chosen.from().index()]).blend(FULL_PHASE / 2)
    }

    #[inline(always)]
    pub(super) fn phase(&self, force: [i32; 2]) -> i32 {
        (FULL_PHASE * (force[0] + force[1]) / self.start_force.max(1)).min(FULL_PHASE)
    }

    /// Judges the position at a ply of the line that `scratch` has followed. Both kings must be
    /// on the board.
    #[inline(always)]
    pub fn judge(&self, position: &Position<B>, scratch: &mut Scratch, ply: usize) -> Judgement<B> {
        let mut judgement = self.judge_terms(position, scratch);
        if let (Some(network), Some(phase)) = (&self.network, judgement.phase) {
            let (side, terms) = (position.side_to_move(), judgement.score);
            let correction = scratch.accumulators.correction(network, ply, side, terms, phase);
            judgement.score = (terms + correction).clamp(-LIMIT, LIMIT);
        }
        judgement
    }

    /// The evaluation of one position, outside any search.
    pub fn score(&self, position: &Position<B>, scratch: &mut Scratch) -> i32 {
        scratch.begin(self, position);
        self.judge(position, scratch, 0).score
    }

    /// The score and the middle game's share that a network would be given, if it would be asked.
    pub fn network_input(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch,
    ) -> Option<(i32, f32)> {
        let Judgement { score, phase, .. } = self.judge_terms(position, scratch);
        Some((score, phase? as f32 / FULL_PHASE as f32))
    }

    pub(super) fn judge_terms(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch,
    ) -> Judgement<B> {
        cpu::fastest(
            #[inline(always)]
            || {
                let (total, structure) = scratch.pawns.look_up(self, position);
                let mut sum = Sum { model: self, total };
                let (force, idle) = self.tally_pieces(position, structure, &mut sum);
                let phase = self.phase(force);
                let blended = sum.total.blend(phase);
                let for_white = self.judge_ending(position, blended, force);
                // A network would only blur the way to mate a lone king.
                let is_alone = |color| !position.of_color(color).several();
                let is_final = for_white != blended && Color::BOTH.into_iter().any(is_alone);
                Judgement {
                    score: for_white.clamp(-LIMIT, LIMIT) * position.side_to_move().sign(),
                    idle: idle & !position.of_kinds(self.unforeseen),
                    phase: (!is_final).then_some(phase),
                }
            },
        )
    }
}

fn officers<B: Bitboard>(tables: &Tables<B>, profiles: &[Profile]) -> Vec<(Kind, bool)> {
    let value = |kind: Kind| profiles[kind.index()].value[0];
    let mut kinds: Vec<Kind> =
        tables.kinds.without(tables.variant.royal).without(tables.pawns.kind).collect();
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
