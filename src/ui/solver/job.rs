//! Work on a thread of its own, which the screen asks after once a frame.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::Ui;

const POLL_EVERY: Duration = Duration::from_millis(50);

pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    result: Option<T>,
}

impl<T: Send + 'static> Job<T> {
    /// If no thread can be had, the job ends at once with no result.
    pub fn start(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { thread: thread::Builder::new().name(name.into()).spawn(work).ok(), result: None }
    }

    /// Never waits. While the work goes on, it asks for another frame.
    pub fn is_running(&mut self, ui: &Ui) -> bool {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.result = thread.join().ok();
        }
        if self.thread.is_some() {
            ui.ctx().request_repaint_after(POLL_EVERY);
        }
        self.thread.is_some()
    }

    pub fn poll(&mut self, ui: &Ui) -> Option<&mut T> {
        if self.is_running(ui) { None } else { self.result.as_mut() }
    }
}
