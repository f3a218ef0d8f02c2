//! Dates and numbers as the controls write them.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// In local time, as the date fields read it.
pub fn date_text(date: Timestamp) -> String {
    let local = TimeZone::system().to_datetime(date);
    if local.time() == jiff::civil::Time::MIN { local.date().to_string() } else { local.strftime("%F %R").to_string() }
}

/// `1 game`, `1,200 games`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u32), if number == 1 { one } else { many })
}

pub fn grouped(number: u32) -> String {
    crate::game::tetris::Score(number).to_string()
}
