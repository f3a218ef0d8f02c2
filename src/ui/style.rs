//! The controls' look, from the output's theme.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

use crate::overlay::{Face, Theme};

pub fn title_font() -> FontId {
    Face::Display.sized(26.0)
}

/// The fill of a button or a card: the panel, lightened by `amount`.
pub fn raised(theme: &Theme, amount: f32) -> Color32 {
    theme.panel_top.lerp_to_gamma(theme.label, amount)
}

pub fn apply(context: &egui::Context, theme: &Theme) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, Face::Text.sized(12.5)),
            (TextStyle::Body, Face::Text.sized(14.0)),
            (TextStyle::Button, Face::Text.sized(14.0)),
            (TextStyle::Monospace, FontId::monospace(16.0)),
            (TextStyle::Heading, title_font()),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.interact_size.y = 30.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.icon_width = 18.0;
        style.spacing.icon_spacing = 8.0;

        let visuals = &mut style.visuals;
        visuals.window_fill = theme.panel_top;
        visuals.extreme_bg_color = theme.ground;
        visuals.weak_text_color = Some(theme.label);
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = theme.control.lerp_to_gamma(theme.ground, 0.25);
        visuals.selection.stroke = Stroke::new(1.0, theme.text);
        let widgets = &mut visuals.widgets;
        for (widget, lift) in [
            (&mut widgets.noninteractive, 0.0),
            (&mut widgets.inactive, 0.12),
            (&mut widgets.hovered, 0.22),
            (&mut widgets.active, 0.3),
            (&mut widgets.open, 0.22),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (raised(theme, lift), raised(theme, lift));
            widget.bg_stroke = Stroke::new(1.0, theme.line);
            widget.fg_stroke = Stroke::new(1.5, theme.text);
            widget.corner_radius = CornerRadius::same(7);
            widget.expansion = 0.0;
        }
    });
}
