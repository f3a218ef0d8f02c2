//! Which key and which pad button does what in each game. Keys go by their place, not by their letter.

use std::fmt;

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use crate::game::GameKind;

/// What a player can ask of a game. These names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    TurnLeft,
    TurnRight,
    Flip,
    Hold,
    Throw,
    Start,
    Select,
}

impl Control {
    /// The controls of `game`, each with the name that it has in that game.
    pub fn of(game: GameKind) -> &'static [(Self, &'static str)] {
        use Control::*;
        match game {
            GameKind::Tetris => &[
                (Left, "Left"),
                (Right, "Right"),
                (TurnLeft, "Turn left"),
                (TurnRight, "Turn right"),
                (Down, "Push down"),
                (Start, "Start, pause"),
                (Select, "Hide next"),
            ],
            GameKind::Flipull => &[(Up, "Up"), (Down, "Down"), (Throw, "Throw"), (Start, "Pause")],
            GameKind::Mob4 => &[
                (Left, "Left"),
                (Right, "Right"),
                (Up, "Drop"),
                (Down, "Soft drop"),
                (TurnLeft, "Turn left"),
                (TurnRight, "Turn right"),
                (Flip, "180, card"),
                (Hold, "Hold"),
                (Start, "Start, pause"),
            ],
        }
    }
}

/// A button, named by its place on the pad. The left stick counts as the d-pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    L1,
    R1,
    L2,
    R2,
    L3,
    R3,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    /// A button with no known place, identified by the system's number for it.
    Other(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Key(KeyCode),
    Pad(PadButton),
}

impl Input {
    pub fn is_key(self) -> bool {
        matches!(self, Self::Key(_))
    }

    /// Escape and F11 are reserved for the window. In MoB4, so is Enter.
    pub fn is_reserved(self, game: GameKind) -> bool {
        match self {
            Self::Key(KeyCode::Escape | KeyCode::F11) => true,
            Self::Key(KeyCode::Enter | KeyCode::NumpadEnter) => game == GameKind::Mob4,
            _ => false,
        }
    }
}

/// A key is named by what is written on it on a US keyboard.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => {
                let name = format!("{key:?}");
                f.pad(["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name))
            }
            Self::Pad(PadButton::Other(number)) => write!(f, "No. {}", number & 0xFFFF),
            Self::Pad(button) => write!(f, "{button:?}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(Vec<(Control, Input)>);

impl Bindings {
    pub fn standard(game: GameKind) -> Self {
        use Control::*;
        use KeyCode::*;
        use PadButton as Pad;
        let own: &[(Control, &[KeyCode], &[Pad])] = match game {
            GameKind::Tetris => &[
                (TurnLeft, &[KeyZ], &[Pad::South]),
                (TurnRight, &[KeyX, ArrowUp, Space], &[Pad::East]),
                (Start, &[Enter, KeyP, NumpadEnter], &[Pad::Start]),
                (Control::Select, &[KeyN], &[Pad::Select]),
            ],
            GameKind::Flipull => &[
                (Throw, &[KeyX, KeyZ, Space], &[Pad::South, Pad::East]),
                (Start, &[Enter, KeyP, NumpadEnter], &[Pad::Start]),
            ],
            GameKind::Mob4 => &[
                (TurnLeft, &[KeyZ], &[Pad::East]),
                (TurnRight, &[KeyX], &[Pad::South]),
                (Flip, &[KeyC], &[Pad::North]),
                (Hold, &[Space], &[Pad::L1, Pad::R1]),
                (Start, &[], &[Pad::Start]),
            ],
        };
        let ways: [(Control, &[KeyCode], &[Pad]); 4] = [
            (Left, &[ArrowLeft], &[Pad::Left]),
            (Right, &[ArrowRight], &[Pad::Right]),
            (Up, &[ArrowUp], &[Pad::Up]),
            (Down, &[ArrowDown], &[Pad::Down]),
        ];
        let ways = ways.iter().filter(|(way, ..)| Control::of(game).iter().any(|(control, _)| control == way));
        let bound = own.iter().chain(ways).flat_map(|&(control, keys, buttons)| {
            let inputs = keys.iter().copied().map(Input::Key).chain(buttons.iter().copied().map(Input::Pad));
            inputs.map(move |input| (control, input))
        });
        Self(bound.collect())
    }

    pub fn control(&self, input: Input) -> Option<Control> {
        self.0.iter().find(|&&(_, bound)| bound == input).map(|&(control, _)| control)
    }

    /// The keys of `wanted`, or its pad buttons.
    pub fn inputs(&self, wanted: Control, are_keys: bool) -> impl Iterator<Item = Input> {
        self.0.iter().filter(move |&&(control, input)| (control, input.is_key()) == (wanted, are_keys)).map(|it| it.1)
    }

    /// Makes `input` the one key, or the one pad button, of `control`. A control that would be left
    /// with none gets the one that is given up.
    pub fn bind(&mut self, control: Control, input: Input) {
        let (loser, old) = (self.control(input), self.inputs(control, input.is_key()).next());
        self.0.retain(|&(other, bound)| bound != input && (other, bound.is_key()) != (control, input.is_key()));
        self.0.push((control, input));
        self.0.extend(loser.filter(|&loser| self.inputs(loser, input.is_key()).next().is_none()).zip(old));
    }
}

/// A game whose bindings were never changed has none stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keymap {
    tetris: Option<Bindings>,
    flipull: Option<Bindings>,
    mob4: Option<Bindings>,
}

impl Keymap {
    pub fn of(&self, game: GameKind) -> Bindings {
        [&self.tetris, &self.flipull, &self.mob4][game as usize].clone().unwrap_or_else(|| Bindings::standard(game))
    }

    pub fn set(&mut self, game: GameKind, bindings: Bindings) {
        let changed = Some(bindings).filter(|bindings| *bindings != Bindings::standard(game));
        *[&mut self.tetris, &mut self.flipull, &mut self.mob4][game as usize] = changed;
    }
}
