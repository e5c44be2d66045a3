//! Checks one position of a suite.

use super::case::Case;
use crate::engine::Engine;
use crate::eval::Evaluator;
use crate::game::{Game, Move};
use crate::search::{Limits, Score};

pub struct Judge {
    pub game: Game,
    pub evaluator: Evaluator,
    /// For searches. The depth limits counts too.
    pub limits: Limits,
}

/// With what was found.
pub enum CaseResult {
    Passed(String),
    Failed(String),
    Skipped,
}

/// What a check found, or how it failed. `None` if the case does not ask for it.
type Finding = Result<Option<String>, String>;

impl Judge {
    pub fn verdict(&self, case: &Case) -> CaseResult {
        match self.findings(case) {
            Ok(findings) if findings.is_empty() => CaseResult::Skipped,
            Ok(findings) => CaseResult::Passed(findings.join(", ")),
            Err(why) => CaseResult::Failed(why),
        }
    }

    /// The cheapest checks come first, and the first failure ends them.
    fn findings(&self, case: &Case) -> Result<Vec<String>, String> {
        let (game, _) = self.game.with_fen(&case.fen).map_err(|error| error.to_string())?;
        let found = [list(case, &game)?, self.count(case, &game)?, self.search(case, &game)?];
        Ok(found.into_iter().flatten().collect())
    }

    fn count(&self, case: &Case, game: &Game) -> Finding {
        let is_wanted = |row: &&(u32, u64)| self.limits.depth.is_none_or(|most| row.0 <= most);
        let mut deepest = None;
        for &(depth, expected) in case.counts.iter().filter(is_wanted) {
            let counted: u64 = match depth {
                0 => 1,
                _ => game.perft_by_move(depth, case.roll).iter().map(|(_, count)| count).sum(),
            };
            if counted != expected {
                return Err(format!("D{depth} is {counted}, expected {expected}"));
            }
            deepest = Some(format!("D{depth} {counted}"));
        }
        Ok(deepest)
    }

    fn search(&self, case: &Case, game: &Game) -> Finding {
        if !case.needs_search() {
            return Ok(None);
        }
        if case.mate == Some(0)
            && let Some(outcome) = game.outcome()
        {
            return Ok(Some(outcome.to_string()));
        }
        // A new engine, so that no verdict depends on which thread searched what before.
        let mut engine = Engine::default();
        engine.settings.move_overhead = 0;
        engine.use_evaluator(&self.evaluator);
        engine.prepare(game).map_err(|why| why.to_string())?;
        let mate = case.mate.filter(|&moves| moves > 0).map(i32::unsigned_abs);
        let limits = Limits { mate, roll: case.roll, ..self.limits.clone() };
        let report = engine.think(game, &limits);
        let line = report.lines.first().ok_or("there is no legal move")?;
        let (mv, score) = (line.moves[0], line.score);
        let san = |mv| game.clone().san(mv);
        let found =
            format!("{} ({score}, depth {}, {} nodes)", san(mv), report.depth, report.nodes);

        if !case.best.is_empty() && !case.best.contains(&mv) {
            let best: Vec<String> = case.best.iter().copied().map(san).collect();
            Err(format!("{found}, expected {}", best.join(" or ")))
        } else if case.avoid.contains(&mv) {
            Err(format!("{found}, which is to be avoided"))
        } else if let Some(expected) = case.mate.and_then(|moves| unmet_mate(moves, score)) {
            Err(format!("{found}, expected {expected}"))
        } else {
            Ok(Some(found))
        }
    }
}

/// What `dm` asks for, unless the score bears it out.
fn unmet_mate(moves: i32, score: Score) -> Option<String> {
    let found = if let Score::Mate(found) = score { found } else { 0 };
    let is_met = found.signum() == moves.signum() && found.abs() <= moves.abs();
    (!is_met).then(|| match moves {
        0 => "no forced win".into(),
        1.. => format!("a win in {moves}"),
        _ => format!("a loss in {}", -moves),
    })
}

fn list(case: &Case, game: &Game) -> Finding {
    let Some(written) = &case.legal else { return Ok(None) };
    let (mut listed, mut faults) = (Vec::<Move>::new(), Vec::new());
    for text in written {
        match game.parse_move(text, case.roll) {
            Ok(legal) => listed.push(legal),
            Err(error) => faults.push(format!("the list has the {error}")),
        }
    }
    let legal = game.legal_moves(case.roll);
    let left_out = legal.iter().filter(|legal| !listed.contains(legal));
    let left_out: Vec<String> = left_out.map(|&legal| game.coordinates(legal)).collect();
    if !left_out.is_empty() {
        faults.push(format!("the list lacks {}", left_out.join(" ")));
    }
    if faults.is_empty() {
        Ok(Some(format!("{} legal", legal.len())))
    } else {
        Err(faults.join("; "))
    }
}
