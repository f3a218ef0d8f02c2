//! Wakes the event loop when a redraw is due.
//!
//! winit's own timer stands still on Windows while a window is moved or sized. Events from other threads still arrive.

use std::sync::Arc;
use std::time::Instant;
use std::{io, thread};

use parking_lot::Mutex;

use crate::jobs::{self, Worker};

pub struct Timer {
    due: Arc<Mutex<Option<Instant>>>,
    worker: Worker,
}

impl Timer {
    pub fn start(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let due = Arc::new(Mutex::new(None::<Instant>));
        let shared = Arc::clone(&due);
        let worker = Worker::start("redraw timer", move |stop| {
            while !stop.is_set() {
                if shared.lock().take_if(|due| *due <= Instant::now()).is_some() {
                    wake();
                }
                let due = *shared.lock();
                match due {
                    Some(due) => thread::park_timeout(jobs::timeout_until(due)),
                    None => thread::park(),
                }
            }
        })?;
        Ok(Self { due, worker })
    }

    pub fn set(&self, due: Option<Instant>) {
        if std::mem::replace(&mut *self.due.lock(), due) != due {
            self.worker.wake();
        }
    }
}
