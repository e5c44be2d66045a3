//! The first version's ways to set a position up: `edit`, `white` and `black`.

use std::io;

use super::Session;
use super::output::complain;
use crate::board::{Color, Piece};
use crate::variant::Placement;

#[derive(Default)]
pub struct Editor {
    /// Between `edit` and its full stop: the board so far, and whose pieces are being put on it.
    draft: Option<(Placement, Color)>,
    /// Whom `white` or `black` has put on move. Hosts often take that back with the next command,
    /// so it waits until it matters, and the game's history is not lost for nothing.
    pub side: Option<Color>,
}

impl Session {
    pub(super) fn begin_edit(&mut self) {
        self.job = None;
        self.editor.draft = Some((self.game.placement().clone(), Color::White));
    }

    /// Returns whether the line was one of `edit`'s own.
    pub(super) fn take_edit(&mut self, line: &str) -> io::Result<bool> {
        let Some((mut board, mut color)) = self.editor.draft.take() else { return Ok(false) };
        let (variant, mut rest) = (self.game.variant(), line.chars());
        let placing = rest.next().zip(self.notation().read_square(rest.as_str()));
        match (line, placing) {
            (".", _) => {
                return self
                    .set_board(&self.fen_of(&board, self.game.side_to_move()))
                    .map(|()| true);
            }
            ("#", _) => board = Placement::EMPTY,
            ("c", _) => color = !color,
            (_, Some(('x', square))) => board[square] = None,
            (_, Some((letter, square))) => match variant.kind_of(letter) {
                Some(kind) => board[square] = Some(Piece::new(color, kind)),
                None => complain("no such piece", line)?,
            },
            _ => {
                self.editor.draft = Some((board, color));
                return Ok(false);
            }
        }
        self.editor.draft = Some((board, color));
        Ok(true)
    }

    /// A king and its partner that stand at home are taken not to have moved.
    fn fen_of(&self, board: &Placement, side: Color) -> String {
        let variant = self.game.variant();
        let rows = board.to_fen(&variant.geometry, |piece| variant.letter(piece));
        format!("{rows} {} KQkq", side_letter(side))
    }

    pub(super) fn settle_side(&mut self) -> io::Result<()> {
        let Some(side) = self.editor.side.take().filter(|&side| side != self.game.side_to_move())
        else {
            return Ok(());
        };
        let fen = self.game.fen();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        (fields[1], fields[3]) = (side_letter(side), "-");
        self.set_board(&fields.join(" "))
    }
}

fn side_letter(side: Color) -> &'static str {
    ["w", "b"][side.index()]
}
