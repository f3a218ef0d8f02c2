//! Users' layouts and themes.

use egui::{Color32, Key, Modifiers, Rect, Vec2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use stackcast::config::SettingsFile;
use stackcast::config::keymap::{Control, Input, PadButton};
use stackcast::config::outputs::{MAIN, OutputChange};
use stackcast::config::preferences::{Backdrop, KeyColour};
use stackcast::engine::Command;
use stackcast::game::flipull::Kind;
use stackcast::game::mob4::{Colour, Console, Mode, Rules};
use stackcast::game::tetris::Clear;
use stackcast::game::{GameKind, Millis, Region};
use stackcast::output::styles::{OutputStyles, StyleFile};
use stackcast::overlay::{Layout, LayoutScreen, OverlayPainter, Shot, Theme};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::{demo, file};
use stackcast::timeline::AnyRecording;
use stackcast::ui::Page;
use stackcast::view::{Advice, AnyView, Hearts, MatchContext, PlayerContext, Snapshot, Stat, TetrisView};
use strum::VariantArray;
use tempfile::TempDir;

use super::engine_in;
use crate::layouts::{assert_tidy, paint_views, texts};
use crate::support::controls::Screen;
use crate::support::{DEMO, fixture};

const LIVE: LayoutScreen = LayoutScreen::Tetris { is_over: false, has_das: true };

/// A game of each kind, in play and after it, with the sheet that shows it.
fn samples() -> Vec<(LayoutScreen, AnyView)> {
    let flipull = file::load(&fixture("flipull-v1.stackcast"), Region::Ntsc).unwrap().games.remove(0);
    let mut games = vec![(
        AnyRecording::Tetris(DEMO.clone()),
        [false, true].map(|is_over| LayoutScreen::Tetris { is_over, has_das: false }),
    )];
    games.push((flipull, [LayoutScreen::Flipull, LayoutScreen::FlipullEnd]));
    for mode in [Mode::Heaven, Mode::Hell, Mode::Activation] {
        let game = demo::mob4_bot_game(Console::seeded(Rules { mode, ..Rules::default() }, 3));
        games.push((AnyRecording::Mob4(game), [false, true].map(|is_over| LayoutScreen::Mob4 { is_over, mode })));
    }
    let views = |(game, sheets): (AnyRecording, [LayoutScreen; 2])| {
        let mut playback = Playback::new(vec![vec![game]]);
        let times = [Millis(playback.duration().0 / 3), playback.end() + Millis(5000)];
        sheets.into_iter().zip(times).map(move |(sheet, time)| {
            playback.seek(time);
            let mut view = playback.views(time).remove(0);
            view.advise(false, Advice::now);
            (sheet, view)
        })
    };
    games.into_iter().flat_map(views).collect()
}

#[test]
fn the_vertical_and_the_bests_layouts_are_tidy_for_every_game() {
    for (sheet, view) in samples() {
        for (layout, size) in [("vertical", Size { width: 1080, height: 1920 }), ("bests", Size::FULL_HD)] {
            assert_tidy(
                &paint_views(layout, std::slice::from_ref(&view), size),
                size,
                &format!("{sheet:?} in {layout}"),
            );
        }
    }
}

#[test]
fn any_panel_can_be_drawn_at_any_size_and_the_result_saved() {
    let (painter, mut rng) = (OverlayPainter::new().unwrap(), fastrand::Rng::with_seed(8));
    for (sheet, view) in samples() {
        for round in 0..12 {
            let mut layout = Layout::built_in("full").unwrap();
            let before = layout.placements(sheet).unwrap().len();
            let kinds = layout.panel_kinds(sheet).len();
            for kind in 0..kinds {
                let mut side = |most: f32| [0.0, most, rng.f32() * 200.0, rng.f32() * most][rng.usize(..4)];
                let size = if round == 0 { Vec2::ZERO } else { vec2(side(2500.0), side(1500.0)) };
                let index = layout.add(sheet, kind).unwrap();
                layout.place(sheet, index, Rect::from_min_size(pos2(rng.f32() * 4000.0 - 1000.0, 500.0), size));
            }
            assert_eq!(layout.placements(sheet).unwrap().len(), before + kinds);
            assert_eq!(Layout::decode(layout.encode().unwrap().as_bytes()).unwrap(), layout);
            let shot =
                Shot { snapshot: &vec![view.clone()].into(), layout: &layout, size: Size::FULL_HD, transparent: false };
            let scene = painter.prepare(shot).0.scene;
            assert!(
                scene
                    .plates
                    .iter()
                    .map(|it| it.rect)
                    .chain(scene.blocks.iter().map(|it| it.rect))
                    .all(|it| it.is_finite())
            );
        }
    }
}

/// The texts of a layout that has one panel, for `stat`, on every screen.
fn stat_panel(stat: Stat, snapshot: &Snapshot) -> Vec<String> {
    let panels = format!("[(panel: Stat({stat:?}), at: (0, 0, 400, 200))]");
    let layout = format!(
        "(version: 1, size: (1920, 1080), live: {panels}, mob4: (live: {panels}, post_game: {panels}),
        flipull: (live: {panels}, post_stage: {panels}, post_game: {panels}),
        contest: (is_match: true, live: {}))",
        panels.replace("Stat(", "Seat(Stat(").replace("), at", ")), at")
    );
    let layout = Layout::decode(layout.as_bytes()).unwrap();
    let shot = Shot { snapshot, layout: &layout, size: Size::FULL_HD, transparent: false };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    texts(&painted).into_iter().map(|(text, _)| text).collect()
}

#[test]
fn one_panel_shows_any_stat_of_any_game() {
    let mut never_shown = Stat::VARIANTS.to_vec();
    for (_, view) in samples() {
        let game = view.header().unwrap().game;
        let snapshot = Snapshot::from(vec![view]);
        for &stat in Stat::VARIANTS {
            let value = stat.value(snapshot.player(0).unwrap());
            assert!(value.is_none() || stat.applies_to(game), "{stat:?} in {game:?}");
            never_shown.retain(|&other| other != stat || value.is_none());
            assert_eq!(stat_panel(stat, &snapshot), [stat.label().to_uppercase(), value.unwrap_or("–".to_owned())]);
        }
    }
    // These need a library, a match, the engine, or a game that lasts until the roll.
    never_shown.retain(|&stat| stat != Stat::RollPoints);
    assert_eq!(
        never_shown,
        [Stat::Best, Stat::GamesToday, Stat::Hearts, Stat::Accuracy, Stat::LastMove, Stat::WinChance]
    );
    assert_eq!(stat_panel(Stat::Score, &Snapshot::default()), ["SCORE", "–"]);
}

#[test]
fn in_a_match_each_player_has_their_own_stat() {
    let context = |won| PlayerContext { hearts: Some(Hearts { won, needed: 9 }), ..PlayerContext::default() };
    let match_context = MatchContext { entrants: vec![context(7), context(4)], ..MatchContext::default() };
    let snapshot = Snapshot::new(vec![AnyView::Tetris(TetrisView::default()); 2], match_context);
    assert!(stat_panel(Stat::Hearts, &snapshot).join(" ").ends_with("HEARTS 7 HEARTS 4"));
}

#[test]
fn the_editor_offers_each_game_its_own_stats() {
    let mut layout = Layout::built_in("full").unwrap();
    let mob4 = LayoutScreen::Mob4 { is_over: false, mode: Mode::Hell };
    let offered = [LIVE, LayoutScreen::Flipull, mob4].map(|screen| {
        let kinds = layout.panel_kinds(screen);
        ["Stat: name", "Stat: max drought", "Stat: blocks left", "Stat: spins"]
            .map(|name| kinds.iter().any(|kind| kind == name))
    });
    assert_eq!(offered, [[true, true, false, false], [true, false, true, false], [true, false, false, true]]);

    let kind = layout.panel_kinds(LIVE).iter().position(|kind| kind == "Stat: max drought").unwrap();
    layout.add(LIVE, kind).unwrap();
    assert!(layout.encode().unwrap().contains("panel: Stat(MaxDrought)"));
}

#[test]
fn every_stat_is_documented_with_its_text_file() {
    let page = include_str!("../../../docs/statistics.md");
    for stat in Stat::VARIANTS {
        assert!(page.contains(&format!("| `{stat:?}` | `{}` |", stat.file_name(1))), "{stat:?}");
    }
}

#[test]
fn every_built_in_layout_reads_back_as_it_is_written() {
    for (name, _) in Layout::BUILT_IN {
        let layout = Layout::built_in(name).unwrap();
        assert_eq!(Layout::decode(layout.encode().unwrap().as_bytes()).unwrap(), layout, "{name}");
    }
}

#[test]
fn panels_are_moved_resized_added_and_removed_by_mouse() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Stream);
    screen.click("Edit the layout");
    let panel = |screen: &Screen, name: &str| screen.root().get_by_label(&format!("{name} panel")).rect().shrink(2.0);
    let scale = panel(&screen, "Playfield").width() / 504.0;
    screen.click("Pieces panel");
    screen.press(Key::Delete, Modifiers::NONE);
    screen.drag(panel(&screen, "Score").center(), vec2(-1176.0, 128.0) * scale);
    screen.drag(panel(&screen, "Score").right_bottom() - vec2(2.0, 2.0), vec2(-200.0, 40.0) * scale);
    screen.drag(panel(&screen, "Runway").center(), vec2(5000.0, 5000.0));
    screen.click("Undo");
    screen.click_value("Add a panel");
    screen.click("Bests");
    screen.fill("The layout's name", "../mine");
    assert!(screen.has("Use letters") && screen.engine.settings().layout == "full");
    screen.fill("The layout's name", "Mine");
    screen.click("Save and put on air");

    let mut saved = Layout::decode(&std::fs::read(data.path().join("layouts/Mine.ron")).unwrap()).unwrap();
    assert_eq!((screen.styles.main().layout(), screen.engine.settings().layout.as_str()), (&saved, "Mine"));
    let placements = saved.placements(LIVE).unwrap();
    let place = |name: &str| placements.iter().find(|it| it.name == name).map(|it| it.rect);
    assert_eq!(
        (place("Pieces"), place("Score")),
        (None, Some(Rect::from_min_size(pos2(48.0, 176.0), vec2(444.0, 224.0))))
    );
    assert_eq!(place("Runway").unwrap().min, pos2(1228.0, 856.0));
    let added = place("Bests").unwrap();
    assert_eq!(placements.iter().filter(|it| it.rect.intersects(added)).count(), 1);
}

#[test]
fn a_saved_file_goes_on_air_and_a_mistake_names_its_line_and_changes_nothing() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let mut styles = OutputStyles::new(&engine.settings(), engine.folders()).unwrap();
    let (layout, theme) = (data.path().join("layout.ron"), data.path().join("theme.ron"));
    engine.send(Command::change_output(MAIN, OutputChange::Layout(layout.display().to_string())));
    engine.send(Command::change_output(MAIN, OutputChange::Theme(theme.display().to_string())));
    let mut save = |at: &str, colour: &str| {
        std::fs::write(
            &layout,
            format!("\u{feff}(version: 1, size: (800, 600),\r\nlive: [\r\n(panel: Score, at: {at}),\r\n])"),
        )
        .unwrap();
        std::fs::write(&theme, format!("(\nversion: 1,\nground: \"{colour}\",\n)")).unwrap();
        assert!(
            styles.follow(&engine.settings(), engine.folders()) && !styles.follow(&engine.settings(), engine.folders())
        );
        let width = styles.main().layout().clone().placements(LIVE).unwrap()[0].rect.width();
        (width, styles.main().theme().ground, styles.faults().into_iter().map(str::to_owned).collect::<Vec<_>>())
    };
    let blue = Color32::from_rgb(0, 0, 0x40);
    assert_eq!(save("(0, 0, 100, 100)", "#000040"), (100.0, blue, vec![]));
    for (at, colour, cause) in
        [("(0, 0, 100 100)", "blue", "column"), ("(0, 700, 2000, 100)", "#0040ZZZ", "Score panel must lie inside")]
    {
        let (width, ground, faults) = save(at, colour);
        assert_eq!((width, ground), (100.0, blue));
        assert!(faults[0].contains("layout.ron: line 3") && faults[0].contains(cause), "{faults:?}");
        assert!(faults[1].contains("theme.ron: line 3") && faults[1].contains("is not a colour"), "{faults:?}");
    }
    assert_eq!(save("(0, 0, 640, 64)", "#fff"), (640.0, Color32::WHITE, vec![]));
}

/// The distance in CIELAB between two colours, as seen through a matrix on linear light.
fn seen_apart(colours: [Color32; 2], shown: [[f32; 3]; 3]) -> f32 {
    let times =
        |matrix: [[f32; 3]; 3], v: [f32; 3]| matrix.map(|row| (row[0] * v[0] + row[1] * v[1] + row[2] * v[2]).max(0.0));
    let to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    let [a, b] = colours.map(|colour| {
        let [r, g, b, _] = egui::Rgba::from(colour).to_array();
        let [x, y, z] = times(to_xyz, times(shown, [r, g, b])).map(f32::cbrt);
        [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
    });
    a.into_iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn the_colour_safe_theme_keeps_its_colours_apart_with_any_one_kind_of_cone_missing() {
    // The usual linear models of protanopia, deuteranopia and tritanopia.
    let sights = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    let closest = |name: &str| {
        let theme = Theme::load(name, None).unwrap();
        let groups = [
            vec![theme.good, theme.caution, theme.alarm],
            theme.sides.to_vec(),
            Clear::ALL.map(|clear| theme.clear(clear)).to_vec(),
            (1..=7).filter_map(Colour::new).map(|colour| theme.mino(colour)).collect(),
            [Kind::Circle, Kind::Cross, Kind::Triangle, Kind::Square, Kind::Wild].map(|kind| theme.kind(kind)).to_vec(),
        ];
        let pairs = groups
            .iter()
            .flat_map(|group| (0..group.len()).flat_map(move |a| (0..a).map(move |b| [group[a], group[b]])));
        let distances = pairs.flat_map(|pair| sights.map(|shown| (seen_apart(pair, shown), pair)));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    assert!(closest("colour-safe").0 > 20.0, "{:?}", closest("colour-safe"));
    assert!(closest("night").0 < 20.0);
    assert!(Theme::BUILT_IN_FILES.iter().all(|(name, _)| Theme::load(name, None).is_ok()));
}

#[test]
fn a_version_1_theme_and_every_version_1_setting_open_whole() {
    let theme = Theme::decode(&std::fs::read(fixture("theme-v1.ron")).unwrap()).unwrap();
    assert_eq!(
        (theme.ground, theme.sides[1], theme.corner_radius),
        (Color32::from_rgb(6, 8, 12), Color32::from_rgb(255, 154, 77), 12.0)
    );
    let settings = SettingsFile::open(&fixture("settings-v1-output.ron")).unwrap().settings().clone();
    assert_eq!((settings.theme.as_str(), settings.sound.volume, settings.sound.is_for_all), ("ember", 35, true));
    let output = settings.output;
    assert_eq!(
        (output.backdrop, output.key_colour, output.text_files),
        (Backdrop::Key, KeyColour([255, 0, 255]), vec![Stat::Score, Stat::MaxOut])
    );
    assert_eq!(settings.keys.of(GameKind::Flipull).control(Input::Pad(PadButton::Other(65_824))), Some(Control::Throw));
}

#[test]
fn the_editor_does_not_offer_to_save_over_a_file_that_it_could_not_read() {
    let data = TempDir::new().unwrap();
    let (engine, own) = (engine_in(data.path()), data.path().join("layouts/My layout.ron"));
    std::fs::create_dir(data.path().join("layouts")).unwrap();
    std::fs::write(&own, "(version: 1, sise: (64, 64))").unwrap();
    engine.send(Command::change_output(MAIN, OutputChange::Layout("My layout".to_owned())));
    let mut screen = Screen::open(engine, Page::Stream);
    screen.click("Edit the layout");
    screen.click("Save and put on air");
    assert_eq!(screen.engine.settings().layout, "My layout 2");
    assert!(std::fs::read_to_string(&own).unwrap().contains("sise"));
}

#[test]
fn a_file_reads_alike_in_any_encoding_that_an_editor_saves() {
    let text = "// Café\r\n(version: 1, corner_radius: 3)";
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, text.chars().map(|letter| letter as u8).collect()] {
        assert_eq!(Theme::decode(&bytes).unwrap().corner_radius, 3.0);
    }
    assert!(Theme::decode(b"(corner_radius: 3)").unwrap_err().to_string().contains("`version: 1,`"));
}
