//! Pictures one after another: holding and moving the fit, fields, seats, and where games begin and end.

use std::sync::Arc;

use stackcast::game::Millis;
use stackcast::game::tetris::{Frame, GymMode, Level, Lines, Score};
use stackcast::vision::{Fit, Parity, Picture, Point, Rom, Screen as Shown, Shot, Sighting, Watcher};

use super::canvas::Canvas;
use super::card::woven;
use super::screen::{BLACK, GREY, Screen};
use super::{GAME, every_frame, mid_game};
use crate::support::DEMO;

const PERIOD: Millis = Millis(50);

#[derive(Default)]
struct Stream {
    watcher: Watcher,
    time: Millis,
    seen: Vec<Sighting>,
}

impl Stream {
    fn read(&mut self, picture: &Arc<Picture>) {
        self.watcher.watch(&Shot { picture: Arc::clone(picture), time: self.time, period: PERIOD }, &mut self.seen);
        self.time = self.time + PERIOD;
    }

    /// Searches it once, and shows it for half a second. Gives the screen of each seat.
    fn show(&mut self, picture: Picture) -> Vec<Shown> {
        let picture = Arc::new(picture);
        self.watcher.adopt(self.watcher.survey(&picture).run());
        (0..10).for_each(|_| self.read(&picture));
        self.watcher.spots().iter().map(|spot| spot.reading().screen).collect()
    }

    fn screen(&mut self, screen: &Screen) -> Vec<Shown> {
        self.show(Canvas::of(screen).picture())
    }

    fn frame(&mut self, frame: &Frame) -> Vec<Shown> {
        self.screen(&Screen::of(frame, Rom::Original))
    }

    /// For each change in a seat: its game's number and the score, which a pause does not have.
    fn story(&self, seat: usize) -> Vec<(u16, Option<u32>)> {
        let own = self.seen.iter().filter(|it| it.slot == seat);
        let mut story: Vec<_> = own.map(|it| (it.game.0, it.frame.score.map(|score| score.0))).collect();
        story.dedup();
        story
    }
}

fn at(score: u32, lines: u16) -> Frame {
    Frame { score: Some(Score(score)), lines: Some(Lines(lines)), ..mid_game() }
}

fn opening(level: u8) -> Frame {
    Frame { level: Some(Level(level)), ..DEMO.frames[0] }
}

/// Each screen at its place and scale.
fn scene(screens: &[(&Screen, usize, usize, f32)]) -> Picture {
    let mut canvas = Canvas::new(640, 400, [30.0, 20.0, 60.0]);
    screens.iter().for_each(|&(screen, x, y, scale)| canvas.paste(&Canvas::of(screen).scaled(scale, scale), x, y));
    canvas.picture()
}

#[test]
fn the_fit_and_the_game_are_held_through_pauses_menus_and_a_lost_signal() {
    let mut stream = Stream::default();
    stream.frame(&at(1000, 30));
    let fit = *stream.watcher.spots()[0].fit();
    assert_eq!(stream.frame(&Frame::default()), [Shown::Pause]);
    stream.frame(&at(1000, 30));
    assert_eq!(stream.screen(&Screen::flat([0, 0, 255])), [Shown::Blank]);
    stream.frame(&at(1760, 31));
    assert_eq!(stream.screen(&Screen::menu()), [Shown::Menu]);
    assert_eq!(stream.frame(&at(1760, 31)), [Shown::Play]);
    let scores = [Some(1000), None, Some(1000), None, Some(1760), None, Some(1760)];
    assert_eq!((stream.story(0), *stream.watcher.spots()[0].fit()), (scores.map(|score| (0, score)).to_vec(), fit));
}

#[test]
fn a_game_that_moves_keeps_its_seat_and_its_game() {
    let (mut stream, screen) = (Stream::default(), Screen::of(&at(5000, 12), Rom::Original));
    for (x, y, scale) in [(10, 10, 1.2), (11, 10, 1.2), (330, 100, 1.2), (20, 0, 1.6)] {
        assert_eq!(stream.show(scene(&[(&screen, x, y, scale)])), [Shown::Play]);
        let corner = stream.watcher.spots()[0].fit().board()[0];
        assert!((corner.x - (x as f32 + 96.0 * scale)).abs() < 0.4, "{corner:?} from {x}");
    }
    assert_eq!(stream.story(0), [(0, Some(5000))]);
}

#[test]
fn a_second_player_takes_a_second_seat_even_while_the_first_is_in_a_menu() {
    let [first, second] = [at(5000, 12), opening(18)].map(|frame| Screen::of(&frame, Rom::Original));
    let (mut stream, menu) = (Stream::default(), Screen::menu());
    stream.show(scene(&[(&first, 0, 20, 1.2), (&menu, 320, 20, 1.2)]));
    assert_eq!(stream.show(scene(&[(&menu, 0, 20, 1.2), (&second, 320, 20, 1.2)])), [Shown::Menu, Shown::Play]);
    assert_eq!(stream.show(scene(&[(&second, 0, 20, 1.2), (&second, 320, 20, 1.2)])), [Shown::Play; 2]);
    assert_eq!(
        (stream.story(0), stream.story(1)),
        (vec![(0, Some(5000)), (0, None), (1, Some(0))], vec![(0, Some(0))])
    );
}

#[test]
fn a_cut_to_another_game_begins_one_and_a_stray_frame_or_a_wrapped_score_does_not() {
    let mut stream = Stream::default();
    stream.frame(&at(1_590_000, 290));
    stream.read(&Arc::new(Canvas::of(&Screen::of(&opening(18), Rom::Original)).picture()));
    stream.frame(&at(26_000, 294));
    stream.frame(&at(9000, 10));
    stream.frame(&at(700_000, 180));
    stream.frame(&Frame { lines: Some(Lines::GOAL), ..at(0, 0) });
    let scores = [(0, 1_590_000), (0, 26_000), (1, 9000), (2, 700_000), (3, 0)];
    assert_eq!(stream.story(0), scores.map(|(game, score)| (game, Some(score))));
}

#[test]
fn a_restart_or_a_cut_before_any_points_is_a_new_game() {
    let mut stream = Stream::default();
    stream.frame(&at(0, 0));
    stream.screen(&Screen::menu());
    stream.frame(&opening(18));
    stream.frame(&at(0, 0));
    stream.frame(&opening(18));
    assert_eq!(stream.story(0), [(0, Some(0)), (0, None), (1, Some(0)), (2, Some(0))]);
}

#[test]
fn the_demo_is_no_game_even_before_the_first_lock() {
    let mut stream = Stream::default();
    for screen in [Screen::title(), Screen::flat(BLACK)] {
        assert_eq!(stream.screen(&screen), []);
    }
    assert_eq!(stream.frame(&opening(0)), [Shown::Demo]);
    assert_eq!(stream.screen(&Screen::title()), [Shown::Title]);
    assert_eq!((stream.frame(&opening(0)), stream.story(0)), (vec![Shown::Demo], vec![]));

    stream.screen(&Screen::title());
    stream.screen(&Screen::menu());
    assert_eq!((stream.frame(&opening(0)), stream.story(0)), (vec![Shown::Play], vec![(0, Some(0))]));
}

#[test]
fn a_level_that_cannot_be_read_follows_from_colours_points_and_lines() {
    let mut stream = Stream::default();
    let mut levels = Vec::new();
    for (score, lines) in [(0, 0), (0, 0), (22_803, 4), (22_803, 4)] {
        let mut screen = Screen::of(&Frame { level: Some(Level(18)), ..at(score, lines) }, Rom::Original);
        screen.fill(184, 152, 60, 40, GREY);
        stream.screen(&screen);
        levels.push(stream.seen.last().and_then(|it| it.frame.level).map(|level| level.0));
    }
    assert_eq!(levels, [None, Some(8), Some(18), Some(18)]);
}

#[test]
fn the_cartridges_stray_digits_from_level_50_are_not_believed() {
    for lines_at_49 in [398, 438, 498] {
        let mut stream = Stream::default();
        for (level, lines) in (49..62).zip((lines_at_49..).step_by(10)) {
            stream.frame(&Frame { level: Some(Level(level)), ..at(999_999, lines) });
            assert_eq!(stream.seen.last().unwrap().frame.level, Some(Level(level)), "at {lines} lines");
        }
    }
}

#[test]
fn a_cartridge_that_is_joined_in_the_glitched_levels_gets_its_level_from_the_colours() {
    for (level, lines) in [(146, 1400), (148, 1455), (171, 1700)] {
        let frame = Frame { level: Some(Level(level)), ..at(999_999, lines) };
        let mut stream = Stream::default();
        (0..2).for_each(|_| drop(stream.frame(&frame)));
        let seen = stream.seen.last().unwrap().frame;
        assert_eq!((seen.level, seen.field.shape()), (frame.level, frame.field.shape()));
    }
}

fn named(frame: &Frame, name: &str) -> Screen {
    let mut screen = Screen::of(frame, Rom::Gym);
    screen.write(24, 32, name);
    screen
}

#[test]
fn a_mode_reaches_the_frames_only_when_it_is_steady_and_never_those_of_another_game() {
    let mut stream = Stream::default();
    stream.screen(&named(&at(1000, 30), "TETRIS"));
    stream.read(&Arc::new(Canvas::of(&named(&at(1000, 30), "CRUNCH")).picture()));
    stream.screen(&named(&at(1000, 30), "TETRIS"));
    stream.screen(&Screen::menu());
    // A head start's numbers could be those of the game before it.
    stream.screen(&named(&at(500_000, 34), "TRNSTN"));
    stream.screen(&Screen::menu());
    stream.screen(&named(&opening(18), "      "));
    let mut modes: Vec<_> = stream.seen.iter().filter_map(|it| Some((it.game.0, it.frame.gym_mode?))).collect();
    modes.dedup();
    assert_eq!(modes, [(0, GymMode::Tetris), (1, GymMode::Transition)]);
    assert_eq!(stream.story(0), [(0, Some(1000)), (0, None), (1, Some(500_000)), (1, None), (2, Some(0))]);
}

#[test]
fn games_with_a_hidden_score_are_told_apart() {
    let hidden = |frame: &Frame| {
        let mut screen = Screen::of(frame, Rom::Gym);
        screen.write(192, 64, "      ");
        screen
    };
    let mut stream = Stream::default();
    for screen in [
        hidden(&at(0, 30)),
        Screen::menu(),
        hidden(&at(0, 34)),
        Screen::of(&at(80_000, 34), Rom::Gym),
        hidden(&opening(18)),
        hidden(&at(0, 4)),
        hidden(&opening(19)),
    ] {
        stream.screen(&screen);
    }
    let mut story: Vec<_> = stream.seen.iter().filter_map(|it| Some((it.game.0, it.frame.lines?.0))).collect();
    story.dedup();
    assert_eq!(story, [(0, 30), (0, 34), (1, 0), (1, 4), (2, 0)]);
}

#[test]
fn each_field_is_a_frame_in_its_true_order_whatever_the_source_says() {
    let frames = &every_frame(&GAME)[90..122];
    for (first, flag) in [(Parity::Top, None), (Parity::Bottom, None), (Parity::Bottom, Some(Parity::Top))] {
        let mut stream = Stream::default();
        for pair in frames.chunks(2) {
            let [a, b] = [0, 1].map(|index| Screen::of(&pair[index], Rom::Original));
            let picture = if first == Parity::Top { woven(&a, &b) } else { woven(&b, &a) };
            let picture = Arc::new(picture.with_first_field(flag));
            if stream.seen.is_empty() {
                stream.watcher.adopt(stream.watcher.survey(&picture).run());
            }
            stream.read(&picture);
        }
        let fields = |frames: &mut dyn DoubleEndedIterator<Item = Frame>| {
            frames.rev().take(22).map(|frame| frame.field.to_text()).collect::<Vec<_>>()
        };
        assert_eq!(
            fields(&mut stream.seen.iter().map(|it| it.frame)),
            fields(&mut frames.iter().copied()),
            "{first:?}"
        );
    }
}

#[test]
fn an_emulators_scanlines_are_not_fields() {
    let screen = Screen::of(&mid_game(), Rom::Original);
    let dim = Screen(screen.0.iter().map(|colour| colour.map(|value| value / 3)).collect());
    let mut stream = Stream::default();
    stream.show(woven(&screen, &dim));
    assert_eq!((stream.watcher.spots()[0].is_woven(), stream.seen[9].frame.field), (false, mid_game().field));
}

fn pin(corners: [(f32, f32); 4]) -> Fit {
    Fit::from_board(corners.map(|(x, y)| Point { x, y })).unwrap()
}

#[test]
fn rough_corners_read_a_game_that_a_camera_sees_at_a_slant() {
    let truth = pin([(230.0, 90.0), (400.0, 108.0), (388.0, 420.0), (212.0, 436.0)]);
    let (fine, mut canvas) = (Screen::of(&mid_game(), Rom::Original), Canvas::new(640, 520, [20.0; 3]));
    for (x, y) in (0..256 * 3).flat_map(|x| (0..240 * 3).map(move |y| (x, y))) {
        let Point { x: across, y: down } = truth.place((x as f32 + 0.5) / 3.0, (y as f32 + 0.5) / 3.0);
        canvas.fill(across as usize, down as usize, 1, 1, fine.0[y / 3 * 256 + x / 3].map(f32::from));
    }
    let mut stream = Stream::default();
    stream.watcher.pin(&[pin([(232.0, 88.0), (398.0, 110.0), (391.0, 418.0), (210.0, 433.0)])]);
    assert_eq!(stream.show(canvas.picture()), [Shown::Play]);
    let (read, frame) = (stream.seen[9].frame, mid_game());
    assert_eq!(
        (read.score, read.lines, read.counts, read.field),
        (frame.score, frame.lines, frame.counts, frame.field)
    );
}

#[test]
fn corners_read_a_game_with_none_of_its_words_and_can_be_given_up() {
    let whole = Screen::of(&at(4321, 12), Rom::Original);
    let mut bare = whole.clone();
    [(104, 24), (192, 56), (192, 160)].into_iter().for_each(|(x, y)| bare.write(x, y, "     "));
    let mut stream = Stream::default();
    assert_eq!(stream.screen(&bare), []);
    stream.watcher.pin(&[pin([(96.0, 48.0), (176.0, 48.0), (176.0, 208.0), (96.0, 208.0)])]);
    assert_eq!((stream.screen(&bare), stream.story(0)), (vec![Shown::Play], vec![(0, Some(4321))]));
    assert_eq!(stream.screen(&Screen::menu()), [Shown::Menu]);

    let moved = || scene(&[(&whole, 300, 100, 1.0)]);
    assert_ne!(stream.show(moved()), [Shown::Play]);
    stream.watcher.pin(&[]);
    assert_eq!(stream.show(moved()), [Shown::Play]);
}
