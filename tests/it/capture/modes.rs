//! A card's modes, sockets and refusals under all three drivers, with `ffmpeg-card.sh` in ffmpeg's place.

#![cfg(target_os = "linux")]

use std::fs;

use tempfile::TempDir;

use super::film::{ffmpeg, film, screens};
use super::{GAME, every_frame};
use crate::support::server::Server;
use crate::support::{fixture, stackcast, wait_for};

const PORT_1: &str = "@device_pnp_usb#port1";

struct Card {
    folder: TempDir,
    server: Server,
}

impl Card {
    fn follow(driver: &str, id: &str, refusals: u8, settings: Option<&str>) -> Option<Self> {
        let (ffmpeg, folder, data) = (ffmpeg()?, TempDir::new().unwrap(), TempDir::new().unwrap());
        film(
            &ffmpeg,
            screens(&every_frame(&GAME)[100..130]),
            "-preset ultrafast -crf 12",
            &folder.path().join("clip.mkv"),
        );
        fs::write(folder.path().join("port"), "1").unwrap();
        fs::write(folder.path().join("refuse"), refusals.to_string()).unwrap();
        if let Some(settings) = settings {
            fs::copy(fixture(settings), data.path().join("settings.ron")).unwrap();
        }
        let mut live = stackcast();
        live.env("STACKCAST_FFMPEG", fixture("ffmpeg-card.sh")).env("STACKCAST_CAPTURE_DRIVER", driver);
        live.env("REAL_FFMPEG", ffmpeg.command().get_program()).env("CARD", folder.path());
        let server = Server::start_in(data, live.args(["live", "--headless", "--capture", id]));
        Some(Self { folder, server })
    }

    /// The address, size, rate, format and socket of each opening, once there have been this many.
    #[track_caller]
    fn openings(&self, count: usize) -> Vec<String> {
        let lines = || {
            Some(
                fs::read_to_string(self.folder.path().join("opened"))
                    .ok()?
                    .lines()
                    .map(|it| it.trim().to_owned())
                    .collect(),
            )
        };
        wait_for("the openings", || lines().filter(|lines: &Vec<String>| lines.len() >= count))
    }
}

#[test]
fn each_driver_is_asked_for_the_fastest_mode_that_it_lists() {
    for (driver, id, opening) in [
        ("v4l2", "/dev/stackcast-test", "/dev/stackcast-test 1280x720 60 mjpeg"),
        ("dshow", "USB Video", "video=@device_pnp_usb#port1 1280x720 59.94 mjpeg"),
        ("avfoundation", "USB Video", "USB Video:none 1280x720 59.94 uyvy422"),
    ] {
        let Some(card) = Card::follow(driver, id, 0, None) else { return };
        card.server.wait_for_player(0, "level", 29);
        assert_eq!(card.openings(1), [opening]);
        assert!(!card.server.log().contains("No picture"), "{}", card.server.log());
        // Listing v4l2's sockets selects each of them.
        assert!(fs::read_to_string(card.folder.path().join("channel")).ok().is_none_or(|it| it.trim() == "0"));
    }
}

#[test]
fn a_refused_mode_is_returned_to_and_the_slow_one_is_warned_of() {
    let Some(card) = Card::follow("dshow", PORT_1, 2, None) else { return };
    let [slow, best] = ["10 yuyv422", "59.94 mjpeg"].map(|mode| format!("video={PORT_1} 1280x720 {mode}"));
    assert_eq!(card.openings(3), [slow.clone(), slow, best]);
    card.server.wait_for_log("only 10 frames a second arrive");
}

#[test]
fn the_chosen_mode_and_socket_come_back_after_a_crash_and_on_another_usb_port() {
    let Some(card) = Card::follow("dshow", PORT_1, 0, Some("settings-v1-capture-mode.ron")) else { return };
    card.server.wait_for_player(0, "level", 29);
    fs::write(card.folder.path().join("port"), "2").unwrap();
    fs::write(card.folder.path().join("crash"), "").unwrap();
    assert_eq!(
        card.openings(2),
        [1, 2].map(|port| format!("video=@device_pnp_usb#port{port} 720x480 29.97 yuyv422 1"))
    );
    card.server.wait_for_log("its picture stopped (ffmpeg's last words: Device removed during capture)");
}
