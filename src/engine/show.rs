//! The pictures and title cards that the settings of the show ask for.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use super::EngineHandle;
use super::state::State;
use crate::config::outputs::SceneKind;
use crate::config::show::{PlayerSettings, Show};
use crate::format::flags::Flag;
use crate::format::image::Image;
use crate::format::record_csv::player_key;
use crate::fs::{FileError, Folders, read_picture};
use crate::game::Millis;
use crate::view::{Portrait, Presentation, TitleCard};

/// The avatars, the logos and the cards' pictures, by the names of their files. One that cannot be read is there as none.
#[derive(Clone, Debug, Default)]
pub struct ShowPictures(HashMap<String, Option<Image>>);

impl ShowPictures {
    /// Reads those that it lacks, and forgets those that are no longer in use. Returns what went wrong.
    pub fn follow(&mut self, show: &Show, folders: &Folders) -> Vec<FileError> {
        let (earlier, mut errors) = (std::mem::take(&mut self.0), Vec::new());
        for name in show.pictures() {
            let read = || read_picture(&folders.picture(name)).map_err(|error| errors.push(error)).ok();
            self.0.insert(name.clone(), earlier.get(name).cloned().unwrap_or_else(read));
        }
        errors
    }

    fn get(&self, name: &str) -> Option<Image> {
        self.0.get(name)?.clone()
    }

    pub fn presentation(&self, show: &Show) -> Presentation {
        let portrait = |player: &PlayerSettings| {
            (player_key(&player.name), Portrait { avatar: self.get(&player.avatar), flag: Flag::of(&player.flag) })
        };
        Presentation {
            portraits: Arc::new(show.players.iter().map(portrait).collect()),
            logos: Arc::new(show.tables.iter().filter_map(|it| Some((it.logo.clone(), self.get(&it.logo)?))).collect()),
            reduces_motion: show.reduces_motion,
            keeps_invisible: show.keeps_invisible,
            ..Presentation::default()
        }
    }
}

impl EngineHandle {
    /// Brings what is on air up to date with the settings. Pictures that are new are read in the background.
    pub(super) fn follow_show(&self) -> std::io::Result<()> {
        self.library.set_custom_tables(self.settings().show.tables.clone());
        let lacks_pictures = self.shared.change(|state| {
            state.presentation = state.pictures.presentation(&state.settings.show);
            state.settings.show.pictures().any(|name| !state.pictures.0.contains_key(name))
        });
        if lacks_pictures { self.start_worker("pictures", Self::read_pictures) } else { Ok(()) }
    }

    fn read_pictures(&self) {
        let _one_at_a_time = self.shared.reading_pictures.lock();
        let (mut pictures, show) =
            self.shared.change(|state| (state.pictures.clone(), Arc::clone(&state.settings.show)));
        for error in pictures.follow(&show, self.folders()) {
            self.shared.warn(format!("{error}. Its place on air stays empty"));
        }
        self.shared.change(|state| {
            state.presentation = pictures.presentation(&state.settings.show);
            let earlier = std::mem::replace(&mut state.pictures, pictures);
            state.deferred.drop_later(earlier);
        });
    }
}

impl State {
    /// The card went on air at `since`.
    pub fn title_card(&self, scene: SceneKind, since: Instant, now: Instant) -> Option<TitleCard> {
        let card = self.settings.show.card(scene)?;
        let length = Millis(u32::from(card.minutes) * 60_000);
        let event = self.open_event.as_ref().map(|open| open.event()).filter(|_| scene == SceneKind::NextMatch);
        let next_match = event.and_then(|event| {
            let coming = event.matches.iter().filter(|it| it.is_ready() && !it.has_begun());
            let next = coming.min_by_key(|it| !it.is_called)?;
            let [left, right] = next.players.map(|player| Some(event.name_of(player?).to_owned()));
            Some((event.title_of(next), [left?, right?]))
        });
        Some(TitleCard {
            headline: if card.headline.trim().is_empty() { scene.name() } else { &card.headline }.to_owned(),
            text: card.text.clone(),
            picture: self.pictures.get(&card.picture),
            countdown: (card.minutes > 0).then(|| (length - now.saturating_duration_since(since).into(), length)),
            next_match,
        })
    }
}
