//! Turns a request to `/api/command/NAME`, as from a Stream Deck, into the engine's commands.

use crate::config::outputs::{MAIN, OutputChange, SceneKind};
use crate::config::preferences::{Preference, Sound};
use crate::config::token::Token;
use crate::engine::{Command, EngineHandle, EventOrder, PlayedStatus, Rival, SlotId, Status};
use crate::fs::Folders;
use crate::output::highlights::Highlight;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};
use crate::source::{Call, Declined};
use crate::tournament::{Action, Event, Match, Scene, Side, Verdict};

const NAMES: &str = "layout, theme, post-game, records, live, starting-soon, be-right-back, next-match, mark, replay, clip, \
    race, reset, arm, award, undo, stations, matches, standings, bracket, placements and mute";
/// The commands that replace what is on air.
const SCENE_CHANGES: [&str; 11] = [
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
    "placements",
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
    Ok(outcome?)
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
        "placements" => show(SceneKind::Placements),
        "mute" => {
            let sound = status.settings.sound;
            Command::Prefer(Preference::Sound(Sound { is_muted: !sound.is_muted, ..sound }))
        }
        "reset" => {
            let id = SlotId(call.number("seat")?.unwrap_or(1));
            let slot =
                status.slots.iter().find(|slot| slot.id == id).ok_or(Declined::now("There is no such player"))?;
            // A station is reset through its event, so that it is logged and can be undone.
            slot.station.map_or(Command::ResetSlot(id), |station| act(Action::ResetStation { station }))
        }
        "arm" => act(Action::Arm { r#match: live_match(event?, call)?.id }),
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

/// The match that `match` names, or the only one that is being played.
fn live_match<'a>(event: &'a Event, call: &Call) -> Result<&'a Match, Declined> {
    let wanted = call.number("match")?;
    let live = || event.matches.iter().filter(|it| it.is_live());
    let numbers = live().map(|it| it.id.0.to_string()).collect::<Vec<_>>().join(", ");
    match live().filter(|it| wanted.is_none_or(|id| id == it.id.0)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] if numbers.is_empty() => Err(Declined::now("No match is being played")),
        _ => Err(Declined::Wrong(format!("`match` must be one of those being played: {numbers}"))),
    }
}

/// With no side named, the heart goes to the winner of the first game that waits for one. So a second press gives none.
/// A side's heart is for the latest game that waits, and never for an earlier one that they lost.
fn award(event: &Event, call: &Call) -> Result<Action, Declined> {
    let chosen = live_match(event, call)?;
    let (first, latest) = (chosen.match_games.iter().find(|it| it.winner.is_none()), chosen.undecided_game());
    let latest = latest.map(|(_, match_game)| match_game);
    let named = call.get("side").map(str::to_lowercase);
    let (side, match_game) = match (named.as_deref(), first.and_then(|it| event.verdict(it))) {
        (Some("left"), _) => (Side::Left, latest),
        (Some("right"), _) => (Side::Right, latest),
        (Some(_), _) => return Err(Declined::Wrong("`side` must be left or right".to_owned())),
        (None, Some(Verdict::Won(side))) => (side, first),
        (None, _) => return Err(Declined::now("No game has a clear winner who waits for a heart; name a `side`")),
    };
    let winner = chosen.players[side].ok_or(Declined::now("That side has no player"))?;
    Ok(Action::Award { r#match: chosen.id, winner, game: match_game.and_then(|it| it.games).map(|games| games[side]) })
}
