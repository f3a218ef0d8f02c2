//! What a title or a file's name, such as `PAL 19 Score`, says of the rows under it.

use super::Context;
use crate::format::sheet::plain;
use crate::game::Region;
use crate::game::tetris::Level;

#[derive(Clone, Debug)]
pub(super) struct Title {
    pub region: Region,
    pub start: Option<Level>,
    /// The words after those, run together.
    pub value: String,
}

impl Title {
    /// None unless the text names one region.
    pub fn named(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split([' ', '_', '.', ',', '(', ')', ':']).filter(|it| !it.is_empty()).collect();
        let region = |(index, word): (usize, &&str)| Some((index, word.split('-').find_map(|it| it.parse().ok())?));
        let [(index, region)] = words.iter().enumerate().filter_map(region).collect::<Vec<_>>()[..] else {
            return None;
        };
        let rest = &words[index + 1..];
        let value = plain(&rest.concat()).trim_start_matches(|it: char| it.is_ascii_digit()).to_owned();
        let names_value = ["score", "lines", "level", "max", "start"].iter().any(|word| value.starts_with(word));
        let start = rest.first().and_then(|word| word.parse().ok()).filter(|_| names_value).map(Level);
        Some(Self { region, start, value })
    }

    /// Gives `context` the region and the start level that it lacks, and returns those in words.
    pub fn fill_in(&self, context: &mut Context) -> Vec<String> {
        let mut given = Vec::new();
        if context.region.is_none() {
            context.region = Some(self.region);
            given.push(self.region.name().to_owned());
        }
        if let (None, Some(start)) = (context.start, self.start) {
            context.start = Some(start);
            given.push(format!("start level {start}"));
        }
        given
    }
}
