//! The keyboard as a pad. Keys go by their place, so Z and X sit side by side on any layout.

use std::ops::BitOr;

use winit::keyboard::KeyCode;

use crate::engine::{Command, Mob4Command, Mob4State};
use crate::game::Pad;
use crate::game::mob4::Buttons;
use crate::ui::Keyboard;

/// For the NES games. MoB4's keys are the user's to choose.
const BINDINGS: [(KeyCode, Pad); 11] = [
    (KeyCode::ArrowLeft, Pad::LEFT),
    (KeyCode::ArrowRight, Pad::RIGHT),
    (KeyCode::ArrowDown, Pad::DOWN),
    (KeyCode::ArrowUp, Pad::UP),
    (KeyCode::Space, Pad::A),
    (KeyCode::KeyX, Pad::A),
    (KeyCode::KeyZ, Pad::B),
    (KeyCode::Enter, Pad::START),
    (KeyCode::NumpadEnter, Pad::START),
    (KeyCode::KeyP, Pad::START),
    (KeyCode::KeyN, Pad::SELECT),
];

/// The keys that are down, and that a game took.
#[derive(Clone, Debug, Default)]
pub struct Keys(Vec<KeyCode>);

impl Keys {
    /// Returns what to tell the game, if `key` is one of its own. A key that it took is its own until released.
    pub fn set(&mut self, key: KeyCode, is_down: bool, keyboard: Keyboard) -> Option<Vec<Command>> {
        let was_down = self.0.extract_if(.., |held| *held == key).count() > 0;
        let is_confirm = matches!(key, KeyCode::Enter | KeyCode::NumpadEnter);
        let is_wanted = match keyboard {
            Keyboard::Controls => false,
            Keyboard::Pad => BINDINGS.iter().any(|&(bound, _)| bound == key),
            // Between games, Escape opens the menu.
            Keyboard::Mob4(_, state) if key == KeyCode::Escape => {
                matches!(state, Mob4State::Running | Mob4State::Paused)
            }
            Keyboard::Mob4(bindings, _) => is_confirm || bindings.button(key).is_some(),
        };
        if !was_down && !is_wanted {
            return None;
        }
        self.0.extend(is_down.then_some(key));
        Some(match keyboard {
            Keyboard::Controls => self.release(),
            Keyboard::Pad => {
                let held = BINDINGS.iter().filter(|(bound, _)| self.0.contains(bound));
                vec![Command::Pad(held.fold(Pad::NONE, |pad, &(_, button)| pad | button))]
            }
            Keyboard::Mob4(..) if key == KeyCode::Escape => {
                is_down.then_some(Command::Mob4(Mob4Command::TogglePause)).into_iter().collect()
            }
            Keyboard::Mob4(..) if is_confirm => vec![Command::Mob4(Mob4Command::Confirm(is_down))],
            Keyboard::Mob4(bindings, _) => {
                let held = self.0.iter().filter_map(|&key| bindings.button(key)).fold(Buttons::NONE, BitOr::bitor);
                vec![Command::Mob4(Mob4Command::Buttons(held))]
            }
        })
    }

    pub fn is_down(&self, key: KeyCode) -> bool {
        self.0.contains(&key)
    }

    /// Lets go of everything.
    pub fn release(&mut self) -> Vec<Command> {
        self.0.clear();
        let mob4 = [Mob4Command::Buttons(Buttons::NONE), Mob4Command::Confirm(false)].map(Command::Mob4);
        mob4.into_iter().chain([Command::Pad(Pad::NONE)]).collect()
    }
}
