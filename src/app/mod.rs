//! The window and its event loop. It only draws: the engine runs on whether or not it does.

mod keys;
mod screen;

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::engine::{Command, Engine};
use crate::overlay::Layout;
use crate::render::Size;
use crate::ui::Tab;
use screen::Screen;

const WITHOUT_WINDOW: &str = "With no window, `stackcast live --headless` records games, `stackcast render` draws \
    pictures and `stackcast stats` prints statistics";

#[derive(Clone, Debug)]
pub struct Options {
    /// Wins over the saved layout until the user picks one.
    pub layout: Option<Layout>,
    pub size: Option<Size>,
    pub hide_controls: bool,
    pub tab: Tab,
}

#[derive(Clone, Copy, Debug)]
enum Signal {
    Changed,
    Quit,
}

/// The connection to the desktop.
pub struct Display(EventLoop<Signal>);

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

    /// Shows the window until it is closed or the process is told to stop.
    pub fn run(self, engine: &Engine, options: Options) -> Result<()> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        let (proxy, pending) = (self.0.create_proxy(), Arc::clone(&is_signalled));
        engine.on_change(move || {
            if !pending.swap(true, Ordering::SeqCst) {
                let _ = proxy.send_event(Signal::Changed);
            }
        });
        let proxy = self.0.create_proxy();
        ctrlc::set_handler(move || proxy.send_event(Signal::Quit).unwrap_or_default())?;
        let mut app = App { engine, options, is_signalled, screen: None, bare: None, failure: None };
        self.0.run_app(&mut app)?;
        app.failure.map_or(Ok(()), Err)
    }
}

struct App<'a> {
    engine: &'a Engine,
    options: Options,
    /// A change has been signalled and not yet drawn, so more signals would only pile up.
    is_signalled: Arc<AtomicBool>,
    screen: Option<Screen>,
    /// A second window, with only the programme.
    bare: Option<Screen>,
    failure: Option<anyhow::Error>,
}

impl App<'_> {
    fn open_or_close_bare(&mut self, event_loop: &ActiveEventLoop) {
        let Some(controls) = self.screen.as_ref().map(Screen::controls) else { return };
        if !controls.wants_bare_window() {
            self.bare = None;
        } else if self.bare.is_none() {
            match Screen::open_bare(event_loop, self.engine, self.options.clone()) {
                Ok(bare) => self.bare = Some(bare),
                Err(error) => {
                    controls.bare_window_closed();
                    self.engine.send(Command::Notify(format!("{error:#}")));
                }
            }
        }
    }
}

impl ApplicationHandler<Signal> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, self.engine, self.options.clone()) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => {
                    self.failure = Some(error);
                    event_loop.exit();
                }
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Quit => event_loop.exit(),
            Signal::Changed => self.screen.iter_mut().chain(&mut self.bare).for_each(Screen::redraw_soon),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        if !screen.is(window) {
            let Some(bare) = self.bare.as_mut().filter(|bare| bare.is(window)) else { return };
            return match event {
                WindowEvent::CloseRequested | WindowEvent::Destroyed => screen.controls().bare_window_closed(),
                WindowEvent::RedrawRequested => {
                    self.is_signalled.store(false, Ordering::SeqCst);
                    bare.redraw_bare(self.engine, screen.controls().layout());
                }
                event => bare.handle(&event, self.engine),
            };
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.is_signalled.store(false, Ordering::SeqCst);
                screen.redraw(self.engine);
            }
            event => screen.handle(&event, self.engine),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.open_or_close_bare(event_loop);
        let screens = self.screen.iter_mut().chain(&mut self.bare);
        let due = screens.filter_map(|screen| screen.poll(self.engine, Instant::now())).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        (self.screen, self.bare) = (None, None);
    }
}
