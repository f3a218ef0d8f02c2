//! An order that takes long, as an undo does in a large event. Here it lasts until the test lets it end.

use std::sync::mpsc;

use crate::engine::{Engine, EventOrder, Overrides};
use crate::fs::Folders;
use crate::source::{Introduction, PlayerKey, Protocol, demo};
use crate::timeline::Stamped;

#[test]
fn a_whole_game_is_tracked_during_an_order_and_reaches_the_event_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::start(Folders::new(Some(folder.path())).unwrap(), Overrides::default()).unwrap();
    engine.execute(EventOrder::New { name: "Cup".to_owned(), rules: Default::default() }).unwrap();
    engine.execute(EventOrder::AddStations { count: 1 }).unwrap();
    let journal = || engine.status().event.unwrap().journal;
    let key = PlayerKey::of_secret(journal().event().stations[0].secret.reveal());
    let station = engine.sink().connect(Introduction::local(Protocol::NESTRIS_CHAMPS, key)).unwrap();
    let frames = demo::recording().frames;

    let ((begin, has_begun), (end, may_end)) = (mpsc::channel(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        let shared = &engine.shared;
        scope.spawn(move || shared.change_event(|_| begin.send(()).map(|()| may_end.recv())));
        has_begun.recv().unwrap();
        for &frame in &frames {
            station.send(Stamped { game_id: Some(2), clock: Some(frame.time.0), frame }.into()).unwrap();
        }
        engine.snapshot();
        assert!(engine.status().slots[0].is_over && journal().event().games.is_empty());
        drop(end);
    });

    engine.shared.record_station_reports();
    let scores: Vec<_> = journal().event().games.iter().map(|game| Some(game.figures.as_ref()?.score)).collect();
    assert_eq!(scores, [frames.last().unwrap().score]);
}
