//! Keys and pad buttons, as commands for the game that is being played.

use winit::keyboard::KeyCode;

use crate::config::keymap::{Bindings, Control, Input};
use crate::engine::{Command, Mob4Command, Mob4State, PlayedStatus, Status};
use crate::game::mob4::Buttons;
use crate::game::{GameKind, Pad};
use crate::source::Player;

/// A game that takes input.
#[derive(Clone, Debug)]
pub struct Focus {
    bindings: Bindings,
    /// None for the NES's games.
    mob4: Option<Mob4State>,
}

impl Focus {
    pub fn of(status: &Status) -> Option<Self> {
        let (game, mob4) = match status.played {
            Some(PlayedStatus::Tetris { player: Player::Keyboard, .. }) => (GameKind::Tetris, None),
            Some(PlayedStatus::Flipull { player: Player::Keyboard, .. }) => (GameKind::Flipull, None),
            Some(PlayedStatus::Mob4 { state, .. }) => (GameKind::Mob4, Some(state)),
            _ => return None,
        };
        Some(Self { bindings: status.settings.keys.of(game), mob4 })
    }

    /// MoB4's commands that are not among its eight buttons. Between games, Escape opens the menu.
    fn mob4_command(&self, input: Input, is_down: bool) -> Option<Option<Mob4Command>> {
        let is_under_way = matches!(self.mob4?, Mob4State::Running | Mob4State::Paused);
        let pause = is_down.then_some(Mob4Command::TogglePause);
        match (input, self.bindings.control(input)) {
            (Input::Key(KeyCode::Escape), _) => is_under_way.then_some(pause),
            (_, Some(Control::Start)) if is_under_way && is_down => Some(pause),
            (Input::Key(KeyCode::Enter | KeyCode::NumpadEnter), _) | (_, Some(Control::Start)) => {
                Some(Some(Mob4Command::Confirm(is_down)))
            }
            _ => None,
        }
    }
}

fn nes_button(control: Control) -> Pad {
    match control {
        Control::Left => Pad::LEFT,
        Control::Right => Pad::RIGHT,
        Control::Up => Pad::UP,
        Control::Down => Pad::DOWN,
        Control::TurnLeft => Pad::B,
        Control::TurnRight | Control::Throw => Pad::A,
        Control::Start => Pad::START,
        Control::Select => Pad::SELECT,
        Control::Flip | Control::Hold => Pad::NONE,
    }
}

fn mob4_button(control: Control) -> Buttons {
    match control {
        Control::Left => Buttons::LEFT,
        Control::Right => Buttons::RIGHT,
        Control::Up => Buttons::UP,
        Control::Down => Buttons::DOWN,
        Control::TurnLeft => Buttons::CCW,
        Control::TurnRight => Buttons::CW,
        Control::Flip => Buttons::FLIP,
        Control::Hold => Buttons::HOLD,
        Control::Throw | Control::Start | Control::Select => Buttons::NONE,
    }
}

/// The inputs that are down, and that a game took.
#[derive(Clone, Debug, Default)]
pub struct HeldInputs(Vec<Input>);

impl HeldInputs {
    /// The commands for the game, if it uses `input`. An input whose press it took goes to it until released.
    pub fn set(&mut self, input: Input, is_down: bool, focus: Option<&Focus>) -> Option<Vec<Command>> {
        let was_down = self.0.extract_if(.., |held| *held == input).count() > 0;
        let Some(focus) = focus else { return was_down.then(|| self.release()) };
        let special = focus.mob4_command(input, is_down);
        if !was_down && special.is_none() && focus.bindings.control(input).is_none() {
            return None;
        }
        self.0.extend(is_down.then_some(input));
        let controls = self.0.iter().filter_map(|&held| focus.bindings.control(held));
        Some(match (special, focus.mob4) {
            (Some(command), _) => command.map(Command::Mob4).into_iter().collect(),
            (None, Some(_)) => {
                let held = controls.map(mob4_button).fold(Buttons::NONE, |held, button| held | button);
                vec![Command::Mob4(Mob4Command::Buttons(held))]
            }
            (None, None) => vec![Command::Pad(controls.map(nes_button).fold(Pad::NONE, |held, button| held | button))],
        })
    }

    pub fn is_down(&self, input: Input) -> bool {
        self.0.contains(&input)
    }

    /// The keys that are down, for a window that has lost the keyboard.
    pub fn keys(&self) -> Vec<Input> {
        self.0.iter().copied().filter(|input| input.is_key()).collect()
    }

    fn release(&mut self) -> Vec<Command> {
        self.0.clear();
        let mob4 = [Mob4Command::Buttons(Buttons::NONE), Mob4Command::Confirm(false)].map(Command::Mob4);
        mob4.into_iter().chain([Command::Pad(Pad::NONE)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::keymap::PadButton;

    fn commands_for(focus: &Focus, steps: &[(Input, bool)]) -> String {
        let mut held = HeldInputs::default();
        let commands = steps.iter().filter_map(|&(input, is_down)| held.set(input, is_down, Some(focus))).flatten();
        commands.map(|command| format!("{command:?}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keys_and_a_pad_hold_buttons_together_and_the_d_pads_up_does_not_turn() {
        let focus = Focus { bindings: Bindings::standard(GameKind::Tetris), mob4: None };
        let (key, left) = (Input::Key(KeyCode::ArrowUp), Input::Pad(PadButton::Left));
        let steps = [(left, true), (Input::Pad(PadButton::Up), true), (key, true), (left, false)];
        assert_eq!(commands_for(&focus, &steps), "Pad(Pad(2)) Pad(Pad(130)) Pad(Pad(128))");
    }

    #[test]
    fn a_pads_start_begins_mob4_and_then_pauses_it() {
        let focus = |state| Focus { bindings: Bindings::standard(GameKind::Mob4), mob4: Some(state) };
        let tap = [true, false].map(|is_down| (Input::Pad(PadButton::Start), is_down));
        assert_eq!(commands_for(&focus(Mob4State::Waiting), &tap), "Mob4(Confirm(true)) Mob4(Confirm(false))");
        assert_eq!(commands_for(&focus(Mob4State::Running), &tap), "Mob4(TogglePause) Mob4(Confirm(false))");
        assert_eq!(commands_for(&focus(Mob4State::Over), &[(Input::Key(KeyCode::Escape), true)]), "");
    }

    #[test]
    fn rebinding_leaves_no_control_without_a_key() {
        let mut bindings = Bindings::standard(GameKind::Mob4);
        bindings.bind(Control::Hold, Input::Key(KeyCode::KeyZ));
        let controls = [KeyCode::KeyZ, KeyCode::Space].map(|key| bindings.control(Input::Key(key)));
        assert_eq!(controls, [Some(Control::Hold), Some(Control::TurnLeft)]);
        assert_eq!(bindings.inputs(Control::Hold, false).count(), 2);
    }
}
