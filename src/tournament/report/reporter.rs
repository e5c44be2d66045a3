//! What a match shows after each game, and at its end.

use std::io::{self, Write};

use super::columns::TableFormat;
use super::cutechess::{self, RankTable};
use super::{fastchess, summary};
use crate::tournament::plan::{Format, OutputFormat, Plan};
use crate::tournament::schedule::Schedule;
use crate::tournament::standings::Standings;

/// fastchess's default.
const PAIRS_BETWEEN_BLOCKS: u64 = 10;

pub struct Reporter<'a> {
    plan: &'a Plan,
    table: RankTable,
}

impl<'a> Reporter<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self, String> {
        let format = plan.result_format.as_deref().map(TableFormat::parse).transpose()?;
        let leaders = plan.seeds.clamp(1, plan.engines.len() - 1);
        let table = RankTable {
            format: format.unwrap_or_default(),
            time_controls: plan.engines.iter().map(|spec| spec.limits.time.to_string()).collect(),
            leaders: if plan.format == Format::Gauntlet { leaders } else { 0 },
        };
        Ok(Reporter { plan, table })
    }

    pub fn after_game(
        &self,
        standings: &Standings,
        schedule: &Schedule,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let plan = self.plan;
        // No count is a multiple of 0.
        let is_due = |interval: u64| standings.games().is_multiple_of(interval);
        if plan.output == Some(OutputFormat::Fastchess) {
            let interval = plan.rating_interval.unwrap_or(PAIRS_BETWEEN_BLOCKS);
            if is_due(interval << u8::from(standings.by_pairs)) && !standings.is_decided() {
                fastchess::write_block(standings, plan, out)?;
            }
        } else {
            let shows_score = is_due(plan.score_interval.unwrap_or(1));
            let shows_ratings = plan.rating_interval.is_some_and(is_due);
            if shows_score {
                cutechess::write_score(standings, out)?;
            }
            if shows_ratings {
                self.write_ratings(standings, schedule, out)?;
            }
            if shows_score || shows_ratings {
                summary::write_sprt(standings, out)?;
            }
        }
        if plan.outcome_interval.is_some_and(is_due) {
            cutechess::write_outcomes(standings, out)?;
        }
        Ok(())
    }

    pub fn at_end(
        &self,
        standings: &Standings,
        schedule: &Schedule,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let plan = self.plan;
        if standings.games() == 0 {
            return summary::write_summary(standings, out);
        }
        writeln!(out)?;
        let has_own_table = standings.names.len() > 2 && plan.result_format.is_some();
        match plan.output {
            Some(OutputFormat::Fastchess) => {
                fastchess::write_block(standings, plan, out)?;
                if let Schedule::Knockout(bracket) = schedule {
                    bracket.write(&standings.names, out)?;
                }
            }
            None if !has_own_table => {
                summary::write_ranges(standings, out)?;
                self.write_ratings(standings, schedule, out)?;
            }
            _ => {
                cutechess::write_score(standings, out)?;
                self.write_ratings(standings, schedule, out)?;
                summary::write_sprt(standings, out)?;
            }
        }
        // Unless they were shown after the last game.
        if plan.outcome_interval.is_some_and(|games| !standings.games().is_multiple_of(games)) {
            cutechess::write_outcomes(standings, out)?;
        }
        summary::write_details(standings, out)
    }

    fn write_ratings(
        &self,
        standings: &Standings,
        schedule: &Schedule,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match schedule {
            Schedule::Knockout(bracket) => bracket.write(&standings.names, out),
            Schedule::Cycle(_) => cutechess::write_ratings(standings, &self.table, out),
        }
    }
}
