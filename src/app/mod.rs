//! The windows and their event loop. They only draw and take input: the engine runs on whether or not they do.

mod inbox;
mod input;
mod main_window;
mod output_window;
mod surface;
mod timer;
mod windows;

use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use egui_winit::accesskit_winit;
use winit::event_loop::EventLoop;

use crate::engine::Engine;
use crate::render::Size;
use crate::source::pads::{self, PadNews};
use crate::ui::Page;
pub use inbox::{Handover, Inbox};
use windows::Windows;

const WITHOUT_WINDOW: &str = "With no window, `stackcast live --headless` records games, `stackcast render` draws \
    pictures and `stackcast stats` prints statistics";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Of the window of `main` if there is one, else of the control window.
    pub size: Option<Size>,
    pub hide_controls: bool,
    /// Opens a window for the output `main`.
    pub is_clean: bool,
    /// Opens the control window.
    pub has_controls: bool,
    pub page: Page,
}

#[derive(Debug)]
enum UserEvent {
    ScreenReader(accesskit_winit::Event),
    Changed,
    /// A redraw is due.
    Timer,
    /// A launch's files.
    Open(Vec<PathBuf>),
    Pad(PadNews),
    Quit,
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event)
    }
}

/// The connection to the desktop.
pub struct Display(EventLoop<UserEvent>);

impl Display {
    pub fn connect() -> Result<Self> {
        // winit panics when a system library that it loads is missing.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let built = panic::catch_unwind(|| EventLoop::with_user_event().build());
        panic::set_hook(usual_hook);
        let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
        match built {
            Ok(Ok(event_loop)) => Ok(Self(event_loop)),
            _ if cfg!(target_os = "linux") && !has_display => {
                Err(anyhow!("there is no display to open a window on. Run Stackcast on a desktop. {WITHOUT_WINDOW}"))
            }
            _ => Err(anyhow!(
                "the display could not be opened. Check that DISPLAY or WAYLAND_DISPLAY names a running desktop, and that \
                 libxkbcommon-x11, libXcursor and libXi are installed. {WITHOUT_WINDOW}"
            )),
        }
    }

    /// Shows the windows until they are closed or the process is told to stop.
    pub fn run(self, engine: &Engine, options: Options, inbox: Inbox) -> Result<()> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        let (proxy, pending) = (self.0.create_proxy(), Arc::clone(&is_signalled));
        engine.on_change(move || {
            if !pending.swap(true, Ordering::SeqCst) {
                let _ = proxy.send_event(UserEvent::Changed);
            }
        });
        let proxy = self.0.create_proxy();
        ctrlc::set_handler(move || proxy.send_event(UserEvent::Quit).unwrap_or_default())?;
        let proxy = self.0.create_proxy();
        pads::watch(move |event| proxy.send_event(UserEvent::Pad(event)).is_ok());
        let proxy = self.0.create_proxy();
        let _inbox = inbox.watch(move |paths| proxy.send_event(UserEvent::Open(paths)).unwrap_or_default())?;
        let mut windows = Windows::new(engine, options, is_signalled, self.0.create_proxy())?;
        self.0.run_app(&mut windows)?;
        windows.failure.map_or(Ok(()), Err)
    }
}
