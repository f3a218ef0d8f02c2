//! Opens and closes the two windows, and hands each event to whoever it is for.

use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::event_loop::ControlFlow::{Wait, WaitUntil};
use winit::keyboard::{Key, PhysicalKey};
use winit::window::WindowId;

use super::input::{Focus, HeldInputs};
use super::main_window::MainWindow;
use super::output_window::OutputWindow;
use super::surface::WindowSurface;
use super::{Options, UserEvent};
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
    main: Option<MainWindow>,
    output: Option<OutputWindow>,
    held: HeldInputs,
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
        Ok(Self {
            engine,
            options,
            is_signalled,
            styles,
            controls,
            main: None,
            output: None,
            held: HeldInputs::default(),
            sounds: Sounds::default(),
            dropped: Vec::new(),
            announced_loss: None,
            failure: None,
        })
    }

    fn surfaces(&mut self) -> impl Iterator<Item = &mut WindowSurface> {
        self.main.iter_mut().map(|it| &mut it.surface).chain(self.output.iter_mut().map(|it| &mut it.surface))
    }

    fn redraw_soon(&mut self) {
        self.surfaces().for_each(WindowSurface::redraw_soon);
    }

    fn open_main(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.main.is_none() {
            self.controls.move_to_new_window(self.engine);
            let size = self.options.size.filter(|_| !self.options.is_clean);
            self.main = Some(MainWindow::open(event_loop, size, &self.controls)?);
        }
        Ok(())
    }

    /// One that is open already is opened anew, at the same size.
    fn open_output(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let size =
            self.output.as_ref().map(|it| it.surface.size()).or(self.options.size.filter(|_| self.options.is_clean));
        let wants_alpha = self.engine.settings().output.backdrop == Backdrop::Clear;
        self.output = Some(OutputWindow::open(event_loop, size, &self.styles, wants_alpha)?);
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
        if let Err(error) = outcome {
            self.engine.send(Command::Notify(format!("{error:#}")));
        }
    }

    /// Sends an input straight to the game, without waiting for a redraw. Breaks if the game or the key editor took it.
    fn press(&mut self, input: Input, is_down: bool, is_for_controls: bool) -> ControlFlow<()> {
        if is_down && is_for_controls && self.controls.take_input(input) {
            self.redraw_soon();
            return Break(());
        }
        // A pad also plays a game that the main window covers, while the output's own window shows it.
        let is_blocked = is_for_controls
            && if input.is_key() {
                self.controls.has_keyboard()
            } else {
                self.controls.covers_output() && self.output.is_none()
            };
        let focus = Focus::of(&self.engine.status()).filter(|_| !is_blocked);
        let was_taken = self.held.is_down(input);
        let commands = self.held.set(input, is_down, focus.as_ref());
        // The controls must see the release of a key whose press they saw.
        let is_taken = commands.is_some() && (is_down || was_taken);
        for command in commands.unwrap_or_default() {
            self.engine.send(command);
        }
        if is_taken { Break(()) } else { Continue(()) }
    }

    fn press_key(&mut self, event: &KeyEvent, is_for_controls: bool) -> ControlFlow<()> {
        let PhysicalKey::Code(key) = event.physical_key else { return Continue(()) };
        if event.repeat {
            return if self.held.is_down(Input::Key(key)) { Break(()) } else { Continue(()) };
        }
        self.press(Input::Key(key), event.state.is_pressed(), is_for_controls)
    }

    fn redraw(&mut self, is_output: bool) {
        self.is_signalled.store(false, Ordering::SeqCst);
        let settings = self.engine.settings();
        if self.styles.follow(&settings, self.engine.folders()) {
            self.redraw_soon();
        }
        let (engine, styles, controls) = (self.engine, &self.styles, &mut self.controls);
        // A device that is lost in the middle of a frame makes the graphics libraries panic, which must not end the recordings.
        let drawn = panic::catch_unwind(AssertUnwindSafe(|| {
            if is_output {
                self.output.as_mut().map(|output| output.redraw(engine, styles, &settings.output))
            } else {
                self.main.as_mut().map(|main| main.redraw(engine, styles, controls))
            }
        }));
        match drawn {
            Ok(outcome) => self.report(outcome.unwrap_or(Ok(()))),
            Err(_) => self.surfaces().for_each(WindowSurface::lose_device),
        }
    }

    fn output_event(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        let Some(output) = &mut self.output else { return };
        match event {
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => output.click(),
            WindowEvent::ModifiersChanged(held) => {
                let command = held.state().control_key() || held.state().super_key();
                output.modifiers = egui::Modifiers { shift: held.state().shift_key(), command, ..Default::default() };
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let name = match &event.logical_key {
                    Key::Named(named) => format!("{named:?}"),
                    key => key.to_text().unwrap_or_default().to_owned(),
                };
                match egui::Key::from_name(&name) {
                    Some(egui::Key::F11) if !event.repeat => output.surface.toggle_fullscreen(),
                    Some(egui::Key::F5) if output.modifiers.command => output.surface.lose_device(),
                    Some(egui::Key::H | egui::Key::Escape) => {
                        let opened = self.open_main(event_loop);
                        self.report(opened);
                    }
                    Some(key) => Controls::press_shortcut(key, output.modifiers, self.engine),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn handle_request(&mut self, event_loop: &ActiveEventLoop, request: Request) -> Result<()> {
        match request {
            Request::OpenOutputWindow => self.open_output(event_loop)?,
            Request::CloseOutputWindow => self.output = None,
            Request::RestartGraphics => self.surfaces().for_each(WindowSurface::lose_device),
            Request::TrySound => self.sounds.play(Cue::Clear(4), self.engine.settings().sound),
        }
        self.redraw_soon();
        Ok(())
    }

    fn play_sounds(&mut self) {
        let settings = self.engine.settings().sound;
        let is_audible = sound::IS_BUILT_IN && !settings.is_muted && self.engine.is_played_here(settings.is_for_all);
        self.sounds.listen(if is_audible { self.engine.on_air() } else { Vec::new() }, settings);
    }
}

impl ApplicationHandler<UserEvent> for Windows<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surfaces().next().is_some() {
            return;
        }
        // OBS's Game Capture follows the first window of a program that presents.
        let opened = if self.options.is_clean { self.open_output(event_loop) } else { Ok(()) };
        let opened = opened.and_then(|()| if self.options.has_controls { self.open_main(event_loop) } else { Ok(()) });
        if let Err(error) = opened {
            self.failure = Some(error);
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Quit => event_loop.exit(),
            UserEvent::Changed => self.play_sounds(),
            UserEvent::Pad(PadNews::Button(button, is_down)) => {
                _ = self.press(Input::Pad(button), is_down, self.main.is_some())
            }
            UserEvent::Pad(PadNews::Connected(names)) => self.controls.surroundings().pads = names,
        }
        self.redraw_soon();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let is_output = self.output.as_ref().is_some_and(|output| output.surface.window.id() == window);
        let Some(surface) = self.surfaces().find(|surface| surface.window.id() == window) else { return };
        surface.notice(&event);
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(is_output),
            WindowEvent::CloseRequested | WindowEvent::Destroyed if is_output => self.output = None,
            // With `--clean`, closing the control window does not quit.
            WindowEvent::CloseRequested | WindowEvent::Destroyed if self.options.is_clean => self.main = None,
            WindowEvent::CloseRequested => self.request_quit(event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if self.press_key(event, !is_output).is_break() =>
            {
                return;
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            WindowEvent::Focused(false) => {
                for key in self.held.keys() {
                    _ = self.press(key, false, false);
                }
            }
            _ => {}
        }
        match &mut self.main {
            Some(main) if !is_output => main.handle(&event),
            _ => self.output_event(event_loop, &event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.dropped.is_empty() {
            Controls::open_files(std::mem::take(&mut self.dropped), self.engine);
        }
        let mut requests = self.controls.surroundings().requests.take();
        if let Some(output) = &self.output
            && !output.has_tried_alpha
            && self.engine.settings().output.backdrop == Backdrop::Clear
        {
            requests.push(Request::OpenOutputWindow);
        }
        for request in requests {
            let outcome = self.handle_request(event_loop, request);
            self.output.take_if(|_| outcome.is_err() && self.main.is_some());
            self.report(outcome);
        }
        self.controls.surroundings().output_alpha = self.output.as_ref().map(|output| output.surface.has_alpha());
        if self.surfaces().next().is_none() {
            return event_loop.exit();
        }
        let due = self.surfaces().filter_map(|surface| surface.poll(Instant::now())).min();
        event_loop.set_control_flow(due.map_or(Wait, WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surfaces must go while the display is still connected.
        self.main = None;
        self.output = None;
    }
}
