//! What the output makes of a tetris, a new level, a high stack and a rare feat.

use egui::{Rect, Shape};
use stackcast::game::Millis;
use stackcast::game::mob4::{Class, Console, Mode, Rules};
use stackcast::game::tetris::{Clear, GymMode, Score};
use stackcast::overlay::{Layout, Painted};
use stackcast::render::Size;
use stackcast::source::demo;
use stackcast::stats::{Analysis, ClearMark, Target};
use stackcast::timeline::{AnyRecording, Timed};
use stackcast::view::{AnyView, MatchContext, Pairing, Snapshot};

use super::{assert_shows, paint, shown, view_at};
use crate::layouts::{assert_tidy, texts};
use crate::support::{DEMO, short_bot_game};

fn demo_at(time: Millis) -> Snapshot {
    vec![view_at(&AnyRecording::Tetris(DEMO.clone()), Some(time))].into()
}

fn calm(mut snapshot: Snapshot) -> Snapshot {
    snapshot.presentation.reduces_motion = true;
    snapshot
}

fn paint_in(layout: &str, snapshot: &Snapshot) -> Painted {
    paint(&Layout::built_in(layout).unwrap(), snapshot)
}

fn first_clear(is_it: impl Fn(&ClearMark) -> bool) -> ClearMark {
    Analysis::of(&DEMO).stats().clears.history().iter().copied().find(|mark| is_it(mark)).unwrap()
}

fn confetti(painted: &Painted) -> Vec<egui::Pos2> {
    let meshes =
        painted.output.shapes.iter().filter_map(|it| if let Shape::Mesh(mesh) = &it.shape { Some(mesh) } else { None });
    // A graph's wash has two corners to a triangle, and confetti four corners to two.
    let thrown = meshes.filter(|mesh| mesh.vertices.len() * 6 == mesh.indices.len() * 4 && mesh.vertices.len() > 8);
    thrown.flat_map(|mesh| mesh.vertices.iter().map(|vertex| vertex.pos)).collect()
}

fn size_of_text(painted: &Painted, wanted: &str) -> f32 {
    texts(painted).iter().filter(|(text, _)| text == wanted).map(|(_, rect)| rect.height()).fold(0.0, f32::max)
}

#[test]
fn a_tetris_shows_its_points_and_the_score_rolls_up() {
    let mark = first_clear(|mark| mark.clear == Clear::Tetris && mark.after.lines.0 > 8);
    let score_at = |snapshot: &Snapshot| {
        let shown = shown("streamer", snapshot);
        let score = &shown[shown.iter().position(|text| text == "+22,800").unwrap() + 1];
        Score(score.replace(',', "").parse().unwrap())
    };
    let scores = [0, 150, 300, 600].map(|later| score_at(&demo_at(mark.at + Millis(later))));
    assert!(scores.is_sorted_by(|one, other| one < other) && scores[0].plus(22_800) == mark.after.score, "{scores:?}");
    assert_eq!([scores[3], score_at(&calm(demo_at(mark.at)))], [mark.after.score; 2]);
}

#[test]
fn new_colours_rise_through_the_stack() {
    let at = first_clear(|mark| mark.after.level.0 == 19).at;
    let colours = |snapshot: &Snapshot| {
        let (blocks, board) =
            (paint_in("full", snapshot).scene.blocks, Layout::built_in("full").unwrap().board_area().unwrap());
        let mut colours: Vec<_> =
            blocks.iter().filter(|it| board.contains(it.rect.center())).map(|it| it.body.to_array()).collect();
        colours.sort_unstable();
        colours.dedup();
        colours
    };
    let [old, new] = [at - Millis(1000), at + Millis(1500)].map(|time| colours(&demo_at(time)));
    assert!(colours(&demo_at(at + Millis(30))).iter().all(|colour| old.contains(colour)) && old != new);
    assert!(colours(&calm(demo_at(at + Millis(30)))).iter().all(|colour| new.contains(colour)));
}

#[test]
fn danger_rises_with_the_stack_and_stops_beating_when_motion_is_reduced() {
    let game = short_bot_game(6);
    let heights = Analysis::of(&game).stats().stacks.heights().to_vec();
    let at_height = |wanted: u8| {
        let time = heights.iter().rev().find(|&&(_, height)| height <= wanted).unwrap().0 + Millis(40);
        calm(vec![view_at(&AnyRecording::Tetris(game.clone()), Some(time))].into())
    };
    let red = |snapshot: &Snapshot| {
        let plates = paint_in("full", snapshot).scene.plates;
        plates.iter().find(|plate| plate.bottom.a() == 0 && plate.top.a() > 0).map_or(0, |plate| plate.top.r())
    };
    let reds = [7, 12, 17].map(|height| red(&at_height(height)));
    assert!(reds[0] == 0 && reds.is_sorted_by(|one, other| one < other), "{reds:?}");
    let mut high = at_height(17);
    assert!(!paint_in("streamer", &high).is_moving);
    high.presentation.reduces_motion = false;
    assert!(paint_in("streamer", &high).is_moving);
}

#[test]
fn a_maxout_is_celebrated_in_every_layout_and_hides_no_board_or_name() {
    let analysis = Analysis::of(&DEMO);
    let (maxout, at) = analysis.stats().maxout.unwrap();
    for (name, players) in [
        ("streamer", 1),
        ("full", 1),
        ("compact", 1),
        ("bests", 1),
        ("analysis", 1),
        ("final", 2),
        ("match", 2),
        ("eight", 8),
    ] {
        let snapshot = |time| Snapshot::from(vec![demo_at(time).players.remove(0); players]);
        let (during, after) =
            (paint_in(name, &snapshot(at + Millis(900))), paint_in(name, &calm(snapshot(at + Millis(900)))));
        assert_tidy(&during, Size::FULL_HD, name);
        assert_shows(
            name,
            &snapshot(at + Millis(900)),
            &["MAX-OUT", &maxout.level_lines().to_string(), demo::BOT_NAME],
        );
        let wells =
            during.scene.plates.iter().filter(|it| it.border_width == 2.0 && it.rect.height() > 1.8 * it.rect.width());
        let names = texts(&during).into_iter().filter(|(text, _)| text == demo::BOT_NAME).map(|(_, rect)| rect);
        let kept: Vec<Rect> = wells.map(|plate| plate.rect).chain(names).collect();
        let thrown = confetti(&during);
        assert!(thrown.len() > 100 && thrown.iter().all(|&at| kept.iter().all(|rect| !rect.contains(at))), "{name}");
        assert!(confetti(&after).is_empty(), "{name}");
    }

    let transition = first_clear(|mark| Some(mark.after.score) == analysis.stats().milestone(Target::Transition)).at;
    let [small, large] = [transition, at].map(|time| paint_in("streamer", &demo_at(time + Millis(900))));
    assert!(size_of_text(&small, "TRANSITION") * 1.5 < size_of_text(&large, "MAX-OUT") && confetti(&small).is_empty());
    assert!(size_of_text(&small, "TRANSITION") > 0.0 && size_of_text(&small, demo::BOT_NAME) > 0.0);
}

#[test]
fn a_grand_master_and_a_won_match_are_celebrated() {
    let heaven = AnyRecording::Mob4(demo::heaven());
    let AnyView::Mob4(last) = view_at(&heaven, None) else { panic!("not MoB4") };
    let mut view = last.clone();
    let (at, _) = *view.stats.grades().iter().find(|(_, grade)| grade.class() >= Class::GRAND_MASTER).unwrap();
    view.now = at + Millis(500);
    assert_shows("streamer", &vec![AnyView::Mob4(view)].into(), &["GRAND MASTER", demo::BOT_NAME]);

    let pair = [DEMO.clone(), short_bot_game(6)].map(|game| view_at(&AnyRecording::Tetris(game), None));
    let thrown = |won_for| {
        let winner = Some(stackcast::tournament::Side::Left);
        let pairings = vec![Pairing { counts: Some(true), awarded: winner, winner, won_for, ..Pairing::default() }];
        confetti(&paint_in(
            "final",
            &Snapshot::new(pair.to_vec(), MatchContext { pairings, ..MatchContext::default() }),
        ))
        .len()
    };
    assert_eq!([Some(Millis(2000)), Some(Millis(9000)), None].map(|since| thrown(since) > 0), [true, false, false]);
}

#[test]
fn the_post_game_screen_tells_what_a_short_game_achieved() {
    let snapshot = vec![view_at(&AnyRecording::Tetris(short_bot_game(6)), None)].into();
    for layout in ["full", "compact", "streamer"] {
        let shown = shown(layout, &snapshot);
        assert!(shown.iter().all(|text| !text.contains("short") && !text.contains("not reached")), "{shown:?}");
        assert_shows(layout, &snapshot, &["FROM TETRISES", "BEST RUN"]);
    }
}

#[test]
fn an_invisible_game_can_show_only_its_falling_piece_until_it_is_over() {
    let mut game = short_bot_game(6);
    game.frames.iter_mut().for_each(|frame| frame.gym_mode = Some(GymMode::Invisible));
    let blocks = |time, keeps_invisible| {
        let mut snapshot = Snapshot::from(vec![view_at(&AnyRecording::Tetris(game.clone()), time)]);
        snapshot.presentation.keeps_invisible = keeps_invisible;
        paint_in("streamer", &snapshot).scene.blocks.len()
    };
    let falling = Analysis::of(&game).stats().moves.get(20).unwrap().spawned + Millis(100);
    assert!(blocks(Some(falling), false) > 12 && blocks(None, true) > 40);
    assert_eq!(blocks(Some(falling), true), 8, "the piece and the next");
}

#[test]
fn shadows_are_one_colourless_outline_and_played_cards_have_names() {
    let game = |mode| demo::mob4_bot_game(Console::seeded(Rules { mode, ..Rules::default() }, 3));
    let hell = game(Mode::Hell);
    let time = hell.frames.iter().find(|frame| frame.level.0 > 510).unwrap().time();
    let painted = paint_in("streamer", &vec![view_at(&AnyRecording::Mob4(hell), Some(time))].into());
    let lines = painted.scene.plates.iter().filter(|plate| plate.radius == 0.0 && plate.top.is_opaque());
    assert!(painted.scene.blocks.is_empty() && lines.count() > 40);

    let AnyView::Mob4(cards) = view_at(&AnyRecording::Mob4(game(Mode::Activation)), None) else { panic!("not MoB4") };
    let names: Vec<&str> = cards.stats.cards().map(|(card, _)| card.name()).collect();
    assert!(names.len() > 3);
    assert_shows("full", &vec![AnyView::Mob4(cards.clone())].into(), &names);
}
