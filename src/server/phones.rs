//! `/event`: the open event on a phone, and the two things that a scorekeeper may do there.
//!
//! A page asks again every two seconds, and gets the sections only when they have changed.

use std::io;
use std::net::TcpStream;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::engine::{EngineHandle, EventOrder, EventStatus};
use crate::format::event::page;
use crate::format::record_csv;
use crate::source::{Call, Declined, EventRequest, http};
use crate::timeline::{clean_name, fold_name};
use crate::tournament::{Action, ClockState, Force, Journal, LogLine, PlayerId, Results, Scorekeeper, StationId};

const PAGE: &str = include_str!("../../assets/browser/event.html");
const SCRIPT: &str = include_str!("../../assets/browser/event.js");
const RECENT_ENTRIES: usize = 8;
const MAX_ID_BYTES: usize = 64;

/// The sections as they were last made, which all phones share.
#[derive(Default)]
pub(super) struct Phones(Mutex<(Weak<Results>, Arc<str>)>);

impl Phones {
    pub fn answer(&self, engine: &EngineHandle, request: &EventRequest, socket: &TcpStream) -> io::Result<()> {
        let call = &request.call;
        let send = |content_type, body: &str| http::respond(socket, "200 OK", content_type, body);
        match (call.name.as_str(), request.is_post) {
            ("" | "scorekeeper", false) => send("text/html", &PAGE.replace("/* event.css */", page::STYLE)),
            ("page.js", false) => send("text/javascript", SCRIPT),
            ("state", false) => send("application/json", &self.state(engine.event_status(), call).to_string()),
            ("card" | "seat", true) => http::respond_to_call(socket, submit(engine, call)),
            ("card" | "seat", false) => http::respond(socket, "405 Method Not Allowed", "text/plain", "Use POST."),
            _ => http::respond(socket, "404 Not Found", "text/plain", "The event is at /event."),
        }
    }

    fn sections(&self, status: &EventStatus) -> Arc<str> {
        let mut known = self.0.lock();
        if !known.0.ptr_eq(&Arc::downgrade(&status.results)) {
            *known = (Arc::downgrade(&status.results), page::sections(status.journal.event(), &status.results).into());
        }
        Arc::clone(&known.1)
    }

    fn state(&self, status: Option<EventStatus>, call: &Call) -> Value {
        let Some(status) = status else {
            return json!({"name": "Stackcast", "status": "No event is open.", "version": "", "html": ""});
        };
        let (event, sections) = (status.journal.event(), self.sections(&status));
        let version = format!("{:x}", xxhash_rust::xxh3::xxh3_64(sections.as_bytes()));
        let mut state = json!({"name": event.name, "status": status_line(&status), "version": version});
        if call.get("version") != Some(&version) {
            state["html"] = json!(*sections);
        }
        if let Some(scorekeeper) = event.scorekeeper_with(&call.token) {
            state["scorekeeper"] = scorekeeper_state(&status.journal, scorekeeper);
        }
        state
    }
}

fn status_line(status: &EventStatus) -> String {
    match (&status.results.champion, status.journal.event().clock.state(jiff::Timestamp::now())) {
        (Some(champion), _) => format!("Champion: {champion}"),
        _ if !status.results.divisions.is_empty() => "The bracket is being played.".to_owned(),
        (_, ClockState::NotStarted) => "Qualifying starts soon.".to_owned(),
        (_, ClockState::Running(Some(left))) => format!("Qualifying: {} min left", left.0.div_ceil(60_000)),
        (_, ClockState::Running(None)) => "Qualifying is open.".to_owned(),
        (_, ClockState::Paused(_)) => "Qualifying has a break.".to_owned(),
        (_, ClockState::Over) => "Qualifying: time is up.".to_owned(),
    }
}

fn scorekeeper_state(journal: &Journal, scorekeeper: &Scorekeeper) -> Value {
    let event = journal.event();
    let mut players: Vec<_> = event.players.iter().filter(|player| !player.is_out).collect();
    players.sort_by_cached_key(|player| fold_name(&player.name));
    let stations = event.stations.iter().map(|station| {
        let player = station.player.map_or("empty", |player| event.name_of(player));
        json!({"id": station.id, "label": format!("{}: {player}", station.name())})
    });
    let is_own = |line: &&LogLine| line.entry.submission.as_ref().is_some_and(|it| it.scorekeeper == scorekeeper.name);
    let text = |line: &LogLine| format!("{}{}", line.text, if line.force == Force::Applied { "" } else { " (undone)" });
    json!({
        "name": scorekeeper.name,
        "players": players.iter().map(|player| json!({"id": player.id, "label": player.name})).collect::<Vec<_>>(),
        "stations": stations.collect::<Vec<_>>(),
        "recent": journal.lines().iter().rev().filter(is_own).take(RECENT_ENTRIES).map(text).collect::<Vec<_>>(),
    })
}

fn submit(engine: &EngineHandle, call: &Call) -> Result<(), Declined> {
    let status = engine.event_status().ok_or(Declined::now("No event is open"))?;
    status.journal.event().scorekeeper_with(&call.token).ok_or(Declined::NoScorekeeper)?;
    let id = call.get("id").filter(|id| (1..=MAX_ID_BYTES).contains(&id.len()));
    let id = id.ok_or(Declined::Wrong(format!("`id` must have 1 to {MAX_ID_BYTES} characters")))?.to_owned();
    let required = |key: &str| call.number(key)?.ok_or_else(|| Declined::Wrong(format!("Choose the {key}")));
    let player = PlayerId(required("player")?);
    let action = if call.name == "seat" {
        Action::Seat { station: StationId(required("station")?), player: Some(player), swap: true }
    } else {
        let read = |text: &str| {
            let why = || format!("“{}” is not a score. Write it in digits, such as 1042300", clean_name(text));
            record_csv::score(text).ok_or_else(|| Declined::Wrong(why()))
        };
        let written = call.all("score").map(str::trim).filter(|text| !text.is_empty());
        Action::EnterCard { player, scores: written.map(read).collect::<Result<_, _>>()? }
    };
    Ok(engine.execute(EventOrder::Submit { token: call.token.as_str().into(), id, action })?)
}
