//! A quick match between two ways of judging one game.

use std::time::Duration;

use super::crew::{Crew, SeededRng, Until};
use super::record::Record;
use super::self_play::{self, CRUSHING_LEAD, Style};
use crate::board::Color;
use crate::engine::{Engine, Game};
use crate::search::Limits;
use crate::statistics::Pairs;

#[derive(Clone, Copy)]
pub enum Pace {
    /// That of self-play, whose data the games can then join.
    Nodes,
    /// This long a move, so that a network pays for its slowness.
    Time(Duration),
}

/// How the challenger has done.
#[derive(Clone, Copy, Default)]
pub struct Duel {
    pub pairs: Pairs,
}

impl Duel {
    /// Plays each opening with both colours. Jobs are numbered as in [`Crew::run`].
    pub fn play(
        [challenger, holder]: [&Game; 2],
        pace: Pace,
        crew: Crew,
        numbers: std::ops::Range<u64>,
        until: Until<'_>,
        keep: &mut dyn FnMut(&Record) -> Result<(), String>,
    ) -> Result<Duel, String> {
        let limits = match pace {
            Pace::Nodes => Style::TRAINING.limits(),
            Pace::Time(time) => Limits { move_time: Some(time), ..Limits::default() },
        };
        let job = |engines: &mut [Engine; 2], rng: &mut SeededRng| {
            let start = self_play::opening(holder, 0.0, rng);
            [[challenger, holder], [holder, challenger]]
                .map(|judges| self_play::play(&start, &judges, engines, &limits, CRUSHING_LEAD))
                .into()
        };
        let mut pairs = Pairs::default();
        crew.run(numbers, until, &job, &mut |games| {
            let half_points = |(game, color): (&Record, Color)| {
                game.winner.map_or(1, |winner| 2 * usize::from(winner == color))
            };
            pairs.0[games.iter().zip(Color::BOTH).map(half_points).sum::<usize>()] += 1;
            games.iter().try_for_each(&mut *keep)
        })?;
        Ok(Duel { pairs })
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs.count()
    }

    pub fn is_won(&self) -> bool {
        self.pairs.elo().is_some_and(|elo| elo.estimate > 0.0)
    }
}
