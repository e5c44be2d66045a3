//! How a game of a tournament ended.

use std::fmt;

use crate::arena::Adjudicated;
use crate::board::Color;
use crate::game::{Ending, Outcome};

pub struct Verdict {
    pub winner: Option<Color>,
    pub cause: Cause,
    /// Such as the illegal move; may be empty.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Rules(Ending),
    Resignation,
    /// Adjudicated by `-draw` or `-resign`.
    Scores,
    /// Adjudicated by `-maxmoves`.
    Length,
    /// The word of an engine with `trust`.
    Claim,
    /// A loss, but for a flag fall against a side that cannot win.
    Forfeit(Fault),
}

/// What an engine did to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Time,
    Exit,
    Hang,
    Flood,
    IllegalMove,
    RefusedMove,
    FalseClaim,
}

impl Verdict {
    pub fn new(winner: Option<Color>, cause: Cause) -> Verdict {
        Verdict { winner, cause, detail: String::new() }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        // Any ending will do: the result follows from the winner alone.
        Outcome { winner: self.winner, ending: Ending::MoveCount }.result()
    }

    /// The ending without its detail, such as `White loses on time`.
    pub fn kind(&self) -> String {
        match (self.cause, self.winner) {
            (Cause::Rules(ending), winner) => Outcome { winner, ending }.to_string(),
            (Cause::Length, _) => "Draw by adjudication: maximal game length".into(),
            (Cause::Forfeit(_), None) => "Draw by timeout".into(),
            (Cause::Claim, None) => "Draw by a trusted claim".into(),
            (Cause::Claim, Some(winner)) => format!("{winner} wins by a trusted claim"),
            (_, None) => "Draw by adjudication".into(),
            (Cause::Scores, Some(winner)) => format!("{winner} wins by adjudication"),
            (Cause::Resignation, Some(winner)) => format!("{} resigns", !winner),
            (Cause::Forfeit(fault), Some(winner)) => format!("{} {fault}", !winner),
        }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self.cause {
            Cause::Rules(_) | Cause::Resignation | Cause::Claim => "normal",
            Cause::Scores | Cause::Length => "adjudication",
            Cause::Forfeit(Fault::Time) => "time forfeit",
            Cause::Forfeit(Fault::Exit) => "abandoned",
            Cause::Forfeit(Fault::Hang) => "stalled connection",
            Cause::Forfeit(Fault::IllegalMove) => "illegal move",
            Cause::Forfeit(_) => "rules infraction",
        }
    }
}

impl From<Adjudicated> for Verdict {
    fn from(ending: Adjudicated) -> Verdict {
        let cause = if ending == Adjudicated::TooLong { Cause::Length } else { Cause::Scores };
        Verdict::new(ending.winner(), cause)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.detail.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", self.kind(), self.detail)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::Time => "loses on time",
            Fault::Exit => "disconnects",
            Fault::Hang => "stops answering",
            Fault::Flood => "floods its output",
            Fault::IllegalMove => "makes an illegal move",
            Fault::RefusedMove => "refuses a legal move or position",
            Fault::FalseClaim => "makes a false claim",
        })
    }
}
