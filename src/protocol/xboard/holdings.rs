//! `holding`, by which the other board of two fills the hands.

use std::io;

use super::XBoardSession;
use super::output::complain;
use crate::board::{Color, Letter, Piece};
use crate::game::Game;
use crate::rules::Setup;

impl XBoardSession {
    /// Takes `[PPN] [Q]`. What follows, the piece just received, is in those lists already.
    pub(super) fn set_holdings(&mut self, text: &str, line: &str) -> io::Result<()> {
        let game = match with_holdings(&self.game, text) {
            Ok(game) => game,
            Err(why) => return complain(why, line),
        };
        // A new position has no history to find repetitions in.
        if game.fen() == self.game.fen() {
            return Ok(());
        }
        self.excluded.clear();
        self.time.rewind(0);
        self.interrupt(|session| session.game = game)
    }
}

fn with_holdings(game: &Game, text: &str) -> Result<Game, String> {
    let rules = game.rules();
    if rules.drops.is_none() {
        return Err("the game has no hands".into());
    }
    let (mut hands, mut rest) = (Vec::new(), text);
    for color in Color::BOTH {
        let list = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let letters;
        (letters, rest) = list.ok_or("it takes two lists, as [PPN] [Q]")?;
        for letter in Letter::each(letters).filter(|&letter| letter != '-') {
            let kind = rules.kind_of(letter).ok_or(format!("no piece has the letter {letter}"))?;
            hands.push(Piece::new(color, kind));
        }
    }
    let filled = game.with_setup(&Setup { hands: Some(hands), ..game.setup() });
    filled.map(|(game, _)| game).map_err(|error| error.to_string())
}
