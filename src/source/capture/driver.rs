//! ffmpeg's three ways to a device, and the arguments that each takes.

use crate::config::{Device, VideoMode};

/// Names a driver other than the system's, so that a stand-in for ffmpeg can test it anywhere.
const VARIABLE: &str = "STACKCAST_CAPTURE_DRIVER";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    V4l2,
    DirectShow,
    AvFoundation,
}

impl Driver {
    pub fn current() -> Self {
        let named = std::env::var(VARIABLE).unwrap_or_default();
        match [Self::V4l2, Self::DirectShow, Self::AvFoundation].into_iter().find(|driver| driver.name() == named) {
            Some(driver) => driver,
            None if cfg!(windows) => Self::DirectShow,
            None if cfg!(target_os = "macos") => Self::AvFoundation,
            None => Self::V4l2,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::V4l2 => "v4l2",
            Self::DirectShow => "dshow",
            Self::AvFoundation => "avfoundation",
        }
    }

    /// What follows `-i`. An error says why ffmpeg cannot be given this device.
    pub fn address(self, device: &Device) -> Result<String, &'static str> {
        let id = &device.id;
        match self {
            Self::V4l2 if id.starts_with('/') => Ok(id.clone()),
            Self::V4l2 => Err("a device is a path such as /dev/video0"),
            // Both drivers take what follows a colon for a sound device.
            _ if id.contains(':') => Err("ffmpeg cannot open a device by a name with a colon in it"),
            Self::DirectShow => Ok(format!("video={id}")),
            Self::AvFoundation if id.starts_with('-') => Err("a device's name cannot begin with a dash"),
            Self::AvFoundation => Ok(format!("{id}:none")),
        }
    }

    /// The options before `-i`. With no `mode`, the card stays in its own.
    pub fn options(self, mode: Option<&VideoMode>, socket: Option<u8>) -> Vec<String> {
        let mut options = vec![("-fflags", "nobuffer".to_owned()), ("-probesize", "32".to_owned())];
        options.extend([("-threads", "1".to_owned()), ("-f", self.name().to_owned())]);
        if let Some(mode) = mode {
            options.push(("-video_size", format!("{}x{}", mode.width, mode.height)));
            // v4l2 lists no rates, and answers with the nearest that it has.
            options.push(("-framerate", mode.interval.map_or(60.0, rate_to_ask_for).to_string()));
        }
        let format = mode.map(|mode| (mode.format.clone(), mode.is_compressed)).filter(|(name, _)| !name.is_empty());
        match self {
            Self::V4l2 => {
                options.extend(format.map(|(name, _)| ("-input_format", name)));
                options.extend(socket.map(|socket| ("-channel", socket.to_string())));
            }
            Self::DirectShow => {
                options.push(("-rtbufsize", buffer_bytes(mode).to_string()));
                options
                    .extend(format.map(|(name, is_codec)| (if is_codec { "-vcodec" } else { "-pixel_format" }, name)));
                options.extend(socket.map(|socket| ("-crossbar_video_input_pin_number", socket.to_string())));
            }
            Self::AvFoundation => options.push(("-pixel_format", "uyvy422".to_owned())),
        }
        options.into_iter().flat_map(|(name, value)| [name.to_owned(), value]).collect()
    }
}

/// DirectShow compares whole intervals, and ffmpeg rounds down to them. So a card refuses the 59.9402 that it lists.
fn rate_to_ask_for(interval: u32) -> f64 {
    let middle = VideoMode::UNITS_PER_SECOND / (f64::from(interval) + 0.5);
    let usual = (middle * 100.0).round() / 100.0;
    if (VideoMode::UNITS_PER_SECOND / usual) as u32 == interval { usual } else { (middle * 1e6).round() / 1e6 }
}

/// ffmpeg drops frames once this is nearly full, so it bounds the lag: about eight frames.
fn buffer_bytes(mode: Option<&VideoMode>) -> u64 {
    let Some(mode) = mode else { return 32 << 20 };
    let pixels = u64::from(mode.width) * u64::from(mode.height);
    (if mode.is_compressed { 2 * pixels } else { 16 * pixels }).clamp(1 << 20, 256 << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_devices_name_is_one_argument_and_names_nothing_else() {
        let address =
            |driver: Driver, id: &str| driver.address(&Device { id: id.to_owned(), name: String::new() }).ok();
        assert_eq!(address(Driver::V4l2, "/dev/video0"), Some("/dev/video0".into()));
        assert_eq!(address(Driver::DirectShow, "USB Video -y"), Some("video=USB Video -y".into()));
        assert_eq!(address(Driver::AvFoundation, "Cam Link 4K"), Some("Cam Link 4K:none".into()));
        assert_eq!(address(Driver::V4l2, "-version"), None);
        assert_eq!(address(Driver::DirectShow, "card:audio=Microphone"), None);
    }

    #[test]
    fn the_rate_that_is_asked_for_gives_the_cards_own_interval() {
        assert_eq!([166_666, 166_833, 200_000, 333_667].map(rate_to_ask_for), [60.0, 59.94, 50.0, 29.97]);
        for interval in [166_667, 333_666, 666_667, 2_000_000] {
            assert_eq!((1e7 / rate_to_ask_for(interval)) as u32, interval);
        }
    }
}
