//! Xbox-style pads on Windows, read whichever window has the focus.
//!
//! gilrs reads every kind of pad there, but only while Stackcast has the focus. A pad that both report acts once.

use std::time::{Duration, Instant};

use rusty_xinput::{XInputHandle, XInputState};

use super::{PadButton, PadNews, Pads};

const SLOTS: usize = 4;
/// Asking an empty slot is slow, so that is done only this often.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);

pub struct XInput {
    handle: XInputHandle,
    is_connected: [bool; SLOTS],
    searched_at: Option<Instant>,
}

impl XInput {
    pub fn load() -> Option<Self> {
        Some(Self { handle: XInputHandle::load_default().ok()?, is_connected: [false; SLOTS], searched_at: None })
    }

    /// Appends what has changed, and gives the longest wait before the next call.
    pub fn poll(&mut self, pads: &mut Pads, news: &mut Vec<PadNews>) -> Duration {
        let searches = self.searched_at.is_none_or(|at| at.elapsed() >= SEARCH_INTERVAL);
        if searches {
            self.searched_at = Some(Instant::now());
        }
        for (slot, is_connected) in self.is_connected.iter_mut().enumerate().filter(|(_, it)| **it || searches) {
            // gilrs numbers its pads from 0.
            let (pad, state) = (usize::MAX - slot, self.handle.get_state(slot as u32));
            *is_connected = state.is_ok();
            match state {
                Ok(state) => read(&state, pad, pads, news),
                Err(_) => news.extend(pads.unplug(pad)),
            }
        }
        if self.is_connected.contains(&true) { Duration::ZERO } else { SEARCH_INTERVAL }
    }
}

fn read(state: &XInputState, pad: usize, pads: &mut Pads, news: &mut Vec<PadNews>) {
    let buttons = [
        (PadButton::South, state.south_button()),
        (PadButton::East, state.east_button()),
        (PadButton::West, state.west_button()),
        (PadButton::North, state.north_button()),
        (PadButton::L1, state.left_shoulder()),
        (PadButton::R1, state.right_shoulder()),
        (PadButton::L2, state.left_trigger_bool()),
        (PadButton::R2, state.right_trigger_bool()),
        (PadButton::L3, state.left_thumb_button()),
        (PadButton::R3, state.right_thumb_button()),
        (PadButton::Select, state.select_button()),
        (PadButton::Start, state.start_button()),
        (PadButton::Up, state.arrow_up()),
        (PadButton::Down, state.arrow_down()),
        (PadButton::Left, state.arrow_left()),
        (PadButton::Right, state.arrow_right()),
    ];
    for (button, is_down) in buttons {
        news.extend(pads.button(pad, button, is_down));
    }
    let (x, y) = state.left_stick_raw();
    news.extend(pads.axis(pad, 1, [PadButton::Left, PadButton::Right], f32::from(x) / f32::from(i16::MAX)));
    news.extend(pads.axis(pad, 2, [PadButton::Down, PadButton::Up], f32::from(y) / f32::from(i16::MAX)));
}
