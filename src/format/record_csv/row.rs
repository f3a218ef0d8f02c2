//! One row's cells to a record and back. The form for typed entries is read the same way.

use jiff::tz::TimeZone;

use super::record::{LATEST_MAXOUT, MAX_MAXOUT_LINES};
use super::value::{self, DateOrder};
use super::{
    Category, Column, Contest, Credits, FlipullMode, Grade, Outcome, Record, RecordStats, RecordedMaxOut, StageTime,
    clean_note,
};
use crate::format::sheet::{is_sum, plain};
use crate::game::flipull::stages::STAGES;
use crate::game::tetris::{Clear, Level, Lines, Mode, Rules, Score};
use crate::game::{Millis, Region, mob4};
use crate::timeline::clean_name;

/// Between a run's stages, and between their frames.
const LIST_MARK: &str = " | ";
/// Says that a start level is not known, where an empty cell would take the sheet's.
const OPEN_START: &str = "open";
const BLANKS: [&str; 12] = ["", "-", "–", "—", "?", "???", "n/a", "null", "nan", "nan%", "#n/a", "#div/0!"];
/// A time that is one number is in seconds. A larger one than this is more likely in milliseconds.
const MOST_SECONDS: Millis = Millis(6 * 3_600_000);

/// What a row is read with where its own cells are silent.
#[derive(Clone, Debug)]
pub struct Context {
    pub region: Option<Region>,
    pub start: Option<Level>,
    pub date_order: Option<DateOrder>,
    pub zone: TimeZone,
}

struct RowCells<'a>(&'a [(Column, &'a str)]);

impl RowCells<'_> {
    fn text(&self, wanted: Column) -> &str {
        self.0.iter().find(|(column, _)| *column == wanted).map_or("", |(_, text)| text.trim())
    }

    fn fault(&self, column: Column, fault: &str) -> String {
        format!("{} “{}” {fault}", column.header(), clean_name(self.text(column)))
    }

    /// None for an empty cell. `kind` completes "is not".
    fn get<T>(&self, column: Column, kind: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, String> {
        let text = self.text(column);
        if BLANKS.iter().any(|blank| text.eq_ignore_ascii_case(blank)) {
            return Ok(None);
        }
        parse(text).map(Some).ok_or_else(|| self.fault(column, &format!("is not {kind}")))
    }

    fn number<T: TryFrom<u32>>(&self, column: Column, most: u32) -> Result<Option<T>, String> {
        let within = |text: &str| value::whole(text).filter(|&number| number <= most)?.try_into().ok();
        self.get(column, &format!("a whole number from 0 to {most}"), within)
    }

    fn one_of<T: Copy>(&self, column: Column, options: &[(T, &str)]) -> Result<Option<T>, String> {
        let names: Vec<&str> = options.iter().map(|&(_, name)| name).collect();
        let named = |text: &str| options.iter().find(|(_, name)| plain(name) == plain(text)).map(|&(value, _)| value);
        self.get(column, &format!("one of {}", names.join(", ")), named)
    }

    fn score(&self, column: Column) -> Result<Option<Score>, String> {
        self.get(column, "a score; write all of its digits", value::sheet_score)
    }
}

/// An error names the column and the value.
pub fn parse(cells: &[(Column, &str)], context: &Context) -> Result<Record, String> {
    let cells = RowCells(cells);
    let player = clean_name(&clean_note(cells.text(Column::Name))).trim().to_owned();
    if player.is_empty() {
        return Err("there is no name".to_owned());
    }
    if is_sum(cells.text(Column::Name)) {
        return Err(cells.fault(Column::Name, "is taken for a sum of other rows, and not a player"));
    }
    let milliseconds = cells.number(Column::Milliseconds, u32::MAX)?.map(Millis);
    let mut stats = RecordStats {
        score: cells.score(Column::Score)?,
        lines: cells.number(Column::Lines, u16::MAX.into())?.map(Lines),
        time: cells.get(Column::Time, "a time such as 9:58.25", time)?.or(milliseconds),
        tetris_rate: cells.get(Column::TetrisRate, "a share such as 62%", share)?,
        outcome: cells.one_of(Column::Outcome, &Outcome::ALL.map(|outcome| (outcome, outcome.name())))?,
        practice: cells.get(Column::Practice, "", |text| Some(practice(text)))?.flatten(),
        ..RecordStats::default()
    };
    let contest = match plain(cells.text(Column::Game)).as_str() {
        "flipull" => flipull(&cells, &mut stats)?,
        "" if !cells.text(Column::Frames).is_empty() => flipull(&cells, &mut stats)?,
        "mob4" => mob4(&cells, &mut stats)?,
        "" if !cells.text(Column::Rotation).is_empty() => mob4(&cells, &mut stats)?,
        // A tournament's sheet may number its games there.
        game if game.ends_with("tetris") || game.bytes().all(|byte| byte.is_ascii_digit()) => {
            tetris(&cells, context, &mut stats)?
        }
        _ => return Err(cells.fault(Column::Game, "is not NES Tetris, Flipull or MoB4")),
    };
    let RecordStats { score, lines, level, maxout, grade, stages, .. } = &stats;
    if (score, lines, level, maxout, grade) == (&None, &None, &None, &None, &None) && stages.is_empty() {
        return Err("there is no score or other result".to_owned());
    }
    let date = cells.get(Column::Date, "", |text| Some(value::date(text, context.date_order, &context.zone)))?;
    let text = |column| clean_note(cells.text(column));
    let credits = Credits {
        crashed: !matches!(text(Column::Crash).to_lowercase().as_str(), "" | "-" | "0" | "no" | "false"),
        platform: text(Column::Platform),
        style: text(Column::Style),
        proof: text(Column::Proof),
        video_best: value::score(&text(Column::VideoBest)).map_or(text(Column::VideoBest), |best| best.0.to_string()),
        link: text(Column::Link),
    };
    let is_bot = cells.one_of(Column::PlayedBy, &[(false, "Person"), (true, "Bot")])?.unwrap_or(false);
    Ok(Record {
        player,
        category: Category { is_bot, contest },
        date: date.transpose().map_err(|fault| cells.fault(Column::Date, fault))?,
        note: text(Column::Notes),
        figures: stats,
        credits: (credits != Credits::default()).then(|| Box::new(credits)),
    })
}

/// The reason that a result is practice. None if the cell says that it is not.
fn practice(text: &str) -> Option<String> {
    Some(clean_name(text)).filter(|reason| !matches!(plain(reason).as_str(), "" | "0" | "no" | "false"))
}

fn time(text: &str) -> Option<Millis> {
    text.replace(',', ".").parse().ok().filter(|&time| text.contains(':') || time <= MOST_SECONDS)
}

/// `850,000` and `999.999` are scores in the wrong column.
fn maxout_lines(text: &str) -> Option<f64> {
    let could_be_score = value::whole(text).is_some_and(|score| score > 100_000);
    let most = if could_be_score { LATEST_MAXOUT } else { MAX_MAXOUT_LINES };
    value::decimal(text).filter(|lines| (1.0..=most.into()).contains(lines))
}

fn share(text: &str) -> Option<f64> {
    let number = value::decimal(text.trim_end_matches(['%', ' ']))?;
    Some(if text.ends_with('%') || number > 1.0 { number / 100.0 } else { number }).filter(|&share| share <= 1.0)
}

fn tetris(cells: &RowCells, context: &Context, stats: &mut RecordStats) -> Result<Contest, String> {
    let region = cells.one_of(Column::Region, &Region::ALL.map(|region| (region, region.name())))?;
    let modes = [(Mode::A, "A"), (Mode::B, "B"), (Mode::A, "A-type"), (Mode::B, "B-type")];
    let start = match cells.text(Column::StartLevel) {
        OPEN_START | "0-19" => None,
        _ => cells.number(Column::StartLevel, 255)?.map(Level).or(context.start),
    };
    let is_level_lines = |column: &Column| cells.text(*column).contains('+');
    if !is_level_lines(&Column::Level) {
        stats.level = cells.number(Column::Level, 255)?;
    }
    let written = [Column::Maxout, Column::Level, Column::MaxoutLines].into_iter().find(is_level_lines);
    let written = written.map(|column| cells.get(column, "level+lines such as 28+1.03", value::level_lines));
    let written = written.transpose()?.flatten();
    let counted = [Column::MaxoutLines, Column::Maxout].into_iter().filter(|column| !is_level_lines(column));
    let counted = counted.map(|column| cells.get(column, "a count of lines such as 186.128", maxout_lines).transpose());
    let counted = counted.flatten().next().transpose()?;

    let falls_short = stats.score.is_some_and(|score| score < Score::CAP);
    stats.maxout = match (calculated(cells, start, stats.level)?, written, counted) {
        // PAL tables write how far any game went as level+lines.
        (None, Some((level, _)), None) if falls_short => {
            stats.level = stats.level.or(Some(level.0.into()));
            None
        }
        (Some(_), ..) | (.., Some(_)) if falls_short => {
            return Err(cells.fault(Column::Score, "is below 999,999, but there is a max-out"));
        }
        (Some(reached), ..) => Some(reached),
        (None, Some((level, part)), lines) => {
            let reached = RecordedMaxOut::at_level(level, part, start);
            Some(RecordedMaxOut { lines: lines.or(reached.lines), ..reached })
        }
        (None, None, lines) => lines.map(|lines| RecordedMaxOut::at_lines(lines, start)),
    };
    Ok(Contest::Tetris {
        region: region.or(context.region).unwrap_or_default(),
        mode: cells.one_of(Column::Mode, &modes)?.unwrap_or_default(),
        start,
        height: cells.number(Column::Height, Rules::MAX_HEIGHT.into())?,
    })
}

/// The max-out, from the numbers around its clear.
fn calculated(cells: &RowCells, start: Option<Level>, level: Option<u16>) -> Result<Option<RecordedMaxOut>, String> {
    let Some(score) = cells.score(Column::PreScore)? else { return Ok(None) };
    let lines = |column| cells.number::<u16>(column, MAX_MAXOUT_LINES.into());
    let level = cells.number(Column::PostLevel, 255)?.or(level.and_then(|level| u8::try_from(level).ok()));
    let (Some(before), Some(after), Some(level)) = (lines(Column::PreLines)?, lines(Column::PostLines)?, level) else {
        return Err("a max-out needs the lines before and after its clear, and the level after it".to_owned());
    };
    let Some(rows) = after.checked_sub(before).filter(|&rows| rows <= 4) else {
        return Err(cells.fault(Column::PostLines, "is not 0 to 4 more than the lines before"));
    };
    match RecordedMaxOut::by_clear(score, Lines(before), Clear::of_rows(rows), Level(level), start) {
        None if score >= Score::CAP => Err(cells.fault(Column::PreScore, "is not below 999,999")),
        None => Err(cells.fault(Column::PreScore, "does not reach 999,999 with this clear")),
        reached => Ok(reached),
    }
}

fn flipull(cells: &RowCells, stats: &mut RecordStats) -> Result<Contest, String> {
    let list = |column, most: u32| {
        let number = |part: &str| value::whole(part.trim()).filter(|number| (1..=most).contains(number));
        let numbers = |text: &str| text.split('|').map(number).collect::<Option<Vec<u32>>>();
        cells.get(column, &format!("a whole number from 1 to {most}"), numbers).map(Option::unwrap_or_default)
    };
    let (stages, frames) = (list(Column::Stage, STAGES.into())?, list(Column::Frames, 9_999_999)?);
    if stages.len() != frames.len() {
        return Err("each stage needs its frames".to_owned());
    }
    stats.stages =
        (stages.into_iter().zip(frames)).map(|(stage, frames)| StageTime { stage: stage as u16, frames }).collect();
    stats.stages.sort_by_key(|time| (time.stage, time.frames));
    stats.stages.dedup_by_key(|time| time.stage);
    let mode = cells.one_of(Column::Mode, &FlipullMode::ALL.map(|mode| (mode, mode.name())))?;
    Ok(Contest::Flipull(mode.unwrap_or(FlipullMode::Normal)))
}

fn mob4(cells: &RowCells, stats: &mut RecordStats) -> Result<Contest, String> {
    let mode = cells.one_of(Column::Mode, &mob4::Mode::ALL.map(|mode| (mode, mode.name())))?.unwrap_or_default();
    let system = cells.one_of(Column::Rotation, &mob4::System::ALL.map(|system| (system, system.name())))?;
    let rule_set = |text: &str| {
        let sets = (0..=u8::MAX).map(|bits| {
            let on = (0..).zip(mob4::Switch::ALL).filter(|(bit, _)| bits >> bit & 1 == 1);
            mob4::Switches::from(on.map(|(_, (switch, _)): (u8, _)| switch).collect::<Vec<_>>())
        });
        sets.into_iter().find(|set| plain(&set.name()) == plain(text))
    };
    let switches = cells.get(Column::Rules, "v1.5 or Wiki", rule_set)?.unwrap_or_default();
    let cheats = cells.get(Column::Cheats, "a list of Big Block, 20G and a difficulty", cheats)?.unwrap_or_default();
    stats.level = match mode {
        mob4::Mode::Activation => cells.number(Column::Level, mob4::Rules::STAGES.into())?,
        _ if cells.text(Column::Level) == "Ω" => Some(mob4::Level::OMEGA.0),
        _ => cells.number(Column::Level, mob4::Level::OMEGA.0.into())?,
    };
    stats.grade = cells.get(Column::Grade, &format!("a grade of {}", mode.name()), |text| Grade::named(mode, text))?;
    if matches!(mode, mob4::Mode::Hell | mob4::Mode::Pandemonium) && stats.grade.is_none() {
        stats.grade = stats.level.and_then(|level| Grade::of(mode, mob4::Grade(mob4::Level(level).section())));
    }
    Ok(Contest::mob4(mode, system.unwrap_or_default(), mob4::Conditions { switches, ..cheats }))
}

fn cheats(text: &str) -> Option<mob4::Conditions> {
    text.split([',', ';', '+']).try_fold(mob4::Conditions::default(), |conditions, cheat| match &*plain(cheat) {
        "" | "none" => Some(conditions),
        "bigblock" => Some(mob4::Conditions { big_block: true, ..conditions }),
        "20g" => Some(mob4::Conditions { max_gravity: true, ..conditions }),
        name => {
            let difficulty = mob4::Difficulty::ALL.into_iter().find(|it| plain(it.name()) == name)?;
            Some(mob4::Conditions { difficulty, ..conditions })
        }
    })
}

/// The text that [`parse`] reads back.
pub(super) fn cell(record: &Record, column: Column) -> Option<String> {
    let Record { figures: stats, category, .. } = record;
    let credits = record.credits.as_deref();
    let list = |number: fn(&StageTime) -> u32| {
        stats.stages.iter().map(|time| number(time).to_string()).collect::<Vec<_>>().join(LIST_MARK)
    };
    Some(match (column, &category.contest) {
        (Column::Name, _) => record.player.clone(),
        (Column::Crash, _) => credits?.crashed.then_some("*")?.to_owned(),
        (Column::Score, _) => stats.score?.0.to_string(),
        (Column::Platform, _) => credits?.platform.clone(),
        (Column::Style, _) => credits?.style.clone(),
        (Column::Proof, _) => credits?.proof.clone(),
        (Column::VideoBest, _) => credits?.video_best.clone(),
        (Column::Notes, _) => record.note.clone(),
        (Column::Link, _) => credits?.link.clone(),
        (Column::Game, _) => category.game_name().to_owned(),
        (Column::Region, _) => category.region()?.name().to_owned(),
        (Column::Mode, Contest::Tetris { mode, .. }) => format!("{mode:?}-type"),
        (Column::Mode, Contest::Flipull(mode)) => mode.name().to_owned(),
        (Column::StartLevel, Contest::Tetris { start, .. }) => {
            start.map_or(OPEN_START.to_owned(), |level| level.to_string())
        }
        (Column::Height, Contest::Tetris { height, .. }) => (*height)?.to_string(),
        (Column::PlayedBy, _) => if category.is_bot { "Bot" } else { "Person" }.to_owned(),
        (Column::Lines, _) => stats.lines?.to_string(),
        (Column::Level, _) => stats.level?.to_string(),
        (Column::Maxout, _) => stats.maxout.as_ref()?.text.clone(),
        (Column::MaxoutLines, _) => stats.maxout.as_ref()?.lines?.to_string(),
        (Column::TetrisRate, _) => stats.tetris_rate?.to_string(),
        (Column::Date, _) => record.date?.to_string(),
        (Column::Time, _) => {
            let millis = stats.time?.0;
            format!("{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000)
        }
        (Column::Practice, _) => stats.practice.clone()?,
        (Column::Outcome, _) => stats.outcome?.name().to_owned(),
        (Column::Mode, Contest::Mob4 { mode: name, .. })
        | (Column::Rotation, Contest::Mob4 { rotation: name, .. })
        | (Column::Rules, Contest::Mob4 { rules: name, .. })
        | (Column::Cheats, Contest::Mob4 { cheats: name, .. }) => name.clone(),
        (Column::Grade, _) => stats.grade.as_ref()?.name.clone(),
        (Column::Stage, _) => list(|time| time.stage.into()),
        (Column::Frames, _) => list(|time| time.frames),
        _ => return None,
    })
}
