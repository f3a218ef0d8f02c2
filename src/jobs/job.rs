//! Work that runs once on a thread of its own, with progress, cancelling and a result.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;

use super::{catch_panic, report_failure};

/// How far a job is, in items such as files or video frames, and whether it should stop.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    /// Thousandths of the items that are under way.
    parts: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The items that are done, and all of them.
    pub fn items(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        let (done, total) = self.items();
        ((done as f32 + self.parts.load(Ordering::Relaxed) as f32 / 1000.0) / total.max(1) as f32).min(1.0)
    }

    /// One item that was `from` thousandths done is now `to`.
    pub fn advance(&self, from: usize, to: usize) {
        self.parts.fetch_add(to.wrapping_sub(from), Ordering::Relaxed);
    }

    /// What is done by then stays done.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// For work that takes a flag to stop by.
    pub fn cancel_flag(&self) -> &AtomicBool {
        &self.is_cancelled
    }

    pub fn expect(&self, items: usize) {
        self.total.fetch_add(items, Ordering::Relaxed);
    }

    pub fn step(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }
}

/// Dropping a job cancels it, without waiting for it to stop.
#[derive(Debug)]
pub struct Job<T> {
    progress: Arc<Progress>,
    /// None once it has been joined.
    thread: Mutex<Option<JoinHandle<Option<T>>>>,
    result: OnceLock<T>,
}

impl<T: Send + 'static> Job<T> {
    /// If the work panics or no thread can be started, that is reported and the job ends with no result.
    pub fn start(name: &str, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || catch_panic(|| work(&shared)));
        let thread = thread.inspect_err(|error| report_failure(name, &error.to_string())).ok();
        Self { progress, thread: Mutex::new(thread), result: OnceLock::new() }
    }
}

impl<T> Job<T> {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_running(&self) -> bool {
        !self.join_if(JoinHandle::is_finished)
    }

    pub fn wait(&self) {
        self.join_if(|_| true);
    }

    /// True once the thread has been joined, now or earlier.
    fn join_if(&self, should_join: impl FnOnce(&JoinHandle<Option<T>>) -> bool) -> bool {
        let mut thread = self.thread.lock();
        if let Some(Ok(Some(result))) = thread.take_if(|thread| should_join(thread)).map(JoinHandle::join) {
            let _ = self.result.set(result);
        }
        thread.is_none()
    }

    /// Whether it is over and has no result.
    pub fn has_failed(&self) -> bool {
        !self.is_running() && self.result.get().is_none()
    }

    /// None while it is running. Never waits.
    pub fn result(&self) -> Option<&T> {
        if self.is_running() { None } else { self.result.get() }
    }

    pub fn result_mut(&mut self) -> Option<&mut T> {
        if self.is_running() { None } else { self.result.get_mut() }
    }

    pub fn take(&mut self) -> Option<T> {
        if self.is_running() { None } else { self.result.take() }
    }

    /// Empties `slot` once its job is over, and returns the job's result.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|job| !job.is_running())?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_has_no_result_until_it_is_over_and_stops_when_cancelled() {
        let job = Job::start("counter", |progress| {
            progress.expect(4);
            progress.step();
            while !progress.is_cancelled() {
                thread::yield_now();
            }
            "stopped"
        });
        assert!(job.is_running() && job.result().is_none() && !job.has_failed());
        job.progress().cancel();
        job.wait();
        assert_eq!(job.progress().share(), 0.25);
        let mut slot = Some(job);
        assert_eq!(Job::take_finished(&mut slot), Some("stopped"));
        assert!(slot.is_none());
    }
}
