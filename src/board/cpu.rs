//! Picks the instruction set at run time, so that one build is fast on new
//! processors and still runs on old ones.

use std::sync::OnceLock;

use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Simd};

static LEVEL: OnceLock<Level> = OnceLock::new();

/// Looks at the processor. Until this is called, [`fastest`] runs portable code.
/// Setting `CARAVAN_PORTABLE` keeps it that way.
pub fn detect() {
    if std::env::var_os("CARAVAN_PORTABLE").is_none() {
        LEVEL.get_or_init(Level::new);
    }
}

/// The proof that AVX2, BMI2 and POPCNT are there, if they are in use.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn avx2() -> Option<Avx2> {
    LEVEL.get()?.as_avx2()
}

/// The name of the code path in use.
pub fn description() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if avx2().is_some() {
        return "avx2";
    }
    "portable"
}

/// Runs `work` compiled for the best instruction set that this processor has. There are only two
/// copies, where `fearless_simd::dispatch!` would make four of the whole move generator.
///
/// Only inlined code is compiled twice, so mark the closure and the hot
/// functions under it `#[inline(always)]`.
#[inline(always)]
pub fn fastest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2() {
        return avx2.vectorize(work);
    }
    portable(work)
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
