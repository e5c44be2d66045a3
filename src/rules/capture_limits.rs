//! Captures that a game forbids.

use super::Definition;
use crate::board::{Kind, KindSet};

/// A piece that is taken on the way counts like any other victim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CaptureLimits {
    /// No move may remove these.
    pub iron: KindSet,
    /// One of these may take another only where it cannot be taken back at once.
    pub protected: KindSet,
    /// Once one of these is taken by a piece that is not among them, the reply may not take its kind.
    pub counter_strike: KindSet,
    /// The kinds of one group may not take each other.
    pub anti_trade: Vec<KindSet>,
    /// These neither hop nor take each other, as janggi's cannons.
    pub unhoppable: KindSet,
}

impl Definition {
    /// The kinds that a piece may never capture.
    pub fn barred_victims(&self, kind: Kind) -> KindSet {
        let limits = &self.capture_limits;
        let groups = limits.anti_trade.iter().chain([&limits.unhoppable]).filter(|g| g.has(kind));
        let by_matrix = self.kinds().filter(|&victim| {
            self.capture_effect(kind, Some(victim)) == Some(super::CaptureEffect::Banned)
        });
        groups.copied().flatten().chain(limits.iron).chain(self.wall).chain(by_matrix).collect()
    }
}
