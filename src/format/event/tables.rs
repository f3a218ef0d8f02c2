//! An event's tables as CSV. Scores are plain numbers.

use crate::format::sheet;
use crate::game::tetris::Score;
use crate::tournament::{Entrant, Event, Force, Game, Journal, LogLine, MatchResult, Results, Side, Standing, Station};

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn points(score: Option<Score>) -> String {
    cell(score.map(|score| score.0))
}

fn table(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    sheet::write(std::iter::once(headings.split(',').map(str::to_owned).collect()).chain(rows))
}

pub fn standings(results: &Results) -> Vec<u8> {
    let [first, second] = results.format.headings();
    let row = |standing: &Standing| {
        let scores: Vec<String> = standing.scores.iter().map(|score| score.0.to_string()).collect();
        let Standing { rank, name, result, tie_break, .. } = standing;
        let [result, tie_break, games] = [*result, tie_break.0, scores.len() as u32].map(|number| number.to_string());
        vec![rank.to_string(), name.clone(), result, tie_break, games, scores.join(" ")]
    };
    table(&format!("Rank,Player,{first},{second},Games,Scores"), results.standings.iter().map(row))
}

pub fn bracket(results: &Results) -> Vec<u8> {
    let row = |result: &MatchResult| {
        let name = |side: Side| cell(result.players[side].as_ref().map(|player| &player.name));
        let mut row = vec![result.id.to_string(), result.title.clone(), result.best_of.to_string()];
        for side in Side::BOTH {
            let player = result.players[side].as_ref();
            let hearts = player.filter(|_| !result.bye).map(|player| player.hearts);
            row.extend([cell(player.and_then(|player| player.seed)), name(side), cell(hearts)]);
        }
        let games: Vec<String> = result.games.iter().map(|scores| scores.map(points).join(" v ")).collect();
        let note = [(result.bye, "bye"), (result.walkover, "walkover")].into_iter().find(|&(holds, _)| holds);
        row.extend([cell(result.winner.map(name)), cell(note.map(|(_, note)| note)), games.join(" / ")]);
        row
    };
    let headings = "Match,Round,Best of,Seed 1,Player 1,Hearts 1,Seed 2,Player 2,Hearts 2,Winner,Note,Games";
    table(headings, results.matches.iter().map(row))
}

/// A shared place is repeated. Places that are still to be played for are left out.
pub fn placements(results: &Results) -> Vec<u8> {
    table("Place,Player", results.placements.iter().map(|it| vec![it.place.to_string(), it.name.clone()]))
}

/// It can be imported as the roster of another event.
pub fn players(event: &Event) -> Vec<u8> {
    let row = |player: &Entrant| {
        let checked_in = if player.details.checked_in { "yes" } else { "no" };
        vec![player.name.clone(), player.details.country.clone(), checked_in.to_owned()]
    };
    table("Player,Country,Checked in", event.players.iter().map(row))
}

pub fn records(results: &Results) -> Vec<u8> {
    let rows = results.records.iter().flat_map(|record| {
        (1..).zip(&record.holders).map(|(place, holder): (u8, _)| {
            let value = holder.value.replace(',', "");
            vec![record.title.to_owned(), place.to_string(), holder.name.clone(), value, holder.stage.clone()]
        })
    });
    table("Record,Place,Player,Value,Stage", rows)
}

pub fn games(event: &Event) -> Vec<u8> {
    let row = |game: &Game| {
        let stats = game.figures.as_ref();
        let notes = [
            (game.correction.is_some(), if game.station.is_some() { "corrected" } else { "entered" }),
            (stats.is_some_and(|stats| !stats.is_whole), "unfinished"),
            (stats.is_some_and(|stats| stats.is_partial), "partial"),
            (stats.is_some_and(|stats| stats.pauses > 0), "paused"),
        ];
        vec![
            game.id.to_string(),
            format!("{:.0}", game.began),
            cell(game.player.map(|player| event.name_of(player))),
            cell(game.station),
            event.stage_of(game),
            points(stats.and_then(|stats| stats.shown)),
            points(stats.map(|stats| stats.score)),
            points(game.counted(event.rules.level_39)),
            cell(stats.map(|stats| stats.lines)),
            cell(stats.map(|stats| stats.level)),
            cell(stats.and_then(|stats| stats.start_level)),
            cell(stats.and_then(|stats| Some(&stats.maxout.as_ref()?.level_lines))),
            notes.iter().filter_map(|&(holds, note)| holds.then_some(note)).collect::<Vec<_>>().join(" "),
        ]
    };
    let headings = "Game,Began,Player,Station,Stage,Shown,True,Counted,Lines,Level,Start,Max-out,Note";
    table(headings, event.games.iter().map(row))
}

pub fn log(journal: &Journal) -> Vec<u8> {
    let row = |line: &LogLine| {
        let force: &str = if line.force == Force::Applied { "" } else { line.force.into() };
        vec![
            line.id.to_string(),
            format!("{:.0}", line.entry.at),
            line.entry.author_text(),
            line.text.clone(),
            force.to_owned(),
        ]
    };
    table("Entry,Time,By,Action,Note", journal.lines().iter().map(row))
}

/// It holds their tokens.
pub fn scorekeepers(event: &Event) -> Vec<u8> {
    table("Scorekeeper,Token", event.scorekeepers.iter().map(|it| vec![it.name.clone(), it.token.reveal().to_owned()]))
}

/// It holds their secrets, to set the stations up from.
pub fn stations(event: &Event) -> Vec<u8> {
    let row = |station: &Station| {
        let player = station.player.map(|player| event.name_of(player));
        vec![station.id.to_string(), station.secret.reveal().to_owned(), cell(station.wiring.address), cell(player)]
    };
    table("Station,Secret,Allowed address,Player", event.stations.iter().map(row))
}
