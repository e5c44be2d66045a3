//! What a diagram says about one square: whether a piece gets there, and how.

/// How a square is reached. The surest way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkWay {
    /// Nothing can block it.
    Leap,
    /// By a step, or over squares that must be empty.
    Path,
    /// Only over another piece.
    Hop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkPurpose {
    Either,
    Move,
    Capture,
}

/// When a piece has a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Always,
    FirstMove,
    InZone,
}

impl Occasion {
    pub const ALL: [Occasion; 3] = [Occasion::Always, Occasion::FirstMove, Occasion::InZone];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Target {
        occasion: Occasion,
        way: MarkWay,
        purpose: MarkPurpose,
    },
    /// The piece passes this square but cannot stop on it.
    Passed,
    /// An enemy here can be captured on the way.
    Victim,
    /// Only a move that captures on the way, or displaces an enemy, ends here.
    Landing,
    /// A friend here can be captured, displaced or used.
    Friend,
}

impl Mark {
    /// The mark's line in a legend.
    pub fn meaning(self) -> String {
        let (occasion, way, purpose) = match self {
            Mark::Target { occasion, way, purpose } => (occasion, way, purpose),
            Mark::Passed => return "must be empty for it to pass".into(),
            Mark::Victim => return "an enemy here can be captured on the way".into(),
            Mark::Landing => {
                return "reached only by a move that also acts on another piece".into();
            }
            Mark::Friend => return "it can act on a friend here".into(),
        };
        let purpose = match purpose {
            MarkPurpose::Either => "move or capture",
            MarkPurpose::Move => "move only",
            MarkPurpose::Capture => "capture only",
        };
        let way = match way {
            MarkWay::Leap => "by a leap",
            MarkWay::Path => "if the way is clear",
            MarkWay::Hop => "by hopping over a piece",
        };
        let occasion = match occasion {
            Occasion::Always => "",
            Occasion::FirstMove => "first move: ",
            Occasion::InZone => "from its zone: ",
        };
        format!("{occasion}{purpose}, {way}")
    }
}
