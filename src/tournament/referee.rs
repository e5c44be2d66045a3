//! Plays one game between two engines.

use std::time::Duration;

use super::adjudication::Streaks;
use super::clock::Clock;
use super::plan::Purpose;
use super::players::{Context, Evaluation, Player, Trouble, Turn};
use super::schedule::Fixture;
use super::verdict::{Cause, Verdict};
use crate::board::Color;
use crate::engine::Game;
use crate::engine::pgn::Annotation;
use crate::game::Roll;
use crate::search::Score;

pub struct Played {
    pub fixture: Fixture,
    pub game: Game,
    pub annotations: Vec<Annotation>,
    pub verdict: Verdict,
}

/// Plays games one after another, and keeps the engines of the last one running for the next.
pub struct Referee<'a> {
    context: &'a Context<'a>,
    /// By their places in the list of engines.
    players: Vec<Option<Player<'a>>>,
}

/// Whose trouble ended a game.
type Blame = (Color, Trouble);

impl<'a> Referee<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Referee { context, players: context.plan.engines.iter().map(|_| None).collect() }
    }

    /// Plays on from the opening. An error is no engine's loss, and ends the tournament.
    pub fn play(&mut self, fixture: Fixture, mut game: Game) -> Result<Played, Trouble> {
        let from_book = Annotation { roll: None, comment: "book".into() };
        let mut annotations = vec![from_book; game.moves_made().len()];
        let ended = self.seat(&fixture, &game);
        let ended = ended.and_then(|()| self.play_moves(&fixture, &mut game, &mut annotations));
        let verdict = match ended {
            Ok(verdict) => verdict,
            Err((loser, Trouble::Resigns)) => Verdict::new(Some(!loser), Cause::Resignation),
            Err((loser, Trouble::Forfeit(fault, detail))) => {
                // Nothing is known of its state now, so the next game gets a new process.
                self.players[fixture.engines[loser.index()]] = None;
                Verdict { winner: Some(!loser), cause: Cause::Forfeit(fault), detail }
            }
            Err((_, trouble)) => return Err(trouble),
        };
        for seat in &mut self.players {
            *seat = seat.take().and_then(|player| player.end_game(&verdict));
        }
        Ok(Played { fixture, game, annotations, verdict })
    }

    fn seat(&mut self, fixture: &Fixture, opening: &Game) -> Result<(), Blame> {
        for (engine, seat) in self.players.iter_mut().enumerate() {
            if !fixture.engines.contains(&engine) {
                *seat = None;
            }
        }
        Color::BOTH.into_iter().try_for_each(|color| {
            let engine = fixture.engines[color.index()];
            self.prepare(engine, opening).map_err(|trouble| (color, trouble))
        })
    }

    fn prepare(&mut self, engine: usize, opening: &Game) -> Result<(), Trouble> {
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
        fixture: &Fixture,
        game: &mut Game,
        annotations: &mut Vec<Annotation>,
    ) -> Result<Verdict, Blame> {
        let plan = self.context.plan;
        let mut clocks = fixture.engines.map(|engine| Clock::new(plan.engines[engine].allowance));
        let mut die =
            game.variant().rules.dice.map(|_| plan.seed.stream(Purpose::Rolls, fixture.pair));
        let mut streaks = Streaks::default();
        loop {
            let (mover, roll) = (game.side_to_move(), die.as_mut().map(Roll::random));
            let reply = self
                .player(fixture, mover)
                .think(&Turn { game, clocks, roll })
                .map_err(|trouble| (mover, trouble))?;
            clocks[mover.index()].charge(reply.spent);
            self.player(fixture, !mover).tell_move(game, reply.chosen);
            game.play(reply.chosen);
            annotations.push(Annotation { roll, comment: comment(reply.evaluation, reply.spent) });
            let by_rules =
                game.outcome().map(|end| Verdict::new(end.winner, Cause::Rules(end.ending)));
            let plies = annotations.len() as u64;
            let adjudicated = || streaks.judge(&plan.adjudication, game, plies, reply.evaluation);
            if let Some(verdict) = by_rules.or_else(adjudicated) {
                return Ok(verdict);
            }
            self.player(fixture, mover).ponder(game, clocks);
        }
    }

    fn player(&mut self, fixture: &Fixture, color: Color) -> &mut Player<'a> {
        self.players[fixture.engines[color.index()]].as_mut().expect("both engines were seated")
    }
}

/// `+0.35/12 0.104s`, the form that other tools read; mates are counted in plies there.
fn comment(evaluation: Option<Evaluation>, spent: Duration) -> String {
    let time = format!("{:.3}s", spent.as_secs_f64());
    let Some(Evaluation { score, depth }) = evaluation else { return time };
    match score {
        Score::Mate(moves) if moves > 0 => format!("+M{}/{depth} {time}", 2 * i64::from(moves) - 1),
        Score::Mate(moves) => format!("-M{}/{depth} {time}", -2 * i64::from(moves)),
        Score::Centipawns(_) => format!("{score}/{depth} {time}"),
    }
}
