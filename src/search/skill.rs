//! Weaker play: a short search that misjudges positions and, as a beginner does, overlooks moves.

use std::ops::RangeInclusive;

use super::limits::Settings;
use crate::game::Move;

/// The ratings of level 0 and of the last level below full strength. docs/playing.md has their anchor.
pub const ELO_RANGE: RangeInclusive<u32> = 250..=3150;

/// The share of the way from the weakest play to full strength, which is `None`. Matches between
/// levels show nearly even steps.
fn strength(settings: &Settings) -> Option<f64> {
    let levels = f64::from(Settings::FULL_SKILL);
    if !settings.limits_strength {
        return Some(f64::from(settings.skill) / levels).filter(|&share| share < 1.0);
    }
    let (least, most) = (*ELO_RANGE.start(), *ELO_RANGE.end());
    let share = f64::from(settings.elo.clamp(least, most) - least) / f64::from(most - least);
    Some(share * (levels - 1.0) / levels)
}

/// The first iteration may take more.
pub fn most_nodes(settings: &Settings) -> u64 {
    strength(settings).map_or(u64::MAX, |strength| (20.0 * (12.5 * strength).exp2()) as u64)
}

/// The errors of one search, which are the same whenever it meets a position.
#[derive(Clone, Copy)]
pub struct Handicap {
    seed: u64,
    /// In centipawns either way.
    largest_error: i32,
    /// The chance of overlooking a move, of 65,536.
    blindness: u16,
}

impl Handicap {
    pub fn of(settings: &Settings, seed: u64) -> Handicap {
        let weakness = strength(settings).map_or(0.0, |strength| 1.0 - strength);
        Handicap {
            seed,
            largest_error: (250.0 * weakness.powi(2)) as i32,
            blindness: (0.55 * weakness.powi(3) * 65_536.0) as u16,
        }
    }

    #[inline(always)]
    fn random(self, key: u64) -> u16 {
        ((key ^ self.seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
    }

    #[inline(always)]
    pub fn eval_error(self, key: u64) -> i32 {
        (i32::from(self.random(key) as i16) * self.largest_error) >> 15
    }

    #[inline(always)]
    pub fn overlooks(self) -> bool {
        self.blindness > 0
    }

    fn sees(self, key: u64, mv: Move) -> bool {
        let move_key = u64::from(Move::pack(Some(mv))).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        self.random(key ^ move_key) >= self.blindness
    }

    /// Drops some of a position's moves.
    #[cold]
    pub fn overlook(self, key: u64, moves: &mut Vec<Move>) {
        moves.retain(|&mv| self.sees(key, mv));
    }

    /// The same, unless that would leave fewer than are wanted.
    pub fn overlook_at_root(self, key: u64, moves: &mut Vec<Move>, wanted: usize) {
        if self.overlooks() && moves.iter().filter(|&&mv| self.sees(key, mv)).count() >= wanted {
            self.overlook(key, moves);
        }
    }
}
