//! An event as HTML: the sections that a phone shows, and the results page to publish. The templates escape every name.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::game::tetris::Score;
use crate::tournament::{BracketPage, BracketPart, Diagram, DiagramBox, Event, MatchResult, Results, Side};

pub const STYLE: &str = include_str!("../../../assets/browser/event.css");
/// In CSS pixels. The style sheet has the size of a box.
const BOX: (f32, f32) = (176.0, 68.0);
const PITCH: (f32, f32) = (200.0, 78.0);
const HEADING: f32 = 30.0;

/// One file that needs no other, and has no script.
pub fn results(event: &Event, results: &Results, zone: &jiff::tz::TimeZone) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (results.name) ": results" }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body .results {
                header { h1 dir="auto" { (results.name) } p { (zone.to_datetime(event.created).strftime("%B %-d, %Y")) } }
                main { (placements(results)) (brackets(results)) (games(results)) (standings(results)) (records(results)) }
            }
        }
    };
    page.into_string()
}

/// The phone's three tabs.
pub fn sections(event: &Event, results: &Results) -> String {
    let sections = html! {
        section #next { @if results.over { (placements(results)) } @else { (who_plays(event, results)) } }
        section #standings { @if results.over { (placements(results)) } (standings(results)) }
        section #bracket {
            @if results.divisions.is_empty() { p .empty { "The bracket is drawn after qualifying." } }
            (brackets(results))
        }
    };
    sections.into_string()
}

fn who_plays(event: &Event, results: &Results) -> Markup {
    let ready = |is_live| results.matches.iter().filter(move |it| it.is_ready() && it.live == is_live);
    let seated = event.stations.iter().filter(|station| station.player.is_some());
    let queue = event.queue();
    html! {
        @for (title, is_live) in [("Playing now", true), ("Up next", false)] {
            @if ready(is_live).next().is_some() {
                h2 { (title) }
                div .cards { @for result in ready(is_live) { (match_card(result)) } }
            }
        }
        @if results.divisions.is_empty() {
            h2 { "At the stations" }
            @if seated.clone().next().is_none() { p .empty { "Nobody is seated yet." } }
            table { @for station in seated {
                tr { td .muted .tight { (station.name()) } td .name { bdi { (event.name_of(station.player)) } } }
            } }
            @if !queue.is_empty() {
                h2 { "Next in the queue" }
                table { @for (place, &player) in (1..).zip(&queue) {
                    tr { td .rank { (place) } td .name { bdi { (event.name_of(player)) } } }
                } }
            }
        }
    }
}

fn match_card(result: &MatchResult) -> Markup {
    html! {
        div .card .live[result.live] {
            p .muted { (result.title) " · best of " (result.best_of) }
            @for (side, player) in Side::BOTH.into_iter().zip(result.players.iter().flatten()) {
                div .side {
                    bdi .name { (player.name) }
                    @if let Some(station) = player.station { span .muted { "Station " (station) } }
                    b { (result.score_text(side)) }
                }
            }
        }
    }
}

fn name_cell(results: &Results, player: crate::tournament::PlayerId, name: &str) -> Markup {
    let country = results.standing_of(player).map_or("", |standing| &standing.country);
    html! { td .name { bdi { (name) } @if !country.is_empty() { " " bdi .muted { (country) } } } }
}

fn placements(results: &Results) -> Markup {
    html! {
        @if !results.placements.is_empty() {
            h2 { @if results.over { "Final places" } @else { "Places decided so far" } }
            table { @for placement in &results.placements {
                tr .first[placement.in_division.is_some_and(|(_, place)| place == 1)] {
                    td .rank { (placement.place) }
                    (name_cell(results, placement.player, &placement.name))
                    td .muted .number { (results.note_on(placement)) }
                }
            } }
        }
    }
}

fn standings(results: &Results) -> Markup {
    let [first, second] = results.format.headings();
    html! {
        h2 { "Qualifying" }
        p .muted { (results.format.description()) }
        @if results.standings.is_empty() { p .empty { "The players are announced soon." } } @else {
            table {
                tr { th .rank { "#" } th { "Player" } th .number { (first) } th .number { (second) } }
                @for (index, standing) in results.standings.iter().enumerate() {
                    @let above = index.checked_sub(1).and_then(|above| results.standings[above].division.as_ref());
                    @if let Some(division) = standing.division.as_ref().filter(|&it| Some(it) != above) {
                        tr .division { td colspan="4" { bdi { (division) } } }
                    }
                    @let has_played = !standing.scores.is_empty();
                    tr .out[!standing.qualifies] {
                        td .rank { @if has_played { (standing.rank) } @else { "–" } }
                        (name_cell(results, standing.player, &standing.name))
                        @for value in [Score(standing.result), standing.tie_break] {
                            td .number { @if has_played { (value) } @else { "–" } }
                        }
                    }
                }
            }
        }
    }
}

fn brackets(results: &Results) -> Markup {
    html! {
        @for division in 0..results.divisions.len() {
            @let page = BracketPage { division, part: BracketPart::Whole };
            h2 { bdi { (results.page_title(page)) } }
            @for diagram in results.diagrams(page) { (tree(&diagram)) }
        }
    }
}

fn tree(diagram: &Diagram) -> Markup {
    let corner = |it: &DiagramBox| (it.column as f32 * PITCH.0, HEADING + it.row * PITCH.1);
    let line = |from: &DiagramBox| {
        let ((x, y), (to_x, to_y)) = (corner(from), corner(&diagram.boxes[from.next?]));
        let elbow = to_x - (PITCH.0 - BOX.0) / 2.0;
        Some(format!("M{} {}H{elbow}V{}H{to_x}", x + BOX.0, y + BOX.1 / 2.0, to_y + BOX.1 / 2.0))
    };
    let (width, height) = (diagram.columns.len() as f32 * PITCH.0, HEADING + diagram.rows as f32 * PITCH.1);
    html! {
        div .tree { div style=(format!("width:{}px;height:{height}px", width - PITCH.0 + BOX.0)) {
            svg { path d=(diagram.boxes.iter().filter_map(line).collect::<String>()) {} }
            @for (column, round) in diagram.columns.iter().enumerate() {
                h3 style=(format!("left:{}px", column as f32 * PITCH.0)) { (round.name()) }
            }
            @for placed in &diagram.boxes {
                @let (x, y) = corner(placed);
                div .box .live[placed.result.live] style=(format!("left:{x}px;top:{y}px")) {
                    i { (placed.result.id) }
                    @for side in Side::BOTH { (box_side(placed.result, side)) }
                }
            }
        } }
    }
}

fn box_side(result: &MatchResult, side: Side) -> Markup {
    html! {
        div .side .won[result.winner == Some(side)] .lost[result.winner == Some(side.other())] {
            @match &result.players[side] {
                Some(player) => { bdi .name { (player.name) } b { (result.score_text(side)) } }
                None => span .muted { (result.waits_for[side]) },
            }
        }
    }
}

fn games(results: &Results) -> Markup {
    let mut played = results.matches.iter().filter(|result| !result.games.is_empty()).peekable();
    html! {
        @if played.peek().is_some() {
            h2 { "Games" }
            div .cards { @for result in played {
                div .card {
                    p .muted { (result.id) ". " (result.title) }
                    table { @for (side, player) in Side::BOTH.into_iter().zip(result.players.iter().flatten()) {
                        tr {
                            td .name { bdi { (player.name) } }
                            @for scores in &result.games {
                                td .number .muted[scores[side] < scores[side.other()]] {
                                    @if let Some(score) = scores[side] { (score) }
                                }
                            }
                        }
                    } }
                }
            } }
        }
    }
}

fn records(results: &Results) -> Markup {
    let mut held = results.records.iter().filter_map(|record| Some((record.title, record.holders.first()?))).peekable();
    html! {
        @if held.peek().is_some() {
            h2 { "Records of the event" }
            table { @for (title, holder) in held {
                tr { td .muted { (title) } td .name { bdi { (holder.name) } } td .number { (holder.value) } }
            } }
        }
    }
}
