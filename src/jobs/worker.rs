//! A thread that runs until its owner lets go of it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, io};

use parking_lot::Mutex;

/// How a worker learns that it should return.
#[derive(Default)]
pub struct Stop {
    is_set: AtomicBool,
    interrupt: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Stop {
    pub fn is_set(&self) -> bool {
        self.is_set.load(Ordering::SeqCst)
    }

    /// Breaks early if the worker is stopped.
    pub fn sleep(&self, duration: Duration) -> ControlFlow<()> {
        let end = Instant::now() + duration;
        while !self.is_set() {
            if Instant::now() >= end {
                return ControlFlow::Continue(());
            }
            thread::park_timeout(super::timeout_until(end));
        }
        ControlFlow::Break(())
    }

    /// Sets what ends a blocking call, such as a read from a socket. It replaces any earlier one.
    pub fn on_stop(&self, interrupt: impl FnOnce() + Send + 'static) {
        *self.interrupt.lock() = Some(Box::new(interrupt));
        if self.is_set() {
            self.set();
        }
    }

    fn set(&self) {
        self.is_set.store(true, Ordering::SeqCst);
        if let Some(interrupt) = self.interrupt.lock().take() {
            interrupt();
        }
    }
}

/// Dropping it stops the thread and waits for it, so that is never done under a lock that the thread takes.
pub struct Worker {
    stop: Arc<Stop>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(name: &str, work: impl FnOnce(&Stop) + Send + 'static) -> io::Result<Self> {
        let stop = Arc::new(Stop::default());
        let shared = Arc::clone(&stop);
        Ok(Self { stop, thread: Some(super::spawn(name, move || work(&shared))?) })
    }

    /// Ends the thread's current or next [`thread::park`].
    pub fn wake(&self) {
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl fmt::Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").finish_non_exhaustive()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.set();
        self.wake();
        // A worker that holds its own owner may be the last to let go of it.
        if let Some(thread) = self.thread.take().filter(|it| it.thread().id() != thread::current().id()) {
            let _ = thread.join();
        }
    }
}
