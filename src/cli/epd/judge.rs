//! Checks one position of a suite.

use super::suite::Case;
use crate::engine::{Engine, Game};
use crate::game::Move;
use crate::search::{Limits, Score};

pub struct Judge {
    pub game: Game,
    /// For searches. The depth limits counts too.
    pub limits: Limits,
}

/// With what was found.
pub enum Verdict {
    Passed(String),
    Failed(String),
    Skipped,
}

/// What a check found, or how it failed. `None` if the case does not ask for it.
type Finding = Result<Option<String>, String>;

impl Judge {
    pub fn verdict(&self, case: &Case) -> Verdict {
        match self.findings(case) {
            Ok(findings) if findings.is_empty() => Verdict::Skipped,
            Ok(findings) => Verdict::Passed(findings.join(", ")),
            Err(why) => Verdict::Failed(why),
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
        // A new engine, so that no verdict depends on which thread searched what before.
        let mut engine = Engine::default();
        engine.settings.move_overhead = 0;
        engine.prepare(game)?;
        let limits = Limits { mate: case.mate, roll: case.roll, ..self.limits.clone() };
        let report = engine.think(game, &limits);
        let line = report.lines.first().ok_or("there is no legal move")?;
        let (chosen, score) = (line.moves[0], line.score);
        let san = |chosen| game.clone().san(chosen);
        let found =
            format!("{} ({score}, depth {}, {} nodes)", san(chosen), report.depth, report.nodes);
        let wins_within =
            |moves: u32| matches!(score, Score::Mate(n) if (1..=moves as i32).contains(&n));

        if !case.best.is_empty() && !case.best.contains(&chosen) {
            let best: Vec<String> = case.best.iter().copied().map(san).collect();
            Err(format!("{found}, expected {}", best.join(" or ")))
        } else if case.avoid.contains(&chosen) {
            Err(format!("{found}, which is to be avoided"))
        } else if let Some(moves) = case.mate.filter(|&moves| !wins_within(moves)) {
            Err(format!("{found}, expected a win in {moves}"))
        } else {
            Ok(Some(found))
        }
    }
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
