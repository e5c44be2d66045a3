//! The counting rules of makruk and its relatives, which give the stronger side a limit in moves.

use crate::board::KindSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counting {
    pub style: CountingStyle,
    pub pawns: KindSet,
    // The pieces that set the limit against a bare king.
    pub rooks: KindSet,
    pub silvers: KindSet,
    pub knights: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountingStyle {
    Makruk,
    Cambodian,
    Asean,
}

/// A count under way, in plies. The game is drawn once it has passed its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub limit: u16,
    pub plies: u16,
}
