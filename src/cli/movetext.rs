//! `--moves`: a list of moves, or movetext pasted from a game.

use super::Failure;
use super::failure::warn;
use crate::game::Game;
use crate::notation::pgn::{self, PgnGame};
use crate::text::{excerpt, plain};

#[derive(clap::Args)]
pub struct MovesArg {
    /// Moves to make first, in SAN or coordinates, or movetext pasted from a game
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    moves: Vec<String>,
}

impl MovesArg {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn play_in(&self, game: &Game) -> Result<Game, Failure> {
        let text = plain(&self.moves.join(" "));
        let as_list = play_each(game, text.split_whitespace());
        let written = pgn::games(&text).next().unwrap_or_default();
        if as_list.is_ok() || is_list(&text, &written) {
            return as_list;
        }
        match pgn::read_movetext(&text, game) {
            Ok((record, warnings)) => {
                warnings.iter().for_each(|warning| warn(format!("--moves, {warning}")));
                Ok(record.game())
            }
            Err(error) => {
                // Pasted text is often one long line, so a move's number is the better place.
                if written.tags.is_empty() && written.error.is_none() {
                    play_each(game, written.moves.iter().map(|mv| &*mv.text))?;
                }
                Err(Failure::BadInput(format!("--moves, {error}")))
            }
        }
    }
}

/// Whether every word is meant as a move. In movetext a stray one could pass for a remark.
fn is_list(text: &str, written: &PgnGame) -> bool {
    !text.contains(['.', ',', ';', '$', '(', '[', '{'])
        && text.split_whitespace().all(|word| word == "--" || word.contains(char::is_alphanumeric))
        && written.moves.iter().all(|mv| mv.number.is_none())
        && written.termination.is_none()
}

fn play_each<'a>(from: &Game, moves: impl Iterator<Item = &'a str>) -> Result<Game, Failure> {
    let mut game = from.clone();
    for (text, number) in moves.zip(1..) {
        let refusal = |why| Failure::BadInput(format!("move {number} of --moves: {why}"));
        let mv = game.parse_move(text, None).map_err(|error| match game.outcome() {
            Some(outcome) => refusal(format!("'{}' comes after the end: {outcome}", excerpt(text))),
            None => refusal(error.to_string()),
        })?;
        game.play(mv);
    }
    Ok(game)
}
