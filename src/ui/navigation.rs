//! The workspaces and their pages, and the rail that goes between them.

use egui::{Align, Align2, Frame, Key, Layout, Modifiers, Panel, Role, Sense, Ui, WidgetInfo, vec2};

use super::icons::{self, Icon};
use super::tokens;
use crate::config::window::Workspace;
use crate::overlay::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Stream,
    Capture,
    Review,
    Games,
    Progress,
    Records,
    Events,
    Play,
    /// The Play workspace, on NES Tetris.
    Practice,
    /// The Play workspace, on MoB4.
    Mob4,
    Solver,
    Route,
    Rng,
    Settings,
}

/// Each with the key that goes there when Ctrl is held.
const RAIL: [(Workspace, Icon, &str, Key); 7] = [
    (Workspace::Stream, icons::STREAM, "Stream", Key::Num1),
    (Workspace::Review, icons::REVIEW, "Review", Key::Num2),
    (Workspace::Library, icons::LIBRARY, "Library", Key::Num3),
    (Workspace::Events, icons::EVENTS, "Events", Key::Num4),
    (Workspace::Play, icons::PLAY, "Play", Key::Num5),
    (Workspace::FlipullLab, icons::LAB, "Flipull lab", Key::Num6),
    (Workspace::Settings, icons::SETTINGS, "Settings", Key::Num7),
];

impl Page {
    pub fn workspace(self) -> Workspace {
        match self {
            Self::Stream | Self::Capture => Workspace::Stream,
            Self::Review => Workspace::Review,
            Self::Games | Self::Progress | Self::Records => Workspace::Library,
            Self::Events => Workspace::Events,
            Self::Play | Self::Practice | Self::Mob4 => Workspace::Play,
            Self::Solver | Self::Route | Self::Rng => Workspace::FlipullLab,
            Self::Settings => Workspace::Settings,
        }
    }

    pub fn first_of(workspace: Workspace) -> Self {
        match workspace {
            Workspace::Stream => Self::Stream,
            Workspace::Review => Self::Review,
            Workspace::Library => Self::Games,
            Workspace::Events => Self::Events,
            Workspace::Play => Self::Play,
            Workspace::FlipullLab => Self::Solver,
            Workspace::Settings => Self::Settings,
        }
    }
}

/// Returns the workspace that was asked for, by a click or a key.
pub fn rail(ui: &mut Ui, current: Workspace) -> Option<Workspace> {
    let mut wanted = None;
    let frame = Frame::new().fill(tokens::PANEL).inner_margin(egui::Margin::symmetric(5, 8));
    Panel::left("rail").exact_size(tokens::RAIL_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (workspace, icon, name, key) in RAIL {
            let from_foot = workspace == Workspace::Settings;
            let layout = if from_foot { Layout::bottom_up(Align::Min) } else { Layout::top_down(Align::Min) };
            let response = ui.with_layout(layout, |ui| item(ui, icon, name, workspace == current)).inner;
            let response = response.on_hover_text(format!("Ctrl+{}", key.name()));
            if response.clicked() || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)) {
                wanted = Some(workspace);
            }
        }
    });
    wanted
}

fn item(ui: &mut Ui, icon: Icon, name: &str, is_current: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, name));
    let (fill, icon_colour, colour) = match (is_current, response.hovered()) {
        (true, _) => (tokens::SELECTED, tokens::ACCENT_LIGHT, tokens::TEXT),
        (false, true) => (tokens::CARD, tokens::TEXT, tokens::TEXT),
        (false, false) => (egui::Color32::TRANSPARENT, tokens::MUTED, tokens::MUTED),
    };
    ui.painter().rect_filled(rect, tokens::CARD_RADIUS, fill);
    icon.paint(ui.painter(), rect.center() - vec2(0.0, 8.0), 21.0, icon_colour);
    ui.painter().text(rect.center() + vec2(0.0, 15.0), Align2::CENTER_CENTER, name, Face::Text.sized(11.0), colour);
    response
}
