//! The strip along the top: the event, the stage and the clock.

use egui::{Rect, pos2, vec2};

use crate::game::Millis;
use crate::overlay::CANVAS;
use crate::overlay::canvas::Canvas;
use crate::tournament::{ClockState, Level39};
use crate::view::{Contestant, EventBoard, MatchContext};

/// The qualifying clock changes colour from here.
const LAST_MINUTES: Millis = Millis(300_000);

fn has_bracket(match_context: &MatchContext) -> bool {
    match_context.event.as_ref().is_some_and(|(results, _)| results.bracket().next().is_some())
}

fn subtitle(match_context: &MatchContext) -> String {
    let mut stages: Vec<&str> = match_context.pairings.iter().map(|pairing| pairing.stage.as_str()).collect();
    stages.dedup();
    match (match_context.board, &match_context.event) {
        (Some(EventBoard::Bracket(page)), Some((results, _))) => results.page_title(page),
        (Some(EventBoard::Placements(_)), Some((results, _))) if !results.over => "Places decided so far".to_owned(),
        (Some(EventBoard::Placements(_)), _) => "Final places".to_owned(),
        (Some(EventBoard::Standings(_)), Some((results, _))) if has_bracket(match_context) => {
            format!("Qualifying results · {}", results.format.description())
        }
        (Some(EventBoard::Records), _) => "Records of the event".to_owned(),
        (Some(EventBoard::Standings(_)), Some((results, _))) => format!("Standings · {}", results.format.description()),
        (None, Some(_)) if match_context.is_qualifying && has_bracket(match_context) => "At the stations".to_owned(),
        (None, Some((results, _))) if match_context.is_qualifying => {
            format!("Qualifying · {}", results.format.description())
        }
        // The rounds of several divisions and brackets would not fit.
        _ if stages.len() > 2 => format!("{} matches", match_context.pairings.len()),
        _ => stages.join("  /  "),
    }
}

/// `margin` is left free on both sides.
pub fn draw(canvas: &mut Canvas, margin: f32, match_context: &MatchContext, players: &[Contestant]) {
    let strip = Rect::from_min_max(pos2(margin, 16.0), pos2(CANVAS.x - margin, 72.0));
    let (theme, area) = (canvas.theme, strip.shrink2(vec2(20.0, 14.0)));
    canvas.panel(strip);
    canvas.pill(Rect::from_min_size(area.min, vec2(5.0, area.height())), theme.gold);
    let name = match (&match_context.event, players.len()) {
        (Some((results, _)), _) => results.name.clone(),
        (None, 2) if players.iter().any(|player| player.context.is_rival) => "Race".to_owned(),
        (None, 2) => "Head to head".to_owned(),
        (None, count) => format!("{count} players"),
    };
    canvas.write_name(&name, canvas.display(30.0).within(540.0), area.left_center() + vec2(20.0, 0.0));
    let ink = canvas.label().sized(20.0).colour(theme.text).centred().within(700.0);
    canvas.write(&subtitle(match_context).to_uppercase(), ink, area.center());

    let has_clock = match_context.is_qualifying || matches!(match_context.board, Some(EventBoard::Standings(_)));
    let longest = players.iter().filter(|player| player.has_game()).map(Contestant::duration).max();
    let (note, clock, colour) = match match_context
        .event
        .as_ref()
        .map(|&(_, clock)| clock)
        .filter(|_| has_clock && !has_bracket(match_context))
    {
        Some(clock @ ClockState::Running(Some(left))) => {
            ("Time left".to_owned(), clock.text(), if left <= LAST_MINUTES { theme.caution } else { theme.text })
        }
        Some(clock) => (String::new(), clock.text(), theme.label),
        None => {
            let has_rule = match_context.level_39 != Level39::PlayOn && match_context.board.is_none();
            let rule = if has_rule { format!("Level 39: {}", match_context.level_39.name()) } else { String::new() };
            (rule, longest.filter(|time| time.0 > 0).map(|time| time.to_string()).unwrap_or_default(), theme.label)
        }
    };
    canvas.write(&clock, canvas.display(32.0).colour(colour).right().within(240.0), area.right_center());
    let beside = if clock.is_empty() { 0.0 } else { 140.0 };
    canvas.write(&note.to_uppercase(), canvas.label().right().within(360.0), area.right_center() - vec2(beside, 0.0));
}
