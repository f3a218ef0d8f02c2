//! A cache of slow answers. A live output asks and never waits; an export waits.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Condvar, Mutex};

/// More than any game asks for.
const USUAL_CAPACITY: usize = 20_000;

#[derive(Debug)]
struct Cache<Q, A> {
    /// None while the answer is being worked out.
    answers: HashMap<Q, Option<A>>,
    /// The same questions, oldest first. Past the capacity, the oldest is forgotten.
    asked: VecDeque<Q>,
    capacity: usize,
    /// The newest question is answered first, since it is about what is on screen.
    queue: Vec<Q>,
}

impl<Q: Clone + Eq + Hash, A> Cache<Q, A> {
    fn insert(&mut self, question: &Q, answer: Option<A>) {
        if self.answers.insert(question.clone(), answer).is_none() {
            self.asked.push_back(question.clone());
        }
        if self.asked.len() > self.capacity
            && let Some(oldest) = self.asked.pop_front()
            && let Some(None) = self.answers.remove(&oldest)
        {
            self.queue.retain(|waiting| *waiting != oldest);
        }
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
        Self::with_capacity(USUAL_CAPACITY, analyse)
    }

    pub fn with_capacity(capacity: usize, analyse: fn(&Q, &AtomicBool) -> A) -> Self {
        let cache = Mutex::new(Cache { answers: HashMap::new(), asked: VecDeque::new(), capacity, queue: Vec::new() });
        Self { analyse, cache, has_question: Condvar::new(), is_closed: AtomicBool::new(false) }
    }

    /// The answer to the newest question that has one and passes `is_near`. It can stand in while another is pending.
    pub fn latest(&self, is_near: impl Fn(&Q) -> bool) -> Option<A> {
        let cache = self.cache.lock();
        cache.asked.iter().rev().filter(|asked| is_near(asked)).find_map(|asked| cache.answers.get(asked)?.clone())
    }

    /// The answer if it is known. A new question is left for the thread that runs [`Self::work`].
    pub fn ask(&self, question: &Q) -> Option<A> {
        let mut cache = self.cache.lock();
        if let Some(answer) = cache.answers.get(question) {
            return answer.clone();
        }
        cache.insert(question, None);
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
        self.cache.lock().insert(question, Some(answer.clone()));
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

    #[test]
    fn the_oldest_answer_is_forgotten_and_a_near_one_can_stand_in() {
        let squares = Analyses::with_capacity(3, |number: &u32, _| number * number);
        (1..=3).for_each(|number| _ = squares.wait(&number));
        assert_eq!((squares.ask(&5), squares.latest(|number| number % 2 == 1)), (None, Some(9)));
        assert_eq!((squares.ask(&2), squares.ask(&1)), (Some(4), None));
    }
}
