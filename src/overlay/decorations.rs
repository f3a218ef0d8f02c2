//! The panels that show no game: frames for cameras and chat, and the look's pictures, texts and sponsors.

use egui::{Color32, Rect};

use super::canvas::Canvas;
use super::panels::card::{card, padded};
use crate::game::Millis;
use crate::render::Plate;
use crate::view::CameraFrames;

const SPONSOR_TURN: Millis = Millis(8000);
const SPONSOR_FADE: Millis = Millis(400);
/// A still picture is looked at this often, so it must count as moving from this long before a fade.
const IDLE_REDRAW: Millis = Millis(600);

fn placeholder(canvas: &Canvas, rect: Rect, text: &str) {
    if canvas.presentation.camera_frames == CameraFrames::Labelled {
        let ink = canvas.caption().sized(34.0).colour(canvas.theme.faint).centred().within(rect.width() * 0.9);
        canvas.write(text, ink.optional(), rect.center());
    }
}

/// Only a frame: the streamer's camera goes over it, or under a transparent picture.
pub fn camera(canvas: &mut Canvas, rect: Rect, name: &str) {
    let border = canvas.accent.gamma_multiply(0.45);
    canvas.cut_out(rect);
    canvas.plate(Plate {
        top: Color32::TRANSPARENT,
        bottom: Color32::TRANSPARENT,
        border,
        border_width: 2.0,
        ..canvas.panel_plate(rect)
    });
    placeholder(canvas, rect, name);
}

/// A plate for a chat source to go over.
pub fn chat(canvas: &mut Canvas, rect: Rect) {
    let body = card(canvas, rect, "Chat", "");
    placeholder(canvas, body, "Your chat");
}

pub fn image(canvas: &mut Canvas, rect: Rect, number: u16) {
    match canvas.look.pictures.get(&number) {
        Some(image) => canvas.image(image, rect, 0.0),
        None => placeholder(canvas, rect, "No picture"),
    }
}

pub fn text(canvas: &mut Canvas, rect: Rect, number: u16) {
    let area = canvas.panel(rect);
    if let Some(text) = canvas.look.texts.get(&number) {
        canvas.write_wrapped(text, canvas.display(area.height().min(120.0)).centred(), area);
    }
}

/// One logo at a time.
pub fn sponsors(canvas: &mut Canvas, rect: Rect) {
    let (look, clock) = (canvas.look, canvas.presentation.clock);
    let logos = look.sponsors.iter().filter_map(|number| look.pictures.get(number));
    let logos: Vec<_> = logos.filter(|logo| logo.check().is_ok()).collect();
    let Some(logo) = logos.get((clock.0 / SPONSOR_TURN.0) as usize % logos.len().max(1)) else {
        return placeholder(canvas, rect, "No sponsors");
    };
    let since = Millis(clock.0 % SPONSOR_TURN.0);
    let left = SPONSOR_TURN - since;
    let mut opacity = 1.0;
    if logos.len() > 1 && !canvas.presentation.reduces_motion {
        canvas.is_moving |= left < SPONSOR_FADE + IDLE_REDRAW;
        opacity = canvas.progress(since.min(left), SPONSOR_FADE);
    }
    canvas.panel(rect);
    canvas.faded(opacity, |canvas| canvas.image(logo, padded(rect), 0.0));
}
