//! Plays a game's moves as one dialect means them, as far as they are legal.

use super::dialect::{PgnDialect, is_null_move};
use super::error::{PgnError, PgnFault, PgnNotice, PgnWarning};
use super::games::PgnMove;
use crate::game::{Game, Roll};
use crate::notation::moves::{MoveError, MoveFault};
use crate::notation::record::RecordedMove;
use crate::rules::{Rules, Setup};

pub struct Replay {
    pub dialect: PgnDialect,
    /// The position before `moves`.
    pub start: Game,
    pub moves: Vec<RecordedMove>,
    /// How many of the written moves were read, null moves and those before them included.
    pub plies: usize,
    /// How many of those have a `+` that is not what the dialect means by it.
    pub stray_signs: usize,
    pub warnings: Vec<PgnWarning>,
    /// Why the next one was not.
    pub error: Option<PgnError>,
}

impl Replay {
    pub fn new(start: &Game, written: &[PgnMove], dialect: PgnDialect) -> Replay {
        let (moves, warnings) = (Vec::new(), Vec::new());
        let mut replay = Replay {
            dialect,
            start: start.clone(),
            moves,
            plies: 0,
            stray_signs: 0,
            warnings,
            error: None,
        };
        let mut game = start.clone();
        // Games from a position are numbered from 1 as often as from the FEN's number.
        let mut offset = None;
        for next in written {
            if let Some(found) = next.number {
                let offset = *offset.get_or_insert(found.wrapping_sub(game.move_number()));
                let expected = game.move_number().wrapping_add(offset);
                if found != expected {
                    replay.warn(PgnNotice::MoveNumber { found, expected }, next.line);
                }
            }
            if let Err(error) = replay.play(&mut game, next) {
                let fault = match dialect.spelling.first_rank {
                    0 => PgnFault::MoveWithRanksFromZero(error),
                    _ => PgnFault::Move(error),
                };
                replay.error = Some(fault.at(next.line));
                break;
            }
            replay.plies += 1;
        }
        if replay.warnings.iter().any(|warning| warning.notice == PgnNotice::Rolls) {
            replay.moves.iter_mut().for_each(|recorded| recorded.roll = None);
        }
        replay
    }

    fn play(&mut self, game: &mut Game, written: &PgnMove) -> Result<(), MoveError> {
        let (roll, comment) = roll_and_comment(&written.comments, game.rules());
        let mut read = self.dialect.read_move(game, written, roll);
        if read.is_err() && roll.is_some() {
            read = self.dialect.read_move(game, written, None);
            if read.is_ok() {
                self.warn(PgnNotice::Rolls, written.line);
            }
        }
        match read {
            Ok(mv) => {
                game.play(mv);
                let is_earned = if self.dialect.plus_promotes {
                    mv.promotion().is_some()
                } else {
                    game.in_check()
                };
                self.stray_signs += usize::from(written.has_plus && !is_earned);
                self.moves.push(RecordedMove { mv, roll, comment });
            }
            Err(error) if is_null_move(&written.text) => {
                let reason = MoveFault::LeavesCheck(game.side_to_move());
                *game = after_null_move(game).ok_or(MoveError { reason, ..error })?;
                self.start = game.clone();
                self.moves.clear();
                self.warn(PgnNotice::NullMove, written.line);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Once for each kind.
    fn warn(&mut self, notice: PgnNotice, line: usize) {
        let kind = std::mem::discriminant;
        if self.warnings.iter().all(|earlier| kind(&earlier.notice) != kind(&notice)) {
            self.warnings.push(notice.at(line));
        }
    }
}

/// The position with the other side to move, unless a king would then be left in check.
fn after_null_move(game: &Game) -> Option<Game> {
    let now = game.setup();
    let setup = Setup {
        side: !now.side,
        ep_squares: Vec::new(),
        halfmove_clock: now.halfmove_clock.saturating_add(1),
        fullmove_number: (now.fullmove_number + now.side.index() as u64).min(u32::MAX.into()),
        ..now
    };
    Some(game.with_setup(&setup).ok()?.0)
}

/// Takes `roll 3` from the front of a comment.
fn roll_and_comment(comments: &[&str], rules: &Rules) -> (Option<Roll>, String) {
    let mut roll = None;
    let mut words: Vec<&str> = Vec::new();
    for comment in comments {
        let said: Vec<&str> = comment.split_whitespace().collect();
        let rolled = match said[..] {
            ["roll", face, ..] if roll.is_none() => Roll::parse(face, rules).ok(),
            _ => None,
        };
        roll = roll.or(rolled);
        words.extend(&said[if rolled.is_some() { 2 } else { 0 }..]);
    }
    (roll, words.join(" "))
}
