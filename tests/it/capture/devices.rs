//! A capture card, played by a script that stands in for ffmpeg and hands it a file instead.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::film::{SMALL, ffmpeg, film, screens};
use super::{GAME, every_frame, figures, figures_of, json_lines};
use crate::support::server::Server;
use crate::support::{Ran, stackcast, wait_for};

/// It lists no modes. Opened in its own, it is absent, plays and is pulled out, plays and hangs, and then plays on.
const CARD: &str = r#"#!/bin/bash
cd "$(dirname "$0")"
case "$*" in
  *-sources*) printf 'Auto-detected sources for video4linux2,v4l2:\n  /dev/stackcast-test [Test card]\n'; exit ;;
  *-list_formats*) exit 1 ;;
  *v4l2*) ;;
  *) exec "${REAL_FFMPEG:-ffmpeg}" "$@" ;;
esac
echo >> opened
turn=$(wc -l < opened)
[ -e "$turn.mkv" ] || { echo '[error] Cannot open video device: No such file or directory' >&2; exit 1; }
while [ "$1" != -i ]; do shift; done
shift 2
"${REAL_FFMPEG:-ffmpeg}" -nostdin -nostats -loglevel level+info -re -i "$turn.mkv" "$@"
[ "$turn" = 2 ] || exec sleep 30
"#;

#[test]
fn a_device_that_is_absent_unplugged_or_stalled_reconnects_and_its_game_goes_on() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let script = folder.path().join("card");
    fs::write(&script, CARD).unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let frames = &every_frame(&GAME)[..480];
    for (turn, part) in (2..).zip(frames.chunks(160)) {
        let slowed = format!("{} -r 30", SMALL.replace("-vf ", "-vf setpts=1.5*PTS,"));
        film(&ffmpeg, screens(part), &slowed, &folder.path().join(format!("{turn}.mkv")));
    }
    let with_card = || {
        let mut command = stackcast();
        command.env("REAL_FFMPEG", ffmpeg.command().get_program()).env("STACKCAST_FFMPEG", &script);
        command
    };
    let listed: Ran = with_card().args(["scan", "--devices", "--json"]).output().unwrap().into();
    assert_eq!(json_lines(&listed), [json!({ "id": "/dev/stackcast-test", "name": "Test card" })]);

    let server = Server::start(with_card().args(["live", "--headless", "--capture", "/dev/stackcast-test"]));
    let expected = figures_of(frames);
    let is_there =
        |player: &serde_json::Value| ["score", "lines", "piece_counts"].map(|key| player[key] == expected[key]);
    let player = wait_for("the third part", || server.players().pop().filter(|it| is_there(it) == [true; 3]));
    assert_eq!((server.players().len(), &figures(player)["partial"]), (1, &json!(false)));
    let log = server.log();
    for reason in ["it is not plugged in", "its picture stopped", "it sends no picture"] {
        assert!(log.contains(&format!("No picture from /dev/stackcast-test: {reason}")), "{log}");
    }
    assert_eq!(log.matches("Capturing").count(), 3, "{log}");
}
