//! Numbers and dates as people and spreadsheets write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::game::tetris::{Level, Score};

const SERIAL_EPOCH: DateTime = DateTime::constant(1899, 12, 30, 0, 0, 0, 0);
const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1234567`, `1,234,567`, `1.234.567`, `1 234 567` or `12,34,567`, with or without decimals that are zero.
pub(super) fn whole(text: &str) -> Option<u32> {
    let grouped = |text: &str| {
        let mark = text.chars().find(|letter| GROUP_MARKS.contains(letter)).unwrap_or(',');
        let groups: Vec<&str> = text.split(mark).collect();
        let fits = match groups[..] {
            [first, ref middle @ .., last] => {
                let is_even = middle.iter().all(|group| (2..=3).contains(&group.len()));
                first.len() <= 3 && !first.starts_with('0') && is_even && last.len() == 3
            }
            _ => true,
        };
        (fits && groups.iter().all(|group| is_digits(group))).then(|| groups.concat().parse().ok()).flatten()
    };
    grouped(text).or_else(|| {
        let (number, decimals) = text.rsplit_once(['.', ','])?;
        grouped(number).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    })
}

/// Also with a letter for the hundred-thousands from 10 up: `C42200` is 1,242,200.
pub fn score(text: &str) -> Option<Score> {
    let lettered = || {
        let mut letters = text.chars();
        let high = letters.next()?.to_digit(17).filter(|&high| high >= 10)?;
        let rest = letters.as_str().replace(GROUP_MARKS, "");
        Some(high * 100_000 + rest.parse::<u32>().ok().filter(|_| rest.len() == 5 && is_digits(&rest))?)
    };
    whole(text).or_else(lettered).map(Score)
}

/// Also as people note a score that they do not know exactly: `999999+`, `912k` or `1.2M`.
pub(super) fn sheet_score(text: &str) -> Option<Score> {
    if let Some(capped) = text.strip_suffix('+') {
        return score(capped.trim_end()).filter(|&score| score == Score::CAP);
    }
    let (number, unit) = match (text.strip_suffix(['k', 'K']), text.strip_suffix(['m', 'M'])) {
        (Some(thousands), _) => (thousands.trim_end(), 1e3),
        (_, Some(millions)) => (millions.trim_end(), 1e6),
        _ => return score(text),
    };
    // `1,200k` could be 1,200 or 1,200,000.
    let is_ambiguous = unit == 1e3 && number.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() > 2);
    let points = (decimal(number)? * unit).round();
    (!is_ambiguous && points <= f64::from(u32::MAX)).then_some(Score(points as u32))
}

/// A number, a date or a time, which no heading or title is.
pub(super) fn is_numeric(text: &str) -> bool {
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    has_digit && (!text.contains(char::is_alphabetic) || sheet_score(text).is_some())
}

/// With a decimal point or comma, and never with thousands.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = text.replace(',', ".");
    text.split('.').all(is_digits).then(|| text.parse().ok()).flatten()
}

/// `28+1.03` as the level and the hundredths of a line.
pub(super) fn level_lines(text: &str) -> Option<(Level, u32)> {
    let (level, lines) = text.split_once('+')?;
    let hundredths = (decimal(lines.trim())? * 100.0).round() as u32;
    (hundredths < 1000).then_some((Level(level.trim().parse().ok()?), hundredths))
}

/// Which comes first in a date written with slashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    /// Some dates can only be read one way, and some only the other.
    Mixed,
}

/// The three numbers of `1/2/2024`, `1-2-2024` or `1.2.24`.
fn year_last(text: &str) -> Option<(i8, i8, i16)> {
    let [first, second, year] = text.split(['/', '.', '-']).collect::<Vec<_>>()[..] else { return None };
    let century = if year.len() == 2 { 2000 } else { 0 };
    let year = year.parse::<i16>().ok().filter(|_| first.len() <= 2 && matches!(year.len(), 2 | 4))?;
    Some((first.parse().ok()?, second.parse().ok()?, if year >= 80 && century > 0 { 1900 } else { century } + year))
}

impl DateOrder {
    /// The order of a column, as far as its dates show it.
    pub(super) fn of_column<'a>(dates: impl Iterator<Item = &'a str>) -> Option<Self> {
        dates.filter_map(Self::shown_by).reduce(|first, next| if first == next { first } else { Self::Mixed })
    }

    /// The order, if this date can be read in only one.
    fn shown_by(text: &str) -> Option<Self> {
        match year_last(text.split([' ', ',']).next()?)? {
            (13.., ..) => Some(Self::DayFirst),
            (_, 13.., _) => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// The first day of `2022`, `Aug 2021`, `2021-08` or `8/2021`.
fn year_or_month(text: &str) -> Option<Date> {
    let formats = ["%d %B %Y", "%d %b %Y", "%d %b-%Y", "%d %Y-%m", "%d %Y/%m", "%d %m/%Y"];
    let day = if is_digits(text) {
        Date::new(text.parse().ok()?, 1, 1).ok()
    } else {
        formats.into_iter().find_map(|format| Date::strptime(format, format!("1 {text}")).ok())
    };
    day.filter(|day| (1980..2200).contains(&day.year()))
}

/// A time with no offset is in `zone`. An error completes a sentence that begins with the text.
pub fn date(text: &str, order: Option<DateOrder>, zone: &TimeZone) -> Result<Timestamp, &'static str> {
    const NO_DATE: &str = "is not a date; write it as 2024-04-30 or 2024-04-30 20:15";
    const MIXED: &str = "could have the day or the month first, because the column mixes day-first and month-first \
        dates; write it as year-month-day";
    // Some systems write no-break spaces in a date.
    let text = &text.split_whitespace().collect::<Vec<_>>().join(" ");
    let whole_millis = |date: Timestamp| Timestamp::from_millisecond(date.as_millisecond()).map_err(|_| NO_DATE);
    if let Ok(date) = text.parse() {
        return whole_millis(date);
    }
    // A spreadsheet's count of days, which it saves for a cell that has lost its format.
    if let Some(days) = decimal(text).filter(|days| (30_000.0..80_000.0).contains(days)) {
        let since = SignedDuration::from_secs((days * 86_400.0).round() as i64);
        return SERIAL_EPOCH.checked_add(since).and_then(|local| zone.to_timestamp(local)).map_err(|_| NO_DATE);
    }
    let (day, time) = match text.find(':').and_then(|colon| text.get(..colon)?.rfind([' ', 'T'])) {
        Some(gap) => (text[..gap].trim_end_matches([',', ' ']), &text[gap + 1..]),
        None => (text.as_str(), "0:00"),
    };
    let clocks = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
    let time = clocks.into_iter().find_map(|format| Time::strptime(format, time).ok()).ok_or(NO_DATE)?;
    let day = match year_last(day) {
        Some((first, second, year)) => {
            let certain = (day.contains('.') || first == second).then_some(DateOrder::DayFirst);
            match DateOrder::shown_by(day).or(certain).or(order) {
                Some(DateOrder::DayFirst) => Date::new(year, second, first).ok(),
                Some(DateOrder::MonthFirst) => Date::new(year, first, second).ok(),
                Some(DateOrder::Mixed) => return Err(MIXED),
                None => return Err("could have the day or the month first; write it as year-month-day"),
            }
        }
        None => {
            let formats =
                ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%d-%b-%y", "%d-%b-%Y"];
            let whole = |format| Date::strptime(format, day).ok().filter(|day| day.year() > 1900);
            year_or_month(day).or_else(|| formats.into_iter().find_map(whole))
        }
    };
    whole_millis(zone.to_timestamp(DateTime::from_parts(day.ok_or(NO_DATE)?, time)).map_err(|_| NO_DATE)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_the_same_however_it_is_grouped() {
        for text in ["1242200", "1,242,200", "1.242.200", "1 242 200", "1'242'200", "1.242.200,00", "C42200", "c42,200"]
        {
            assert_eq!(score(text), Some(Score(1_242_200)), "{text}");
        }
        for text in ["1.2422E+06", "1,24", "12.5", "-5", "H00000", "C4220", "1,242.200", "99999999999", ""] {
            assert_eq!(score(text), None, "{text}");
        }
    }

    #[test]
    fn a_rounded_score_is_read_unless_it_is_ambiguous() {
        for (text, points) in [("999,999+", 999_999), ("912k", 912_000), ("912,5 K", 912_500), ("1.242M", 1_242_000)] {
            assert_eq!(sheet_score(text), Some(Score(points)), "{text}");
        }
        for text in ["1,200k", "500000+", "k", "9999M"] {
            assert_eq!(sheet_score(text), None, "{text}");
        }
    }

    #[test]
    fn a_year_or_a_month_is_its_first_day() {
        let read = |text| date(text, None, &TimeZone::UTC).ok().map(|date| date.to_string());
        for text in ["Aug 2021", "August\u{a0}2021", "2021-08", "8/2021"] {
            assert_eq!(read(text).as_deref(), Some("2021-08-01T00:00:00Z"), "{text}");
        }
        assert_eq!(read("2022").as_deref(), Some("2022-01-01T00:00:00Z"));
        assert_eq!([read("Aug-21"), read("12"), read("3/4")], [None, None, None]);
    }

    #[test]
    fn a_date_is_never_guessed() {
        let read = |text, order| date(text, order, &TimeZone::UTC).map(|date| date.to_string());
        for text in ["2024-04-30", "30.04.2024", "4/30/24", "30/4/2024 0:00", "Apr 30, 2024", "30-Apr-24", "45412"] {
            assert_eq!(read(text, None).as_deref(), Ok("2024-04-30T00:00:00Z"), "{text}");
        }
        assert_eq!(read("1/2/2024 8:15 PM", Some(DateOrder::MonthFirst)).as_deref(), Ok("2024-01-02T20:15:00Z"));
        assert!(read("1/2/2024", None).unwrap_err().contains("day or the month"));
    }
}
