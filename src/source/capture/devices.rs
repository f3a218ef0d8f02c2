//! The capture devices that ffmpeg can see.

use std::fs;
use std::path::Path;

use super::Ffmpeg;
use super::driver::Driver;
use crate::config::Device;

/// Takes a moment, so it is not for the window's thread. An error is a sentence for the user.
pub fn list() -> Result<Vec<Device>, String> {
    let (ffmpeg, driver) = (Ffmpeg::find().map_err(|error| error.to_string())?, Driver::current());
    let listing = ffmpeg.listing(match driver {
        Driver::V4l2 => &["-sources", "v4l2"],
        Driver::DirectShow => &["-f", "dshow", "-list_devices", "true", "-i", "dummy"],
        Driver::AvFoundation => &["-f", "avfoundation", "-list_devices", "true", "-i", ""],
    });
    let devices = parse(driver, &listing.map_err(|error| format!("the devices could not be listed: {error}"))?);
    Ok(if driver == Driver::V4l2 { devices.into_iter().filter_map(lasting).collect() } else { devices })
}

fn parse(driver: Driver, listing: &str) -> Vec<Device> {
    let device = |id: &str, name: &str| Device { id: id.to_owned(), name: name.trim().to_owned() };
    // Older ffmpeg puts the sound devices under a heading of their own.
    let lines = listing.lines().take_while(|line| !line.contains("audio devices"));
    let (mut devices, mut is_video) = (Vec::<Device>::new(), false);
    for line in lines {
        let message = line.split_once("] ").map_or("", |(_, message)| message.trim());
        match driver {
            Driver::V4l2 => {
                let found = line.trim_start_matches([' ', '*']).split_once(" [").filter(|(id, _)| id.starts_with('/'));
                devices.extend(found.and_then(|(id, rest)| Some(device(id, rest.rsplit_once(']')?.0))));
            }
            // The alternative name tells two cards of one make apart, and has no colon.
            Driver::DirectShow => {
                match message.split_once('"').and_then(|(lead, it)| Some((lead, it.rsplit_once('"')?))) {
                    Some(("", (name, kind))) => {
                        is_video = !kind.contains("(audio)");
                        devices.extend(is_video.then(|| device(name, name)));
                    }
                    Some(("Alternative name ", (id, _))) if is_video => {
                        devices.last_mut().into_iter().for_each(|device| id.clone_into(&mut device.id));
                    }
                    _ => {}
                }
            }
            // Numbers change as devices come and go, so they serve only where the name will not.
            Driver::AvFoundation => {
                let found = message.strip_prefix('[').and_then(|rest| rest.split_once("] "));
                if let Some((number, name)) = found.filter(|(number, _)| number.parse::<u8>().is_ok()) {
                    let is_usable = name.starts_with(char::is_alphabetic) && !name.contains(':');
                    let is_unique = devices.iter().all(|device| device.name != name);
                    devices.push(device(if is_usable && is_unique { name } else { number }, name));
                }
            }
        }
    }
    devices
}

/// A v4l2 device by the name that it keeps when it is plugged in again. None for a card's metadata node.
fn lasting(device: Device) -> Option<Device> {
    let node = Path::new(&device.id);
    let index = fs::read_to_string(Path::new("/sys/class/video4linux").join(node.file_name()?).join("index"));
    let links = fs::read_dir("/dev/v4l/by-id").into_iter().flatten().flatten().map(|entry| entry.path());
    let link = links.into_iter().find(|link| fs::canonicalize(link).is_ok_and(|target| target == node));
    let is_usb = link.as_ref().is_some_and(|link| link.to_string_lossy().contains("/usb-"));
    if is_usb && index.is_ok_and(|index| index.trim() == "1") {
        return None;
    }
    Some(Device { id: link.map_or(device.id, |link| link.to_string_lossy().into_owned()), ..device })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(driver: Driver, listing: &str) -> Vec<String> {
        parse(driver, listing).into_iter().map(|device| format!("{} = {}", device.name, device.id)).collect()
    }

    #[test]
    fn v4l2_devices_are_listed_by_path() {
        let listing =
            "Auto-detected sources for video4linux2,v4l2:\n* /dev/video0 [usbtv] (video)\n  /dev/video2 [OBS [1]]";
        assert_eq!(found(Driver::V4l2, listing), ["usbtv = /dev/video0", "OBS [1] = /dev/video2"]);
    }

    #[test]
    fn directshow_lists_of_both_layouts_leave_out_sound() {
        let new = "[dshow @ 01] \"USB Video\" (video)\n[dshow @ 01]   Alternative name \"@device_pnp_a\"\n\
            [dshow @ 01] \"OBS Virtual Camera\" (none)\n[dshow @ 01]   Alternative name \"@device_sw_b\"\n\
            [dshow @ 01] \"Microphone\" (audio)\n[dshow @ 01]   Alternative name \"@device_cm_c\"\ndummy: Immediate exit";
        assert_eq!(found(Driver::DirectShow, new), ["USB Video = @device_pnp_a", "OBS Virtual Camera = @device_sw_b"]);
        let old = "[dshow @ 01] DirectShow video devices (some may be both)\n[dshow @ 01]  \"GV-USB2\"\n\
            [dshow @ 01] DirectShow audio devices\n[dshow @ 01]  \"Microphone\"";
        assert_eq!(found(Driver::DirectShow, old), ["GV-USB2 = GV-USB2"]);
    }

    #[test]
    fn avfoundation_twins_go_by_number() {
        let listing = "[AVFoundation indev @ 0x7f] AVFoundation video devices:\n[AVFoundation indev @ 0x7f] [0] USB Video\n\
            [AVFoundation indev @ 0x7f] [1] USB Video\n[AVFoundation indev @ 0x7f] AVFoundation audio devices:\n\
            [AVFoundation indev @ 0x7f] [0] Microphone";
        assert_eq!(found(Driver::AvFoundation, listing), ["USB Video = USB Video", "USB Video = 1"]);
    }
}
