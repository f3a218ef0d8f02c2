//! Messages, which float over the foot of the window, clear of its side panels, and move nothing.

use std::cell::RefCell;

use egui::{Align2, Area, Color32, Frame, Id, Label, Order, RichText, Ui, vec2};

use super::icons::{self, Icon};
use super::widgets::{icon_button, split_row};
use super::{UiContext, tokens};
use crate::engine::Command;

const WIDTH: f32 = 400.0;
const SECONDS: f64 = 10.0;
/// More notices than this wait until these are dismissed.
const MAX_NOTICES: usize = 3;

type Undo = Box<dyn FnOnce(UiContext)>;

struct Toast {
    text: String,
    is_error: bool,
    undo: Option<Undo>,
    /// By egui's clock.
    shown_at: Option<f64>,
}

/// Most messages go by themselves. The engine's warnings stay, since their user may be playing.
#[derive(Default)]
pub struct Toasts {
    latest: RefCell<Option<Toast>>,
    /// The faults of layout and theme files that have been dismissed.
    dismissed: RefCell<Vec<String>>,
}

impl UiContext<'_> {
    pub(super) fn toast(&self, text: impl Into<String>) {
        self.toasts.latest.replace(Some(Toast { text: text.into(), is_error: false, undo: None, shown_at: None }));
    }

    pub(super) fn toast_with_undo(&self, text: impl Into<String>, undo: impl FnOnce(UiContext) + 'static) {
        let toast = Toast { text: text.into(), is_error: false, undo: Some(Box::new(undo)), shown_at: None };
        self.toasts.latest.replace(Some(toast));
    }

    pub(super) fn refuse(&self, why: impl ToString) {
        self.toasts.latest.replace(Some(Toast { text: why.to_string(), is_error: true, undo: None, shown_at: None }));
    }

    /// Shows why something was refused, or takes the last such reason away. Returns what succeeded.
    pub(super) fn report<T>(&self, outcome: Result<T, impl ToString>) -> Option<T> {
        self.toasts.latest.borrow_mut().take_if(|toast| toast.is_error);
        outcome.map_err(|error| self.refuse(error)).ok()
    }
}

/// `more` adds cards of its own, such as the progress of an import.
pub fn show(ui: &Ui, app: UiContext, more: impl FnOnce(&mut Ui)) {
    let offset = vec2(0.0, -tokens::STATUS_BAR_HEIGHT - tokens::MARGIN);
    let area = Area::new(Id::unique("toasts")).order(Order::Tooltip).anchor(Align2::CENTER_BOTTOM, offset);
    area.fade_in(false).show(ui.ctx(), |ui| {
        ui.set_max_width(WIDTH);
        more(ui);
        style_faults(ui, app);
        for notice in app.status.notices.iter().rev().take(MAX_NOTICES).rev() {
            let times = if notice.times > 1 { format!(" ({} times)", notice.times) } else { String::new() };
            let (icon, colour) =
                if notice.is_warning { (icons::WARNING, app.theme.caution) } else { (icons::CHECK, app.theme.good) };
            let is_stale = !notice.is_warning && has_been_seen(ui, &notice.text);
            if card(ui, icon, colour, &format!("{}{times}", notice.text), |_| {}) || is_stale {
                app.send(Command::DismissNotice(notice.text.clone()));
            }
        }
        own(ui, app);
    });
}

fn has_been_seen(ui: &Ui, text: &str) -> bool {
    let now = ui.input(|input| input.time);
    let shown_at = ui.data_mut(|data| *data.get_temp_mut_or(ui.scope_id().with(text), now));
    now - shown_at >= SECONDS
}

fn style_faults(ui: &mut Ui, app: UiContext) {
    let (faults, mut dismissed) = (app.styles.faults(), app.toasts.dismissed.borrow_mut());
    dismissed.retain(|fault| faults.contains(&fault.as_str()));
    for fault in faults {
        let text = format!("The last good look stays on air. {fault}");
        if !dismissed.iter().any(|it| it == fault) && card(ui, icons::WARNING, app.theme.caution, &text, |_| {}) {
            dismissed.push(fault.to_owned());
        }
    }
}

fn own(ui: &mut Ui, app: UiContext) {
    let Some(mut toast) = app.toasts.latest.take() else { return };
    let now = ui.input(|input| input.time);
    let (icon, colour) =
        if toast.is_error { (icons::WARNING, app.theme.alarm) } else { (icons::INFO, tokens::ACCENT_LIGHT) };
    let mut is_undone = false;
    let is_dismissed =
        card(ui, icon, colour, &toast.text, |ui| is_undone = toast.undo.is_some() && ui.button("Undo").clicked());
    if let Some(undo) = toast.undo.take_if(|_| is_undone) {
        undo(app);
    } else if !is_dismissed && now - *toast.shown_at.get_or_insert(now) < SECONDS {
        app.toasts.latest.replace(Some(toast));
    }
}

/// True if its cross was clicked.
fn card(ui: &mut Ui, icon: Icon, colour: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(ui.style()).stroke((1.0, colour.gamma_multiply(0.6))).inner_margin(tokens::GAP);
    let content = |ui: &mut Ui| {
        ui.set_width(WIDTH - 2.0 * tokens::GAP);
        let right = |ui: &mut Ui| {
            let is_dismissed = icon_button(ui, icons::CLOSE, "Dismiss").clicked();
            buttons(ui);
            is_dismissed
        };
        split_row(ui, right, |ui| {
            let (_, place) = ui.allocate_space(vec2(22.0, 22.0));
            icon.paint(ui.painter(), place.center(), 17.0, colour);
            ui.add(Label::new(RichText::new(text).small()).wrap());
        })
    };
    frame.show(ui, content).inner
}
