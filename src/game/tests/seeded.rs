//! Property tests that try the same cases on every run, and write no files.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub fn runner(seed: u64, cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(seed);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

/// If `test` panics on any case, so does this, with the smallest such case that it can find.
#[track_caller]
pub fn check_cases<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let outcome = runner(1, cases).run(&strategy, |case| {
        test(case);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
