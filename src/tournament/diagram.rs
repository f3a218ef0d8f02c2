//! Where the matches of a bracket go when it is drawn as a tree, and how a large one is split into pages.
//!
//! The output, the event controls and the web page all draw from this. Byes are left out.

use super::{Elimination, MatchResult, Results, Round};

/// Rounds from left to right. A match is level with the middle of those whose winners it takes.
#[derive(Clone, Debug, Default)]
pub struct Diagram<'a> {
    pub columns: Vec<Round>,
    pub rows: usize,
    pub boxes: Vec<DiagramBox<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct DiagramBox<'a> {
    pub result: &'a MatchResult,
    pub column: usize,
    /// From 0. It may lie between two rows.
    pub row: f32,
    /// The index of the box that the winner goes to.
    pub next: Option<usize>,
}

impl<'a> Diagram<'a> {
    fn new(matches: impl Iterator<Item = &'a MatchResult>) -> Self {
        let mut matches: Vec<&MatchResult> = matches.filter(|result| !result.bye).collect();
        matches.sort_by_key(|result| result.round == Round::ThirdPlace);
        let mut diagram = Self::default();
        for &result in &matches {
            if diagram.columns.last() != Some(&result.round) {
                diagram.columns.push(result.round);
            }
            let next = matches.iter().position(|later| Some(later.id) == result.next);
            diagram.boxes.push(DiagramBox { result, column: diagram.columns.len() - 1, row: 0.0, next });
        }
        let mut last_boxes: Vec<usize> = (0..matches.len()).filter(|&it| diagram.boxes[it].next.is_none()).collect();
        last_boxes.sort_by(|&a, &b| matches[a].height.total_cmp(&matches[b].height));
        let mut row = 0.0;
        for index in last_boxes {
            // The match for third place stands beside the final.
            if matches[index].round != Round::ThirdPlace {
                row = diagram.place(index);
            }
            diagram.boxes[index].row = row;
        }
        diagram
    }

    /// Gives rows to a box and to all that lead to it. Returns its own.
    fn place(&mut self, index: usize) -> f32 {
        let mut earlier: Vec<usize> = (0..index).filter(|&other| self.boxes[other].next == Some(index)).collect();
        earlier.sort_by(|&a, &b| self.boxes[a].result.height.total_cmp(&self.boxes[b].result.height));
        let row = if earlier.is_empty() {
            self.rows += 1;
            (self.rows - 1) as f32
        } else {
            earlier.iter().map(|&other| self.place(other)).sum::<f32>() / earlier.len() as f32
        };
        self.boxes[index].row = row;
        row
    }
}

/// As much of a division as can be read in one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BracketPage {
    pub division: usize,
    pub part: BracketPart,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BracketPart {
    #[default]
    Whole,
    /// The early rounds of one of `count` equal parts, from the top.
    Early {
        is_losers: bool,
        index: u8,
        count: u8,
    },
    TopEight,
}

impl BracketPart {
    pub fn holds(self, result: &MatchResult) -> bool {
        match (self, result.round) {
            (Self::Whole, _) => true,
            (Self::Early { is_losers, index, count }, round) => {
                let is_early = match round {
                    // A part ends with the match that its last two players meet in.
                    Round::Single(places) | Round::Winners(places) => !is_losers && places >= 2 * count,
                    Round::Losers { left, .. } => is_losers && left >= 4,
                    _ => false,
                };
                is_early && (result.height * f32::from(count)) as u8 == index
            }
            (Self::TopEight, Round::Single(places)) => places <= 8,
            (Self::TopEight, Round::Winners(places)) => places <= 4,
            (Self::TopEight, Round::Losers { left, .. }) => left < 4,
            (Self::TopEight, _) => true,
        }
    }
}

impl Results {
    /// The winners bracket and, if the page has any of it, the losers bracket.
    pub fn diagrams(&self, page: BracketPage) -> Vec<Diagram<'_>> {
        let side = |is_losers| Diagram::new(self.matches_on(page).filter(|it| it.round.is_losers() == is_losers));
        [false, true].into_iter().map(side).filter(|diagram| !diagram.boxes.is_empty()).collect()
    }

    pub fn matches_on(&self, page: BracketPage) -> impl Iterator<Item = &MatchResult> {
        self.bracket().filter(move |result| result.division_index == page.division && page.part.holds(result))
    }

    /// Every page of every division. Before the draw there is one, with no matches.
    pub fn bracket_pages(&self) -> Vec<BracketPage> {
        let mut pages = Vec::new();
        for (division, result) in self.divisions.iter().enumerate() {
            let places = result.players.next_power_of_two() as u8;
            let early = |is_losers, count| (0..count).map(move |index| BracketPart::Early { is_losers, index, count });
            let parts: Vec<BracketPart> = match result.elimination {
                Elimination::Single if places > 32 => early(false, 4).chain([BracketPart::TopEight]).collect(),
                Elimination::Double if places > 16 => {
                    early(false, places / 16).chain(early(true, places / 32)).chain([BracketPart::TopEight]).collect()
                }
                _ => vec![BracketPart::Whole],
            };
            pages.extend(parts.into_iter().map(|part| BracketPage { division, part }));
        }
        if pages.is_empty() { vec![BracketPage::default()] } else { pages }
    }

    /// The pages that take turns on air: those with a match to play, and the last of a division that has none.
    pub fn current_pages(&self, only_division: Option<usize>) -> Vec<BracketPage> {
        let mut current = Vec::new();
        for pages in self.bracket_pages().chunk_by(|a, b| a.division == b.division) {
            let busy = pages.iter().filter(|&&page| self.matches_on(page).any(MatchResult::is_ready));
            let shown: Vec<&BracketPage> = busy.collect();
            current.extend(if shown.is_empty() { Vec::from_iter(pages.last()) } else { shown });
        }
        if current.iter().any(|page: &BracketPage| Some(page.division) == only_division) {
            current.retain(|page| Some(page.division) == only_division);
        }
        current
    }

    /// As `Gold · Losers bracket · Part 1 of 2`.
    pub fn page_title(&self, page: BracketPage) -> String {
        let division = self.divisions.get(page.division);
        let is_double = division.is_some_and(|it| it.elimination == Elimination::Double);
        let part = match page.part {
            BracketPart::Whole => "Bracket".to_owned(),
            BracketPart::TopEight => "Top 8".to_owned(),
            BracketPart::Early { is_losers, index, count } => {
                let side = match (is_losers, is_double) {
                    (true, _) => "Losers bracket",
                    (false, true) => "Winners bracket",
                    (false, false) => "Bracket",
                };
                if count == 1 { side.to_owned() } else { format!("{side} · Part {} of {count}", index + 1) }
            }
        };
        match division.filter(|it| !it.name.is_empty()) {
            Some(division) => format!("{} · {part}", division.name),
            None => part,
        }
    }
}
