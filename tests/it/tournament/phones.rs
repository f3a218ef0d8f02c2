//! The event on phones, its scorekeepers, and the results page.

use std::net::SocketAddr;

use serde_json::{Value, json};
use stackcast::engine::Engine;
use stackcast::tournament::EventRules;
use tempfile::TempDir;

use super::stations::{event_of, order, two_stations};
use crate::support::chromium::{Chromium, PHONE};
use crate::support::run;
use crate::support::server::request_at;

const MARKUP: &str = "<img src=x onerror=document.title=1>&amp;";

/// An event with a name that looks like HTML, and the token of its scorekeeper.
fn with_scorekeeper() -> (Engine, TempDir, SocketAddr, String) {
    let (engine, data) = two_stations(EventRules::default());
    order(&engine, json!({"do": "add_players", "names": [MARKUP, "W".repeat(40)]}));
    order(&engine, json!({"do": "add_scorekeeper", "name": "Door"}));
    let token = event_of(&engine).scorekeepers[0].token.reveal().to_owned();
    let address = engine.status().listening.unwrap().0;
    (engine, data, address, token)
}

fn scores(engine: &Engine) -> Vec<u32> {
    event_of(engine).games.iter().map(|game| game.correction.unwrap().0).collect()
}

#[test]
fn a_token_enters_a_card_once_and_seats_a_player_and_does_nothing_else() {
    let (engine, _data, address, token) = with_scorekeeper();
    let status = |method: &str, path: &str, more: &str| {
        let answer = request_at(address, &format!("{method} {path} HTTP/1.1\r\nHost: {address}{more}"));
        answer[9..12].parse::<u16>().unwrap()
    };
    let (bearer, card) =
        (format!("\r\nAuthorization: Bearer {token}"), "/event/card?id=a&player=1&score=500&score=600");
    let secret = format!("\r\nAuthorization: Bearer {}", event_of(&engine).stations[0].secret.reveal());
    for (method, path, more, expected) in [
        ("POST", card, "", 403),
        ("POST", card, &secret, 403),
        ("GET", card, &bearer, 405),
        ("POST", card, &format!("{bearer}\r\nOrigin: http://example.com"), 403),
        ("POST", "/event/card?id=b&player=1&score=500&score=lots", &bearer, 400),
        ("POST", "/event/card?id=b&player=9&score=500", &bearer, 409),
        ("POST", "/event/card?player=1&score=500", &bearer, 400),
        ("POST", "/event/undo?id=b", &bearer, 404),
        ("POST", "/api/command/undo", &bearer, 403),
    ] {
        assert_eq!((status(method, path, more), scores(&engine).len()), (expected, 0), "{path} {more}");
    }
    assert_eq!([status("POST", card, &bearer), status("POST", card, &bearer)], [200; 2]);
    assert_eq!(scores(&engine), [500, 600]);
    order(&engine, json!({"do": "undo"}));
    assert_eq!((status("POST", card, &bearer), scores(&engine).len()), (200, 0));

    assert_eq!(status("POST", "/event/seat?id=c&player=1&station=2", &bearer), 200);
    let line = engine.event_status().unwrap().journal.lines().last().unwrap().clone();
    assert_eq!(
        (line.entry.author_text(), line.text),
        ("scorekeeper Door".into(), "Seated Bot A at station 2, and Bot B at station 1".into())
    );
    let public = request_at(address, "GET /event/state HTTP/1.1");
    assert!(public.contains("Bot A") && !public.contains("Door") && !public.contains(&secret[24..]));
    order(&engine, json!({"do": "withdraw_scorekeeper", "name": "Door"}));
    assert_eq!(status("POST", "/event/seat?id=d&player=1&station=1", &bearer), 403);
}

#[track_caller]
fn assert_fits_and_has_only_text(page: &mut Chromium) {
    let facts = page.evaluate("[document.documentElement.scrollWidth, innerWidth, document.images.length]");
    assert_eq!(facts, json!([PHONE.0, PHONE.0, 0]));
}

#[test]
fn the_page_follows_the_event_on_a_phone_and_says_when_it_cannot() {
    let (engine, _data, address, _) = with_scorekeeper();
    let Some(mut page) = Chromium::open_on_phone(&format!("http://{address}/event")) else { return };
    page.wait_for_text(&MARKUP[..40], true);
    assert_fits_and_has_only_text(&mut page);
    page.tap("[value=standings]");
    order(&engine, json!({"do": "enter_score", "player": 4, "score": 987_654}));
    page.wait_for_text("987,654", true);
    assert_fits_and_has_only_text(&mut page);

    page.set_offline(true);
    page.wait_for_text("The connection is lost", true);
    order(&engine, json!({"do": "draw"}));
    page.set_offline(false);
    page.wait_for_text("The connection is lost", false);
    for (tab, text) in [("bracket", "Winner of 1"), ("next", "Station 2")] {
        page.tap(&format!("[value={tab}]"));
        page.wait_for_text(text, true);
        assert_fits_and_has_only_text(&mut page);
    }
    page.wait_for_text("Enter", false);
}

fn fill_in_card(page: &mut Chromium, player: u32, scores: &[&str]) {
    page.evaluate(&format!("document.querySelector('#card select').value = '{player}'"));
    for (index, score) in (1..).zip(scores) {
        page.tap(&format!("#scores input:nth-child({index})"));
        page.type_text(score);
    }
}

#[test]
fn a_scorekeepers_card_counts_once_through_a_double_tap_and_a_lost_answer() {
    let (engine, _data, address, token) = with_scorekeeper();
    let Some(mut page) = Chromium::open_on_phone(&format!("http://{address}/event/scorekeeper#{token}")) else {
        return;
    };
    page.wait_for_text("None yet.", true);
    fill_in_card(&mut page, 3, &["1,042,300", "512000"]);
    page.tap("#card button");
    page.tap("#card button");
    page.wait_for_text(&format!("Entered 1,042,300 and 512,000 for {}", &MARKUP[..40]), true);
    page.wait_for_text("Done.", true);
    assert_fits_and_has_only_text(&mut page);

    // The card arrives, its answer does not, and the scorekeeper loads the page again.
    page.evaluate("{ const real = fetch; fetch = (...all) => real(...all).then(() => Promise.reject()) }");
    fill_in_card(&mut page, 1, &["77"]);
    page.tap("#card button");
    page.wait_for_text("This is not confirmed yet", true);
    page.evaluate("location.reload()");
    page.wait_for_text("Done.", true);
    assert_eq!(scores(&engine), [1_042_300, 512_000, 77]);

    fill_in_card(&mut page, 1, &["soon"]);
    page.tap("#card button");
    page.wait_for_text("“soon” is not a score", true);
    page.evaluate("for (const list of document.querySelectorAll('#seat select')) list.value = '2'; document.querySelector('#seat select').value = '4'");
    page.tap("#seat button");
    page.wait_for_text("at station 2, in place of Bot B", true);
    order(&engine, json!({"do": "withdraw_scorekeeper", "name": "Door"}));
    page.wait_for_text("has been withdrawn", true);
    page.wait_for_text("Enter the card", false);
}

#[test]
fn the_results_are_one_page_that_needs_nothing_else() {
    let (engine, data, _, token) = with_scorekeeper();
    order(&engine, json!({"do": "rename", "name": "</title><script>1</script>"}));
    order(&engine, json!({"do": "draw"}));
    for (id, winner) in [(1, 1), (2, 3), (3, 3)] {
        order(&engine, json!({"do": "walkover", "match": id, "winner": winner}));
    }
    let (event, out) = (engine.event_status().unwrap().path.unwrap(), data.path().join("results.html"));
    let refused = run("event export", &[&event, &"results", &"--out", &out.with_extension("csv")]);
    assert!(refused.status == Some(1) && refused.err.contains("must end in .html"));
    assert_eq!(run("event export", &[&event, &"results", &"--out", &out]).status, Some(0));
    let html = std::fs::read_to_string(&out).unwrap();
    assert!(!["<script", "<img", "http", &token].iter().any(|text| html.contains(text)));
    let Some(mut page) = Chromium::open_on_phone(&format!("file://{}", out.display())) else { return };
    page.wait_for_text("FINAL PLACES", true);
    let first: Value = page.evaluate("[...document.querySelector('.first').cells].map((cell) => cell.innerText)");
    assert_eq!(first, json!(["1", MARKUP[..40], "Champion"]));
    assert_fits_and_has_only_text(&mut page);
}
