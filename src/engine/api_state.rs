//! The JSON of `/api/state`.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::EngineHandle;
use crate::game::flipull::{Cell, PILE_SIDE, Row};
use crate::session::{AnySession, Session};
use crate::stats::{Analysis, Run, Summary, mob4};
use crate::timeline::Timed;

/// One entry of `players`: a copy of the slot's game, and the keys that the slot adds.
pub(super) struct PlayerState {
    pub session: AnySession,
    pub slot_keys: Value,
}

impl PlayerState {
    fn into_json(self) -> Value {
        let mut json = match &self.session {
            AnySession::Tetris(session) => tetris_json(session),
            AnySession::Flipull(session) => flipull_json(session).unwrap_or_default(),
            AnySession::Mob4(session) => {
                let stats = session.game();
                let mut json = json!(mob4::Summary::of(&session.header, stats));
                json["next"] = json!(stats.frame.queue[0].kind.letter().to_string());
                json["field"] = json!(stats.frame.field.to_text());
                json
            }
        };
        for (key, value) in self.slot_keys.as_object().into_iter().flatten() {
            // The game's own word wins, and a key that does not apply is left out.
            if !value.is_null() && json[key].is_null() {
                json[key] = value.clone();
            }
        }
        json
    }
}

fn tetris_json(session: &Session<Analysis>) -> Value {
    let analysis = session.game();
    let shown = session.last_frame().and_then(|frame| analysis.shown(frame.time())).unwrap_or_default();
    let mut json = json!(Summary::of(&session.header, analysis));
    json["paused"] = json!(shown.paused);
    json["next"] = json!(shown.next.map(|piece| piece.letter()));
    json["field"] = json!(shown.field.to_text());
    if let Some(pad) = analysis.taps().held() {
        json["pad"] = json!(u8::from(pad));
    }
    json
}

fn flipull_json(session: &Session<Run>) -> Option<Value> {
    let (header, run, frame) = (&session.header, session.game(), session.last_frame()?);
    let (position, stage) = (&frame.position, u16::from(frame.stage) + 1);
    let letter = |cell| position.pile.get(cell).map_or('.', |kind| char::from(b'0' + kind as u8));
    let text = |row| (0..PILE_SIDE).map(|column| letter(Cell { column, row })).collect::<String>();
    let rows: Vec<String> = Row::all().filter(|&row| row >= Row::PILE_TOP).map(text).collect();
    Some(json!({
        "game": header.game,
        "name": header.player,
        "source": header.source,
        "mode": run.mode_name(),
        "score": frame.score,
        // Every game has these four keys.
        "lines": null,
        "level": stage,
        "next": null,
        "field": rows.join("/"),
        "stage": stage,
        "cleared": run.attempts().iter().filter(|attempt| attempt.clear_frames().is_some()).count(),
        "blocks": position.pile.count(),
        "target": position.goal.target(),
        "held": position.held as u8,
        "row": position.row.number(),
        "seed": frame.rng.seed.to_string(),
    }))
}

impl EngineHandle {
    /// During an event, only this computer is answered.
    pub fn api_state(&self, peer: IpAddr) -> Option<String> {
        let state = self.shared.state.lock();
        if state.open_event.as_ref().is_some_and(|event| !event.is_demo()) && !peer.is_loopback() {
            return None;
        }
        let players = state.live.players(|room_seat| state.room.as_ref().map(|room| room.victories(room_seat)));
        drop(state);
        let mut json = json!({ "players": players.into_iter().map(PlayerState::into_json).collect::<Vec<_>>() });
        // The results must have every game that the players show as over.
        self.shared.record_station_reports();
        let status = self.event_status();
        // A result that a script has read must outlast a crash. A failure has been told to the user.
        let _ = self.shared.save_event();
        if let Some(status) = status {
            let running = status.running_games(&self.station_views());
            json["event"] = json!(*status.results);
            json["flags"] = json!(status.journal.event().open_flags(&running));
        }
        Some(json.to_string())
    }
}
