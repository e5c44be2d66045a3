//! The first version's ways to set a position up: `edit`, `white` and `black`.

use std::io;

use super::XBoardSession;
use super::output::complain;
use crate::board::{Bitboard, Color, Piece, Square, U256};
use crate::notation::fen;
use crate::rules::{Placement, Rules, Setup};

#[derive(Default)]
pub struct Editor {
    /// Between `edit` and its full stop: the position so far, and whose pieces are being placed.
    draft: Option<(Setup, Color)>,
    /// Whom `white` or `black` has put on move. Hosts often take that back with the next command,
    /// so it waits until it matters, and the game's history is not lost for nothing.
    pub side: Option<Color>,
}

impl XBoardSession {
    pub(super) fn begin_edit(&mut self) {
        self.job = None;
        self.editor.draft = Some((self.game.setup(), Color::White));
    }

    /// Returns whether the line was one of `edit`'s own.
    pub(super) fn take_edit(&mut self, line: &str) -> io::Result<bool> {
        let Some((mut draft, mut color)) = self.editor.draft.take() else { return Ok(false) };
        let (rules, mut rest) = (self.game.rules(), line.chars());
        let letter = rest.next().unwrap_or_default();
        let piece = rules.kind_of(letter).map(|kind| Piece::new(color, kind));
        let square = self.notation().read_square(rest.as_str().trim_end_matches('+'));
        let in_hand = rest.as_str().strip_prefix('@').and_then(|count| count.parse::<u8>().ok());
        match (line, square, in_hand) {
            (".", ..) => return self.set_board(&fen_of(&draft, rules)).map(|()| true),
            ("#", ..) => draft = Setup { side: draft.side, ..Setup::new(Placement::EMPTY) },
            ("c", ..) => color = !color,
            (_, Some(square), _) if letter == 'x' => draft.board[square] = None,
            (_, Some(square), _) => match piece {
                Some(piece) => place(&mut draft, piece, square, line.ends_with('+'), rules),
                None => complain("no such piece", line)?,
            },
            (.., Some(count)) => match piece {
                Some(piece) => {
                    let hands = draft.hands.get_or_insert_default();
                    hands.retain(|&held| held != piece);
                    hands.extend(std::iter::repeat_n(piece, count.into()));
                }
                None => complain("no such piece", line)?,
            },
            _ => {
                self.editor.draft = Some((draft, color));
                return Ok(false);
            }
        }
        self.editor.draft = Some((draft, color));
        Ok(true)
    }

    pub(super) fn settle_side(&mut self) -> io::Result<()> {
        let Some(side) = self.editor.side.take().filter(|&side| side != self.game.side_to_move())
        else {
            return Ok(());
        };
        let fen = self.game.fen();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[1] = side_letter(side);
        // The field may hold the limit of a count instead of a square.
        if fields[3].parse::<u16>().is_err() {
            fields[3] = "-";
        }
        self.set_board(&fields.join(" "))
    }
}

/// A promoted piece is the other face of this one, or else it was a pawn.
fn place(draft: &mut Setup, piece: Piece, square: Square, is_promoted: bool, rules: &Rules) {
    let face = rules.turned_over(piece.kind()).filter(|_| is_promoted);
    draft.board[square] = Some(Piece::new(piece.color(), face.unwrap_or(piece.kind())));
    draft.promoted &= !U256::single(square);
    if is_promoted && face.is_none() {
        draft.promoted |= U256::single(square);
    }
}

/// A king and its partner that stand at home are taken not to have moved.
fn fen_of(draft: &Setup, rules: &Rules) -> String {
    let hands = draft.hands.clone().filter(|_| rules.drops.is_some());
    let written = fen::write(&Setup { hands, ..draft.clone() }, rules);
    let pieces = written.split(' ').next().unwrap_or_default();
    format!("{pieces} {} KQkq", side_letter(draft.side))
}

fn side_letter(side: Color) -> &'static str {
    ["w", "b"][side.index()]
}
