//! Ways to win other than mate, and the rules about check.

use super::Wdl;
use crate::board::{KindSet, U256};

/// The game ends when a side runs out of some pieces. Hands count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extinction {
    /// Running out of any one of these groups is enough.
    pub groups: Vec<KindSet>,
    /// For the side that runs out.
    pub result: Wdl,
    /// A side has run out with this many left, or fewer.
    pub at_most: u16,
    /// The opponent must have this many of the group.
    pub opponent_needs: u16,
    /// The opponent needs one more while the side that has run out is to move.
    pub allows_reply: bool,
}

/// Capture the flag: a side wins by bringing pieces into a region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    /// By colour, the kinds that count.
    pub kinds: [KindSet; 2],
    pub regions: [U256; 2],
    /// How many must be there.
    pub count: u8,
    /// One is enough if the region is full.
    pub wins_when_blocked: bool,
    /// They must survive one reply. In a race of kings only Black has that reply, and draws by
    /// arriving too.
    pub allows_reply: bool,
    /// They must not be attacked.
    pub needs_safety: bool,
}

/// Pieces that may not be left attacked while their side has few enough of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PseudoRoyals {
    pub groups: Vec<KindSet>,
    /// A side's pieces of a group are royal while it has this many on the board, or fewer.
    pub at_most: u16,
    /// Nor may all its pieces of these groups be left attacked at once.
    pub duple_check: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CheckRules {
    /// No move may give check.
    pub is_banned: bool,
    /// By colour, how many checks win, unless the position says otherwise.
    pub to_win: Option<[u8; 2]>,
    /// No move may leave the kings on one open file or rank.
    pub bans_facing: bool,
    /// Janggi's bikjang: when the kings face, the side to move must part them or pass, even in
    /// check, which ends the game.
    pub bikjang: bool,
    /// A king in check may move only to capture a lone checker.
    pub king_stands_ground: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CastlingGoals {
    /// By colour, kingside and queenside. Making such a castling wins, and a side that has lost
    /// the right to all of its own loses.
    pub wins: [[bool; 2]; 2],
    /// Castling takes away the opponent's right on that wing.
    pub is_opposite: bool,
}

impl CastlingGoals {
    pub fn can_win(&self) -> bool {
        self.wins != [[false; 2]; 2]
    }
}
