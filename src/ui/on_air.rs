//! The controls for what is on air, which several workspaces share.

use egui::{Color32, Popup, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::icons::{self, Icon};
use super::widgets::{action, badge, switch};
use super::{UiContext, tokens};
use crate::config::outputs::{MAIN, SceneKind};
use crate::engine::{Command, OutputStatus};

const ROW_HEIGHT: f32 = 32.0;

pub fn scene_name(output: &OutputStatus) -> &'static str {
    if output.shows_demo { "Demo" } else { output.scene.name() }
}

/// An output is on air while a browser source or a window shows it.
pub fn is_watched(app: UiContext, output: &OutputStatus) -> bool {
    output.viewers > 0 || app.surroundings.output_windows.contains_key(&output.settings.name)
}

pub fn mark(ui: &mut Ui, app: UiContext, output: &OutputStatus) {
    if is_watched(app, output) {
        badge(ui, "ON AIR", tokens::ON_AIR, Color32::WHITE);
    } else {
        badge(ui, "OFF AIR", tokens::CONTROL, tokens::MUTED)
            .on_hover_text("No browser source or window shows this output");
    }
}

fn icon(scene: SceneKind) -> Icon {
    match scene {
        SceneKind::Live => icons::LIVE,
        SceneKind::PostGame => icons::POST_GAME,
        SceneKind::Records => icons::RECORDS,
        SceneKind::Stations => icons::STATIONS,
        SceneKind::Matches => icons::MATCH,
        SceneKind::Standings => icons::STANDINGS,
        SceneKind::Bracket => icons::BRACKET,
        SceneKind::Placements => icons::EVENTS,
        SceneKind::EventRecords => icons::MEDAL,
        SceneKind::Replay => icons::REVIEW,
        SceneKind::Played => icons::PLAY,
        SceneKind::StartingSoon | SceneKind::BeRightBack | SceneKind::NextMatch => icons::PAUSE,
    }
}

/// Of [`scene_buttons`]. An event's scenes have a row of their own.
pub fn scene_buttons_height(app: UiContext) -> f32 {
    if app.status.event.is_some() { 2.0 * ROW_HEIGHT + tokens::SMALL_GAP } else { ROW_HEIGHT }
}

/// The scenes that `output` can take just now.
pub fn scene_buttons(ui: &mut Ui, app: UiContext, output: &OutputStatus) {
    let status = app.status;
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), scene_buttons_height(app)));
    if status.event.is_some() {
        scene_row(ui, app, output, area.with_max_y(area.top() + ROW_HEIGHT), SceneKind::OF_EVENT.to_vec());
    }
    let mut scenes = Vec::new();
    // In an event, `main` is live on one of the event's scenes. Another output's live scene follows that.
    if status.event.is_none() || output.settings.name != MAIN {
        scenes.push(SceneKind::Live);
    }
    scenes.extend([SceneKind::PostGame, SceneKind::Records]);
    if output.scene == SceneKind::Replay || status.review.as_ref().is_some_and(|review| !review.is_demo) {
        scenes.push(SceneKind::Replay);
    }
    if status.played.is_some() {
        scenes.push(SceneKind::Played);
    }
    if SceneKind::TITLE_CARDS.contains(&output.scene) {
        scenes.push(output.scene);
    }
    scene_row(ui, app, output, area.with_min_y(area.bottom() - ROW_HEIGHT), scenes);
}

/// Where the names do not fit beside the icons, they stand alone. Failing that, only the current scene has its name.
fn scene_row(ui: &Ui, app: UiContext, output: &OutputStatus, row: Rect, scenes: Vec<SceneKind>) {
    const ICON_ROOM: f32 = 21.0;
    let font = TextStyle::Button.resolve(ui.style());
    let name = |scene| if scene == output.scene { scene_name(output) } else { SceneKind::name(scene) };
    let text = |scene| ui.painter().layout_no_wrap(name(scene).to_owned(), font.clone(), Color32::PLACEHOLDER);
    let fit_with =
        |room: f32| scenes.iter().map(|&scene| text(scene).size().x + room + 12.0).sum::<f32>() <= row.width();
    let (has_names, has_icons) = (fit_with(0.0), fit_with(ICON_ROOM) || !fit_with(0.0));
    let icon_room = if has_icons { ICON_ROOM } else { 0.0 };
    let texts: Vec<_> = scenes.iter().map(|&scene| (has_names || scene == output.scene).then(|| text(scene))).collect();
    let widths: Vec<f32> = texts.iter().map(|text| text.as_ref().map_or(15.0, |it| it.size().x + icon_room)).collect();
    let spare = (row.width() + tokens::SMALL_GAP - widths.iter().sum::<f32>()) / scenes.len() as f32;
    let mut left = row.left();
    for ((scene, text), width) in scenes.into_iter().zip(texts).zip(widths) {
        let rect = Rect::from_x_y_ranges(left..=left + width + spare - tokens::SMALL_GAP, row.y_range());
        left += width + spare;
        let label = format!("{} on {}", name(scene), output.settings.name);
        let response = ui.interact(rect, egui::Id::unique(&label), Sense::click());
        let is_current = scene == output.scene;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, &label));
        let (fill, colour) = match (is_current, response.hovered()) {
            (true, _) if is_watched(app, output) => (tokens::ON_AIR, Color32::WHITE),
            (true, _) => (tokens::SELECTED, tokens::TEXT),
            (false, true) => (tokens::CONTROL, tokens::TEXT),
            (false, false) => (tokens::CARD, tokens::MUTED),
        };
        let start = rect.center() - vec2(width / 2.0, 0.0);
        ui.painter().rect_filled(rect, tokens::RADIUS, fill);
        if has_icons {
            icon(scene).paint(ui.painter(), start + vec2(7.5, 0.0), tokens::ICON_SIZE, colour);
        }
        let response = match text {
            Some(text) => {
                ui.painter().galley(start + vec2(icon_room, -text.size().y / 2.0), text, colour);
                response
            }
            None => response.on_hover_text(name(scene)),
        };
        if response.clicked() && !is_current {
            app.set_scene(&output.settings.name, scene);
        }
    }
}

/// Puts the game under review or the game being played on an output, and takes it off. It is laid out from the right.
pub fn air_button(ui: &mut Ui, app: UiContext, scene: SceneKind, is_primary: bool) {
    let shows =
        |output: &OutputStatus| if scene == SceneKind::Replay { output.follows_review } else { output.scene == scene };
    let set = |output: &OutputStatus, is_on| {
        app.set_scene(&output.settings.name, if is_on { scene } else { SceneKind::Live })
    };
    let is_on_air = app.status.outputs.iter().any(shows);
    let button =
        action(ui, icons::CAST, if is_on_air { "Take off air" } else { "Put on air" }, is_primary && !is_on_air);
    match &app.status.outputs[..] {
        outputs if is_on_air && button.clicked() => {
            outputs.iter().filter(|output| shows(output)).for_each(|output| set(output, false));
        }
        [only] if button.clicked() => set(only, true),
        [_] => {}
        outputs => {
            Popup::menu(&button).show(|ui| {
                for output in outputs {
                    let mut is_on = shows(output);
                    if switch(ui, &mut is_on, format!("On {}", output.settings.name)).changed() {
                        set(output, is_on);
                    }
                }
            });
        }
    }
    match app.status.outputs.iter().filter(|output| shows(output)).max_by_key(|output| is_watched(app, output)) {
        Some(output) if is_watched(app, output) => _ = badge(ui, "ON AIR", tokens::ON_AIR, Color32::WHITE),
        Some(output) => {
            let name = &output.settings.name;
            badge(ui, "NO VIEWER", tokens::SELECTED, tokens::TEXT)
                .on_hover_text(format!("This is on {name}, which no browser source or window shows"));
        }
        None => _ = badge(ui, "PRIVATE", tokens::CONTROL, tokens::MUTED).on_hover_text("No output shows this"),
    }
}

impl UiContext<'_> {
    pub(super) fn set_scene(&self, output: &str, scene: SceneKind) {
        self.report(self.engine.execute(Command::SetScene { output: output.to_owned(), scene }));
    }
}
