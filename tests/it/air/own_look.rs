//! A user's own look: its pictures, texts, colours and blocks, and players' avatars and flags.

use std::path::{Path, PathBuf};

use egui::{Color32, Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use image::{ImageFormat, Rgb, RgbImage};
use stackcast::config::outputs::{MAIN, OutputChange};
use stackcast::engine::{Command, Subject};
use stackcast::fs::read_picture;
use stackcast::output::styles::StyleFile;
use stackcast::overlay::{Layout, LayoutScreen, font_families};
use stackcast::render::Skin;
use stackcast::ui::Page;
use stackcast::view::Snapshot;
use strum::VariantArray;
use tempfile::TempDir;

use super::{assert_shows, engine_in, paint};
use crate::layouts::texts;
use crate::support::controls::Screen;
use crate::support::desktop::needs_adapter;
use crate::support::{fixture, run, wait_for};

fn picture(folder: &Path, name: &str, colour: [u8; 3]) -> PathBuf {
    let path = folder.join(name);
    RgbImage::from_pixel(300, 200, Rgb(colour)).save(&path).unwrap();
    path
}

fn render(data: &Path, layout: &dyn AsRef<std::ffi::OsStr>, flags: &str) -> (image::RgbaImage, String) {
    let (out, game) = (data.join("out.png"), fixture("replay-v1.stackcast"));
    let ran = run(
        &format!("render --at 0:20 --size 960x540 {flags} --data-dir"),
        &[&data, &"--layout", layout, &"--out", &out, &game],
    );
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    (image::open(out).unwrap().into_rgba8(), ran.err)
}

#[test]
fn a_look_is_built_in_the_editor_and_opens_whole_under_another_data_folder() {
    let (home, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut screen = Screen::open(engine_in(home.path()), Page::Stream);
    screen.click("Streamer");
    screen.click("Edit the layout");
    for (gone, new) in [("Hand camera panel", "Add a picture"), ("Chat panel", "Add a text")] {
        screen.click(gone);
        screen.press(Key::Delete, Modifiers::NONE);
        screen.click(new);
        if new == "Add a picture" {
            screen.enter("Or the path of a picture", &picture(home.path(), "logo.webp", [0, 200, 0]));
            wait_for("the picture", || {
                screen.settle();
                screen.root().query_by_value("Picture 1").map(drop)
            });
        }
    }
    screen.root().get_by_role(egui::Role::MultilineTextInput).click();
    screen.press(Key::A, Modifiers::COMMAND);
    screen.events.lock().push(Event::Text("Road to \"1.0,\" 百万".to_owned()));
    screen.click("Style");
    screen.click("Flat");
    screen.enter("Or the path of a background", &picture(home.path(), "sky.jpg", [0, 0, 200]));
    screen.wait_for_text("Remove the background");
    screen.enter("Or the path of a logo", &picture(home.path(), "sponsor.png", [200, 0, 0]));
    screen.wait_for_text("Remove logo 1");
    screen.click("Save and put on air");
    let shared = elsewhere.path().join("look.ron");
    screen.click("Layout and theme files");
    screen.enter("Or type a path for the copy", &shared);
    screen.wait_for_text("with its pictures and colours inside");
    drop(screen);
    drop(home);

    let mut layout = Layout::load(shared.to_str().unwrap(), None).unwrap();
    assert_eq!((layout.look.skin, layout.look.pictures.len(), layout.look.sponsors.len()), (Skin::Flat, 3, 1));
    assert!(layout.faults().is_empty() && layout.look.colours.is_some());
    assert!(texts(&paint(&layout, &Snapshot::default())).iter().any(|(text, _)| text == "Road to \"1.0,\" 百万"));
    let Some(()) = needs_adapter() else { return };
    let panels = layout.placements(LayoutScreen::Tetris { is_over: false, has_das: false }).unwrap();
    let (drawn, _) = render(elsewhere.path(), &shared, "--transparent");
    let middle_of = |name: &str| {
        let at = panels.iter().find(|panel| panel.name == name).unwrap().rect.center() / 2.0;
        drawn.get_pixel(at.x as u32, at.y as u32).0
    };
    assert_eq!((middle_of("Image"), middle_of("Camera")), ([0, 200, 0, 255], [0; 4]));
    assert!(matches!(drawn.get_pixel(2, 2).0, [..=2, ..=2, 198..=202, 255]));
}

#[test]
fn a_match_layout_is_edited_and_a_panel_snaps_to_its_neighbour() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Stream);
    screen.click("Tournament final");
    screen.click("Edit the layout");
    let panel = |screen: &Screen, name: &str| screen.root().get_by_label(&format!("{name} panel")).rect().shrink(2.0);
    let scale = panel(&screen, "Lead").width() / 736.0;
    // The nameplate's right edge is at 580, and the score's left edge at 592, which no step of the grid reaches.
    screen.drag(panel(&screen, "Entrant").right_center() - vec2(2.0, 0.0), vec2(15.0 * scale, 0.0));
    screen.click("Save and put on air");
    let mut saved = Layout::load("My layout", Some(screen.engine.folders())).unwrap();
    let panels = saved.placements(LayoutScreen::Contest { is_over: false }).unwrap();
    let entrant = panels.iter().find(|panel| panel.name == "Entrant").unwrap();
    assert_eq!((entrant.rect.right(), entrant.mirror_image.unwrap().left()), (592.0, 1328.0));
}

#[test]
fn a_version_1_look_opens_whole_and_is_written_as_it_was() {
    let layout = Layout::decode(&std::fs::read(fixture("layout-v1-look.ron")).unwrap()).unwrap();
    let (look, painted) = (&layout.look, paint(&layout, &Snapshot::default()));
    assert_eq!(
        (look.colours.as_ref().unwrap().gold, painted.scene.skin),
        (Color32::from_rgb(0x11, 0x22, 0x33), Skin::Glass)
    );
    assert_eq!(painted.scene.background.as_ref().unwrap().pixels(0.0).unwrap().get_pixel(0, 0).0, [255, 0, 0, 255]);
    assert!(texts(&painted).iter().any(|(text, _)| text == "Season 1.0, round (2.0)") && layout.faults().is_empty());
    assert_eq!(Layout::decode(layout.encode().unwrap().as_bytes()).unwrap(), layout);
}

#[test]
fn a_look_names_no_file_and_a_bad_picture_leaves_its_place_empty_with_a_notice_off_air() {
    let data = TempDir::new().unwrap();
    let (text, path) = (std::fs::read_to_string(fixture("layout-v1-look.ron")).unwrap(), data.path().join("look.ron"));
    let encoded = text.split("pictures: {1: \"").nth(1).unwrap().split('"').next().unwrap();
    let outside = picture(data.path(), "outside.png", [1, 2, 3]);
    let engine = engine_in(data.path());
    engine.send(Command::change_output(MAIN, OutputChange::Layout(path.display().to_string())));
    let mut screen = Screen::open(engine, Page::Stream);
    for (broken, notice) in [
        (text.replace(encoded, &outside.display().to_string().replace('\\', "/")), "not a PNG, JPEG or WebP"),
        (text.replace(encoded, &encoded[..64]), "the picture is damaged"),
        (text.replace("Image(1)", "Image(7)"), "picture 7 is missing"),
        (text.replace("skin: Glass", "font: \"/etc/hostname\""), "is not installed"),
    ] {
        std::fs::write(&path, &broken).unwrap();
        screen.wait_for_text(notice);
        let on_air = texts(&paint(screen.styles.main().layout(), &Snapshot::default()));
        assert!(
            on_air.iter().any(|(text, _)| text.starts_with("Season"))
                && on_air.iter().all(|(text, _)| !text.contains("icture"))
        );
    }
    assert!(Layout::decode(text.replace("Image(1)", "Image(\"logo.png\")").as_bytes()).is_err());
    assert!(
        Layout::decode(text.replace("Season", &"x".repeat(501)).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("500 letters")
    );
}

#[test]
fn pictures_are_known_by_their_content_and_refused_past_the_limits() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    RgbImage::new(3000, 30).save_with_format(at("photo.png"), ImageFormat::Jpeg).unwrap();
    assert_eq!(read_picture(&at("photo.png")).unwrap().pixels(f32::INFINITY).unwrap().dimensions(), (2048, 20));
    RgbImage::new(8193, 1).save(at("wide.png")).unwrap();
    std::fs::File::create(at("huge.png")).unwrap().set_len(9 << 20).unwrap();
    std::fs::write(at("logo.gif"), b"GIF89a").unwrap();
    for (name, cause) in
        [("wide.png", "8192 pixels"), ("huge.png", "8 MiB"), ("logo.gif", "not a PNG"), ("none.png", "")]
    {
        let error = read_picture(&at(name)).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn each_skin_and_an_installed_font_give_another_picture() {
    let Some(()) = needs_adapter() else { return };
    let (data, mut pictures) = (TempDir::new().unwrap(), Vec::new());
    let font = font_families().into_iter().find(|name| name.contains("Sans"));
    let looks = Skin::VARIANTS.iter().map(|&skin| (skin, None)).chain(font.map(|font| (Skin::Glossy, Some(font))));
    for (skin, font) in looks {
        let mut layout = Layout::built_in("streamer").unwrap();
        layout.look.skin = skin;
        layout.look.font = font;
        std::fs::write(data.path().join("look.ron"), layout.encode().unwrap()).unwrap();
        let (picture, warnings) = render(data.path(), &data.path().join("look.ron"), "");
        assert!(!pictures.contains(&picture) && !warnings.contains("warning"), "{skin:?}: {warnings}");
        pictures.push(picture);
    }
}

#[test]
fn an_avatar_and_a_flag_are_chosen_in_the_window_and_outlast_their_file() {
    let data = TempDir::new().unwrap();
    let (mut screen, avatar) =
        (Screen::open(engine_in(data.path()), Page::Stream), picture(data.path(), "me.png", [9, 9, 9]));
    screen.click("Avatars and flags");
    screen.click_value("No flag");
    screen.fill("Type to search", "swed");
    assert!(!screen.has("Albania"));
    screen.click("Sweden");
    screen.click("Avatar of Player 1");
    screen.enter("Or the path of an avatar", &avatar);
    screen.wait_for_text("Remove the avatar of Player 1");
    drop(screen);
    std::fs::remove_file(avatar).unwrap();

    let engine = engine_in(data.path());
    let portrait = || engine.snapshot().presentation.portrait("PLAYER  1").cloned().filter(|it| it.avatar.is_some());
    assert_eq!(wait_for("the avatar", portrait).flag.unwrap().code, "se");
}

#[test]
fn version_1_settings_of_the_show_open_whole_and_a_lost_avatar_gets_a_notice() {
    let data = TempDir::new().unwrap();
    std::fs::copy(fixture("settings-v1-show.ron"), data.path().join("settings.ron")).unwrap();
    let engine = engine_in(data.path());
    wait_for("the notice", || engine.status().notices.into_iter().find(|notice| notice.text.contains("gone.png")));
    let lobby = engine.snapshot_of(&Subject::Output("lobby".to_owned()));
    assert_shows("full", &lobby, &["Tea break", "Five minutes"]);
    let (presentation, portrait) = (&lobby.presentation, lobby.presentation.portrait("Bot A").unwrap());
    assert!(presentation.reduces_motion && presentation.keeps_invisible && portrait.avatar.is_none());
    assert_eq!((portrait.flag.unwrap().name, engine.settings().layout.as_str()), ("Japan", "full"));
}
