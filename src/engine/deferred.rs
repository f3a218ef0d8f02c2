//! What must not be done under the engine's lock, kept until that is released.

#[derive(Default)]
pub(super) struct Deferred(Vec<Box<dyn FnOnce() + Send>>);

impl Deferred {
    pub fn push(&mut self, work: impl FnOnce() + Send + 'static) {
        self.0.push(Box::new(work));
    }

    pub fn log(&mut self, text: String) {
        self.push(move || tracing::info!("{text}"));
    }

    /// For a value that is large, or that waits for a thread when it is dropped.
    pub fn drop_later(&mut self, value: impl Send + 'static) {
        self.push(move || drop(value));
    }

    pub fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }

    pub fn run(self) {
        for work in self.0 {
            work();
        }
    }
}
