//! A cache of slow answers. A live output asks and never waits; an export waits.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Condvar, Mutex};

/// More than any game asks for. Past it, everything is forgotten and worked out again when asked.
const MAX_ANSWERS: usize = 20_000;

#[derive(Debug)]
struct Cache<Q, A> {
    /// None while the answer is being worked out.
    answers: HashMap<Q, Option<A>>,
    /// The newest question is answered first, since it is about what is on screen.
    queue: Vec<Q>,
}

impl<Q: Eq + Hash, A> Cache<Q, A> {
    fn insert(&mut self, question: Q, answer: Option<A>) {
        if self.answers.len() >= MAX_ANSWERS {
            self.answers.clear();
            self.queue.clear();
        }
        self.answers.insert(question, answer);
    }
}

#[derive(Debug)]
pub struct Analyses<Q, A> {
    analyse: fn(&Q, &AtomicBool) -> A,
    cache: Mutex<Cache<Q, A>>,
    has_question: Condvar,
    is_closed: AtomicBool,
}

impl<Q: Clone + Eq + Hash, A: Clone> Analyses<Q, A> {
    /// `analyse` should return early once its flag is set.
    pub fn new(analyse: fn(&Q, &AtomicBool) -> A) -> Self {
        let cache = Mutex::new(Cache { answers: HashMap::new(), queue: Vec::new() });
        Self { analyse, cache, has_question: Condvar::new(), is_closed: AtomicBool::new(false) }
    }

    /// The answer if it is known. A new question is left for the thread that runs [`Self::work`].
    pub fn ask(&self, question: &Q) -> Option<A> {
        let mut cache = self.cache.lock();
        if let Some(answer) = cache.answers.get(question) {
            return answer.clone();
        }
        cache.insert(question.clone(), None);
        cache.queue.push(question.clone());
        self.has_question.notify_one();
        None
    }

    /// The answer, worked out on this thread unless it is known.
    pub fn wait(&self, question: &Q) -> A {
        if let Some(Some(answer)) = self.cache.lock().answers.get(question) {
            return answer.clone();
        }
        let answer = (self.analyse)(question, &self.is_closed);
        self.cache.lock().insert(question.clone(), Some(answer.clone()));
        answer
    }

    /// Answers questions until it is closed, calling `answered` after each.
    pub fn work(&self, answered: impl Fn()) {
        while let Some(question) = self.next_question() {
            self.wait(&question);
            answered();
        }
    }

    fn next_question(&self) -> Option<Q> {
        let is_closed = || self.is_closed.load(Ordering::SeqCst);
        let mut cache = self.cache.lock();
        self.has_question.wait_while(&mut cache, |cache| cache.queue.is_empty() && !is_closed());
        if is_closed() { None } else { cache.queue.pop() }
    }

    pub fn close(&self) {
        let _cache = self.cache.lock();
        self.is_closed.store(true, Ordering::SeqCst);
        self.has_question.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_question_is_answered_first_and_a_caller_may_wait_for_any() {
        let squares = Analyses::new(|number: &u32, _| number * number);
        assert_eq!((squares.ask(&2), squares.ask(&3)), (None, None));
        squares.work(|| squares.close());
        assert_eq!((squares.ask(&2), squares.ask(&3)), (None, Some(9)));
        assert_eq!((squares.wait(&2), squares.ask(&2)), (4, Some(4)));
    }
}
