//! Gamepads, as presses and releases. They come and go while Stackcast runs, and all act as one.

#[cfg(all(windows, feature = "pads"))]
mod xinput;

use crate::config::keymap::PadButton;

/// Whether this build can read a gamepad.
pub const IS_BUILT_IN: bool = cfg!(feature = "pads");
/// A stick presses its direction past the first, and lets go inside the second, so that it does not chatter.
const PRESS: f32 = 0.55;
const RELEASE: f32 = 0.35;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PadNews {
    Button(PadButton, bool),
    /// The names of those now plugged in.
    Connected(Vec<String>),
}

/// A pad's number, and what on it holds a button down: 0 for the button itself, else an axis.
type Holder = (usize, u8);

/// What is held on all the pads together.
#[derive(Debug, Default)]
pub struct Pads(Vec<(Holder, PadButton)>);

impl Pads {
    fn is_down(&self, button: PadButton) -> bool {
        self.0.iter().any(|&(_, held)| held == button)
    }

    fn hold(&mut self, holder: Holder, button: PadButton, is_down: bool) -> Option<PadNews> {
        let was_down = self.is_down(button);
        self.0.retain(|&held| held != (holder, button));
        self.0.extend(is_down.then_some((holder, button)));
        (self.is_down(button) != was_down).then_some(PadNews::Button(button, !was_down))
    }

    pub fn button(&mut self, pad: usize, button: PadButton, is_down: bool) -> Vec<PadNews> {
        self.hold((pad, 0), button, is_down).into_iter().collect()
    }

    /// `ends` are the buttons at −1 and at 1. Axes count from 1. Releases come first.
    pub fn axis(&mut self, pad: usize, axis: u8, ends: [PadButton; 2], value: f32) -> Vec<PadNews> {
        let ways = [(ends[0], -value), (ends[1], value)].into_iter().filter_map(|(button, reach)| {
            let limit = if self.0.contains(&((pad, axis), button)) { RELEASE } else { PRESS };
            self.hold((pad, axis), button, reach > limit)
        });
        let mut news: Vec<PadNews> = ways.collect();
        news.sort_by_key(|news| matches!(news, PadNews::Button(_, true)));
        news
    }

    /// Lets go of all that it held.
    pub fn unplug(&mut self, pad: usize) -> Vec<PadNews> {
        let held: Vec<_> = self.0.iter().copied().filter(|&((own, _), _)| own == pad).collect();
        held.into_iter().filter_map(|(holder, button)| self.hold(holder, button, false)).collect()
    }
}

pub use device::{connected, watch};

#[cfg(feature = "pads")]
mod device {
    use gilrs::ev::Code;
    use gilrs::{Axis, Button, EventType, Gilrs};

    use super::{PadButton, PadNews, Pads};

    fn names(gilrs: &Gilrs) -> Vec<String> {
        gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect()
    }

    pub fn connected() -> Vec<String> {
        Gilrs::new().map(|gilrs| names(&gilrs)).unwrap_or_default()
    }

    fn place_of(button: Button, code: Code) -> PadButton {
        match button {
            Button::South => PadButton::South,
            Button::East => PadButton::East,
            Button::West => PadButton::West,
            Button::North => PadButton::North,
            Button::LeftTrigger => PadButton::L1,
            Button::RightTrigger => PadButton::R1,
            Button::LeftTrigger2 => PadButton::L2,
            Button::RightTrigger2 => PadButton::R2,
            Button::LeftThumb => PadButton::L3,
            Button::RightThumb => PadButton::R3,
            Button::Select => PadButton::Select,
            Button::Start => PadButton::Start,
            Button::DPadUp => PadButton::Up,
            Button::DPadDown => PadButton::Down,
            Button::DPadLeft => PadButton::Left,
            Button::DPadRight => PadButton::Right,
            _ => PadButton::Other(code.into_u32()),
        }
    }

    /// Reads the pads on a thread of its own, until `tell` says false. A system with no pad support has no pads.
    pub fn watch(tell: impl Fn(PadNews) -> bool + Send + 'static) {
        let read = move || {
            let Ok(mut gilrs) = Gilrs::new() else { return };
            let (mut pads, mut news) = (Pads::default(), vec![PadNews::Connected(names(&gilrs))]);
            #[cfg(windows)]
            let mut xinput = super::xinput::XInput::load();
            while news.drain(..).all(&tell) {
                #[cfg(windows)]
                let timeout = xinput.as_mut().map(|xinput| xinput.poll(&mut pads, &mut news));
                #[cfg(not(windows))]
                let timeout = None;
                if !news.is_empty() {
                    continue;
                }
                let Some(event) = gilrs.next_event_blocking(timeout) else {
                    // A system that cannot wait must not be asked without rest.
                    std::thread::sleep(std::time::Duration::from_millis(2));
                    continue;
                };
                let pad = event.id.into();
                news = match event.event {
                    EventType::ButtonPressed(button, code) => pads.button(pad, place_of(button, code), true),
                    EventType::ButtonReleased(button, code) => pads.button(pad, place_of(button, code), false),
                    EventType::AxisChanged(axis @ (Axis::LeftStickX | Axis::DPadX), value, _) => {
                        pads.axis(pad, axis as u8, [PadButton::Left, PadButton::Right], value)
                    }
                    EventType::AxisChanged(axis @ (Axis::LeftStickY | Axis::DPadY), value, _) => {
                        pads.axis(pad, axis as u8, [PadButton::Down, PadButton::Up], value)
                    }
                    EventType::Connected | EventType::Disconnected => {
                        [pads.unplug(pad), vec![PadNews::Connected(names(&gilrs))]].concat()
                    }
                    _ => Vec::new(),
                };
            }
        };
        let _ = crate::jobs::spawn("pads", read);
    }
}

#[cfg(not(feature = "pads"))]
mod device {
    pub fn connected() -> Vec<String> {
        Vec::new()
    }

    /// This build has no way to a pad.
    pub fn watch(_: impl Fn(super::PadNews) -> bool + Send + 'static) {}
}

#[cfg(test)]
mod tests {
    use super::PadButton::{Left, Right, South};
    use super::PadNews::Button;
    use super::*;

    #[test]
    fn a_stick_does_not_chatter_and_lets_go_before_it_presses() {
        let mut pads = Pads::default();
        let news = [0.5, 0.6, 0.4, 0.6, -1.0, 0.0].map(|value| pads.axis(0, 1, [Left, Right], value));
        let swing = vec![Button(Right, false), Button(Left, true)];
        assert_eq!(news, [vec![], vec![Button(Right, true)], vec![], vec![], swing, vec![Button(Left, false)]]);
    }

    #[test]
    fn an_unplugged_pad_lets_go_of_what_only_it_held() {
        let mut pads = Pads::default();
        pads.button(0, South, true);
        pads.axis(0, 1, [Left, Right], -1.0);
        assert_eq!(pads.button(1, South, true), []);
        assert_eq!(pads.unplug(0), [Button(Left, false)]);
        assert_eq!(pads.button(1, South, false), [Button(South, false)]);
    }
}
