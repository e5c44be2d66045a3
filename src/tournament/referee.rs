//! Plays one game between two engines.

use std::time::Duration;

use super::clock::PlayerClock;
use super::context::MatchContext;
use super::plan::RandomStream;
use super::players::{MoveRequest, Player, PlayerError};
use super::schedule::Pairing;
use super::verdict::{Cause, Fault, Verdict};
use crate::arena::Adjudicator;
use crate::board::Color;
use crate::game::{Game, Roll};
use crate::notation::RecordedMove;

/// A scheduler signals the runner and its engines at once, and an engine may go first. Its exit
/// counts as a loss only if the runner is not stopped within this time.
const SIGNAL_WAIT: Duration = Duration::from_secs(1);

pub struct FinishedGame {
    pub pairing: Pairing,
    pub game: Game,
    pub moves: Vec<RecordedMove>,
    pub verdict: Verdict,
}

/// Plays games one after another, and keeps the engines of the last one running for the next.
pub struct Referee<'a> {
    context: &'a MatchContext<'a>,
    /// By their places in the list of engines.
    players: Vec<Option<Player<'a>>>,
}

/// Whose error ended a game.
type SideError = (Color, PlayerError);

impl<'a> Referee<'a> {
    pub fn new(context: &'a MatchContext<'a>) -> Self {
        Referee { context, players: context.plan.engines.iter().map(|_| None).collect() }
    }

    /// Plays on from the opening. An error is no engine's loss, and ends the tournament.
    pub fn play(&mut self, pairing: Pairing, mut game: Game) -> Result<FinishedGame, PlayerError> {
        let from_book = |mv| RecordedMove { mv, roll: None, comment: "book".into() };
        let mut moves = game.moves_made().into_iter().map(from_book).collect();
        let ended = self.seat(&pairing, &game);
        let ended = ended.and_then(|()| self.play_moves(&pairing, &mut game, &mut moves));
        let verdict = match ended {
            Ok(verdict) => verdict,
            Err((loser, PlayerError::Resigns)) => Verdict::new(Some(!loser), Cause::Resignation),
            Err((_, PlayerError::Claims(winner, detail))) => {
                Verdict { winner, cause: Cause::Claim, detail }
            }
            Err((loser, PlayerError::Forfeit(fault, detail))) => {
                let wait = if fault == Fault::Exit { SIGNAL_WAIT } else { Duration::ZERO };
                if self.context.stops_within(wait) {
                    return Err(PlayerError::Stopped);
                }
                // Nothing is known of its state now, so the next game gets a new process.
                self.players[pairing.engines[loser.index()]] = None;
                let winner =
                    Some(!loser).filter(|&side| fault != Fault::Time || can_win(&game, side));
                Verdict { winner, cause: Cause::Forfeit(fault), detail }
            }
            Err((_, error)) => return Err(error),
        };
        for seat in &mut self.players {
            *seat = seat.take().and_then(|player| player.end_game(&verdict));
        }
        Ok(FinishedGame { pairing, game, moves, verdict })
    }

    fn seat(&mut self, pairing: &Pairing, opening: &Game) -> Result<(), SideError> {
        for (engine, seat) in self.players.iter_mut().enumerate() {
            if !pairing.engines.contains(&engine) {
                *seat = None;
            }
        }
        Color::BOTH.into_iter().try_for_each(|color| {
            let engine = pairing.engines[color.index()];
            self.prepare(engine, opening).map_err(|error| (color, error))
        })
    }

    fn prepare(&mut self, engine: usize, opening: &Game) -> Result<(), PlayerError> {
        let seat = &mut self.players[engine];
        // An engine that has failed since its last game ended has not lost this one yet.
        if seat.as_mut().is_some_and(|player| player.new_game(opening).is_ok()) {
            return Ok(());
        }
        *seat = None;
        seat.insert(Player::start(self.context, engine)?).new_game(opening)
    }

    fn play_moves(
        &mut self,
        pairing: &Pairing,
        game: &mut Game,
        moves: &mut Vec<RecordedMove>,
    ) -> Result<Verdict, SideError> {
        let plan = self.context.plan;
        let mut clocks =
            pairing.engines.map(|engine| PlayerClock::new(plan.engines[engine].limits));
        let mut die =
            game.rules().dice.map(|_| self.context.seed.stream(RandomStream::Rolls, pairing.pair));
        let details = plan.pgn.as_ref().map_or(&[][..], |pgn| &pgn.details);
        let mut adjudicator = Adjudicator::new(plan.adjudication);
        loop {
            let (mover, roll) = (game.side_to_move(), die.as_mut().map(Roll::random));
            let reply = self
                .player(pairing, mover)
                .think(&MoveRequest { game, clocks, roll })
                .map_err(|error| (mover, error))?;
            clocks[mover.index()].charge(reply.spent);
            self.player(pairing, !mover).tell_move(game, reply.mv);
            game.play(reply.mv);
            moves.push(RecordedMove {
                mv: reply.mv,
                roll,
                comment: reply.comment(details, clocks[mover.index()].remaining),
            });
            let by_rules =
                game.outcome().map(|end| Verdict::new(end.winner, Cause::Rules(end.ending)));
            let plies = moves.len() as u64;
            let score = reply.report.evaluation.map(|evaluation| evaluation.score);
            let adjudicated = || adjudicator.after_move(game, plies, score).map(Verdict::from);
            if let Some(verdict) = by_rules.or_else(adjudicated) {
                return Ok(verdict);
            }
            self.player(pairing, mover).ponder(game, clocks);
        }
    }

    fn player(&mut self, pairing: &Pairing, color: Color) -> &mut Player<'a> {
        self.players[pairing.engines[color.index()]].as_mut().expect("both engines were seated")
    }
}

/// False for a bare king in a game where two of them are a dead position: there only checkmate
/// wins, and a king cannot give it.
fn can_win(game: &Game, side: Color) -> bool {
    let royal = game.rules().royal;
    let mut pieces = game.placement().pieces().map(|(_, piece)| piece);
    !game.has_dead_positions()
        || pieces.any(|piece| piece.color() == side && Some(piece.kind()) != royal)
}
