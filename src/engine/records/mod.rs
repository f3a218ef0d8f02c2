//! What the library adds to the programme.

mod past;
mod tables;

pub use past::{Feat, Past};
pub(super) use tables::RecordsShow;
pub use tables::{Page, RecordsView};

use std::time::{Duration, Instant};

use super::View;
use crate::records::library::Librarian;

const PATIENCE: Duration = Duration::from_secs(10);

/// Fills in what only the library knows. It never waits.
pub(super) fn dress(views: &mut [View], librarian: &Librarian) {
    for view in views {
        match view {
            View::Tetris(seat) => seat.past = Past::of_tetris(seat, librarian),
            View::Flipull(run) => run.past = Past::of_flipull(run, librarian),
            View::Mob4(game) => game.past = Past::of_mob4(game, librarian),
            View::Records(tables) => tables.turn_to_page(&librarian.boards(), jiff::Timestamp::now()),
        }
    }
}

/// For an export, whose every picture must be whole.
pub fn dress_and_wait(views: &mut [View], librarian: &Librarian) {
    dress(views, librarian);
    let began = Instant::now();
    while librarian.is_answering() && began.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(2));
    }
    dress(views, librarian);
}
