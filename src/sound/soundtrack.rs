//! The cues of a clip, mixed into one stream of samples.

use std::collections::VecDeque;

use super::{Cue, cues, samples};
use crate::view::AnyView;

const VOLUME: f32 = 0.7;

#[derive(Default)]
pub struct Soundtrack {
    last: Vec<AnyView>,
    /// What is still to sound, from now on.
    coming: VecDeque<f32>,
}

impl Soundtrack {
    /// Starts the cues of what has happened since the last call. Of several players, the small ones are left out.
    pub fn listen(&mut self, players: Vec<AnyView>) {
        let is_heard = |cue: &Cue| {
            players.len() == 1 || matches!(cue, Cue::Clear(_) | Cue::LevelUp | Cue::Fanfare | Cue::GameOver)
        };
        for cue in self.last.iter().zip(&players).flat_map(|(before, now)| cues(before, now)).filter(is_heard) {
            let samples = samples(cue);
            self.coming.resize(self.coming.len().max(samples.len()), 0.0);
            self.coming.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
        }
        self.last = players;
    }

    pub fn next_sample(&mut self) -> i16 {
        (self.coming.pop_front().unwrap_or(0.0) * VOLUME * f32::from(i16::MAX)) as i16
    }
}
