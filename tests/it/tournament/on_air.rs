//! What contests draw, checked on the draw lists.

use std::sync::{Arc, LazyLock};

use serde_json::json;
use stackcast::config::outputs::SceneKind;
use stackcast::engine::Command;
use stackcast::format::font_map;
use stackcast::game::flipull::stages::Stages;
use stackcast::game::tetris::{Console, Level, Rules, Score, Setup};
use stackcast::game::{Millis, Region};
use stackcast::overlay::{Layout, OverlayPainter, Painted, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::demo::{self, bot_game};
use stackcast::source::file::load;
use stackcast::source::flipull_line;
use stackcast::stats::Analysis;
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::tournament::{ClockState, EventRules, GameStats, Level39, PlayerId, Side, StationId};
use stackcast::view::{
    Advice, AnyView, EventBoard, Hearts, MatchContext, Pairing, PlayerContext, Snapshot, TetrisView,
};

use super::stations::{event_of, order, station, two_stations};
use super::{BOT_GAMES, Paper, rules, score_of};
use crate::layouts::{assert_tidy, texts};
use crate::support::{outside_data, skip, wait_for};

/// Whole bot games from level 18.
static LONG_GAMES: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    (1..=8).map(|game| bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(game * 97)))).collect()
});

fn seats_at<'a>(games: impl IntoIterator<Item = &'a Recording>, time: Option<Millis>) -> Vec<AnyView> {
    let mut playback = Playback::new(games.into_iter().map(|game| vec![AnyRecording::Tetris(game.clone())]).collect());
    let time = time.unwrap_or(playback.end());
    playback.seek(time);
    playback.views(time)
}

fn paint(on_air: &Snapshot, size: Size) -> Painted {
    let shot = Shot { snapshot: on_air, layout: &Layout::built_in("full").unwrap(), size, transparent: false };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    painted
}

fn shown(on_air: &Snapshot) -> Vec<String> {
    texts(&paint(on_air, Size::FULL_HD)).into_iter().map(|(text, _)| text).collect()
}

#[track_caller]
fn assert_shows(seats: Vec<AnyView>, match_context: MatchContext, expected: &[&str]) {
    let shown = shown(&Snapshot::new(seats, match_context));
    expected
        .iter()
        .for_each(|text| assert!(shown.iter().any(|shown| shown == text), "`{text}` is not among {shown:?}"));
}

fn end_of(game: &Recording) -> Millis {
    Analysis::of(game).stats().end.unwrap().1
}

#[test]
fn two_real_games_are_a_match_with_a_summary() {
    let Some(folder) = outside_data("ngf") else { return };
    let games =
        ["gamescout_941k.ngf", "jounce_1.6M.ngf"].map(|name| load(&folder.join(name), Region::Ntsc).unwrap().games);
    let games = games.each_ref().map(|games| games[0].tetris().unwrap());
    let figures = ["941,540", "1,627,720", "24+2.36", "559,420", "695,460", "57%", "60%"];
    assert_shows(
        seats_at(games, None),
        MatchContext::default(),
        &[&figures[..], &["WINNER", "by 686,180", "jounce_1.6M"]].concat(),
    );
    let stop = MatchContext { level_39: Level39::StopPlaying, ..MatchContext::default() };
    assert_shows(seats_at(games, None), stop, &["COUNTED", "1,549,500", "True 1,627,720", "by 607,960"]);
}

#[test]
fn bot_games_show_a_chase_down_that_is_won_and_one_that_is_lost() {
    let games: Vec<(&Recording, Millis)> = LONG_GAMES.iter().map(|game| (game, end_of(game))).collect();
    for is_won in [true, false] {
        let pairs = games.iter().flat_map(|&ahead| games.iter().map(move |&chaser| (ahead, chaser)));
        let mut chases = pairs.filter_map(|((ahead, at), (chaser, end))| {
            let at = at + Millis(500);
            let score = chaser.frames.iter().rfind(|frame| frame.time <= at)?.score?;
            let is_chase = end > at && score < score_of(ahead);
            (is_chase && is_won == (score_of(chaser) > score_of(ahead))).then_some(([ahead, chaser], at, score))
        });
        let (pair, at, score) = chases.next().unwrap();
        let [target, last] = pair.map(score_of);
        let to_go = format!("{} to go", Score(target.0 + 1 - score.0));
        assert_shows(
            seats_at(pair, Some(at)),
            MatchContext::default(),
            &["CHASE-DOWN", &to_go, &target.to_string(), "TETRISES NEEDED"],
        );
        let outcome = format!(
            "Chase-down {} by {}",
            if is_won { "won" } else { "falls short" },
            Score(last.0.abs_diff(target.0))
        );
        assert_shows(seats_at(pair, None), MatchContext::default(), &[&outcome]);
    }
}

#[test]
fn a_finished_game_stays_on_air_while_its_player_starts_another() {
    let (engine, _data) = two_stations(EventRules { start_seconds: 600, ..EventRules::default() });
    order(&engine, json!({"do": "draw"}));
    order(&engine, json!({"do": "call", "match": 1}));
    let [mut ahead, mut chaser] = [0, 1].map(|index| station(&engine, index));
    let has_sent = |frames: [usize; 2]| {
        let sent = || {
            engine
                .status()
                .slots
                .iter()
                .map(|seat| seat.source.as_ref().map_or(0, |source| source.frames as usize))
                .collect::<Vec<_>>()
        };
        wait_for("the frames", || (sent() == frames).then_some(()));
    };
    chaser.send(2, &BOT_GAMES[1].frames[..50]);
    has_sent([0, 50]);
    ahead.send(2, &BOT_GAMES[0].frames);
    ahead.send(3, &BOT_GAMES[2].frames[..50]);
    has_sent([BOT_GAMES[0].frames.len() + 50, 50]);
    wait_for("the event to take the game", || {
        shown(&engine.snapshot()).iter().any(|it| it == "CHASE-DOWN").then_some(())
    });
    let Snapshot { players: seats, match_context, .. } = engine.snapshot();
    assert_shows(
        seats,
        match_context,
        &["CHASE-DOWN", &score_of(&BOT_GAMES[0]).to_string(), "Bot A", "FINAL · BEST OF 5"],
    );
}

#[test]
fn the_output_shows_a_warm_up_a_countdown_only_the_corrected_score_and_the_final_places() {
    let (engine, _data) = two_stations(rules("arming: true, countdown_seconds: 60, final_best_of: 1"));
    let wait_for_text =
        |text: &str| wait_for(text, || Some(shown(&engine.snapshot())).filter(|it| it.iter().any(|it| it == text)));
    order(&engine, json!({"do": "draw"}));
    order(&engine, json!({"do": "call", "match": 1}));
    let mut stations = [0, 1].map(|index| station(&engine, index));
    stations[0].send(2, &BOT_GAMES[2].frames[..200]);
    assert!(wait_for_text("Warm-up").contains(&"WARM-UP".to_owned()));
    wait_for("the warm-up", || (event_of(&engine).games.len() == 1).then_some(()));
    order(&engine, json!({"do": "arm", "match": 1}));
    assert!(!wait_for_text("Get ready").iter().any(|text| text.contains("WARM-UP")));
    assert!(engine.snapshot().match_context.entrants.iter().all(|it| it.countdown > Some(Millis(0))));

    for (index, station) in stations.iter_mut().enumerate() {
        station.send(3, &LONG_GAMES[index].frames);
        wait_for("its end", || event_of(&engine).games.get(index + 1)?.figures.clone().filter(|it| it.is_whole));
    }
    order(&engine, json!({"do": "correct", "game": 2, "score": 123_456}));
    let (wrong, stats) = (score_of(&LONG_GAMES[0]), Analysis::of(&LONG_GAMES[0]).stats().clone());
    let mut gone = vec![wrong.to_string(), stats.milestone(stackcast::stats::Target::Transition).unwrap().to_string()];
    gone.extend(stats.maxout.map(|(maxout, _)| maxout.level_lines().to_string()));
    for scene in [SceneKind::Matches, SceneKind::Stations, SceneKind::EventRecords] {
        engine.execute(Command::show_on_main(scene)).unwrap();
        let live = wait_for_text("123,456");
        let Snapshot { players, match_context, .. } = engine.snapshot();
        let settled = shown(&Snapshot::new(players.into_iter().map(AnyView::settled).collect(), match_context));
        assert!(!live.iter().chain(&settled).any(|text| gone.iter().any(|gone| text.contains(gone))), "{scene:?}");
    }
    order(&engine, json!({"do": "award", "match": 1, "winner": 2, "game": 2}));
    engine.execute(Command::show_on_main(SceneKind::Standings)).unwrap();
    let places = wait_for_text("FINAL PLACES");
    assert_eq!(places[places.iter().position(|text| text == "1st").unwrap() + 1], "Bot B");
}

#[test]
fn an_events_match_is_not_shown_in_a_lone_streamers_layout() {
    let snapshot = Snapshot::new(seats_at(&BOT_GAMES[..2], None), player_context(2, 1, ""));
    let shot = Shot {
        snapshot: &snapshot,
        layout: &Layout::built_in("streamer").unwrap(),
        size: Size::FULL_HD,
        transparent: false,
    };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    assert_eq!(texts(&painted).into_iter().map(|(text, _)| text).collect::<Vec<_>>(), shown(&snapshot));
}

fn name(index: usize) -> String {
    let names = [
        "W".repeat(37),
        "積み上げるボット".to_owned(),
        "Bot".to_owned(),
        "쌓는 봇 堆叠机器人".to_owned(),
        "Бот с очень длинным именем".to_owned(),
    ];
    format!("{} {index}", names[index % names.len()])
}

/// An event of `players`, with `wins` hearts given.
fn player_context(players: usize, wins: usize, format: &str) -> MatchContext {
    let mut paper = Paper::named((0..players).map(name).collect(), rules(&format!("best_of: 1, {format}")));
    paper.act(json!({"do": "start_clock"}));
    let figures: Vec<GameStats> =
        LONG_GAMES.iter().map(|game| GameStats::of(Analysis::of(game).stats(), None)).collect();
    for (station, figures) in
        (1..players as u32).chain(1..players as u32 / 2).zip(figures.iter().cycle()).filter(|_| wins > 0)
    {
        let game = paper.begin(station);
        paper.act(json!({"do": "game_ended", "game": game, "figures": figures}));
    }
    if wins > 0 {
        paper.act(json!({"do": "enter_score", "player": 2, "score": 88_888_888}));
        paper.draw();
    }
    for win in 0..wins {
        let Some(next) = paper.event().matches.iter().find(|known| known.is_ready()).cloned() else { break };
        paper.act(json!({"do": "award", "match": next.id, "winner": next.players[usize::from(win % 3 == 1)]}));
    }
    MatchContext {
        event: Some((Arc::new(paper.event().results()), ClockState::Running(Some(Millis(5_432_000))))),
        ..MatchContext::default()
    }
}

/// Every layout, with long names and other scripts, at every stage of a game and with no game at all.
fn cases() -> Vec<(String, Snapshot)> {
    let mut cases = Vec::new();
    let sizes = [(2, 0), (2, 9), (4, 2), (8, 99), (13, 6), (16, 99), (17, 1), (32, 20), (64, 199), (100, 1)];
    let divisions =
        r#"divisions: [(name: "The first and the very best division", players: 8), (name: "Silver", players: 64)]"#;
    let formats = ["", "elimination: Double", &format!("third_place: true, {divisions}")];
    for ((players, wins), format) in sizes.into_iter().flat_map(|size| formats.map(|format| (size, format))) {
        let match_context = player_context(players, wins, format);
        let pages = match_context.event.as_ref().unwrap().0.bracket_pages().into_iter().map(EventBoard::Bracket);
        let others =
            [EventBoard::Standings(wins), EventBoard::Placements(0), EventBoard::Placements(1), EventBoard::Records];
        for board in pages.chain(others) {
            let match_context = MatchContext { board: Some(board), ..match_context.clone() };
            cases.push((format!("{board:?} {players} {wins} {format}"), Snapshot::new(Vec::new(), match_context)));
        }
    }
    let mut ends: Vec<Millis> = LONG_GAMES.iter().map(end_of).collect();
    ends.sort();
    let event = player_context(8, 1, "");
    let moments = [("early", Some(Millis(200_000))), ("late", Some(ends[4] + Millis(3000))), ("over", None)];
    let moments = moments.map(|(moment, time)| (moment, seats_at(&*LONG_GAMES, time)));
    for (moment, mut seats) in moments.into_iter().chain([("empty", vec![AnyView::Tetris(TetrisView::default()); 8])]) {
        for (index, seat) in seats.iter_mut().enumerate() {
            let AnyView::Tetris(seat) = seat else { continue };
            seat.header.player = name(index);
            if let Some(shown) = seat.shown.as_mut().filter(|_| index == 0 && moment == "early") {
                (shown.totals.score, shown.totals.level) = (Score(88_888_888), Level(255));
            }
        }
        let entrant = |index: u32| PlayerContext {
            player: Some(PlayerId(index + 1)),
            station: Some(StationId(index + 120)),
            ..PlayerContext::default()
        };
        let paired = |index: u8| PlayerContext {
            seed: Some(64 - index * 9),
            hearts: Some(Hearts { won: index % 3, needed: 3 + index / 6 * 2 }),
            ..PlayerContext::default()
        };
        let pairing = |index: usize| Pairing {
            stage: "Quarter-final · Best of 5".to_owned(),
            game: 4,
            counts: Some(moment != "empty"),
            winner: (moment == "over" && index == 1).then_some(Side::Left),
            ..Pairing::default()
        };
        let qualifying = MatchContext { is_qualifying: true, entrants: (0..8).map(entrant).collect(), ..event.clone() };
        let mut add = |kind: &str, count: usize, match_context: MatchContext| {
            cases.push((format!("{kind} {count} {moment}"), Snapshot::new(seats[..count].to_vec(), match_context)));
        };
        [2, 3, 4, 5, 8].into_iter().for_each(|count| add("files", count, MatchContext::default()));
        [1, 4, 7, 8].into_iter().for_each(|count| add("qualifying", count, qualifying.clone()));
        for matches in 1..=4 {
            let (entrants, pairings) = ((0..8).map(paired).collect(), (0..matches).map(pairing).collect());
            add(
                "matches",
                matches * 2,
                MatchContext { entrants, pairings, level_39: Level39::StopPlaying, ..event.clone() },
            );
        }
    }
    cases
}

/// A shorter and a longer game of Heaven, and a stage of Flipull cleared and barely begun, at `time`.
fn other_games(time: Millis) -> Vec<AnyView> {
    static GAMES: LazyLock<Vec<AnyRecording>> = LazyLock::new(|| {
        let heaven = |frames: usize| {
            let mut game = demo::heaven();
            game.frames.truncate(frames);
            AnyRecording::Mob4(game)
        };
        let flipull = |throws: usize| {
            let problem = Stages::built_in().advance(0).unwrap();
            let rows = Advice::now(&problem).best().unwrap().rows.clone();
            AnyRecording::Flipull(flipull_line::recording(problem, &rows[..throws.min(rows.len())]))
        };
        vec![heaven(3000), heaven(9000), flipull(99), flipull(1)]
    });
    let mut playback = Playback::new(GAMES.iter().map(|game| vec![game.clone()]).collect());
    playback.seek(time);
    playback.views(time)
}

#[test]
fn mob4_and_flipull_players_are_ranked_each_by_their_own_measure() {
    let on_air = Snapshot::new(other_games(Millis(120_000)), MatchContext::default());
    let painted = paint(&on_air, Size::FULL_HD);
    assert_tidy(&painted, Size::FULL_HD, "four games");
    let is_place = |text: &String| text.starts_with("BY ") || ["1st", "2nd"].contains(&text.as_str());
    let places: Vec<String> = shown(&on_air).into_iter().filter(is_place).collect();
    assert_eq!(places, ["2nd", "BY GRADE", "1st", "BY GRADE", "1st", "BY STAGES", "2nd", "BY STAGES"]);
}

#[test]
fn letters_that_the_built_in_fonts_lack_come_from_the_system() {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let has_kanji = |id| fonts.with_face_data(id, |file, index| font_map::covers(file, index, '積')) == Some(true);
    let Some(_) = fonts.faces().find(|face| has_kanji(face.id)).or_else(|| skip("a CJK font")) else { return };
    let mut seats = seats_at(&BOT_GAMES[..2], Some(Millis(0)));
    let AnyView::Tetris(seat) = &mut seats[0] else { unreachable!() };
    seat.header.player = "積み木".to_owned();
    let painted = paint(&Snapshot::new(seats, MatchContext::default()), Size::FULL_HD);
    let name = painted.output.shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text() == "積み木" => Some(text.galley.rows[0].glyphs.clone()),
        _ => None,
    });
    // Missing letters would all be one box.
    let pictures: Vec<_> = name.unwrap().iter().map(|glyph| glyph.uv_rect.min).collect();
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
}

#[test]
fn no_text_overlaps_another_or_leaves_its_panel() {
    for (case, on_air) in cases() {
        assert_tidy(&paint(&on_air, Size::FULL_HD), Size::FULL_HD, &case);
        let has_gaps = || shown(&on_air).iter().any(|text| text.contains("tetrises") || text.contains("Runway"));
        assert!(!on_air.match_context.is_qualifying || !has_gaps(), "{case}");
    }
}

#[test]
fn a_snapshot_holds_the_state_of_each_match_however_it_is_made() {
    let players = seats_at(&BOT_GAMES[..2], None);
    let scores = [0, 1].map(|index| i64::from(score_of(&BOT_GAMES[index]).0));
    let winner = if scores[0] > scores[1] { Side::Left } else { Side::Right };
    let match_context = MatchContext {
        pairings: vec![Pairing { counts: Some(true), ..Pairing::default() }],
        ..MatchContext::default()
    };
    let bare = Snapshot { players: players.clone(), match_context: match_context.clone(), ..Snapshot::default() };
    let built = stackcast::engine::SnapshotBuilder::for_export(None, false).build(bare);
    for snapshot in [built, Snapshot::new(players.clone(), match_context)] {
        let [state] = &snapshot.matches[..] else { panic!("two players make one match") };
        assert_eq!(state.verdict, Some(stackcast::tournament::Verdict::Won(winner)));
        assert_eq!(
            (state.players[0].lead.unwrap().points, state.players[winner as usize].place),
            (scores[0] - scores[1], 1)
        );
    }
    assert_eq!(Snapshot::from(players).everybody.players[1].lead.unwrap().points, scores[1] - scores[0]);
    assert!(Snapshot::from(other_games(Millis(1000))).matches.is_empty());
}

#[test]
fn after_a_restart_no_chase_down_is_made_up_for_a_station_that_is_not_back() {
    let mut seats = seats_at(&BOT_GAMES[..1], None);
    seats.push(AnyView::Tetris(TetrisView::default()));
    let pairings = vec![Pairing { game: 2, counts: Some(true), ..Pairing::default() }];
    let shown = shown(&Snapshot::new(seats, MatchContext { pairings, ..MatchContext::default() }));
    assert!(shown.iter().any(|text| text == "Back shortly") && !shown.iter().any(|text| text == "CHASE-DOWN"));
}
