//! Adding and removing outputs, choosing their scenes, and counting who watches them.

use std::time::{Duration, Instant};

use super::scene::{ActiveScene, event_scene};
use super::state::State;
use super::{CommandError, EngineHandle, EventOrder, OutputStatus};
use crate::config::outputs::{MAIN, MAX_OUTPUTS, OutputChange, OutputSettings, SceneKind, is_output_name};
use crate::config::preferences::Preference;
use crate::records::TableChoice;
use crate::tournament::{Action, Scene};

/// Browser sources, of all outputs together.
pub const MAX_VIEWERS: usize = 16;

impl State {
    pub fn output_statuses(&self) -> Vec<OutputStatus> {
        let status = |settings: OutputSettings| {
            let (name, event) = (settings.name.as_str(), self.open_event.as_ref().map(|open| open.event()));
            let scene = match (self.scenes.kind(name), event) {
                (SceneKind::Live, Some(event)) if name == MAIN => match event.scene {
                    Scene::Stations(_) => SceneKind::Stations,
                    Scene::Matches(_) => SceneKind::Matches,
                    Scene::Standings => SceneKind::Standings,
                    Scene::Bracket | Scene::Division(_) => SceneKind::Bracket,
                    Scene::Records => SceneKind::EventRecords,
                    Scene::Placements => SceneKind::Placements,
                },
                (kind, None) if SceneKind::OF_EVENT.contains(&kind) => SceneKind::Live,
                (kind, _) => kind,
            };
            OutputStatus {
                scene,
                shows_demo: self.scenes.shows_demo(name),
                follows_review: self.scenes.follows_review(name),
                is_replaying: self.scenes.instant_replays.contains_key(name),
                viewers: self.viewers.iter().filter(|watched| *watched == name).count(),
                settings,
            }
        };
        self.settings.outputs().into_iter().map(status).collect()
    }

    /// Puts each output but `main` on the scene that it was left on.
    pub fn restore_scenes(&mut self, now: Instant) {
        for output in self.settings.outputs().into_iter().skip(1) {
            if let (SceneKind::Records, Some(id)) = (output.scene, output.table) {
                let scene = ActiveScene::Records { only: Some(TableChoice::Custom(id)), since: now };
                self.put_on_air(&output.name, Some(scene));
            } else {
                // A scene that needs a game cannot be restored, and the output is then live.
                let _ = self.set_scene(&output.name, output.scene, now);
            }
        }
    }
}

impl EngineHandle {
    pub(super) fn check_output(&self, name: &str) -> Result<(), CommandError> {
        self.settings().find_output(name).map(drop).ok_or_else(|| CommandError::NoOutput(name.to_owned()))
    }

    pub(super) fn add_output(&self, output: OutputSettings) -> Result<(), CommandError> {
        let outputs = self.settings().outputs();
        if !is_output_name(&output.name) {
            return Err(CommandError::OutputName);
        } else if outputs.iter().any(|other| other.name == output.name) {
            return Err(CommandError::NotNow("Another output has that name"));
        } else if outputs.len() == MAX_OUTPUTS {
            return Err(CommandError::TooManyOutputs);
        }
        self.shared.change_settings(|settings| settings.add_output(output.clone()));
        let _ = self.shared.change(|state| state.set_scene(&output.name, output.scene, Instant::now()));
        Ok(())
    }

    pub(super) fn remove_output(&self, name: &str) -> Result<(), CommandError> {
        if name == MAIN {
            return Err(CommandError::NotNow("The main output cannot be removed"));
        }
        self.shared.change_settings(|settings| settings.remove_output(name));
        self.shared.change(|state| state.put_on_air(name, None));
        Ok(())
    }

    /// `main` takes the event's scenes through the event, so that they are logged and its matches switch them.
    pub(super) fn set_scene(&self, output: &str, kind: SceneKind) -> Result<(), CommandError> {
        self.check_output(output)?;
        if SceneKind::OF_EVENT.contains(&kind) {
            let journal = self.event_status().ok_or(CommandError::NoEvent)?.journal;
            let scene = event_scene(kind, journal.event()).ok_or(CommandError::NotNow("No match has been started"))?;
            if output == MAIN {
                self.shared.change(|state| state.put_on_air(MAIN, None));
                return self.order(EventOrder::Act(Action::Show { scene }));
            }
        }
        self.shared.change(|state| state.set_scene(output, kind, Instant::now()))?;
        self.save_scene(output, kind, None);
        Ok(())
    }

    pub(super) fn show_record_table(&self, output: &str, only: TableChoice) -> Result<(), CommandError> {
        self.check_output(output)?;
        let custom = if let TableChoice::Custom(id) = only { Some(id) } else { None };
        let scene = ActiveScene::Records { only: Some(only), since: Instant::now() };
        self.shared.change(|state| state.put_on_air(output, Some(scene)));
        self.save_scene(output, SceneKind::Records, custom);
        Ok(())
    }

    fn save_scene(&self, output: &str, kind: SceneKind, table: Option<u32>) {
        if output != MAIN {
            let change = Preference::Output(output.to_owned(), OutputChange::Scene(kind, table));
            self.shared.change_settings(|settings| settings.prefer(change.clone()));
        }
    }

    /// None if there are [`MAX_VIEWERS`] already.
    pub fn add_viewer(&self, output: &str) -> Option<Viewer> {
        let is_added = self.shared.change(|state| {
            let has_room = state.viewers.len() < MAX_VIEWERS;
            state.viewers.extend(has_room.then(|| output.to_owned()));
            has_room
        });
        is_added.then(|| Viewer { engine: self.clone(), output: output.to_owned() })
    }

    /// A number that rises whenever there may be something new to draw. This waits while it is still `seen`,
    /// for no longer than `timeout`.
    pub fn wait_for_change(&self, seen: u64, timeout: Duration) -> u64 {
        let timeout = crate::jobs::timeout_until(std::time::Instant::now() + timeout);
        let mut changes = self.shared.changes.lock();
        self.shared.has_changed.wait_while_for(&mut changes, |changes| *changes == seen, timeout);
        *changes
    }
}

/// Counts as a viewer of its output until it is dropped.
pub struct Viewer {
    engine: EngineHandle,
    output: String,
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.engine.shared.change(|state| {
            if let Some(index) = state.viewers.iter().position(|watched| *watched == self.output) {
                state.viewers.remove(index);
            }
        });
    }
}
