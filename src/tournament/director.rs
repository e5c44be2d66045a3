//! Hands out a tournament's games, and records and reports their results.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::context::MatchContext;
use super::error::MatchError;
use super::openings::Openings;
use super::players::PlayerError;
use super::progress::Progress;
use super::record::Recorder;
use super::referee::FinishedGame;
use super::report::Reporter;
use super::schedule::Pairing;
use crate::arena::JobSource;
use crate::game::Game;

pub struct Director<'a> {
    context: &'a MatchContext<'a>,
    progress: Progress<'a>,
    openings: Openings,
    recorder: Recorder<'a>,
    reporter: Reporter<'a>,
    /// The games that have started and are not counted yet, by number. An SPRT counts games in
    /// that order, so that it stops at the same game at any concurrency.
    open: BTreeMap<u64, Option<FinishedGame>>,
    /// Before the next game.
    wait: Duration,
    was_interrupted: bool,
}

pub struct GameOrder {
    pub pairing: Pairing,
    pub opening: Game,
    pub wait: Duration,
}

impl<'a> Director<'a> {
    pub fn new(
        context: &'a MatchContext<'a>,
        progress: Progress<'a>,
        openings: Openings,
        recorder: Recorder<'a>,
        reporter: Reporter<'a>,
    ) -> Self {
        let (open, wait) = (BTreeMap::new(), Duration::ZERO);
        Director {
            context,
            progress,
            openings,
            recorder,
            reporter,
            open,
            wait,
            was_interrupted: false,
        }
    }

    /// Shows the standings however the games `ended`.
    pub fn close(mut self, ended: Result<(), MatchError>) -> Result<(), MatchError> {
        let held = std::mem::take(&mut self.open).into_values().flatten();
        let keeps_held = !self.progress.is_decided();
        let ended =
            ended.and_then(|()| held.filter(|_| keeps_held).try_for_each(|game| self.count(&game)));
        let Progress { standings, schedule, .. } = &self.progress;
        let shown = self.reporter.at_end(standings, schedule, &mut stdout());
        ended?;
        shown?;
        let last_line = if self.was_interrupted { "Interrupted" } else { "Finished match" };
        Ok(writeln!(stdout(), "{last_line}")?)
    }

    fn sides(&self, pairing: &Pairing) -> String {
        pairing.engines.map(|engine| self.progress.standings.names[engine].as_str()).join(" vs ")
    }

    fn count(&mut self, played: &FinishedGame) -> Result<(), MatchError> {
        let FinishedGame { pairing, verdict, .. } = played;
        let (stamp, entry) = self.recorder.add(played).map_err(MatchError::Failed)?;
        self.progress.add(pairing, &stamp, &entry);
        let (number, sides, result) = (pairing.number, self.sides(pairing), verdict.result());
        let mut out = stdout().lock();
        writeln!(out, "Finished game {number} ({sides}): {result} {{{verdict}}}")?;
        Ok(self.reporter.after_game(&self.progress.standings, &self.progress.schedule, &mut out)?)
    }
}

impl JobSource for Director<'_> {
    type Job = GameOrder;
    type Output = Result<FinishedGame, PlayerError>;
    type Error = MatchError;

    fn next_job(&mut self) -> Result<Option<GameOrder>, MatchError> {
        if self.context.stop.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let Some(pairing) = self.progress.next().map_err(MatchError::Failed)? else {
            return Ok(None);
        };
        let (number, total) = (pairing.number, self.progress.schedule.total());
        writeln!(stdout(), "Started game {number} of {total} ({})", self.sides(&pairing))?;
        self.open.insert(number, None);
        let opening = self.openings.get(pairing.opening).map_err(MatchError::Failed)?;
        Ok(Some(GameOrder { pairing, opening, wait: self.wait }))
    }

    fn finish(&mut self, output: Self::Output) -> Result<ControlFlow<()>, MatchError> {
        let played = match output {
            Ok(played) => played,
            Err(PlayerError::Unusable(why)) => return Err(MatchError::Failed(why)),
            // It was stopped, and does not count.
            Err(_) => return Ok(ControlFlow::Continue(())),
        };
        self.wait = self.context.plan.wait;
        if self.context.plan.sprt.is_none() {
            self.open.remove(&played.pairing.number);
            return self.count(&played).map(ControlFlow::Continue);
        }
        self.open.insert(played.pairing.number, Some(played));
        while let Some(first) = self.open.first_entry().filter(|first| first.get().is_some()) {
            first.remove().iter().try_for_each(|played| self.count(played))?;
            if self.progress.is_decided() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn cancel_running(&mut self) {
        self.was_interrupted = self.context.stop.swap(true, Ordering::Relaxed);
    }
}
