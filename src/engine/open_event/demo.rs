//! The built-in event: eight bots from qualifying to a champion, in a few minutes.
//!
//! It is run as a real one is, by orders and by frames from its stations. The games are whole, and
//! are cut to their best moments by sending the rest at once. Nothing of it is saved.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::host::EventLog;
use super::{EventOrder, OpenEvent};
use crate::engine::Shared;
use crate::game::tetris::{Console, Frame, Level, Rules, Score, Setup};
use crate::game::{Millis, Region};
use crate::jobs::Stop;
use crate::source::{Connection, Introduction, PlayerKey, Protocol, Sink, Source, demo};
use crate::stats::Analysis;
use crate::timeline::{Origin, Stamped};
use crate::tournament::{
    Action, Author, Awarding, EventRules, Format, Journal, JournalEntry, Level39, Match, PlayerId, Round, Scene,
    Station, StationId,
};

const BOTS: [&str; 8] = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel"];
/// The piece sets of the final's three games: a chase-down that is won, one that is lost, and a decider.
const FINAL: [[u16; 2]; 3] = [[4, 19], [6, 55], [22, 46]];
const BOT: Protocol = Protocol { name: "Demo bot", origin: Origin::Bot };
const COUNTDOWN_SECONDS: u8 = 3;
const STEP: Millis = Millis(16);
const MID_GAME: Range<Millis> = Millis(240_000)..Millis(248_000);
/// When a mishap comes, and for how long a station is then unplugged.
const OUTAGE: Range<Millis> = Millis(242_000)..Millis(244_000);

pub(super) fn journal() -> Journal {
    let rules = EventRules {
        qualifying: Format::MeanOfBest { games: 2 },
        minutes: Some(2),
        bracket: BOTS.len() as u8,
        best_of: 1,
        final_best_of: 3,
        level_39: Level39::DoubleSpeed,
        awarding: Awarding::Automatic,
        arming: true,
        countdown_seconds: COUNTDOWN_SECONDS,
        start_level: Some(18),
        ..EventRules::default()
    };
    let actions = [
        Action::Create { name: "Stackcast Demo Cup".to_owned(), rules },
        Action::AddPlayers { names: BOTS.map(|name| format!("Bot {name}")).into(), details: Vec::new() },
    ];
    Journal::replay(actions.map(|action| JournalEntry::new(jiff::Timestamp::now(), Author::Desk, action)))
}

pub(super) struct DemoEvent {
    pub shared: Arc<Shared>,
    /// How many times as short its waits are.
    pub pace: u32,
}

impl Source for DemoEvent {
    const THREAD_NAME: &str = "demo event";

    fn run(self, sink: &Sink, stop: &Stop) {
        Demo { shared: &self.shared, sink, stop, pace: self.pace.max(1), games: 0, connections: HashMap::new() }.run();
    }
}

/// What goes wrong in the middle of a round.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DemoFault {
    Outage,
    Crash,
}

/// Every step gives `None` once the demo is closed.
struct Demo<'a> {
    shared: &'a Shared,
    sink: &'a Sink,
    stop: &'a Stop,
    connections: HashMap<StationId, Option<Connection>>,
    pace: u32,
    games: u16,
}

struct BotGame {
    station: Station,
    id: u16,
    frames: Vec<Frame>,
    sent: usize,
    end: Millis,
}

impl Demo<'_> {
    fn run(&mut self) -> Option<()> {
        self.order(EventOrder::AddStations { count: BOTS.len() })?;
        self.order(EventOrder::FillStations {})?;
        self.act(Action::StartClock)?;
        let everybody: Vec<PlayerId> = self.journal()?.event().players.iter().map(|player| player.id).collect();
        for fault in [None, Some(DemoFault::Outage)] {
            self.say("Qualifying: each bot plays two games, and the standings follow by themselves.")?;
            self.play(&everybody, fault)?;
        }
        self.act(Action::EndClock)?;
        self.say("The standings will seed the bracket.")?;
        self.show(Scene::Standings, 5)?;
        let last = self.journal()?.event().games.last().map(|game| game.id)?;
        self.act(Action::Correct { game: last, score: Some(Score(0)) })?;
        self.say("The organizer corrects Bot Hotel's second game to 0, and the standings change.")?;
        self.wait(Millis(5000))?;
        self.order(EventOrder::Undo {})?;
        self.say("That was a mistake, and Undo takes it back. The Log page has both.")?;
        self.wait(Millis(5000))?;
        self.order(EventOrder::Draw {})?;
        // A viewer may have taken a hand, so each round goes by the event as it stands.
        for _ in 0..BOTS.len() * 2 {
            let journal = self.journal()?;
            let ready: Vec<&Match> = journal.event().matches.iter().filter(|it| it.is_ready()).collect();
            if ready.is_empty() {
                break;
            }
            self.say("Matches: the referee arms each game, the higher score gets the heart, and winners move on.")?;
            if !ready.iter().all(|it| it.is_called) {
                self.show(Scene::Bracket, 5)?;
            }
            ready.iter().try_for_each(|it| self.act(Action::Arm { r#match: it.id }))?;
            self.wait(Millis(u32::from(COUNTDOWN_SECONDS) * 1000 + 500))?;
            let players: Vec<PlayerId> = ready.iter().flat_map(|it| it.players).flatten().collect();
            self.play(&players, (ready.len() == 2).then_some(DemoFault::Crash))?;
        }
        self.say("The event is over. Its final places, bracket and records can be exported under Set-up.")?;
        self.show(Scene::Records, 9)?;
        self.show(Scene::Bracket, 6)?;
        self.show(Scene::Placements, 0)
    }

    fn with<T>(&self, work: impl FnOnce(&mut OpenEvent) -> T) -> Option<T> {
        if self.stop.is_set() { None } else { self.shared.change_event(work).ok() }
    }

    fn journal(&self) -> Option<Arc<Journal>> {
        self.with(|event| Arc::clone(&event.journal))
    }

    /// A refusal is passed over: it can only follow from what a viewer did.
    fn order(&self, order: EventOrder) -> Option<()> {
        self.with(|event| drop(event.carry_out(order)))
    }

    fn act(&self, action: Action) -> Option<()> {
        self.order(EventOrder::Act(action))
    }

    fn say(&self, narration: &'static str) -> Option<()> {
        self.with(|event| event.narration = narration)
    }

    /// Forgets all but the log, and opens the event from that, as after a crash.
    fn crash(&mut self) -> Option<()> {
        let journal = Journal::replay(self.journal()?.lines().iter().map(|line| line.entry.clone()));
        self.connections.clear();
        self.shared.replace_event(Some(EventLog::new(journal, None)));
        self.say("As after a crash, the event has reopened from its log. The games go on when the stations are back.")?;
        self.wait(Millis(4000))
    }

    fn wait(&self, span: Millis) -> Option<()> {
        self.stop.sleep(Duration::from(span) / self.pace).continue_value()
    }

    fn show(&self, scene: Scene, seconds: u32) -> Option<()> {
        self.act(Action::Show { scene })?;
        self.wait(Millis(seconds * 1000))
    }

    fn prepare(&mut self, station: &Station, pieces: Option<u16>) -> Option<BotGame> {
        self.games += 1;
        let setup = Setup::after_menus(pieces.unwrap_or(self.games) * 97);
        let double_speed_level = Some(Rules::DOUBLE_SPEED_LEVEL);
        let rules = Rules { start_level: Level(18), double_speed_level, ..Rules::default() };
        let game = demo::bot_game(Console::new(Region::Ntsc, rules, setup));
        let end = Analysis::of(&game).stats().end.map_or(Millis(0), |(_, at)| at);
        (!self.stop.is_set()).then(|| BotGame {
            station: station.clone(),
            id: self.games + 1,
            frames: game.frames,
            sent: 0,
            end,
        })
    }

    fn play(&mut self, players: &[PlayerId], fault: Option<DemoFault>) -> Option<()> {
        let journal = self.journal()?;
        let stations = players.iter().filter_map(|&player| journal.event().station_of(player));
        let decider = journal.event().matches.iter().find(|it| it.round == Round::FINAL && it.is_live());
        let chosen = decider.and_then(|it| FINAL.get(it.match_games.len()));
        let pieces = |index: usize| chosen?.get(index).copied();
        let mut games: Vec<BotGame> =
            stations.enumerate().map(|(index, station)| self.prepare(station, pieces(index))).collect::<Option<_>>()?;
        let mut time = Millis(0);
        for scene in highlights(&games) {
            time = time.max(scene.start);
            while time < scene.end {
                match fault.filter(|_| (time..time + STEP).contains(&OUTAGE.start)) {
                    Some(DemoFault::Outage) => {
                        self.say("Station 1 is unplugged for two seconds, and keeps its game.")?
                    }
                    Some(DemoFault::Crash) => self.crash()?,
                    None => {}
                }
                for (index, game) in games.iter_mut().enumerate() {
                    if fault == Some(DemoFault::Outage) && index == 0 && OUTAGE.contains(&time) {
                        self.connections.remove(&game.station.id);
                    } else {
                        self.send(game, time);
                    }
                }
                self.wait(STEP)?;
                time = time + STEP;
            }
        }
        self.wait(Millis(7000))
    }

    fn send(&mut self, game: &mut BotGame, until: Millis) {
        let connection = self.connections.entry(game.station.id).or_default();
        let key = PlayerKey::of_secret(game.station.secret.reveal());
        while let Some(&frame) = game.frames.get(game.sent).filter(|frame| frame.time <= until) {
            let stamped = Stamped { game_id: Some(game.id), clock: Some(frame.time.0), frame };
            // A station that a viewer has removed refuses its bot.
            let _ = self.sink.send_or_connect(connection, Introduction::local(BOT, key), stamped.into());
            game.sent += 1;
        }
    }
}

/// The start, the middle, the first top-out, the end of a chase-down between two, and the last top-out.
fn highlights(games: &[BotGame]) -> Vec<Range<Millis>> {
    let first = games.iter().min_by_key(|game| game.end);
    let last = games.iter().max_by_key(|game| game.end);
    let Some((first, last)) = first.zip(last) else { return Vec::new() };
    let target = first.frames.last().and_then(|frame| frame.score);
    let passed = last.frames.iter().find(|frame| games.len() == 2 && frame.time > first.end && frame.score > target);
    let moments = [Some(first.end), passed.map(|frame| frame.time), Some(last.end)];
    let mut scenes = vec![Millis(0)..Millis(4000)];
    scenes.extend((last.end > MID_GAME.end).then_some(MID_GAME));
    scenes.extend(moments.into_iter().flatten().map(|at| at - Millis(4000)..at + Millis(4000)));
    scenes.sort_by_key(|scene| scene.start);
    scenes
}
