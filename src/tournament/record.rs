//! Writes each finished game to the PGN file, and its last position to the EPD file.

use std::io;
use std::path::Path;

use super::identity::openings_in_words;
use super::plan::Plan;
use super::referee::FinishedGame;
use super::standings::GameEntry;
use super::tags::{self, GameStamp, MatchId};
use crate::files::{EpdFile, PgnFile, today};
use crate::notation::pgn::{self, MoveForm};
use crate::notation::{GameRecord, GameResult};

pub struct Recorder<'a> {
    plan: &'a Plan,
    id: MatchId,
    names: &'a [String],
    pgn: Option<PgnFile>,
    epd: Option<EpdFile>,
}

impl<'a> Recorder<'a> {
    /// Neither file is emptied until both are known to be usable.
    pub fn open(plan: &'a Plan, id: MatchId, names: &'a [String]) -> Result<Self, String> {
        let pgn = plan.pgn.as_ref().map(|output| &output.path);
        let pgn =
            pgn.map(|path| PgnFile::open(path.clone()).map_err(unwritable(path))).transpose()?;
        let epd = plan.epd_out.as_ref().map(|output| &output.path);
        let epd =
            epd.map(|path| EpdFile::open(path.clone()).map_err(unwritable(path))).transpose()?;
        if let (Some(pgn), Some(epd)) = (&pgn, &epd)
            && pgn.is_at(&epd.path)
            && epd.path.is_file()
        {
            return Err("-pgnout and -epdout need different files".into());
        }
        let replaced = [
            plan.pgn.as_ref().filter(|output| !output.append).map(|output| &output.path),
            plan.epd_out.as_ref().filter(|output| !output.append).map(|output| &output.path),
        ];
        for path in replaced.into_iter().flatten() {
            crate::files::empty(path).map_err(unwritable(path))?;
        }
        Ok(Recorder { plan, id, names, pgn, epd })
    }

    /// Returns the game as the standings of its file will see it.
    pub fn add(&mut self, played: &FinishedGame) -> Result<(GameStamp, GameEntry), String> {
        let pairing = played.pairing;
        let pair = Some(pairing.pair).filter(|_| !self.plan.no_swap);
        let stamp = GameStamp { id: self.id, slot: pairing.slot, pair, engines: pairing.engines };
        let for_xboard = self.plan.pgn.as_ref().is_some_and(|output| output.for_xboard);
        let form = if for_xboard { MoveForm::XBoard } else { MoveForm::San };
        let text = self.record(played, stamp).to_pgn(form, today());
        if let Some(file) = &mut self.pgn {
            file.append(&text).map_err(unwritable(&file.path))?;
        }
        if let Some(file) = &mut self.epd {
            file.append(&played.game.fen()).map_err(unwritable(&file.path))?;
        }
        let entry = pgn::games(&text).next().and_then(|game| GameEntry::read(&game));
        Ok((stamp, entry.ok_or_else(|| format!("game {} cannot be read back", pairing.number))?))
    }

    fn record(&self, played: &FinishedGame, stamp: GameStamp) -> GameRecord {
        let FinishedGame { pairing, game, moves, verdict, .. } = played;
        let result = GameResult::won_by(verdict.winner);
        let mut record = GameRecord { moves: moves.clone(), result, ..GameRecord::of(game) };
        let [white, black] = pairing.engines.map(|engine| &self.names[engine]);
        record.set_tag("Event", self.plan.event.as_deref().unwrap_or("?"));
        record.set_tag("Site", self.plan.site.as_deref().unwrap_or("?"));
        record.set_tag("Round", pairing.round);
        record.set_tag("White", white);
        record.set_tag("Black", black);
        if self.plan.pgn.as_ref().is_none_or(|output| output.minimal) {
            // The rolls stay: they are part of the game, not remarks on it.
            record.moves.iter_mut().for_each(|recorded| recorded.comment.clear());
        } else {
            self.add_details(&mut record, played);
        }
        stamp.write(&mut record);
        record.set_tag(tags::OPENINGS, openings_in_words(self.plan, game));
        record.set_tag(tags::ENDING, format!("{}: {}", verdict.termination(), verdict.kind()));
        record
    }

    fn add_details(&self, record: &mut GameRecord, played: &FinishedGame) {
        let [white, black] = played.pairing.engines.map(|n| self.plan.engines[n].limits.time);
        if white == black {
            record.set_tag("TimeControl", white);
        } else {
            record.set_tag("WhiteTimeControl", white);
            record.set_tag("BlackTimeControl", black);
        }
        record.set_tag("PlyCount", played.moves.len());
        record.set_tag("Termination", played.verdict.termination());
        record.closing_comment = played.verdict.to_string();
    }
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write {}: {error}", path.display())
}
