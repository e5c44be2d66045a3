//! The positions that games start from.

mod book;

use super::context::MatchContext;
use super::plan::{RandomStream, Seed};
use crate::arena::OpeningGenerator;
use crate::game::Game;
pub use book::LARGEST_FILE;
use book::OpeningBook;

pub struct Openings {
    source: OpeningSource,
    /// Successive games mostly share an opening.
    last: Option<(u64, Game)>,
}

enum OpeningSource {
    Generated(Box<OpeningGenerator>, Seed),
    File(OpeningBook),
}

impl Openings {
    /// Checks now every opening that a tournament of so many games can reach.
    pub fn new(context: &MatchContext, games: u64) -> Result<Openings, String> {
        let MatchContext { plan, game, seed, .. } = *context;
        if game.outcome().is_some() && plan.openings.is_none() {
            return Err(format!("{} is over in its start position", game.rules().name));
        }
        let source = match &plan.openings {
            Some(file) => OpeningSource::File(OpeningBook::read(file, game, seed, games)?),
            None => OpeningSource::Generated(
                OpeningGenerator::new(game, plan.opening_style).into(),
                seed,
            ),
        };
        Ok(Openings { source, last: None })
    }

    /// What was dropped or assumed in reading a file of openings.
    pub fn warnings(&self) -> &[String] {
        match &self.source {
            OpeningSource::File(book) => &book.warnings,
            OpeningSource::Generated(..) => &[],
        }
    }

    /// A game that is not over, with the opening's moves made. A number always gives the same one.
    pub fn get(&mut self, number: u64) -> Result<Game, String> {
        let game = match (self.last.take(), &mut self.source) {
            (Some((last, game)), _) if last == number => game,
            (_, OpeningSource::Generated(generator, seed)) => {
                generator.generate(&mut seed.stream(RandomStream::Opening, number))
            }
            (_, OpeningSource::File(book)) => book.get(number)?,
        };
        self.last = Some((number, game.clone()));
        Ok(game)
    }
}
