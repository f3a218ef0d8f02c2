//! Single pictures of drawn screens: what no real sample shows, and what must hold without the samples.

use fastrand::Rng;
use stackcast::game::Millis;
use stackcast::game::tetris::{Field, Frame, GymMode, Level, Lines, Piece, Score, Style};
use stackcast::vision::{Chroma, ModeName, Picture, Raster, Reading, Rom, Screen as Shown, Watcher, search};

use super::abuse::{abused, busy};
use super::canvas::Canvas;
use super::screen::{BLACK, GREY, Screen, WHITE, WIDTH};
use super::{GAME, mid_game};
use crate::support::DEMO;

#[track_caller]
fn read_picture(picture: &Picture) -> Reading {
    let [lock] = &search(picture)[..] else { panic!("there is not exactly one game") };
    lock.read(picture, None, None)
}

/// Through a slightly soft capture.
#[track_caller]
fn read(screen: &Screen) -> Reading {
    read_picture(&Canvas::of(screen).resampled((1.7, 1.5), (0.3, 0.6), (0.4, 0.3)).picture())
}

/// What `rom` shows of `frame`.
fn visible(frame: &Frame, rom: Rom) -> Frame {
    match rom {
        Rom::DasTrainer => Frame { time: Millis(0), counts: [None; 7], ..*frame },
        _ => Frame { time: Millis(0), current: None, das: None, spawn_das: None, ..*frame },
    }
}

fn at(score: u32, lines: u16, level: u8) -> Frame {
    Frame { score: Some(Score(score)), lines: Some(Lines(lines)), level: Some(Level(level)), ..mid_game() }
}

#[test]
fn abused_screens_of_a_bot_game_read_exactly_with_their_styles() {
    let mut rng = Rng::with_seed(7);
    let misread = (0..50).filter(|number| {
        let (frame, rom) = (rng.choice(&DEMO.frames).unwrap(), [Rom::Original, Rom::Gym, Rom::DasTrainer][number % 3]);
        let reading = read_picture(&abused(&Canvas::of(&Screen::of(frame, rom)), (1.0, 1.0), &mut rng));
        (reading.frame, reading.rom) != (visible(frame, rom), Some(rom))
    });
    assert!(misread.count() <= 1);
}

#[test]
fn a_game_is_found_at_any_scale_and_aspect() {
    let (frame, rom) = (mid_game(), Rom::Original);
    let screen = Canvas::of(&Screen::of(&frame, rom));
    for (across, down) in [(1.0, 1.0), (1.13, 1.07), (2.8, 1.0), (1.2, 3.0), (7.5, 4.5)] {
        let reading = read_picture(&screen.scaled(across, down).picture());
        assert_eq!(reading.frame, visible(&frame, rom), "{across} by {down}");
    }
}

#[test]
fn a_game_that_is_turned_a_little_needs_no_corners() {
    let (frame, rom) = (mid_game(), Rom::Original);
    let screen = Canvas::of(&Screen::of(&frame, rom)).resampled((2.5, 2.0), (0.0, 0.0), (0.3, 0.3));
    for degrees in [-1.0, -0.4, 0.6, 1.0] {
        assert_eq!(read_picture(&screen.rotated(degrees).picture()).frame, visible(&frame, rom), "{degrees}°");
    }
}

#[test]
fn empty_and_full_boards_the_flash_and_dark_modes_are_found() {
    let full = Field::from_text(&vec!["1231231.31"; 20].join("/")).unwrap();
    for field in [Field::default(), full] {
        let frame = Frame { field, ..at(1200, 4, 7) };
        for (bricks, line) in [(GREY, [156, 252, 240]), (WHITE, WHITE), (BLACK, [0, 112, 236]), (BLACK, [168, 0, 16])] {
            let reading = read(&Screen::backdrop(Rom::Gym, bricks, line).showing(&frame, Rom::Gym));
            assert_eq!((reading.frame, reading.screen), (visible(&frame, Rom::Gym), Shown::Play), "{line:?}");
        }
    }
}

#[test]
fn a_dark_mode_may_have_a_thin_frame() {
    for gap in 0..3 {
        let mut screen = Screen::backdrop(Rom::Gym, BLACK, BLACK);
        screen.fill(86, 38, 99, 180, BLACK);
        screen.fill(94 - gap, 46 - gap, 83 + 2 * gap, 164 + 2 * gap, GREY);
        screen.fill(95 - gap, 47 - gap, 81 + 2 * gap, 162 + 2 * gap, BLACK);
        assert_eq!(read(&screen.showing(&mid_game(), Rom::Gym)).frame, visible(&mid_game(), Rom::Gym), "{gap}");
    }
}

#[test]
fn a_camera_may_cover_any_one_word_and_a_corner_of_the_board() {
    for (x, y, width, height) in [(170, 155, 86, 85), (0, 0, 145, 60), (186, 96, 70, 55)] {
        let mut screen = Screen::of(&mid_game(), Rom::Original);
        screen.fill(x, y, width, height, [150, 110, 90]);
        let frame = read(&screen).frame;
        assert_eq!((frame.score, frame.lines), (mid_game().score, mid_game().lines), "covered from {x}, {y}");
    }
}

#[test]
fn every_palette_keeps_its_three_styles() {
    for level in (0..10).chain([138, 141, 146]) {
        let frame = at(500, 0, level);
        assert_eq!(read(&Screen::of(&frame, Rom::Gym)).frame.field, frame.field, "level {level}");
    }
    // Here two of the styles are one plain blue.
    let frame = at(500, 0, 157);
    assert_eq!(read(&Screen::of(&frame, Rom::Gym)).frame.field.shape(), frame.field.shape());
}

#[test]
fn every_glitched_palette_gives_its_blocks_and_next_piece_with_or_without_the_levels_digits() {
    for (level, next) in (138..=201).zip(Piece::ALL.into_iter().cycle()) {
        let frame = Frame { next: Some(next), ..at(999_999, 10 * u16::from(level) - 55, level) };
        for rom in [Rom::Gym, Rom::Original] {
            let read = read(&Screen::of(&frame, rom)).frame;
            assert_eq!((read.field.shape(), read.next), (frame.field.shape(), frame.next), "level {level}, {rom:?}");
        }
    }
}

#[test]
fn the_curtain_is_seen_in_glitched_palettes_and_a_full_row_is_not_taken_for_it() {
    let curtain = GAME.frames.iter().find(|frame| frame.field.shape().full_rows().count() == 6).unwrap().field;
    for level in [146, 148, 164, 171, 177] {
        let reading = read(&Screen::of(&Frame { field: curtain, ..at(999_999, 1400, level) }, Rom::Gym));
        assert_eq!((reading.screen, reading.frame.field.shape()), (Shown::Curtain, curtain.shape()), "level {level}");

        // A drawn frame's full top rows are a curtain, so the blocks of the second row are copied up.
        let field = Field::from_text(&format!("..........{}", "/1111111111".repeat(19))).unwrap();
        let mut screen = Screen::of(&Frame { field, ..at(999_999, 1400, level) }, Rom::Gym);
        (56..64).for_each(|y| screen.0.copy_within(y * WIDTH + 96..y * WIDTH + 176, (y - 8) * WIDTH + 96));
        assert_eq!(read(&screen).screen, Shown::Play, "level {level}");
    }
}

#[test]
fn lettering_in_the_board_is_not_blocks() {
    for (x, y, text) in [(100, 53, "5A"), (100, 61, "38"), (108, 68, "WAIT"), (104, 72, "QUAL")] {
        for colour in [[32, 56, 236], [88, 248, 152]] {
            let frame = Frame { field: DEMO.frames[0].field, ..mid_game() };
            let mut screen = Screen::of(&frame, Rom::Gym);
            screen.ink(x, y, text, colour);
            assert_eq!(read(&screen).frame.field, frame.field, "{text} in {colour:?}");
        }
    }
}

#[test]
fn white_numbers_in_the_counts_places_are_not_counts() {
    let mut screen = Screen::of(&mid_game(), Rom::Original);
    (0..7).for_each(|row| screen.write(48, 96 + 16 * row, "050"));
    assert_eq!(read(&screen).frame.counts, [None; 7]);
}

#[test]
fn the_name_in_the_top_left_box_is_read_only_if_it_is_a_known_one() {
    let named = |text| {
        let mut screen = Screen::of(&mid_game(), Rom::Gym);
        screen.write(24, 32, text);
        read(&screen).mode
    };
    for (mode, label) in GymMode::labels().chain([(GymMode::Seed, "C8B8D0"), (GymMode::Seed, "10BA85")]) {
        assert_eq!(named(label), Some(ModeName::Gym(mode)), "{label}");
    }
    assert_eq!(named("A-TYPE"), Some(ModeName::AType));
    for other in ["      ", "C-TYPE", "CRUNK ", "FLOORS", "MARTIN", "SETUP ", "CTWC24", "TSPIN2", "GARAGE"] {
        assert_eq!(named(other), None, "{other}");
    }
}

#[test]
fn scores_run_on_into_letters_and_a_seventh_digit() {
    for leading in 0..36 {
        let frame = at(leading * 100_000 + 48_065, 250, 29);
        assert_eq!(read(&Screen::of(&frame, Rom::Gym)).frame.score, frame.score);
    }
    for score in [10, 1_234_567, 9_876_541, 4_080_008] {
        let mut screen = Screen::of(&mid_game(), Rom::Gym);
        screen.fill(240, 24, 8, 56, BLACK);
        screen.write(192, 64, &format!("{score:07}"));
        assert_eq!(read(&screen).frame.score, Some(Score(score)));
    }
}

#[test]
fn the_cartridges_wrong_level_digits_are_told_from_tetrisgyms_right_ones() {
    let late = (30..50).map(|level| (level, 230 + 10 * u16::from(level - 29), Rom::Original));
    let from_29 = [(30, 200, Rom::Original), (34, 245, Rom::Original), (35, 255, Rom::Original)];
    let plain = [(0, 0), (14, 140), (28, 225), (28, 285), (32, 265), (46, 405), (50, 440), (96, 905), (155, 1495)];
    for (level, lines, rom) in late.chain(from_29).chain(plain.map(|(level, lines)| (level, lines, Rom::Gym))) {
        let frame = read(&Screen::of(&at(999_999, lines, level), rom)).frame;
        assert_eq!((frame.level, frame.lines), (Some(Level(level)), Some(Lines(lines))));
    }
}

#[test]
fn every_next_piece_is_read_in_the_darkest_colours_and_a_hidden_one_is_none() {
    for next in Piece::ALL.map(Some).into_iter().chain([None]) {
        let frame = Frame { next, current: next, ..at(0, 0, 7) };
        let read = read(&Screen::of(&frame, Rom::DasTrainer)).frame;
        assert_eq!((read.next, read.current), (next, next));
    }
}

#[test]
fn pause_over_the_board_is_not_blocks() {
    let tower = Field::from_text(&vec!["1123312.11"; 17].join("/")).unwrap();
    for (field, rom) in [(mid_game().field, Rom::Gym), (tower, Rom::Gym), (tower, Rom::DasTrainer)] {
        let reading = read(&Screen::of(&Frame { field, ..mid_game() }, rom).paused(rom));
        assert_eq!((reading.screen, reading.in_game, reading.frame.field.shape()), (Shown::Pause, true, field.shape()));
    }
}

#[test]
fn the_hard_drop_ghost_is_not_blocks() {
    for colour in [[32, 56, 236], [88, 248, 152]] {
        let mut screen = Screen::of(&Frame { field: Field::default(), ..mid_game() }, Rom::Gym);
        (1..49).step_by(2).for_each(|dot| screen.fill(128 + dot % 7, 200 + dot / 7, 1, 1, colour));
        assert_eq!(read(&screen).frame.field, Field::default());
    }
}

#[test]
fn the_curtain_is_told_from_full_rows_of_white_blocks() {
    let falling = GAME.frames.iter().find(|frame| frame.field.shape().full_rows().count() == 6).unwrap();
    let reading = read(&Screen::of(falling, Rom::Original));
    assert_eq!((reading.screen, reading.frame), (Shown::Curtain, visible(falling, Rom::Original)));

    let mut screen = Screen::of(&Frame { field: Field::default(), ..mid_game() }, Rom::Original);
    (0..10).for_each(|column| screen.fill(96 + 8 * column, 48, 7, 7, WHITE));
    let reading = read(&screen);
    assert_eq!((reading.screen, reading.frame.field.get(9, 0)), (Shown::Play, Some(Style::Framed)));
}

#[test]
fn menus_and_busy_pictures_hold_no_game_and_the_bare_pause_needs_no_fit() {
    let mut rng = Rng::with_seed(3);
    let screens = [Screen::title(), Screen::menu(), Screen::flat(BLACK)].map(|it| Canvas::of(&it).scaled(2.0, 2.0));
    for picture in screens.into_iter().chain((0..8).map(|_| busy(640, 480, &mut rng))).map(|it| it.picture()) {
        assert_eq!((search(&picture).len(), Watcher::without_game(&picture).screen), (0, Shown::Menu));
    }
    let pause = Canvas::of(&Screen::of(&Frame::default(), Rom::Original)).scaled(2.5, 2.0).picture();
    assert_eq!(Watcher::without_game(&pause).screen, Shown::Pause);
}

#[test]
fn a_multiviewers_games_come_in_reading_order() {
    let mut wall = busy(1200, 700, &mut Rng::with_seed(5));
    for (seat, (x, y)) in (0..).zip([(10, 14), (400, 4), (800, 9), (200, 360), (620, 350)]) {
        wall.paste(&Canvas::of(&Screen::of(&at(1000 * seat, 10, 18), Rom::Original)).scaled(1.5, 1.35), x, y);
    }
    let picture = wall.picture();
    let scores: Vec<_> =
        search(&picture).iter().map(|it| it.read(&picture, None, None).frame.score.unwrap().0).collect();
    assert_eq!(scores, [0, 1000, 2000, 3000, 4000]);
}

#[test]
fn a_lock_reads_any_other_picture_as_no_game() {
    let game = Canvas::of(&Screen::of(&mid_game(), Rom::Original)).scaled(2.0, 2.0).picture();
    let (lock, mut rng) = (search(&game).remove(0), Rng::with_seed(11));
    for (width, height) in [(1, 1), (1, 300), (301, 1), (3, 3), (37, 65), (129, 71), (513, 479)] {
        for chroma in [Chroma::Full, Chroma::HalfWidth, Chroma::Quarter] {
            let raster = Raster::new(width, height, chroma).unwrap();
            let noise = Picture::from_planes(raster, (0..raster.bytes()).map(|_| rng.u8(..)).collect()).unwrap();
            let fields = [None, Some(stackcast::vision::Parity::Bottom)];
            assert!(fields.into_iter().all(|field| !lock.read(&noise, field, None).in_game));
            assert!(search(&noise).is_empty() && !Watcher::without_game(&noise).in_game);
            assert_eq!(noise.thumbnail(100).0.iter().product::<usize>(), noise.thumbnail(100).1.len());
        }
    }
}
