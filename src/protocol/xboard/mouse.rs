//! Shows where a lifted piece may go, and what it may promote to.

use std::io;

use super::XBoardSession;
use super::output::{complain, say};
use crate::board::{Piece, Square};
use crate::game::Move;
use crate::notation::xboard::{legs, turns};

/// XBoard's colours, three of which it also acts on.
const QUIET: char = 'Y';
const CAPTURE: char = 'R';
const LEG_FOLLOWS: char = 'C';
const PROMOTION: char = 'M';
const FORCED_PROMOTION: char = 'B';

#[derive(Default)]
pub struct Mouse {
    /// The moves that the clicks so far may lead to.
    candidates: Vec<Move>,
    /// The squares at which the piece has been put down and lifted again.
    stops: Vec<Square>,
    /// Where the piece was put down, if another leg may follow.
    halfway: Option<Square>,
    /// A move has come from the host in this game.
    pub has_moved: bool,
}

impl Mouse {
    pub fn let_go(&mut self) {
        *self = Mouse { has_moved: self.has_moved, ..Mouse::default() };
    }
}

impl XBoardSession {
    pub(super) fn lift(&mut self, text: &str, line: &str) -> io::Result<()> {
        if let Some(piece) = self.notation().read_held(self.game.rules(), text) {
            return self.lift_from_hand(piece);
        }
        let Some(square) = self.notation().read_square(text) else {
            return complain("no such square", line);
        };
        if self.mouse.halfway.take() == Some(square) {
            self.mouse.stops.push(square);
        } else {
            self.mouse.stops.clear();
        }
        let roll = self.opponents_roll();
        let mut moves = self.game.legal_moves(roll);
        let (game, notation) = (&self.game, self.notation());
        moves.retain(|&mv| match self.mouse.stops.split_last() {
            // A second click on a square ends the move there.
            Some((_, earlier)) => {
                self.mouse.candidates.contains(&mv)
                    && notation.stops(game, mv).get(earlier.len()).unwrap_or(&mv.to()) == &square
            }
            None => {
                mv.dropped().is_none()
                    && !legs::is_idle(game, mv)
                    && self.setup.origin(game, mv) == square
                    && notation.can_write(game, mv)
            }
        });
        let next_stops: Vec<_> = moves.iter().map(|&mv| self.next_stop(mv)).collect();
        let mark = |target| {
            let ending = moves.iter().zip(&next_stops).filter(|(_, stop)| stop.is_none());
            let mut arriving =
                ending.map(|(mv, _)| mv).filter(|&&mv| self.setup.target(game, mv) == target);
            if next_stops.contains(&Some(target)) {
                Some(LEG_FOLLOWS)
            } else if self.must_turn(arriving.clone()) {
                Some(FORCED_PROMOTION)
            } else if arriving.clone().any(|mv| mv.promotion().is_some()) {
                Some(PROMOTION)
            } else {
                arriving.next().map(|&m| if game.victim(m).is_some() { CAPTURE } else { QUIET })
            }
        };
        say(format_args!("highlight {}", self.game.rules().geometry.fen_rows(mark)))?;
        self.mouse.candidates = moves;
        // A piece that is dragged shows its promotion before it is put down.
        if let Some(promotion) = self.mouse.candidates.iter().find(|m| m.promotion().is_some()) {
            self.offer_promotions(promotion.to())?;
        }
        if self.passes_by_any_click() {
            // XBoard lets an engine move for either side.
            say(format_args!("move {}", self.notation().write(&self.game, Move::PASS)))?;
            self.play_opponents_move(Move::PASS)?;
        }
        Ok(())
    }

    fn next_stop(&self, mv: Move) -> Option<Square> {
        self.notation().stops(&self.game, mv).get(self.mouse.stops.len()).copied()
    }

    fn lift_from_hand(&mut self, piece: Piece) -> io::Result<()> {
        let roll = self.opponents_roll();
        let mut drops = self.game.legal_moves(roll);
        drops.retain(|&mv| mv.dropped().is_some() && self.game.moved_piece(mv) == piece);
        let mark = |target| drops.iter().any(|mv| mv.to() == target).then_some(QUIET);
        self.mouse.let_go();
        say(format_args!("highlight {}", self.game.rules().geometry.fen_rows(mark)))
    }

    /// Whether the only one of these moves turns its piece over or back.
    fn must_turn<'a>(&self, mut moves: impl Iterator<Item = &'a Move>) -> bool {
        moves.next().is_some_and(|&only| moves.next().is_none() && turns(&self.game, only))
    }

    pub(super) fn put(&mut self, text: &str, line: &str) -> io::Result<()> {
        let Some(square) = self.notation().read_square(text) else {
            return complain("no such square", line);
        };
        // The position may have changed since the piece was lifted.
        let legal = self.game.legal_moves(None);
        let mut moves = self.mouse.candidates.clone();
        moves.retain(|mv| legal.contains(mv));
        let is_halfway = moves.iter().any(|&m| self.next_stop(m) == Some(square));
        (self.mouse.candidates, self.mouse.halfway) = (moves, is_halfway.then_some(square));
        if self.must_turn(self.mouse.candidates.iter().filter(|mv| mv.to() == square)) {
            return say("choice +");
        }
        self.offer_promotions(square)
    }

    /// The first letter is the default. The piece's own stands for not promoting.
    fn offer_promotions(&self, target: Square) -> io::Result<()> {
        let rules = self.game.rules();
        let arriving = self.mouse.candidates.iter().filter(|mv| mv.to() == target);
        // XBoard offers a piece's other face by itself.
        let choosing = arriving.clone().filter(|&&mv| !turns(&self.game, mv));
        let mut kinds: Vec<_> = choosing.filter_map(|mv| mv.promotion()).collect();
        if kinds.is_empty() {
            return Ok(());
        }
        kinds.sort_by_key(|&kind| rules.promotion.choices.iter().position(|c| c.kind == kind));
        let staying = arriving.filter(|mv| mv.promotion().is_none());
        kinds.extend(staying.filter_map(|m| self.game.placement()[m.from()]).map(|p| p.kind()));
        kinds.dedup();
        let letters: String = kinds.iter().map(|&kind| rules.piece(kind).letter).collect();
        say(format_args!("choice {letters}"))
    }
}
