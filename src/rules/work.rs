//! Counts the work of reading a definition, so that tests can bound it without a clock.

/// Notes that so many characters, legs or squares have been looked at. Outside tests it does nothing.
#[cfg(not(test))]
#[inline(always)]
pub fn count(_steps: usize) {}

#[cfg(test)]
thread_local!(static STEPS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) });

#[cfg(test)]
pub fn count(steps: usize) {
    STEPS_LEFT.set(STEPS_LEFT.get().checked_sub(steps as u64).expect("over the step budget"));
}

/// The result of `work`, which panics as soon as it has taken more than `budget` steps.
#[cfg(test)]
pub fn within<T>(budget: u64, work: impl FnOnce() -> T) -> T {
    STEPS_LEFT.set(budget);
    let result = work();
    STEPS_LEFT.set(u64::MAX);
    result
}
