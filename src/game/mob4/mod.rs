//! Master of Blocks 4: Apotheosis, version 1.5, frame by frame. `docs/mob4.md` has the rules in brief.
//!
//! Columns are 1 to 10 from the left and rows are −2 to 20 from the top, as in the game.

mod attack;
mod bag;
pub mod bot;
mod buttons;
mod card;
mod console;
mod control;
mod effect;
mod exam;
mod field;
mod frame;
mod grade;
mod grading;
mod kicks;
mod laser;
mod lock;
mod medals;
mod piece;
mod player;
mod rules;
mod setup;
mod speed;
mod table;
mod units;
mod weights;

pub use bag::{Bag, Dealer, Dice};
pub use buttons::Buttons;
pub use card::{Attack, Card, Cards, Deck, Polarity, Standby, Step};
pub use console::{Console, Event};
pub use exam::{Exam, ExamResult};
pub use field::{COLUMNS, FLOOR, Field, Rows, TOP};
pub use frame::{Active, Ending, Frame, Lock, Phase, Roll};
pub use grade::{Cap, Class, Grade};
pub use grading::{Grading, segment_limit};
pub use laser::Laser;
pub use medals::{Medal, Medals};
pub use piece::{Colour, Kind, Piece, Placed, System};
pub use player::{Outcome, PlayerFile, PlayerProgress, SystemRecord};
pub use rules::{Conditions, Difficulty, Mode, Rules, Switch, Switches};
pub use setup::{Awards, Setup};
pub use speed::Speed;
pub use table::{Entry, Table};
pub use units::{Level, Ticks};
