//! The layouts with cameras and the title cards: all of their text can be read at 480p.

use std::sync::Arc;

use egui::{Color32, Shape};
use stackcast::config::outputs::SceneKind;
use stackcast::config::preferences::Preference;
use stackcast::config::show::{CardSettings, Show};
use stackcast::engine::{Command, EventOrder};
use stackcast::format::flags::Flag;
use stackcast::game::mob4::{Console, Mode, Rules};
use stackcast::game::{Millis, Region};
use stackcast::overlay::{Layout, Theme, contrast};
use stackcast::render::Size;
use stackcast::session::IndexedReplay;
use stackcast::source::{demo, file};
use stackcast::timeline::AnyRecording;
use stackcast::tournament::EventRules;
use stackcast::view::{AnyView, Hearts, MatchContext, Pairing, PlayerContext, Portrait, Snapshot, TitleCard};
use tempfile::TempDir;

use super::{assert_shows, engine_in, paint};
use crate::layouts::assert_tidy;
use crate::support::{DEMO, fixture};

const NAMES: [&str; 3] = ["Bot A", "A name that has thirty letters", "テトリスのボット選手"];

/// Every text is at least 22 pixels high at a contrast of 4.5, and none but a name is cut short.
#[track_caller]
fn assert_legible(layout: &Layout, snapshot: &Snapshot, case: &str) {
    let painted = paint(layout, snapshot);
    assert_tidy(&painted, Size::FULL_HD, case);
    let mut faults = Vec::new();
    for clipped in &painted.output.shapes {
        let Shape::Text(shape) = &clipped.shape else { continue };
        let (text, size) = (shape.galley.text(), shape.galley.job.sections[0].format.font_id.size);
        let behind = painted.scene.colour_at(shape.visual_bounding_rect().center());
        let ratio = contrast(behind.blend(shape.fallback_color), behind);
        if !text.is_empty() && (size < 22.0 || ratio < 4.5) {
            faults.push(format!("`{text}` has {size} pixels and {ratio} to 1"));
        }
        let is_name = |start: &str| NAMES.iter().any(|name| name.starts_with(start));
        if !text.strip_suffix('…').is_none_or(is_name) {
            faults.push(format!("`{text}` is cut"));
        }
    }
    assert!(faults.is_empty(), "{case}: {faults:?}");
}

fn in_every_theme(name: &str) -> Vec<Layout> {
    let themed = |(_, theme): &(&str, &[u8])| {
        let mut layout = Layout::built_in(name).unwrap();
        layout.look.colours = Some(Theme::decode(theme).unwrap());
        layout
    };
    Theme::BUILT_IN.iter().map(themed).collect()
}

/// Through the game, and after it. No time falls in a fade.
fn views_through(game: AnyRecording, name: &str) -> Vec<AnyView> {
    let mut game = game;
    let header = match &mut game {
        AnyRecording::Tetris(game) => &mut game.header,
        AnyRecording::Flipull(game) => &mut game.header,
        AnyRecording::Mob4(game) => &mut game.header,
    };
    name.clone_into(&mut header.player);
    let replay = IndexedReplay::new(game);
    let times = (0..12).map(|step| Millis(replay.recording.duration().0 / 12 * step));
    let marks = replay.review.marks.iter().rev().step_by(9).take(8).map(|mark| mark.at + Millis(600));
    let times = times.chain(marks.filter(|&time| time < replay.recording.duration() - Millis(5000)));
    times.chain([replay.end()]).map(|time| replay.view_at(time).unwrap()).collect()
}

#[test]
fn contrast_is_measured_as_wcag_does() {
    let ratios = [Color32::BLACK, Color32::from_gray(0x76)].map(|ink| (contrast(ink, Color32::WHITE) * 100.0).round());
    assert_eq!(ratios, [2100.0, 454.0]);
    assert!(Flag::all().len() > 240 && Flag::all().iter().all(|flag| flag.image.check().is_ok()));
}

#[test]
fn the_streamer_layout_can_be_read_at_480p_in_every_game() {
    let mob4 = |mode| AnyRecording::Mob4(demo::mob4_bot_game(Console::seeded(Rules { mode, ..Rules::default() }, 3)));
    let flipull = file::load(&fixture("flipull-v1.stackcast"), Region::Ntsc).unwrap().games.remove(0);
    let games =
        [AnyRecording::Tetris(DEMO.clone()), flipull, mob4(Mode::Heaven), mob4(Mode::Hell), mob4(Mode::Activation)];
    let layouts = in_every_theme("streamer");
    assert_legible(&layouts[0], &Snapshot::default(), "no game");
    for (number, game) in games.into_iter().enumerate() {
        for (index, view) in views_through(game, NAMES[number % 3]).into_iter().enumerate() {
            assert_legible(&layouts[index % 4], &vec![view].into(), &format!("game {number}, moment {index}"));
        }
    }
}

#[test]
fn a_final_and_two_at_once_can_be_read_at_480p() {
    let views = NAMES.map(|name| views_through(AnyRecording::Tetris(DEMO.clone()), name));
    let portrait = Portrait { avatar: Some(Flag::all()[0].image.clone()), flag: Flag::of("jp") };
    let portraits = Arc::new(NAMES.map(|name| (name.to_lowercase(), portrait.clone())).into());
    for (name, players) in [("final", 2), ("final", 4), ("streamer", 2)] {
        let (layouts, last) = (in_every_theme(name), views[0].len() - 1);
        for moment in 0..=last {
            // The right player is a moment ahead, so that there is a lead, a chase-down and a winner.
            let view = |slot: usize| views[(slot + moment) % 3][(moment + slot % 2).min(last)].clone();
            let entrant =
                PlayerContext { seed: Some(12), hearts: Some(Hearts { won: 2, needed: 3 }), ..Default::default() };
            let pairing =
                Pairing { stage: "Final · Best of 5".to_owned(), game: 5, counts: Some(true), ..Default::default() };
            let context = MatchContext {
                entrants: vec![entrant; players],
                pairings: vec![pairing; players / 2],
                ..Default::default()
            };
            let mut snapshot = Snapshot::new((0..players).map(view).collect(), context);
            if moment % 2 == 1 {
                snapshot.presentation.portraits = Arc::clone(&portraits);
            }
            assert_legible(&layouts[moment % 4], &snapshot, &format!("{name} of {players}, moment {moment}"));
        }
    }
}

#[test]
fn title_cards_can_be_read_at_480p_with_any_text() {
    for (text, picture) in
        [("", None), ("Back after the break", Flag::of("fi")), (&"many words ".repeat(45), Flag::of("jp"))]
    {
        let card = TitleCard {
            headline: "Next match".to_owned(),
            text: text.to_owned(),
            picture: picture.map(|flag| flag.image.clone()),
            countdown: picture.map(|_| (Millis(61_000), Millis(300_000))),
            next_match: picture.map(|_| ("Final".to_owned(), [NAMES[1], NAMES[2]].map(str::to_owned))),
        };
        for layout in in_every_theme("final") {
            assert_legible(&layout, &Snapshot { title_card: Some(card.clone()), ..Snapshot::default() }, text);
        }
    }
}

#[test]
fn a_title_card_counts_down_and_names_the_next_match() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let mut show = Show::default();
    show.cards[0] = CardSettings { text: "Level 19 tonight".to_owned(), minutes: 90, ..CardSettings::default() };
    engine.send(Command::Prefer(Preference::Show(Box::new(show))));
    engine.send(Command::show_on_main(SceneKind::StartingSoon));
    assert_shows("full", &engine.snapshot(), &["Starting soon", "Level 19 tonight", "1:"]);
    assert!(engine.snapshot().title_card.unwrap().countdown.unwrap().0 < Millis(90 * 60_000 + 1));

    engine.execute(EventOrder::New { name: "Cup".to_owned(), rules: EventRules::default() }).unwrap();
    for order in [r#"{"do": "add_players", "names": ["Bot A", "Bot B"]}"#, r#"{"do": "draw"}"#] {
        engine.execute(EventOrder::from_json(order).unwrap()).unwrap();
    }
    engine.send(Command::show_on_main(SceneKind::NextMatch));
    assert_shows("full", &engine.snapshot(), &["Next match", "FINAL", "Bot A", "Bot B"]);
}
