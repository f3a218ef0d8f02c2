//! Master of Blocks 4: its core, its overlay, its menu and its bridge.

mod bridge;
mod cards;
mod mashing;
mod on_air;
mod progress;
mod screens;
mod switches;
mod traces;

use std::sync::LazyLock;

use stackcast::game::mob4::{
    Buttons, Conditions, Console, Dealer, Dice, Difficulty, Field, Frame, Kind, Mode, Rules, Switch, Switches,
};
use stackcast::timeline::Recording;

static HEAVEN: LazyLock<Recording<Frame>> = LazyLock::new(stackcast::source::demo::heaven);

fn rules(mode: Mode, difficulty: Difficulty, switch: Option<Switch>) -> Rules {
    let switches = Switches::from(switch.into_iter().collect::<Vec<_>>());
    Rules { mode, conditions: Conditions { difficulty, switches, ..Conditions::default() }, ..Rules::default() }
}

/// What `look` gives under v1.5, and with only `switch` on.
fn off_and_on<T>(mode: Mode, difficulty: Difficulty, switch: Switch, look: impl Fn(Rules) -> T) -> [T; 2] {
    [None, Some(switch)].map(|switch| look(rules(mode, difficulty, switch)))
}

/// A game that deals only `kind`, at the spawn of its first piece. `draws` are those of its cards.
fn dealing(rules: Rules, kind: Kind, draws: &[u8]) -> Console {
    let mut console = Console::new(rules, Dealer::Scripted(vec![(kind, kind); 999].into(), 0), Dice::scripted(draws));
    next_piece(&mut console);
    console
}

#[track_caller]
fn run_until(console: &mut Console, is_there: impl Fn(&Frame) -> bool) -> u32 {
    for frames in 0..5000 {
        if is_there(console.frame()) {
            return frames;
        }
        console.step(Buttons::NONE);
    }
    panic!("the game never got there")
}

#[track_caller]
fn next_piece(console: &mut Console) {
    run_until(console, |frame| frame.active.is_some());
}

/// Hard-drops the active piece onto `board`, and waits for the next or for a card.
fn drop_on(console: &mut Console, board: &str) {
    console.frame_mut().field = field(board);
    console.step(Buttons::UP);
    console.frame_mut().field = Field::default();
    run_until(console, |frame| frame.active.is_some() || frame.ending().is_some());
}

/// The rows down to the floor, as in a trace.
fn field(board: &str) -> Field {
    let mut field = Field::default();
    for (row, cells) in (-2..=20).rev().zip(board.split_terminator('/').rev()) {
        for (column, cell) in (1..).zip(cells.bytes()) {
            field.set(column, row, stackcast::game::mob4::Colour::new(cell.saturating_sub(b'0')));
        }
    }
    field
}
