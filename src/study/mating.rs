//! Which pieces win against a bare king, alone and in pairs, by the endgame tables.

use std::time::{Duration, Instant};

use super::{StudyPlan, TimeLimit};
use crate::board::{Color, Kind, KindSet, Piece};
use crate::endgame::{EndgameError, Material, Metric, TableHost, TableName, Tablebase};
use crate::game::Game;
use crate::rules::{Definition, Findings, Rules};

/// Material wins in general if it does from this share of the placements. Where a piece hangs it does not.
const GENERAL_WIN: f64 = 0.75;
/// Single pieces are solved even in a study that is too short for them.
const LEAST_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct MatingTable {
    /// Why there is none.
    pub refusal: Option<EndgameError>,
    /// Baring would win with any piece, so that rule is left out.
    pub ignores_baring: bool,
    /// Single pieces, then the pairs of those that do not win alone.
    pub endings: Vec<MatingEnding>,
    /// The names of those that there was no time for.
    pub unsolved: Vec<String>,
}

pub struct MatingEnding {
    pub kinds: Vec<Kind>,
    pub name: String,
    /// The share of the placements with the stronger side to move.
    pub won: f64,
    /// In moves.
    pub longest: Option<i32>,
}

impl MatingEnding {
    pub fn wins_in_general(&self) -> bool {
        self.won >= GENERAL_WIN
    }
}

struct StudyHost<'a> {
    plan: &'a StudyPlan<'a>,
    limit: TimeLimit<'a>,
}

impl TableHost for StudyHost<'_> {
    fn load(&mut self, name: &TableName) -> Option<Vec<u8>> {
        self.plan.tables.as_ref()?.read(name)
    }

    fn goes_on(&mut self, name: &TableName, _: u16) -> bool {
        (self.plan.progress)(format!("Solving {}", name.ending));
        !self.limit.is_over()
    }

    fn uses_all_cores(&self) -> bool {
        true
    }

    /// A table that could not even be filled in the time is not begun.
    fn free_memory(&self) -> u64 {
        const BYTES_A_SECOND: f64 = 100e6;
        let by_time =
            (BYTES_A_SECOND * self.limit.left().as_secs_f64() * self.plan.threads as f64) as u64;
        by_time.min(crate::search::available_memory().unwrap_or(u64::MAX))
    }
}

impl MatingTable {
    pub fn new(game: &Game, kinds: &[Kind], plan: &StudyPlan, limit: TimeLimit) -> MatingTable {
        let without_baring = without_baring(game);
        let game = without_baring.as_ref().unwrap_or(game);
        let mut table =
            MatingTable { ignores_baring: without_baring.is_some(), ..MatingTable::default() };
        let rules = game.rules();
        let pieces: Vec<Kind> = kinds
            .iter()
            .copied()
            .filter(|&kind| !rules.is_royal(kind) && !must_promote_first(rules, kind))
            .collect();
        let solve = |table: &mut MatingTable, kinds: Vec<Kind>, limit| {
            // A new tablebase lets go of the last ending's memory.
            let mut tablebase =
                Tablebase::new(game).map_err(|why| table.refusal = Some(why)).ok()?;
            let material =
                Material::new(rules, kinds.iter().map(|&kind| Piece::new(Color::White, kind)));
            let name = material.name(rules);
            if tablebase.solve(&material, Metric::ToWin, &mut StudyHost { plan, limit }).is_err() {
                table.unsolved.push(name);
                return None;
            }
            let summary = tablebase.set().summary(&material, Color::White)?;
            let won = summary.counts[0] as f64 / summary.counts.iter().sum::<u64>().max(1) as f64;
            table.endings.push(MatingEnding {
                kinds,
                name,
                won,
                longest: summary.longest.and_then(|longest| longest.1.moves()),
            });
            Some(())
        };
        let patient = TimeLimit { end: limit.end.max(Instant::now() + LEAST_TIME), ..limit };
        pieces.iter().for_each(|&kind| _ = solve(&mut table, vec![kind], patient));
        let minors: Vec<Kind> = pieces
            .into_iter()
            .filter(|&kind| table.wins_alone(rules, kind) == Some(false))
            .collect();
        for (index, &one) in minors.iter().enumerate() {
            minors[index..]
                .iter()
                .for_each(|&other| _ = solve(&mut table, vec![other, one], limit));
        }
        table
    }

    /// `None` if the tables cannot say.
    pub fn wins_alone(&self, rules: &Rules, kind: Kind) -> Option<bool> {
        if self.refusal.is_none() && (rules.is_royal(kind) || must_promote_first(rules, kind)) {
            return Some(false);
        }
        self.endings.iter().find(|ending| ending.kinds == [kind]).map(MatingEnding::wins_in_general)
    }
}

fn must_promote_first(rules: &Rules, kind: Kind) -> bool {
    rules.is_pawn(kind) && !rules.promotes_to(kind).is_empty()
}

fn without_baring(game: &Game) -> Option<Game> {
    let definition = Definition { baring: KindSet::EMPTY, ..Definition::clone(game.rules()) };
    let has_baring = !game.rules().baring.is_empty();
    has_baring.then(|| Game::new(Rules::new(definition, Findings::default()).ok()?).ok())?
}
