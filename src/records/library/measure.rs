//! What the library keeps of a game, all of it worked out from the replay.

use jiff::Timestamp;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Category, Figures, Outcome, Record};
use crate::format::record_csv::StageTime;
use crate::format::replay;
use crate::game::flipull::{self, Phase};
use crate::game::tetris::{Frame, Lines, ROWS, Score};
use crate::stats::{Analysis, Attempt, Run};
use crate::timeline::{AnyRecording, Ending, Header, Origin, Recording, clean_name};

const NO_NAME: &str = "Unknown";

/// An NES Tetris game's score after each of its clears.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pace(Vec<(Lines, Score)>);

impl Pace {
    /// The score on reaching `lines`; a clear that passes over it counts by its share of rows.
    /// None past the game's last clear.
    pub fn score_at(&self, lines: Lines) -> Option<Score> {
        let index = self.0.partition_point(|&(reached, _)| reached < lines);
        let &(to, high) = self.0.get(index)?;
        let (from, low) = index.checked_sub(1).and_then(|index| self.0.get(index)).copied().unwrap_or_default();
        let (part, rows) = (lines.0.saturating_sub(from.0), to.0.saturating_sub(from.0).max(1));
        let gain = u64::from(high.0.saturating_sub(low.0)) * u64::from(part) / u64::from(rows);
        Some(low.plus(gain as u32))
    }

    pub fn clears(&self) -> &[(Lines, Score)] {
        &self.0
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|(lines, score)| [&lines.0.to_le_bytes()[..], &score.0.to_le_bytes()].concat()).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let clear = |&[low, high, score @ ..]: &[u8; 6]| {
            (Lines(u16::from_le_bytes([low, high])), Score(u32::from_le_bytes(score)))
        };
        Self(bytes.as_chunks().0.iter().map(clear).collect())
    }
}

/// Tells whether two files hold the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint {
    /// A hash of what was on the screen, which an `.ngf` export keeps.
    pub screens: [u8; 16],
    /// When the game began, in microseconds, if the file says so. It tells two equal games apart.
    pub began: Option<i64>,
}

impl Fingerprint {
    pub fn of(game: &AnyRecording) -> Self {
        let (header, screens) = match game {
            AnyRecording::Tetris(game) => (&game.header, tetris_screens(&game.frames)),
            AnyRecording::Flipull(game) => (&game.header, encoded_screens(&game.frames, replay::Encoder::push_flipull)),
        };
        let began = header.date.filter(|_| !is_undated(header));
        Self { screens: screens.to_le_bytes(), began: began.map(Timestamp::as_microsecond) }
    }
}

/// Whether the game came from a kind of file that holds no date, so that any date is a guess.
pub(super) fn is_undated(header: &Header) -> bool {
    matches!(header.source, Origin::Unknown | Origin::Trace)
}

#[derive(Clone, Debug)]
pub(super) struct Measured {
    pub record: Record,
    pub pace: Pace,
}

impl Measured {
    /// `is_torn` is for a recording that breaks off.
    pub fn of(game: &AnyRecording, is_torn: bool) -> Option<Self> {
        let mut measured = match game {
            AnyRecording::Tetris(game) => tetris(game),
            AnyRecording::Flipull(game) => flipull(game)?,
        };
        let outcome = &mut measured.record.figures.outcome;
        if is_torn && *outcome == Some(Outcome::Unfinished) {
            *outcome = Some(Outcome::Recovered);
        }
        Some(measured)
    }

    fn new(header: &Header, category: Category, figures: Figures) -> Self {
        let player = Some(clean_name(&header.player).trim().to_owned()).filter(|name| !name.is_empty());
        let player = player.unwrap_or_else(|| NO_NAME.to_owned());
        let date = header.date.and_then(|date| Timestamp::from_millisecond(date.as_millisecond()).ok());
        let record = Record { player, category, date, note: String::new(), figures, credits: None };
        Self { record, pace: Pace::default() }
    }
}

/// The bytes of the game's replay file.
pub(super) fn encode(game: &AnyRecording) -> Vec<u8> {
    match game {
        AnyRecording::Tetris(game) => replay::encode(game),
        AnyRecording::Flipull(game) => replay::encode_flipull(game),
    }
}

fn tetris(game: &Recording) -> Measured {
    let analysis = Analysis::of(&game.frames);
    let stats = analysis.stats();
    let figures = Figures {
        score: Some(stats.totals.score),
        lines: Some(stats.totals.lines),
        level: Some(stats.totals.level.0.into()),
        maxout: stats.maxout.map(|(maxout, _)| maxout.into()),
        tetris_rate: stats.clears.tetris_rate(),
        time: Some(stats.end.map_or(analysis.duration(), |(_, at)| at)),
        outcome: Some(match stats.end {
            Some((Ending::TopOut, _)) => Outcome::Over,
            Some((Ending::Won, _)) => Outcome::Completed,
            _ => Outcome::Unfinished,
        }),
        ..Figures::default()
    };
    let category = Category::tetris(&game.header, stats.mode, stats.start_level);
    let pace = Pace(stats.clears.history().iter().map(|mark| (mark.after.lines, mark.after.score)).collect());
    Measured { pace, ..Measured::new(&game.header, category, figures) }
}

/// Of each new playfield in the game, and its score. Times, repeats and pauses are left out.
fn tetris_screens(frames: &[Frame]) -> u128 {
    let mut hash = Xxh3Default::new();
    let mut last = None;
    for frame in frames.iter().filter(|frame| frame.is_in_game()) {
        // The bits of a score that every version of `.ngf` holds.
        let screen = (frame.field, frame.score.unwrap_or_default().0 % (1 << 21));
        if last.replace(screen) != Some(screen) {
            let rows: [[u16; 2]; ROWS] = std::array::from_fn(|row| frame.field.row_bits(row).into());
            hash.update(rows.map(|row| row.map(u16::to_le_bytes)).as_flattened().as_flattened());
            hash.update(&screen.1.to_le_bytes());
        }
    }
    hash.digest128()
}

fn flipull(game: &Recording<flipull::Frame>) -> Option<Measured> {
    let (run, last) = (Run::of(&game.frames), game.frames.last()?);
    let time =
        |attempt: &Attempt| Some(StageTime { stage: u16::from(attempt.stage) + 1, frames: attempt.clear_frames()? });
    let mut stages: Vec<StageTime> = run.attempts().iter().filter_map(time).collect();
    stages.sort_by_key(|time| (time.stage, time.frames));
    stages.dedup_by_key(|time| time.stage);
    let figures = Figures {
        // A continue starts again from no score.
        score: game.frames.iter().map(|frame| Score(frame.score)).max(),
        time: Some(game.duration()),
        stages,
        outcome: Some(match last.phase {
            Phase::Won => Outcome::Completed,
            Phase::Over | Phase::Failed => Outcome::Over,
            _ => Outcome::Unfinished,
        }),
        ..Figures::default()
    };
    Some(Measured::new(&game.header, Category::flipull(&game.header, last), figures))
}

/// Of the frames as a replay holds them, for a game that has no other kind of file.
fn encoded_screens<F>(frames: &[F], push: fn(&mut replay::Encoder, &F)) -> u128 {
    let mut encoder = replay::Encoder::new(&Header::default());
    encoder.take();
    frames.iter().for_each(|frame| push(&mut encoder, frame));
    xxhash_rust::xxh3::xxh3_128(&encoder.take())
}
