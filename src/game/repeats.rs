//! How long a value that is read from each frame has stayed the same.

use super::Millis;

#[derive(Clone, Copy, Debug, Default)]
pub struct Repeats<T> {
    pub value: T,
    pub since: Millis,
    pub frames: u32,
    latest: Millis,
}

impl<T: PartialEq> Repeats<T> {
    pub fn new(value: T, now: Millis) -> Self {
        Self { value, since: now, frames: 1, latest: now }
    }

    pub fn update(&mut self, value: T, now: Millis) {
        if value == self.value && self.frames > 0 {
            self.frames = self.frames.saturating_add(1);
            self.latest = now;
        } else {
            *self = Self::new(value, now);
        }
    }

    /// Whether at least two frames, at least `span` apart, have shown the value.
    pub fn has_lasted(&self, span: Millis) -> bool {
        self.is_repeated() && self.latest - self.since >= span
    }

    pub fn is_repeated(&self) -> bool {
        self.frames >= 2
    }
}
