//! Solves Flipull positions on a thread of its own, so that the solver never holds up a frame.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Condvar, Mutex};

use crate::game::flipull::Problem;
use crate::view::Advice;

/// More than any run asks about. Past it, everything is forgotten and solved again when asked.
const MAX_REMEMBERED: usize = 20_000;

#[derive(Debug, Default)]
struct Desk {
    known: HashMap<Problem, Advice>,
    /// The newest question is answered first: it is about what is on screen.
    asked: Vec<Problem>,
}

#[derive(Debug, Default)]
pub(super) struct Adviser {
    desk: Mutex<Desk>,
    has_question: Condvar,
    is_closed: AtomicBool,
}

impl Adviser {
    /// What is known now. A new question is answered later.
    pub fn ask(&self, problem: &Problem) -> Advice {
        let mut desk = self.desk.lock();
        if let Some(advice) = desk.known.get(problem) {
            return advice.clone();
        }
        if desk.known.len() >= MAX_REMEMBERED {
            *desk = Desk::default();
        }
        desk.known.insert(*problem, Advice::Pending);
        desk.asked.push(*problem);
        self.has_question.notify_one();
        Advice::Pending
    }

    /// Answers questions until it is closed, calling `answered` after each.
    pub fn work(&self, answered: impl Fn()) {
        loop {
            let mut desk = self.desk.lock();
            self.has_question
                .wait_while(&mut desk, |desk| desk.asked.is_empty() && !self.is_closed.load(Ordering::SeqCst));
            let Some(problem) = desk.asked.pop().filter(|_| !self.is_closed.load(Ordering::SeqCst)) else { return };
            drop(desk);
            let advice = Advice::unless_cancelled(&problem, &self.is_closed);
            self.desk.lock().known.insert(problem, advice);
            answered();
        }
    }

    pub fn close(&self) {
        let _desk = self.desk.lock();
        self.is_closed.store(true, Ordering::SeqCst);
        self.has_question.notify_one();
    }
}
