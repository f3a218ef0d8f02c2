//! The controls, driven by their labels in a small window.

use egui::{Event, Key, Modifiers, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable, State};
use egui_kittest::{EventQueue, Node};
use stackcast::engine::{Command, Engine};
use stackcast::output::styles::OutputStyles;
use stackcast::ui::{Controls, Page};

use super::wait_for;

pub const WINDOW: Rect = Rect { min: egui::Pos2::ZERO, max: egui::pos2(1280.0, 720.0) };

/// The controls have an egui context of their own, so this stands in for the usual harness.
pub struct Screen {
    pub engine: Engine,
    pub styles: OutputStyles,
    pub controls: Controls,
    tree: Option<State>,
    pub events: EventQueue,
    time: f64,
}

impl Screen {
    pub fn open(engine: Engine, page: Page) -> Self {
        let styles = OutputStyles::new(&engine.settings(), engine.folders()).unwrap();
        let controls = Controls::new(&engine, page, false).unwrap();
        engine.send(Command::SetPrivate(true));
        controls.context().enable_accesskit();
        wait_for("the library", || Some(engine.library().snapshot()).filter(|it| it.is_loaded || it.fault.is_some()));
        let mut screen = Self { engine, styles, controls, tree: None, events: EventQueue::default(), time: 0.0 };
        screen.settle();
        screen
    }

    /// A pass for each event, and then a second's rest.
    pub fn settle(&mut self) {
        let events = std::mem::take(&mut *self.events.lock());
        for (events, pause) in events.into_iter().map(|event| (vec![event], 0.01)).chain(vec![(vec![], 0.4); 3]) {
            self.time += pause;
            let input =
                egui::RawInput { screen_rect: Some(WINDOW), time: Some(self.time), events, ..Default::default() };
            self.styles.follow(&self.engine.settings(), self.engine.folders());
            let (mut output, _) = self.controls.run(input, &self.engine, &self.styles);
            output.textures_delta.clear();
            self.tree = output.platform_output.accesskit_update.map(State::new);
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node::new(self.tree.as_ref().unwrap().root(), &self.events, 1.0)
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let node = self.root().get_all_by_label(label).last().unwrap();
        assert!(WINDOW.contains_rect(node.rect()), "{label} is out of the window");
        node.click();
        self.settle();
    }

    #[track_caller]
    pub fn click_containing(&mut self, text: &str) {
        self.root().get_all_by_label_contains(text).next().unwrap().click();
        self.settle();
    }

    /// For a menu, which is known by what it shows.
    #[track_caller]
    pub fn click_value(&mut self, value: &str) {
        self.root().get_by_value(value).click();
        self.settle();
    }

    /// Picks from the drop-down list with this name.
    #[track_caller]
    pub fn pick(&mut self, list: &str, option: &str) {
        self.root().get_by_role_and_label(Role::ComboBox, list).click();
        self.settle();
        self.root().get_all_by_role_and_label(Role::Button, option).last().unwrap().click();
        self.settle();
    }

    pub fn click_row(&mut self, index: usize, modifiers: Modifiers) {
        self.root().get_all_by_role(Role::Row).nth(index).unwrap().click_modifiers(modifiers);
        self.settle();
    }

    /// Replaces the text of the last field with this hint or label.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        let is_named = |node: &Node| {
            let node = node.accesskit_node();
            node.data().placeholder() == Some(name) || node.label().as_deref() == Some(name)
        };
        let field = self.root().get_all_by_role(Role::TextInput).rfind(is_named).expect(name);
        assert!(WINDOW.contains_rect(field.rect()), "{name} is out of the window");
        field.click();
        self.press(Key::A, Modifiers::COMMAND);
        self.press(Key::Backspace, Modifiers::NONE);
        self.events.lock().push(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.events.lock().extend([event(true), event(false)]);
        self.settle();
    }

    /// Presses or releases a key, with no rest after it.
    pub fn set_key(&mut self, key: Key, pressed: bool) {
        let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.events.lock().push(event);
    }

    pub fn click_at(&mut self, pos: egui::Pos2) {
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.events.lock().extend([Event::PointerMoved(pos), event(true), event(false)]);
        self.settle();
    }

    pub fn drag(&mut self, from: egui::Pos2, by: egui::Vec2) {
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        let (event, moved) =
            (|pos, pressed| Event::PointerButton { pos, button, pressed, modifiers }, Event::PointerMoved);
        self.events.lock().extend([moved(from), event(from, true), moved(from + by), event(from + by, false)]);
        self.settle();
    }

    pub fn has(&self, text: &str) -> bool {
        self.root().query_all_by_label_contains(text).next().is_some()
    }

    pub fn enter(&mut self, name: &str, path: &std::path::Path) {
        self.fill(name, path.to_str().unwrap());
        self.press(Key::Enter, Modifiers::NONE);
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) {
        wait_for(text, || {
            self.settle();
            self.has(text).then_some(())
        });
        // What has just come may have missed the part of the pass before it, which is yet to move.
        self.settle();
    }

    /// Waits until the rows hold these texts, in this order.
    #[track_caller]
    pub fn wait_for_rows(&mut self, texts: &[&str]) {
        wait_for(&format!("the rows {texts:?}"), || {
            self.settle();
            let rows = self.rows();
            (rows.len() == texts.len() && rows.iter().zip(texts).all(|(row, text)| row.contains(text))).then_some(())
        });
        self.settle();
    }

    pub fn rows(&self) -> Vec<String> {
        let label = |row: Node| row.accesskit_node().label();
        self.root().query_all_by_role(Role::Row).filter_map(label).collect()
    }
}
