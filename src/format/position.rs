//! A position of NES Tetris as one line of text, to paste into a chat. `docs/formats.md` describes it.

use std::str::FromStr;

use crate::game::tetris::{Field, Level, Lines, Piece, Scenario, Score};

const NAME: &str = "stackcast-position-";
const VERSION: u32 = 1;
/// Later pieces are left out, so that the line fits a chat message.
const MAX_PIECES: usize = 100;
const MAX_BYTES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("This is not a position, which begins with {NAME}{VERSION}")]
    Foreign,
    #[error("This position is version {0}, and Stackcast reads up to version {VERSION}; update Stackcast")]
    Newer(u32),
    #[error("This is too long for a position: the limit is {MAX_BYTES} bytes")]
    TooLong,
    #[error("The position has no {0}; it may have been cut short")]
    Missing(&'static str),
    #[error("The position's {0} must be {1}")]
    Wrong(&'static str, &'static str),
}

pub fn encode(scenario: &Scenario) -> String {
    let Scenario { region, level, lines, score, field, .. } = scenario;
    let pieces = [&scenario.piece, &scenario.next].into_iter().chain(&scenario.later).take(MAX_PIECES);
    let pieces: String = pieces.map(|piece| piece.letter()).collect();
    let double_speed = scenario.double_speed_level.map(|level| format!(" double-speed={level}")).unwrap_or_default();
    // Chat programs turn three dots into an ellipsis, so an empty cell is a zero.
    let (region, score, board) = (region.name().to_lowercase(), score.0, field.to_text().replace('.', "0"));
    format!(
        "{NAME}{VERSION} region={region} level={level} lines={lines} score={score}{double_speed} board={board} pieces={pieces}"
    )
}

/// The words of a position. Those that are not known are passed over.
struct Keys<'a>(Vec<(&'a str, &'a str)>);

impl Keys<'_> {
    fn get(&self, key: &'static str) -> Result<&str, PositionError> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value).ok_or(PositionError::Missing(key))
    }

    fn parse<T: FromStr>(&self, key: &'static str, expected: &'static str) -> Result<T, PositionError> {
        self.get(key)?.parse().map_err(|_| PositionError::Wrong(key, expected))
    }
}

/// Other text, quotes and backticks may stand around the position.
pub fn decode(text: &str) -> Result<Scenario, PositionError> {
    if text.len() > MAX_BYTES {
        return Err(PositionError::TooLong);
    }
    let (_, text) = text.split_once(NAME).ok_or(PositionError::Foreign)?;
    let mut words = text.split_whitespace().map(|word| word.trim_matches(['`', '"', '\'', '”', ',']));
    match words.next().and_then(|version| version.parse().ok()).ok_or(PositionError::Foreign)? {
        ..=VERSION => {}
        newer => return Err(PositionError::Newer(newer)),
    }
    let keys = Keys(words.filter_map(|word| word.split_once('=')).collect());
    let level = |key| keys.parse(key, "a number up to 255").map(Level);
    let field = Field::from_text(&keys.get("board")?.replace('0', ".")).filter(|it| it.shape().full_rows().is_empty());
    let letters = keys.get("pieces")?.trim_end_matches('.').chars();
    let pieces: Option<Vec<Piece>> = letters.map(|letter| Piece::from_letter(&letter.to_string())).collect();
    let Some(&[piece, next, ref later @ ..]) = pieces.as_deref() else {
        return Err(PositionError::Wrong("pieces", "two or more of the letters TJZOSLI"));
    };
    Ok(Scenario {
        region: keys.parse("region", "ntsc or pal")?,
        level: level("level")?,
        lines: Lines(keys.parse("lines", "a number up to 65535")?),
        score: Score(keys.parse("score", "a number")?),
        double_speed_level: keys.get("double-speed").is_ok().then(|| level("double-speed")).transpose()?,
        field: field
            .ok_or(PositionError::Wrong("board", "up to 20 rows of 10 digits from 0 to 3, none of them full"))?,
        piece,
        next,
        later: later.to_vec(),
    })
}
