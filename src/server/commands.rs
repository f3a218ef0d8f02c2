//! Turns a request to `/api/command/NAME`, as from a Stream Deck, into the engine's commands.

use crate::config::outputs::{MAIN, OutputChange, SceneKind};
use crate::config::preferences::{Preference, Sound};
use crate::config::token::Token;
use crate::engine::{Command, CommandError, EngineHandle, EventOrder, PlayedStatus, Rival, SlotId, Status};
use crate::fs::Folders;
use crate::output::highlights::Highlight;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};
use crate::source::{Call, Declined};
use crate::tournament::{Action, Event, Scene, Side, Verdict};

const NAMES: &str = "layout, theme, post-game, records, live, starting-soon, be-right-back, next-match, mark, replay, clip, \
    race, reset, award, undo, stations, matches, standings, bracket and mute";
/// The commands that replace what is on air.
const SCENE_CHANGES: [&str; 10] = [
    "post-game",
    "records",
    "live",
    "starting-soon",
    "be-right-back",
    "next-match",
    "stations",
    "matches",
    "standings",
    "bracket",
];

pub(super) fn answer(engine: &EngineHandle, call: &Call) -> Result<(), Declined> {
    if !Token::Command.admits(engine.folders(), &call.token) {
        return Err(Declined::Token);
    }
    let status = engine.status();
    let name = call.get("output").unwrap_or(MAIN).to_lowercase();
    let output = status.outputs.iter().find(|output| output.settings.name == name).ok_or_else(|| {
        let names: Vec<&str> = status.outputs.iter().map(|output| output.settings.name.as_str()).collect();
        Declined::Wrong(format!("`output` must be one of {}", names.join(", ")))
    })?;
    // A slip of the finger must not take a game off the air that somebody is playing here.
    if SCENE_CHANGES.contains(&call.name.as_str())
        && output.scene == SceneKind::Played
        && status.played.as_ref().is_some_and(PlayedStatus::is_persons_game_under_way)
    {
        return Err(Declined::now("A game is being played in Stackcast; finish or close it first"));
    }
    let outcome = match call.name.as_str() {
        "mark" => Highlight::Mark.take(engine, &name),
        "replay" => Highlight::InstantReplay.take(engine, &name),
        "clip" => Highlight::Clip.take(engine, &name),
        _ => engine.execute(command_for(call, &name, &status, engine.folders())?),
    };
    outcome.map_err(|error| match error {
        CommandError::Unsaved(_) => Declined::Unsaved(error.to_string()),
        _ => Declined::NotNow(error.to_string()),
    })
}

fn command_for(call: &Call, output: &str, status: &Status, folders: &Folders) -> Result<Command, Declined> {
    let event = status.event.as_ref().map(|event| event.journal.event()).ok_or(Declined::now("No event is open"));
    let act = |action| Command::Event(EventOrder::Act(action));
    let show = |scene| Command::SetScene { output: output.to_owned(), scene };
    Ok(match call.name.as_str() {
        "layout" => Command::change_output(output, OutputChange::Layout(known::<Layout>(call, folders)?)),
        "theme" => Command::change_output(output, OutputChange::Theme(known::<Theme>(call, folders)?)),
        "post-game" => show(SceneKind::PostGame),
        "records" => show(SceneKind::Records),
        "live" => match event {
            Ok(event) if output == MAIN && !matches!(event.scene, Scene::Stations(_) | Scene::Matches(_)) => {
                show(if event.matches_scene().is_some() { SceneKind::Matches } else { SceneKind::Stations })
            }
            _ => show(SceneKind::Live),
        },
        "starting-soon" => show(SceneKind::StartingSoon),
        "be-right-back" => show(SceneKind::BeRightBack),
        "next-match" => show(SceneKind::NextMatch),
        "race" => Command::Race(status.rival.is_none().then_some(Rival::Best)),
        "stations" => show(SceneKind::Stations),
        "matches" => show(SceneKind::Matches),
        "standings" => show(SceneKind::Standings),
        "bracket" => show(SceneKind::Bracket),
        "mute" => {
            let sound = status.settings.sound;
            Command::Prefer(Preference::Sound(Sound { is_muted: !sound.is_muted, ..sound }))
        }
        "reset" => {
            let id = SlotId(number(call, "seat")?.unwrap_or(1));
            let slot =
                status.slots.iter().find(|slot| slot.id == id).ok_or(Declined::now("There is no such player"))?;
            // A station is reset through its event, so that it is logged and can be undone.
            slot.station.map_or(Command::ResetSlot(id), |station| act(Action::ResetStation { station }))
        }
        "award" => act(award(event?, call)?),
        "undo" => Command::Event(EventOrder::Undo {}),
        _ => return Err(Declined::Unknown(format!("There is no such command. The commands are {NAMES}"))),
    })
}

/// Only a name is taken, never a path.
fn known<T: StyleFile>(call: &Call, folders: &Folders) -> Result<String, Declined> {
    let names: Vec<String> =
        T::BUILT_IN_FILES.iter().map(|&(name, _)| name.to_owned()).chain(T::own_names(folders)).collect();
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
    let chosen = match live().filter(|it| wanted.is_none_or(|id| id == it.id.0)).collect::<Vec<_>>()[..] {
        [only] => only,
        [] if numbers.is_empty() => return Err(Declined::now("No match is being played")),
        _ => return Err(Declined::Wrong(format!("`match` must be one of those being played: {numbers}"))),
    };
    let undecided = chosen.match_games.iter().find(|match_game| match_game.winner.is_none());
    let side = match (
        call.get("side").map(str::to_lowercase).as_deref(),
        undecided.and_then(|match_game| event.verdict(match_game)),
    ) {
        (Some("left"), _) => Side::BOTH[0],
        (Some("right"), _) => Side::BOTH[1],
        (Some(_), _) => return Err(Declined::Wrong("`side` must be left or right".to_owned())),
        (None, Some(Verdict::Won(side))) => side,
        (None, _) => return Err(Declined::now("No game has a clear winner who waits for a heart; name a `side`")),
    };
    let winner = chosen.players[side].ok_or(Declined::now("That side has no player"))?;
    Ok(Action::Award {
        r#match: chosen.id,
        winner,
        game: undecided.and_then(|match_game| match_game.games).map(|games| games[side]),
    })
}
