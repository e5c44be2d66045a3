//! Does jobs on several threads, while the calling thread hands them out and takes their results.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};

/// Decides what is done next. It lives on the calling thread, so it needs no lock.
pub trait JobSource {
    type Job: Send;
    type Output: Send;
    type Error: From<SpawnError>;

    /// Called whenever a worker is free. After `None` it is called again with each result, so a
    /// source can wait for results. The work ends when there is no job and none is running.
    fn next_job(&mut self) -> Result<Option<Self::Job>, Self::Error>;

    /// Takes results in the order in which they come. After a break or an error, those of the jobs
    /// still running are dropped.
    fn finish(&mut self, output: Self::Output) -> Result<ControlFlow<()>, Self::Error>;

    /// Called once however the work ends, before the workers are waited for.
    fn cancel_running(&mut self) {}
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {cause}")]
pub struct SpawnError {
    threads: usize,
    cause: io::Error,
}

pub struct WorkerPool {
    pub threads: usize,
    pub stack_bytes: usize,
}

impl WorkerPool {
    /// Each thread makes its own worker, which can keep engines from job to job. All have gone on return.
    pub fn run<S: JobSource, W: FnMut(S::Job) -> S::Output>(
        &self,
        source: &mut S,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result<(), S::Error> {
        let ((jobs, queue), (sender, results)) = (unbounded(), unbounded());
        let work = |sender: Sender<_>| {
            let work = || {
                let mut worker = new_worker();
                queue.iter().try_for_each(|job| sender.send(Some(worker(job))))
            };
            // Without a word of a panic, the calling thread would wait for that job for ever.
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(work)) {
                let _ = sender.send(None);
                panic::resume_unwind(panic);
            }
        };
        thread::scope(|scope| {
            let spawned = std::iter::repeat_n(sender, self.threads).try_for_each(|sender| {
                let builder = thread::Builder::new().stack_size(self.stack_bytes);
                builder.spawn_scoped(scope, || work(sender)).map(drop)
            });
            let ended = match spawned {
                Ok(()) => self.dispatch(source, &jobs, &results),
                Err(cause) => Err(SpawnError { threads: self.threads, cause }.into()),
            };
            source.cancel_running();
            drop(jobs);
            ended
        })
    }

    fn dispatch<S: JobSource>(
        &self,
        source: &mut S,
        jobs: &Sender<S::Job>,
        results: &Receiver<Option<S::Output>>,
    ) -> Result<(), S::Error> {
        let mut running = 0;
        loop {
            while running < self.threads
                && let Some(job) = source.next_job()?
            {
                running += usize::from(jobs.send(job).is_ok());
            }
            if running == 0 {
                return Ok(());
            }
            let Ok(Some(output)) = results.recv() else { return Ok(()) };
            running -= 1;
            if source.finish(output)?.is_break() {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs off numbers as they become free, as a knockout does.
    struct Knockout(Vec<u32>);

    impl JobSource for Knockout {
        type Job = [u32; 2];
        type Output = u32;
        type Error = SpawnError;

        fn next_job(&mut self) -> Result<Option<[u32; 2]>, SpawnError> {
            Ok((self.0.len() >= 2).then(|| [(); 2].map(|()| self.0.remove(0))))
        }

        fn finish(&mut self, output: u32) -> Result<ControlFlow<()>, SpawnError> {
            self.0.push(output);
            Ok(ControlFlow::Continue(()))
        }
    }

    const POOL: WorkerPool = WorkerPool { threads: 3, stack_bytes: 1 << 20 };

    #[test]
    fn a_source_can_wait_for_results() {
        let mut source = Knockout((1..=100).collect());
        POOL.run(&mut source, || |[a, b]: [u32; 2]| a + b).unwrap();
        assert_eq!(source.0, [5050]);
    }

    #[test]
    #[should_panic(expected = "a scoped thread panicked")]
    fn a_workers_panic_is_no_hang() {
        let _ = POOL.run(&mut Knockout(vec![1, 0]), || |[a, b]: [u32; 2]| a / b);
    }
}
