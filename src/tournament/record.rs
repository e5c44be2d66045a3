//! Appends each finished game to the PGN file.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};

use super::plan::{PgnOutput, Plan};
use super::referee::Played;
use crate::engine::Game;
use crate::engine::pgn::{self, Annotation};
use crate::xboard_view::saved_game;
use crate::xboard_view::setup::Setup;

pub struct Record<'a> {
    plan: &'a Plan,
    output: &'a PgnOutput,
    file: File,
    setup: Setup,
}

impl<'a> Record<'a> {
    pub fn open(plan: &'a Plan, output: &'a PgnOutput, game: &Game) -> Result<Self, String> {
        let file = OpenOptions::new().create(true).append(true).open(&output.path);
        let file = file.map_err(|error| unwritable(output, &error))?;
        Ok(Record { plan, output, file, setup: Setup::new(game.variant()) })
    }

    pub fn add(&mut self, played: &Played, names: &[String]) -> Result<(), String> {
        let Played { fixture, game, annotations, verdict } = played;
        let [white, black] = fixture.engines.map(|engine| names[engine].clone());
        let mut tags =
            vec![("Round", fixture.round.to_string()), ("White", white), ("Black", black)];
        tags.extend(saved_game::men_tag(&self.setup, game.variant()));
        let spell = |game: &mut Game, chosen| match self.output.for_xboard {
            true => saved_game::spell(&self.setup, game, chosen),
            false => game.san(chosen),
        };
        let text = if self.output.minimal {
            // The rolls are part of the game, not remarks on it.
            let bare = |note: &Annotation| Annotation { roll: note.roll, comment: String::new() };
            let rolls: Vec<_> = annotations.iter().map(bare).collect();
            pgn::write_spelt(game, &tags, &rolls, verdict.result(), "", spell)
        } else {
            let [white, black] = fixture.engines.map(|n| self.plan.engines[n].allowance.time);
            if white == black {
                tags.push(("TimeControl", white.to_string()));
            } else {
                tags.push(("WhiteTimeControl", white.to_string()));
                tags.push(("BlackTimeControl", black.to_string()));
            }
            tags.push(("PlyCount", annotations.len().to_string()));
            tags.push(("Termination", verdict.termination().into()));
            pgn::write_spelt(
                game,
                &tags,
                annotations,
                verdict.result(),
                &verdict.to_string(),
                spell,
            )
        };
        // One unbuffered write a game: the file holds whole games however the program ends.
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(self.output, &error))
    }
}

fn unwritable(output: &PgnOutput, error: &io::Error) -> String {
    format!("cannot write {}: {error}", output.path.display())
}
