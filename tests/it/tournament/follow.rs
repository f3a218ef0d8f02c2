//! `--follow`, against a mock of a NestrisChamps room on loopback.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::{Value, json};
use stackcast::format::ntc_frame::Layout;
use stackcast::game::tetris::Frame;
use stackcast::tournament::EventRules;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use super::stations::{event_of, order, two_stations};
use super::{BOT_GAMES, score_of};
use crate::support::server::Server;
use crate::support::{assert_has, outside_data, skip, stackcast, wait_for};

const PATH: &str = "ws/view/ctm/HUSH-HUSH";

struct Mock(TcpListener);

impl Mock {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn url(&self, scheme: &str) -> String {
        format!("{scheme}://{}/{PATH}", self.0.local_addr().unwrap())
    }

    fn follower(&self, scheme: &str) -> Command {
        let mut command = stackcast();
        command.args(["live", "--headless", "--follow", &self.url(scheme)]);
        command
    }

    fn accept(&self) -> TcpStream {
        let (socket, _) = wait_for("the follower", || self.0.accept().ok());
        socket.set_nonblocking(false).unwrap();
        socket
    }
}

/// Opens a room of two, whose second seat has `user`.
fn room<S: Read + Write>(stream: S, user: &str) -> WebSocket<S> {
    let mut socket = tungstenite::accept(stream).ok().unwrap();
    let state = json!([
        ["setBestOf", 3],
        ["setId", 0, "1"],
        ["setDisplayName", 0, "ボット"],
        ["setId", 1, user],
        ["setLogin", 1, user]
    ]);
    state.as_array().unwrap().iter().for_each(|message| socket.send(Message::text(message.to_string())).unwrap());
    socket
}

fn send<S: Read + Write>(socket: &mut WebSocket<S>, slot: u8, frames: &[Frame]) {
    for mut bytes in frames.iter().map(|frame| Layout::V3.encode(2, frame)) {
        bytes[0] |= slot;
        socket.write(Message::binary(bytes)).unwrap();
    }
    socket.flush().unwrap();
}

#[test]
fn the_real_servers_bytes_seat_both_players() {
    let Some(wire) = outside_data("wire") else { return };
    let (recorded, mock) = (std::fs::read(wire.join("ntc_server_to_view.bin")).unwrap(), Mock::new());
    let server = Server::start(&mut mock.follower("ws"));
    let mut socket = tungstenite::accept(mock.accept()).unwrap();
    let body = recorded.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
    socket.get_mut().write_all(&recorded[body..]).unwrap();
    assert!(socket.read().unwrap().is_pong());
    let players: Vec<Value> = server.players();
    assert_eq!(players.len(), 2);
    assert_has(&players[0], &json!({"name": "Left", "score": 0, "frames": 250, "victories": 0, "connected": true}));
    assert_has(&players[1], &json!({"name": "Right", "score": 22_800, "lines": 4, "frames": 250, "victories": 1}));
}

#[test]
fn it_reconnects_in_mid_game_and_only_a_seat_with_a_new_player_starts_afresh() {
    let (mock, game) = (Mock::new(), &BOT_GAMES[0]);
    let server = Server::start(&mut mock.follower("ws"));
    let (first, rest) = game.frames.split_at(game.frames.len() / 2);
    let mut socket = room(mock.accept(), "early");
    [1, 0].into_iter().for_each(|slot| send(&mut socket, slot, first));
    server.wait_for_player(0, "frames", first.len());
    drop(socket);
    server.wait_for_player(0, "connected", false);

    let mut socket = room(mock.accept(), "late");
    [1, 0].into_iter().for_each(|slot| send(&mut socket, slot, rest));
    let stayed = server.wait_for_player(0, "frames", game.frames.len());
    assert_has(&stayed, &json!({"name": "ボット", "score": score_of(game), "partial": false}));
    assert_has(&server.players()[1], &json!({"name": "late", "frames": rest.len(), "partial": true}));
    socket.send(Message::text(r#"["_kick","expired"]"#)).unwrap();
    wait_for("the kick", || server.log().contains("sent this view away").then_some(()));
    assert!(!server.log().contains("HUSH"));
}

#[test]
fn a_rooms_seat_feeds_the_station_that_it_is_given_to() {
    let ((engine, _data), mock) = (two_stations(EventRules::default()), Mock::new());
    order(&engine, json!({"do": "wire", "station": 1, "wiring": {"room_seat": 2}}));
    engine.send(stackcast::engine::Command::Follow(mock.url("ws").parse().ok()));
    let mut socket = room(mock.accept(), "guest");
    [0, 1].into_iter().for_each(|slot| send(&mut socket, slot, &BOT_GAMES[usize::from(slot)].frames));
    let best = wait_for("the game", || {
        engine.status().event?.results.standings.first().filter(|best| !best.scores.is_empty()).cloned()
    });
    assert_eq!(
        (best.name.as_str(), best.scores, event_of(&engine).games.len()),
        ("Bot A", vec![score_of(&BOT_GAMES[1])], 1)
    );
}

#[test]
fn wss_works_with_a_trusted_certificate_and_with_no_other() {
    let folder = TempDir::new().unwrap();
    let certify = |name: &str| {
        let words = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
        );
        let made = Command::new("openssl").args(words.split_whitespace()).current_dir(folder.path()).output();
        made.ok().filter(|made| made.status.success()).map(|_| folder.path().join(name))
    };
    let Some((own, other)) = certify("own").zip(certify("other")).or_else(|| skip("openssl")) else { return };
    let chain = vec![CertificateDer::from_pem_file(own.with_extension("pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(own.with_extension("key")).unwrap();
    #[allow(deprecated, reason = "ring is the provider that Stackcast is built with")]
    let builder = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = Arc::new(
        builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .unwrap(),
    );
    let start = |trusted: &std::path::Path| {
        let mock = Mock::new();
        let server = Server::start(
            mock.follower("wss").env("SSL_CERT_FILE", trusted.with_extension("pem")).env_remove("SSL_CERT_DIR"),
        );
        (server, rustls::StreamOwned::new(rustls::ServerConnection::new(Arc::clone(&config)).unwrap(), mock.accept()))
    };

    let (server, stream) = start(&own);
    let mut socket = room(stream, "guest");
    send(&mut socket, 0, &BOT_GAMES[0].frames);
    server.wait_for_player(0, "score", score_of(&BOT_GAMES[0]).0);
    let (server, stream) = start(&other);
    assert!(tungstenite::accept(stream).is_err());
    wait_for("the refusal", || server.log().contains("certificate").then_some(()));
}
