//! Picks the instruction set at run time, so that one build is fast on new
//! processors and still runs on old ones.

use std::sync::atomic::{AtomicBool, Ordering};

static HAS_AVX2: AtomicBool = AtomicBool::new(false);

/// Looks at the processor. Until this is called, [`fastest`] runs portable code.
/// Setting `CARAVAN_PORTABLE` keeps it that way.
pub fn detect() {
    #[cfg(target_arch = "x86_64")]
    HAS_AVX2.store(
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("CARAVAN_PORTABLE").is_none(),
        Ordering::Relaxed,
    );
}

#[inline(always)]
pub fn has_avx2() -> bool {
    HAS_AVX2.load(Ordering::Relaxed)
}

/// The name of the code path in use.
pub fn description() -> &'static str {
    if has_avx2() { "avx2" } else { "portable" }
}

/// Runs `work` compiled for the best instruction set that this processor has.
///
/// Only inlined code is compiled twice, so mark the closure and the hot
/// functions under it `#[inline(always)]`.
#[inline(always)]
pub fn fastest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: `detect` sets the flag only when the processor has every
        // feature that `with_avx2` enables. docs/performance.md has the gain.
        return unsafe { with_avx2(work) };
    }
    portable(work)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Starts to fetch a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and changes nothing that a
    // program can see. docs/performance.md has the gain.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
