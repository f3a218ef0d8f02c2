//! MoB4's overlay, checked on the draw lists.

use stackcast::game::Millis;
use stackcast::game::mob4::{Console, Frame, Level, Mode, Rules, Step};
use stackcast::overlay::Painted;
use stackcast::render::{BlockMark, Size};
use stackcast::session::Playback;
use stackcast::source::demo::mob4_bot_game;
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::view::AnyView;

use super::HEAVEN;
use crate::layouts::{assert_tidy, paint_views, texts};

fn bot_game(mode: Mode, level: u16) -> Recording<Frame> {
    let mut console = Console::seeded(Rules { mode, stage: 15, ..Rules::default() }, 3);
    console.frame_mut().level = Level(level);
    mob4_bot_game(console)
}

/// None is the post-game screen.
fn views(game: &Recording<Frame>, times: &[Option<Millis>]) -> Vec<AnyView> {
    let mut game = game.clone();
    game.header.player = "W".repeat(30);
    let mut playback = Playback::new(vec![vec![AnyRecording::Mob4(game)]]);
    let view = |time: &Option<Millis>| {
        let time = time.unwrap_or(playback.end());
        playback.seek(time);
        playback.views(time).remove(0)
    };
    times.iter().map(view).collect()
}

fn paint(game: &Recording<Frame>, time: Option<Millis>) -> Painted {
    paint_views("full", &views(game, &[time]), Size::FULL_HD)
}

#[track_caller]
fn assert_shows(painted: &Painted, expected: &[&str]) {
    let shown: Vec<String> = texts(painted).into_iter().map(|(text, _)| text.to_lowercase()).collect();
    for text in expected {
        assert!(shown.iter().any(|shown| shown.contains(&text.to_lowercase())), "`{text}` is not among {shown:?}");
    }
}

#[test]
fn no_text_overlaps_another_or_leaves_its_panel_in_any_mode() {
    for game in [HEAVEN.clone(), bot_game(Mode::Hell, 0), bot_game(Mode::Pandemonium, 0), bot_game(Mode::Activation, 0)]
    {
        let mut times = [0, 3, 7, 9].map(|tenths| Some(Millis(game.duration().0 / 10 * tenths))).to_vec();
        times.push(None);
        for (time, view) in times.iter().zip(views(&game, &times)) {
            for (layout, count) in [("full", 1), ("compact", 1), ("bests", 1), ("full", 2), ("full", 4)] {
                let case = format!("{:?} at {time:?} in {layout} × {count}", game.header.mob4_rules().mode);
                assert_tidy(&paint_views(layout, &vec![view.clone(); count], Size::FULL_HD), Size::FULL_HD, &case);
            }
        }
    }
}

#[test]
fn heaven_shows_why_the_grade_is_what_it_is() {
    let frame = HEAVEN.frames.iter().find(|frame| frame.level >= Level(440)).unwrap();
    let (grade, level) = (frame.grade(&HEAVEN.header.mob4_rules()).to_string(), frame.level.to_string());
    let labels = ["internal", "segment", "tetris", "survival", "points", "exam", "gravity", "499", "18"];
    assert_shows(&paint(&HEAVEN, Some(frame.tick.millis())), &[&labels[..], &[&grade, &level]].concat());
    let rolling = HEAVEN.frames.iter().find(|frame| frame.roll.is_some_and(|roll| roll.left.0 == 2700)).unwrap();
    assert_shows(&paint(&HEAVEN, Some(rolling.tick.millis())), &["Ω", "roll", "45"]);
    assert_shows(&paint(&HEAVEN, None), &["cleared", "900–999", "promotion"]);
}

#[test]
fn shadows_take_the_place_of_blocks_from_level_500_of_hell() {
    let game = bot_game(Mode::Hell, 470);
    let marks = |level| {
        let frame = game.frames.iter().find(|frame| frame.level >= Level(level)).unwrap();
        let blocks = paint(&game, Some(frame.tick.millis())).scene.blocks;
        (
            blocks.iter().any(|block| block.mark == BlockMark::Outline),
            blocks.iter().any(|block| block.mark != BlockMark::Outline),
        )
    };
    assert_eq!([marks(480), marks(505)], [(false, true), (false, false)]);
}

#[test]
fn polymorphs_draw_the_disguise_in_place_of_the_piece() {
    let cells = |level, is_honest: bool| {
        let mut game = bot_game(Mode::Pandemonium, level);
        game.frames.truncate(1);
        let queue = &mut game.frames[0].queue;
        queue[2].disguise = if is_honest { queue[2].kind } else { queue[1].kind };
        paint(&game, Some(Millis(0))).scene.blocks.iter().map(|block| block.rect).collect::<Vec<_>>()
    };
    assert_eq!(cells(499, true), cells(499, false));
    assert_ne!(cells(500, true), cells(500, false));
}

#[test]
fn a_card_is_shown_by_name_as_it_takes_effect() {
    let game = bot_game(Mode::Activation, 0);
    let mut cards: Vec<_> = game.frames.iter().filter_map(|frame| Some((frame.tick, frame.cards.attack?))).collect();
    cards.retain(|(_, attack)| attack.step == Step::Reveal && attack.frame == 110);
    assert!(cards.len() > 10);
    let times: Vec<_> = cards.iter().map(|(tick, _)| Some(tick.millis())).collect();
    for ((_, attack), view) in cards.iter().zip(views(&game, &times)) {
        let painted = paint_views("full", &[view], Size::FULL_HD);
        assert_shows(&painted, &[attack.card.name().split(' ').next().unwrap(), &attack.card.to_string()]);
    }
}
