//! Which key is which of MoB4's buttons. Keys go by their place, not by their letter.

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use crate::game::mob4::Buttons;

/// In the order of the buttons' bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings([KeyCode; 8]);

impl Default for Bindings {
    fn default() -> Self {
        use KeyCode::*;
        Self([KeyZ, KeyX, KeyC, Space, ArrowUp, ArrowDown, ArrowLeft, ArrowRight])
    }
}

impl Bindings {
    /// These pause, confirm and fill the screen, and cannot be bound.
    pub const RESERVED: [KeyCode; 4] = [KeyCode::Escape, KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::F11];

    pub fn button(&self, key: KeyCode) -> Option<Buttons> {
        self.0.iter().position(|&bound| bound == key).map(|bit| Buttons(1 << bit))
    }

    /// What is written on the key of `button`, on a US keyboard.
    pub fn key_name(&self, button: Buttons) -> String {
        let name = format!("{:?}", self.0[bit(button)]);
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
    }

    /// A button that had `key` gets the old key of `button`, so that none is left without.
    pub fn bind(&mut self, button: Buttons, key: KeyCode) {
        match self.button(key) {
            Some(other) => self.0.swap(bit(other), bit(button)),
            None if Self::RESERVED.contains(&key) => {}
            None => self.0[bit(button)] = key,
        }
    }
}

fn bit(button: Buttons) -> usize {
    button.0.trailing_zeros() as usize % 8
}
