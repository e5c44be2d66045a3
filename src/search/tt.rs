//! The transposition table (TT), shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the evaluation is stored.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// What a search within a window has learned.
    pub fn of(value: i32, alpha: i32, beta: i32) -> Bound {
        if value >= beta {
            Bound::Lower
        } else if value > alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Option<Move>,
    pub value: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    /// Whether the true value is known to be at least this.
    pub fn is_at_least(&self, threshold: i32) -> bool {
        self.value >= threshold && matches!(self.bound, Bound::Lower | Bound::Exact)
    }

    pub fn is_at_most(&self, threshold: i32) -> bool {
        self.value <= threshold && matches!(self.bound, Bound::Upper | Bound::Exact)
    }

    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        self.bound == Bound::Exact || self.is_at_least(beta) || self.is_at_most(alpha)
    }
}

/// Two words: the data, and the data xor the key's top 48 bits and the
/// evaluation. Halves from different writes then fail to match any key.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
}

const AGES: u64 = 32;
const PV_SHIFT: u32 = 5;
const BOUND_SHIFT: u32 = 6;
const DEPTH_SHIFT: u32 = 8;
const VALUE_SHIFT: u32 = 16;
const MOVE_SHIFT: u32 = 32;
const EVAL_MASK: u64 = 0xFFFF;

impl TranspositionTable {
    /// `None` if the memory cannot be had.
    pub fn with_megabytes(megabytes: u32) -> Option<TranspositionTable> {
        let bytes = u64::from(megabytes) << 20;
        let count = usize::try_from(bytes).ok()? / size_of::<Bucket>();
        Some(TranspositionTable { buckets: super::huge_pages::table(count)?, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Makes the entries of earlier searches the first to go.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key << 32) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch a position's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::board::cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        self.bucket(key).0.iter().find_map(|slot| {
            let data = slot.0[0].load(Relaxed);
            let check = slot.0[1].load(Relaxed) ^ data;
            ((check ^ key) <= EVAL_MASK).then(|| TtEntry {
                best: Move::unpack((data >> MOVE_SHIFT) as u32),
                value: i32::from((data >> VALUE_SHIFT) as i16),
                eval: i32::from(check as i16),
                depth: depth_of(data),
                bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                    [(data >> BOUND_SHIFT) as usize % 4],
                tt_pv: data >> PV_SHIFT & 1 != 0,
            })
        })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: TtEntry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut lowest, mut best) = (&slots[0], i32::MAX, Move::pack(entry.best));
        for slot in slots {
            let data = slot.0[0].load(Relaxed);
            if (slot.0[1].load(Relaxed) ^ data ^ key) <= EVAL_MASK {
                let is_much_shallower =
                    entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= depth_of(data);
                if is_much_shallower && entry.bound != Bound::Exact && self.staleness(data) == 0 {
                    return;
                }
                victim = slot;
                best = if best == 0 { (data >> MOVE_SHIFT) as u32 } else { best };
                break;
            }
            let worth =
                if data == 0 { i32::MIN } else { depth_of(data) - 4 * self.staleness(data) };
            if worth < lowest {
                (victim, lowest) = (slot, worth);
            }
        }
        let data = u64::from(best) << MOVE_SHIFT
            | u64::from(entry.value as u16) << VALUE_SHIFT
            | (entry.depth.clamp(0, 255) as u64) << DEPTH_SHIFT
            | (entry.bound as u64) << BOUND_SHIFT
            | u64::from(entry.tt_pv) << PV_SHIFT
            | self.age;
        victim.0[0].store(data, Relaxed);
        victim.0[1].store((key & !EVAL_MASK | u64::from(entry.eval as u16)) ^ data, Relaxed);
    }

    #[inline(always)]
    fn staleness(&self, data: u64) -> i32 {
        (self.age.wrapping_sub(data) % AGES) as i32
    }

    /// The share that this search has filled, in thousandths.
    pub fn fullness(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        sample
            .map(|slot| slot.0[0].load(Relaxed))
            .filter(|&data| data != 0 && self.staleness(data) == 0)
            .count() as u32
    }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    i32::from((data >> DEPTH_SHIFT) as u8)
}
