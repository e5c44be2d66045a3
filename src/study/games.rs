//! Games of the engine against itself, and what their results say.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Estimate, StudyPlan, TimeLimit};
use crate::arena::{JobSource, OpeningGenerator, OpeningStyle, SpawnError, WorkerPool};
use crate::board::Color;
use crate::engine::Engine;
use crate::eval::Evaluator;
use crate::game::{Ending, Game, Outcome, Roll};
use crate::search::{Limits, STACK_BYTES};
use crate::statistics::{GameCounts, Pairs, white_score_range};

/// A game that is longer is given up, and counts as a draw.
pub const MOST_PLIES: usize = 1000;
/// The material is noted once in so many plies.
const SAMPLE_GAP: usize = 5;

pub struct StudyGame {
    /// `None` if it was given up.
    pub outcome: Option<Outcome>,
    pub plies: usize,
    /// In some quiet positions, White's lead in each kind.
    pub material: Vec<Vec<i8>>,
    /// Of the position after the opening, and of every move from there.
    hash: u64,
}

#[derive(Clone, Copy)]
pub struct StudyMatch<'a> {
    pub game: &'a Game,
    pub evaluator: &'a Evaluator,
    pub nodes: u64,
    pub plan: &'a StudyPlan<'a>,
}

struct GameSource<'a> {
    study_match: StudyMatch<'a>,
    limit: TimeLimit<'a>,
    begun: u64,
    games: Vec<StudyGame>,
    seen: HashSet<u64>,
}

impl JobSource for GameSource<'_> {
    type Job = u64;
    type Output = Option<StudyGame>;
    type Error = SpawnError;

    /// Games that have begun are finished, since dropping them would favour the short ones.
    fn next_job(&mut self) -> Result<Option<u64>, SpawnError> {
        self.begun += 1;
        Ok((self.begun == 1 || !self.limit.is_over()).then_some(self.begun))
    }

    fn finish(&mut self, game: Option<StudyGame>) -> Result<ControlFlow<()>, SpawnError> {
        self.games.extend(game.filter(|game| self.seen.insert(game.hash)));
        (self.study_match.plan.progress)(format!("Playing: {} games", self.games.len()));
        Ok(ControlFlow::Continue(()))
    }
}

impl StudyMatch<'_> {
    /// No game is there twice.
    pub fn run(self, style: OpeningStyle, limit: TimeLimit) -> Result<Vec<StudyGame>, SpawnError> {
        let mut source = GameSource {
            study_match: self,
            limit,
            begun: 0,
            games: Vec::new(),
            seen: HashSet::new(),
        };
        WorkerPool { threads: self.plan.threads, stack_bytes: STACK_BYTES }.run(
            &mut source,
            || {
                let (mut engine, mut openings) =
                    (Engine::new(0), OpeningGenerator::new(self.game, style));
                engine.settings.hash_mb = 1;
                engine.use_evaluator(self.evaluator);
                move |number| {
                    let mut rng =
                        Xoshiro256PlusPlus::seed_from_u64(self.plan.seed.wrapping_add(number));
                    self.play(openings.generate(&mut rng), &mut engine, &mut rng)
                }
            },
        )?;
        Ok(source.games)
    }

    fn play(
        &self,
        mut game: Game,
        engine: &mut Engine,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<StudyGame> {
        let (mut plies, mut material, mut hasher) =
            (game.moves_made().len(), Vec::new(), DefaultHasher::new());
        let mut quiet_plies = 0;
        game.fen().hash(&mut hasher);
        engine.new_game();
        while game.outcome().is_none() && plies < MOST_PLIES {
            if self.plan.interrupted.load(std::sync::atomic::Ordering::Relaxed) {
                return None;
            }
            let roll = game.rules().dice.map(|_| Roll::random(rng));
            let mv = engine
                .think(&game, &Limits { nodes: Some(self.nodes), roll, ..Limits::default() })
                .best_move()?;
            // Neither side has just taken or is about to, so no exchange is half done.
            quiet_plies =
                if game.victim(mv).is_some() || game.in_check() { 0 } else { quiet_plies + 1 };
            if quiet_plies >= 2 && plies % SAMPLE_GAP == 0 {
                material.push(material_lead(&game));
            }
            mv.hash(&mut hasher);
            game.play(mv);
            plies += 1;
        }
        Some(StudyGame { outcome: game.outcome(), plies, material, hash: hasher.finish() })
    }
}

/// Pieces that can be dropped count as those on the board do.
fn material_lead(game: &Game) -> Vec<i8> {
    let (rules, mut lead) = (game.rules(), vec![0i8; game.rules().pieces.len()]);
    let held = rules.drops.as_ref().and_then(|_| game.setup().hands).unwrap_or_default();
    for piece in game.piece_list().into_iter().map(|(piece, _)| piece).chain(held) {
        lead[piece.kind().index()] =
            lead[piece.kind().index()].saturating_add(piece.color().sign() as i8);
    }
    lead
}

impl StudyGame {
    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub fn white_half_points(&self) -> usize {
        self.outcome
            .and_then(|outcome| outcome.winner)
            .map_or(1, |winner| 2 * usize::from(winner == Color::White))
    }
}

/// What a set of games says of the rules.
pub struct Balance {
    /// White's.
    pub results: GameCounts,
    /// In moves, from the shortest.
    pub lengths: Vec<usize>,
    /// How many games ended in each way, with and without a winner, the commonest first.
    pub endings: Vec<(String, usize)>,
}

impl Balance {
    pub fn of(games: &[StudyGame]) -> Balance {
        let (mut results, mut endings) = (GameCounts([0; 3]), BTreeMap::<String, usize>::new());
        for game in games {
            results.0[game.white_half_points()] += 1;
            *endings
                .entry(game.outcome.map_or_else(
                    || format!("Given up after {} moves", MOST_PLIES / 2),
                    ending_name,
                ))
                .or_default() += 1;
        }
        let (mut lengths, mut endings) = (
            Vec::from_iter(games.iter().map(|game| game.plies.div_ceil(2))),
            Vec::from_iter(endings),
        );
        lengths.sort_unstable();
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.1));
        Balance { results, lengths, endings }
    }

    pub fn white_score(&self) -> Estimate {
        share(self.results)
    }

    pub fn draw_rate(&self) -> Estimate {
        let [losses, draws, wins] = self.results.0;
        share(GameCounts([losses + wins, 0, draws]))
    }

    /// The length that this share of the games does not pass.
    pub fn length_at(&self, share: f64) -> usize {
        self.lengths
            .get((share * self.lengths.len().saturating_sub(1) as f64).round() as usize)
            .copied()
            .unwrap_or(0)
    }
}

/// With Wilson's range.
fn share(counts: GameCounts) -> Estimate {
    if counts.games() == 0 {
        return Estimate { value: 0.5, low: 0.0, high: 1.0 };
    }
    let (low, high) = white_score_range(Pairs([0; 5]), counts);
    Estimate { value: counts.score(), low: low.min(counts.score()), high: high.max(counts.score()) }
}

/// The same for both colours.
fn ending_name(outcome: Outcome) -> String {
    match (outcome.winner, outcome.ending) {
        (Some(_), Ending::Checkmate) => "Win by checkmate".into(),
        (Some(winner), _) => outcome.to_string().replace(&format!("{winner} wins"), "Win"),
        (None, _) => outcome.to_string(),
    }
}
