//! Captures that explode.

use crate::board::KindSet;

/// A capture also removes the capturer and the pieces next to where it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blast {
    /// These survive as bystanders.
    pub sheltered: KindSet,
    /// These survive even as the capturer.
    pub immune: KindSet,
}
