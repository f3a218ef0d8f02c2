//! What the library keeps of a game, all of it worked out from the replay.

use jiff::Timestamp;
use xxhash_rust::xxh3::Xxh3Default;

use crate::format::replay;
use crate::game::flipull::{self};
use crate::game::tetris::{Frame, ROWS, Score};
use crate::records::{Category, Outcome, Pace, Record, RecordStats};
use crate::stats::{self, Analysis, Run, Target};
use crate::timeline::{AnyRecording, Header, NO_GAME, Origin, Recording, clean_name};

const NO_NAME: &str = "Unknown";

/// Equal for two files that hold the same game.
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
            AnyRecording::Mob4(game) => (&game.header, encoded_screens(&game.frames, replay::Encoder::push_mob4)),
        };
        let began = header.date.filter(|_| !is_undated(header));
        Self { screens: screens.to_le_bytes(), began: began.map(Timestamp::as_microsecond) }
    }
}

/// Whether the game came from a kind of file that holds no date, so that any date is a guess.
pub(super) fn is_undated(header: &Header) -> bool {
    matches!(header.source, Origin::Unknown | Origin::Trace | Origin::Movie)
}

#[derive(Clone, Debug)]
pub(super) struct Measured {
    pub record: Record,
    pub pace: Pace,
    pub transition: Option<Score>,
}

impl Measured {
    /// `is_torn` is for a recording that breaks off.
    pub fn of(game: &AnyRecording, is_torn: bool) -> Option<Self> {
        let mut measured = match game {
            AnyRecording::Tetris(game) => tetris(game),
            AnyRecording::Flipull(game) => flipull(game)?,
            AnyRecording::Mob4(game) => Self::new(
                &game.header,
                Category::mob4(&game.header),
                RecordStats::of_mob4(&stats::mob4::Stats::of(game)),
            ),
        };
        let outcome = &mut measured.record.figures.outcome;
        if is_torn && *outcome == Some(Outcome::Unfinished) {
            *outcome = Some(Outcome::Recovered);
        }
        Some(measured)
    }

    pub fn is_game(&self) -> bool {
        self.record.figures.practice.as_deref() != Some(NO_GAME)
    }

    fn new(header: &Header, category: Category, stats: RecordStats) -> Self {
        let player = Some(clean_name(&header.player).trim().to_owned()).filter(|name| !name.is_empty());
        let player = player.unwrap_or_else(|| NO_NAME.to_owned());
        let date = header.date.and_then(|date| Timestamp::from_millisecond(date.as_millisecond()).ok());
        let record = Record { player, category, date, note: String::new(), figures: stats, credits: None };
        Self { record, pace: Pace::default(), transition: None }
    }
}

fn tetris(game: &Recording) -> Measured {
    let analysis = Analysis::of(game);
    let stats = analysis.stats();
    let mut result = RecordStats::of_tetris(stats);
    result.time = result.time.or(Some(analysis.duration()));
    if !stats.is_played {
        result.practice = Some(NO_GAME.to_owned());
    }
    let category = Category::tetris(&game.header, stats.mode, stats.start_level);
    let pace = Pace(stats.clears.history().iter().map(|mark| (mark.after.lines, mark.after.score)).collect());
    Measured { pace, transition: stats.milestone(Target::Transition), ..Measured::new(&game.header, category, result) }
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
    let last = game.frames.last()?;
    // A continue starts again from no score.
    let score = game.frames.iter().map(|frame| Score(frame.score)).max();
    let stats = RecordStats { score, ..RecordStats::of_flipull(&Run::of(&game.frames), last) };
    Some(Measured::new(&game.header, Category::flipull(&game.header, last), stats))
}

/// Of the frames as a replay holds them, for a game that has no other kind of file.
fn encoded_screens<F>(frames: &[F], push: fn(&mut replay::Encoder, &F)) -> u128 {
    let mut encoder = replay::Encoder::new(&Header::default());
    encoder.take();
    frames.iter().for_each(|frame| push(&mut encoder, frame));
    xxhash_rust::xxh3::xxh3_128(&encoder.take())
}
