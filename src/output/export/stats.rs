//! A game's stats as JSON, and the same as CSV. Scripts rely on the keys: add to them, but never change one.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::format::sheet;
use crate::game::flipull::{Frame, Row};
use crate::session::IndexedReplay;
use crate::stats::{Analysis, Run, Summary, mob4};
use crate::timeline::{AnyRecording, Recording};
use crate::view::Advice;

/// These are the first rows of the CSV; the other stats follow by name.
const LEADING: [&str; 6] = ["name", "game", "score", "grade_name", "lines", "level"];

/// One line.
pub fn json(game: &AnyRecording) -> serde_json::Result<String> {
    match game {
        AnyRecording::Tetris(game) => serde_json::to_string(&Summary::of(&game.header, &Analysis::of(game))),
        AnyRecording::Flipull(run) => Ok(flipull(run).to_string()),
        AnyRecording::Mob4(game) => serde_json::to_string(&mob4::Summary::of(&game.header, &mob4::Stats::of(game))),
    }
}

/// A row for each stat and a column for each game, and then each game's splits.
pub fn csv(games: &[Arc<IndexedReplay>]) -> serde_json::Result<Vec<u8>> {
    let (mut rows, mut places) = (Vec::<Vec<String>>::new(), HashMap::new());
    for (column, game) in (1..).zip(games) {
        let mut cells = Vec::new();
        flatten("", &serde_json::from_str(&json(&game.recording)?)?, &mut cells);
        cells.sort_by_key(|(key, _)| LEADING.iter().position(|it| it == key).unwrap_or(LEADING.len()));
        for (key, value) in cells {
            let place = *places.entry(key.clone()).or_insert(rows.len());
            if place == rows.len() {
                rows.push(std::iter::once(key).chain(games.iter().map(|_| String::new())).collect());
            }
            rows[place][column] = value;
        }
    }
    for (game, splits) in games.iter().map(|game| (&game.recording, &game.review.splits)) {
        let headings = splits.headings.iter().map(|&heading| heading.to_owned());
        rows.push(Vec::new());
        rows.push([format!("Splits of {}", game.header().player)].into_iter().chain(headings).collect());
        rows.extend(splits.rows.iter().map(|(at, cells)| [at.to_string()].into_iter().chain(cells.clone()).collect()));
    }
    Ok(sheet::write(rows))
}

/// Keys are joined by dots, and the items of a list count from 1.
fn flatten(key: &str, value: &Value, cells: &mut Vec<(String, String)>) {
    let under = |name: &dyn std::fmt::Display| if key.is_empty() { name.to_string() } else { format!("{key}.{name}") };
    match value {
        Value::Object(map) => map.iter().for_each(|(name, value)| flatten(&under(name), value, cells)),
        Value::Array(items) => (1..).zip(items).for_each(|(number, item)| flatten(&under(&number), item, cells)),
        Value::Null => cells.push((key.to_owned(), String::new())),
        Value::String(text) => cells.push((key.to_owned(), text.clone())),
        other => cells.push((key.to_owned(), other.to_string())),
    }
}

fn flipull(recording: &Recording<Frame>) -> Value {
    let run = Run::of(&recording.frames);
    let stages = run.attempts().iter().map(|attempt| {
        let advice = Advice::now(&attempt.problem);
        json!({
            "stage": u16::from(attempt.stage) + 1,
            "seed": attempt.seed.map(|seed| seed.to_string()),
            "result": attempt.result.map(|split| split.verdict),
            "frames": attempt.result.map(|split| split.frames),
            "left": attempt.result.map(|split| split.left),
            "misses": attempt.misses,
            "line": attempt.throws.iter().map(|throw| throw.row.number()).collect::<Vec<_>>(),
            "optimum": advice.best().map(|best| best.cost),
            "best_line": advice.best().map(|best| best.rows.iter().copied().map(Row::number).collect::<Vec<_>>()),
        })
    });
    let header = &recording.header;
    json!({
        "game": header.game,
        "name": header.player,
        "source": header.source,
        "mode": run.mode_name(),
        "duration_ms": recording.duration(),
        "score": run.frame().map(|frame| frame.score),
        "cleared": run.attempts().iter().filter_map(|attempt| attempt.clear_frames()).count(),
        "stages": stages.collect::<Vec<_>>(),
    })
}
