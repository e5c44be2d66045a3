//! From a game as it is written to its record, under the rules.

use super::dialect::PgnDialect;
use super::error::{PgnError, PgnFault, PgnNotice, PgnWarning};
use super::games::{PgnGame, games};
use super::replay::Replay;
use super::variant;
use crate::game::Game;
use crate::notation::moves::castling::is_short_castling_queenside;
use crate::notation::record::{GameRecord, GameResult};
use crate::notation::xboard::read_fen;
use crate::notation::xboard::saved_game::variant_men;
use crate::notation::xboard::setup::XBoardSetup;
use crate::rules::Rules;
use crate::text::excerpt;

/// The writer makes these from the rest of the record.
const DERIVED_TAGS: [&str; 5] = ["Result", "Variant", "VariantMen", "SetUp", "FEN"];

type Resolved = Result<(GameRecord, Vec<PgnWarning>), PgnError>;

/// Reads one game's moves from a position. Text without tags is taken to be in our own notation.
pub fn read_movetext(text: &str, from: &Game) -> Resolved {
    let mut all = games(text);
    let written = all.next().unwrap_or_default();
    if let Some(second) = all.next().filter(|_| written.error.is_none()) {
        return Err(PgnFault::SecondGame.at(second.line));
    }
    if written.tags.is_empty() {
        return written.resolve_in(
            &PgnDialect::OURS.readings_of_plus(from.rules(), false),
            from,
            usize::MAX,
        );
    }
    written.resolve(from)
}

impl PgnGame<'_> {
    /// Finds the moves, from the `FEN` tag's position or else from that of `game`, which has no
    /// moves made. After a null move that the rules do not allow, the record starts afresh.
    pub fn resolve(&self, game: &Game) -> Resolved {
        self.resolve_up_to(game, usize::MAX)
    }

    /// The same for the first plies only. Those after them need not be legal.
    pub fn resolve_up_to(&self, game: &Game, plies: usize) -> Resolved {
        self.resolve_in(&PgnDialect::candidates(self, game.rules()), game, plies)
    }

    fn resolve_in(&self, dialects: &[PgnDialect], game: &Game, plies: usize) -> Resolved {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut warnings = self.warnings.clone();
        warnings.extend(self.check_variant(game.rules())?);
        let start = self.start(game, &mut warnings)?;
        let wanted = &self.moves[..plies.min(self.moves.len())];
        let replay = Replay::new(&start, wanted, self.choose(dialects, &start, &mut warnings));
        if let Some(error) = replay.error {
            return Err(error);
        }
        warnings.extend(replay.warnings);
        let is_derived = |name: &str| DERIVED_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let tags = self.tags.iter().filter(|tag| !is_derived(tag.name));
        let is_whole = wanted.len() == self.moves.len();
        let record = GameRecord {
            tags: tags.map(|tag| (tag.name.into(), tag.value.to_string())).collect(),
            start: replay.start,
            moves: replay.moves,
            result: if is_whole { self.result() } else { GameResult::Unfinished },
            closing_comment: self.closing_comment.filter(|_| is_whole).unwrap_or_default().into(),
        };
        Ok((record, warnings))
    }

    /// A game is often named after its definition's file, so the same pieces excuse another name.
    fn check_variant(&self, rules: &Rules) -> Result<Option<PgnWarning>, PgnError> {
        let named = self.find_tag("Variant");
        let Some(other) = named.filter(|tag| !variant::fits(&tag.value, rules)) else {
            return Ok(None);
        };
        let (tag, game) = (excerpt(&other.value), rules.name.clone());
        let are_ours = |men| variant_men(&XBoardSetup::new(rules), rules).as_deref() == Some(men);
        if self.tag("VariantMen").is_some_and(are_ours) {
            return Ok(Some(PgnNotice::Renamed { tag, game }.at(other.line)));
        }
        Err(PgnFault::OtherVariant { tag, game }.at(other.line))
    }

    pub(super) fn start(
        &self,
        game: &Game,
        warnings: &mut Vec<PgnWarning>,
    ) -> Result<Game, PgnError> {
        let Some(tag) = self.find_tag("FEN").filter(|tag| !tag.value.trim().is_empty()) else {
            return Ok(game.clone());
        };
        let read = if self.is_from_xboard() {
            read_fen(game, &tag.value, XBoardSetup::new(game.rules()).loses_rights)
        } else {
            game.with_fen(&tag.value)
        };
        let (start, dropped) = read.map_err(|error| PgnFault::Fen(error).at(tag.line))?;
        warnings.extend(dropped.into_iter().map(|what| PgnNotice::Dropped(what).at(tag.line)));
        Ok(start)
    }

    /// The likeliest of the dialects in which most of the game is legal.
    pub(super) fn choose(
        &self,
        dialects: &[PgnDialect],
        start: &Game,
        warnings: &mut Vec<PgnWarning>,
    ) -> PgnDialect {
        if let [only] = dialects {
            return *only;
        }
        let replays = dialects.iter().map(|&dialect| Replay::new(start, &self.moves, dialect));
        let reached: Vec<_> = replays.map(|r| (r.dialect, r.plies, r.stray_signs)).collect();
        let furthest = reached.iter().map(|reach| reach.1).max().unwrap_or_default();
        let is_in_doubt = dialects.iter().any(|dialect| dialect.plus_promotes);
        let best = reached.iter().filter(|reach| reach.1 == furthest);
        let best = best.min_by_key(|reach| reach.2 * usize::from(is_in_doubt));
        let best = best.map_or(PgnDialect::OURS, |reach| reach.0);
        if best.spelling != dialects[0].spelling {
            warnings.push(PgnNotice::Ranks(best.spelling.first_rank).at(self.line));
        }
        let line = self.castling_line().unwrap_or(self.line);
        let swapped = PgnDialect { swaps_castling: true, ..best };
        if best == swapped {
            warnings.push(PgnNotice::CastlingSwapped.at(line));
        } else if reached.iter().any(|reach| (reach.0, reach.1) == (swapped, furthest))
            && (is_short_castling_queenside(start.rules()) || self.is_from_xboard())
        {
            warnings.push(PgnNotice::CastlingAmbiguous.at(line));
        }
        best
    }
}
