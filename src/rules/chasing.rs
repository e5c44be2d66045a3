//! Xiangqi's rule on chasing, as the Asian Xiangqi Federation has it.

use crate::board::KindSet;

/// At a repetition, a side that has chased one piece with every move loses. These are the parts
/// that the kinds play in that rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chasing {
    /// They chase freely, and are no victims until they have reached their zone moves.
    pub soldiers: KindSet,
    pub chariots: KindSet,
    pub cannons: KindSet,
    pub horses: KindSet,
    /// Advisers and elephants.
    pub guards: KindSet,
}
