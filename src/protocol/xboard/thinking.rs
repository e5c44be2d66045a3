//! Searches for a move, on the opponent's time, and for analysis.

use std::io;
use std::time::{Duration, Instant};

use super::output::{self, alert, complain, say};
use super::{Mode, XBoardSession, dice};
use crate::engine::{Search, SearchEvent};
use crate::game::Move;
use crate::search::{Limits, Report};

const HINT_TIME: Duration = Duration::from_millis(300);

pub struct BackgroundSearch {
    pub search: Search,
    purpose: SearchPurpose,
    limits: Limits,
    latest: Report,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchPurpose {
    /// The engine's clock has run since then.
    Moving(Instant),
    /// The search is of the position after this reply.
    Pondering(Move),
    /// The opponent is to move, and no reply is expected. The search only fills the hash table.
    FillingHash,
    Analysing,
}

impl XBoardSession {
    pub(super) fn is_thinking(&self) -> bool {
        self.job.as_ref().is_some_and(|job| matches!(job.purpose, SearchPurpose::Moving(_)))
    }

    fn expected_reply(&self) -> Option<Move> {
        match self.job.as_ref()?.purpose {
            SearchPurpose::Pondering(reply) => Some(reply),
            _ => None,
        }
    }

    pub(super) fn set_mode(&mut self, mode: Mode) -> io::Result<()> {
        self.mode = mode;
        self.resume()
    }

    pub(super) fn set_pondering(&mut self, ponders: bool) {
        self.ponders = ponders;
        if !ponders && !self.is_thinking() && self.mode != Mode::Analysing {
            self.job = None;
        }
    }

    /// Ponders without a move to expect.
    pub(super) fn start_pondering(&mut self) -> io::Result<()> {
        let is_worthwhile = self.game.outcome().is_none() && self.game.rules().dice.is_none();
        if !self.ponders || !is_worthwhile || self.is_adrift {
            return Ok(());
        }
        self.start(SearchPurpose::FillingHash, Limits { infinite: true, ..Limits::default() })
    }

    /// Does what cannot be done during a search, and then starts the search again.
    pub(super) fn interrupt(&mut self, action: impl FnOnce(&mut Self)) -> io::Result<()> {
        let was_thinking = self.is_thinking();
        self.job = None;
        action(self);
        if was_thinking { self.take_turn() } else { self.resume() }
    }

    /// Does the slow work that options have asked for, unless a search is using the engine.
    pub(super) fn get_ready(&mut self) -> io::Result<()> {
        if self.job.is_some() {
            return Ok(());
        }
        self.engine.prepare(&self.game).or_else(output::tell)
    }

    /// Ends any search, and in analysis starts one of the position as it now is.
    pub(super) fn resume(&mut self) -> io::Result<()> {
        self.job = None;
        if self.mode != Mode::Analysing || self.is_adrift {
            return Ok(());
        }
        let roll = self.dice.given;
        let mut search_moves = self.game.legal_moves(roll);
        search_moves.retain(|candidate| !self.excluded.contains(candidate));
        if search_moves.is_empty() {
            let why =
                self.game.outcome().map_or("every move is excluded".into(), |end| end.to_string());
            return say(format_args!("0 0 0 0 ({why})"));
        }
        self.start(
            SearchPurpose::Analysing,
            Limits { search_moves, roll, infinite: true, ..Limits::default() },
        )
    }

    fn start(&mut self, purpose: SearchPurpose, mut limits: Limits) -> io::Result<()> {
        self.job = None;
        self.get_ready()?;
        let mut game = self.game.clone();
        if let SearchPurpose::Pondering(reply) = purpose {
            game.play(reply);
        }
        let legal = game.legal_moves(limits.roll);
        let can_write = |&mv: &Move| self.notation().can_write(&game, mv);
        if limits.search_moves.is_empty() && !legal.iter().all(can_write) {
            limits.search_moves = legal.into_iter().filter(can_write).collect();
        }
        let search = self.engine.start(&game, limits.clone());
        self.job = Some(BackgroundSearch { search, purpose, limits, latest: Report::default() });
        Ok(())
    }

    pub(super) fn take_turn_after(&mut self, reply: Move) -> io::Result<()> {
        let remaining =
            |limits: &Limits| limits.clock.map(|clock| clock.remaining).or(limits.move_time);
        let actual = remaining(&self.time.limits(self.game.moves_made().len()));
        match &mut self.job {
            // The search was given an estimate of the clock, which must not be far too high.
            Some(job)
                if job.purpose == SearchPurpose::Pondering(reply)
                    && remaining(&job.limits) <= actual.map(|time| time + time / 20)
                    && self.game.outcome().is_none() =>
            {
                job.purpose = SearchPurpose::Moving(Instant::now());
                job.search.ponder_hit();
                self.show_progress()
            }
            _ => self.take_turn(),
        }
    }

    pub(super) fn take_turn(&mut self) -> io::Result<()> {
        let started = Instant::now();
        self.job = None;
        let outcome = self.game.outcome();
        if !self.is_in_step()? || self.claim(outcome, self.game.side_to_move())? {
            return Ok(());
        }
        self.offer_unclaimable_draw(outcome)?;
        if self.game.legal_moves(None).is_empty() {
            return Ok(());
        }
        let limits =
            Limits { roll: self.own_roll(), ..self.time.limits(self.game.moves_made().len()) };
        self.start(SearchPurpose::Moving(started), limits)
    }

    pub(super) fn move_now(&mut self) -> io::Result<()> {
        while self.is_thinking()
            && let Some(job) = &self.job
        {
            job.search.stop();
            self.on_search_event(job.search.events.recv().ok())?;
        }
        self.catch_up()
    }

    /// `None` if the search has ended without a result.
    pub(super) fn on_search_event(&mut self, event: Option<SearchEvent>) -> io::Result<()> {
        let Some(job) = &mut self.job else { return Ok(()) };
        let is_done = !matches!(event, Some(SearchEvent::Progress(_)));
        if let Some(SearchEvent::Progress(report) | SearchEvent::Done(report)) = event {
            let gist = |report: &Report| (report.depth, report.nodes, report.best_move());
            let is_news = gist(&report) != gist(&job.latest);
            job.latest = report;
            if is_news {
                self.show_progress()?;
            }
        }
        match self.job.take_if(|_| is_done) {
            Some(BackgroundSearch {
                purpose: SearchPurpose::Moving(started),
                limits,
                latest,
                ..
            }) => {
                let any_move = || self.game.legal_moves(limits.roll).first().copied();
                let Some(best) = latest.best_move().or_else(any_move) else { return Ok(()) };
                self.time.charge(self.game.moves_made().len(), started.elapsed(), latest.nodes);
                self.score = latest.lines.first().map(|line| line.score);
                self.make_move(best, &limits, latest.ponder_move())
            }
            _ => Ok(()),
        }
    }

    fn show_progress(&self) -> io::Result<()> {
        let is_wanted = self.posts && self.is_thinking() || self.mode == Mode::Analysing;
        let Some(job) = self.job.as_ref().filter(|_| is_wanted) else { return Ok(()) };
        output::progress(&job.latest, |line| self.notation().write_line(&self.game, line))
    }

    fn make_move(&mut self, mv: Move, limits: &Limits, reply: Option<Move>) -> io::Result<()> {
        let (side, text) = (self.game.side_to_move(), self.notation().write(&self.game, mv));
        if self.host.rejected("rank16") && text.get(1..3) == Some("16") {
            self.mode = Mode::Force;
            return alert(format_args!(
                "Caravan's move is {text}, but XBoard would read a move from rank 16 as a pass.\n\
                 Start XBoard with -rankOffset 1 and Caravan with --rank-offset 1, \
                 as 'caravan gui' does."
            ));
        }
        self.game.play(mv);
        let outcome = self.game.outcome();
        self.offer_unclaimable_draw(outcome)?;
        text.split_inclusive(',').try_for_each(|leg| say(format_args!("move {leg}")))?;
        limits.roll.map_or(Ok(()), dice::record)?;
        self.dice.is_shown = false;
        self.claim(outcome, side)?;
        if !self.host.is_xboard() {
            self.show_roll()?;
        }
        // In a dice game the reply depends on a roll.
        match reply.filter(|_| self.ponders && outcome.is_none() && limits.roll.is_none()) {
            Some(reply) => {
                let limits = self.time.limits(self.game.moves_made().len() + 1);
                self.start(SearchPurpose::Pondering(reply), Limits { ponder: true, ..limits })
            }
            None => Ok(()),
        }
    }

    pub(super) fn show_status(&self) -> io::Result<()> {
        let Some(BackgroundSearch { search, latest, limits, purpose: SearchPurpose::Analysing }) =
            &self.job
        else {
            return Ok(());
        };
        let (time, moves) = (output::centiseconds(search.elapsed()), limits.search_moves.len());
        let (nodes, left) = (search.nodes(), search.root_moves_left());
        say(format_args!("stat01: {time} {nodes} {} {left} {moves}", latest.depth))
    }

    pub(super) fn give_hint(&mut self) -> io::Result<()> {
        let mut hint = self.expected_reply().or_else(|| self.job.as_ref()?.latest.best_move());
        if hint.is_none() && self.is_in_step()? {
            let roll = self.opponents_roll();
            let limits = Limits { roll, move_time: Some(HINT_TIME), ..Limits::default() };
            self.interrupt(|session| {
                hint = session.engine.think(&session.game, &limits).best_move()
            })?;
        }
        match hint {
            Some(hint) => say(format_args!("Hint: {}", self.notation().write(&self.game, hint))),
            None => Ok(()),
        }
    }

    /// Takes a move, or `all`.
    pub(super) fn set_excluded(
        &mut self,
        text: &str,
        excludes: bool,
        line: &str,
    ) -> io::Result<()> {
        let named = match self.notation().read(&self.game, text, None) {
            _ if text == "all" => self.game.legal_moves(None),
            Ok(mv) => vec![mv],
            Err(why) => return complain(why, line),
        };
        self.excluded.retain(|other| !named.contains(other));
        self.excluded.extend(named.into_iter().filter(|_| excludes));
        // Some hosts say this before `analyze`.
        if self.mode == Mode::Analysing { self.resume() } else { Ok(()) }
    }
}
