//! A game's stats under the names that scripts rely on. Keys may be added, never changed.

use serde::{Serialize, Serializer};

use super::{Analysis, Burst, DasGrade, Drought, Target};
use crate::game::tetris::{Clear, Level, Lines, Mode, Piece, Score};
use crate::game::{GameKind, Millis, Region};
use crate::timeline::{Ending, Header, Origin, Practice};

/// An object with a key for each piece's letter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByPiece<T>(pub [T; 7]);

impl<T: Serialize> Serialize for ByPiece<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Piece::ALL.map(Piece::letter).into_iter().zip(&self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Points {
    pub singles: u32,
    pub doubles: u32,
    pub triples: u32,
    pub tetrises: u32,
    pub drops: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Deviation {
    pub game: Option<f64>,
    pub last_28: Option<f64>,
    pub last_56: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BoardSummary {
    pub max_height: u8,
    pub tetris_ready: u32,
    pub clean_slope: u32,
    pub double_well: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DasSummary {
    pub mean: f64,
    pub great: u32,
    pub ok: u32,
    pub bad: u32,
    pub losses: u32,
}

/// In taps a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TapSummary {
    pub latest: Option<f64>,
    pub mean: Option<f64>,
    pub best: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub game: GameKind,
    pub name: String,
    pub source: Origin,
    pub region: Region,
    pub mode: Mode,
    pub ending: Option<Ending>,
    pub partial: bool,
    pub practice: Option<&'static str>,
    pub frames: u32,
    pub duration_ms: Millis,
    pub start_level: Option<Level>,
    pub score: Score,
    pub lines: Lines,
    pub level: Level,
    pub singles: u32,
    pub doubles: u32,
    pub triples: u32,
    pub tetrises: u32,
    pub tetris_rate: Option<f64>,
    pub burn: u32,
    pub running_burn: u32,
    pub efficiency: Option<u32>,
    pub points: Points,
    pub transition_score: Option<Score>,
    pub level_19_score: Option<Score>,
    pub level_29_score: Option<Score>,
    pub level_39_score: Option<Score>,
    pub runway: Option<Score>,
    pub projection: Option<Score>,
    pub maxout: Option<String>,
    pub maxout_lines: Option<f64>,
    pub pal_record: Option<String>,
    pub pieces: u32,
    pub piece_counts: ByPiece<u32>,
    pub drought: u32,
    pub max_drought: u32,
    pub droughts: ByPiece<Drought>,
    pub deviation: Deviation,
    pub board: BoardSummary,
    pub das: Option<DasSummary>,
    pub tapping: Option<TapSummary>,
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale
}

impl Summary {
    /// Score, lines and level are those on air, so during a game they include the provisional tail.
    pub fn of(header: &Header, analysis: &Analysis) -> Self {
        let stats = analysis.stats();
        let (clears, pieces, stacks, das) = (&stats.clears, &stats.pieces, &stats.stacks, &stats.das);
        let totals = analysis.shown(analysis.duration()).map_or(stats.totals, |shown| shown.totals);
        let runway = stats.runway(header.region);
        let two_decimals = |value: Option<f64>| value.map(|value| rounded(value, 2));
        let taps = analysis.taps();
        let hertz = |burst: Option<Burst>| two_decimals(burst.map(|burst| burst.hertz(header.region)));
        Self {
            game: header.game,
            name: header.player.clone(),
            source: header.source,
            region: header.region,
            mode: stats.mode,
            ending: stats.end.map(|(ending, _)| ending),
            partial: stats.is_partial(),
            practice: stats.practice().map(Practice::reason),
            frames: analysis.frames(),
            duration_ms: analysis.duration(),
            start_level: stats.start_level,
            score: totals.score,
            lines: totals.lines,
            level: totals.level,
            singles: clears.count(Clear::Single),
            doubles: clears.count(Clear::Double),
            triples: clears.count(Clear::Triple),
            tetrises: clears.count(Clear::Tetris),
            tetris_rate: clears.tetris_rate().map(|rate| rounded(rate, 6)),
            burn: clears.total_burn(),
            running_burn: clears.running_burn(),
            efficiency: clears.efficiency().map(|efficiency| efficiency.round() as u32),
            points: Points {
                singles: clears.points(Clear::Single),
                doubles: clears.points(Clear::Double),
                triples: clears.points(Clear::Triple),
                tetrises: clears.points(Clear::Tetris),
                drops: clears.drop_points(),
            },
            transition_score: stats.milestone(Target::Transition),
            level_19_score: stats.milestone(Target::Level19),
            level_29_score: stats.milestone(Target::Level29),
            level_39_score: stats.milestone(Target::Level39),
            runway: runway.map(|runway| runway.best),
            projection: runway.and_then(|runway| runway.projection),
            maxout: stats.maxout.map(|(maxout, _)| maxout.level_lines().to_string()),
            maxout_lines: stats.maxout.map(|(maxout, _)| maxout.lines()),
            pal_record: stats.pal_record(header.region).map(|record| record.to_string()),
            pieces: pieces.total(),
            piece_counts: ByPiece(Piece::ALL.map(|piece| pieces.count(piece))),
            drought: pieces.drought(Piece::I).current,
            max_drought: pieces.drought(Piece::I).max,
            droughts: ByPiece(Piece::ALL.map(|piece| pieces.drought(piece))),
            deviation: Deviation {
                game: two_decimals(pieces.deviation()),
                last_28: two_decimals(pieces.recent_deviation(28)),
                last_56: two_decimals(pieces.recent_deviation(56)),
            },
            board: BoardSummary {
                max_height: stacks.max_height,
                tetris_ready: stacks.tetris_ready,
                clean_slope: stacks.clean_slope,
                double_well: stacks.double_well,
            },
            das: das.mean().map(|mean| DasSummary {
                mean: rounded(mean, 2),
                great: das.count(DasGrade::Great),
                ok: das.count(DasGrade::Ok),
                bad: das.count(DasGrade::Bad),
                losses: das.losses(),
            }),
            tapping: taps.held().map(|_| TapSummary {
                latest: hertz(taps.latest()),
                mean: two_decimals(taps.mean_hertz(header.region)),
                best: hertz(taps.best()),
            }),
        }
    }
}
