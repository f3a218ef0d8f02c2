//! What the user has chosen to show with the games, whatever the layout: avatars, flags, title cards and motion.

use std::collections::HashMap;
use std::sync::Arc;

use crate::format::flags::Flag;
use crate::format::image::Image;
use crate::format::record_csv::player_key;
use crate::game::Millis;
use crate::tournament::{Entrant, Event};

#[derive(Clone, Debug, Default)]
pub struct Portrait {
    pub avatar: Option<Image>,
    pub flag: Option<&'static Flag>,
}

/// How the frames for cameras and chat are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraFrames {
    #[default]
    Empty,
    /// In the controls' previews, each says what it is for.
    Labelled,
    /// A clip has no camera to put in them.
    LeftOut,
}

#[derive(Clone, Debug, Default)]
pub struct Presentation {
    /// By [`player_key`].
    pub portraits: Arc<HashMap<String, Portrait>>,
    /// The flags of the open event's players, by [`player_key`]. A portrait's own wins.
    pub event_flags: Arc<HashMap<String, &'static Flag>>,
    /// The record tables' logos, by the names of their files.
    pub logos: Arc<HashMap<String, Image>>,
    pub reduces_motion: bool,
    /// The stack is hidden in TetrisGYM's invisible mode, as it is from the player.
    pub keeps_invisible: bool,
    pub camera_frames: CameraFrames,
    /// Sponsors take turns by this. On air it runs whether or not a game does.
    pub clock: Millis,
}

impl Presentation {
    pub fn flag(&self, player: &str) -> Option<&'static Flag> {
        let of_event = || if self.event_flags.is_empty() { None } else { self.event_flags.get(&player_key(player)) };
        self.portrait(player).and_then(|portrait| portrait.flag).or_else(|| of_event().copied())
    }

    /// The flags of the countries that the event's roster gives.
    pub fn flags_of(event: &Event) -> Arc<HashMap<String, &'static Flag>> {
        let flag = |player: &Entrant| Some((player_key(&player.name), Flag::of_country(&player.details.country)?));
        Arc::new(event.players.iter().filter(|player| !player.details.country.is_empty()).filter_map(flag).collect())
    }

    pub fn portrait(&self, player: &str) -> Option<&Portrait> {
        if self.portraits.is_empty() { None } else { self.portraits.get(&player_key(player)) }
    }
}

/// A scene with no game in it.
#[derive(Clone, Debug, Default)]
pub struct TitleCard {
    pub headline: String,
    pub text: String,
    pub picture: Option<Image>,
    /// The time left, and the whole time.
    pub countdown: Option<(Millis, Millis)>,
    /// The round and the two players of the match to come.
    pub next_match: Option<(String, [String; 2])>,
}
