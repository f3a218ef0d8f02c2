//! Armed games, warm-ups, and what is flagged for the referee.

use serde_json::{Value, json};
use stackcast::game::Millis;
use stackcast::game::tetris::Frame;
use stackcast::source::file::load;
use stackcast::stats::Analysis;
use stackcast::tournament::{GameId, GameStats, RunningGames};

use super::{BOT_GAMES, Paper, rules};
use crate::support::{files_in, outside_data, short_bot_game, tetris};

/// A final of three games that has been started.
fn called(fields: &str) -> Paper {
    let mut paper = Paper::new(2, rules(&format!("arming: true, awarding: Automatic, final_best_of: 3, {fields}")));
    paper.draw();
    paper.act(json!({"do": "call", "match": 1}));
    paper
}

fn arm(paper: &mut Paper) {
    paper.seconds += 1;
    paper.act(json!({"do": "arm", "match": 1}));
}

#[test]
fn warm_ups_win_nothing_before_or_between_armed_games() {
    let mut paper = called("");
    let [warm_up, _] = paper.play([(1, 900), (2, 100)]);
    paper.play([(1, 900), (2, 100)]);
    assert!(paper.hearts(1) == [0, 0] && paper.event().is_warm_up(paper.event().game(GameId(warm_up)).unwrap()));
    arm(&mut paper);
    paper.play([(1, 100), (2, 200)]);
    paper.play([(1, 900), (2, 100)]);
    assert_eq!((paper.hearts(1), paper.event().matches[0].match_games.len()), ([0, 1], 1));
}

#[test]
fn a_game_that_was_under_way_at_the_arming_does_not_count() {
    let mut paper = called("");
    let early = paper.begin(1);
    arm(&mut paper);
    // One was held back by its station's delay, and one was joined in its middle.
    paper.act(json!({"do": "game_began", "station": 2, "ago_ms": 4000}));
    paper.act(json!({"do": "game_began", "station": 2, "ago_ms": 0, "joined": true}));
    let right = paper.begin(2);
    assert!(paper.event().matches[0].match_games.is_empty());
    assert!(!paper.event().is_warm_up(paper.event().game(GameId(right)).unwrap()));
    paper.seconds += 90;
    paper.end(early, 5, false);
    let left = paper.begin(1);
    assert_eq!(paper.event().matches[0].match_games[0].games, Some([GameId(left), GameId(right)]));
}

#[test]
fn a_player_cannot_choose_among_armed_games_but_may_undo_a_false_start() {
    let mut paper = called("");
    arm(&mut paper);
    let first = paper.begin(1);
    paper.end(first, 10, true);
    paper.begin(1);
    paper.begin(2);
    assert_eq!(paper.event().matches[0].match_games[0].games.unwrap()[0], GameId(first));

    let mut paper = called("");
    arm(&mut paper);
    let [false_start, right] = [1, 2].map(|station| paper.begin(station));
    paper.seconds += 4;
    paper.end(false_start, 0, false);
    let left = paper.begin(1);
    assert_eq!(paper.event().matches[0].match_games[0].games, Some([GameId(left), GameId(right)]));
}

#[test]
fn a_heart_goes_to_a_named_game_and_the_next_waits_for_it() {
    let mut paper = called("");
    arm(&mut paper);
    let [left, _] = paper.play([(1, 7), (2, 7)]);
    for refused in [json!({"do": "award", "match": 1, "winner": 1}), json!({"do": "arm", "match": 1})] {
        assert!(paper.attempt(refused).unwrap_err().to_string().contains("no winner yet"));
    }
    paper.act(json!({"do": "award", "match": 1, "winner": 1, "game": left}));
    assert_eq!(paper.journal.lines().last().unwrap().text, "Gave a heart to Bot 1 for game 1");
    arm(&mut paper);
    paper.act(json!({"do": "disarm", "match": 1}));
    paper.play([(1, 9), (2, 7)]);
    assert_eq!(paper.hearts(1), [1, 0]);
}

fn stats_of(frames: &[Frame]) -> Value {
    json!(GameStats::of(Analysis::of_frames(frames).stats(), None))
}

/// Plays an armed game with these stats. Returns its flags, and whether it got its heart by itself.
fn flags(fields: &str, stats: [Value; 2]) -> (Vec<String>, bool) {
    let mut paper = called(fields);
    arm(&mut paper);
    let games = [1, 2].map(|station| paper.begin(station));
    for (game, mut stats) in games.into_iter().zip(stats) {
        stats["score"] = json!(game);
        paper.act(json!({"do": "game_ended", "game": game, "figures": stats}));
    }
    let flags = paper.event().flags(&paper.event().games[0], &RunningGames::new());
    (flags.into_iter().map(|flag| flag.text).collect(), paper.hearts(1) != [0, 0])
}

#[test]
fn a_wrong_start_other_pieces_a_pause_and_practice_hold_the_heart() {
    let [own, other] = [0, 1].map(|index| stats_of(&BOT_GAMES[index].frames));
    let with = |key: &str, value: Value| {
        let mut changed = own.clone();
        changed[key] = value;
        changed
    };
    // A capture has missed the first piece, and misread another.
    let mut misread = own["pieces"].as_str().unwrap()[1..].to_owned();
    misread.replace_range(9..10, if &misread[9..10] == "O" { "T" } else { "O" });
    assert_eq!(
        flags("start_level: 29, same_pieces: true", [own.clone(), with("pieces", json!(misread))]),
        (vec![], true)
    );
    assert_eq!(flags("", [own.clone(), other.clone()]), (vec![], true));
    for (fields, right, text) in [
        ("start_level: 29", with("start_level", json!(19)), "Bot 2 started on level 19, not 29."),
        ("", with("start_level", json!(19)), "The players started on levels 29 and 19."),
        ("same_pieces: true", other, "The players got different pieces, so their seeds differ."),
        ("", with("pauses", json!(2)), "Bot 2 paused the game 2 times."),
        ("", with("practice", json!("transition")), "Bot 2 used a practice mode (transition)."),
    ] {
        assert_eq!(flags(fields, [own.clone(), right]), (vec![text.to_owned()], false));
    }
}

/// The game with a pause of `length` in its middle, which the source shows as a blank screen or as nothing at all.
pub fn paused(frames: &[Frame], length: Millis, is_blank: bool) -> Vec<Frame> {
    let (before, after) = frames.split_at(frames.len() / 3);
    let blank = Frame { time: after[0].time, ..Frame::default() };
    let later = after.iter().map(|frame| Frame { time: frame.time + length, ..*frame });
    before.iter().copied().chain(is_blank.then_some(blank)).chain(later).collect()
}

#[test]
fn a_pause_is_told_from_lost_frames() {
    let frames = short_bot_game(7).frames;
    let pauses = |frames: &[Frame]| stats_of(frames)["pauses"].as_u64().unwrap();
    assert_eq!([pauses(&paused(&frames, Millis(1500), true)), pauses(&paused(&frames, Millis(4000), false))], [1, 1]);
    let lost: Vec<Frame> = frames.iter().copied().filter(|frame| !(5000..9000).contains(&frame.time.0)).collect();
    assert_eq!([pauses(&frames), pauses(&lost), pauses(&paused(&frames, Millis(200), true))], [0, 0, 0]);
}

#[test]
fn real_games_that_were_played_through_have_no_pause() {
    let Some(folder) = outside_data("ngf") else { return };
    for path in files_in(&folder, ".ngf") {
        let Ok(loaded) = load(&path, Default::default()) else { continue };
        for game in tetris(&loaded.games) {
            assert_eq!(stats_of(&game.frames)["pauses"], 0, "{}", path.display());
        }
    }
}
