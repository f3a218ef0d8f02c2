//! Gives egui's own widgets the look that the tokens describe.

use egui::{Color32, CornerRadius, FontId, Shadow, Stroke, TextStyle, vec2};

use super::{icons, tokens};
use crate::overlay::{Face, LayoutError, Theme};

pub fn title_font() -> FontId {
    Face::Display.sized(22.0)
}

/// The fill of a row or a well: a card, lightened by `amount`.
pub fn raised(theme: &Theme, amount: f32) -> Color32 {
    theme.panel_top.lerp_to_gamma(theme.label, amount)
}

/// The tokens, with the built-in theme's colours for states and for the games' blocks.
pub fn theme() -> Result<Theme, LayoutError> {
    let mut theme = Theme::built_in()?;
    theme.ground = tokens::GROUND;
    theme.panel_top = tokens::CARD;
    theme.panel_bottom = tokens::PANEL;
    theme.line = tokens::LINE;
    theme.text = tokens::TEXT;
    theme.label = tokens::MUTED;
    theme.faint = tokens::FAINT;
    Ok(theme)
}

pub fn new_context() -> egui::Context {
    let context = egui::Context::default();
    crate::overlay::install_fonts(&context);
    icons::install(&context);
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, Face::Text.sized(12.5)),
            (TextStyle::Body, Face::Text.sized(13.5)),
            (TextStyle::Button, Face::Text.sized(13.5)),
            (TextStyle::Monospace, FontId::monospace(15.0)),
            (TextStyle::Heading, title_font()),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(tokens::GAP, tokens::GAP);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.interact_size.y = tokens::CONTROL_HEIGHT;
        style.spacing.scroll = egui::style::ScrollStyle::floating();
        style.spacing.scroll.dormant_handle_opacity = 0.4;
        style.spacing.icon_spacing = tokens::GAP;

        let visuals = &mut style.visuals;
        visuals.window_fill = tokens::CARD;
        visuals.window_stroke = Stroke::new(1.0, tokens::CONTROL_HOVERED);
        visuals.menu_corner_radius = CornerRadius::same(tokens::CARD_RADIUS);
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(120) };
        visuals.extreme_bg_color = tokens::WELL;
        visuals.faint_bg_color = tokens::CARD;
        visuals.weak_text_color = Some(tokens::MUTED);
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = tokens::SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, tokens::ACCENT_LIGHT);
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, tokens::CARD),
            (&mut widgets.inactive, tokens::CONTROL),
            (&mut widgets.hovered, tokens::CONTROL_HOVERED),
            (&mut widgets.active, tokens::CONTROL_PRESSED),
            (&mut widgets.open, tokens::CONTROL_HOVERED),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, tokens::LINE);
            widget.fg_stroke = Stroke::new(1.5, tokens::TEXT);
            widget.corner_radius = CornerRadius::same(tokens::RADIUS);
            widget.expansion = 0.0;
        }
    });
    context
}
