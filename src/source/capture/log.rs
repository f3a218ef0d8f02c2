//! What ffmpeg says while it decodes: each picture's time, the file's length, and what went wrong.

use std::time::Duration;

use crate::game::Millis;
use crate::vision::{MAX_PIXELS, MAX_SIDE, Parity};

/// A recording that begins between two key frames draws complaints for this many pictures, and is sound.
const LEAD_IN: u64 = 8;

/// What the `showinfo` filter says of one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    pub micros: Option<i64>,
    /// At the stream's stated rate.
    pub period: Option<Duration>,
    pub first_field: Option<Parity>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub duration: Option<Millis>,
    period: Option<Duration>,
    pictures: u64,
    /// The first picture's timestamp.
    pub first_micros: Option<i64>,
    first_error: Option<String>,
    /// The first complaint after the lead-in, and the number of pictures before it.
    pub damage: Option<(u64, String)>,
    is_oversized: bool,
    /// The latest warning or error, or line with no level, such as a crash leaves.
    last_complaint: Option<String>,
}

impl Log {
    /// Takes a line written under `-loglevel level+info`.
    pub fn take(&mut self, line: &str) -> Option<Stamp> {
        // A file's own metadata is printed too, but always indented and at the level of information.
        let (mut tags, mut message) = (Vec::new(), line.trim_end());
        while let Some((tag, rest)) = message.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
            tags.push(tag);
            message = rest;
        }
        let after = |key: &str| message.split_once(key)?.1.split([' ', ',']).find(|word| !word.is_empty());
        let is_from = |name: &str| tags.iter().any(|tag| tag.starts_with(name));
        let readable = || message.chars().filter(|letter| !letter.is_control()).take(200).collect::<String>();
        let level = tags.last().copied().unwrap_or_default();
        // Every run ends with the first, whatever the cause, and the second is said of every MJPEG card.
        let is_routine = ["Conversion failed", "deprecated pixel format"].iter().any(|it| message.starts_with(it));
        if level != "info" && !message.is_empty() && !is_routine {
            self.last_complaint = Some(readable());
        }
        match level {
            "info" if is_from("Parsed_showinfo") && message.starts_with("n:") => {
                self.pictures += 1;
                let fields = [("T", Parity::Top), ("B", Parity::Bottom)];
                let first_field = fields.into_iter().find(|&(flag, _)| after(" i:") == Some(flag)).map(|it| it.1);
                let micros = after(" pts:").and_then(|it| it.parse().ok());
                if self.pictures == 1 {
                    self.first_micros = micros;
                }
                return Some(Stamp { micros, period: self.period, first_field });
            }
            "info" if is_from("Parsed_showinfo") && message.starts_with("config in") => {
                self.period = after("frame_rate:").and_then(period);
            }
            "info" if message.starts_with("  Duration:") => {
                self.duration = after("Duration:").and_then(|it| it.parse().ok())
            }
            // H.264 cut at a picture that is no key frame, and the output's own timestamps, which nobody reads.
            _ if message.starts_with("mmco:") || is_from("yuv4mpegpipe") && message.contains("dts") => {}
            "error" | "fatal" | "panic" => {
                let message = readable();
                self.is_oversized |= message.starts_with("Picture size");
                if self.pictures > LEAD_IN {
                    self.damage.get_or_insert((self.pictures, message.clone()));
                }
                self.first_error.get_or_insert(message);
            }
            _ => {}
        }
        None
    }

    pub fn has_errors(&self) -> bool {
        self.first_error.is_some()
    }

    /// ffmpeg's first complaint, without the name of the file, which the caller gives itself.
    pub fn complaint(&self) -> &str {
        let message = self.first_error.as_deref().unwrap_or("no picture came");
        if message.starts_with("file:") { message.rsplit(": ").next().unwrap_or(message) } else { message }
    }

    /// To end a sentence with. It is empty if ffmpeg has had no complaint.
    pub fn last_words(&self) -> String {
        self.last_complaint.as_ref().map(|words| format!(" (ffmpeg's last words: {words})")).unwrap_or_default()
    }

    /// Why a file gave no picture.
    pub fn refusal(&self) -> String {
        match self.complaint() {
            _ if self.is_oversized => format!(
                "the picture is too large: the limit is {MAX_SIDE} pixels a side and {} million in all",
                MAX_PIXELS / 1_000_000
            ),
            it if it.contains("matches no streams") => "the file holds no video".to_owned(),
            it if it.contains("not on whitelist") => "this is not a picture or a video".to_owned(),
            it => format!("this is not a picture or a video, or it is damaged (ffmpeg: {it})"),
        }
    }
}

/// From a rate such as `30000/1001`.
fn period(rate: &str) -> Option<Duration> {
    let (frames, seconds) = rate.split_once('/')?;
    let period = Duration::from_secs(seconds.parse().ok()?).checked_div(frames.parse().ok()?)?;
    (Duration::from_millis(2)..=Duration::from_secs(1)).contains(&period).then_some(period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_gives_times_and_fields_and_is_not_fooled_by_metadata() {
        let mut log = Log::default();
        let lines = [
            "[info]     title           : [Parsed_showinfo_2 @ 0x1] [info] n: 0 pts: 7 i:B",
            "[h264 @ 0x1] [error] mmco: unref short failure",
            "[info]   Duration: 01:00:04.98, start: 2.800000, bitrate: 2106 kb/s",
            "[Parsed_showinfo_2 @ 0x1] [info] config in time_base: 1/1000000, frame_rate: 25/1",
            "[Parsed_showinfo_2 @ 0x1] [info] n: 121 pts:4960000 pts_time:4.96 fmt:yuv420p s:720x576 i:T iskey:0",
        ];
        let stamps: Vec<Stamp> = lines.into_iter().filter_map(|line| log.take(line)).collect();
        let period = Some(Duration::from_millis(40));
        assert_eq!(stamps, [Stamp { micros: Some(4_960_000), period, first_field: Some(Parity::Top) }]);
        assert_eq!((log.duration, log.has_errors()), (Some(Millis(3_604_980)), false));
    }
}
