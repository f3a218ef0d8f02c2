//! Background work. Threads start here, so that a panic is reported and stops nothing else.

mod analyses;
mod job;
mod timing;
mod worker;

pub use analyses::Analyses;
pub use job::{Job, Progress};
pub use timing::timeout_until;
pub use worker::{Stop, Worker};

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;

/// Keeps a worker that panics every time from using a whole core.
const RESTART_DELAY: Duration = Duration::from_millis(250);

type Callback = dyn Fn(String) + Send + Sync;

/// Shared by the whole process, since threads are also started by code that knows no engine.
static LISTENERS: Mutex<Vec<Weak<Callback>>> = Mutex::new(Vec::new());

/// Is told of every failed thread, in a sentence for the user, until it is dropped.
pub struct FailureListener {
    _callback: Arc<Callback>,
}

impl FailureListener {
    /// `callback` runs on the failed thread, which has released its locks by then.
    pub fn new(callback: impl Fn(String) + Send + Sync + 'static) -> Self {
        let callback: Arc<Callback> = Arc::new(callback);
        let mut listeners = LISTENERS.lock();
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(&callback));
        Self { _callback: callback }
    }
}

fn report_failure(thread_name: &str, cause: &str) {
    let listeners: Vec<Arc<Callback>> = LISTENERS.lock().iter().filter_map(Weak::upgrade).collect();
    for listener in listeners {
        listener(format!("An internal error interrupted the {thread_name} thread: {cause}"));
    }
}

/// Runs `work`. If it panics, reports that and returns None.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    let payload = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => return Some(result),
        Err(payload) => payload,
    };
    let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    report_failure(thread::current().name().unwrap_or("main"), cause.unwrap_or("the cause is unknown"));
    None
}

/// Runs a worker's loop until it returns, starting it again after each panic.
pub fn restart_on_panic(mut work: impl FnMut()) {
    while catch_panic(&mut work).is_none() {
        thread::sleep(RESTART_DELAY);
    }
}

/// Starts a thread that ends by itself. Most want a [`Job`] or a [`Worker`].
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name(name.to_owned()).spawn(|| catch_panic(work).unwrap_or_default())
}

/// Runs `work` so that its parallel iterators take one core and no more. If no thread can be started, that is reported.
pub fn on_one_thread(name: &'static str, work: impl FnOnce() + Send) {
    match rayon::ThreadPoolBuilder::new().num_threads(1).thread_name(move |_| name.to_owned()).build() {
        Ok(pool) => pool.install(work),
        Err(error) => report_failure(name, &error.to_string()),
    }
}
