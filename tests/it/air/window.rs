//! An output's own window, on a private X server.

#![cfg(target_os = "linux")]

use stackcast::game::tetris::Level;

use super::moment;
use crate::support::desktop::{Desktop, SIZE, board_in};
use crate::support::server::Server;
use crate::support::{DEMO, wait_for};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

fn wait_for_board(desktop: &Desktop, frames: usize) {
    let field = DEMO.frames[frames - 1].field;
    wait_for("the board", || (board_in(&desktop.screenshot(), Level(18)) == Some(field)).then_some(()));
}

#[test]
fn the_clean_window_is_keyed_follows_its_files_and_misses_nothing_while_hidden() {
    let Some(desktop) = Desktop::start() else { return };
    let theme = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&theme, "(version: 1)").unwrap();
    let mut live = desktop.stackcast();
    let server = Server::start(
        live.args(["live", "--clean", "--key-colour", "magenta", "--size", SIZE, "--theme"]).arg(theme.path()),
    );
    let (mut producer, first, second) = (server.producer(""), moment(2000), moment(4000));
    producer.send(1, &DEMO.frames[..first]);
    wait_for_board(&desktop, first);
    desktop.xdotool("mousemove 1200 690");
    // Round the panels, and right beside the playfield, whose glow would leave a fringe.
    let picture = desktop.screenshot();
    assert!([(5, 5), (1270, 710), (468, 300)].iter().all(|&(x, y)| picture.get_pixel(x, y).0 == MAGENTA));

    std::fs::write(&theme, "(version: 1, panel_top: \"#404000\", panel_bottom: \"#404000\")").unwrap();
    let has_new_theme = || (desktop.screenshot().get_pixel(40, 300).0 == [64, 64, 0, 255]).then_some(());
    wait_for("the new theme", has_new_theme);
    std::fs::write(&theme, "(version: 1,\npanel_top: 7)").unwrap();
    wait_for("the complaint", || server.log().contains("line 2").then_some(()));
    assert!(has_new_theme().is_some());

    desktop.xdotool("search --name ^Stackcast.programme$ windowunmap --sync");
    producer.send(1, &DEMO.frames[first..second]);
    server.wait_for_player(0, "frames", second);
    desktop.xdotool("search --name ^Stackcast.programme$ windowmap --sync");
    wait_for_board(&desktop, second);
}

#[test]
fn a_lost_device_is_rebuilt_with_its_fonts_and_the_game_goes_on() {
    let Some(desktop) = Desktop::start() else { return };
    let server = Server::start(desktop.stackcast().args(["live", "--hide-controls", "--size", SIZE]));
    let (mut producer, sent) = (server.producer(""), moment(2000));
    producer.send(1, &DEMO.frames[..sent]);
    wait_for_board(&desktop, sent);
    // The score's panel, which stands still.
    let score = || image::imageops::crop_imm(&desktop.screenshot(), 820, 34, 420, 116).to_image();
    let before = score();
    desktop.xdotool("search --name ^Stackcast$ windowfocus --sync key ctrl+F5");
    wait_for("the restart", || server.log().contains("The graphics were restarted").then_some(()));
    assert_eq!(DEMO.frames[moment(sent + 12) - 1].score, DEMO.frames[sent - 1].score);
    producer.send(1, &DEMO.frames[sent..moment(sent + 12)]);
    wait_for_board(&desktop, moment(sent + 12));
    assert!(score() == before);
}

#[test]
fn the_clean_window_has_a_picture_whether_or_not_it_can_be_see_through() {
    let Some(desktop) = Desktop::start() else { return };
    let server = Server::start(desktop.stackcast().args(["live", "--clean", "--size", SIZE]));
    let (mut producer, sent) = (server.producer(""), moment(2000));
    producer.send(1, &DEMO.frames[..sent]);
    wait_for_board(&desktop, sent);
    let [r, g, b, _] = desktop.screenshot().get_pixel(5, 5).0;
    assert!([[0, 0, 0], [0, 255, 0]].contains(&[r, g, b]), "neither clear nor the key colour: {r} {g} {b}");
}
