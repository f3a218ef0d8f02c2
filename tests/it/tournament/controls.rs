//! The desk, driven by the mouse and the keyboard as an organizer would.

use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, pos2};
use stackcast::engine::Engine;
use stackcast::output::styles::Styles;
use stackcast::render::Size;
use stackcast::tournament::PlayerId;
use stackcast::ui::{Controls, Tab};
use tempfile::TempDir;

use super::stations::{engine_in, event_of};

struct Organizer<'a> {
    engine: &'a Engine,
    styles: Styles,
    controls: Controls,
    texts: Vec<(String, Rect)>,
    picture: Option<Size>,
}

impl Organizer<'_> {
    fn pass(&mut self, events: Vec<Event>) {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(Pos2::ZERO, pos2(1600.0, 1400.0))),
            events,
            ..RawInput::default()
        };
        let (mut output, outcome) = self.controls.run(input, self.engine, &self.styles);
        output.textures_delta.clear();
        // The output keeps its place and its size whatever the event controls show, so OBS can go on capturing it.
        let (_, size) = outcome.picture.unwrap();
        assert_eq!(*self.picture.get_or_insert(size), size);
        let text = |shape: &Shape| match shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2()))),
            _ => None,
        };
        self.texts = output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect();
    }

    fn sees(&mut self, words: &str) -> bool {
        (0..3).for_each(|_| self.pass(Vec::new()));
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    /// Clicks the last text that reads so.
    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        self.sees(words);
        let found = self.texts.iter().rfind(|(text, _)| text == words);
        let pos = found.unwrap_or_else(|| panic!("no `{words}` in {:?}", self.texts)).1.center();
        self.pass(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.pass(vec![Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }]);
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.pass(vec![Event::Paste(text.to_owned())]);
        self
    }
}

#[test]
fn a_newcomer_gets_from_nothing_to_a_champion_by_mouse() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let styles = Styles::new(&engine.settings(), engine.folders()).unwrap();
    let controls = Controls::new(&engine, styles.theme(), Tab::Event, false);
    let mut desk = Organizer { engine: &engine, styles, controls, texts: Vec::new(), picture: None };
    desk.click("The event's name").paste("Desk Cup").click("Create the event").click("Enter the players");
    desk.click("Type or paste a name a line").paste("Bot A\nボット\nbot a").click("Add these names");
    desk.click("Run").click("Add the stations").click("Add 4").click("Seat waiting players").click("2  ボット");
    let secret = event_of(&engine).stations[1].secret.reveal().to_owned();
    assert!(!desk.sees(&secret) && desk.click("Show").sees(&secret));

    desk.click("Players").click("ボット").click("A qualifying score").paste("soon").click("Enter");
    assert!(desk.sees("Write a score in digits"));
    desk.click("A qualifying score").paste("1,042,300").click("Enter").click("Run").click("Draw a bracket of 2");
    assert_eq!(event_of(&engine).seeds, [PlayerId(2), PlayerId(1)]);
    desk.click("Start the match").click("+").click("+").click("+");
    assert!(desk.sees("Champion: Bot A"));
    assert!(!desk.click("Undo").sees("Champion") && desk.click("Redo").sees("Champion"));
    assert!(desk.click("Log").sees("Entered 1,042,300 for ボット") && desk.click("Games").sees("1,042,300"));
    assert!(desk.click("Set-up").click("Close the event").sees("Desk Cup"));
}
