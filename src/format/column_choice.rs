//! `--column COLUMN=MEANING`: the user says what a sheet's column holds.

use std::fmt;
use std::str::FromStr;

use super::sheet::{MAX_COLUMNS, plain};

/// The meaning that leaves a column out.
const NO_MEANING: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnName {
    Heading(String),
    /// From 0. The user counts from 1.
    Place(usize),
}

impl ColumnName {
    /// Whether this is the column at `place`, which has `heading`.
    pub fn is(&self, place: usize, heading: &str) -> bool {
        match self {
            Self::Place(own) => *own == place,
            Self::Heading(own) if plain(own).is_empty() => own == heading,
            Self::Heading(own) => plain(own) == plain(heading),
        }
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heading(heading) => write!(f, "“{heading}”"),
            Self::Place(place) => write!(f, "{}", place + 1),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnChoice<M> {
    pub column: ColumnName,
    /// None leaves the column out.
    pub meaning: Option<M>,
}

/// Holds the meanings that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the meaning after = must be {NO_MEANING} or one of: {}", .0.join(", "))]
pub struct UnknownMeaning(pub Vec<&'static str>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("--column names the column {0}, which the sheet does not have")]
pub struct NoSuchColumn(pub ColumnName);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChoiceError {
    #[error("write the column's heading or number, = and its meaning, such as Who=name")]
    Form,
    #[error(transparent)]
    Meaning(#[from] UnknownMeaning),
}

impl<M: FromStr<Err = UnknownMeaning>> FromStr for ColumnChoice<M> {
    type Err = ChoiceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (column, meaning) = text.rsplit_once('=').ok_or(ChoiceError::Form)?;
        let column = match column.trim().parse::<usize>() {
            Ok(number @ 1..=MAX_COLUMNS) => ColumnName::Place(number - 1),
            _ if column.trim().is_empty() => return Err(ChoiceError::Form),
            _ => ColumnName::Heading(column.trim().to_owned()),
        };
        let meaning = if plain(meaning) == NO_MEANING { None } else { Some(meaning.parse()?) };
        Ok(Self { column, meaning })
    }
}

/// The choice for the column at `place`, which has `heading`. Of several, the last one holds.
pub fn choice_for<'a, M>(choices: &'a [ColumnChoice<M>], place: usize, heading: &str) -> Option<&'a ColumnChoice<M>> {
    choices.iter().rfind(|choice| choice.column.is(place, heading))
}
