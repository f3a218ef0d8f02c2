//! Opens and closes the windows, and hands each event to whoever it is for.

use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::{Key, PhysicalKey};
use winit::window::WindowId;

use super::input::{Focus, HeldInputs};
use super::main_window::MainWindow;
use super::output_window::{OutputWindow, backdrop_of};
use super::surface::WindowSurface;
use super::timer::Timer;
use super::{Options, UserEvent};
use crate::config::keymap::Input;
use crate::config::outputs::{MAIN, SceneKind};
use crate::config::preferences::{Backdrop, Preference};
use crate::engine::{Command, Engine};
use crate::fs::UnsavedError;
use crate::output::styles::OutputStyles;
use crate::sound::{self, Cue, Sounds};
use crate::source::pads::PadNews;
use crate::ui::{Controls, Request};

pub struct Windows<'a> {
    engine: &'a Engine,
    options: Options,
    /// A change has been signalled and not yet seen, so more signals would only pile up.
    is_signalled: Arc<AtomicBool>,
    proxy: EventLoopProxy<UserEvent>,
    timer: Timer,
    styles: OutputStyles,
    controls: Controls,
    main: Option<MainWindow>,
    outputs: Vec<OutputWindow>,
    held: HeldInputs,
    sounds: Sounds,
    /// Files dropped together come one event at a time.
    dropped: Vec<PathBuf>,
    /// What the user has been told that quitting would lose. Closing again then quits.
    announced_loss: Option<UnsavedError>,
    pub failure: Option<anyhow::Error>,
}

impl<'a> Windows<'a> {
    pub fn new(
        engine: &'a Engine,
        options: Options,
        is_signalled: Arc<AtomicBool>,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Result<Self> {
        let styles = OutputStyles::new(&engine.settings(), engine.folders())?;
        let controls = Controls::new(engine, options.page, options.hide_controls)?;
        let waker = proxy.clone();
        let timer = Timer::start(move || waker.send_event(UserEvent::Timer).unwrap_or_default())?;
        Ok(Self {
            engine,
            timer,
            options,
            is_signalled,
            proxy,
            styles,
            controls,
            main: None,
            outputs: Vec::new(),
            held: HeldInputs::default(),
            sounds: Sounds::default(),
            dropped: Vec::new(),
            announced_loss: None,
            failure: None,
        })
    }

    fn surfaces(&mut self) -> impl Iterator<Item = &mut WindowSurface> {
        self.main.iter_mut().map(|it| &mut it.surface).chain(self.outputs.iter_mut().map(|it| &mut it.surface))
    }

    fn redraw_soon(&mut self) {
        self.surfaces().for_each(WindowSurface::redraw_soon);
    }

    /// Asks for the redraws that are due. On Windows `about_to_wait` is not called while a window is dragged, so each
    /// redraw and each user event ends with this too.
    fn schedule_redraws(&mut self) {
        let due = self.surfaces().filter_map(|surface| surface.poll(Instant::now())).min();
        self.timer.set(due);
    }

    /// Brings the controls to the front, with the files of a launch.
    fn open_files(&mut self, event_loop: &ActiveEventLoop, paths: Vec<PathBuf>) -> Result<()> {
        self.open_main(event_loop)?;
        self.dropped.extend(paths);
        if let Some(main) = &self.main {
            main.surface.window.set_minimized(false);
            main.surface.window.focus_window();
        }
        Ok(())
    }

    /// With controls there is a private place for what is opened or played.
    fn open_main(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.main.is_none() {
            self.controls.move_to_new_window(self.engine)?;
            let size = self.options.size.filter(|_| !self.options.is_clean);
            self.main = Some(MainWindow::open(event_loop, self.proxy.clone(), size, self.engine, &self.controls)?);
            self.engine.send(Command::SetPrivate(true));
        }
        Ok(())
    }

    /// A size from the command line holds for this run only.
    fn close_main(&mut self) {
        let Some(main) = self.main.take() else { return };
        self.engine.send(Command::SetPrivate(false));
        let is_users_size = self.options.size.is_none() || self.options.is_clean;
        if let Some(size) =
            main.size_to_remember().filter(|&size| is_users_size && Some(size) != self.engine.settings().window.size)
        {
            self.engine.send(Command::Prefer(Preference::WindowSize(size)));
        }
    }

    /// One that is open already is opened anew, at the same size.
    fn open_output(&mut self, event_loop: &ActiveEventLoop, name: &str) -> Result<()> {
        let settings = self.engine.settings();
        let Some(output) = settings.find_output(name) else { return Ok(()) };
        let earlier = self.outputs.iter().find(|window| window.name == name).map(|window| window.surface.size());
        let size = earlier.or(self.options.size.filter(|_| self.options.is_clean && name == MAIN));
        let wants_alpha = backdrop_of(&settings, name) == Backdrop::Clear;
        let opened = OutputWindow::open(event_loop, &output, size, self.styles.of(name), wants_alpha);
        // If that has failed, the only window stays.
        if opened.is_ok() || self.main.is_some() {
            self.outputs.retain(|window| window.name != name);
        }
        self.outputs.push(opened?);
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
        // Input goes only to a game that can be seen: keys in the window that has them, and a pad in any.
        let status = self.engine.status();
        let shows_played = |window: &OutputWindow| {
            status.outputs.iter().any(|output| output.settings.name == window.name && output.scene == SceneKind::Played)
        };
        let in_controls = self.main.is_some() && self.controls.shows_played();
        let is_seen = match (input.is_key(), is_for_controls) {
            (true, true) => in_controls && !self.controls.is_typing(),
            (true, false) => self.outputs.iter().any(shows_played),
            (false, _) => in_controls || status.outputs.iter().any(|output| output.scene == SceneKind::Played),
        };
        let focus = Focus::of(&status).filter(|_| is_seen);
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

    /// `output` is the index of an output's window, or none for the control window.
    fn redraw(&mut self, output: Option<usize>) {
        self.is_signalled.store(false, Ordering::SeqCst);
        let settings = self.engine.settings();
        if self.styles.follow(&settings, self.engine.folders()) {
            self.redraw_soon();
        }
        let (engine, styles, controls) = (self.engine, &self.styles, &mut self.controls);
        // A device that is lost in the middle of a frame makes the graphics libraries panic, which must not end the recordings.
        let drawn =
            panic::catch_unwind(AssertUnwindSafe(|| match output.and_then(|index| self.outputs.get_mut(index)) {
                Some(window) => Some(window.redraw(engine, styles.of(&window.name), &settings)),
                None => self.main.as_mut().map(|main| main.redraw(engine, styles, controls)),
            }));
        match drawn {
            Ok(outcome) => self.report(outcome.unwrap_or(Ok(()))),
            Err(_) => self.surfaces().for_each(WindowSurface::lose_device),
        }
        self.schedule_redraws();
    }

    fn output_event(&mut self, event_loop: &ActiveEventLoop, index: usize, event: &WindowEvent) {
        let Some(output) = self.outputs.get_mut(index) else { return };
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
                    Some(key) => Controls::press_shortcut(key, output.modifiers, &output.name, self.engine),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn handle_request(&mut self, event_loop: &ActiveEventLoop, request: Request) -> Result<()> {
        match request {
            Request::OpenOutputWindow(name) => self.open_output(event_loop, &name)?,
            Request::CloseOutputWindow(name) => self.outputs.retain(|window| window.name != name),
            Request::RestartGraphics => self.surfaces().for_each(WindowSurface::lose_device),
            Request::TrySound => self.sounds.play(Cue::Clear(4), self.engine.settings().sound),
        }
        self.redraw_soon();
        Ok(())
    }

    fn play_sounds(&mut self) {
        let settings = self.engine.settings().sound;
        let is_audible = sound::IS_BUILT_IN && !settings.is_muted;
        self.sounds.listen(if is_audible { self.engine.audible(settings.is_for_all) } else { Vec::new() }, settings);
    }
}

impl ApplicationHandler<UserEvent> for Windows<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surfaces().next().is_some() {
            return;
        }
        // OBS's Game Capture follows the first window of a program that presents.
        let opened = if self.options.is_clean { self.open_output(event_loop, MAIN) } else { Ok(()) };
        let opened = opened.and_then(|()| if self.options.has_controls { self.open_main(event_loop) } else { Ok(()) });
        if let Err(error) = opened {
            self.failure = Some(error);
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Quit => event_loop.exit(),
            UserEvent::ScreenReader(event) => {
                if let Some(main) = &mut self.main {
                    main.handle_screen_reader(event.window_event);
                }
            }
            UserEvent::Timer => return self.schedule_redraws(),
            UserEvent::Open(paths) => {
                let opened = self.open_files(event_loop, paths);
                self.report(opened);
            }
            UserEvent::Changed => self.play_sounds(),
            UserEvent::Pad(PadNews::Button(button, is_down)) => {
                _ = self.press(Input::Pad(button), is_down, self.main.is_some())
            }
            UserEvent::Pad(PadNews::Connected(names)) => self.controls.surroundings().pads = names,
        }
        self.redraw_soon();
        self.schedule_redraws();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let output = self.outputs.iter().position(|output| output.surface.window.id() == window);
        let is_output = output.is_some();
        let Some(surface) = self.surfaces().find(|surface| surface.window.id() == window) else { return };
        surface.notice(&event);
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(output),
            WindowEvent::CloseRequested | WindowEvent::Destroyed if is_output => {
                return self.outputs.retain(|output| output.surface.window.id() != window);
            }
            // With `--clean`, closing the control window does not quit.
            WindowEvent::CloseRequested | WindowEvent::Destroyed if self.options.is_clean => self.close_main(),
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
        match (output, &mut self.main) {
            (Some(index), _) => self.output_event(event_loop, index, &event),
            (None, Some(main)) => main.handle(&event),
            (None, None) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.dropped.is_empty() {
            self.controls.open_files(std::mem::take(&mut self.dropped), self.engine);
        }
        let mut requests = self.controls.surroundings().requests.take();
        if !self.outputs.is_empty() {
            let settings = self.engine.settings();
            self.outputs.retain(|window| settings.find_output(&window.name).is_some());
            let needs_alpha = |window: &&OutputWindow| {
                !window.has_tried_alpha && backdrop_of(&settings, &window.name) == Backdrop::Clear
            };
            requests.extend(
                self.outputs.iter().filter(needs_alpha).map(|window| Request::OpenOutputWindow(window.name.clone())),
            );
        }
        for request in requests {
            let outcome = self.handle_request(event_loop, request);
            self.report(outcome);
        }
        self.controls.surroundings().output_windows =
            self.outputs.iter().map(|window| (window.name.clone(), window.surface.has_alpha())).collect();
        if self.surfaces().next().is_none() {
            return event_loop.exit();
        }
        self.schedule_redraws();
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surfaces must go while the display is still connected.
        self.close_main();
        self.outputs.clear();
    }
}
