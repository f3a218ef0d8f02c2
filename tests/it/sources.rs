//! What every live source gets from the engine, shown with one that exists only here.

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::game::mob4::Setup;
use stackcast::game::tetris::Frame;
use stackcast::jobs::Stop;
use stackcast::source::built_in::{BuiltIn, Mob4Core};
use stackcast::source::{Introduction, PlayerKey, Protocol, Sink, Source};
use stackcast::stats::Analysis;
use stackcast::timeline::{Header, Origin, Stamped};
use stackcast::view::AnyView;
use tempfile::TempDir;

use crate::support::{DEMO, wait_for};

/// Sends its frames at once, and then stays connected.
struct Scripted {
    frames: &'static [Frame],
    panics: bool,
}

impl Source for Scripted {
    const THREAD_NAME: &str = "scripted";

    fn run(self, sink: &Sink, stop: &Stop) {
        let protocol = Protocol { name: "Script", origin: Origin::Unknown };
        let connection = sink.connect(Introduction::local(protocol, PlayerKey::local(Self::THREAD_NAME, 0))).unwrap();
        for &frame in self.frames {
            connection.send(Stamped { game_id: Some(2), clock: Some(frame.time.0), frame }.into()).unwrap();
        }
        assert!(!self.panics, "the script fails");
        let _ = stop.sleep(std::time::Duration::from_secs(600));
    }
}

fn start(data: &TempDir) -> Engine {
    Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap()
}

#[test]
fn a_new_source_gets_a_slot_beside_a_built_in_core_and_dropping_it_disconnects() {
    let data = TempDir::new().unwrap();
    let (engine, frames) = (start(&data), &DEMO.frames[..1500]);
    let scripted = engine.sink().start(Scripted { frames, panics: false }).unwrap();
    wait_for("every frame", || engine.status().slots.pop()?.source.filter(|source| source.frames == 1500));
    let header = Header { player: "Bot".to_owned(), source: Origin::Bot, ..Header::default() };
    let (bot, _remote) = BuiltIn::new(Box::new(Mob4Core::new(header.for_mob4(Setup::default()))));
    let _bot = engine.sink().start(bot).unwrap();

    let totals = wait_for("both games", || match &engine.on_air()[..] {
        [AnyView::Tetris(left), AnyView::Mob4(right)] if right.stats.frames > 1 => Some(left.shown?.totals),
        _ => None,
    });
    assert_eq!(totals, Analysis::of_frames(frames).stats().totals);

    drop(scripted);
    let slots = engine.status().slots.into_iter().map(|slot| (slot.name, slot.source.is_some()));
    assert_eq!(slots.collect::<Vec<_>>(), [(engine.settings().name, false), ("Bot".to_owned(), true)]);
}

#[test]
fn a_source_that_panics_leaves_a_notice_and_its_game_on_air() {
    let data = TempDir::new().unwrap();
    let engine = start(&data);
    let _source = engine.sink().start(Scripted { frames: &DEMO.frames[..500], panics: true }).unwrap();
    wait_for("the notice", || engine.status().notices.into_iter().find(|it| it.text.contains("the script fails")));
    assert_eq!(engine.status().slots[0].source, None);
    assert!(engine.on_air()[0].tetris().unwrap().shown.is_some());
}
