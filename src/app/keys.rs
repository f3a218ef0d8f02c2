//! The keyboard as a pad. Keys go by their place, so Z and X sit side by side on any layout.

use winit::keyboard::KeyCode;

use crate::game::Pad;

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

/// Which of the bound keys are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys([bool; BINDINGS.len()]);

impl Keys {
    /// Returns the pad, if `key` is one of its buttons.
    pub fn set(&mut self, key: KeyCode, is_down: bool) -> Option<Pad> {
        self.0[BINDINGS.iter().position(|&(bound, _)| bound == key)?] = is_down;
        Some(
            BINDINGS
                .iter()
                .zip(self.0)
                .filter(|&(_, is_down)| is_down)
                .fold(Pad::NONE, |pad, (&(_, button), _)| pad | button),
        )
    }
}
