//! The browser source: its pixels in Chromium, slow viewers, and who may watch.

use std::net::SocketAddr;

use image::RgbaImage;
use stackcast::config::token::Token;
use stackcast::engine::MAX_VIEWERS;
use stackcast::format::replay;
use stackcast::fs::Folders;
use stackcast::game::Region;
use stackcast::game::tetris::Level;
use stackcast::source::{file, lan};

use super::moment;
use crate::support::chromium::Chromium;
use crate::support::desktop::{board_in, needs_adapter};
use crate::support::server::Server;
use crate::support::viewer::Viewer;
use crate::support::{DEMO, files_in, run, stackcast, wait_for};

/// A pixel's colour only counts as far as it is opaque, which is how a browser and OBS hold it.
fn premultiplied(picture: &RgbaImage) -> Vec<[u16; 4]> {
    let times = |colour: u8, alpha: u8| (u16::from(colour) * u16::from(alpha) + 127) / 255;
    picture.pixels().map(|&image::Rgba([r, g, b, a])| [times(r, a), times(g, a), times(b, a), a.into()]).collect()
}

fn listen_on(address: &str, data: &std::path::Path) -> std::process::Child {
    let mut live = stackcast();
    live.args(["live", "--headless", "--listen", address, "--data-dir"]).arg(data);
    live.stderr(std::process::Stdio::null()).spawn().unwrap()
}

#[test]
fn chromium_shows_the_pixels_that_render_draws_and_comes_back_after_a_restart() {
    let Some(()) = needs_adapter() else { return };
    let mut server = Server::headless();
    let Some(mut page) = Chromium::open(&format!("http://{}/output/main", server.address), (1920, 1080)) else {
        return;
    };
    let (mut producer, sent) = (server.producer(""), moment(2000));
    producer.send(1, &DEMO.frames[..sent]);
    let shows = |page: &mut Chromium, frames: usize| {
        (board_in(&page.screenshot()?, Level(18)) == Some(DEMO.frames[frames - 1].field)).then_some(())
    };
    wait_for("the board", || shows(&mut page, sent));

    producer.send(1, &DEMO.frames[sent..]);
    server.wait_for_player(0, "frames", DEMO.frames.len());
    drop(producer);
    let (recording, out) = (&files_in(&server.replays(), replay::EXTENSION)[0], server.data.path().join("end.png"));
    wait_for("the recording", || file::load(recording, Region::Ntsc).ok().filter(|loaded| loaded.warning.is_none()));
    assert_eq!(run("render --transparent --at end --out", &[&out, recording]).status, Some(0));
    let rendered = premultiplied(&image::open(out).unwrap().into_rgba8());
    for has_alpha in [|alpha| alpha == 0, |alpha| (1..255).contains(&alpha), |alpha| alpha == 255] {
        assert!(rendered.iter().any(|pixel| has_alpha(pixel[3])));
    }
    wait_for("the post-game screen", || page.screenshot().filter(|shown| premultiplied(shown) == rendered));

    server.child.kill().unwrap();
    server.child.wait().unwrap();
    assert!(premultiplied(&page.screenshot().unwrap()) == rendered, "the last picture stays");
    server.child = listen_on(&server.address.to_string(), server.data.path());
    wait_for("the port", || std::net::TcpStream::connect(server.address).ok());
    server.producer("").send(1, &DEMO.frames[..sent]);
    wait_for("the page to connect again", || page.screenshot().filter(|shown| premultiplied(shown) != rendered));
    assert_eq!(page.evaluate("document.body.innerText"), "");
    let loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)");
    assert_eq!(loaded, serde_json::json!([format!("http://{}/output/page.js", server.address)]));
}

#[test]
fn a_stalled_viewer_holds_up_nobody_and_then_gets_the_newest_picture_at_once() {
    let Some(()) = needs_adapter() else { return };
    let server = Server::headless();
    let [mut stalled, mut keen] = [(); 2].map(|()| Viewer::connect(server.address, "main/tiles").unwrap());
    let (mut producer, whole, mut sent) = (server.producer(""), keen.bytes, 0);
    for next in [2000, 2100, 2200].map(moment) {
        producer.send(1, &DEMO.frames[sent..next]);
        sent = next;
        server.wait_for_player(0, "frames", sent);
        let field = Some(DEMO.frames[sent - 1].field);
        wait_for("the board", || (board_in(keen.next_picture()?, Level(18)) == field).then_some(()));
    }
    wait_for("a small change", || keen.next_picture().map(drop).filter(|()| keen.bytes < whole / 100));
    assert!(!keen.is_compressed);
    assert_eq!(board_in(stalled.next_picture().unwrap(), Level(18)), Some(DEMO.frames[sent - 1].field));
}

#[test]
fn the_route_is_read_only_takes_only_its_own_origin_and_has_a_limit() {
    let Some(()) = needs_adapter() else { return };
    let server = Server::headless();
    let address = server.address;
    let upgrade = "Upgrade: websocket\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let own = format!("http://{address}");
    for (line, origin, status) in [
        ("GET /output/main/tiles", "https://example.com", "403"),
        ("GET /output/main/tiles", "http://127.0.0.1:1", "403"),
        ("GET /output/main/tiles", "null", "403"),
        // The page's own origin opens nothing but the tiles.
        ("GET /output/main", &own, "403"),
        ("GET /ws", &own, "403"),
        ("GET /api/state", &own, "403"),
        ("POST /output/main/tiles", &own, "405"),
        ("GET /output/other/tiles", &own, "404"),
    ] {
        let answer = server.request(&format!("{line} HTTP/1.1\r\nHost: {address}\r\nOrigin: {origin}\r\n{upgrade}"));
        assert_eq!(&answer[9..12], status, "{line} from {origin}");
    }
    let mut viewers: Vec<_> = (0..MAX_VIEWERS).map(|_| Viewer::connect(address, "main/tiles").unwrap()).collect();
    assert_eq!(Viewer::connect(address, "main/tiles").err(), Some(503));
    viewers.pop();
    wait_for("the free place", || Viewer::connect(address, "main/tiles").ok());
    assert!(server.players().is_empty());
}

#[test]
fn from_another_address_it_needs_the_view_token_and_is_compressed() {
    let Some(()) = needs_adapter() else { return };
    let Some(host) = lan::own_hosts().into_iter().find_map(|host| host.parse::<std::net::Ipv4Addr>().ok()) else {
        return eprintln!("skipped: this computer has only a loopback address");
    };
    let mut server = Server::headless();
    server.child.kill().unwrap();
    server.child.wait().unwrap();
    server.child = listen_on(&format!("0.0.0.0:{}", server.address.port()), server.data.path());
    wait_for("the port", || std::net::TcpStream::connect(server.address).ok());
    let (address, folders) =
        (SocketAddr::from((host, server.address.port())), Folders::new(Some(server.data.path())).unwrap());
    let with = |token: &str| Viewer::connect(address, &format!("main/tiles?token={token}"));
    let view_token = run("token --view --data-dir", &[&server.data.path()]).out.trim().to_owned();
    for wrong in [String::new(), "guess".to_owned(), Token::Command.read_or_make(&folders).unwrap()] {
        assert_eq!(with(&wrong).err(), Some(403));
    }
    let (mut far, near) = (with(&view_token).unwrap(), Viewer::connect(server.address, "main/tiles").unwrap());
    assert!(far.is_compressed && far.bytes < near.bytes / 10 && far.picture == near.picture);
    assert!(server.request(&format!("GET /api/command/live?token={view_token} HTTP/1.1")).starts_with("HTTP/1.1 403"));
    Token::View.renew(&folders).unwrap();
    wait_for("the end of the view", || far.next_picture().is_none().then_some(()));
}
