//! Sound effects. They are worked out from what is on air, so every source can have them.

mod cues;
mod soundtrack;
mod speaker;
mod synth;

pub use cues::{Cue, cues};
pub use soundtrack::Soundtrack;
pub use speaker::device_name;
pub use synth::{RATE, samples};

use crate::config::preferences::Sound;
use crate::view::AnyView;
use speaker::Speaker;

/// Whether this build can make any sound.
pub const IS_BUILT_IN: bool = cfg!(feature = "sound");

#[derive(Default)]
pub struct Sounds {
    last: Option<AnyView>,
    speaker: Speaker,
}

impl Sounds {
    /// Plays what has happened since the last call. Nothing is played while several players are shown.
    pub fn listen(&mut self, mut players: Vec<AnyView>, settings: Sound) {
        let player = players.pop().filter(|_| players.is_empty());
        if let Some((before, now)) = self.last.as_ref().zip(player.as_ref()) {
            for cue in cues(before, now) {
                self.play(cue, settings);
            }
        }
        self.last = player;
    }

    pub fn play(&mut self, cue: Cue, settings: Sound) {
        if !settings.is_muted && settings.volume > 0 {
            // The volume is squared so that equal steps sound about equal.
            self.speaker.play(cue, (f32::from(settings.volume.min(100)) / 100.0).powi(2));
        }
    }
}
