//! Opens and closes the two windows, and hands each event to whoever it is for.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, PhysicalKey};
use winit::window::WindowId;

use super::clean::CleanWindow;
use super::input::{Focus, Held};
use super::screen::Screen;
use super::surface::WindowSurface;
use super::{Options, Signal};
use crate::config::keymap::Input;
use crate::config::preferences::Backdrop;
use crate::engine::{Command, Engine};
use crate::fs::UnsavedError;
use crate::output::styles::Styles;
use crate::sound::{self, Cue, Sounds};
use crate::source::pads::PadNews;
use crate::ui::{Controls, Request};

pub struct Windows<'a> {
    engine: &'a Engine,
    options: Options,
    /// A change has been signalled and not yet seen, so more signals would only pile up.
    is_signalled: Arc<AtomicBool>,
    styles: Styles,
    controls: Controls,
    screen: Option<Screen>,
    clean: Option<CleanWindow>,
    held: Held,
    sounds: Sounds,
    /// Files dropped together come one event at a time.
    dropped: Vec<PathBuf>,
    /// What the user has been told that quitting would lose. Closing again then quits.
    announced_loss: Option<UnsavedError>,
    pub failure: Option<anyhow::Error>,
}

impl<'a> Windows<'a> {
    pub fn new(engine: &'a Engine, options: Options, is_signalled: Arc<AtomicBool>) -> Result<Self> {
        let styles = Styles::new(&engine.settings(), engine.folders())?;
        let controls = Controls::new(engine, styles.theme(), options.tab, options.hide_controls);
        let (screen, clean, held, sounds, dropped, announced_loss, failure) = Default::default();
        Ok(Self {
            engine,
            options,
            is_signalled,
            styles,
            controls,
            screen,
            clean,
            held,
            sounds,
            dropped,
            announced_loss,
            failure,
        })
    }

    fn surfaces(&mut self) -> impl Iterator<Item = &mut WindowSurface> {
        self.screen.iter_mut().map(|it| &mut it.surface).chain(self.clean.iter_mut().map(|it| &mut it.surface))
    }

    fn look_soon(&mut self) {
        self.surfaces().for_each(WindowSurface::look_soon);
    }

    fn open_screen(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.screen.is_none() {
            self.controls.move_to_new_window(self.engine);
            let size = self.options.size.filter(|_| !self.options.is_clean);
            self.screen = Some(Screen::open(event_loop, size, &self.controls)?);
        }
        Ok(())
    }

    /// One that is open already is opened anew, at the same size.
    fn open_clean(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let size =
            self.clean.as_ref().map(|it| it.surface.size()).or(self.options.size.filter(|_| self.options.is_clean));
        let wants_alpha = self.engine.settings().output.backdrop == Backdrop::Clear;
        self.clean = Some(CleanWindow::open(event_loop, size, &self.styles, wants_alpha)?);
        Ok(())
    }

    /// Quits, unless that would lose data and the user has yet to be told so.
    fn request_quit(&mut self, event_loop: &ActiveEventLoop) {
        match self.engine.check_saved() {
            Err(unsaved) if self.announced_loss.as_ref() != Some(&unsaved) => {
                self.engine.send(Command::Notify(format!("Close again to quit, though {unsaved}")));
                self.announced_loss = Some(unsaved);
            }
            _ => event_loop.exit(),
        }
    }

    fn report(&self, outcome: Result<()>) {
        outcome.unwrap_or_else(|error| self.engine.send(Command::Notify(format!("{error:#}"))));
    }

    /// Sends it straight to the game, without waiting for a picture. Says whether it was the game's, or a new binding.
    fn press(&mut self, input: Input, is_down: bool, is_for_controls: bool) -> bool {
        if is_down && is_for_controls && self.controls.take_input(input) {
            self.look_soon();
            return true;
        }
        // A pad also plays a game that the main window covers, while the output's own window shows it.
        let is_blocked = is_for_controls
            && if input.is_key() {
                self.controls.has_keyboard()
            } else {
                self.controls.covers_output() && self.clean.is_none()
            };
        let focus = Focus::of(&self.engine.status()).filter(|_| !is_blocked);
        let was_taken = self.held.is_down(input);
        let commands = self.held.set(input, is_down, focus.as_ref());
        // The controls must see the release of a key whose press they saw.
        let is_taken = commands.is_some() && (is_down || was_taken);
        commands.into_iter().flatten().for_each(|command| self.engine.send(command));
        is_taken
    }

    fn press_key(&mut self, event: &KeyEvent, is_for_controls: bool) -> bool {
        let PhysicalKey::Code(key) = event.physical_key else { return false };
        match event.repeat {
            true => self.held.is_down(Input::Key(key)),
            false => self.press(Input::Key(key), event.state.is_pressed(), is_for_controls),
        }
    }

    fn redraw(&mut self, is_clean: bool) {
        self.is_signalled.store(false, Ordering::SeqCst);
        let settings = self.engine.settings();
        if self.styles.follow(&settings, self.engine.folders()) {
            self.look_soon();
        }
        let (engine, styles, controls) = (self.engine, &self.styles, &mut self.controls);
        // A device that goes in mid-picture makes the graphics libraries panic, which must not end the recordings.
        let drawn = panic::catch_unwind(AssertUnwindSafe(|| match is_clean {
            true => self.clean.as_mut().map(|clean| clean.redraw(engine, styles, &settings.output)),
            false => self.screen.as_mut().map(|screen| screen.redraw(engine, styles, controls)),
        }));
        match drawn {
            Ok(outcome) => self.report(outcome.unwrap_or(Ok(()))),
            Err(_) => self.surfaces().for_each(WindowSurface::lose_device),
        }
    }

    fn clean_event(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        let Some(clean) = &mut self.clean else { return };
        match event {
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => clean.click(),
            WindowEvent::ModifiersChanged(held) => {
                let command = held.state().control_key() || held.state().super_key();
                clean.modifiers = egui::Modifiers { shift: held.state().shift_key(), command, ..Default::default() };
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let name = match &event.logical_key {
                    Key::Named(named) => format!("{named:?}"),
                    key => key.to_text().unwrap_or_default().to_owned(),
                };
                match egui::Key::from_name(&name) {
                    Some(egui::Key::F11) if !event.repeat => clean.surface.toggle_fullscreen(),
                    Some(egui::Key::F5) if clean.modifiers.command => clean.surface.lose_device(),
                    Some(egui::Key::H | egui::Key::Escape) => {
                        let opened = self.open_screen(event_loop);
                        self.report(opened);
                    }
                    Some(key) => Controls::press_shortcut(key, clean.modifiers, self.engine),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn handle_request(&mut self, event_loop: &ActiveEventLoop, request: Request) -> Result<()> {
        match request {
            Request::OpenOutputWindow => self.open_clean(event_loop)?,
            Request::CloseOutputWindow => self.clean = None,
            Request::RestartGraphics => self.surfaces().for_each(WindowSurface::lose_device),
            Request::TrySound => self.sounds.play(Cue::Clear(4), self.engine.settings().sound),
        }
        self.look_soon();
        Ok(())
    }

    fn listen(&mut self) {
        let settings = self.engine.settings().sound;
        let is_heard = sound::IS_BUILT_IN && !settings.is_muted && self.engine.is_played_here(settings.is_for_all);
        self.sounds.listen(if is_heard { self.engine.on_air() } else { Vec::new() }, settings);
    }
}

impl ApplicationHandler<Signal> for Windows<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surfaces().next().is_some() {
            return;
        }
        // OBS's Game Capture follows the first window of a program that presents.
        let opened = if self.options.is_clean { self.open_clean(event_loop) } else { Ok(()) };
        let opened =
            opened.and_then(|()| if self.options.has_controls { self.open_screen(event_loop) } else { Ok(()) });
        if let Err(error) = opened {
            self.failure = Some(error);
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Quit => event_loop.exit(),
            Signal::Changed => self.listen(),
            Signal::Pad(PadNews::Button(button, is_down)) => {
                _ = self.press(Input::Pad(button), is_down, self.screen.is_some())
            }
            Signal::Pad(PadNews::Connected(names)) => self.controls.surroundings().pads = names,
        }
        self.look_soon();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let is_clean = self.clean.as_ref().is_some_and(|clean| clean.surface.window.id() == window);
        let Some(surface) = self.surfaces().find(|surface| surface.window.id() == window) else { return };
        surface.notice(&event);
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(is_clean),
            WindowEvent::CloseRequested | WindowEvent::Destroyed if is_clean => self.clean = None,
            // With `--clean`, the controls are only a visitor.
            WindowEvent::CloseRequested | WindowEvent::Destroyed if self.options.is_clean => self.screen = None,
            WindowEvent::CloseRequested => self.request_quit(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.press_key(event, !is_clean) => return,
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            WindowEvent::Focused(false) => {
                self.held.keys().into_iter().for_each(|key| _ = self.press(key, false, false))
            }
            _ => {}
        }
        match &mut self.screen {
            Some(screen) if !is_clean => screen.handle(&event),
            _ => self.clean_event(event_loop, &event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.dropped.is_empty() {
            Controls::open_files(std::mem::take(&mut self.dropped), self.engine);
        }
        let mut requests = self.controls.surroundings().requests.take();
        if let Some(clean) = &self.clean
            && !clean.has_tried_alpha
            && self.engine.settings().output.backdrop == Backdrop::Clear
        {
            requests.push(Request::OpenOutputWindow);
        }
        for request in requests {
            let outcome = self.handle_request(event_loop, request);
            self.clean.take_if(|_| outcome.is_err() && self.screen.is_some());
            self.report(outcome);
        }
        self.controls.surroundings().output_alpha = self.clean.as_ref().map(|clean| clean.surface.has_alpha());
        if self.surfaces().next().is_none() {
            return event_loop.exit();
        }
        let due = self.surfaces().filter_map(|surface| surface.poll(Instant::now())).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surfaces must go while the display is still connected.
        (self.screen, self.clean) = (None, None);
    }
}
