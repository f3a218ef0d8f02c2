//! The modes and input sockets that a card offers, as ffmpeg lists them, and which mode is best.

use std::cmp::Reverse;

use super::Ffmpeg;
use super::driver::Driver;
use crate::config::{Device, VideoMode};

/// No card has more sockets. v4l2 is asked for each in turn.
const MAX_SOCKETS: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Socket {
    pub number: u8,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// Best first.
    pub modes: Vec<VideoMode>,
    pub sockets: Vec<Socket>,
}

impl Offer {
    /// It is empty if the device is missing or does not say. The device must not be in use.
    pub fn of(ffmpeg: &Ffmpeg, device: &Device) -> Self {
        let driver = Driver::current();
        let Ok(address) = driver.address(device) else { return Self::default() };
        let list = |options: &str| {
            let words = ["-f", driver.name()].into_iter().chain(options.split(' ')).chain(["-i", &address]);
            ffmpeg.listing(&words.collect::<Vec<_>>()).unwrap_or_default()
        };
        let mut offer = Self::parse(
            driver,
            &list(match driver {
                Driver::V4l2 => "-loglevel debug -list_formats all",
                Driver::DirectShow => "-list_options true",
                // It lists the modes only when it is asked for one that it lacks.
                Driver::AvFoundation => "-video_size 1x1",
            }),
        );
        // v4l2 names only the selected socket, so each is selected in turn, and then the one that was.
        if let (Driver::V4l2, Some(selected)) = (driver, offer.sockets.first().map(|socket| socket.number)) {
            let select =
                |number| Self::parse(driver, &list(&format!("-loglevel debug -channel {number} -list_formats all")));
            offer.sockets = (0..MAX_SOCKETS)
                .map_while(|number| select(number).sockets.pop().filter(|it| it.number == number))
                .collect();
            if offer.sockets.len() > 1 {
                select(selected);
            }
        }
        offer
    }

    fn parse(driver: Driver, listing: &str) -> Self {
        let mut offer = Self::default();
        for message in listing.lines().filter_map(|line| Some(line.split_once("] ")?.1.trim())) {
            let (modes, socket) = match driver {
                Driver::V4l2 => (v4l2_modes(message).unwrap_or_default(), v4l2_socket(message)),
                Driver::DirectShow => (Vec::from_iter(directshow_mode(message)), directshow_socket(message)),
                Driver::AvFoundation => (Vec::from_iter(avfoundation_mode(message)), None),
            };
            for mode in modes {
                if !offer.modes.contains(&mode) {
                    offer.modes.push(mode);
                }
            }
            offer.sockets.extend(socket);
        }
        offer.modes.sort_by_key(|mode| Reverse(merit(mode)));
        offer
    }

    /// What to try, in order. None is the card's own mode.
    pub fn candidates(&self, chosen: Option<&VideoMode>) -> Vec<Option<VideoMode>> {
        let mut candidates: Vec<_> = self.modes.iter().take(3).cloned().map(Some).collect();
        candidates.insert(if self.is_analogue() { 0 } else { candidates.len() }, None);
        if let Some(chosen) = chosen {
            candidates.retain(|mode| mode.as_ref() != Some(chosen));
            candidates.insert(0, Some(chosen.clone()));
        }
        candidates
    }

    /// Such a card lists both NTSC's and PAL's lines, and only its own setting says which it is fed.
    fn is_analogue(&self) -> bool {
        let has = |height| self.modes.iter().any(|mode| mode.height == height);
        has(480)
            && has(576)
            && self.modes.iter().all(|mode| mode.height <= 576 && mode.rate().is_none_or(|it| it < 49.0))
    }
}

/// Enough lines to read, then the rate up to 60, then the size nearest to 720 lines, then no compression.
fn merit(mode: &VideoMode) -> impl Ord + use<> {
    // Where rates are not listed, USB 2 carries 720p at 60 only if it is compressed.
    let likely_rate = if mode.is_compressed && mode.height <= 720 { 60.0 } else { 30.0 };
    let rate = mode.rate().unwrap_or(likely_rate).round() as u32;
    let is_fast = (49..=61).contains(&rate);
    let is_lagging_codec = mode.is_compressed && mode.format != "mjpeg";
    let distance = mode.height.abs_diff(720).saturating_add(mode.width.abs_diff(1280) / 4);
    (mode.height >= 400, !is_lagging_codec, is_fast, rate.min(60), Reverse(distance), !mode.is_compressed)
}

fn size(text: &str) -> Option<VideoMode> {
    let (width, height) = text.split_once('x')?;
    Some(VideoMode { width: width.parse().ok()?, height: height.parse().ok()?, ..VideoMode::default() })
}

fn interval(rate: f64) -> Option<u32> {
    (1.0..=1000.0).contains(&rate).then(|| (VideoMode::UNITS_PER_SECOND / rate).round() as u32)
}

/// `Compressed:       mjpeg :          Motion-JPEG : 1920x1080 1280x720`
fn v4l2_modes(message: &str) -> Option<Vec<VideoMode>> {
    let (kind, rest) = message.split_once(':')?;
    let is_compressed = ["Raw", "Compressed"].iter().position(|it| *it == kind.trim())? == 1;
    let format = rest.split_whitespace().next().filter(|name| *name != "Unsupported")?;
    let sizes = rest.rsplit_once(" : ")?.1.split_whitespace().filter_map(size);
    Some(sizes.map(|mode| VideoMode { format: format.to_owned(), is_compressed, ..mode }).collect())
}

/// `Current input_channel: 1, input_name: S-Video, input_std: f9ff`
fn v4l2_socket(message: &str) -> Option<Socket> {
    let (number, rest) = message.strip_prefix("Current input_channel: ")?.split_once(", input_name: ")?;
    Some(Socket { number: number.parse().ok()?, name: rest.split(", input_std").next()?.to_owned() })
}

/// `vcodec=mjpeg  min s=1280x720 fps=10 max s=1280x720 fps=60.0002`
fn directshow_mode(message: &str) -> Option<VideoMode> {
    let (kind, rest) = message.split_once('=')?;
    let is_compressed = ["pixel_format", "vcodec"].iter().position(|it| *it == kind)? == 1;
    let [format, "min", _, least, "max", largest, most, ..] = rest.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let rate = |text: &str| text.strip_prefix("fps=")?.parse::<f64>().ok();
    let (least, most) = (rate(least)?, rate(most)?);
    let interval = Some(interval(if least < 59.0 && most > 61.0 { 60.0002 } else { most })?);
    Some(VideoMode { interval, format: format.to_owned(), is_compressed, ..size(largest.strip_prefix("s=")?)? })
}

/// `Crossbar Input pin 1 - "S-Video" related input pin: 2`
fn directshow_socket(message: &str) -> Option<Socket> {
    let (number, rest) = message.strip_prefix("Crossbar Input pin ")?.split_once(" - \"")?;
    let name = rest.split('"').next().filter(|name| !name.starts_with("Audio"))?;
    Some(Socket { number: number.parse().ok()?, name: name.trim_start_matches("Video ").to_owned() })
}

/// `1280x720@[60.000240 60.000240]fps`. Only the upper rate can be asked for.
fn avfoundation_mode(message: &str) -> Option<VideoMode> {
    let (sides, rates) = message.strip_suffix("]fps")?.split_once("@[")?;
    Some(VideoMode { interval: Some(interval(rates.split(' ').next_back()?.parse().ok()?)?), ..size(sides)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(driver: Driver, lines: &[&str]) -> Vec<String> {
        let listing: String = lines.iter().map(|line| format!("[{} @ 0x1] {line}\n", driver.name())).collect();
        let candidates = Offer::parse(driver, &listing).candidates(None);
        candidates.iter().map(|mode| mode.as_ref().map_or("its own".to_owned(), ToString::to_string)).collect()
    }

    #[test]
    fn sixty_frames_beat_a_larger_picture_but_not_a_readable_one() {
        let lines = [
            "  vcodec=mjpeg  min s=1920x1080 fps=5 max s=1920x1080 fps=30",
            "  vcodec=mjpeg  min s=1280x720 fps=10 max s=1280x720 fps=120 (pc, bt470bg/bt709/unknown, center)",
            "  pixel_format=yuyv422  min s=320x240 fps=60 max s=320x240 fps=60",
            "  pixel_format=yuyv422  min s=1280x720 fps=10 max s=1280x720 fps=10",
        ];
        let best = ["1280×720, 60 fps, MJPEG", "1920×1080, 30 fps, MJPEG", "1280×720, 10 fps, YUYV422", "its own"];
        assert_eq!(tried(Driver::DirectShow, &lines), best);
    }

    #[test]
    fn an_analogue_card_is_left_in_its_own_standard() {
        let lines = [
            "  pixel_format=uyvy422  min s=88x72 fps=25 max s=720x576 fps=25",
            "  pixel_format=uyvy422  min s=80x60 fps=29.97 max s=720x480 fps=29.97",
        ];
        assert_eq!(tried(Driver::DirectShow, &lines)[0], "its own");
        assert_eq!(
            tried(Driver::V4l2, &["Raw       :     yuyv422 :           YUYV 4:2:2 : {48-720, 1}x{32-576, 1}"]),
            ["its own"]
        );
    }
}
