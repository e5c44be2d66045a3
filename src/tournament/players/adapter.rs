//! What the host needs of a protocol.

use super::error::PlayerError;
use super::process::Process;
use super::search_report::SearchReport;
use crate::board::Color;
use crate::game::{Game, Move, Roll};
use crate::tournament::clock::PlayerClock;
use crate::tournament::verdict::Verdict;

pub struct MoveRequest<'a> {
    pub game: &'a Game,
    /// White's and Black's.
    pub clocks: [PlayerClock; 2],
    pub roll: Option<Roll>,
}

/// The host's side of a protocol.
pub trait ProtocolAdapter {
    /// Returns when the engine has taken in the opening and is ready to think.
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), PlayerError>;
    /// Notes the opponent's move, which is about to be made in `game`.
    fn tell_move(&mut self, game: &Game, mv: Move);
    /// Lets the engine think on after its own move, which has been made in `game`.
    fn ponder(&mut self, process: &mut Process, game: &Game, clocks: [PlayerClock; 2]);
    /// Ends any pondering that is of no use, and returns the lines that start the engine's turn.
    fn prompt(&mut self, process: &mut Process, turn: &MoveRequest) -> Result<String, PlayerError>;
    fn parse_line(&mut self, line: &str, turn: &MoveRequest) -> Result<EngineMessage, PlayerError>;
    /// A question that a thinking engine must answer, and the answer.
    fn probe(&self) -> Option<(&'static str, &'static str)>;
    /// Whether the process had better not play another game.
    fn wants_restart(&self) -> bool;
    /// Returns whether the engine is still answering.
    fn end_game(&mut self, process: &mut Process, verdict: &Verdict) -> bool;
}

pub enum EngineMessage {
    Move(Move),
    Thinking(SearchReport),
    /// That this side has won, or that the game is drawn.
    Claim(Option<Color>),
    Nothing,
}

impl MoveRequest<'_> {
    pub(super) fn own_clock(&self) -> &PlayerClock {
        &self.clocks[self.game.side_to_move().index()]
    }
}
