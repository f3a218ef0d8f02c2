//! Commands that come over HTTP, as from a Stream Deck. `docs/obs.md` lists them.

use std::time::Instant;

use super::stage::Stage;
use super::state::State;
use super::{Command, DeskOrder, OrderError, SeatId, Shared};
use crate::looks::Look;
use crate::overlay::{Layout, Theme};
use crate::records::preferences::{Preference, Sound};
use crate::records::{Folders, token};
use crate::source::{Call, Declined};
use crate::tournament::{Action, Event, Scene, Side, Verdict};

const NAMES: &str =
    "layout, theme, post-game, records, live, reset, award, undo, stations, matches, standings, bracket and mute";

impl Shared {
    pub(super) fn answer(&self, call: &Call) -> Result<(), Declined> {
        if !token::admits(&self.folders, &call.token) {
            return Err(Declined::Token);
        }
        let show = |scene: &dyn Fn(&Event) -> Result<Scene, Declined>| {
            self.check_stage_is_free()?;
            self.desk(|event| Ok(DeskOrder::Act(Action::Show { scene: scene(event)? })))?;
            self.apply(Command::GoLive);
            self.confirm_saved()
        };
        let command = match call.name.as_str() {
            "layout" => Command::SetLayout(known::<Layout>(call, &self.folders)?),
            "theme" => Command::Prefer(Preference::Theme(known::<Theme>(call, &self.folders)?)),
            "post-game" => {
                self.check_stage_is_free()?;
                let (state, now) = (self.state.lock(), Instant::now());
                let is_staged = !matches!(state.stage, None | Some(Stage::Records(_)));
                let has_game = is_staged || !state.live.latest_games(now).is_empty();
                has_game.then_some(Command::ShowPostGame).ok_or(Declined::now("No game has ended yet"))?
            }
            "records" => self.check_stage_is_free().map(|()| Command::ShowRecords(None))?,
            "live" if self.shows_board() => return show(&|event| Ok(event.matches_scene().unwrap_or_default())),
            "live" => self.check_stage_is_free().map(|()| Command::GoLive)?,
            "stations" => return show(&|_| Ok(Scene::default())),
            "matches" => return show(&|event| event.matches_scene().ok_or(Declined::now("No match has been started"))),
            "standings" => return show(&|_| Ok(Scene::Standings)),
            "bracket" => return show(&|_| Ok(Scene::Bracket)),
            "mute" => {
                let sound = self.state.lock().settings.sound;
                Command::Prefer(Preference::Sound(Sound { is_muted: !sound.is_muted, ..sound }))
            }
            "reset" => return self.reset(SeatId(number(call, "seat")?.unwrap_or(1))),
            "award" => {
                return self.desk(|event| award(event, call).map(DeskOrder::Act)).and_then(|()| self.confirm_saved());
            }
            "undo" => return self.desk(|_| Ok(DeskOrder::Undo {})).and_then(|()| self.confirm_saved()),
            _ => return Err(Declined::Unknown(format!("There is no such command. The commands are {NAMES}"))),
        };
        self.apply(command);
        Ok(())
    }

    /// A slip of the finger must not end a game that somebody is playing here.
    fn check_stage_is_free(&self) -> Result<(), Declined> {
        let show = self.state.lock().stage.as_ref().map(|stage| stage.show(Instant::now()));
        match show.is_some_and(|show| show.is_persons_game_under_way()) {
            true => Err(Declined::now("A game is being played in Stackcast; finish or close it first")),
            false => Ok(()),
        }
    }

    fn shows_board(&self) -> bool {
        let is_board = |scene: &Scene| !matches!(scene, Scene::Stations(_) | Scene::Matches(_));
        self.state.lock().venue.as_ref().is_some_and(|venue| is_board(&venue.event().scene))
    }

    /// An event's station is reset through its desk, so that it is logged and can be undone.
    fn reset(&self, id: SeatId) -> Result<(), Declined> {
        let seat = self.state.lock().live.seats(Instant::now()).into_iter().find(|seat| seat.id == id);
        match seat.ok_or(Declined::now("There is no such seat"))?.station {
            Some(station) => {
                self.desk(|_| Ok(DeskOrder::Act(Action::ResetStation { station }))).and_then(|()| self.confirm_saved())
            }
            None => {
                self.apply(Command::ResetSeat(id));
                Ok(())
            }
        }
    }

    fn desk(&self, order: impl FnOnce(&Event) -> Result<DeskOrder, Declined>) -> Result<(), Declined> {
        let obey = |state: &mut State| {
            let order = order(state.venue.as_ref().ok_or(Declined::now("No event is open"))?.event())?;
            state.obey(order, Instant::now()).map_err(Declined::NotNow)
        };
        self.feed(obey)
    }

    fn confirm_saved(&self) -> Result<(), Declined> {
        self.save_event().map_err(|error| Declined::Unsaved(OrderError::Unsaved(error).to_string()))
    }
}

/// Only a name is taken, never a path.
fn known<T: Look>(call: &Call, folders: &Folders) -> Result<String, Declined> {
    let names: Vec<String> = T::STOCK.iter().map(|&(name, _)| name.to_owned()).chain(T::own_names(folders)).collect();
    let name = names.iter().find(|name| call.get("name").is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)));
    let name = name.ok_or_else(|| Declined::Wrong(format!("`name` must be one of {}", names.join(", "))))?;
    T::load(name, Some(folders)).map(|_| name.clone()).map_err(|error| Declined::NotNow(error.to_string()))
}

fn number(call: &Call, key: &str) -> Result<Option<u32>, Declined> {
    call.get(key).map(str::parse).transpose().map_err(|_| Declined::Wrong(format!("`{key}` must be a number")))
}

/// With no side named, the heart goes to the winner of the game that waits for one. So a second press gives none.
fn award(event: &Event, call: &Call) -> Result<Action, Declined> {
    let wanted = number(call, "match")?;
    let live = || event.matches.iter().filter(|it| it.is_live());
    let numbers = live().map(|it| it.id.0.to_string()).collect::<Vec<_>>().join(", ");
    let known = match live().filter(|it| wanted.is_none_or(|id| id == it.id.0)).collect::<Vec<_>>()[..] {
        [known] => known,
        [] if numbers.is_empty() => return Err(Declined::now("No match is being played")),
        _ => return Err(Declined::Wrong(format!("`match` must be one of those being played: {numbers}"))),
    };
    let undecided = known.bouts.iter().find(|bout| bout.winner.is_none());
    let side =
        match (call.get("side").map(str::to_lowercase).as_deref(), undecided.and_then(|bout| event.verdict(bout))) {
            (Some("left"), _) => Side::BOTH[0],
            (Some("right"), _) => Side::BOTH[1],
            (Some(_), _) => return Err(Declined::Wrong("`side` must be left or right".to_owned())),
            (None, Some(Verdict::Won(side))) => side,
            (None, _) => return Err(Declined::now("No game has a clear winner who waits for a heart; name a `side`")),
        };
    let winner = known.players[side].ok_or(Declined::now("That side has no player"))?;
    Ok(Action::Award {
        r#match: known.id,
        winner,
        game: undecided.and_then(|bout| bout.games).map(|games| games[side]),
    })
}
