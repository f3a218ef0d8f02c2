//! What the layouts draw, checked on the draw lists, with no graphics adapter.

use std::sync::Arc;

use egui::{Rect, Shape, pos2};
use stackcast::format;
use stackcast::game::tetris::{Level, Piece, Score};
use stackcast::game::{Millis, Region};
use stackcast::overlay::{Layout, OverlayPainter, Painted, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::stats::Analysis;
use stackcast::timeline::{AnyRecording, Header, Recording};
use stackcast::view::{AnyView, TetrisView};

use crate::support::script::Script;
use crate::support::{DEMO, ngf, tetris, tetris_seats};

fn seat_at(game: &Recording, time: Option<Millis>) -> TetrisView {
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(game.clone())]]);
    let time = time.unwrap_or(playback.end());
    playback.seek(time);
    tetris_seats(&playback.views(time)).remove(0)
}

fn paint(layout: &str, seats: &[TetrisView], size: Size) -> Painted {
    paint_views(layout, &seats.iter().cloned().map(AnyView::Tetris).collect::<Vec<_>>(), size)
}

pub fn paint_views(layout: &str, seats: &[AnyView], size: Size) -> Painted {
    let layout = Layout::built_in(layout).unwrap();
    let mut painted = OverlayPainter::new().unwrap().paint(Shot {
        snapshot: &seats.to_vec().into(),
        layout: &layout,
        size,
        transparent: false,
    });
    painted.output.textures_delta.clear();
    painted
}

/// Each text, with the rectangle that its ink covers.
pub fn texts(painted: &Painted) -> Vec<(String, Rect)> {
    let text = |shape: &Shape| match shape {
        Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.galley.mesh_bounds.translate(text.pos.to_vec2())))
        }
        _ => None,
    };
    painted.output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect()
}

#[track_caller]
fn assert_shows(layout: &str, seats: &[TetrisView], expected: &[&str]) {
    let shown: Vec<String> = texts(&paint(layout, seats, Size::FULL_HD)).into_iter().map(|(text, _)| text).collect();
    for text in expected {
        assert!(shown.iter().any(|shown| shown.contains(text)), "`{text}` is not among {shown:?}");
    }
}

/// The widest of everything: a 30-letter name, an 8-digit score and level 255.
fn widest(time: Option<Millis>) -> TetrisView {
    let mut script = Script::at(0, 0, 18);
    (0..823).for_each(|_| _ = script.clear(4));
    let mut seat = seat_at(&DEMO, time);
    let long = Analysis::of_frames(&script.frames);
    let stats = Arc::make_mut(&mut seat.stats);
    (stats.clears, stats.totals) = (long.stats().clears.clone(), long.stats().totals);
    stats.totals.score = Score(88_888_888);
    assert_eq!(stats.totals.level, Level(255));
    seat.shown.as_mut().unwrap().totals = stats.totals;
    seat.header = Header { player: "W".repeat(30), ..Header::default() };
    seat
}

#[test]
fn no_text_overlaps_another_or_leaves_its_panel() {
    let maxed_at = Analysis::of(&DEMO).stats().maxout.unwrap().1;
    let joined = Recording { frames: DEMO.frames[9000..].to_vec(), ..DEMO.clone() };
    let no_das = Recording { frames: Script::at(0, 0, 9).clear(1).frames.clone(), ..Recording::default() };
    let mut cases = vec![
        TetrisView::default(),
        widest(None),
        widest(Some(Millis(300_000))),
        seat_at(&joined, Some(Millis(400_000))),
    ];
    cases.extend([Some(Millis(0)), Some(maxed_at + Millis(1000)), None].map(|time| seat_at(&DEMO, time)));
    cases.extend([Some(Millis(1200)), None].map(|time| seat_at(&no_das, time)));
    for (case, seat) in cases.iter().enumerate() {
        for (layout, count, width) in [
            ("full", 1, 1920),
            ("full", 1, 1280),
            ("compact", 1, 1920),
            ("full", 2, 1920),
            ("duel", 2, 1920),
            ("column", 4, 1920),
            ("full", 4, 1920),
            ("full", 8, 3840),
        ] {
            let mut seats = vec![seat.clone(); count];
            seats[1..].iter_mut().take(1).for_each(|rival| *rival = cases[4].clone());
            let size = Size { width, height: width * 9 / 16 };
            assert_tidy(&paint(layout, &seats, size), size, &format!("case {case} of {layout} × {count}"));
        }
    }
}

/// Panels lie apart on the canvas, and each text lies apart in one of them.
#[track_caller]
pub fn assert_tidy(painted: &Painted, size: Size, case: &str) {
    let canvas = Rect::from_min_max(pos2(0.0, 0.0), pos2(size.width as f32, size.height as f32));
    let panels = || painted.scene.plates.iter().filter(|plate| plate.border_width > 0.0).map(|plate| plate.rect);
    assert!(
        panels()
            .all(|panel| canvas.contains_rect(panel) && panels().filter(|other| other.intersects(panel)).count() == 1),
        "{case}"
    );
    let texts = texts(painted);
    for (index, (text, rect)) in texts.iter().enumerate() {
        assert!(panels().any(|panel| panel.contains_rect(*rect)), "`{text}` in {case} leaves its panel");
        let other = texts[..index].iter().find(|(_, other)| other.shrink(1.0).intersects(rect.shrink(1.0)));
        assert!(other.is_none(), "`{text}` in {case} overlaps {other:?}");
    }
}

#[test]
fn the_post_game_screen_has_the_results_in_every_layout() {
    let seat = seat_at(&DEMO, None);
    let (score, maxout) = (seat.stats.totals.score.to_string(), seat.stats.maxout.unwrap().0.level_lines().to_string());
    for layout in ["full", "compact"] {
        let expected =
            [&score, &maxout, "BOT GAME", "TRANSITION", "LEVEL 29", "CLEARS", "POINTS", "TETRIS RATE", "STACK HEIGHT"];
        assert_shows(layout, std::slice::from_ref(&seat), &expected);
    }
}

#[test]
fn a_pal_game_below_the_maxout_is_written_as_level_and_lines() {
    let mut game = Recording { frames: Script::at(500_000, 133, 19).clear(1).frames.clone(), ..Recording::default() };
    game.header.region = Region::Pal;
    assert_shows("full", &[seat_at(&game, None)], &["19+4.00", "PAL"]);
}

#[test]
fn banners_announce_the_transition_and_the_maxout() {
    let mut script = Script::at(0, 0, 18);
    let mut banner_after = |tetrises: usize, expected: &[&str]| {
        (0..tetrises).for_each(|_| _ = script.clear(4));
        let game = Recording { frames: script.hold(5).frames.clone(), ..Recording::default() };
        assert_shows("full", &[seat_at(&game, Some(game.duration() - Millis(40)))], expected);
    };
    banner_after(25, &["TRANSITION IN", "30 lines"]);
    banner_after(8, &["TRANSITION", "753,600"]);
    banner_after(10, &["MAX-OUT", "22+9.56"]);
}

#[test]
fn two_seats_show_their_lead() {
    let seat = |rows| {
        seat_at(
            &Recording { frames: Script::at(0, 0, 18).clear(rows).frames.clone(), ..Recording::default() },
            Some(Millis(1200)),
        )
    };
    assert_shows("duel", &[seat(4), seat(1)], &["+22,040", "−22,040", "0.97 tetrises"]);
    assert_shows("full", &[seat(4), seat(1)], &["22,040", "IN TETRISES", "0.97"]);
}

#[test]
fn each_piece_has_the_same_colours_from_the_core_as_from_an_ngf() {
    let from_core = Recording { frames: DEMO.frames[..1500].to_vec(), ..Recording::default() };
    let from_ngf = tetris(&format::decode(&ngf(2, &from_core.frames)).unwrap().games).remove(0);
    let [core_seat, ngf_seat] =
        [&from_core, &from_ngf].map(|game| seat_at(game, Some(from_core.duration() - Millis(1))));
    assert!(Piece::ALL.iter().all(|&piece| core_seat.stats.pieces.count(piece) > 0));
    let [core, ngf] = [core_seat, ngf_seat].map(|seat| paint("full", &[seat], Size::FULL_HD).scene.blocks);
    assert_eq!(core, ngf);
}

fn shown_texts(seat: TetrisView) -> Vec<String> {
    texts(&paint("full", &[seat], Size::FULL_HD)).into_iter().map(|(text, _)| text).collect()
}

#[test]
fn runway_and_projection_go_once_no_target_lies_ahead() {
    let mut script = Script::at(0, 0, 18);
    (0..40).for_each(|_| _ = script.clear(4));
    let shown = |region| {
        let header = Header { region, ..Header::default() };
        let game = Recording { header, frames: script.frames.clone() };
        shown_texts(seat_at(&game, Some(game.duration() - Millis(100))))
    };
    assert!(shown(Region::Ntsc).contains(&"at level 29".to_owned()));
    assert!(!shown(Region::Pal).iter().any(|text| text == "RUNWAY" || text == "PROJECTION"));
    assert_eq!(script.analyse().stats().coming_runway(Region::Ntsc), None, "the game is over");
}

#[test]
fn the_das_panel_is_for_a_player_whose_charge_shifts_pieces() {
    let has_panel = |charge: fn(usize) -> u8| {
        let mut game = Recording { header: Header::default(), frames: DEMO.frames[..1500].to_vec() };
        game.frames.iter_mut().enumerate().for_each(|(index, frame)| frame.das = Some(charge(index)));
        shown_texts(seat_at(&game, Some(Millis(20_000)))).contains(&"DAS".to_owned())
    };
    assert!(has_panel(|frame| 10 + (frame % 6) as u8));
    assert!(!has_panel(|frame| [0, 1, 2, 0, 1, 16][frame % 6]), "a tapper");
    assert!(!has_panel(|_| 0), "a source that always sends zero");
}
